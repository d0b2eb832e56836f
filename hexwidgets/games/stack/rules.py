"""`Position`, the state of a game of Stack, and the rules that lead from one to the next."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import Any, Self, cast

from hexwidgets._common.checks import check_kind, whole_number
from hexwidgets.engine import Chance, IllegalMove, State, choose_seed, read_cell
from hexwidgets.games.stack.board import (
    CELLS,
    INDEX,
    TEN,
    by_cell,
    cells_in_tens,
    cells_making_no_ten,
)
from hexwidgets.games.stack.moves import Move
from hexwidgets.games.stack.options import Options
from hexwidgets.games.stack.outcome import Drop, MoveOutcome, resolve
from hexwidgets.games.stack.tiles import BOMB, NUMBERS, WILD, Bag, Tile, read_tiles
from hexwidgets.grid import Hex, as_hex

# No preset comes near this. It keeps moves quick in a game that cannot be lost, such as one
# of bombs alone, where the level would otherwise ask for ever more drops.
MAX_METER_DROPS = 100

_COLUMN_WIDTH = 10


@dataclass(frozen=True, slots=True)
class Hidden:
    """What a player cannot see of a position. `prepared` tiles are dealt before the bag's."""

    seed: int
    prepared: tuple[Tile, ...]
    bag: Bag
    drop_bag: Bag

    def deal(self, options: Options) -> tuple[Tile, "Hidden"]:
        """Return the next tile for the queue, and what is hidden after it is dealt."""
        if self.prepared:
            return self.prepared[0], replace(self, prepared=self.prepared[1:])
        tile, bag = self.bag.draw(options.bag, options.put_back)
        return tile, replace(self, bag=bag)


_UNKNOWN = Hidden(0, (), Bag(Chance(0).stream(0)), Bag(Chance(0).stream(1)))


