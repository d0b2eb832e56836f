"""`Deal`: which game it is, from its first move; and `Result`: how well it was played."""

from abc import ABC, abstractmethod
from bisect import bisect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from hexwidgets._common.checks import short_repr
from hexwidgets._common.words import count_of, plural
from hexwidgets.engine import Game
from hexwidgets.engine.results import mark, star_text, stars
from hexwidgets.games import GAMES, stack, unscramble, vertex
from hexwidgets.games.unscramble import progress as unscramble_progress


class Result(NamedTuple):
    """Points in Stack, wrong tries in a Vertex puzzle, and otherwise the player's moves."""

    value: int
    assisted: bool = False


@dataclass(frozen=True)
class Deal:
    """`kind` is what saves call the game, and `options` are arguments for starting one."""

    kind: str
    options: Mapping[str, Any]
    seed: int | None

    @classmethod
    def of(cls, game: Game[Any, Any]) -> "Deal":
        """Raises `ValueError` for a game that these few facts would not bring back."""
        if not isinstance(game, Game):
            raise TypeError(f"a code is made from a game, not {short_repr(game)}")
        contest = CONTESTS.get(game.setup.name)
        if contest is None or not isinstance(game, contest.game_class):
            raise ValueError(f"only the built-in games have codes, and not {game.setup.name}")
        return cls(game.setup.name, contest.options(game.setup), game.seed)

    @property
    def contest(self) -> "Contest":
        return CONTESTS[self.kind]

    def new_game(self, **more: Any) -> Game[Any, Any]:
        return self.contest.new(seed=self.seed, **self.options, **more)

    def is_played_in(self, game: Game[Any, Any]) -> bool:
        """Another picture on the same tiles is the same deal."""
        try:
            other = Deal.of(game)
        except ValueError:
            return False
        same_options = {**self.options, "image": None} == {**other.options, "image": None}
        return same_options and (self.kind, self.seed) == (other.kind, other.seed)

    def result_of(self, game: Game[Any, Any]) -> Result | None:
        """None until there is something to beat."""
        value = self.contest.value(game) if game.over else None
        helped = game.assisted or len(game.table.people) != 1
        return None if value is None else Result(value, helped)

    def verdict(self, result: Result | None, to_beat: Result) -> str:
        if result is None:
            return "lost"
        if result.value == to_beat.value:
            return "tied"
        is_more = result.value > to_beat.value
        return "won" if is_more == self.contest.more_is_better else "lost"

    def in_words(self, result: Result) -> str:
        return self.contest.words(result.value) + mark(result.assisted)

    def __str__(self) -> str:
        return self.contest.describe(**self.options)


class Contest(ABC):
    """How games of one kind are dealt and compared."""

    title: str
    # The game whose introduction teaches it.
    folder: str
    game_class: type
    new: Callable[..., Game[Any, Any]]
    describe: Callable[..., str]
    more_is_better = False

    @abstractmethod
    def options(self, setup: Any) -> dict[str, Any]:
        """The arguments of `new`, but for the seed."""

    @abstractmethod
    def value(self, game: Any) -> int | None:
        """The figure of a game that is over; None if it was not won."""

    @abstractmethod
    def words(self, value: int) -> str: ...

    def symbols(self, game: Any) -> str:
        """How a finished game went, in a row that gives nothing away and needs no emoji font."""
        return ""


class _Unscramble(Contest):
    folder, title, game_class = "unscramble", GAMES["unscramble"], unscramble.Game
    new = staticmethod(unscramble.new)

    def options(self, setup: unscramble.Setup) -> dict[str, Any]:
        _check_dealt(setup)
        image = setup.source if isinstance(setup.source, str) else unscramble.PICTURES[0]
        board = setup.board
        size = {"shape": board.shape, "width": board.width, "height": board.height}
        return {"image": image, **size, "scramble": setup.depth, "operators": board.operators}

    def describe(self, width: int, height: int, scramble: int | str, **_: object) -> str:
        mixing = "fully mixed" if scramble == "mixed" else f"scrambled in {scramble}"
        return f"{width} × {height}, {mixing}"

    def value(self, game: unscramble.Game) -> int | None:
        return len(game.history) if game.state.solved else None

    def words(self, value: int) -> str:
        return count_of(value, "move")

    def symbols(self, game: unscramble.Game) -> str:
        par = unscramble_progress.par(game.setup)
        return star_text(stars(len(game.history), par)) if par else ""


