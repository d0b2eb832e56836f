"""Challenge codes: a deal and a result, packed into one number and spelt in letters."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

from hexwidgets.arcade import letters
from hexwidgets.arcade.deals import Deal, Result
from hexwidgets.arcade.letters import BadCode

# These tables are the format. Codes that people hold depend on every entry and on its place, so
# they are spelt out here, and something new gets a new layout at the end.
_PICTURES = ("balloons", "koi", "harbor", "window")
_OPERATORS = ("ring", "even", "odd", "triad")
_LATTICES = ("square", "hex")
_LAYOUTS: Sequence[tuple[str, Mapping[str, Sequence[Any]]]] = (
    ("stack", {"preset": ("easy", "normal", "hard", "classic")}),
    ("vertex", {"lattice": _LATTICES, "opponent": ("easy", "medium", "hard"), "computer": (0, 1)}),
    ("vertex puzzle", {"difficulty": ("easy", "medium", "hard", "expert"), "lattice": _LATTICES}),
    (
        "unscramble",  # The levels, in fewer letters than the next layout takes.
        {
            "image": _PICTURES,
            "shape": ("parallelogram",),
            "width": (4, 5, 7, 10),
            "height": (4, 5, 7, 10),
            "scramble": (3, 5, 9, 15, 40, "mixed"),
            "operators": (_OPERATORS,),
        },
    ),
    (
        "unscramble",
        {
            "image": _PICTURES,
            "shape": ("parallelogram", "rectangle"),
            "width": range(1, 41),
            "height": range(1, 41),
            "scramble": ("mixed", *range(1, 10_001)),
            "operators": [some for n in range(1, 5) for some in combinations(_OPERATORS, n)],
        },
    ),
)
_ROOM_FOR_LAYOUTS = 8
# The first and the number of: seeds as they are dealt, dates, any seed at all, and no seed.
_SEEDS = ((0, 10**6), (20 * 10**6, 10**6), (0, 2**64), (None, 1))
# Whether the result is assisted; None if there is no result.
_MARKS = (None, False, True)


def write_code(deal: Deal, result: Result | None) -> str:
    layout, fields = _layout_for(deal)
    digits = [(layout, _ROOM_FOR_LAYOUTS)]
    digits += [(values.index(deal.options[name]), len(values)) for name, values in fields.items()]
    digits += _seed_digits(deal.seed)
    digits.append((_MARKS.index(result.assisted if result else None), len(_MARKS)))
    number = _without_sign(result.value if result else 0)
    for digit, base in reversed(digits):
        number = number * base + digit
    return letters.spell(number)


def read_code(text: str) -> tuple[Deal, Result | None]:
    """Raises `BadCode`."""
    number, layout = divmod(letters.read(text), _ROOM_FOR_LAYOUTS)
    if layout >= len(_LAYOUTS):
        raise BadCode("That code is for a newer version of hexwidgets, or has a mistake in it.")
    kind, fields = _LAYOUTS[layout]
    options = {}
    for name, values in fields.items():
        number, index = divmod(number, len(values))
        options[name] = values[index]
    number, index = divmod(number, len(_SEEDS))
    first, count = _SEEDS[index]
    number, offset = divmod(number, count)
    number, index = divmod(number, len(_MARKS))
    assisted = _MARKS[index]
    deal = Deal(kind, options, None if first is None else first + offset)
    return deal, None if assisted is None else Result(_with_sign(number), assisted)


def _without_sign(value: int) -> int:
    """0, -1, 1, -2, 2 become 0, 1, 2, 3, 4, so that a result near zero takes few letters."""
    return 2 * value if value >= 0 else -2 * value - 1


def _with_sign(number: int) -> int:
    return -(number + 1) // 2 if number % 2 else number // 2


def _layout_for(deal: Deal) -> tuple[int, Mapping[str, Sequence[Any]]]:
    for layout, (kind, fields) in enumerate(_LAYOUTS):
        if kind == deal.kind and all(deal.options[name] in fields[name] for name in fields):
            return layout, fields
    raise ValueError(f"a code cannot carry these options: {dict(deal.options)}")


def _seed_digits(seed: int | None) -> list[tuple[int, int]]:
    for index, (first, count) in enumerate(_SEEDS):
        if seed is not None and first is not None and first <= seed < first + count:
            return [(index, len(_SEEDS)), (seed - first, count)]
    return [(len(_SEEDS) - 1, len(_SEEDS))]