@dataclass(frozen=True, repr=False)
class Position(State[Move]):
    """A game between two moves. Make the first with `start`.

    `values` is the board in board order, with 0 for an empty cell. `queue[0]` is the tile in hand.

    >>> state = Position.start(Options(), seed=1, board={(0, 3): 6, (2, 1): 8}, queue=[4])
    >>> state.preview("0,3").points
    11
    """

    options: Options
    values: tuple[int, ...]
    queue: tuple[Tile, ...]
    hidden: Hidden
    rescues: int
    score: int = 0
    meter: int = 0
    moves_played: int = 0
    # What fell after the last move, which everyone has seen.
    last_drops: tuple[Drop, ...] = field(default=(), compare=False)

    @classmethod
    def start(
        cls,
        options: Options,
        seed: int | None,
        board: Mapping[Any, int] | None = None,
        queue: Iterable[int | str] | None = None,
    ) -> Self:
        """A first position. `board` is `{cell: value}` and `queue` the first tiles dealt."""
        check_kind("options", options, Options, "an Options")
        values = _read_board({} if board is None else board)
        prepared = read_tiles("queue", () if queue is None else queue)
        chance = Chance(choose_seed(seed))
        hidden = Hidden(chance.seed, prepared, Bag(chance.stream(0)), Bag(chance.stream(1)))
        dealt = []
        for _ in range(options.visible):
            tile, hidden = hidden.deal(options)
            dealt.append(tile)
        rescues = 0 if options.overflow == "invalid" else options.rescues
        return cls(options, values, tuple(dealt), hidden, rescues)

    @property
    def board(self) -> Mapping[Hex, int]:
        """`{cell: value}` for the occupied cells, in board order."""
        return MappingProxyType(by_cell(self.values))

    @property
    def level(self) -> int:
        """What the next move adds to the drop meter."""
        return 1 + self.moves_played // self.options.moves_per_level

    @property
    def drops_due(self) -> int:
        """How many drops the meter will make after the next move."""
        size = self.options.meter_size
        return min((self.meter + self.level) // size, MAX_METER_DROPS) if size else 0

    @property
    def next_meter(self) -> int:
        """What the meter will hold after the next move and its drops."""
        size = self.options.meter_size
        return (self.meter + self.level) % size if size else 0

    @property
    def stuck(self) -> bool:
        """Whether the tile in hand fits nowhere, so that only a rescue can go on."""
        tile = self.queue[0]
        return isinstance(tile, int) and min(self.values) + tile > TEN

    @property
    def over(self) -> bool:
        return self.stuck and not self.rescues

    def legal_moves(self) -> tuple[Move, ...]:
        """The legal moves in board order. A wild has one for each number that a cell can take."""
        numbers = NUMBERS if self.queue[0] == WILD else (None,)
        return tuple(
            Move(cell, number)
            for cell, held in zip(CELLS, self.values, strict=True)
            for number in numbers
            if self.rescues or held + self._adds(number) <= TEN
        )

    def read_move(self, move: Move | tuple[int, int] | str) -> Move:
        if isinstance(move, str):
            move = Move.parse(move)
        elif not isinstance(move, Move):
            move = Move(as_hex(move))
        tile = self.queue[0]
        if self.over:
            raise IllegalMove("The game is over. Start a new game, or undo.")
        if move.cell not in INDEX:
            raise IllegalMove(f"{move.cell} is not on the board.")
        if tile == WILD and move.number is None:
            raise IllegalMove(
                f"Choose a number from 1 to 9 for the wild, as in '{move.cell} as 2'."
            )
        if tile != WILD and move.number is not None:
            raise IllegalMove(f"Only a wild takes a number, and the tile in hand is the {tile}.")
        held = self.values[INDEX[move.cell]]
        added = self._adds(move.number)
        if held + added > TEN and not self.rescues:
            spent = self.options.overflow != "invalid" and self.options.rescues > 0
            ending = ", and no rescue is left" if spent else ""
            raise IllegalMove(f"{held} + {added} makes {held + added}, which is over 10{ending}.")
        return move

    def preview(self, move: Move | tuple[int, int] | str) -> MoveOutcome:
        """What `move` would do, without the drops and the next tile, which stay secret."""
        return resolve(self.options, self.values, self.queue[0], self.read_move(move))

    def outcome(self, move: Move | tuple[int, int] | str) -> MoveOutcome:
        """All that `move` does, drops included."""
        return self._play(move)[0]

    def after(self, move: Move | tuple[int, int] | str) -> Self:
        return self._play(move)[1]

    def seen_by(self, seat: int) -> Self:
        """This position without the seed and the bags. Its drops and new tiles are made up."""
        return replace(self, hidden=_UNKNOWN)

    def describe(self) -> str:
        tile = self.queue[0]
        if self.over:
            return f"Game over: the {tile} fits nowhere, and the final score is {self.score:,}."
        if self.stuck:
            rescue = "cap a tile at 10" if self.options.overflow == "capped" else "discard it"
            return f"The {tile} fits nowhere: play it on any tile to spend a rescue and {rescue}."
        if tile == WILD:
            return "Choose a number from 1 to 9 for the wild, and place it."
        if tile == BOMB:
            return "Place the bomb: it removes a cell's tile and those around it."
        return f"Place the {tile}."

    def __str__(self) -> str:
        return f"{_board_text(self.board)}\n{_queue_text(self.queue)}\n{self._counters()}"

    def __repr__(self) -> str:
        return f"{self}\n{self.describe()}"

    def _counters(self) -> str:
        """The score, and the other counters that these options use, as a line of text."""
        options, counters = self.options, [f"Score: {self.score:,}"]
        if options.meter_size:
            counters.append(f"Level: {self.level}")
            counters.append(f"Drop meter: {self.meter}/{options.meter_size} ({self.drops_due} due)")
        if options.overflow != "invalid":
            counters.append(f"Rescues: {self.rescues} ({options.overflow})")
        return "   ".join(counters)

    def _adds(self, wild_number: int | None) -> int:
        """What the tile in hand adds to a cell."""
        tile = self.queue[0]
        return tile if isinstance(tile, int) else wild_number or 0

    def _play(self, move: Move | tuple[int, int] | str) -> tuple[MoveOutcome, Self]:
        """Return all that `move` does, and the position after it."""
        options, seen = self.options, self.preview(move)
        values = [seen.board.get(cell, 0) for cell in CELLS]
        drops, drop_bag = [], self.hidden.drop_bag
        refills = options.refill if seen.cleared else 0
        for count in range(refills + self.drops_due):
            number, cell, drop_bag = _drop(values, drop_bag, options)
            drops.append(Drop(number, cell, refill=count < refills))
        tile, hidden = replace(self.hidden, drop_bag=drop_bag).deal(options)
        following = replace(
            self,
            values=tuple(values),
            queue=(*self.queue[1:], tile),
            hidden=hidden,
            rescues=self.rescues - 1 if seen.placement.rescue else self.rescues,
            score=self.score + seen.points,
            meter=self.next_meter,
            moves_played=self.moves_played + 1,
            last_drops=tuple(drops),
        )
        return replace(seen, drops=tuple(drops), board=by_cell(values)), following


def _drop(values: list[int], bag: Bag, options: Options) -> tuple[int, Hex | None, Bag]:
    """Draw a number and add it to `values`, on a cell where it makes no ten."""
    tile, bag = bag.draw(options.drop_bag)
    number = cast(int, tile)
    allowed = cells_making_no_ten(values, number)
    if not allowed:
        return number, None, bag
    choice, chance = bag.chance.below(len(allowed))
    values[allowed[choice]] = number
    return number, CELLS[allowed[choice]], Bag(chance, bag.left)


def _read_board(board: Mapping[Any, int]) -> tuple[int, ...]:
    check_kind("board", board, Mapping, "a mapping of cells to values, like {(0, 3): 4}")
    values = [0] * len(CELLS)
    for key, value in board.items():
        cell = read_cell(key)
        if cell not in INDEX:
            raise ValueError(f"board names {cell}, which is not one of the 24 cells")
        if values[INDEX[cell]]:
            raise ValueError(f"board names {cell} twice")
        values[INDEX[cell]] = whole_number(f"the tile on {cell}", value, 1, 9)
    if tens := cells_in_tens(values):
        tiles = " ".join(f"({cell})={value}" for cell, value in by_cell(values, tens).items())
        raise ValueError(f"board already holds a ten, which would have cleared: {tiles}")
    return tuple(values)


def _board_text(board: Mapping[Hex, int]) -> str:
    """Write each cell as its coordinates and its value. A line of text is half a cell high."""
    lines: dict[int, str] = {}
    for cell in CELLS:
        height, indent = 2 * cell.r + cell.q, (cell.q + 2) * _COLUMN_WIDTH
        label = f"{cell!s:>5} [{board.get(cell, ' ')}]"
        lines[height] = lines.get(height, "").ljust(indent) + label
    return "\n".join(lines[height] for height in sorted(lines))


def _queue_text(queue: Sequence[Tile]) -> str:
    tile, *coming = queue
    return f"In hand: {tile}" + (f"   Next: {', '.join(map(str, coming))}" if coming else "")
