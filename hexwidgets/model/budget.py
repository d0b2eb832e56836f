"""How long a computer player may search."""

import time

from hexwidgets._common.checks import real_number, whole_number


def check_limits(seconds: float, work: int | None) -> tuple[float, int | None]:
    """Check the two limits of a search, and return them as plain numbers."""
    seconds = real_number("seconds", seconds, 0)
    return seconds, (None if work is None else whole_number("work", work, 0))


class Budget:
    """A limit in seconds or, where the answer must be repeatable, in units of work.

    Each search says what its unit is. When `work` is given the clock is never consulted.

    >>> budget = Budget(seconds=1, work=10)
    >>> budget.spend(4)
    >>> budget.used, budget.exhausted
    (0.4, False)
    """

    def __init__(self, seconds: float, work: int | None = None) -> None:
        self.seconds, self.work = check_limits(seconds, work)
        self.spent = 0
        self._started = time.perf_counter()

    def spend(self, work: int = 1) -> None:
        """Record work done."""
        self.spent += work

    @property
    def used(self) -> float:
        """The share of the budget that is gone: 0 at the start, 1 or more at the end."""
        if self.work is not None:
            return self.spent / self.work if self.work else 1.0
        return (time.perf_counter() - self._started) / self.seconds if self.seconds else 1.0

    @property
    def exhausted(self) -> bool:
        """Whether the search must stop."""
        return self.used >= 1
