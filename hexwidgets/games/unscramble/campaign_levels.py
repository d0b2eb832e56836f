"""The levels of the campaign: one operator at a time, and then the commutator."""

from typing import NamedTuple

from hexwidgets.games.unscramble.game import Game
from hexwidgets.games.unscramble.moves import OPERATORS, Move
from hexwidgets.games.unscramble.rules import Board, Position
from hexwidgets.games.unscramble.setup import Look, Setup


class Cue(NamedTuple):
    """What is said before one move of a recipe, and the letter that its corner then carries."""

    say: str
    letter: str = ""


class Level(NamedTuple):
    """`solution` is a shortest one, so its length is par. `say` stands above the board.

    A level with `cues`, one for each move, says those instead; if `pointed`, it also shows where.
    """

    name: str
    board: Board
    picture: str
    solution: str
    say: str
    cues: tuple[Cue, ...] = ()
    pointed: bool = False

    @property
    def moves(self) -> tuple[Move, ...]:
        return _moves(self.solution)

    @property
    def par(self) -> int:
        return len(self.moves)

    @property
    def record(self) -> str:
        """The name under which the browser keeps this level's stars."""
        return f"campaign/unscramble/{self.name}"


def solved_by(solution: str, board: Board, picture: str) -> Game:
    """The puzzle that these moves, parted by semicolons, solve."""
    scramble = tuple(move.inverse for move in reversed(_moves(solution)))
    start = Position(board, Position.goal(board).turned(scramble).placed)
    return Game(Setup(start, scramble, picture, len(scramble), None, Look()))


def _moves(solution: str) -> tuple[Move, ...]:
    return tuple(map(Move.parse, solution.split(";")))


def _board(width: int, height: int, operators: tuple[str, ...]) -> Board:
    return Board("rectangle", width, height, operators)


def _commutator(a: str, b: str, setup: str = "") -> str:
    """The set-up, A, B, A back, B back, and the set-up back."""
    first, second = Move.parse(a), Move.parse(b)
    moves = f"{first}; {second}; {first.inverse}; {second.inverse}"
    return f"{setup}; {moves}; {Move.parse(setup).inverse}" if setup else moves


OPERATOR_LEVELS = (
    Level(
        "Ring",
        _board(6, 3, OPERATORS[:1]),
        "harbor",
        "ring 1,1 cw; ring 4,-1 ccw",
        "Two rings are askew. Click a ring's middle to turn it, or right-click to turn it back.",
    ),
    Level(
        "Three rings",
        _board(5, 4, OPERATORS[:1]),
        "balloons",
        "ring 3,0 cw; ring 1,1 ccw; ring 1,2 ccw",
        "Where rings overlap, start with the one whose six tiles still fit each other.",
    ),
    Level(
        "Even",
        _board(5, 3, OPERATORS[:2]),
        "harbor",
        "even 1,1 cw; even 2,0 ccw",
        "Even turns every other tile of a ring. Find the tile that three wrong ones surround.",
    ),
    Level(
        "Odd",
        _board(5, 3, OPERATORS[:3]),
        "balloons",
        "odd 1,1 cw; odd 3,0 ccw",
        "Odd turns the three that Even leaves. Its button shows which.",
    ),
    Level(
        "A mixture",
        _board(5, 4, OPERATORS[:3]),
        "harbor",
        "odd 3,1 ccw; ring 2,1 cw; even 1,2 cw",
        "One Odd, one Ring and one Even, in that order. Wrong shows the tiles still to mend.",
    ),
    Level(
        "Triad",
        _board(5, 3, OPERATORS),
        "koi",
        "triad 1,1 2,0 2,1 ccw; triad 0,0 1,0 0,1 cw; triad 3,0 4,-1 4,0 cw",
        "Triad turns the three tiles at a corner. Click where they meet.",
    ),
    Level(
        "All four",
        _board(5, 4, OPERATORS),
        "balloons",
        "even 1,2 cw; triad 0,1 1,0 1,1 cw; ring 3,0 ccw; odd 3,-1 ccw",
        "Each operator once. Look for a turn that mends several tiles and harms none.",
    ),
)

_FIRST = Cue("A: turn the tile that belongs in the middle into it, upright.", "A")
_SECOND = Cue("B: turn the other marked tile into the middle, with no other tile of A.", "B")
_SET_UP = Cue("Set up: turn the far tile next to the other two, and leave those alone.", "S")

COMMUTATOR_LEVELS = (
    Level(
        "Commutator",
        _board(5, 3, ("triad",)),
        "harbor",
        _commutator("triad 2,-1 3,-1 2,0 cw", "triad 1,0 2,0 1,1 cw"),
        "A, B, A back, B back is a commutator. It moves three tiles, and no others.",
        (
            Cue("Three tiles are left. Turn A brings the middle one home, but upsets others.", "A"),
            Cue("Turn B shares only the middle with A. It swaps the third tile in.", "B"),
            Cue("Right-click A back: it mends what it upset, and takes the third tile home."),
            Cue("Right-click B back: it mends what it upset, and brings the last two home."),
        ),
        pointed=True,
    ),
    Level(
        "Your turn",
        _board(5, 4, ("triad",)),
        "balloons",
        _commutator("triad 3,1 4,0 4,1 ccw", "triad 2,2 3,1 3,2 ccw"),
        "A and B share only the middle, so turning them back mends all the rest.",
        (_FIRST, _SECOND, Cue("Turn A back."), Cue("Turn B back.")),
    ),
    Level(
        "Far away",
        _board(5, 3, ("triad",)),
        "koi",
        _commutator("triad 1,0 2,-1 2,0 ccw", "triad 2,0 3,-1 3,0 ccw", "triad 3,-1 4,-2 4,-1 ccw"),
        "Whatever a set-up upsets, turning it back mends.",
        (
            Cue(
                "One tile is too far away. Set up: right-click to bring it beside the middle.", "S"
            ),
            _FIRST,
            _SECOND,
            Cue("Turn A back."),
            Cue("Turn B back."),
            Cue("Turn the set-up back, and it takes the last tile home."),
        ),
        pointed=True,
    ),
    Level(
        "Fetch it",
        _board(5, 4, ("triad",)),
        "harbor",
        _commutator("triad 3,1 4,0 4,1 ccw", "triad 3,0 4,-1 4,0 cw", "triad 3,-1 4,-2 4,-1 cw"),
        "Set up, A, B, A back, B back, set-up back. Remember it for the last level.",
        (
            _SET_UP,
            _FIRST,
            _SECOND,
            Cue("Turn A back."),
            Cue("Turn B back."),
            Cue("Turn the set-up back."),
        ),
    ),
    Level(
        "On your own",
        _board(5, 4, ("triad",)),
        "balloons",
        _commutator("triad 1,0 2,0 1,1 ccw", "triad 0,0 1,0 0,1 cw", "triad 2,0 3,-1 3,0 cw"),
        "Three tiles are left, as at the end of a real puzzle. Place them.",
    ),
)

LEVELS = OPERATOR_LEVELS + COMMUTATOR_LEVELS
