"""`Game` and `Setup` for Vertex, and `new`, which starts a game."""

from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any, Self

from hexwidgets import engine
from hexwidgets._common.checks import one_of
from hexwidgets.engine import MoveNote, Player, Players, choose_seed, only_keys
from hexwidgets.games.vertex.player import LEVELS, best_move, choose_move
from hexwidgets.games.vertex.review import review
from hexwidgets.games.vertex.rules import Options, Position
from hexwidgets.games.vertex.view import VertexView
from hexwidgets.grid import Hex

# What a save says of an opponent that is a function, which it cannot hold.
_FUNCTION = "function"
# About the half second that Hard thinks for, in a unit that is the same on every machine.
_HARD_WORK = 20_000


class Setup(engine.Setup[Position]):
    """How a game starts: the board, the opponent and any markers laid out by hand.

    With no seed the computer varies, so that no one sequence beats it every time.
    """

    name = "vertex"
    options: Options

    def __init__(
        self,
        options: Options,
        opponent: str | Player | None = None,
        computer: int = 1,
        seed: int | None = None,
        markers: Mapping[Any, int] | None = None,
    ) -> None:
        self.options = options
        self.seed = None if seed is None else choose_seed(seed)
        self.level = one_of("opponent", opponent, LEVELS) if isinstance(opponent, str) else None
        player = self._play_at_level if isinstance(opponent, str) else opponent
        super().__init__(Position.start(options, markers), player, computer)

    @property
    def prepared(self) -> bool:
        return bool(self.start.markers)

    def again(
        self, seed: int | None = None, options: Options | None = None, **changes: Any
    ) -> Self:
        """An empty board, with any of `options`, `opponent` and `computer` changed."""
        sides = {"opponent": self.level or self.opponent, "computer": self.computer, **changes}
        return type(self)(
            options or self.options, **sides, seed=self.seed if seed is None else seed
        )

    def to_data(self) -> tuple[dict[str, Any], dict[str, Any]]:
        opponent = _FUNCTION if self.opponent and not self.level else self.level
        options = {**asdict(self.options), "opponent": opponent, "computer": self.computer}
        # A list, because their order gives the move numbers and JSON keys have none.
        markers = [[str(cell), player] for cell, player in self.start.markers.items()]
        return options, {"seed": self.seed, "markers": markers}

    @classmethod
    def from_data(
        cls, options: dict[str, Any], start: dict[str, Any], opponent: Player | None = None
    ) -> Self:
        options = only_keys(options, "lattice", "row", "move_limit", "opponent", "computer")
        rules = Options(options["lattice"], options["row"], options["move_limit"])
        markers = dict(start["markers"])
        if len(markers) < len(start["markers"]):
            raise ValueError("its markers name a cell twice")
        player = opponent if options["opponent"] == _FUNCTION else options["opponent"]
        return cls(rules, player, options["computer"], start["seed"], markers)

    def _play_at_level(self, state: Position) -> Hex:
        work = None if self.seed is None else _HARD_WORK
        return choose_move(state, str(self.level), choose_seed(self.seed), work=work)


class Game(engine.Game[Position, Hex]):
    """A game of Vertex. Make one with `new`."""

    setup: Setup
    view: VertexView
    # Whether each new game against a level gets a new seed, which a challenge code can then carry.
    draws_seeds = False

    def __init__(self, setup: Setup, *, adviser: Player | None = None, **options: Any) -> None:
        super().__init__(setup, adviser=adviser or best_move, view=VertexView, **options)

    def begin(self, setup: Any, *, keep_moves: bool = False) -> None:
        if self.draws_seeds and setup.level and setup.seed in (None, self.seed):
            setup = setup.again(choose_seed(None))
        super().begin(setup, keep_moves=keep_moves)

    def review_notes(self, work: int | None = None) -> Iterator[MoveNote]:
        return review(self.steps(), work)


def new(
    lattice: str = "square",
    opponent: str | Player | None = None,
    seed: int | None = None,
    markers: Mapping[Any, int] | None = None,
    *,
    computer: int = 1,
    row: int = 5,
    move_limit: int | None = None,
    players: Players | None = None,
    adviser: Player | None = None,
) -> Game:
    """A game on the "square" or the "hex" lattice, for two players or against the computer.

    `opponent` is "easy", "medium", "hard" or a function from a state to a move, and `computer`
    the side it takes: player 0 moves first. `markers` is `{cell: player}` to start from.
    `players` fills both seats instead, as in `hexwidgets.Game`. `adviser` gives the hints.

    >>> game = new("hex")
    >>> game.play((0, 0))
    >>> len(game.state.nodes)
    6
    """
    if players is not None and opponent is not None:
        raise TypeError("give players or opponent, not both")
    setup = Setup(Options(lattice, row, move_limit), opponent, computer, seed, markers)
    return Game(setup, players=players, adviser=adviser)
