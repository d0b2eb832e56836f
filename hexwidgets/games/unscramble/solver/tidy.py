"""Shorten a plan without searching."""

from array import array
from collections.abc import Iterator, Sequence

from hexwidgets.games.unscramble.solver.puzzle import Arrangement, Plan, Puzzle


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


def _merged(puzzle: Puzzle, plan: Plan) -> Plan:
    """Add up the turns of a pivot wherever no move between them touches its cells."""
    runs: list[list[int]] = []  # [clockwise move, net clockwise turns]
    stacks: list[list[list[int]]] = [[] for _ in range(puzzle.size)]  # The runs on each cell.
    for move in plan:
        clockwise, cells = move & ~1, puzzle.cycles[move]
        tops = [stacks[cell][-1] if stacks[cell] else [-1, 0] for cell in cells]
        run = tops[0]
        if any(top[0] != clockwise for top in tops):
            runs.append(run := [clockwise, 0])
            for cell in cells:
                stacks[cell].append(run)
        run[1] = (run[1] + (1 if move == clockwise else -1)) % len(cells)
        if run[1] == 0:
            for cell in cells:
                stacks[cell].pop()

    merged: Plan = []
    for clockwise, turns in runs:
        back = len(puzzle.cycles[clockwise]) - turns
        merged += [clockwise] * turns if turns <= back else [clockwise ^ 1] * back
    return merged


def _without_loops(puzzle: Puzzle, tiles: Arrangement, plan: Plan) -> Plan:
    visits = list(fingerprints(puzzle, tiles, plan))
    last_visit = {fingerprint: time for time, fingerprint in enumerate(visits)}
    direct, time = [], last_visit[visits[0]]
    while time < len(plan):
        direct.append(plan[time])
        time = last_visit[visits[time + 1]]
    return direct
