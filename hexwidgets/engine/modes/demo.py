"""`Demo`: one rule of any game, shown before and after on a small board of its own."""

import copy
import textwrap
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from hexwidgets._common.checks import one_of, short_repr
from hexwidgets.drawing import Animation, Picture, Point, Rect
from hexwidgets.drawing.animation import rewound
from hexwidgets.drawing.camera import Camera
from hexwidgets.drawing.colors import ACCENT, CELL, PAPER, RULE, ink_on
from hexwidgets.engine.game import Game
from hexwidgets.model.errors import Refusal
from hexwidgets.model.events import Change, Event
from hexwidgets.model.notation import move_text
from hexwidgets.widget import (
    Button,
    Control,
    Effects,
    Hotspot,
    Note,
    Pointer,
    Readout,
    Row,
    View,
    aiming,
)
from hexwidgets.widget.controls import active, key_name

if TYPE_CHECKING:  # It imports ipywidgets, which scripted play does without.
    from hexwidgets.widget.board import BoardWidget

_RED = "#d92d43"


class Verb(Enum):
    """The kinds of scripted input. Each value is the word that a demo shows for it."""

    PLAY = "Play"
    PRESS = "Press"
    POINT = "Point"
    CLICK = "Click"
    RIGHT_CLICK = "Right-click"


class Act(NamedTuple):
    """One piece of scripted input. `on` is a move, a key or label, or a point in the picture."""

    verb: Verb
    on: Any


@dataclass
class Shot:
    """What the board showed for one act. `mark` points the act out on the picture `before`."""

    act: Act
    before: Picture
    hotspots: Sequence[Hotspot]
    words: str = ""
    refusal: str = ""
    mark: Picture = field(default_factory=Picture)
    changes: list[Change] = field(default_factory=list)
    motion: list[Animation] = field(default_factory=list)

    @property
    def decisive(self) -> bool:
        """Whether the act made a move or was refused, and did not only choose or point."""
        return bool(self.changes or self.refusal)

    @property
    def marked(self) -> Picture:
        return _with_mark(self.before, self.mark)

    @property
    def moves(self) -> list[Any]:
        """The move that it played, if any, and then the computer's replies."""
        return [step.move for each in self.changes if not each.backward for step in each.steps]

    @property
    def lines(self) -> list[str]:
        if self.refusal:
            return [f"Refused: {self.refusal}"]
        replies = [f"Reply: {move_text(move)}" for move in self.moves[1:]]
        return [f"{self.act.verb.value}: {self.words}", *replies]


