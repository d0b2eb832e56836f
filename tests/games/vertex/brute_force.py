"""Wins in so many moves, by trying everything. It shares no code with the prover.

A player's markers are the bits of one integer. It knows nothing of threes or double fours: only
that a row which can be completed is completed, or else must be blocked.
"""

WIDTH = 40
STEPS = {"square": (1, WIDTH, WIDTH + 1, WIDTH - 1), "hex": (1, WIDTH, WIDTH - 1)}


def bit(cell):
    return 1 << (cell[0] + WIDTH // 2 + (cell[1] + WIDTH // 2) * WIDTH)


def each_bit(bits):
    while bits:
        yield bits & -bits
        bits &= bits - 1


class BruteForce:
    def __init__(self, options):
        self.row, self.steps = options.row, STEPS[options.lattice]

    def sides(self, state):
        """The markers of the player to move, and of the other."""
        return tuple(
            sum(bit(cell) for cell, player in state.markers.items() if player == side)
            for side in (state.turn, 1 - state.turn)
        )

    def nodes(self, taken):
        near = 0
        for step in self.steps:
            near |= taken << step | taken >> step
        return near & ~taken

    def completing(self, own, other):
        """The free cells on which `own` would have a full row."""
        found = 0
        for step in self.steps:
            behind, ahead = [-1], [-1]
            for distance in range(1, self.row):
                behind.append(behind[-1] & own << distance * step)
                ahead.append(ahead[-1] & own >> distance * step)
            for left, right in zip(behind, reversed(ahead), strict=True):
                found |= left & right
        return found & ~(own | other)

    def wins(self, own, other, moves):
        if moves >= 1 and self.completing(own, other):
            return True
        if moves <= 1:
            return False
        tries = self.completing(other, own) or self.nodes(own | other)
        return any(self.cannot_stop(own | move, other, moves - 1) for move in each_bit(tries))

    def cannot_stop(self, own, other, moves):
        """Whether `own` wins within `moves`, with `other` to move."""
        if self.completing(other, own):
            return False
        tries = self.completing(own, other) or self.nodes(own | other)
        return all(self.wins(own, other | move, moves) for move in each_bit(tries))
