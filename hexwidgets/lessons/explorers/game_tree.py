"""The explorer of the game tree of Hex."""

import random
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import Any

from hexwidgets._common.checks import one_of, short_repr, whole_number
from hexwidgets._common.words import count_of
from hexwidgets.drawing import Picture, Point, Rect
from hexwidgets.drawing.colors import ACCENT, INK, PAPER, ink_on
from hexwidgets.grid import Hex, Layout
from hexwidgets.lessons import style
from hexwidgets.lessons.connect import COLORS, NAMES, Connect, best_winner, played_out
from hexwidgets.lessons.explorers.base import Cell, Explorer, SceneCheck
from hexwidgets.widget import Button, Control, Hotspot, Pointer, Refusal, Slider

SHOWS = "moves", "minimax", "playouts"
MOST_EMPTY, MOST_PLAYOUTS = 9, 100
_START = Connect(3, orange=[(0, 0), (1, 0)], blue=[(0, 1), (2, 0)])
_WINDOW = Rect(-11, -2.3, 11, 12.3)
_ROWS = 0.0, 5.0, 9.9
_TALLEST = 3.3


class GameTree(Explorer):
    """Shows a position of Hex, the moves from it, and the answers to one of them.

    `state` is where `moves` lead from `start`. `cell` is the move whose answers are shown.
    """

    title = "The game tree"
    instructions = "Point at a move to see the answers to it. Click to play it."
    help = (
        "The top board is the position now. Under it is every move, with a ring round the new "
        "stone, and under those the answers to one of them. Orange, O, joins left to right, and "
        "Blue, B, joins top to bottom.\n\n"
        "Minimax says who wins each if both play perfectly. Playouts finishes each at random many "
        "times, and says how often the player who made that move won."
    )

    def __init__(
        self,
        start: Connect = _START,
        *,
        moves: Iterable[Cell] = (),
        show: str = "moves",
        playouts: int = 20,
    ) -> None:
        super().__init__()
        if not isinstance(start, Connect):
            raise TypeError(f"start must be a lessons.Connect, not {short_repr(start)}")
        if not 0 < (count := len(start.legal_moves())) <= MOST_EMPTY:
            raise ValueError(f"start must have from 1 to {MOST_EMPTY} moves to show, not {count}")
        self.start, self.show, self.playouts = start, show, playouts
        self.moves: tuple[Hex, ...] = ()
        self.set_scene(moves=moves, show=show, playouts=playouts)

    @property
    def state(self) -> Connect:
        return played_out(self.start, self.moves)

    @property
    def board(self) -> tuple[Hex, ...]:
        return tuple(self.state.legal_moves())

    @property
    def values(self) -> dict[Hex, int]:
        """Each move's minimax value: 1 if Orange wins with best play, and -1 if Blue does."""
        return {move: 1 - 2 * best_winner(self.state.after(move)) for move in self.board}

    @property
    def wins(self) -> dict[Hex, int]:
        """How many of each move's playouts the player who made it won."""
        return {move: _wins(self.state.after(move), self.playouts) for move in self.board}

    def draw(self) -> Picture:
        self.paint(picture := Picture(window=_WINDOW))
        return picture

    def paint(self, picture: Picture) -> None:
        state, top = self.state, (0.0, _ROWS[0])
        _draw_board(picture, state, top, _TALLEST * 1.15, self.moves[-1] if self.moves else None)
        picture.text((-4.4, 0), state.describe(), style.CAPTION, size=0.55, bold=True)
        if self.show == "minimax":
            self._label(picture, state, (3.6, 0))
        self._branch(picture, state, (0, 1.9), _ROWS[1], self.cell)
        if self.cell in self.board:
            x, y = self.locate(self.cell)
            self._branch(picture, state.after(self.cell), (x, y + 2.2), _ROWS[2], None)

    def formula(self) -> str:
        state, name = self.state, NAMES[self.state.turn]
        if state.over:
            return f"{state.describe()}\nThis is a leaf of the tree."
        if self.show == "moves":
            moves = count_of(len(self.board), "move")
            games = _count_games(state)
            return f"{name} has {moves}.\nWays to the end: {games:,}"
        if self.show == "playouts":
            wins = self.wins
            best = max(wins, key=wins.__getitem__)
            lines = [f"{move}: {count} of {self.playouts}" for move, count in wins.items()]
            return "\n".join([f"{name}'s wins after", *lines, f"so it would play {best}"])
        values = list(self.values.values())
        pick = "max" if state.turn == 0 else "min"
        rows = [", ".join(map(str, values[i : i + 5])) for i in range(0, len(values), 5)]
        listed, value = ",\n    ".join(rows), 1 - 2 * best_winner(state)
        return (
            f"Orange wins: 1. Blue wins: -1.\n{name} takes the {pick}:\n{pick}({listed})\n= {value}"
        )

    def tools(self) -> Sequence[Control]:
        tabs = self._tabs("show", SHOWS, "123")
        set_count = partial(self.set_part, "playouts")
        slider = Slider("Playouts", set_count, self.playouts, 1, MOST_PLAYOUTS, id="playouts")
        return [tabs, slider] if self.show == "playouts" else [tabs]

    def hotspots(self) -> Sequence[Hotspot]:
        return [
            Hotspot(move, self.locate(move), 2, None, f"play {move}", alt=self._outcome_of)
            for move in self.board
        ]

    def locate(self, target: Any) -> Point:
        place = self.board.index(self._on_board("the move", target))
        return _column_x(place, len(self.board)), _ROWS[1]

    def click(self, pointer: Pointer) -> None:
        if pointer.button == "right":
            self._back()
        elif pointer.target is not None:
            self.set_part("moves", (*self.moves, pointer.target))

    def _branch(
        self, picture: Picture, state: Connect, fork: Point, y: float, chosen: Hex | None
    ) -> None:
        moves = state.legal_moves()
        height = min(_TALLEST, 1.2 * _spacing(len(moves)))
        for number, move in enumerate(moves):
            x, after = _column_x(number, len(moves)), state.after(move)
            color, width = (ACCENT, 0.11) if move == chosen else (style.GROUT, 0.05)
            picture.line([fork, (x, y - height / 2 - 0.15)], color, width=width)
            _draw_board(picture, after, (x, y), height, move)
            self._label(picture, after, (x, y + height / 2 + 0.2))

    def _outcome(self, state: Connect) -> tuple[str, int] | None:
        """Return what is written under a position, and the seat that it speaks of."""
        if state.winner is not None:
            return f"{NAMES[state.winner][0]} has won", state.winner
        if self.show == "minimax":
            return f"{NAMES[best_winner(state)][0]} wins", best_winner(state)
        if self.show == "playouts":
            return f"{_wins(state, self.playouts) / self.playouts:.0%}", 1 - state.turn
        return None

    def _outcome_of(self, move: Hex) -> str:
        outcome = self._outcome(self.state.after(move))
        return outcome[0] if outcome else ""

    def _label(self, picture: Picture, state: Connect, center: Point) -> None:
        if not (outcome := self._outcome(state)):
            return
        text, color = outcome[0], COLORS[outcome[1]]
        (x, y), half = center, 0.125 * len(text)
        picture.line([(x - half, y), (x + half, y)], color, width=0.66)
        picture.text(center, text, ink_on(color), size=0.42, bold=True)

    def _back(self) -> None:
        if not self.moves:
            raise Refusal("This is the top of the tree.")
        *earlier, last = self.moves
        self.set_scene(moves=earlier, cell=last)

    def footer(self) -> list[Button]:
        to_top = partial(self.set_part, "moves", ())
        return [
            Button("Back", self._back, icon="undo", key="z", enabled=bool(self.moves)),
            Button("Top", to_top, icon="restart", enabled=bool(self.moves)),
        ]

    def scene_checks(self) -> dict[str, SceneCheck]:
        return {
            "moves": self._playable,
            "cell": self._on_board,
            "show": partial(one_of, choices=SHOWS),
            "playouts": partial(whole_number, low=1, high=MOST_PLAYOUTS),
        }

    def set_part(self, name: str, value: Any) -> None:
        super().set_part(name, value)
        if name == "moves" and self.board:
            super().set_part("cell", self.board[0])

    def _on_board(self, name: str, value: Any) -> Hex:
        return self.state.read_move(value)

    def _playable(self, name: str, moves: Iterable[Cell]) -> tuple[Hex, ...]:
        state, checked = self.start, []
        for move in moves:
            checked.append(state.read_move(move))
            state = state.after(checked[-1])
        return tuple(checked)

    def default_tour(self) -> dict[str, Iterable[Any]]:
        return {"cell": self.board} if self.board else {"moves": [self.moves]}


