"""The daily challenges, and what the browser's records say of them."""

import datetime
from dataclasses import dataclass
from typing import Any, NamedTuple

from hexwidgets._common.checks import one_of, short_repr
from hexwidgets.arcade.deals import CONTESTS, Deal, Result
from hexwidgets.engine import Game
from hexwidgets.games import GAMES
from hexwidgets.widget import Records

DAY = datetime.timedelta(days=1)
_PICTURES = ("balloons", "koi", "harbor", "window")
_OPERATORS = ("ring", "even", "odd", "triad")
# From Monday to Sunday.
_SIDES_AND_SCRAMBLES = ((4, 3), (5, 5), (5, 5), (5, 5), (5, 5), (7, 9), (7, 9))
_DIFFICULTIES = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


class Entry(NamedTuple):
    """The first finish of a daily. It is assisted if any attempt was."""

    value: int
    assisted: bool
    attempts: int
    symbols: str

    @property
    def result(self) -> Result:
        """A second attempt has seen the deal, which is help too."""
        return Result(self.value, self.assisted or self.attempts > 1)


@dataclass(frozen=True)
class Daily:
    """One game's challenge on one date. The date is its seed, so a deal shows which daily it is."""

    folder: str
    date: datetime.date

    @classmethod
    def played_in(cls, game: Game[Any, Any]) -> "Daily | None":
        """However the game was reached: by its card, Resume, a file or a code."""
        try:
            date = datetime.date.fromisoformat(str(game.seed))
        except ValueError:
            return None
        daily = cls(CONTESTS[game.setup.name].folder, date)
        return daily if daily.deal.is_played_in(game) else None

    @property
    def deal(self) -> Deal:
        seed = int(self.date.isoformat().replace("-", ""))
        weekday = self.date.weekday()
        if self.folder == "stack":
            return Deal("stack", {"preset": "normal"}, seed)
        if self.folder == "vertex":
            puzzle = {"difficulty": _DIFFICULTIES[weekday], "lattice": "square"}
            return Deal("vertex puzzle", puzzle, seed)
        side, scramble = _SIDES_AND_SCRAMBLES[weekday]
        image = _PICTURES[self.date.toordinal() % len(_PICTURES)]
        board = {"shape": "parallelogram", "width": side, "height": side, "operators": _OPERATORS}
        return Deal("unscramble", {"image": image, "scramble": scramble, **board}, seed)

    @property
    def address(self) -> str:
        """In the arcade; and the name of its record."""
        return f"daily/{self.folder}/{self.date}"

    @property
    def day(self) -> str:
        return f"{self.date.day} {_MONTHS[self.date.month - 1]}"

    def in_words(self, entry: Entry) -> str:
        words = self.deal.in_words(Result(entry.value, entry.assisted))
        return words if entry.attempts == 1 else f"{words}, attempt {entry.attempts}"


class Diary:
    """Only a daily's first finish is kept. Each fact is a record, so that two tabs add up."""

    def __init__(self, records: Records) -> None:
        self._records = records
        # The browser's date, once it has said.
        self.today: datetime.date | None = None

    def entry(self, daily: Daily) -> Entry | None:
        match self._records.get(daily.address):
            case [int(value), bool(assisted), int(attempts), str(symbols)]:
                return Entry(value, assisted, attempts, symbols)
        return None

    def attempts(self, daily: Daily) -> int:
        """How many have been begun, until one is finished."""
        attempts = self._records.get(f"attempts/{daily.address}")
        return len(attempts) if isinstance(attempts, list) else 0

    def is_open(self, daily: Daily) -> bool:
        """A day either way: for a game that runs past midnight, and a friend further east."""
        near = self.today is not None and abs(daily.date - self.today) <= DAY
        return near and self.entry(daily) is None

    def note(self, game: Game[Any, Any], begun: bool) -> None:
        """Keep up with a game, if it is a daily. It has `begun` if that was its first move."""
        daily = Daily.played_in(game)
        if daily is None or not self.is_open(daily):
            return
        records = self._records
        attempts = f"attempts/{daily.address}"
        helped = f"helped/{daily.address}"
        # A file may bring a game from another browser, but not a finished one.
        if begun or (game.started and not game.over and not self.attempts(daily)):
            records.include(attempts, game.identity)
        if game.assisted:  # Restart would forget it.
            records.set(helped, True)
        result = None if game.has_quit else daily.deal.result_of(game)
        if result and self.attempts(daily):
            symbols = daily.deal.contest.symbols(game)
            entry = Entry(result.value, bool(records.get(helped)), self.attempts(daily), symbols)
            records.set_once(daily.address, entry)
            records.set(attempts, None)
            records.set(helped, None)

    def streak(self, folder: str) -> list[Entry]:
        """The unbroken days up to now. Today does not break it until it has passed."""
        if (date := self.today) is None:
            return []
        if not self.entry(Daily(folder, date)):
            date -= DAY
        entries = []
        while entry := self.entry(Daily(folder, date)):
            entries.append(entry)
            date -= DAY
        return entries

    def streak_in_words(self, folder: str) -> str:
        entries = self.streak(folder)
        helped = sum(entry.result.assisted for entry in entries)
        words = f"{len(entries)}-day streak" + (f" ({helped} assisted)" if helped else "")
        return words if entries else ""

    def week(self, folder: str) -> list[tuple[str, str]]:
        """The last seven days, each an initial and "done", "assisted" or ""."""
        dates = [self.today - DAY * ago for ago in reversed(range(7))] if self.today else []
        return [("MTWTFSS"[date.weekday()], self._mark(Daily(folder, date))) for date in dates]

    def _mark(self, daily: Daily) -> str:
        if (entry := self.entry(daily)) is None:
            return ""
        return "assisted" if entry.result.assisted else "done"


def daily(game: str, date: datetime.date | str | None = None) -> Game[Any, Any]:
    """A game's daily challenge: by default, that of this computer's date.

    >>> daily("stack", "2026-03-14").seed
    20260314
    """
    return Daily(one_of("game", game, GAMES), read_date(date)).deal.new_game()


def read_date(date: datetime.date | str | None) -> datetime.date:
    if date is None:
        return datetime.date.today()
    if isinstance(date, datetime.date):
        return datetime.date(date.year, date.month, date.day)
    try:
        return datetime.date.fromisoformat(date.strip())
    except (AttributeError, ValueError):
        raise ValueError(
            f"date must be a date or like '2026-03-14', not {short_repr(date)}"
        ) from None
