"""`Game` and `Setup` for Hexa Stack 10, and `new`, which starts a game."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Self

from hexwidgets import engine
from hexwidgets.engine import MoveNote, Player, Players
from hexwidgets.games.stack.adviser import best_move
from hexwidgets.games.stack.moves import Move
from hexwidgets.games.stack.options import Options
from hexwidgets.games.stack.port import trace
from hexwidgets.games.stack.review import review
from hexwidgets.games.stack.rules import Position
from hexwidgets.games.stack.tiles import read_tiles
from hexwidgets.games.stack.view import StackView

# The final scores since Python started, as (score, unassisted), for each set of rules and start.
# The best is under None. A game that was quit may yet go on, so its score is under its branch.
_final_scores: dict[object, dict[str | None, tuple[int, bool]]] = {}


class Setup(engine.Setup[Position]):
    """How a game starts: the options, the seed, and any tiles laid out by hand."""

    name = "stack"
    options: Options

    def __init__(
        self,
        options: Options,
        seed: int | None = None,
        board: Mapping[Any, int] | None = None,
        queue: Iterable[int | str] | None = None,
    ) -> None:
        self.queue = read_tiles("queue", () if queue is None else queue)
        super().__init__(Position.start(options, seed, board, self.queue))
        self.options, self.seed = options, self.start.hidden.seed

    @property
    def prepared(self) -> bool:
        return bool(self.queue or self.start.board)

    def again(self, seed: int | None = None, options: Options | None = None) -> Self:
        """A fresh deal on an empty board."""
        return type(self)(options or self.options, seed)

    def to_data(self) -> tuple[dict[str, Any], dict[str, Any]]:
        board = {str(cell): value for cell, value in self.start.board.items()}
        start = {"seed": self.seed, "board": board, "queue": list(self.queue)}
        return self.options.to_dict(), start

    @classmethod
    def from_data(
        cls, options: dict[str, Any], start: dict[str, Any], opponent: Player | None = None
    ) -> Self:
        if start["seed"] is None:
            raise ValueError("its seed is missing")
        return cls(Options.from_dict(options), start["seed"], start["board"], start["queue"])


class Game(engine.Game[Position, Move]):
    """A game of Hexa Stack 10. Make one with `new`."""

    setup: Setup
    view: StackView

    def __init__(self, setup: Setup, *, adviser: Player | None = None, **options: Any) -> None:
        super().__init__(setup, adviser=adviser or best_move, view=StackView, **options)

    @property
    def best(self) -> tuple[int, bool]:
        """The best final score under these rules since Python started, and if it was assisted."""
        score, unassisted = max(self._update_scores().values())
        return score, not unassisted

    def trace(self) -> dict[str, Any]:
        """The game so far as JSON data, against which a port can be checked."""
        return trace(self.setup.start, self.history)

    def review_notes(self, work: int | None = None) -> Iterator[MoveNote]:
        return review(self.steps(), work)

    def _connect(self) -> None:
        super()._connect()
        self.observe(Game._update_scores)

    def _update_scores(self) -> dict[str | None, tuple[int, bool]]:
        """Bring this game's entry up to date, and return the scores that it is compared with."""
        key = self.setup.options, self.setup.start.values, self.setup.queue
        scores = _final_scores.setdefault(key, {None: (0, True)})
        score = self.state.score, not self.assisted and self.seats[0].player is None
        scores.pop(self.identity.branch, None)
        if self.has_quit:
            scores[self.identity.branch] = score
        elif self.over:
            scores[None] = max(scores[None], score)
        return scores


def new(
    preset: str | Options = "normal",
    seed: int | None = None,
    board: Mapping[Any, int] | None = None,
    queue: Iterable[int | str] | None = None,
    *,
    players: Players | None = None,
    adviser: Player | None = None,
    **overrides: Any,
) -> Game:
    """A game on "easy", "normal", "hard" or "classic", with any of its `Options` overridden.

    `board` is `{cell: value}` to start from, and `queue` the first tiles dealt. `adviser` is a
    function from a state to a move, for Hint and Watch; with `players=[bot]`, the bot plays.

    >>> game = new(board={(0, 3): 6, (2, 1): 8}, queue=[4])
    >>> game.play("0,3")
    >>> game.state.score
    11
    """
    if isinstance(preset, Options):
        options = Options(**{**vars(preset), **overrides})
    else:
        options = Options.preset(preset, **overrides)
    return Game(Setup(options, seed, board, queue), players=players, adviser=adviser)
