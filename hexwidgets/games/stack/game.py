"""`Game` and `Setup` for Hexa Stack 10, and `new`, which starts a game."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Self

from hexwidgets import engine
from hexwidgets.engine import MoveNote, Player, Players, Save
from hexwidgets.games.stack.adviser import best_move
from hexwidgets.games.stack.moves import Move
from hexwidgets.games.stack.options import Options
from hexwidgets.games.stack.port import trace
from hexwidgets.games.stack.review import review
from hexwidgets.games.stack.rules import Position
from hexwidgets.games.stack.tiles import read_tiles
from hexwidgets.games.stack.view import StackView

# For each set of rules and starting board, since Python started: (final score, unassisted).
_best_scores: dict[object, tuple[int, bool]] = {}
# Those of games that were quit, which count unless they go on. Each is under its game's branch.
_quit_scores: dict[str, tuple[object, tuple[int, bool]]] = {}
_NO_SCORE = 0, True


class Setup(engine.Setup[Position]):
    """How a game starts: the options, the seed, and any tiles laid out by hand."""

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
    def name(self) -> str:
        return "stack"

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

    def __init__(
        self,
        setup: Setup,
        *,
        save: Save | None = None,
        players: Players | None = None,
        adviser: Player | None = None,
    ) -> None:
        super().__init__(
            setup, players=players, adviser=adviser or best_move, view=StackView, save=save
        )

    @property
    def best(self) -> tuple[int, bool]:
        """The best final score under these rules since Python started, and if it was assisted."""
        self._update_best()
        key = self._score_key
        quits = [score for its_key, score in _quit_scores.values() if its_key == key]
        score, unassisted = max([_best_scores.get(key, _NO_SCORE), *quits])
        return score, not unassisted

    def trace(self) -> dict[str, Any]:
        """The game so far as JSON data, against which a port can be checked."""
        return trace(self.setup.start, self.history)

    def review_notes(self, work: int | None = None) -> Iterator[MoveNote]:
        return review(self.steps(), work)

    def _connect(self) -> None:
        super()._connect()
        self.observe(Game._update_best)

    @property
    def _score_key(self) -> object:
        """What two games must share for their scores to be compared."""
        return self.setup.start.options, self.setup.start.values, self.setup.queue

    @property
    def _unaided(self) -> bool:
        return not self.assisted and self.seats[0].player is None

    def _update_best(self) -> None:
        key, score = self._score_key, (self.state.score, self._unaided)
        _quit_scores.pop(self.identity.branch, None)
        if self.has_quit:
            _quit_scores[self.identity.branch] = key, score
        elif self.over:
            _best_scores[key] = max(_best_scores.get(key, _NO_SCORE), score)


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
