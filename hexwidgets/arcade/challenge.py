"""`Challenge`: a deal, and a result to beat on it."""

from typing import Any

from hexwidgets.arcade.codes import read_code, write_code
from hexwidgets.arcade.deals import Deal
from hexwidgets.engine import Game


def code(game: Game[Any, Any]) -> str:
    """A short code for this deal and, once the game has ended, for its result.

    >>> from hexwidgets.games import stack
    >>> code(stack.new("easy", seed=7))
    'JWCM-NV2W-9310'
    """
    deal = Deal.of(game)
    return write_code(deal, deal.result_of(game))


class Challenge:
    """What a code carries. `text` may be a whole message with the code in it.

    `to_beat` has a `value` and says whether it was `assisted`; it is None for a deal alone.
    A mistyped code raises `ValueError`.
    """

    def __init__(self, text: str) -> None:
        self.deal, self.to_beat = read_code(text)
        self.code = write_code(self.deal, self.to_beat)

    def new_game(self) -> Game[Any, Any]:
        """The deal, from its start."""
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
        return f"{deal.contest.title}: {deal}.{target}"
