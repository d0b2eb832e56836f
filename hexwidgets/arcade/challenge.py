"""Challenge codes: a deal and a result to beat on it, packed into one number."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from hexwidgets import games
from hexwidgets._common.checks import short_repr
from hexwidgets.arcade import letters
from hexwidgets.engine import Game
from hexwidgets.engine.results import mark
from hexwidgets.games.spec import Arguments, CodeLayout, GameSpec

# A code's number has these digits, lowest first: its layout, each of that layout's arguments, the
# seed's range, the seed, the result's mark, and the result. People hold codes, so none may change.
_LAYOUT_BASE = 8
# The first and the count of: seeds as they are dealt, dates, any seed at all, and no seed.
_SEED_RANGES = ((0, 10**6), (20 * 10**6, 10**6), (0, 2**64), (None, 1))
# Whether the result is assisted; None if there is no result.
_MARKS = (None, False, True)


class ChallengeResult(NamedTuple):
    """How well a deal was played: points, moves or wrong tries, as its game counts."""

    value: int
    assisted: bool = False


@dataclass(frozen=True)
class ChallengeDeal:
    """A game's start, as a code or a daily gives it: the game, its arguments and its seed."""

    spec: GameSpec
    arguments: Arguments
    seed: int | None

    @classmethod
    def of(cls, game: Game[Any, Any]) -> "ChallengeDeal":
        """The deal of a game. Raises `ValueError` if these few facts would not bring it back."""
        if not isinstance(game, Game):
            raise TypeError(f"a code is made from a game, not {short_repr(game)}")
        if (spec := games.spec_of(game.setup)) is None:
            raise ValueError(f"only the built-in games have codes, and not {game.setup.name}")
        return cls(spec, spec.code_arguments(game.setup), game.seed)

    def new_game(self) -> Game[Any, Any]:
        return self.spec.new(seed=self.seed, **self.arguments)

    def is_played_in(self, game: Game[Any, Any]) -> bool:
        """Whether a game has this deal, even if it looks different."""
        try:
            return self.is_like(ChallengeDeal.of(game))
        except ValueError:
            return False

    def is_like(self, other: "ChallengeDeal") -> bool:
        """Whether two deals differ in their looks at most."""
        ignored = dict.fromkeys(self.spec.cosmetic_arguments)
        same_arguments = {**self.arguments, **ignored} == {**other.arguments, **ignored}
        return same_arguments and (self.spec, self.seed) == (other.spec, other.seed)

    def result_of(self, game: Game[Any, Any]) -> ChallengeResult | None:
        """The result of a game of this deal; None until there is something to beat."""
        value = self.spec.result(game) if game.over else None
        helped = game.assisted or len(game.table.people) != 1
        return None if value is None else ChallengeResult(value, helped)

    def verdict(self, result: ChallengeResult | None, to_beat: ChallengeResult) -> str:
        """Whether `result` has "won", "tied" or "lost"."""
        if result is None:
            return "lost"
        if result.value == to_beat.value:
            return "tied"
        is_more = result.value > to_beat.value
        return "won" if is_more == self.spec.more_is_better else "lost"

    def in_words(self, result: ChallengeResult) -> str:
        return self.spec.describe_result(result.value) + mark(result.assisted)

    def __str__(self) -> str:
        return self.spec.describe_deal(self.arguments)


class Challenge:
    """The deal and the result that a code carries. `text` may be a whole message with the code.

    `to_beat` has a `value` and says whether it was `assisted`; it is None for a deal alone.
    A mistyped code raises `ValueError`.
    """

    def __init__(self, text: str) -> None:
        self.deal, self.to_beat = read_code(text)
        self.code = write_code(self.deal, self.to_beat)

    def new_game(self) -> Game[Any, Any]:
        """A game of this deal, from its start."""
        return self.deal.new_game()

    def verdict(self, game: Game[Any, Any]) -> str | None:
        """One of "won", "tied" and "lost"; None until the game ends, or with nothing to beat."""
        if not self.deal.is_played_in(game):
            raise ValueError("that game is not this challenge's deal; start one with new_game()")
        if not game.over or self.to_beat is None:
            return None
        return self.deal.verdict(self.deal.result_of(game), self.to_beat)

    def __repr__(self) -> str:
        deal = self.deal
        target = f" To beat: {deal.in_words(self.to_beat)}." if self.to_beat else ""
        return f"{deal.spec.title}: {deal}.{target}"


def code(game: Game[Any, Any]) -> str:
    """A short code for this deal and, once the game has ended, for its result.

    >>> from hexwidgets.games import stack
    >>> code(stack.new("easy", seed=7))
    'JWCM-NV2W-9310'
    """
    deal = ChallengeDeal.of(game)
    return write_code(deal, deal.result_of(game))


def write_code(deal: ChallengeDeal, result: ChallengeResult | None) -> str:
    """The code for a deal and a result. Raises `ValueError` if no layout fits the deal."""
    layout_number, layout = _layout_that_fits(deal)
    digits = [(layout_number, _LAYOUT_BASE)]
    digits += [(values.index(deal.arguments[name]), len(values)) for name, values in layout.items()]
    digits += _seed_digits(deal.seed)
    digits.append((_MARKS.index(result.assisted if result else None), len(_MARKS)))
    number = _without_sign(result.value if result else 0)
    for digit, base in reversed(digits):
        number = number * base + digit
    return letters.spell(number)


def read_code(text: str) -> tuple[ChallengeDeal, ChallengeResult | None]:
    """The deal and the result in a code. Raises `BadCode`."""
    number, layout_number = divmod(letters.read(text), _LAYOUT_BASE)
    spec = _spec_with_layout(layout_number)
    arguments = {}
    for name, values in spec.code_layouts[layout_number].items():
        number, index = divmod(number, len(values))
        arguments[name] = values[index]
    number, index = divmod(number, len(_SEED_RANGES))
    first, count = _SEED_RANGES[index]
    number, offset = divmod(number, count)
    number, index = divmod(number, len(_MARKS))
    assisted = _MARKS[index]
    deal = ChallengeDeal(spec, arguments, None if first is None else first + offset)
    return deal, None if assisted is None else ChallengeResult(_with_sign(number), assisted)


def _layout_that_fits(deal: ChallengeDeal) -> tuple[int, CodeLayout]:
    for number, layout in deal.spec.code_layouts.items():
        if all(deal.arguments[name] in values for name, values in layout.items()):
            return number, layout
    raise ValueError(f"a code cannot carry these options: {dict(deal.arguments)}")


def _spec_with_layout(number: int) -> GameSpec:
    for spec in games.all_specs():
        if number in spec.code_layouts:
            return spec
    raise letters.BadCode("That code is for a newer version of hexwidgets, or has a mistake in it.")


def _seed_digits(seed: int | None) -> list[tuple[int, int]]:
    for index, (first, count) in enumerate(_SEED_RANGES):
        if seed is not None and first is not None and first <= seed < first + count:
            return [(index, len(_SEED_RANGES)), (seed - first, count)]
    return [(len(_SEED_RANGES) - 1, len(_SEED_RANGES))]


def _without_sign(value: int) -> int:
    """Turn 0, -1, 1, -2, 2 into 0, 1, 2, 3, 4, so that a result near zero takes few letters."""
    return 2 * value if value >= 0 else -2 * value - 1


def _with_sign(number: int) -> int:
    return -(number + 1) // 2 if number % 2 else number // 2
