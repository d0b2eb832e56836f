"""A user's own game. Stored files hold a checksum of its start and a digest of its code."""

from dataclasses import dataclass

import hexwidgets as hw
from hexwidgets.engine import Chance

BOARD = hw.hexagon(1)


@dataclass(frozen=True)
class Claim(hw.State):
    """Take turns to claim a cell. Whoever claims the last one wins."""

    taken: frozenset = frozenset()
    turn: int = 0
    chance: Chance | None = None

    @property
    def winner(self):
        return 1 - self.turn if self.over else None

    def legal_moves(self):
        return [cell for cell in BOARD if cell not in self.taken]

    def after(self, cell):
        return Claim(self.taken | {cell}, 1 - self.turn, self.chance)

    def draw(self, picture):
        picture.cells(BOARD).cells(self.taken, "gold")


def deal(seed):
    index, chance = Chance(seed).below(len(BOARD))
    return Claim(frozenset([BOARD[index]]), 0, chance)


def lowest(state):
    return min(state.legal_moves())


def highest(state):
    return max(state.legal_moves())
