"""The review of Hexa Stack 10: which moves cost points, whatever the luck of the drops."""

from collections.abc import Iterable, Iterator

from hexwidgets.engine import Budget, MoveNote, Step, verdict_for
from hexwidgets.games.stack.adviser import expected_points

WORK = 60_000
LIMITS = 10, 25, 50  # Where a ten is worth 10 points.


def review(steps: Iterable[Step], work: int | None) -> Iterator[MoveNote]:
    """A note on each move. Its `value` is the score, and its `loss` is in expected points."""
    for number, (before, played, after) in enumerate(steps, 1):
        points = expected_points(before, Budget(0, WORK if work is None else work), also=played)
        best = next(iter(points))
        loss = round(points[best] - points[played], 1)
        verdict = verdict_for(loss * 10 / max(before.options.ten_points, 1), LIMITS)
        yield MoveNote(number, played, best if loss else None, verdict, loss, after.score)
