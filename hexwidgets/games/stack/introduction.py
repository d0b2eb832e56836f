"""The first minute of Hexa Stack 10."""

from collections.abc import Callable
from functools import partial

from hexwidgets.engine.modes.introduction import Introduction, Task
from hexwidgets.engine.modes.practice import OnDone
from hexwidgets.games.stack.game import Game, new
from hexwidgets.games.stack.moves import Move
from hexwidgets.games.stack.rules import Position


def _position(board: dict[str, int], queue: list[int]) -> Callable[[], Game]:
    """A function that starts a game here. The classic rules have no drops to disturb it."""
    return partial(new, "classic", 0, board, queue)


def _makes_ten(state: Position, move: Move) -> bool:
    return bool(state.preview(move).waves)


class StackIntroduction(Introduction):
    """Teaches tens, chains, stacking and combos."""

    tasks = (
        Task(
            "Touching tiles that add up to 10 vanish: put your 4 beside the 6.",
            _makes_ten,
            point_at="1,2",
            start=_position({"0,3": 6, "-2,3": 7}, [4, 5, 2, 3]),
            praise="6 + 4 = 10!",
            slip="The 4 has to touch the 6. Try the marked cell.",
        ),
        Task(
            "A ten can have many tiles: join the 2 and the 3 with your 5.",
            _makes_ten,
            point_at="0,3",
            start=_position({"-1,3": 2, "1,2": 3, "2,1": 9}, [5, 2, 3, 1]),
            praise="2 + 5 + 3 = 10!",
            slip="The 5 has to join the 2 to the 3. Try the marked cell.",
        ),
        Task(
            "On a tile, the numbers add: put your 2 onto the 8.",
            _makes_ten,
            start=_position({"0,3": 8, "-1,3": 9, "1,2": 7, "0,2": 6}, [2, 3, 1, 4]),
            praise="8 + 2 = 10, and the 6 falls.",
            slip="No free cell touches the 8, so click the 8 itself.",
        ),
        Task(
            "Falling tiles can make another ten: clear the 7 with your 3.",
            _makes_ten,
            point_at="2,1",
            start=_position({"1,2": 7, "1,1": 9, "0,3": 1}, [3, 1, 4, 6]),
            praise="A combo! The 9 fell beside the 1, for double points.",
            slip="The 3 has to touch the 7. Try the marked cell.",
        ),
    )
    closing = "Extra tiles will drop in, ever faster. Score all you can before nothing fits."


def intro(game: Game | None = None, on_done: OnDone | None = None) -> Introduction:
    """A playable introduction that leads into `game`; by default, an easy one.

    `on_done(finished)` is called as the game takes over, with False if it was skipped.
    """
    return StackIntroduction(game or new("easy"), on_done)
