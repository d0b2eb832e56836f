"""`Setup`: everything about a game that is settled before the first move."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, Self

from hexwidgets._checks import shown, whole_number
from hexwidgets.model.errors import BadSave
from hexwidgets.model.fingerprint import fingerprint
from hexwidgets.model.state import State

Player = Callable[[Any], Any]


class Setup:
    """The starting position and the opponent.

    `Game` makes a plain one from a state. A game with deals or options subclasses it, to say how
    to deal another and what to write in a save.
    """

    # The number that brings back this deal, if there is one.
    seed: int | None = None

    def __init__(self, start: State, opponent: Player | None = None, computer: int = 1) -> None:
        if not isinstance(start, State):
            raise TypeError(f"a game starts from an instance of a State class, not {shown(start)}")
        if opponent is not None and not callable(opponent):
            raise TypeError(f"opponent must be a function of the state, not {shown(opponent)}")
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
        """Where the browser keeps this game: with the other deals, or by itself if prepared."""
        if not self.prepared:
            return self.name
        options, start = self.to_data()
        return f"{self.name} {fingerprint([options, {**start, 'seed': None}])}"

    def again(self, seed: int | None = None) -> Self:
        """The set-up for the next game."""
        return self

    def to_data(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """A save's `options` and `start`, as plain JSON data."""
        return {}, {"fingerprint": fingerprint(self.start)}

    def from_data(
        self, options: dict[str, Any], start: dict[str, Any], opponent: Player | None = None
    ) -> Self:
        """The reverse of `to_data`. Anyone may have written the data, so check all of it.

        `opponent` is a function at hand, for a game that was played against one.
        """
        if start.get("fingerprint", fingerprint(self.start)) != fingerprint(self.start):
            raise BadSave(f"this game of {self.name} was saved from a different starting state")
        return self
