"""The kinds of tile, and the bags that they are drawn from."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from itertools import islice
from numbers import Integral
from typing import Final, Literal

from hexwidgets._common.checks import short_repr, whole_number
from hexwidgets.engine import Chance

Tile = int | Literal["wild", "bomb"]

WILD: Final = "wild"
BOMB: Final = "bomb"
NUMBERS = tuple(range(1, 10))
TILES: tuple[Tile, ...] = (*NUMBERS, WILD, BOMB)
MAX_TILES = 1000

_BY_NAME = {str(tile): tile for tile in TILES}


@dataclass(frozen=True, slots=True)
class Bag:
    """The tiles not yet drawn, and the chance that picks among them."""

    chance: Chance
    left: tuple[Tile, ...] = ()

    def draw(self, full: tuple[Tile, ...], put_back: bool = False) -> tuple[Tile, "Bag"]:
        """Return one tile, and the bag without it. An empty bag is first refilled with `full`."""
        tiles = self.left or full
        i, chance = self.chance.below(len(tiles))
        return tiles[i], Bag(chance, () if put_back else tiles[:i] + tiles[i + 1 :])


def read_tile(where: str, tile: object) -> Tile:
    """Check a caller's tile, and return it as a number from 1 to 9, "wild" or "bomb"."""
    if isinstance(tile, str):
        if (name := tile.strip().lower()) in _BY_NAME:
            return _BY_NAME[name]
    elif isinstance(tile, Integral) and not isinstance(tile, bool) and int(tile) in NUMBERS:
        return int(tile)
    error = ValueError if isinstance(tile, str | Integral) else TypeError
    raise error(f"a tile in {where} must be 1 to 9, 'wild' or 'bomb', not {short_repr(tile)}")


def read_tiles(name: str, tiles: object) -> tuple[Tile, ...]:
    """Check a caller's list of tiles, and return it as a tuple."""
    if isinstance(tiles, str | bytes | Mapping | Set) or not isinstance(tiles, Iterable):
        raise TypeError(
            f"{name} must be a list of tiles such as [4, 'wild'], not {short_repr(tiles)}"
        )
    listed = list(islice(tiles, MAX_TILES + 1))
    if len(listed) > MAX_TILES:
        raise ValueError(f"{name} must hold at most {MAX_TILES:,} tiles")
    return tuple(read_tile(name, tile) for tile in listed)


def read_bag(name: str, bag: object) -> tuple[Tile, ...]:
    """Check a bag given as `{tile: how many}` or as a list, and return its tiles sorted."""
    if isinstance(bag, Mapping):
        counts = {
            read_tile(name, tile): whole_number(f"a count in {name}", count, 0, MAX_TILES)
            for tile, count in bag.items()
        }
        if len(counts) < len(bag):
            raise ValueError(f"{name} names a tile twice")
        bag = [tile for tile, count in counts.items() for _ in range(count)]
    tiles = read_tiles(name, bag)
    if not tiles:
        raise ValueError(f"{name} must hold at least one tile")
    return tuple(sorted(tiles, key=TILES.index))
