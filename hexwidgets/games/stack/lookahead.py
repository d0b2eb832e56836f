"""Playing the visible queue forward, with imagined drops in place of the hidden ones."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexwidgets.engine import Budget
from hexwidgets.games.stack import batch, worth
from hexwidgets.games.stack.batch import Boards, Integers, Values
from hexwidgets.games.stack.board import CELLS
from hexwidgets.games.stack.options import Options
from hexwidgets.games.stack.rules import Position
from hexwidgets.games.stack.tiles import NUMBERS, WILD, Tile

# How many plays of the second tile are followed up: few when drops blur the sequel or a wild
# makes it costly, otherwise many.
FEW_FOLLOW_UPS, MANY_FOLLOW_UPS = 3, 24
# Further drops in one move would only land on a board that is crowded already.
MOST_DROPS = 10


class Turn(NamedTuple):
    """A coming tile, and how many drops land before it is played."""

    drops: int
    tile: Tile


class Futures(NamedTuple):
    """Imagined drops. The first axis counts the drops, and the last has a place for each board.

    A number lands on the cell with the highest of the random `priorities` that can take it.
    """

    numbers: NDArray[np.uint8]
    priorities: NDArray[np.uint8]

    def select(self, places: Integers, skip: int = 0) -> "Futures":
        """The futures at `places`, without their first `skip` drops."""
        return Futures(self.numbers[skip:, places], self.priorities[skip:].take(places, axis=-1))


@dataclass(frozen=True)
class Outlook:
    """What a player can see of the future. The search is given nothing else."""

    options: Options
    turns: tuple[Turn, ...]
    weights: NDArray[np.int16]

    @classmethod
    def of(cls, state: Position) -> "Outlook":
        """The outlook from a position."""
        size, turns = state.options.meter_size, []
        # A game without drops need never end, so it takes a table that is wary of crowding.
        weights = worth.weights_for(state.level / size if size else worth.PACES[1])
        for tile in state.queue[1:]:
            turns.append(Turn(min(state.drops_due, MOST_DROPS), tile))
            state = replace(state, meter=state.next_meter, moves_played=state.moves_played + 1)
        return cls(state.options, tuple(turns), weights)

    @property
    def certain(self) -> bool:
        """Whether the meter drops nothing before the last visible tile is played."""
        return not any(turn.drops for turn in self.turns)

    @property
    def boards_per_future(self) -> int:
        """At most how many boards `look_ahead` plays out for each that it is given."""
        total = 0
        for number, turn in enumerate(self.turns):
            boards = 1 if number == 0 else _follow_ups(turn)
            numbers = len(NUMBERS) if turn.tile == WILD else 1
            total += boards * len(CELLS) * numbers
        return total

    def imagine(self, count: int, random: np.random.RandomState) -> Futures:
        """`count` futures, each starting at a random point in a run of shuffled drop bags."""
        bag = np.array(self.options.drop_bag, np.uint8)
        length = MOST_DROPS * len(self.turns)
        shuffles = random.random_sample((count, length // len(bag) + 2, len(bag))).argsort()
        places = random.randint(len(bag), size=count) + np.arange(length)[:, None]
        numbers = bag[shuffles.reshape(count, -1)[np.arange(count), places]]
        return Futures(numbers, random.randint(1, 256, (length, len(CELLS), count), np.uint8))

    def value(self, points: Integers, later: Values) -> Values:
        """Points now and value later, on the scale of the learnt weights: 10 for a ten."""
        return points * 10 / max(self.options.ten_points, 1) + worth.DISCOUNT * later

    def glance(self, points: Integers, boards: Boards) -> Values:
        """The value of moves, judged without looking ahead."""
        return self.value(points, worth.worth(boards, self.weights))

    def look_ahead(self, boards: Boards, futures: Futures, budget: Budget) -> Values:
        """The value of each board in its future, with the coming tiles played at their best."""
        turn, *rest = self.turns
        refills = np.where(boards.any(axis=0), 0, self.options.refill)
        drops = np.minimum(turn.drops + refills, MOST_DROPS)
        boards = boards.copy()
        for made in range(drops.max()):
            batch.drop(boards, futures.numbers[made] * (drops > made), futures.priorities[made])

        after, parents, points = batch.play_all(boards, turn.tile, self.options)
        budget.spend(len(drops) + len(parents))
        values = self.glance(points, after)
        if rest and len(parents):
            kept = batch.best_of_each(parents, values, _follow_ups(rest[0]))
            parents = parents[kept]
            later = replace(self, turns=tuple(rest)).look_ahead(
                after.take(kept, axis=1), futures.select(parents, skip=turn.drops), budget
            )
            values = self.value(points[kept], later)
        best = batch.best_of_each(parents, values, 1)
        outcome = np.full(len(drops), worth.STUCK)
        outcome[parents[best]] = values[best]
        return outcome


def _follow_ups(sequel: Turn) -> int:
    return FEW_FOLLOW_UPS if sequel.drops or sequel.tile == WILD else MANY_FOLLOW_UPS
