"""`Game` and `Setup` for Vertex puzzles, and `puzzle`, which starts one."""

from functools import cached_property
from typing import Any, Self

from hexwidgets import engine
from hexwidgets._common.checks import flag, one_of
from hexwidgets._common.files import FilePath
from hexwidgets.engine import BadSave, Player, Save, choose_seed, only_keys
from hexwidgets.games.vertex.puzzles.maker import DIFFICULTIES, make_puzzle
from hexwidgets.games.vertex.puzzles.rules import Puzzle, best_defense, solution
from hexwidgets.games.vertex.puzzles.view import PuzzleView
from hexwidgets.games.vertex.rules import Options
from hexwidgets.grid import Hex


class Setup(engine.Setup[Puzzle]):
    """A puzzle's difficulty, seed and lattice. Amber can win it in `moves`."""

    name = "vertex puzzle"
    options: Options
    seed: int
    level = None  # Azure is no level of the computer: it plays the longest defence.

    def __init__(self, difficulty: str, seed: int | None, lattice: str) -> None:
        self.difficulty = one_of("difficulty", difficulty, DIFFICULTIES)
        self.moves = DIFFICULTIES[self.difficulty]
        self.options = Options(lattice)
        self.seed = choose_seed(seed)
        position = make_puzzle(self.moves, self.seed, self.options.lattice)
        super().__init__(Puzzle.of(position, self.moves), opponent=best_defense)

    @cached_property
    def slot(self) -> str:
        return f"{self.name} {self.options.lattice} {self.difficulty} {self.seed}"

    def again(
        self, seed: int | None = None, *, difficulty: str | None = None, lattice: str | None = None
    ) -> Self:
        """Another puzzle, of the same kind unless told otherwise."""
        return type(self)(difficulty or self.difficulty, seed, lattice or self.options.lattice)

    def to_data(self) -> tuple[dict[str, Any], dict[str, Any]]:
        return {"difficulty": self.difficulty, "lattice": self.options.lattice}, {"seed": self.seed}

    @classmethod
    def from_data(
        cls, options: dict[str, Any], start: dict[str, Any], opponent: Player | None = None
    ) -> Self:
        options = only_keys(options, "difficulty", "lattice")
        if start["seed"] is None:
            raise ValueError("it has no seed")
        return cls(options["difficulty"], start["seed"], options["lattice"])


class Game(engine.Game[Puzzle, Hex]):
    """A puzzle being solved. Make one with `puzzle`."""

    setup: Setup

    def __init__(self, setup: Setup, *, save: Save | None = None, endless: bool = True) -> None:
        self.endless = flag("endless", endless)
        super().__init__(setup, undo=False, adviser=solution, view=PuzzleView, save=save)

    def open(self, source: FilePath | bytes, *, version: str = "") -> None:
        """Switch to a saved puzzle. Unless `endless`, it must be a save of this same one."""
        if not self.endless and Save.read(source).setup_like(self.setup).slot != self.setup.slot:
            raise BadSave("this is a save of another puzzle, which this board cannot switch to")
        super().open(source, version=version)


def puzzle(
    difficulty: str = "medium",
    seed: int | None = None,
    lattice: str = "square",
    *,
    endless: bool = True,
) -> Game:
    """A puzzle in which Amber is to move and win.

    The win takes 2 moves if it is "easy", 3 if "medium", 4 if "hard" and 5 if "expert".
    A seed gives the same puzzle everywhere. Unless `endless`, the board offers no other puzzle.

    >>> game = puzzle("easy", seed=1)
    >>> while not game.over:
    ...     game.play(game.hint())
    >>> game.state.solved, game.state.tries, game.assisted
    (True, (True, True), True)
    """
    return Game(Setup(difficulty, seed, lattice), endless=endless)