def _spacing(count: int) -> float:
    return min(3.8, (_WINDOW.width - 0.6) / (count or 1))


def _column_x(number: int, count: int) -> float:
    return (number - (count - 1) / 2) * _spacing(count)


def _draw_board(
    picture: Picture, state: Connect, center: Point, height: float, new_stone: Hex | None
) -> None:
    size = height / (3**0.5 * (1.5 * state.side - 0.5))
    far_x, far_y = Layout("flat", size).to_pixel((state.side - 1, state.side - 1))
    small = Picture(Layout("flat", size, origin=(center[0] - far_x / 2, center[1] - far_y / 2)))
    state.draw(small)
    if new_stone is not None:
        small.circle(small.layout.to_pixel(new_stone), size * 0.68, PAPER, INK, width=size * 0.12)
    for stones, name in zip(state.stones, NAMES, strict=True):
        for point in map(small.layout.to_pixel, sorted(stones)):
            small.text(point, name[0], size=size, bold=True)
    picture.add(small)


@lru_cache(maxsize=2000)
def _wins(state: Connect, playouts: int) -> int:
    """Count the playouts won by the player who has just moved.

    The position is the seed, so that more playouts add to the same ones, as a bot's would.
    """
    dice, empty = random.Random(repr(state)), state.legal_moves()
    ends = (played_out(state, dice.sample(empty, len(empty))) for _ in range(playouts))
    return sum(end.winner != state.turn for end in ends)


@lru_cache(maxsize=20_000)
def _count_games(state: Connect) -> int:
    return sum(_count_games(state.after(move)) for move in state.legal_moves()) or 1
