"""Acts out some input on a copy of a game, and keeps what its board would have shown."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from hexwidgets._common.checks import short_repr
from hexwidgets.drawing import Animation, Picture, Point
from hexwidgets.drawing.animation import rewound
from hexwidgets.drawing.camera import Camera
from hexwidgets.drawing.colors import PAPER
from hexwidgets.engine.game import Game
from hexwidgets.model.errors import Refusal
from hexwidgets.model.events import Change, Event
from hexwidgets.model.notation import move_text
from hexwidgets.widget import Button, Hotspot, Pointer, aiming
from hexwidgets.widget.controls import active, key_name

_RED = "#d92d43"


class Act(NamedTuple):
    """`on` is a move to play, a key or a label to press, or else a point in the picture."""

    verb: Literal["Play", "Press", "Point", "Click", "Right-click"]
    on: Any


@dataclass
class Shot:
    """One act as it looked. `mark` points it out on `before`."""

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
        """False if it only looked, chose a tool or picked something up."""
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
        return [f"{self.act.verb}: {self.words}", *replies]


class Rehearsal:
    """`game` is the copy, as the acts leave it. No widget is made."""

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
            if shot.act.verb != "Press" or shot.decisive:
                break
            acts.append(shot.act)
        return acts

    @property
    def opening(self) -> Shot:
        """The first shot in which there is something to see."""
        if not self.shots:
            return Shot(Act("Press", ""), self.view.draw(), self.view.hotspots())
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
        return bool(self.shots) and self.shots[-1].act.verb == "Point"

    @property
    def lines(self) -> list[str]:
        """What happened, in words."""
        lines = [line for shot in self.shots for line in shot.lines]
        return [*lines, self.view.describe()] if self.game.over else lines

    def _perform(self, act: Act) -> None:
        shot = Shot(act, self.view.draw(), self.view.hotspots())
        self.shots.append(shot)
        if act.verb == "Play":
            self.game.play(act.on)
        elif act.verb == "Press":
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
        if shot.act.verb == "Point":
            shot.mark = _highlight(spot)
            return
        button = "left" if shot.act.verb == "Click" else "right"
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
    """A ring, so that what was clicked still shows, with a cross on its shoulder."""
    picture = Picture().circle(center, radius * 1.5, None, PAPER, width=radius * 0.5)
    picture.circle(center, radius * 1.5, None, _RED, width=radius * 0.3)
    x, y, arm = center[0] + radius * 1.2, center[1] - radius * 1.2, radius * 0.3
    picture.circle((x, y), radius * 0.75, _RED, PAPER, width=radius * 0.1)
    for way in arm, -arm:
        picture.line([(x - way, y - arm), (x + way, y + arm)], PAPER, width=radius * 0.2)
    return picture
