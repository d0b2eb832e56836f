"""`Setup` for Hex Tile Unscramble, and the levels of free play."""

import base64
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from hexwidgets import engine
from hexwidgets._common.checks import flag, one_of, real_number, short_repr, whole_number
from hexwidgets.engine import Chance, Player, choose_seed, only_keys
from hexwidgets.games.unscramble import gallery
from hexwidgets.games.unscramble.artwork import Artwork, Photo, rectangle_for
from hexwidgets.games.unscramble.moves import Move
from hexwidgets.games.unscramble.rules import Board, Position
from hexwidgets.games.unscramble.solver.encoding import MAX_CELLS

MAX_SCRAMBLE = 10_000
MIXED = "mixed"
_MIXING_MOVES_A_TILE = 40


class Level(NamedTuple):
    """A level of free play: a scramble of `side` x `side` tiles, or about as many for a photo."""

    name: str
    side: int
    scramble: int | str


LEVELS = (
    Level("First turns", 4, 3),
    Level("Warm-up", 5, 5),
    Level("Tangle", 7, 9),
    Level("Classic", 10, 15),
    Level("Knotted", 10, 40),
    Level("Small chaos", 5, MIXED),
    Level("Fully mixed", 10, MIXED),
)


@dataclass(frozen=True)
class Look:
    """How the board is shown. The sizes are in screen pixels; None fits them to the window."""

    tile_size: float | None = None
    hit_radius: float | None = None
    background: bool = False
    numbers: bool = False

    def __post_init__(self) -> None:
        for name, low in ("tile_size", 8), ("hit_radius", 1):
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, real_number(name, value, low, 1000))
        flag("background", self.background)
        flag("numbers", self.numbers)


