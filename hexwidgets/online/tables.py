"""`start`, `join` and `watch`, and the `SharedTable` that they return."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from hexwidgets._common.files import FilePath
from hexwidgets.engine import Game, MoveNote
from hexwidgets.model.errors import Refusal
from hexwidgets.model.seats import seen_by
from hexwidgets.online.codes import read_code
from hexwidgets.online.connection import Connection
from hexwidgets.online.folder import TableFolder
from hexwidgets.online.mode import TableMode
from hexwidgets.online.seating import Person, Playable, TablePlace, place_to_join, place_to_start

if TYPE_CHECKING:
    from hexwidgets.widget.board import BoardWidget


class SharedTable(Connection):
    """One screen's place at a table. Display it to play; `code` is what a friend needs."""

    _game: Game[Any, Any]

    def __init__(self, place: TablePlace, on_leave: Callable[[], object] = lambda: None) -> None:
        self._on_leave = on_leave
        super().__init__(*place)
        self.view = TableMode(self, place.game, self.leave)

    @property
    def state(self) -> Any:
        """The position, as your seat may know it."""
        return seen_by(self._game.state, self.seat)

    @property
    def history(self) -> tuple[Any, ...]:
        return self._game.history

    @property
    def over(self) -> bool:
        return self._game.over

    @property
    def widget(self) -> "BoardWidget":
        return self.view.widget

    def review(self, work: int | None = None) -> list[MoveNote]:
        """A note on each move, as from `Game.review`, once the game has ended."""
        if not self.over:
            raise Refusal("A review would be a hint, so it waits until the game has ended.")
        return self._game.review(work)

    def leave(self) -> None:
        super().leave()
        self._on_leave()
        self.view.refresh()

    def close(self) -> None:
        super().close()
        self.view.close()

    def __repr__(self) -> str:
        return repr(self.view)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.view._repr_mimebundle_(**options)


def start(game: Playable, name: str, folder: FilePath | None = None) -> SharedTable:
    """Start a table for any game with two seats: a `Game`, a state or a deal. You have seat 0.

    `folder` is one that both people can write; by default, the one in HEXWIDGETS_TABLES. Called
    again with the same game and name, this goes back to the same table, until it ends or is left.
    """
    return SharedTable(place_to_start(TableFolder(folder), game, Person.called(name)))


def join(
    code: str | int, name: str, folder: FilePath | None = None, *, game: Playable | None = None
) -> SharedTable:
    """Take your own seat back, or the free one. If there is neither, watch.

    For a game that is not built in, give the same `game` that the table was started with.
    """
    code, person = read_code(code), Person.called(name)
    return SharedTable(place_to_join(TableFolder(folder), code, game, person))


def watch(
    code: str | int, folder: FilePath | None = None, *, game: Playable | None = None
) -> SharedTable:
    """Follow a table, seeing only what both seats know."""
    return SharedTable(place_to_join(TableFolder(folder), read_code(code), game, None))
