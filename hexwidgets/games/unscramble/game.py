"""`Game` for Hex Tile Unscramble, and `new`, which starts a puzzle."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from hexwidgets import engine
from hexwidgets._common.checks import short_repr, whole_number
from hexwidgets.engine import MoveNote, Player, read_cell
from hexwidgets.games.unscramble.artwork import Photo, choose_source, rectangle_for
from hexwidgets.games.unscramble.moves import OPERATORS, Move
from hexwidgets.games.unscramble.photos import ImageSource
from hexwidgets.games.unscramble.review import review
from hexwidgets.games.unscramble.rules import SHAPES, Board, Position
from hexwidgets.games.unscramble.setup import LEVELS, Look, Setup
from hexwidgets.games.unscramble.solver import HintPlanner
from hexwidgets.games.unscramble.view import UnscrambleView


class Game(engine.Game[Position, Move]):
    """A puzzle in progress. Make one with `new`."""

    setup: Setup
    view: UnscrambleView

    can_review = True

    def __init__(self, setup: Setup, *, adviser: Player | None = None, **options: Any) -> None:
        self._first_photo = _jpeg_of(setup)
        super().__init__(setup, adviser=adviser or self._next_move, view=UnscrambleView, **options)

    @property
    def worth_keeping(self) -> bool:
        """Whether it has begun, or has a photo that running the same code would not bring back."""
        return self.started or _jpeg_of(self.setup) not in (None, self._first_photo)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in super().__getstate__().items() if name != "_guide"}

    def _connect(self) -> None:
        self._guide = HintPlanner()
        super()._connect()

    def review_notes(self, work: int | None = None) -> Iterator[MoveNote | int]:
        return review(self.steps(), work, self.setup.scramble)

    def _next_move(self, state: Position, seconds: float = 1.0, work: int | None = None) -> Move:
        """The adviser: a move toward the solved picture."""
        way_back = None
        if self.setup.scramble is not None:
            way_back = (move.inverse for move in reversed(self.setup.scramble + self.history))
        try:
            return self._guide.next_move(state, way_back, seconds, work)
        except ValueError as error:
            raise engine.IllegalMove(str(error)) from error


def new(
    image: ImageSource | None = None,
    width: int | None = None,
    height: int | None = None,
    shape: str | None = None,
    scramble: int | str = 15,
    seed: int | None = None,
    operators: Iterable[str] = OPERATORS,
    tile_size: float | None = None,
    tiles: Mapping[Any, Any] | None = None,
    *,
    level: int | None = None,
    hit_radius: float | None = None,
    background: bool = False,
    numbers: bool = False,
) -> Game:
    """A puzzle on a photo, or on one of the built-in `PICTURES`.

    The board is a 10 x 10 parallelogram unless told, or a rectangle fitted to a photo. `scramble`
    is a number of moves, "mixed", or 0 for a board to explore. `level` (1 to 7) sets the size and
    the scramble together. `tiles` starts from `{cell: (home, rot)}` instead of a scramble.

    >>> game = new(width=3, height=3, scramble=0)
    >>> game.play("ring 1,1 cw")
    >>> game.state.tiles[1, 2]
    Tile(home=Hex(2, 1), rot=1)
    """
    look = Look(tile_size, hit_radius, background, numbers)
    source = choose_source(image)
    side = 10
    if level is not None:
        if (width, height, tiles, scramble) != (None, None, None, 15):
            raise ValueError("level sets the size and the scramble, so leave out those and tiles")
        _, side, scramble = LEVELS[whole_number("level", level, 1, len(LEVELS)) - 1]
    if tiles is not None and not isinstance(tiles, Mapping):
        raise TypeError(f"tiles must map cells to (home, rot), not {short_repr(tiles)}")
    if not isinstance(operators, Iterable):
        raise TypeError(f"operators must be a list of their names, not {short_repr(operators)}")
    if width is None and height is None:
        if tiles and (filled := _board_filled_by(tiles, shape)):
            shape, width, height = filled
        elif isinstance(source, Photo) and shape in (None, "rectangle"):
            shape = "rectangle"
            width, height = rectangle_for(source, side**2)
    board = Board(
        "parallelogram" if shape is None else shape,
        side if width is None else width,
        side if height is None else height,
        (operators,) if isinstance(operators, str) else tuple(operators),
    )
    if tiles is None:
        return Game(Setup.deal(board, source, scramble, seed, look))
    return Game(Setup(Position.from_tiles(board, tiles), None, source, scramble, None, look))


def _jpeg_of(setup: Setup) -> bytes | None:
    return setup.source.jpeg if isinstance(setup.source, Photo) else None


def _board_filled_by(tiles: Mapping[Any, Any], shape: str | None) -> tuple[str, int, int] | None:
    """The shape and size of the board whose cells are exactly those of `tiles`, if any is."""
    cells = set(map(read_cell, tiles))
    width = len({cell.q for cell in cells})
    height = len(cells) // width
    if min(width, height) < 2:
        return None
    names = (name for name, make in SHAPES.items() if cells == set(make(width, height)))
    return next(((name, width, height) for name in names if shape in (None, name)), None)
