"""Cases that every student gets, each chosen to catch some wrong function."""

from collections.abc import Iterable
from typing import Any

from hexwidgets.grid import Hex

# Off any board that a function might search, with each mix of signs and of odd and even.
FAR_CELLS = Hex(137, -212), Hex(-154, 263), Hex(-171, -145), Hex(128, 106)


def with_traps(cases: Iterable[Any], traps: Iterable[Any]) -> list[Any]:
    """As many cases as before: the traps take the place of repeats, and then of the last.

    A right answer prints the number of cases, and nbval compares that with students' notebooks.

    >>> with_traps([1, 1, 2, 3], [8, 9])
    [1, 2, 8, 9]
    """
    traps = list(traps)
    different: list[Any] = []
    repeats: list[Any] = []
    for case in cases:
        if case in different or case in traps:
            repeats.append(case)
        else:
            different.append(case)
    room = len(different) + len(repeats) - len(traps)
    if room < 0:
        raise ValueError("there are more traps than cases")
    return [*different, *repeats][:room] + traps


def cells_of(*pairs: tuple[int, int]) -> set[Hex]:
    return {Hex(*pair) for pair in pairs}