class ScriptedRun:
    """Acts played on a copy of a game, with no widget. `game` is the copy, as they leave it."""

    def __init__(self, game: Game, acts: Sequence[Act]) -> None:
        self.game = copy.copy(game)
        self.start, self.view = self.game.state, self.game.view
        self.shots: list[Shot] = []
        self.game.subscribe(self._hear)
        for act in acts:
            self._perform(act)
        self.game.unsubscribe(self._hear)

    @property
    def preparation(self) -> list[Act]:
        """The first presses, which only choose a tool for what follows them."""
        acts = []
        for shot in self.shots[:-1]:
            if shot.act.verb is not Verb.PRESS or shot.decisive:
                break
            acts.append(shot.act)
        return acts

    @property
    def opening(self) -> Shot:
        """The first shot in which there is something to see."""
        if not self.shots:
            return Shot(Act(Verb.PRESS, ""), self.view.draw(), self.view.hotspots())
        return self.shots[len(self.preparation)]

    @property
    def beginning(self) -> Picture:
        """The board at the start, with the first move or refusal marked."""
        first = next((shot for shot in self.shots if shot.decisive), None)
        return _with_mark(self.opening.before, first.mark if first else Picture())

    @property
    def ending(self) -> Picture:
        """The board at the end. A pointer leaves nothing on it, unless pointing came last."""
        return _with_mark(self.view.draw(), self.shots[-1].mark if self.pointing else Picture())

    @property
    def pointing(self) -> bool:
        return bool(self.shots) and self.shots[-1].act.verb is Verb.POINT

    @property
    def lines(self) -> list[str]:
        """What happened, in words."""
        lines = [line for shot in self.shots for line in shot.lines]
        return [*lines, self.view.describe()] if self.game.over else lines

    def _perform(self, act: Act) -> None:
        shot = Shot(act, self.view.draw(), self.view.hotspots())
        self.shots.append(shot)
        if act.verb is Verb.PLAY:
            self.game.play(act.on)
        elif act.verb is Verb.PRESS:
            self._press(shot, act.on)
        else:
            self._use_pointer(shot, act.on)
        for change in shot.changes:
            forward = [each for step in change.steps for each in self.view.animate(*step)]
            shot.motion += rewound(forward) if change.backward else forward
        if shot.moves:
            shot.mark = self.view.mark(shot.moves[0])
            shot.words = shot.words or move_text(shot.moves[0])

    def _press(self, shot: Shot, name: str) -> None:
        buttons = [each for each in active(self.view.controls()) if isinstance(each, Button)]
        by_key = {key_name(each.key): each for each in reversed(buttons) if each.key}
        by_label = {each.label: each for each in reversed(buttons)}
        button = by_label.get(name) or by_key.get(key_name(name))
        if button is None:
            labels = ", ".join(repr(each.label) for each in buttons)
            raise ValueError(
                f"{short_repr(name)} is not a key or a button here; there are {labels}"
            )
        if not button.enabled:
            raise ValueError(f"{button.label} cannot be pressed at this point")
        shot.words = button.label
        button.action()

    def _use_pointer(self, shot: Shot, point: Point) -> None:
        spot = aiming.under(shot.hotspots, point, None)
        shot.words = spot.caption if spot else "nothing responds here"
        if shot.act.verb is Verb.POINT:
            shot.mark = _highlight(spot)
            return
        button = "left" if shot.act.verb is Verb.CLICK else "right"
        try:
            self.view.click(
                Pointer(point, spot.target if spot else None, button, self.view.view_version)
            )
        except Refusal as refusal:
            shot.refusal = str(refusal)
            shot.mark = _cross(point, shot.before.bounds.height / 22)

    def _hear(self, event: Event) -> None:
        if isinstance(event, Change):
            self.shots[-1].changes.append(event)


def _with_mark(board: Picture, mark: Picture) -> Picture:
    """The mark over the board, which keeps its window."""
    return Picture(background=board.background, window=board.bounds).add(board).add(mark)


def _highlight(spot: Hotspot | None) -> Picture:
    if spot is None or spot.highlight is None:
        return Picture()
    return Picture().add(spot.highlight, Camera(1, *spot.center) if spot.centered else None)


def _cross(center: Point, radius: float) -> Picture:
    """The mark of a refused click: a ring around the place, with a cross on its shoulder."""
    picture = Picture().circle(center, radius * 1.5, None, PAPER, width=radius * 0.5)
    picture.circle(center, radius * 1.5, None, _RED, width=radius * 0.3)
    x, y, arm = center[0] + radius * 1.2, center[1] - radius * 1.2, radius * 0.3
    picture.circle((x, y), radius * 0.75, _RED, PAPER, width=radius * 0.1)
    for way in arm, -arm:
        picture.line([(x - way, y - arm), (x + way, y + arm)], PAPER, width=radius * 0.2)
    return picture


_HEIGHT, _GAP, _LABEL = 10, 2.4, 1.3  # Of each board, between the two, and above them
_SLOWER, _SHORTEST = 1.4, 0.6  # A reader needs longer over a move than its player.