class Setup(engine.Setup[Position]):
    """A puzzle before its first move: its board, its picture and its scramble.

    `start` is where `scramble` leads from the solved board, unless it was laid out by hand.
    `depth` is the number of scrambling moves that the next game gets, or "mixed".
    """

    name = "unscramble"
    options: Board

    def __init__(
        self,
        start: Position,
        scramble: tuple[Move, ...] | None,
        source: str | Photo,
        depth: int | str,
        seed: int | None,
        look: Look,
    ) -> None:
        super().__init__(start)
        self.board, self.scramble, self.source, self.look = start.board, scramble, source, look
        self.options = start.board
        self.depth, self.seed = _read_depth(depth), seed

    @classmethod
    def deal(
        cls, board: Board, source: str | Photo, depth: int | str, seed: int | None, look: Look
    ) -> Self:
        """A scrambled puzzle."""
        depth, seed = _read_depth(depth), choose_seed(seed)
        mixing = min(_MIXING_MOVES_A_TILE * len(board.cells), MAX_SCRAMBLE - 1)
        start, moves = _scrambled(board, mixing if isinstance(depth, str) else depth, Chance(seed))
        # Thousands of moves are no use as a way back, where the solver can find a short one.
        keep = depth != MIXED or "triad" not in board.operators or len(board.cells) > MAX_CELLS
        return cls(start, moves if keep else None, source, depth, seed if depth else None, look)

    @property
    def prepared(self) -> bool:
        return self.seed is None

    @cached_property
    def artwork(self) -> Artwork:
        return Artwork(self.source, self.board)

    @property
    def level(self) -> Level | None:
        """The level that has this puzzle's size and scramble, if any."""
        fits = (level for level in LEVELS if level.scramble == self.depth and not self.prepared)
        return next((level for level in fits if self._board_for(level.side) == self.board), None)

    def again(self, seed: int | None = None, options: Board | None = None) -> Self:
        return self.deal(options or self.board, self.source, self.depth, seed, self.look)

    def at_level(self, level: Level) -> Self:
        """A new puzzle on the same picture."""
        return self.deal(self._board_for(level.side), self.source, level.scramble, None, self.look)

    def with_picture(self, source: str | Photo) -> Self:
        """This puzzle on another picture; or a new one as hard, if that needs another board."""
        level, board = self.level, self.board
        if level or isinstance(source, Photo):
            tiles = level.side**2 if level else len(board.cells)
            board = board_for(source, tiles, board.operators)
        if board == self.board and not isinstance(source, Photo):
            return type(self)(self.start, self.scramble, source, self.depth, self.seed, self.look)
        return self.deal(board, source, self.depth, None, self.look)

    def to_data(self) -> tuple[dict[str, Any], dict[str, Any]]:
        options = {"board": asdict(self.board), "depth": self.depth, "look": asdict(self.look)}
        start: dict[str, Any] = {"seed": self.seed}
        if self.scramble is not None:
            start["scramble"] = list(map(str, self.scramble))
        else:
            tiles = self.start.tiles.items()
            start["tiles"] = {str(cell): [str(home), rot] for cell, (home, rot) in tiles}
        if isinstance(self.source, Photo):
            return options, {**start, "photo": base64.b64encode(self.source.jpeg).decode()}
        return options, {**start, "picture": self.source}

    @classmethod
    def from_data(
        cls, options: dict[str, Any], start: dict[str, Any], opponent: Player | None = None
    ) -> Self:
        options = only_keys(options, "board", "depth", "look")
        board = Board(**only_keys(options["board"], "shape", "width", "height", "operators"))
        look = Look(
            **only_keys(options["look"], "tile_size", "hit_radius", "background", "numbers")
        )
        scramble = None
        if "scramble" in start:
            whole_number("the scramble's length", len(start["scramble"]), 0, MAX_SCRAMBLE + 1)
            scramble = tuple(map(Position.goal(board).read_move, start["scramble"]))
            position = _after(board, scramble)
        else:
            position = Position.from_tiles(board, dict(start["tiles"]))
        source: str | Photo
        if "photo" in start:
            source = Photo(base64.b64decode(start["photo"]))
        else:
            source = one_of("picture", start["picture"], gallery.NAMES)
        seed = None if start["seed"] is None else choose_seed(start["seed"])
        return cls(position, scramble, source, options["depth"], seed, look)

    def _board_for(self, side: int) -> Board:
        return board_for(self.source, side**2, self.board.operators)


def board_for(source: str | Photo, tiles: int, operators: tuple[str, ...]) -> Board:
    """A board of about so many tiles that suits the picture."""
    if isinstance(source, Photo):
        return Board("rectangle", *rectangle_for(source, tiles), operators)
    side = round(tiles**0.5)
    return Board("parallelogram", side, side, operators)


def _read_depth(depth: object) -> int | str:
    if isinstance(depth, str):
        if depth.strip().lower() != MIXED:
            raise ValueError(
                f"scramble must be a number of moves or 'mixed', not {short_repr(depth)}"
            )
        return MIXED
    return whole_number("scramble", depth, 0, MAX_SCRAMBLE)


def _scrambled(board: Board, count: int, chance: Chance) -> tuple[Position, tuple[Move, ...]]:
    """`count` random moves, or one more if they happen to end solved."""
    moves: list[Move] = []
    while len(moves) < count or (count and _after(board, moves).solved):
        index, chance = chance.below(len(board.moves))
        move = board.moves[index]
        if not moves or _may_follow(board, moves[-1], move):
            moves.append(move)
    return _after(board, moves), tuple(moves)


def _may_follow(board: Board, last: Move, move: Move) -> bool:
    """Whether a scramble may have `move` after `last`.

    Two turns of one pivot cancel or merge, so they go together only where there is no other.
    """
    if (move.operator, move.pivot) != (last.operator, last.pivot):
        return True
    return len(board.moves) == 2 and move == last


def _after(board: Board, moves: Iterable[Move]) -> Position:
    position = Position.goal(board).turned(moves)
    return replace(position, exploring=position.solved)
