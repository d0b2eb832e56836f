"""Small games whose best play is known."""

from dataclasses import dataclass, replace

import hexwidgets as hw
from hexwidgets.engine import Chance


@dataclass(frozen=True)
class Nim(hw.State):
    """Take from one heap. Whoever takes the last wins."""

    heaps: tuple
    turn: int = 0

    def legal_moves(self):
        return [(heap, n) for heap, size in enumerate(self.heaps) for n in range(1, size + 1)]

    def after(self, move):
        heaps = tuple(size - move[1] * (heap == move[0]) for heap, size in enumerate(self.heaps))
        return Nim(heaps, 1 - self.turn)

    def winner(self):
        return 1 - self.turn if self.over else None


@dataclass(frozen=True)
class Guess(hw.State):
    """Call a die that is not yet thrown for 6 points, or take 2 for certain."""

    chance: Chance
    score: int = 0
    left: int = 1

    def legal_moves(self):
        return [*range(6), "safe"] if self.left else []

    def after(self, move):
        roll, chance = self.chance.below(6)
        points = 2 if move == "safe" else 6 * (move == roll)
        return replace(self, chance=chance, score=self.score + points, left=self.left - 1)


@dataclass(frozen=True)
class Doors(hw.State):
    """The prize is already behind a door, which the player may not know."""

    prize: int
    score: int | None = 0
    chosen: bool = False

    def legal_moves(self):
        return [] if self.chosen else range(4)

    def after(self, door):
        return Doors(self.prize, int(door == self.prize), True)

    def seen_by(self, seat):
        return replace(self, prize=0)


def play_out(state, *seats):
    while not state.over:
        state = state.after(seats[getattr(state, "turn", 0)](state))
    return state
