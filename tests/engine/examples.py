"""Two tiny games, written as a student would."""

from dataclasses import dataclass

import hexwidgets as hw

BOARD = hw.hexagon(2)


@dataclass(frozen=True)
class Lights(hw.State):
    lit: frozenset = frozenset(hw.hexagon(1))

    def legal_moves(self):
        return BOARD if self.lit else ()

    def after(self, cell):
        return Lights(self.lit ^ {c for c in BOARD if c.distance(cell) <= 1})

    def draw(self, picture):
        picture.cells(BOARD).cells(self.lit, fill="gold")


@dataclass(frozen=True)
class Count(hw.State):
    """Add 1 or 2, in turn."""

    total: int = 0
    turn: int = 0
    goal: int = 1000

    def legal_moves(self):
        return (1, 2) if self.total < self.goal else ()

    def after(self, move):
        return Count(self.total + move, 1 - self.turn, self.goal)

    def draw(self, picture):
        picture.cells([(0, 0)], label=self.total)
