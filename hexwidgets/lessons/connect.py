"""`Connect`, a position in the game of Hex, for which students write bots."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Self

from hexwidgets._common.checks import short_repr, whole_number
from hexwidgets.drawing import Picture
from hexwidgets.engine import State
from hexwidgets.grid import Edge, Hex, as_hex, parallelogram
from hexwidgets.lessons import style

NAMES = "Orange", "Blue"
COLORS = "#f59e2e", "#6b9bf7"
LARGEST_SIDE = 13


# The board shows this class's docstring to players, as the rules.
@dataclass(frozen=True, init=False, repr=False)
class Connect(State[Hex]):
    """Take turns to fill a cell. Join the two sides of your colour with an unbroken chain.

    Orange moves first, and joins left to right. Blue joins top to bottom. There are no draws.
    """

    side: int
    stones: tuple[frozenset[Hex], frozenset[Hex]]
    turn: int
    winner: int | None

    def __init__(
        self,
        side: int = 5,
        orange: Iterable[tuple[int, int]] = (),
        blue: Iterable[tuple[int, int]] = (),
    ) -> None:
        side = whole_number("side", side, 2, LARGEST_SIDE)
        stones = frozenset(map(as_hex, orange)), frozenset(map(as_hex, blue))
        if strays := (stones[0] | stones[1]) - _neighbors(side).keys():
            raise ValueError(f"{short_repr(min(strays))} is not on a board of side {side}")
        if shared := stones[0] & stones[1]:
            raise ValueError(f"both players have a stone on {min(shared)}")
        if (turn := len(stones[0]) - len(stones[1])) not in (0, 1):
            raise ValueError("Orange moves first, so it has as many stones as Blue, or one more")
        joined = (n for n in (0, 1) if any(_joins(side, stones[n], cell, n) for cell in stones[n]))
        vars(self).update(side=side, stones=stones, turn=turn, winner=next(joined, None))

    @property
    def over(self) -> bool:
        return self.winner is not None

    def legal_moves(self) -> list[Hex]:
        if self.winner is not None:
            return []
        orange, blue = self.stones
        return [cell for cell in _neighbors(self.side) if cell not in orange and cell not in blue]

    def why_not(self, cell: Hex) -> str:
        return f"{cell} is {'taken' if cell in _neighbors(self.side) else 'off the board'}."

    def after(self, move: Any) -> Self:
        orange, blue = self.stones
        plain = type(move) is Hex and move in _neighbors(self.side)
        if not plain or move in orange or move in blue or self.winner is not None:
            move = self.read_move(move)
        stones = (orange, blue | {move}) if self.turn else (orange | {move}, blue)
        winner = self.turn if _joins(self.side, stones[self.turn], move, self.turn) else None
        # Bots call this a great many times, so the checks of __init__ are left out.
        following = object.__new__(type(self))
        vars(following).update(side=self.side, stones=stones, turn=1 - self.turn, winner=winner)
        return following

    def describe(self) -> str:
        if self.winner is None:
            return f"{NAMES[self.turn]} to move."
        return f"{NAMES[self.winner]} wins!"

    def draw(self, picture: Picture) -> None:
        cells = _neighbors(self.side)
        style.paint(picture, cells, style.TILE)
        for stones, color in zip(self.stones, COLORS, strict=True):
            style.paint(picture, sorted(stones), color)
        for cell in cells:
            for beyond in (near for near in cell.neighbors() if near not in cells):
                owner = 1 if 0 <= beyond.q < self.side else 0
                picture.edges([Edge(cell, beyond)], COLORS[owner])

    def __repr__(self) -> str:
        orange, blue = (sorted(map(tuple, stones)) for stones in self.stones)
        return f"lessons.Connect({self.side}, orange={orange}, blue={blue})"


def lettered(state: Connect) -> Picture:
    """Draw the position with O and B on its stones, so that it can be read without colour."""
    picture = Picture()
    state.draw(picture)
    for stones, name in zip(state.stones, NAMES, strict=True):
        picture.cells(sorted(stones), None, None, label=name[0])
    return picture


@lru_cache(maxsize=20_000)
def best_winner(state: Connect) -> int:
    """Return the seat that wins with perfect play. Quick with up to about nine cells empty."""
    if state.winner is not None:
        return state.winner
    wins = any(best_winner(state.after(move)) == state.turn for move in state.legal_moves())
    return state.turn if wins else 1 - state.turn


def played_out(state: Connect, order: Iterable[Hex]) -> Connect:
    """Play the empty cells of `order` in turn until the game ends, and return the position."""
    for cell in order:
        if state.winner is None and cell not in state.stones[0] and cell not in state.stones[1]:
            state = state.after(cell)
    return state


@cache
def _neighbors(side: int) -> dict[Hex, list[Hex]]:
    cells = sorted(parallelogram(side, side))
    return {cell: [near for near in cell.neighbors() if near in cells] for cell in cells}


def _joins(side: int, stones: frozenset[Hex], start: Hex, seat: int) -> bool:
    """Return whether the chain through `start` reaches every q (seat 0) or every r (seat 1)."""
    neighbors, chain = _neighbors(side), [start]
    if len(stones) < side:
        return False
    for cell in chain:
        chain += [near for near in neighbors[cell] if near in stones and near not in chain]
    return len({cell[seat] for cell in chain}) == side
