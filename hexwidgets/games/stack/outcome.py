"""What a move does to the board: the placement, a bomb's blast, waves of tens, and the drops.

`resolve` works out the part that has no chance in it, and returns it as plain records.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from hexwidgets.games.stack.board import (
    CELLS,
    GRAVITIES,
    INDEX,
    NEIGHBORS,
    TEN,
    by_cell,
    cells_in_tens,
)
from hexwidgets.games.stack.moves import Move
from hexwidgets.games.stack.options import Options
from hexwidgets.games.stack.tiles import Tile
from hexwidgets.grid import Hex

PlacementKind = Literal["place", "stack", "cap", "discard", "bomb"]


@dataclass(frozen=True, slots=True)
class Placement:
    """The tile in hand arriving on `cell`.

    `number` is what the tile counted as and `value` what the cell then held; both are None for
    a bomb. `rescue` says whether one was spent.
    """

    cell: Hex
    tile: Tile
    number: int | None
    value: int | None
    kind: PlacementKind
    rescue: bool
    points: int


@dataclass(frozen=True, slots=True)
class Fall:
    """One tile moved by gravity. The falls of a blast or a wave happen all at once."""

    source: Hex
    target: Hex
    value: int


@dataclass(frozen=True, slots=True)
class Blast:
    """The tiles that a bomb removed, and the falls that followed."""

    removed: Mapping[Hex, int]
    falls: tuple[Fall, ...]


@dataclass(frozen=True, slots=True)
class Wave:
    """All the tens on the board clearing together. `combo` counts a move's waves from 1."""

    removed: Mapping[Hex, int]
    combo: int
    multiplier: int
    points: int
    falls: tuple[Fall, ...]


@dataclass(frozen=True, slots=True)
class Drop:
    """A number dropped by the meter or by a `refill`. `cell` is None if it was lost."""

    value: int
    cell: Hex | None
    refill: bool


@dataclass(frozen=True, slots=True)
class MoveOutcome:
    """Everything that a move did, in the order that it happened.

    `cleared` says whether it emptied the board, which earns the `bonus`.
    """

    placement: Placement
    blast: Blast | None
    waves: tuple[Wave, ...]
    cleared: bool
    bonus: int
    drops: tuple[Drop, ...]
    points: int
    board: Mapping[Hex, int]


def resolve(options: Options, before: Sequence[int], tile: Tile, move: Move) -> MoveOutcome:
    """Work out what a legal move does to the board `before`, up to the drops."""
    values, cell = list(before), INDEX[move.cell]
    placement = _placement(options, values[cell], tile, move)
    blast = None
    if placement.value is None:
        blast = Blast(*_remove(values, sorted((cell, *NEIGHBORS[cell])), options.gravity))
    else:
        values[cell] = placement.value

    waves: list[Wave] = []
    while tens := cells_in_tens(values):
        removed, falls = _remove(values, tens, options.gravity)
        multiplier = 1 + options.combo_step * len(waves)
        points = options.ten_points * multiplier * (sum(removed.values()) // TEN)
        waves.append(Wave(removed, len(waves) + 1, multiplier, points, falls))

    cleared = any(before) and not any(values)
    bonus = options.clear_points if cleared else 0
    points = placement.points + sum(wave.points for wave in waves) + bonus
    return MoveOutcome(placement, blast, tuple(waves), cleared, bonus, (), points, by_cell(values))


def _placement(options: Options, held: int, tile: Tile, move: Move) -> Placement:
    number = tile if isinstance(tile, int) else move.number
    kind: PlacementKind
    if number is None:
        kind, value = "bomb", None
    elif held + number <= TEN:
        kind = "stack" if held else "place"
        value = held + number
    elif options.overflow == "capped":
        kind, value = "cap", TEN
    else:
        kind, value = "discard", held
    points = options.discard_points if kind == "discard" else options.place_points
    return Placement(move.cell, tile, number, value, kind, kind in ("cap", "discard"), points)


def _remove(
    values: list[int], cells: Iterable[int], gravity: str
) -> tuple[dict[Hex, int], tuple[Fall, ...]]:
    """Take the tiles on `cells` out of `values` and, if there were any, let the rest fall."""
    removed = by_cell(values, cells)
    if not removed:
        return removed, ()
    for cell in removed:
        values[INDEX[cell]] = 0
    falls = tuple(
        Fall(CELLS[source], CELLS[target], values[source])
        for source, target in sorted(GRAVITIES[gravity](values).items())
        if source != target
    )
    for fall in falls:
        values[INDEX[fall.source]] = 0
    for fall in falls:
        values[INDEX[fall.target]] = fall.value
    return removed, falls
