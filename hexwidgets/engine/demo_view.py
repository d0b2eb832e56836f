"""A demo on screen: before on the left, and after on the right."""

import textwrap
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from hexwidgets.drawing import Animation, Picture, Point, Rect
from hexwidgets.drawing.camera import Camera
from hexwidgets.drawing.colors import ACCENT, CELL, PAPER, RULE, ink_on
from hexwidgets.engine.game import Game
from hexwidgets.engine.rehearsal import Act, Rehearsal, Shot
from hexwidgets.widget import Button, Control, Effects, Hotspot, Note, Pointer, Readout, Row, View

if TYPE_CHECKING:  # It imports ipywidgets, which scripted play does without.
    from hexwidgets.widget.board import Board

_HEIGHT, _GAP, _LABEL = 10, 2.4, 1.3  # Of each board, between the two, and above them
_SLOWER, _SHORTEST = 1.4, 0.6  # A reader needs longer over a move than its player.


class DemoView(View):
    """`script` is what the author wrote. A click on the left board is shown in its place."""

    help = (
        "The left board is the position before, with the first move marked. The right board is "
        "the position after.\n\nReplay shows it happen. Click the left board to see what another "
        "move would do; Replay goes back to the rule."
    )

    def __init__(self, game: Game, acts: Sequence[Act], names: Sequence[str]) -> None:
        super().__init__()
        self._game, self._acts, self._names = game, acts, names
        self.script = self._showing = Rehearsal(game, acts)
        self.title = self.script.view.title
        first = self.script.opening.before
        shapes = [each.bounds.width / each.bounds.height for each in (first, self.script.ending)]
        width = _HEIGHT * min(max(*shapes, 0.6), 1.3)
        self._left = Rect(-_GAP / 2 - width, 0, -_GAP / 2, _HEIGHT)
        self._right = Rect(_GAP / 2, 0, _GAP / 2 + width, _HEIGHT)
        self._left_camera = _camera(first.bounds, self._left)
        self.view_stack.last_motion = self._film

    def followed_by(self, *acts: Act) -> "DemoView":
        """A view of the same demo, with more acts at its end."""
        return DemoView(self._game, [*self._acts, *acts], self._names)

    @property
    def widget(self) -> "Board":
        board = super().widget
        board.add_class("hexw-demo")
        return board

    def draw(self) -> Picture:
        return self._pair(self._showing.ending)

    def hotspots(self) -> Sequence[Hotspot]:
        camera, spots = self._left_camera, self.script.opening.hotspots
        # Many hotspots may share a highlight, which is then sent only once.
        highlights = {
            id(spot.highlight): Picture().add(
                spot.highlight, Camera(camera.scale) if spot.centered else camera
            )
            for spot in spots
            if spot.highlight is not None
        }
        return [
            replace(
                spot,
                center=camera.to_pixel(spot.center),
                reach=spot.reach * camera.scale,
                highlight=highlights.get(id(spot.highlight)),
                draggable=False,
            )
            for spot in spots
        ]

    def locate(self, target: object) -> Point:
        return self._left_camera.to_pixel(self.script.view.locate(target))

    def click(self, pointer: Pointer) -> None:
        (x, y), camera = pointer.point, self._left_camera
        on_the_left = x < 0
        if on_the_left:
            point = (x - camera.x) / camera.scale, (y - camera.y) / camera.scale
            click = Act("Right-click" if pointer.button == "right" else "Click", point)
            self._showing = Rehearsal(self._game, [*self._picked_up(), click])
        self.refresh(partial(self._film, at_once=on_the_left))

    def status(self) -> str:
        if self._showing is self.script:
            return "Try another move on the left."
        return f"Your try. {self._showing.lines[-1]}"

    def controls(self) -> Sequence[Control]:
        facts = [Readout(name, change) for name, change in self._facts()]
        replay = Button("Replay", self._replay, icon="play", key="r", style="primary")
        note = Note("\n".join(self._showing.lines))
        return [note, *([Row(*facts)] if facts else []), Row(replay, footer=True)]

    def effects(self) -> Effects:
        pulse = self._showing.view.effects().pulse
        camera = _camera(self._showing.ending.bounds, self._right)
        return Effects(pulse=None if pulse is None else Picture().add(pulse, camera))

    def __repr__(self) -> str:
        facts = [f"{name}: {change}" for name, change in self._facts()]
        views = self._game.view, self._showing.view
        before, after = (f"{view.board_text()}\n{view.describe()}" for view in views)
        return "\n".join(
            [self.title, "Before:", before, *self._showing.lines, "After:", after, *facts]
        )

    def still_picture(self) -> Picture:
        """With the panel's words under it, for a reader who has no kernel."""
        pair = self.draw()
        window = pair.bounds
        ground = pair.background or CELL
        facts = ",   ".join(f"{name} {change}" for name, change in self._facts())
        lines = [part for line in [*self._showing.lines, facts] for part in textwrap.wrap(line, 64)]
        reach, height = max(window.right, 12.5), 0.8 * len(lines)
        window = Rect(-reach, window.top, reach, window.bottom + height + 0.2)
        still = Picture(background=ground, window=window).add(pair)
        middle = 0, pair.bounds.bottom + height / 2
        return still.text(middle, "\n".join(lines), ink_on(ground), size=0.66)

    def _replay(self) -> None:
        self._showing = self.script
        self.refresh(self._film)

    def _picked_up(self) -> list[Act]:
        """What comes before a reader's click: the script's tool, and half a move, if begun."""
        acts = self.script.preparation
        if self._showing is not self.script:
            last = self._showing.shots[-1]
            if last.act.verb == "Click" and not last.decisive:
                acts.append(last.act)
        return acts

    def _facts(self) -> Iterator[tuple[str, str]]:
        for name in self._names:
            values = [getattr(each, name) for each in (self.script.start, self._showing.game.state)]
            yield name.replace("_", " ").capitalize(), " → ".join(map(_figure, values))

    def _pair(self, right: Picture | None) -> Picture:
        """The whole picture, with this on the right."""
        left = self._showing.beginning
        window = Rect(self._left.left, -_LABEL, self._right.right, _HEIGHT).padded(0.25)
        picture = Picture(background=left.background, window=window).add(left, self._left_camera)
        if right is not None:
            picture.add(right, _camera(right.bounds, self._right))
        picture.line([(-0.6, _HEIGHT / 2), (0.7, _HEIGHT / 2)], RULE, width=0.2, arrow=True)
        _label(picture, self._left, "Before", "#5b6682")
        _label(picture, self._right, self._second_label(), ACCENT)
        return picture

    def _second_label(self) -> str:
        if self._showing is not self.script:
            return "Your try"
        return "Pointing" if self.script.pointing else "After"

    def _film(self, at_once: bool = False) -> list[Animation]:
        """Each act on the right: its position, then its mark, then its motion."""
        film = []
        for shot in self._showing.shots[len(self._showing.preparation) :]:
            if shot.mark.shapes and not at_once:
                film += [self._held(shot.before, 0.35), self._held(shot.marked, 0.7)]
            film += [self._on_the_right(each, shot) for each in shot.motion]
        return film

    def _held(self, right: Picture, seconds: float) -> Animation:
        return Animation(seconds, lambda t: Picture(), self._pair(right))

    def _on_the_right(self, animation: Animation, shot: Shot) -> Animation:
        window = shot.before.bounds
        seconds = max(animation.seconds * _SLOWER, _SHORTEST / len(shot.motion))
        # If the game's camera moves, its backdrop does too, and must be drawn in every frame.
        gliding = animation.frame(0.5).window is not None
        draw = animation.picture if gliding else animation.frame
        backdrop = self._pair(None)
        if animation.backdrop is not None and not gliding:
            backdrop.add(animation.backdrop, _camera(window, self._right))

        def frame(t: float) -> Picture:
            picture = draw(t)
            return Picture().add(picture, _camera(picture.window or window, self._right))

        return Animation(seconds, frame, backdrop)


def _camera(window: Rect, box: Rect) -> Camera:
    """What puts a window in the middle of a box."""
    scale, x, y = window.fit(box.width, box.height)
    return Camera(scale, x + box.left, y + box.top)


def _label(picture: Picture, box: Rect, text: str, color: str) -> None:
    x, y, reach = box.center[0], -_LABEL / 2, 0.19 * len(text)
    picture.line([(x - reach, y), (x + reach, y)], color, width=1.05)
    picture.text((x, y), text, PAPER, size=0.66, bold=True)


def _figure(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Collection) and not isinstance(value, str):
        return str(len(value))
    return str(value)
