"""What a game's rules must say about a position."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Generic, Self

from typing_extensions import TypeVar

from hexwidgets._common.checks import short_repr
from hexwidgets.drawing import Picture
from hexwidgets.model.errors import IllegalMove
from hexwidgets.model.notation import is_cell, move_text, read_cell, tokens

MoveT = TypeVar("MoveT", default=Any)


class State(ABC, Generic[MoveT]):
    """One position of a game: immutable, and compared by value.

    Write it as a frozen dataclass with `legal_moves`, `after` and `draw`. It may also have `turn`,
    `seats`, `winner`, `score`, `seen_by(seat)` and `why_not(move)`. Those are not defined here,
    because a dataclass would take them as the defaults of its fields.
    """

    @abstractmethod
    def legal_moves(self) -> Sequence[MoveT]:
        """Every move allowed here, in a fixed order. None are left when the game is over."""

    @abstractmethod
    def after(self, move: MoveT) -> Self:
        """The position that `move` leads to. This one is left as it is."""

    def draw(self, picture: Picture) -> None:
        """Add this position to `picture`. A game with a view of its own need not."""
        raise NotImplementedError(f"{type(self).__name__} needs a draw(self, picture) method")

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return not self.legal_moves()

    def describe(self) -> str:
        """One sentence for the status line, such as whose turn it is or who has won."""
        return "The game is over." if self.over else "Your move."

    def read_move(self, move: Any) -> MoveT:
        """The legal move that `move`, or its text, stands for. Raises `IllegalMove` if none."""
        legal_moves = self.legal_moves()
        if self.over:
            raise IllegalMove("The game is over.")
        text = move_text(tuple(move) if isinstance(move, list) else move)
        for legal in legal_moves:
            if move_text(legal) == text:
                return legal
        wanted = tokens(text)
        for legal in legal_moves:
            if tokens(move_text(legal)) == wanted:
                return legal
        raise IllegalMove(_reason(self, move) or f"{short_repr(text)} is not a legal move here.")


StateT = TypeVar("StateT", bound=State[Any], default=Any)


def _reason(state: State, move: Any) -> str | None:
    """The reason that `why_not` gives, if the move has the same form as a legal one."""
    why_not = getattr(state, "why_not", None)
    if not callable(why_not):
        return None
    for example in state.legal_moves():
        if (attempt := _in_form_of(example, move)) is not None:
            reason = why_not(attempt)
            return str(reason) if reason else None
    return None


def _in_form_of(example: Any, move: Any) -> Any:
    if is_cell(example):
        with suppress(TypeError, ValueError):
            return read_cell(move)
        return None
    if type(example) is tuple and isinstance(move, tuple | list) and len(move) == len(example):
        parts = tuple(map(_in_form_of, example, move))
        return None if None in parts else parts
    return move if type(example) is not tuple and isinstance(move, type(example)) else None
