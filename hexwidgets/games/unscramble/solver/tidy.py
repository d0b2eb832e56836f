"""Shorten a plan without searching."""

from collections.abc import Iterator

from hexwidgets.games.unscramble.solver.puzzle import Arrangement, Plan, Puzzle


def tidied(puzzle: Puzzle, tiles: Arrangement, plan: Plan) -> Plan:
    """A plan with the same ending, in which no arrangement comes twice and no turns cancel."""
    while True:
        shorter = _without_loops(puzzle, tiles, _merged(puzzle, plan))
        if len(shorter) == len(plan):
            return shorter
        plan = shorter


def fingerprint(tiles: Arrangement) -> int:
    """A hash that stands for the arrangement, as long plans have too many to keep."""
    return hash(tuple(tiles))


def fingerprints(puzzle: Puzzle, tiles: Arrangement, plan: Plan) -> Iterator[int]:
    """The fingerprint before each move, and after the last."""
    tiles = list(tiles)
    yield fingerprint(tiles)
    for move in plan:
        puzzle.turn(tiles, move)
        yield fingerprint(tiles)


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
