"""What a game's rules must say about a position."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self

from hexwidgets._checks import shown
from hexwidgets.model.errors import IllegalMove
from hexwidgets.model.notation import move_text, tokens

if TYPE_CHECKING:
    from hexwidgets.drawing import Picture


class State(ABC):
    """One position of a game: immutable, and compared by value.

    Write it as a frozen dataclass with `legal_moves`, `after` and `draw`. The rest is optional.
    """

    @abstractmethod
    def legal_moves(self) -> Sequence[Any]:
        """Every move allowed here, in a fixed order. None are left when the game is over."""

    @abstractmethod
    def after(self, move: Any) -> Self:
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

    def read_move(self, move: Any) -> Any:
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
        raise IllegalMove(f"{shown(text)} is not a legal move here.")
