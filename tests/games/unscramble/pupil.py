"""Two judges of a campaign level that never see its solution."""

from itertools import permutations


def fewest_moves(state):
    """Breadth first from both ends. A position is the `6 * cell + rot` of each home's tile."""
    index = state.board.index
    tables = []
    for move in state.board.moves:
        table = bytearray(range(256))
        for source, target in move.destinations.items():
            for rot in range(6):
                table[6 * index[source] + rot] = 6 * index[target] + (rot + move.steps) % 6
        tables.append(bytes(table))
    places = {home: 6 * index[cell] + rot for cell, (home, rot) in state.tiles.items()}
    near = {bytes(places[home] for home in index)}
    far = {bytes(6 * number for number in index.values())}
    moves = 0
    while near.isdisjoint(far):
        near, far = far, {position.translate(table) for position in near for table in tables}
        moves += 1
    return moves


def attempts(state):
    """Every way to do as the campaign's words say. One that gets stuck ends early."""
    three = [state.tiles[cell].home for cell in state.wrong]
    if _middles(state, three):
        return list(_commutators(state, three))
    return [
        [setup, *rest, setup.inverse]
        for setup in state.board.moves
        if len(set(setup.cells) & set(state.wrong)) == 1
        for rest in _commutators(state.turned([setup]), three, moved=setup.cells)
    ]


def _cells(state):
    return {home: cell for cell, (home, _) in state.tiles.items()}


def _middles(state, three):
    cells = [_cells(state)[tile] for tile in three]
    return {b for a, b, c in permutations(cells) if {a, c} <= set(b.neighbors())}


def _commutators(state, three, moved=()):
    for middle in _middles(state, three) - set(moved):
        (third,) = set(three) - {middle, state.tiles[middle].home}
        firsts = [a for a in state.board.moves if state.turned([a]).tiles[middle] == (middle, 0)]
        if not firsts:
            yield []
        for a in firsts:
            seconds = [
                b
                for b in state.board.moves
                if set(a.cells) & set(b.cells) == {middle}
                and state.turned([a, b]).tiles[middle].home == third
            ]
            yield from [[a, b, a.inverse, b.inverse] for b in seconds] or [[a]]
