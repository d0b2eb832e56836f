"""What no move can change. With triads, a position that keeps these laws can be solved."""

from collections.abc import Iterator

from hexwidgets.games.unscramble.solver.puzzle import Arrangement, Puzzle

_UNSEEN = -1


def broken_law(puzzle: Puzzle, tiles: Arrangement) -> str | None:
    """Why `tiles` cannot be solved, or None if it keeps every law."""
    return next(_broken_laws(puzzle, tiles), None)


def _broken_laws(puzzle: Puzzle, tiles: Arrangement) -> Iterator[str]:
    if not puzzle.has_rings:
        for cell, tile in enumerate(tiles):
            if tile % 2:
                yield (
                    "without ring moves every rot stays even, "
                    f"but the tile on {puzzle.cells[cell]} has rot {tile % 6}"
                )

    patches = [list(range(puzzle.size))]
    if not puzzle.has_triads:
        orbits = _orbits(puzzle)
        for cell, tile in enumerate(tiles):
            if orbits[6 * cell + tile % 6] != orbits[tile - tile % 6]:
                yield (
                    f"no {' or '.join(puzzle.board.operators)} moves can bring the tile on "
                    f"{puzzle.cells[cell]} to {puzzle.cells[tile // 6]} and leave it upright"
                )
        labels = [min(orbits[6 * cell : 6 * cell + 6]) for cell in range(puzzle.size)]
        patches = [[c for c, own in enumerate(labels) if own == label] for label in set(labels)]

    for patch in patches:
        which = "the tiles"
        if len(patch) < puzzle.size:
            which += f" that can reach {puzzle.cells[patch[0]]}"
        if (total := sum(tiles[cell] % 6 for cell in patch)) % 6:
            yield f"the rots of {which} always sum to a multiple of 6, but here they sum to {total}"
        if not puzzle.has_rings and _is_odd({cell: tiles[cell] // 6 for cell in patch}):
            yield (
                f"without ring moves {which} are always an even permutation, "
                "but here they are an odd number of swaps from home"
            )


def _orbits(puzzle: Puzzle) -> list[int]:
    """For each `6 * cell + rot`, the lowest such number that moves can take a tile to."""
    orbits = [_UNSEEN] * (6 * puzzle.size)
    for lowest in range(len(orbits)):
        waiting = [lowest]
        while waiting:
            place = waiting.pop()
            if orbits[place] == _UNSEEN:
                orbits[place] = lowest
                exits = puzzle.exits[place // 6]
                waiting += [6 * cell + (place + steps) % 6 for _, cell, steps in exits]
    return orbits


def _is_odd(homes: dict[int, int]) -> bool:
    """Whether the permutation `{cell: home}` takes an odd number of swaps."""
    swaps, unvisited = 0, dict(homes)
    while unvisited:
        first, cell = unvisited.popitem()
        while cell != first:
            cell = unvisited.pop(cell)
            swaps += 1
    return swaps % 2 == 1
