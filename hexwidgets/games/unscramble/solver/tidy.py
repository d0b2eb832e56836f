"""Shorten a plan without searching."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hexwidgets.games.unscramble.solver.puzzle import Arrangement, Plan, Puzzle, inverse


def tidied(puzzle: Puzzle, tiles: Arrangement, plan: Plan) -> Plan:
    """A plan with the same ending, in which no arrangement comes twice and no turns cancel."""
    while True:
        shorter = _without_loops(puzzle, tiles, _merged(puzzle, plan))
        if len(shorter) == len(plan):
            return shorter
        plan = shorter


def fingerprint(tiles: Sequence[int]) -> int:
    """A hash that stands for the arrangement, as long plans have too many to keep."""
    return hash(array("H", tiles).tobytes())


def fingerprints(puzzle: Puzzle, tiles: Arrangement, plan: Plan) -> Iterator[int]:
    """The fingerprint before each move, and after the last."""
    packed = array("H", tiles)  # Far quicker to copy and to hash than a list.
    yield fingerprint(packed)
    for move in plan:
        puzzle.turn(packed, move)
        yield fingerprint(packed)


@dataclass(slots=True)
class _Run:
    """Turns of one pivot that can be played together."""

    clockwise_move: int
    turns: int = 0


def _merged(puzzle: Puzzle, plan: Plan) -> Plan:
    """Add up the turns of a pivot wherever no move between them touches its cells."""
    runs: list[_Run] = []
    runs_on: list[list[_Run]] = [[] for _ in range(puzzle.size)]
    for move in plan:
        clockwise_move, cells = move - move % 2, puzzle.cycles[move]
        piles = [runs_on[cell] for cell in cells]
        if not all(pile and pile[-1].clockwise_move == clockwise_move for pile in piles):
            runs.append(_Run(clockwise_move))
            for pile in piles:
                pile.append(runs[-1])
        run = piles[0][-1]
        run.turns = (run.turns + (1 if move == clockwise_move else -1)) % len(cells)
        if run.turns == 0:
            for pile in piles:
                pile.pop()

    merged: Plan = []
    for run in runs:
        turns_back = len(puzzle.cycles[run.clockwise_move]) - run.turns
        if run.turns <= turns_back:
            merged += [run.clockwise_move] * run.turns
        else:
            merged += [inverse(run.clockwise_move)] * turns_back
    return merged


def _without_loops(puzzle: Puzzle, tiles: Arrangement, plan: Plan) -> Plan:
    visits = list(fingerprints(puzzle, tiles, plan))
    last_visit = {fingerprint: time for time, fingerprint in enumerate(visits)}
    direct, time = [], last_visit[visits[0]]
    while time < len(plan):
        direct.append(plan[time])
        time = last_visit[visits[time + 1]]
    return direct
