"""`Connection`: keeps one screen's game in step with a table's two files. It has no widget."""

import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from time import monotonic
from typing import Any

from hexwidgets.model.errors import BadSave, IllegalMove, Refusal
from hexwidgets.model.game import GameModel
from hexwidgets.model.notation import move_text
from hexwidgets.model.seats import turn_of
from hexwidgets.model.timeline import work_out
from hexwidgets.online.folder import TableFolder, Unreachable
from hexwidgets.online.record import GUEST, HOST, Requests, TableRecord, accept, common_length

# In seconds: between two looks at the files; between two signs of life from a page; of silence,
# before a person counts as away; and of waiting for the folder.
POLL, BEAT, SILENCE, PATIENCE = 0.1, 3.0, 10.0, 2.0


class Connection:
    """One screen's link to a table, which polls the table's folder on a thread.

    `record` is the table as this screen knows it, and the game always shows that.

    `side` is None for an onlooker. Only `sync` touches the folder, and it holds the game's lock
    only between reading and writing, so a folder that hangs does not freeze the board.
    """

    def __init__(
        self, folder: TableFolder, code: str, game: GameModel, record: TableRecord, side: int | None
    ) -> None:
        self.folder, self.code, self._game, self.side = folder, code, game, side
        self.on_news: Callable[[], object] = lambda: None
        # Whether this person has since sat down at another screen.
        self.displaced = False
        # How far the game had got when this side's request to undo was turned down.
        self.undo_refused_at: object = None
        self.record = record
        self._open(record)
        self._sides: dict[int, TableRecord] = {}
        self._bytes: dict[int, bytes | None] = {}
        self._faults: dict[int | None, str] = {}
        self._heard = dict.fromkeys((HOST, GUEST), monotonic())
        self._unreachable = ""
        self._synced = monotonic()
        self._accepted: object = None
        self._news: object = None
        self._syncing, self._closed = threading.Lock(), threading.Event()
        self.sit_down()
        threading.Thread(target=self._poll, name=f"table {code}", daemon=True).start()

    @property
    def seat(self) -> int | None:
        """Your seat, 0 or 1, which changes with each game. None if you only watch."""
        return None if self.side is None else self.record.seat

    @property
    def joined(self) -> bool:
        """Whether both seats have been taken."""
        return bool(self.record.keys[GUEST])

    @property
    def closed(self) -> bool:
        return self._closed.is_set()

    @property
    def others(self) -> list[int]:
        """The sides that are played from other screens."""
        return [side for side in (HOST, GUEST) if side != self.side and self.record.keys[side]]

    @property
    def trouble(self) -> str:
        """What is wrong with the folder or its files; empty if nothing is."""
        hangs = monotonic() - self._synced > SILENCE / 2 and self._syncing.locked()
        reason = self.folder.trouble("it does not answer") if hangs else self._unreachable
        if reason:
            return f"{reason} Nothing is lost: play goes on when it is back."
        return next(iter(self._faults.values()), "")

    @property
    def absence(self) -> str:
        """Who has left or is away, in a sentence; empty if nobody."""
        for side in self.others:
            if self.requests_of(side).left:
                return f"{self.record.names[side]} has left the table."
            if monotonic() - self._heard[side] > SILENCE:
                return f"{self.record.names[side]} is away. The seat is kept."
        return ""

    @property
    def undo_wanted(self) -> int | None:
        """The number of moves that the other side asks to go back to."""
        mine = self.record
        theirs = None if self.side is None else self._sides.get(1 - self.side)
        if theirs is None or theirs.progress != mine.progress or self._game.over:
            return None
        count = theirs.requests.undo
        if (
            count is None
            or count >= len(mine.moves)
            or theirs.requests.asked <= mine.requests.refused
        ):
            return None
        # Of two requests that cross, the one that goes further back is answered first.
        return count if mine.requests.undo is None or count < mine.requests.undo else None

    def requests_of(self, side: int) -> Requests:
        theirs = self.record if side == self.side else self._sides.get(side)
        return theirs.requests if theirs and theirs.round == self.record.round else Requests()

    def play(self, move: Any) -> None:
        """Play a move or its text, if it is your turn. Raises `IllegalMove`."""

        def played(record: TableRecord) -> TableRecord:
            if record.resigned:
                raise IllegalMove("The game is over.")
            self._game.table.check_turn(self._game.state, self.seat)
            step = work_out(self._game.state, move)
            return record.with_moves([*record.moves, move_text(step.move)])

        self._act(played)

    def ask_undo(self) -> None:
        """Ask to take back your last move, and any answer to it."""

        def asked(record: TableRecord) -> TableRecord:
            if reason := self.why_no_undo():
                raise Refusal(reason)
            own = [n for n, step in enumerate(self._game.steps()) if self._is_own(step.before)]
            return record.requesting(undo=own[-1], asked=record.requests.asked + 1)

        self._act(asked)

    def why_no_undo(self) -> str:
        if not self._game.allows_undo:
            return "Undo is turned off in this game."
        if self._game.over:
            return "The game is over."
        if not self.joined:
            return "Nobody has joined who could agree."
        if self.record.requests.undo is not None or self.undo_wanted is not None:
            return "A request to undo is waiting for its answer."
        if not any(self._is_own(step.before) for step in self._game.steps()):
            return "You have no move to take back."
        return ""

    def answer_undo(self, agree: bool) -> None:
        """Say yes or no to the other side's request."""

        def answered(record: TableRecord) -> TableRecord:
            if (count := self.undo_wanted) is None:
                raise Refusal("Nobody is asking to undo.")
            if agree:
                return record.taken_back(count)
            return record.requesting(refused=self._sides[1 - record.side].requests.asked)

        self._act(answered)

    def resign(self) -> None:
        """Give up this game."""

        def resigned(record: TableRecord) -> TableRecord:
            if self._game.over or not self.joined:
                raise Refusal("There is no game under way to resign.")
            return record.resigned_by(record.side)

        self._act(resigned)

    def play_again(self) -> None:
        """Offer or accept another game, with sides swapped. It starts when both want it."""

        def offered(record: TableRecord) -> TableRecord:
            if not self._game.over:
                raise Refusal("This game is not over yet.")
            return record.requesting(again=True)

        self._act(offered)

    def leave(self) -> None:
        """Tell the other side that you have gone. The code still brings you back."""
        with suppress(IllegalMove):  # Whoever has no seat here has nothing to tell.
            self._act(lambda record: record.requesting(left=True))
        self._closed.set()

    def close(self) -> None:
        """Stop following the table. The seat is kept."""
        self._closed.set()

    def sit_down(self) -> None:
        """Take the seat, from any other screen that has it."""
        with self._game.lock:
            if self.side is not None:
                latest = self._sides[self.side] if self.displaced else self.record
                # The step is random so that two screens that sit down at once do not tie.
                sitting = latest.sitting + 1 + secrets.randbelow(2**20)
                self._adopt(replace(latest.requesting(left=False), sitting=sitting))
            self.displaced = False
        self._sync_soon()

    def beat(self) -> None:
        """Show that somebody is at this screen."""
        with self._game.lock:
            self.record = replace(self.record, beat=self.record.beat + 1)

    def sync(self) -> None:
        """Read both players' files, accept what is valid in them, and bring our own up to date."""
        with self._syncing:
            self._synced = monotonic()
            try:
                for side in HOST, GUEST:
                    self._read(side)
                with self._game.lock:
                    self._take_in()
                    record = self.record
                # This also mends a file that was damaged or deleted.
                if self._is_to_be_written(record):
                    self.folder.write(self.code, record)
                self._unreachable = ""
            except Unreachable as error:
                self._unreachable = str(error)
        news = self.record, dict(self._sides), self.trouble, self.absence, self.displaced
        if news != self._news:
            self._news = news
            self.on_news()

    def _poll(self) -> None:
        # Each new run of a notebook's cell leaves a displaced screen behind.
        while not self._closed.wait(max(POLL, BEAT) if self.displaced else POLL):
            self.sync()

    def _sync_soon(self) -> None:
        worker = threading.Thread(target=self.sync, daemon=True)
        worker.start()
        worker.join(PATIENCE)

    def _act(self, change: Callable[[TableRecord], TableRecord]) -> None:
        with self._game.lock:
            self.check_seated()
            self._adopt(change(self.record))
            self.beat()
        self._sync_soon()
        self.check_seated()  # Another screen may have taken the seat just before.

    def check_seated(self) -> None:
        if self.side is None:
            raise IllegalMove("You are watching this table.")
        if self.displaced:
            raise IllegalMove("You are now playing this game on another screen.")
        if self.closed:
            raise IllegalMove(f"You have left this table. Join {self.code} to come back.")

    def _read(self, side: int) -> None:
        try:
            data = self.folder.read(self.code, side)
            if side in self._bytes and data == self._bytes[side]:
                return
            self._bytes[side] = data
            self._faults.pop(side, None)
            if data is None:
                if side in self.others:
                    raise BadSave("it is missing")
                return
            old, new = self._sides.get(side), TableRecord.read(data, side)
            if old is None or (old.sitting, old.beat) != (new.sitting, new.beat):
                self._heard[side] = monotonic()
            self._sides[side] = new
        except BadSave as error:
            if side != self.side:
                self._faults[side] = self._fault(side, error)

    def _take_in(self) -> None:
        mine = self.record
        own_file = None if self.side is None else self._sides.get(self.side)
        if own_file and own_file.keys[own_file.side] == mine.keys[mine.side]:
            self.displaced = self.displaced or own_file.sitting > mine.sitting
            # The second: an earlier screen moved before it saw that it was displaced.
            if self.displaced or own_file.progress > mine.progress:
                mine = replace(own_file, sitting=mine.sitting, beat=mine.beat)
        if self._accepted == (mine, self._sides):
            return
        others = [each for each in self._sides.values() if each.side != self.side]
        if self.side is None and others:
            # Both sides have accepted what the one that is behind says.
            mine, *others = sorted(others, key=lambda record: (record.progress, record.side))
        self._faults.pop(None, None)
        try:
            for theirs in others:
                mine = accept(mine, theirs, mine.save.setup_like(self._game.setup))
            self._adopt(mine)
        except Exception as error:  # The rules may be anybody's, and the table must outlast them.
            self._faults[None] = self._fault(others[0].side if others else mine.side, error)
        self._accepted = self.record, dict(self._sides)

    def _is_to_be_written(self, record: TableRecord) -> bool:
        if self.side is None or self.displaced:
            return False
        return self._bytes.get(self.side) != record.to_bytes()

    def _adopt(self, record: TableRecord) -> None:
        """Bring the game to this record: move by move where it can be, so that boards animate."""
        game, old = self._game, self.record
        self.record = record
        try:
            known = common_length(old.moves, record.moves)
            same_game = (old.round, old.names) == (record.round, record.names)
            if not same_game or (known < len(old.moves) and not game.allows_undo):
                self._open(record)
            elif old.moves != record.moves:
                game.keep_playing()
                game.seek(known)
                for move in record.moves[known:]:
                    game.play(move)
        except BaseException:
            self.record = old
            self._open(old)
            raise
        if record.resigned:
            game.quit()
        was_asking = old.requests.undo is not None and old.progress[:2] == record.progress[:2]
        if was_asking and record.requests.undo is None:
            self.undo_refused_at = record.progress

    def _open(self, record: TableRecord) -> None:
        self._game.open(record.to_bytes())

    def _is_own(self, state: Any) -> bool:
        return turn_of(state) == self.seat

    def _fault(self, side: int, error: Exception) -> str:
        reason = str(error).rstrip(".") if isinstance(error, ValueError) else repr(error)
        name = self.record.names[side]
        return f"{name}'s file cannot be used: {reason}. The game here is unchanged."
