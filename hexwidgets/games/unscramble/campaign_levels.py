"""The levels of the campaign: one operator at a time, and then the commutator."""

from typing import NamedTuple

from hexwidgets.games.unscramble.game import Game
from hexwidgets.games.unscramble.moves import OPERATORS, Move
from hexwidgets.games.unscramble.rules import Board, Position
from hexwidgets.games.unscramble.setup import Look, Setup


class CampaignLevel(NamedTuple):
    """One level of the campaign.

    `solution` is a shortest one, so its length is par.

    `say` stands above the board, and `moral` once it is solved. A level with `advice`, a sentence
    for each move, says that instead; if `pointed`, it also shows where.
    """

    name: str
    board: Board
    picture: str
    solution: str
    say: str = ""
    moral: str = "Every tile is home and upright."
    advice: tuple[str, ...] = ()
    pointed: bool = False
    shows_wrong: bool = False

    @property
    def moves(self) -> tuple[Move, ...]:
        return _moves(self.solution)

    @property
    def par(self) -> int:
        return len(self.moves)

    @property
    def record(self) -> str:
        """The name under which the browser keeps this level's stars, so never rename one."""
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
    CampaignLevel(
        "Ring",
        _board(5, 3, OPERATORS[:1]),
        "harbor",
        "ring 3,0 cw; ring 3,0 cw",
        "One ring needs two turns. Click its middle; a right-click turns it back.",
    ),
    CampaignLevel(
        "Two rings",
        _board(5, 4, OPERATORS[:1]),
        "balloons",
        "ring 3,0 ccw; ring 1,1 cw",
        "Where rings overlap, start with the one whose six tiles still fit each other.",
    ),
    CampaignLevel(
        "Even",
        _board(5, 3, OPERATORS[:2]),
        "harbor",
        "even 1,1 cw; even 2,0 ccw",
        "Even turns every other tile of a ring. Find a tile that three wrong ones surround.",
        shows_wrong=True,
    ),
    CampaignLevel(
        "Odd",
        _board(5, 3, OPERATORS[:3]),
        "balloons",
        "odd 3,0 ccw; odd 2,0 cw",
        "Odd turns the three tiles that Even leaves. Its button shows which.",
        shows_wrong=True,
    ),
    CampaignLevel(
        "A mixture",
        _board(5, 4, OPERATORS[:3]),
        "harbor",
        "odd 3,1 ccw; ring 2,1 cw; even 1,2 cw",
        "One Odd, one Ring and one Even, in that order. Numbers helps to tell tiles apart.",
        shows_wrong=True,
    ),
    CampaignLevel(
        "Triad",
        _board(5, 3, OPERATORS),
        "balloons",
        "triad 1,1 2,0 2,1 ccw; triad 0,0 1,0 0,1 cw; triad 3,0 4,-1 4,0 cw",
        "Triad turns the three tiles at a corner. Click where they meet.",
        shows_wrong=True,
    ),
    CampaignLevel(
        "All four",
        _board(5, 4, OPERATORS),
        "harbor",
        "even 1,2 cw; triad 0,1 1,0 1,1 cw; ring 3,0 ccw; odd 3,-1 ccw",
        "Use each operator once. Look for a turn that mends several tiles and harms none.",
    ),
)

_RECIPE = (
    "A: turn the tile that belongs in the middle into it, upright.",
    "B: one bright tile sat out A. Turn it into the middle, at a corner not next to A.",
    "Turn A back.",
    "Turn B back.",
)

COMMUTATOR_LEVELS = (
    CampaignLevel(
        "Commutator",
        _board(5, 3, ("triad",)),
        "harbor",
        _commutator("triad 2,-1 3,-1 2,0 cw", "triad 1,0 2,0 1,1 cw"),
        advice=(
            "Three tiles are left. Click A: it brings the 8 home to the middle, but upsets the 3.",
            "B shares only the middle with A. Click B, to put the 4 there instead.",
            "Right-click A to turn it back: the 3 is mended, and the 4 rides home.",
            "Right-click B to turn it back: the 7 is mended, and the 2 and the 8 ride home.",
        ),
        moral="A, B, A back, B back: that is a commutator. It moves three tiles and no others.",
        pointed=True,
    ),
    CampaignLevel(
        "Your turn",
        _board(5, 4, ("triad",)),
        "balloons",
        _commutator("triad 3,1 4,0 4,1 ccw", "triad 2,2 3,1 3,2 ccw"),
        advice=_RECIPE,
        moral="A and B share only the middle, so turning them back mends all the rest.",
    ),
    CampaignLevel(
        "Far away",
        _board(5, 3, ("triad",)),
        "koi",
        _commutator("triad 1,0 2,-1 2,0 ccw", "triad 2,0 3,-1 3,0 ccw", "triad 3,-1 4,-2 4,-1 ccw"),
        advice=(
            "The 2 is too far away. Right-click S, a set-up turn, to bring it beside the middle.",
            "Now as before. Right-click A, to bring the 8 home to the middle.",
            "Right-click B, to put the third tile there instead.",
            "Click A to turn it back.",
            "Click B to turn it back.",
            "Click S to turn the set-up back, and the last tile rides home.",
        ),
        moral="Whatever a set-up upsets, turning it back mends.",
        pointed=True,
    ),
    CampaignLevel(
        "Fetch it",
        _board(5, 4, ("triad",)),
        "harbor",
        _commutator("triad 3,1 4,0 4,1 ccw", "triad 3,0 4,-1 4,0 cw", "triad 3,-1 4,-2 4,-1 cw"),
        advice=(
            "Set up: turn the far tile next to the middle, and leave the other two alone.",
            *_RECIPE,
            "Turn the set-up back.",
        ),
        moral="Set up, A, B, A back, B back, set-up back. Remember it for the last level.",
    ),
    CampaignLevel(
        "On your own",
        _board(5, 4, ("triad",)),
        "balloons",
        _commutator("triad 1,0 2,0 1,1 ccw", "triad 0,0 1,0 0,1 cw", "triad 2,0 3,-1 3,0 cw"),
        "Three tiles are left, as at the end of a real puzzle. Find them, and place them.",
        moral="You can place the last tiles. A fully mixed board ends the same way.",
    ),
)

LEVELS = OPERATOR_LEVELS + COMMUTATOR_LEVELS
