"""`Setup`: everything about a game that is settled before the first move."""

import warnings
from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, Self, TypeAlias

from hexwidgets._common.checks import check_kind, short_repr, whole_number
from hexwidgets.model.chance import choose_seed
from hexwidgets.model.errors import BadSave
from hexwidgets.model.fingerprint import fingerprint
from hexwidgets.model.seats import Player
from hexwidgets.model.state import State, StateT


class Setup(Generic[StateT]):
    """The starting position and the opponent. `Game` makes one from a state or a deal.

    Every set-up has `start`, `seed`, `options`, `name`, `again`, `to_data` and `from_data`. A game
    with options subclasses this, to say how to deal another and what to write in a save.
    """

    # The number that brings back this deal, if there is one.
    seed: int | None = None
    # The choice of rules that `again` keeps, if the game offers any.
    options: Any = None

    def __init__(self, start: StateT, opponent: Player | None = None, computer: int = 1) -> None:
        if not isinstance(start, State):
            raise TypeError(
                f"a game starts from an instance of a State class, not {short_repr(start)}"
            )
        check_kind("opponent", opponent, Callable | None, "a function of the state")
        if opponent is not None and getattr(start, "turn", None) not in (0, 1):
            raise TypeError(f"to have an opponent, {type(start).__name__} needs a turn of 0 or 1")
        self.start = start
        self.opponent = opponent
        self.computer = whole_number("computer", computer, 0, 1)

    @property
    def name(self) -> str:
        """What saves call this game."""
        return type(self.start).__name__

    @property
    def prepared(self) -> bool:
        """Whether play starts from a position laid out by hand, and not from a deal."""
        return True

    @cached_property
    def slot(self) -> str:
        """The name for autosaves. All deals share one, and each prepared position has its own."""
        if not self.prepared:
            return self.name
        options, start = self.to_data()
        return f"{self.name} {fingerprint([options, {**start, 'seed': None}])}"

    def again(self, seed: int | None = None) -> Self:
        """The set-up for the next game."""
        if seed is not None:
            warnings.warn(
                f"{self.name} always starts from the same position, so the seed changes nothing. "
                "For random starts, give Game a function from a seed to a state.",
                stacklevel=3,
            )
        return self

    def to_data(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """A save's `options` and `start`, as plain JSON data."""
        return {}, {"fingerprint": fingerprint(self.start)}

    def from_data(
        self, options: dict[str, Any], start: dict[str, Any], opponent: Player | None = None
    ) -> Self:
        """The set-up that `to_data` described. Anyone may have written the data, so check it all.

        `opponent` is a function at hand, for a game that was played against one.
        """
        if start.get("fingerprint", fingerprint(self.start)) != fingerprint(self.start):
            advice = "; open it with the function that dealt it" if "seed" in start else ""
            raise BadSave(
                f"this game of {self.name} was saved from a different starting state{advice}"
            )
        return self

    def __getstate__(self) -> dict[str, Any]:
        """The state of a copy, without cached values, which may be as large as a picture."""
        cached = {
            name for name in vars(self) if type(getattr(type(self), name, None)) is cached_property
        }
        return {name: value for name, value in vars(self).items() if name not in cached}


class Deal(Setup[StateT]):
    """A set-up whose start is what `deal(seed)` gives."""

    def __init__(
        self,
        deal: Callable[[int], StateT],
        seed: int | None = None,
        opponent: Player | None = None,
        computer: int = 1,
    ) -> None:
        self.deal, self.seed = deal, choose_seed(seed)
        start = deal(self.seed)
        if not isinstance(start, State):
            raise TypeError(f"a deal must return the starting state, not {short_repr(start)}")
        super().__init__(start, opponent, computer)

    @property
    def prepared(self) -> bool:
        return False

    def again(self, seed: int | None = None) -> Self:
        return type(self)(self.deal, seed, self.opponent, self.computer)

    def to_data(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return {}, {"seed": self.seed, "fingerprint": fingerprint(self.start)}

    def from_data(
        self, options: dict[str, Any], start: dict[str, Any], opponent: Player | None = None
    ) -> Self:
        if start.get("seed") is None:
            raise BadSave("this game was not dealt from a seed; open it with its starting state")
        setup = self.again(start["seed"])
        if start["fingerprint"] != fingerprint(setup.start):
            raise BadSave(
                f"seed {setup.seed} now deals another start than when this game was saved. A deal "
                "must depend only on its seed: use random.Random(seed), not the random module."
            )
        return setup


Start: TypeAlias = Setup[StateT] | StateT | Callable[[int], StateT]


def setup_for(
    start: Start[StateT], seed: int | None, opponent: Player | None, computer: int
) -> Setup[StateT]:
    """The set-up for a state or a deal."""
    if callable(start) and not isinstance(start, type | State | Setup):
        return Deal(start, seed, opponent, computer)
    if isinstance(start, Setup):
        if seed is not None:
            raise TypeError("a Setup has its own seed, so leave out seed")
        return start
    choose_seed(seed)  # Only a check: a state is the same start for every seed.
    return Setup(start, opponent, computer)  # type: ignore[arg-type]