class DemoView(View):
    """The view of a demo: before on the left, and after on the right.

    `script` is what the author wrote. After a click on the left board, that click is shown instead.
    """

    help = (
        "The left board is the position before, with the first move marked. The right board is "
        "the position after.\n\nReplay shows it happen. Click the left board to see what another "
        "move would do; Replay goes back to the rule."
    )

    def __init__(self, game: Game, acts: Sequence[Act], names: Sequence[str]) -> None:
        super().__init__()
        self._game, self._acts, self._names = game, acts, names
        self.script = self._showing = ScriptedRun(game, acts)
        self.title = self.script.view.title
        first = self.script.opening.before
        shapes = [each.bounds.width / each.bounds.height for each in (first, self.script.ending)]
        width = _HEIGHT * min(max(*shapes, 0.6), 1.3)
        self._left = Rect(-_GAP / 2 - width, 0, -_GAP / 2, _HEIGHT)
        self._right = Rect(_GAP / 2, 0, _GAP / 2 + width, _HEIGHT)
        self._left_camera = _camera(first.bounds, self._left)
        self.view_stack.last_motion = self._animations

    def followed_by(self, *acts: Act) -> "DemoView":
        """A view of the same demo, with more acts at its end."""
        return DemoView(self._game, [*self._acts, *acts], self._names)

    @property
    def widget(self) -> "BoardWidget":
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
            click = Act(Verb.RIGHT_CLICK if pointer.button == "right" else Verb.CLICK, point)
            self._showing = ScriptedRun(self._game, [*self._picked_up(), click])
        self.refresh(partial(self._animations, at_once=on_the_left))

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
        """Both boards with the panel's words under them, for a reader who has no kernel."""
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
        self.refresh(self._animations)

    def _picked_up(self) -> list[Act]:
        """The acts that come before a reader's click: the script's tool, and any half-made move."""
        acts = self.script.preparation
        if self._showing is not self.script:
            last = self._showing.shots[-1]
            if last.act.verb is Verb.CLICK and not last.decisive:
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

    def _animations(self, at_once: bool = False) -> list[Animation]:
        """The replay on the right board. Each act shows its position, its mark and its motion."""
        animations = []
        for shot in self._showing.shots[len(self._showing.preparation) :]:
            if shot.mark.shapes and not at_once:
                animations += [self._held(shot.before, 0.35), self._held(shot.marked, 0.7)]
            animations += [self._on_the_right(each, shot) for each in shot.motion]
        return animations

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
    """The camera that puts a window in the middle of a box."""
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


class Demo:
    """A game before and after some input, side by side, with a button that replays it.

    `play`, `click`, `hover` and `press` each return a longer demo. It works on a copy, so neither
    the game nor the demo can disturb the other. `show` names attributes of the state to compare;
    a collection is shown as its length.

    >>> from hexwidgets.games import stack
    >>> demo = Demo(stack.new(board={(0, 3): 4}, queue=[3]), show="score").click((0, 3))
    >>> dict(demo.before.board), dict(demo.after.board)
    ({Hex(0, 3): 4}, {Hex(0, 3): 7})
    """

    def __init__(self, game: Game, show: str | Iterable[str] = ()) -> None:
        if not isinstance(game, Game):
            raise TypeError(f"a demo needs a game, such as hw.Game(start), not {short_repr(game)}")
        self.view = DemoView(copy.copy(game), (), _read_names(show, game.state))

    def play(self, *moves: Any) -> Self:
        """Add these moves, or their texts. An illegal one raises `IllegalMove`."""
        return self._then(*(Act(Verb.PLAY, move) for move in moves))

    def click(self, target: Any, button: str = "left") -> Self:
        """Add a click on a cell or other target. If it is refused, the demo shows why."""
        left = one_of("button", button, ("left", "right")) == "left"
        return self._then(Act(Verb.CLICK if left else Verb.RIGHT_CLICK, self._locate(target)))

    def hover(self, target: Any) -> Self:
        """Add a movement of the pointer to a cell or other target."""
        return self._then(Act(Verb.POINT, self._locate(target)))

    def press(self, key: str) -> Self:
        """Add a press of the button with this label or key."""
        return self._then(Act(Verb.PRESS, str(key)))

    @property
    def before(self) -> Any:
        """The state at the start."""
        return self.view.script.start

    @property
    def after(self) -> Any:
        """The state at the end, whatever has been tried on the board since."""
        return self.view.script.game.state

    @property
    def widget(self) -> "BoardWidget":
        return self.view.widget

    def picture(self) -> Picture:
        """Both positions with their words, to show or to save as PNG or SVG."""
        return self.view.still_picture()

    def __repr__(self) -> str:
        return repr(self.view)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.view._repr_mimebundle_(**options)

    def _locate(self, target: Any) -> Any:
        return self.view.script.view.locate(target)

    def _then(self, *acts: Act) -> Self:
        longer = copy.copy(self)
        longer.view = self.view.followed_by(*acts)
        return longer


def _read_names(show: object, state: object) -> tuple[str, ...]:
    names = tuple(show) if isinstance(show, Iterable) and not isinstance(show, str) else (show,)
    for name in names:
        if not isinstance(name, str):
            raise TypeError(f"show takes names, such as 'score', not {short_repr(name)}")
        if not hasattr(state, name):
            raise ValueError(
                f"show names {short_repr(name)}, which this game's state does not have"
            )
    return tuple(map(str, names))
