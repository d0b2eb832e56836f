"""`Game`: a game in progress, together with the boards that show it."""

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from hexwidgets._common.checks import check_kind, short_repr, whole_number
from hexwidgets._common.files import FilePath, check_writable, write_atomically
from hexwidgets.drawing import Picture
from hexwidgets.drawing.gif import GIF
from hexwidgets.engine.game_view import GameView
from hexwidgets.engine.gestures import usual_gesture
from hexwidgets.engine.recording import record_gif
from hexwidgets.engine.seated import SeatedGame
from hexwidgets.model.errors import Refusal
from hexwidgets.model.game import GameModel
from hexwidgets.model.review import MoveNote
from hexwidgets.model.saves import Save
from hexwidgets.model.seats import Player, Players, has_private_seats, value_of
from hexwidgets.model.setup import Start
from hexwidgets.model.state import MoveT, StateT
from hexwidgets.players.positions import has_result
from hexwidgets.players.review import review
from hexwidgets.widget.controls import check_key

if TYPE_CHECKING:  # It imports ipywidgets, which scripted play does without.
    from hexwidgets.widget.board import BoardWidget


class Game(GameModel[StateT, MoveT]):
    """A game in progress, with history, undo, saves and a board that follows it.

    `start` is a state, or a function from a seed to one. `players` has an entry for each seat:
    None for a person, or a function from a state to a move; as a dict, its keys are their names.
    `opponent` is short for a person and one such function, in the seat `computer`. `adviser` is
    the function for hints; by default, the first player. `keys` maps moves that are words to keys.
    """

    def __init__(
        self,
        start: Start[StateT],
        *,
        players: Players | None = None,
        seed: int | None = None,
        undo: bool = True,
        keys: Mapping[Any, str] | None = None,
        opponent: Player | None = None,
        computer: int = 1,
        adviser: Player | None = None,
        view: Callable[[Any], GameView[Any, Any]] = GameView,
        save: Save | None = None,
    ) -> None:
        self.word_keys = _read_keys({} if keys is None else keys)
        check_kind("view", view, Callable, "a subclass of GameView")
        # Called with the game, or with a `SeatedGame`, for each new board.
        self.make_view = view
        super().__init__(
            start,
            players=players,
            seed=seed,
            undo=undo,
            opponent=opponent,
            computer=computer,
            adviser=adviser,
            save=save,
        )

    @property
    def widget(self) -> "BoardWidget":
        """The board as an ipywidgets widget. It moves for every person."""
        return self.view.widget

    def widget_for(self, seat: int | None) -> "BoardWidget":
        """A board that moves only for this seat, and shows only what it may know. None watches."""
        if seat is not None:
            seat = whole_number("seat", seat, 0, len(self.seats) - 1)
        with self.lock:
            if seat not in self._seat_views:
                self._seat_views[seat] = self.make_view(SeatedGame(self, seat))
            return self._seat_views[seat].widget

    @property
    def can_review(self) -> bool:
        is_seat = value_of(self.state, "winner") in (None, *range(len(self.seats)))
        return is_seat and has_result(self.state)

    def review(self, work: int | None = None) -> list[MoveNote]:
        """A note on each move so far. It changes nothing.

        `work` is the search for each position, and makes the notes the same every time.
        """
        if has_private_seats(self.state) and not self.over:
            raise Refusal("A review would give secrets away, so it waits until the game has ended.")
        notes = self.review_notes(None if work is None else whole_number("work", work, 0))
        return [note for note in notes if isinstance(note, MoveNote)]

    def review_notes(self, work: int | None = None) -> Iterator[MoveNote | int]:
        """The review's notes, and in between the number of moves done, to keep a board alive."""
        return review(self.steps(), work)

    def picture(self) -> Picture:
        """The present position, to show or to save as PNG or SVG."""
        return self.view.picture(self.view.shown_state)

    def record(self, path: FilePath, width: int = 480) -> None:
        """Write the moves played so far as an animated GIF, as the game's own board shows them."""
        check_writable(path, GIF)
        gif = record_gif(self.view, self.setup.start, self.steps(), len(self.history), width)
        write_atomically(path, gif, GIF)

    def close(self) -> None:
        """Remove the boards from the page and free their memory. The game itself is kept."""
        for view in self.view, *self._seat_views.values():
            view.close()

    def __repr__(self) -> str:
        return repr(self.view)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.view._repr_mimebundle_(**options)

    def __getstate__(self) -> dict[str, Any]:
        state = super().__getstate__()
        del state["view"], state["_seat_views"]
        return state

    def _connect(self) -> None:
        super()._connect()
        self._seat_views: dict[int | None, GameView[StateT, MoveT]] = {}
        self.view: GameView[StateT, MoveT] = self.make_view(self)


def _read_keys(keys: Mapping[Any, str]) -> dict[str, str]:
    if not isinstance(keys, Mapping):
        raise TypeError(
            f"keys must map moves to keys, like {{'pass': 'p'}}, not {short_repr(keys)}"
        )
    by_word = {}
    for move, key in keys.items():
        check_key(key)
        gesture = usual_gesture(move)
        if gesture is None or gesture.places:
            raise ValueError(f"only a move that is a word can have a key, not {short_repr(move)}")
        by_word[" ".join(gesture.words)] = key
    if len({key.lower() for key in by_word.values()}) < len(by_word):
        raise ValueError(f"keys gives one key to two moves: {short_repr(keys)}")
    return by_word
