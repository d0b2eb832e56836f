"""The review of Unscramble: which moves made the solution longer."""

from collections.abc import Generator, Iterable, Iterator, Sequence

from hexwidgets.engine import Budget, MoveNote, Step, verdict_for
from hexwidgets.games.unscramble.moves import Move
from hexwidgets.games.unscramble.solver.encoding import Plan, encode
from hexwidgets.games.unscramble.solver.laws import check_laws
from hexwidgets.games.unscramble.solver.planner import find_plan, simplify, why_unsupported
from hexwidgets.widget import Refusal

WORK = 5000
# In wrong turns running. One is put right by turning it back, but more bury it.
LIMITS = 1, 2, 4


def review(
    steps: Iterable[Step], work: int | None, scramble: Sequence[Move] | None
) -> Iterator[MoveNote | int]:
    """A note on each move. Its `value` is the shortest known solution, and `loss` moves wasted.

    No note is known until every position is solved, so their count is yielded on the way.
    """
    steps = list(steps)
    if not steps:
        return
    moves = steps[0].before.board.moves
    ways = yield from _ways_home(steps, WORK if work is None else work, scramble)
    astray = 0
    for number, step in enumerate(steps, 1):
        before, after = ways[number - 1], ways[number]
        astray = astray + 1 if len(after) > len(before) else 0
        loss = len(after) + 1 - len(before)
        better = moves[before[0]] if before and loss else None
        verdict = verdict_for(astray, LIMITS) if better else "good"
        yield MoveNote(number, step.move, better, verdict, loss, len(after))


def _ways_home(
    steps: Sequence[Step], work: int, scramble: Sequence[Move] | None
) -> Generator[int, None, list[Plan]]:
    """For each position, a plan that may go by way of any other position of the game."""
    states = [steps[0].before, *(step.after for step in steps)]
    puzzle, start = encode(states[0])
    check_laws(puzzle, start)
    numbers = puzzle.move_numbers
    tiles = [puzzle.arrangement(state) for state in states]
    ways: list[Plan | None] = [[] if each == puzzle.goal else None for each in tiles]

    def offer(place: int, plan: Plan) -> None:
        plan, known = simplify(puzzle, tiles[place], plan), ways[place]
        ways[place] = plan if known is None or len(plan) < len(known) else known

    if scramble is not None:
        offer(0, [numbers[move.inverse] for move in reversed(scramble)])
    reason = why_unsupported(puzzle)
    if reason is None:
        for place, arrangement in enumerate(tiles):
            if arrangement != puzzle.goal:
                offer(place, find_plan(puzzle, arrangement, Budget(0, work)))
            yield place
    there = [(n + 1, n, step.move.inverse) for n, step in enumerate(steps)]
    back = [(n, n + 1, step.move) for n, step in reversed(list(enumerate(steps)))]
    for place, neighbor, move in there + back + there:
        if (onward := ways[neighbor]) is not None:
            offer(place, [numbers[move], *onward])
    if None in ways:
        raise Refusal(f"There is no review, because no solution is known. {reason}")
    return [way or [] for way in ways]
