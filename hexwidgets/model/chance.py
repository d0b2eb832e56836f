"""Seeded chance that is a value, so that it can be part of a position."""

import secrets
from dataclasses import dataclass

from hexwidgets._common.checks import whole_number

_MASK = 2**64 - 1
_GAMMA = 0x9E3779B97F4A7C15


@dataclass(frozen=True, slots=True)
class Chance:
    """A random generator (SplitMix64) held as a seed and a count of the numbers drawn so far.

    A seed means the same on every Python version, and in a port to another language.

    >>> roll, chance = Chance(7).below(6)
    >>> roll, chance
    (3, Chance(seed=7, drawn=1))
    """

    seed: int
    drawn: int = 0

    def __post_init__(self) -> None:
        whole_number("seed", self.seed)

    def below(self, limit: int) -> tuple[int, "Chance"]:
        """A number from 0 to `limit - 1`, and the chance that follows it."""
        limit = whole_number("limit", limit, 1)
        # The remainder's bias is under limit / 2**64, and a port needs no rejection loop.
        return self._output(self.drawn) % limit, Chance(self.seed, self.drawn + 1)

    def stream(self, number: int) -> "Chance":
        """An independent generator, seeded with this seed's output `number` (from 0)."""
        return Chance(self._output(number))

    def _output(self, index: int) -> int:
        z = (self.seed + (index + 1) * _GAMMA) & _MASK
        z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & _MASK
        return z ^ (z >> 31)


def choose_seed(seed: int | None) -> int:
    """The given seed, checked; or a fresh one short enough to read out to a class."""
    if seed is None:
        return secrets.randbelow(1_000_000)
    return whole_number("seed", seed, 0, _MASK)
