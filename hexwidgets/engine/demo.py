"""`Demo`: one rule of any game, shown before and after on a small board of its own."""

import copy
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self

from hexwidgets._common.checks import one_of, short_repr
from hexwidgets.drawing import Picture
from hexwidgets.engine.demo_view import DemoView
from hexwidgets.engine.game import Game
from hexwidgets.engine.rehearsal import Act

if TYPE_CHECKING:  # It imports ipywidgets, which scripted play does without.
    from hexwidgets.widget.board import Board


class Demo:
    """A game before and after some input, side by side, with a button that replays it.

    `play`, `click`, `hover` and `press` each return a longer demo. It works on a copy, so neither
    the game nor the demo can disturb the other. `show` names attributes of the state to compare;
    a collection is shown as its length.

    >>> from hexwidgets.games import stack
    >>> demo = Demo(stack.new(board={(0, 3): 4}, queue=[3]), show="score").click((0, 3))
    >>> dict(demo.before.board), dict(demo.after.board)
    ({Hex(0, 3): 4}, {Hex(0, 3): 7})
    """

    def __init__(self, game: Game, show: str | Iterable[str] = ()) -> None:
        if not isinstance(game, Game):
            raise TypeError(f"a demo needs a game, such as hw.Game(start), not {short_repr(game)}")
        self.view = DemoView(copy.copy(game), (), _read_names(show, game.state))

    def play(self, *moves: Any) -> Self:
        """Then these moves, or their texts. An illegal one raises `IllegalMove`."""
        return self._then(*(Act("Play", move) for move in moves))

    def click(self, target: Any, button: str = "left") -> Self:
        """Then a click on a cell or other target. If it is refused, the demo shows why."""
        left = one_of("button", button, ("left", "right")) == "left"
        return self._then(Act("Click" if left else "Right-click", self._locate(target)))

    def hover(self, target: Any) -> Self:
        """Then the pointer over a cell or other target."""
        return self._then(Act("Point", self._locate(target)))

    def press(self, key: str) -> Self:
        """Then the button with this label or key."""
        return self._then(Act("Press", str(key)))

    @property
    def before(self) -> Any:
        """The state at the start."""
        return self.view.script.start

    @property
    def after(self) -> Any:
        """The state at the end, whatever has been tried on the board since."""
        return self.view.script.game.state

    @property
    def widget(self) -> "Board":
        return self.view.widget

    def picture(self) -> Picture:
        """Both positions with their words, to show or to save as PNG or SVG."""
        return self.view.still_picture()

    def __repr__(self) -> str:
        return repr(self.view)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return self.view._repr_mimebundle_(**options)

    def _locate(self, target: Any) -> Any:
        return self.view.script.view.locate(target)

    def _then(self, *acts: Act) -> Self:
        longer = copy.copy(self)
        longer.view = self.view.followed_by(*acts)
        return longer


def _read_names(show: object, state: object) -> tuple[str, ...]:
    names = tuple(show) if isinstance(show, Iterable) and not isinstance(show, str) else (show,)
    for name in names:
        if not isinstance(name, str):
            raise TypeError(f"show takes names, such as 'score', not {short_repr(name)}")
        if not hasattr(state, name):
            raise ValueError(
                f"show names {short_repr(name)}, which this game's state does not have"
            )
    return tuple(map(str, names))