class _Stack(Contest):
    folder, title, game_class = "stack", GAMES["stack"], stack.Game
    new = staticmethod(stack.new)
    more_is_better = True

    def options(self, setup: stack.Setup) -> dict[str, Any]:
        _check_dealt(setup)
        if setup.options.name not in stack.PRESETS:
            raise ValueError("a code carries one of the four presets, and not other options")
        return {"preset": setup.options.name}

    def describe(self, preset: str) -> str:
        return f"{preset.title()} rules"

    def value(self, game: stack.Game) -> int:
        return game.state.score

    def words(self, value: int) -> str:
        return f"{value:,} {plural('point', value)}"

    def symbols(self, game: stack.Game) -> str:
        """A bar for each eighth of the game, taller the more its moves scored."""
        scores = [0, *(step.after.score for step in game.steps())]
        ends = sorted({len(game.history) * eighth // 8 for eighth in range(9)})
        rates = [(scores[last] - scores[first]) / (last - first) for first, last in pairwise(ends)]
        return "".join("▁▂▃▄▅▆▇"[bisect((3, 5, 8, 12, 18, 27), rate)] for rate in rates)


class _Vertex(Contest):
    folder, title, game_class = "vertex", GAMES["vertex"], vertex.Game
    new = staticmethod(vertex.new)

    def options(self, setup: vertex.Setup) -> dict[str, Any]:
        _check_dealt(setup)
        if setup.level is None:
            raise ValueError("a code for Vertex needs one of the computer's levels as opponent")
        if (setup.options.row, setup.options.move_limit) != (5, None):
            raise ValueError("a code carries five in a row with no limit, and not other rules")
        lattice = setup.options.lattice
        return {"lattice": lattice, "opponent": setup.level, "computer": setup.computer}

    def describe(self, lattice: str, opponent: str, computer: int) -> str:
        side = "" if computer else ", moving second"
        return f"Against {opponent.title()}, {lattice} board{side}"

    def value(self, game: vertex.Game) -> int | None:
        person = 1 - game.setup.computer
        own = [player for player in game.state.markers.values() if player == person]
        return len(own) if game.state.winner == person else None

    def words(self, value: int) -> str:
        return f"a win in {value}"


class _Puzzle(Contest):
    folder, title, game_class = "vertex", "Vertex puzzle", vertex.puzzles.Game
    new = staticmethod(vertex.puzzle)

    def options(self, setup: vertex.puzzles.Setup) -> dict[str, Any]:
        return {"difficulty": setup.difficulty, "lattice": setup.options.lattice}

    def describe(self, difficulty: str, lattice: str) -> str:
        return f"Win in {vertex.DIFFICULTIES[difficulty]}"

    def value(self, game: vertex.puzzles.Game) -> int | None:
        return game.state.misses if game.state.solved else None

    def words(self, value: int) -> str:
        return count_of(value, "wrong try") if value else "no wrong try"

    def symbols(self, game: vertex.puzzles.Game) -> str:
        row = "".join("✓" if right else "✗" for right in game.state.tries)
        return row if len(row) <= 12 else f"…{row[-11:]}"


CONTESTS: Mapping[str, Contest] = {
    "unscramble": _Unscramble(),
    "stack": _Stack(),
    "vertex": _Vertex(),
    "vertex puzzle": _Puzzle(),
}


def _check_dealt(setup: Any) -> None:
    if setup.prepared:
        raise ValueError("a code carries a deal, and not a position that was laid out by hand")
