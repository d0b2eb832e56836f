"""What a move did, as plain data in the order that it happened."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, Literal

from hexwidgets.games.stack.tiles import Tile
from hexwidgets.grid import Hex

Kind = Literal["place", "stack", "cap", "discard", "bomb"]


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
    kind: Kind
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
class Outcome:
    """A whole move. `cleared` says whether it emptied the board, which earns the `bonus`."""

    placement: Placement
    blast: Blast | None
    waves: tuple[Wave, ...]
    cleared: bool
    bonus: int
    drops: tuple[Drop, ...]
    points: int
    board: Mapping[Hex, int]

    def to_dict(self) -> dict[str, Any]:
        """The same record as JSON data, with each cell written like "0,3"."""
        data: dict[str, Any] = plain(self)
        return data


def plain(value: object) -> Any:
    """Records, cells, mappings and tuples as JSON data."""
    if isinstance(value, Hex):
        return str(value)
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Mapping):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    return value
