"""A puzzle on screen: Vertex's board, with the goal, the wrong tries and the way to the next."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from hexwidgets._common.words import count_of
from hexwidgets.drawing import Animation, Picture, Point, Rect
from hexwidgets.drawing.animation import Cue, between, overshoot, smooth
from hexwidgets.engine import panel
from hexwidgets.games.vertex import art
from hexwidgets.games.vertex.art import MARKER_RADIUS, PLAYER_COLORS
from hexwidgets.games.vertex.lattice import LATTICES
from hexwidgets.games.vertex.puzzles.maker import DIFFICULTIES
from hexwidgets.games.vertex.puzzles.rules import AMBER, AZURE, Miss
from hexwidgets.games.vertex.view import VertexView
from hexwidgets.grid import Hex
from hexwidgets.widget import Banner, Button, Choice, Control, Readout, Row

WRONG = "#ff4d63"
HELP = (
    "You are Amber. Make five in a line within the moves that are left, however Azure defends. "
    "The move that completes the line counts as one.\n\nFour in a line force Azure to block, and "
    "so do three with room at both ends. Look for a move that makes two threats at once.\n\n"
    "A wrong try is crossed out, and a ring shows Azure's answer to it. Then try another node. "
    "H hints, which marks the result as assisted."
)


class PuzzleView(VertexView):
    """The view of a Vertex puzzle, which crosses out wrong tries."""

    title = "Vertex puzzle"
    keys_help = ""

    def picture(self, state: Any) -> Picture:
        picture = self._with_crosses(state, state.missed_here[:-1])
        picture.window = _window(state)
        return _draw_latest_miss(picture, state, 1) if state.missed_here else picture

    def animate(self, before: Any, move: Hex, after: Any) -> Sequence[Animation]:
        if not after.missed_here:
            return super().animate(before, move, after)
        start, end = _window(before), _window(after)

        def frame(t: float) -> Picture:
            window = start.toward(end, smooth(between(t, 0, 0.5)))
            return _draw_latest_miss(Picture(window=window), after, t)

        backdrop = self._with_crosses(before, before.missed_here)
        return [Animation(0.8, frame, backdrop, Cue("miss", at=0.55))]

    def banner(self) -> Banner | None:
        if not self.game.state.solved:
            return None
        game, buttons = self.game, []
        if self._endless:
            buttons = [Row(Button("Next puzzle", game.new_game, icon="new", style="primary"))]
        tries = count_of(game.state.misses, "wrong try") if game.state.misses else "no wrong try"
        text = f"in {game.setup.moves}, with {tries}{', assisted' if game.assisted else ''}"
        return Banner("Solved!", text, buttons, confetti=not game.assisted)

    def controls(self) -> Sequence[Control]:
        game = self.game
        controls: list[Control] = [self._score_cards()]
        if not self.in_charge:
            return controls
        if not game.over:
            tip = "Show the next move. The result is then marked as assisted"
            hint = Button("Hint", game.hint, icon="hint", key="h", tip=tip, id="game.hint")
            controls.append(Row(hint))
        if self._endless:
            controls += [Row(menu, footer=True) for menu in self._menus()]
            if not game.over:
                skip = Button("Another puzzle", game.new_game, icon="new", id="game.new")
                controls.append(Row(skip, footer=True))
            controls.append(Row(*panel.files_row(game, self.open_save), footer=True, extra=True))
        return controls

    @property
    def _endless(self) -> bool:
        """Whether this board offers other puzzles."""
        game: Any = self.seated.whole if self.seated else self.game
        return self.in_charge and game.endless

    def _update_texts(self) -> None:
        self.goal = f"Get five Amber markers in a row, within {self.game.setup.moves} moves."
        self.help = HELP

    def _with_crosses(self, state: Any, misses: Sequence[Miss]) -> Picture:
        picture = super().picture(state)
        for miss in misses:
            _draw_cross(picture, state.lattice.to_point(miss.move), 0.7)
        return picture

    def _score_cards(self) -> Row:
        state, moves = self.game.state, self.game.setup.moves
        note = "assisted" if self.game.assisted else "\xa0"
        return Row(
            Readout("Moves left", str(state.moves_left), large=True, note=f"of {moves}"),
            Readout("Wrong tries", str(state.misses), large=True, note=note),
        )

    def _menus(self) -> list[Choice]:
        setup = self.game.setup
        menus = [
            ("Difficulty", "difficulty", DIFFICULTIES, setup.difficulty),
            ("Board", "lattice", LATTICES, setup.options.lattice),
        ]
        return [
            Choice(label, partial(self._choose, option), list(map(str.title, names)), now.title())
            for label, option, names, now in menus
        ]

    def _choose(self, option: str, value: str) -> None:
        self.game.begin(self.game.setup.again(**{option: value}))


def _window(state: Any) -> Rect:
    """What the camera shows. It includes Azure's answer to a wrong try, beyond the nodes."""
    answers = {miss.answer for miss in state.missed_here[-1:]}
    return art.window(replace(state, nodes=state.nodes | answers))


def _draw_latest_miss(picture: Picture, state: Any, t: float) -> Picture:
    """Draw a wrong try at time `t`: the marker lands, is answered, and fades behind a cross."""
    tried, answer = map(state.lattice.to_point, state.missed_here[-1])
    radius = MARKER_RADIUS * overshoot(between(t, 0, 0.3))
    picture.circle(tried, radius, PLAYER_COLORS[AMBER], opacity=1 - 0.75 * between(t, 0.55, 0.9))
    azure, shown = PLAYER_COLORS[AZURE], between(t, 0.3, 0.6)
    picture.circle(answer, 0.9 * MARKER_RADIUS, azure + "30", azure, width=0.06, opacity=shown)
    if t > 0.55:
        _draw_cross(picture, tried, between(t, 0.55, 0.9))
    return picture


def _draw_cross(picture: Picture, center: Point, size: float) -> None:
    (x, y), arm = center, 0.22 * size
    for slope in 1, -1:
        picture.line(
            [(x - arm, y - slope * arm), (x + arm, y + slope * arm)], WRONG, width=0.1 * size
        )
