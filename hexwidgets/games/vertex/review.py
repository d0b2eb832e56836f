"""The review of Vertex: where a game was won and lost."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from hexwidgets.engine import Budget, MoveNote, Step, verdict_for
from hexwidgets.games.vertex.player.analysis import MOST_LIKELY, best_and_chance
from hexwidgets.games.vertex.rules import Position
from hexwidgets.grid import Hex

WORK = 3500  # For each position: about a sixth of a hard move.
LIMITS = INACCURACY, MISTAKE, BLUNDER = 0.1, 0.2, 0.3
# A player whose best chance is below this is lost already, and one above 1 less this is winning.
HOPELESS = 0.1


def review(steps: Iterable[Step], work: int | None) -> Iterator[MoveNote]:
    """A note on each move. Its `value` is the first player's chance, and `loss` the mover's."""

    @lru_cache(maxsize=4)
    def outlook(state: Position) -> tuple[Hex | None, float]:
        """The best answer here, and the chance of the player who has just moved."""
        if state.over:
            return None, 0.5 if state.winner is None else 1.0
        move, chance = best_and_chance(state, Budget(0, WORK if work is None else work))
        return move, 1 - chance

    for number, (before, played, after) in enumerate(steps, 1):
        better, other_chance = outlook(before)
        threat, kept = outlook(after)
        possible = kept if better == played else 1 - other_chance
        if possible - kept >= INACCURACY:
            # The later search sees a move further. Blame only what the better move avoids.
            possible = min(possible, outlook(before.after(better))[1])
        loss = round(max(possible - kept, 0), 3)
        blameless = possible <= HOPELESS or kept >= 1 - HOPELESS
        # Allowing a forced win is a mistake at least, however poor the chances were.
        allows_forced_win = kept < 1 - MOST_LIKELY - 0.01
        weight = max(loss, MISTAKE) if allows_forced_win else loss
        verdict = "good" if blameless else verdict_for(weight, LIMITS)
        value = round(1 - kept if before.turn else kept, 3)
        better = better if loss else None
        yield MoveNote(number, played, better, verdict, loss, value, threat if loss else None)
