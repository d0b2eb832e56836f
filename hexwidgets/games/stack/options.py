"""Everything that is fixed for a whole game, and the four presets."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from types import MappingProxyType
from typing import Any

from hexwidgets._common.checks import flag, one_of, short_repr, whole_number
from hexwidgets.games.stack.board import CELLS, GRAVITIES
from hexwidgets.games.stack.tiles import BOMB, NUMBERS, WILD, Tile, read_bag

OVERFLOWS = ("capped", "discard", "invalid")

_POINTS = (-10_000, 10_000)
_RANGES = {
    "visible": (1, 3),
    "rescues": (0, 1000),
    "moves_per_level": (1, 10_000),
    "refill": (0, len(CELLS)),
    "place_points": _POINTS,
    "ten_points": _POINTS,
    "discard_points": _POINTS,
    "clear_points": _POINTS,
    "combo_step": (0, 100),
}


@dataclass(frozen=True, kw_only=True, repr=False)
class Options:
    """The parameters of the rules. The defaults are the Normal preset.

    - `bag`: the tiles dealt, as `{tile: how many}` or a list.
    - `put_back`: whether each tile goes back in the bag, which makes draws independent.
    - `visible`: the length of the queue, with the tile in hand.
    - `overflow`: what a stack above 10 does: "capped", "discard" or "invalid".
    - `rescues`: how many caps or discards a game allows.
    - `meter_size`: how much of the drop meter makes one drop; None for no drops.
    - `moves_per_level`: the moves after which the level goes up.
    - `drop_bag`: the numbers that drop, given like `bag`.
    - `refill`: the drops that follow a board clear.
    - `gravity`: "down" or "inward".
    - `place_points`, `ten_points`, `discard_points`, `clear_points`: the points table.
    - `combo_step`: how much the multiplier, which starts at 1, grows with each wave.

    >>> Options.preset("hard", gravity="inward")
    Options.preset('hard', gravity='inward')
    """

    bag: tuple[Tile, ...] = (*NUMBERS * 3, WILD, BOMB)
    put_back: bool = False
    visible: int = 3
    overflow: str = "discard"
    rescues: int = 3
    meter_size: int | None = 4
    moves_per_level: int = 20
    drop_bag: tuple[Tile, ...] = NUMBERS[1:]
    refill: int = 6
    gravity: str = "down"
    place_points: int = 1
    ten_points: int = 10
    discard_points: int = -5
    clear_points: int = 100
    combo_step: int = 1

    def __post_init__(self) -> None:
        checked: dict[str, object] = {
            "bag": read_bag("bag", self.bag),
            "put_back": flag("put_back", self.put_back),
            "overflow": one_of("overflow", self.overflow, OVERFLOWS),
            "drop_bag": read_bag("drop_bag", self.drop_bag),
            "gravity": one_of("gravity", self.gravity, GRAVITIES),
        }
        for name, (low, high) in _RANGES.items():
            checked[name] = whole_number(name, getattr(self, name), low, high)
        if self.meter_size is not None:
            name = "meter_size (None for no drops)"
            checked["meter_size"] = whole_number(name, self.meter_size, 1, 1000)
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        if WILD in self.drop_bag or BOMB in self.drop_bag:
            raise ValueError("drop_bag must hold only numbers: a wild or a bomb cannot drop")

    @staticmethod
    def preset(name: str = "normal", **overrides: Any) -> "Options":
        """A preset, with any of its options changed."""
        for option in overrides:
            if option not in _NAMES:
                raise TypeError(
                    f"{short_repr(option)} is not an option; the options are {', '.join(_NAMES)}"
                )
        return replace(PRESETS[one_of("preset", name, PRESETS)], **overrides)

    @property
    def name(self) -> str:
        """The preset that has exactly these options, or "custom"."""
        return next((name for name, preset in PRESETS.items() if preset == self), "custom")

    def to_dict(self) -> dict[str, Any]:
        """The options as JSON data."""
        data = {name: getattr(self, name) for name in _NAMES}
        return data | {name: dict(Counter(map(str, data[name]))) for name in ("bag", "drop_bag")}

    @classmethod
    def from_dict(cls, data: object) -> "Options":
        """Read options that `to_dict` wrote. Whatever is wrong with `data` raises ValueError."""
        if not isinstance(data, Mapping):
            raise ValueError(f"options must map names to values, not be {short_repr(data)}")
        if missing := [name for name in _NAMES if name not in data]:
            raise ValueError(f"the options lack {', '.join(missing)}")
        try:
            return cls.preset("normal", **data)
        except TypeError as error:
            raise ValueError(str(error)) from None

    def __repr__(self) -> str:
        mine = self.to_dict()
        changes = {
            name: [f"{key}={value!r}" for key, value in mine.items() if value != theirs[key]]
            for name, theirs in ((name, preset.to_dict()) for name, preset in PRESETS.items())
        }
        nearest = min(changes, key=lambda name: len(changes[name]))
        return f"Options.preset({', '.join([repr(nearest), *changes[nearest]])})"


_NAMES = tuple(option.name for option in fields(Options))

PRESETS: Mapping[str, Options] = MappingProxyType(
    {
        "easy": Options(bag=(*NUMBERS * 2, WILD, BOMB), overflow="capped", rescues=5, meter_size=6),
        "normal": Options(),
        "hard": Options(bag=(*NUMBERS * 2, 4, 5, 6), visible=2, overflow="invalid", rescues=0),
        "classic": Options(
            bag=NUMBERS, put_back=True, overflow="invalid", rescues=0, meter_size=None, refill=0
        ),
    }
)
