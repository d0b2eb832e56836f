"""A game's own board, with what a table adds to it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from html import escape
from typing import Any, NoReturn, cast

from hexwidgets._common.words import count_of
from hexwidgets.engine import Game, GameView
from hexwidgets.engine.review_view import Reviewed, ReviewView
from hexwidgets.engine.seated import SeatedGame
from hexwidgets.model.errors import Refusal
from hexwidgets.model.seats import has_secrets, has_winner, scores_of, winner_of
from hexwidgets.online.connection import BEAT, Connection
from hexwidgets.online.invitation import invitation
from hexwidgets.widget import Banner, Button, Control, Download, Effects, Note, Row

_HELP = (
    "\n\nAt a table there are no hints, and Undo asks your friend first. Anyone else who has the "
    "code can watch."
)


class TableSeat(SeatedGame):
    """The game as a view at a table has it: moves go through the connection."""

    def __init__(self, game: Game[Any, Any], connection: Connection) -> None:
        self._game, self.connection = game, connection

    @property
    def seat(self) -> int | None:  # type: ignore[override]
        return self.connection.seat

    def check_turn(self) -> None:
        self.connection.check_seated()
        super().check_turn()

    def play(self, move: Any) -> None:
        self.connection.play(move)

    def hint(self, seconds: float | None = None, *, work: int | None = None) -> NoReturn:
        raise Refusal("Hints are off at a table. You can review the game when it has ended.")

    def restart(self) -> None:
        self.connection.play_again()

    def new_game(self, seed: int | None = None) -> None:
        self.connection.play_again()


class AtTable(GameView[Any, Any]):
    """Goes in front of the game's own view class; see `view_at`."""

    game: Any
    connection: Connection
    leave: Callable[[], None]
    _resigning = False

    def status(self) -> str:
        table = self.connection
        if table.closed or table.displaced:
            return "You have left the table." if table.closed else "You are at another screen."
        if table.trouble:
            return "The table is held up. Nothing is lost."
        if not table.joined:
            return f"Waiting for a friend to join table {table.code}."
        if self.ended:
            return f"{self.describe()} {table.absence}".strip()
        if table.undo_wanted is not None:
            return f"{self._friend} asks to undo."
        usual = super().status()
        if self.game.to_move:
            if not usual.startswith("Your"):
                usual = f"Your turn. {usual}"
            return f"{table.absence} {usual}".strip()
        return table.absence or usual

    def prompt_html(self) -> str:
        """For onlookers, the names, large enough for a projector."""
        if self.connection.side is not None or not self.connection.joined:
            return super().prompt_html()
        names = (f"<b><bdi>{escape(seat.name)}</bdi></b>" for seat in self.game.seats)
        return f'<span style="font-size: 1.6em">{" v ".join(names)}</span>{super().prompt_html()}'

    def describe(self) -> str:
        record = self.connection.record
        if not self.game.has_quit:
            return super().describe()
        return f"{' and '.join(record.names[side] for side in record.resigned)} resigned."

    def banner(self) -> Banner | None:
        table = self.connection
        if table.closed:
            return Banner("Left", f"Join table {table.code} to come back.", cover=True)
        if table.displaced:
            here = Button("Play here", table.sit_down, style="primary")
            return Banner("Moved", "Your seat is at another screen now.", [here], cover=True)
        if table.trouble:
            return Banner("Held up", table.trouble, self._download())
        if not table.joined and table.side is not None:
            return invitation(table.code, table.folder)
        if self.ended:
            return self._ending()
        if self._resigning:
            return self._question("Resign?", f"{self._friend} wins.", "Resign", self._resign)
        if (count := table.undo_wanted) is not None:
            moves = len(self.game.history) - count
            what = "the last move" if moves == 1 else f"the last {moves} moves"
            text = f"{self._friend} asks to take back {what}."
            return self._question("Undo?", text, "Allow", table.answer_undo)
        return None

    def controls(self) -> Sequence[Control]:
        table = self.connection
        if table.closed:
            return self._download()
        leave = Button("Leave", self.leave, tip="Go away. The code brings you back.")
        watching = "Watching table" if table.side is None else "Table"
        code = Row(Note(f"{watching} {table.code}"), footer=True)
        if table.side is None or table.displaced or self.ended or not table.joined:
            return [*super().controls(), code, Row(*self._download(), leave)]
        undo = Button(
            "Undo",
            table.ask_undo,
            icon="undo",
            key="z",
            tip=f"Ask {self._friend} to let you take back your move",
            enabled=not table.why_no_undo(),
        )
        resign = Button("Resign", partial(setattr, self, "_resigning", True))
        buttons = [undo, resign, leave] if self.game.allows_undo else [resign, leave]
        return [*super().controls(), *self._undo_news(), code, Row(*buttons)]

    def effects(self) -> Effects:
        return replace(super().effects(), tick=None if self.connection.closed else BEAT)

    def tick(self) -> None:
        self.connection.beat()

    @property
    def _friend(self) -> str:
        record = self.connection.record
        return record.names[1 - record.side]

    def _ending(self) -> Banner:
        table, state, record = self.connection, self.game.state, self.connection.record
        winner = winner_of(state)
        if self.game.has_quit:
            stayed = {0, 1} - {(side + record.round) % 2 for side in record.resigned}
            winner = min(stayed, default=None)
        if winner is not None:
            title = "You win!" if winner == table.seat else f"{self.game.seats[winner].name} wins"
        else:
            title = "A draw" if has_winner(state) or scores_of(state) else "Game over"
        length = f"after {count_of(len(record.moves), 'move')}"
        lines = [self.describe() if self.game.has_quit else length, self.rematch_news()]
        again = Button(
            "Play again",
            table.play_again,
            style="plain" if record.wishes.again else "primary",
            tip="Another game, with sides swapped",
            enabled=not record.wishes.again,
        )
        text = "\n".join(filter(None, lines))
        cheer = winner is not None and table.seat in (winner, None)
        return Banner(title, text, self.ending_row(again), confetti=cheer)

    def rematch_news(self) -> str:
        table = self.connection
        for side in table.others:
            if table.wishes_of(side).again and not table.wishes_of(side).left:
                return f"{table.record.names[side]} wants to play again."
        waits = table.side is not None and table.record.wishes.again
        return table.absence or (f"Waiting for {self._friend} to agree." if waits else "")

    def _undo_news(self) -> list[Control]:
        table = self.connection
        mine = table.record.wishes
        if mine.undo is not None:
            return [Note(f"You have asked to undo. {self._friend} has yet to answer.")]
        if table.undo_refused_at == table.record.progress:
            return [Note(f"{self._friend} did not agree to undo.")]
        return []

    def _question(self, title: str, text: str, yes: str, answer: Callable[[bool], None]) -> Banner:
        agree = Button(yes, partial(answer, True), style="primary")
        return Banner(title, text, [Row(agree, Button("Play on", partial(answer, False)))])

    def _resign(self, sure: bool) -> None:
        self._resigning = False
        if sure:
            self.connection.resign()

    def _download(self) -> list[Control]:
        if not self.game.history or has_secrets(self.game.state):
            return []
        return [Download("Download", f"{self.game.setup.name.lower()}.json", self.game.to_json())]

    def follow(self, steps: Any, backward: bool) -> None:
        self._resigning = False
        super().follow(steps, backward)
        self.explain_the_table()

    def explain_the_table(self) -> None:
        """In place of the game's keys, which include those for hints."""
        rules = self.help.partition("\n\nKeys:")[0].removesuffix(_HELP)
        self.help = rules + _HELP

    def _review(self) -> None:
        notes = self.game.review_notes()
        close = partial(setattr, self, "_inset", None)
        self._inset = _ReviewAtTable(cast(Reviewed, self), notes, close, may_retry=False)


class _ReviewAtTable(ReviewView):
    """Whoever reviews is still at the table."""

    _view: Any

    def effects(self) -> Effects:
        effects = super().effects()
        return replace(effects, tick=BEAT if effects.tick is None else effects.tick)

    def tick(self) -> None:
        self._view.tick()
        super().tick()

    def status(self) -> str:
        return f"{super().status()} {self._view.rematch_news()}".strip()


def view_at(connection: Connection, game: Game[Any, Any], leave: Callable[[], None]) -> AtTable:
    """The game makes its own view, of any class, and that is then given `AtTable`'s methods."""
    view: Any = game._make_view(TableSeat(game, connection))
    view.__class__ = type(type(view).__name__, (AtTable, type(view)), {})
    view.connection, view.leave = connection, leave
    view.explain_the_table()
    connection.on_news = view.refresh
    return view  # type: ignore[no-any-return]
