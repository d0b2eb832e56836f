"""`TableMode`: what a table adds to a game's own view."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NoReturn

from markupsafe import Markup

from hexwidgets._common.words import count_of
from hexwidgets.engine import Game, GameView, panel
from hexwidgets.engine.modes.review import ReviewMode
from hexwidgets.engine.seated import SeatedGame
from hexwidgets.model.errors import Refusal
from hexwidgets.model.seats import has_secrets, has_winner, scores_of, winner_of
from hexwidgets.online.connection import BEAT, Connection
from hexwidgets.online.invitation import invitation
from hexwidgets.widget import Banner, Button, Control, Download, Effects, Note, Row
from hexwidgets.widget.mode import Mode

_HELP = (
    "At a table there are no hints, and Undo asks your friend first. Anyone else who has the code "
    "can watch."
)
_NAMES = Markup('<span style="font-size: 1.6em"><b><bdi>{}</bdi></b> v <b><bdi>{}</bdi></b></span>')


class TableSeat(SeatedGame):
    """A seat at a table. Its moves go through the connection, and it gets no hints."""

    def __init__(self, game: Game[Any, Any], connection: Connection) -> None:
        super().__init__(game, connection.seat)
        self.connection = connection

    @property
    def seat(self) -> int | None:
        return self.connection.seat  # It changes with each game.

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


class TableMode(Mode):
    """A mode for one screen at a table. It adds the invitation, undo requests and rematches."""

    temporary = False
    keys_help = ""  # The game's own keys include those for hints.
    view: GameView[Any, Any]

    def __init__(
        self, connection: Connection, game: Game[Any, Any], leave_table: Callable[[], None]
    ) -> None:
        self.connection, self._leave_table = connection, leave_table
        self.game = TableSeat(game, connection)
        super().__init__(game.make_view(self.game))
        # The version at which Resign was pressed. Any move drops the question.
        self._resigning_at: int | None = None
        connection.on_news = self.refresh
        self.enter()

    @property
    def help(self) -> str:  # type: ignore[override]
        return f"{self.view.help}\n\n{_HELP}"

    def status(self) -> str:
        table = self.connection
        if table.closed or table.displaced:
            return "You have left the table." if table.closed else "You are at another screen."
        if table.trouble:
            return "The table is held up. Nothing is lost."
        if not table.joined:
            return f"Waiting for a friend to join table {table.code}."
        if self.game.over:
            return f"{self.describe()} {table.absence}".strip()
        if table.undo_wanted is not None:
            return f"{self._friend} asks to undo."
        usual = super().status()
        if self.game.to_move:
            return f"{table.absence} Your turn. {usual}".strip()
        return table.absence or usual

    def prompt_html(self) -> str:
        """The players' names for onlookers, large enough for a projector."""
        if self.connection.side is not None or not self.connection.joined:
            return super().prompt_html()
        names = _NAMES.format(*(seat.name for seat in self.game.seats))
        return names + Markup(super().prompt_html())

    def describe(self) -> str:
        """The position in a sentence."""
        record = self.connection.record
        if not self.game.has_quit:
            return self.view.describe()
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
        if self.game.over:
            return self._ending()
        if self._resigning_at == self.view_version:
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
        leave = Button("Leave", self._leave_table, tip="Go away. The code brings you back.")
        watching = "Watching table" if table.side is None else "Table"
        code = Row(Note(f"{watching} {table.code}"), footer=True)
        if table.side is None or table.displaced or self.game.over or not table.joined:
            return [*super().controls(), code, Row(*self._download(), leave)]
        undo = Button(
            "Undo",
            table.ask_undo,
            icon="undo",
            key="z",
            tip=f"Ask {self._friend} to let you take back your move",
            enabled=not table.why_no_undo(),
        )
        resign = Button("Resign", partial(setattr, self, "_resigning_at", self.view_version))
        undo = self.view.adapt_undo(undo)
        buttons = [undo, resign, leave] if self.game.allows_undo else [resign, leave]
        return [*super().controls(), *self._undo_news(), code, Row(*buttons)]

    def effects(self) -> Effects:
        return replace(super().effects(), tick=None if self.connection.closed else BEAT)

    def tick(self) -> None:
        self.connection.beat()

    def __repr__(self) -> str:
        return f"{self.title}\n{self.view.board_text()}\n{self.describe()}"

    @property
    def _friend(self) -> str:
        record = self.connection.record
        return record.names[1 - record.side]

    def _ending(self) -> Banner:
        table, state, record = self.connection, self.game.whole.state, self.connection.record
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
            style="plain" if record.requests.again else "primary",
            tip="Another game, with sides swapped",
            enabled=not record.requests.again,
        )
        text = "\n".join(filter(None, lines))
        cheer = winner is not None and table.seat in (winner, None)
        buttons = [] if table.seat is None else [again]
        buttons += panel.review_button(self.game.whole, lambda: ReviewAtTable(self).enter())
        return Banner(title, text, [Row(*buttons)] if buttons else [], confetti=cheer)

    def rematch_news(self) -> str:
        """Who wants to play again, or is being waited for, in a sentence."""
        table = self.connection
        for side in table.others:
            if table.requests_of(side).again and not table.requests_of(side).left:
                return f"{table.record.names[side]} wants to play again."
        waits = table.side is not None and table.record.requests.again
        return table.absence or (f"Waiting for {self._friend} to agree." if waits else "")

    def _undo_news(self) -> list[Control]:
        table = self.connection
        mine = table.record.requests
        if mine.undo is not None:
            return [Note(f"You have asked to undo. {self._friend} has yet to answer.")]
        if table.undo_refused_at == table.record.progress:
            return [Note(f"{self._friend} did not agree to undo.")]
        return []

    def _question(self, title: str, text: str, yes: str, answer: Callable[[bool], None]) -> Banner:
        agree = Button(yes, partial(answer, True), style="primary")
        return Banner(title, text, [Row(agree, Button("Play on", partial(answer, False)))])

    def _resign(self, sure: bool) -> None:
        self._resigning_at = None
        if sure:
            self.connection.resign()

    def _download(self) -> list[Control]:
        if not self.game.history or has_secrets(self.game.state):
            return []
        return [Download("Download", f"{self.game.setup.name.lower()}.json", self.game.to_json())]


class ReviewAtTable(ReviewMode):
    """A review by somebody who is still at the table, and must not seem to have gone."""

    def __init__(self, table: TableMode) -> None:
        super().__init__(table.view, may_retry=False)
        self._table = table

    def effects(self) -> Effects:
        effects = super().effects()
        return replace(effects, tick=BEAT if effects.tick is None else effects.tick)

    def tick(self) -> None:
        self._table.tick()
        super().tick()

    def status(self) -> str:
        return f"{super().status()} {self._table.rematch_news()}".strip()
