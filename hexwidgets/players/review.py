"""The review of any game with a `winner` or a `score`, by Monte Carlo search."""

import math
import random
import time
from collections.abc import Iterable, Iterator
from statistics import fmean

from hexwidgets.model.events import Step
from hexwidgets.model.review import MoveNote, verdict_for
from hexwidgets.model.seats import has_secrets
from hexwidgets.players.monte_carlo import SearchTree

WORK = 300
SECONDS = 10  # Of CPU, shared among the searches of one game, unless `work` is given.
LIMITS = 0.1, 0.2, 0.3  # Shares of the range of results


def review(steps: Iterable[Step], work: int | None) -> Iterator[MoveNote | int]:
    """A note on each move, from what the mover knew. `value` is what seat 0 may expect."""
    steps = list(steps)
    most, seconds = (WORK, SECONDS) if work is None else (work, math.inf)
    for number, (before, played, _) in enumerate(steps, 1):
        tree, count = SearchTree(before, random.Random(number)), 0
        deadline = time.process_time() + seconds / len(steps)
        while not count or (count < most and time.process_time() < deadline):
            tree.simulate()
            count += 1
            yield number - 1
        # The search's own figures would flatter its choice, so both moves get new playouts.
        best, outlooks = tree.best_move(), []
        moves = [played] if best == played else [played, best]
        for move in moves:
            results = []
            for _ in range(count):
                results.append(tree.simulate([move]))
                yield number - 1
            outlooks.append(tree.proved_results(move) or [*map(fmean, zip(*results, strict=True))])
        loss, scale = outlooks[-1][tree.seat] - outlooks[0][tree.seat], max(tree.spread, 1)
        is_proved = all(map(tree.proved_results, moves)) and not has_secrets(before)
        margin = 0.0 if is_proved else scale * math.sqrt(2 / count)  # Two standard errors at most.
        loss, better = (round(loss, 3), best) if loss > margin else (0.0, None)
        verdict, value = verdict_for(loss / scale, LIMITS), round(outlooks[0][0], 3)
        yield MoveNote(number, played, better, verdict, loss, value, margin=round(margin, 3))
