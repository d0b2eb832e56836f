"""The daily challenges, and the player's results and streaks in them."""

import datetime
from dataclasses import dataclass
from typing import Any, NamedTuple

from hexwidgets import games
from hexwidgets._common.checks import one_of, short_repr
from hexwidgets.arcade.challenge import ChallengeDeal, ChallengeResult
from hexwidgets.engine import Game
from hexwidgets.games.spec import GameSpec
from hexwidgets.widget import Records

DAY = datetime.timedelta(days=1)
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


class DailyFinish(NamedTuple):
    """The first finish of a daily, as it is stored. It is assisted if any attempt was."""

    value: int
    assisted: bool
    attempts: int
    symbols: str

    @property
    def result(self) -> ChallengeResult:
        """The result for others to beat. Having seen the deal in an earlier attempt is help too."""
        return ChallengeResult(self.value, self.assisted or self.attempts > 1)


@dataclass(frozen=True)
class Daily:
    """One game's challenge on one date. The date is its seed, so a deal shows which daily it is."""

    spec: GameSpec
    date: datetime.date

    @classmethod
    def played_in(cls, game: Game[Any, Any]) -> "Daily | None":
        """The daily that a game is, whether it came from its card, Resume, a file or a code."""
        try:
            return cls.of(ChallengeDeal.of(game))
        except ValueError:
            return None

    @classmethod
    def of(cls, deal: ChallengeDeal) -> "Daily | None":
        """The daily that has this deal, if any."""
        try:
            date = datetime.date.fromisoformat(str(deal.seed))
        except ValueError:
            return None
        daily = cls(games.main_spec(deal.spec), date)
        return daily if daily.deal.is_like(deal) else None

    @property
    def deal(self) -> ChallengeDeal:
        spec, arguments = self.spec.daily(self.date)
        return ChallengeDeal(spec, arguments, seed=int(self.date.isoformat().replace("-", "")))

    @property
    def address(self) -> str:
        """Its address in the arcade, which is also the name of its record."""
        return f"daily/{self.spec.name}/{self.date}"

    @property
    def day(self) -> str:
        """Its date as "14 Mar"."""
        return f"{self.date.day} {_MONTHS[self.date.month - 1]}"

    def in_words(self, finish: DailyFinish) -> str:
        words = self.deal.in_words(ChallengeResult(finish.value, finish.assisted))
        return words if finish.attempts == 1 else f"{words}, attempt {finish.attempts}"


class DailyResults:
    """The first finish of each daily, and the attempts before it, in the browser's records.

    Each fact is a record of its own, so that what two tabs write adds up.
    """

    def __init__(self, records: Records) -> None:
        self._records = records
        # The browser's date, once it has reported it.
        self.today: datetime.date | None = None

    def todays(self) -> list[Daily]:
        """Today's daily of each game."""
        return [Daily(spec, read_date(self.today)) for spec in games.main_specs().values()]

    def finish(self, daily: Daily) -> DailyFinish | None:
        """The first finish of a daily, if there has been one."""
        match self._records.get(daily.address):
            case [int(value), bool(assisted), int(attempts), str(symbols)]:
                return DailyFinish(value, assisted, attempts, symbols)
        return None

    def attempts(self, daily: Daily) -> int:
        """The number of attempts begun at a daily that is not yet finished."""
        attempts = self._records.get(f"attempts/{daily.address}")
        return len(attempts) if isinstance(attempts, list) else 0

    def is_open(self, daily: Daily) -> bool:
        """Whether a finish would count now.

        A day either way is allowed, for a game that runs past midnight and a friend further east.
        """
        near = self.today is not None and abs(daily.date - self.today) <= DAY
        return near and self.finish(daily) is None

    def update(self, game: Game[Any, Any], begun: bool) -> None:
        """Record how a game stands, if it is a daily. It has `begun` if that was its first move."""
        daily = Daily.played_in(game)
        if daily is None or not self.is_open(daily):
            return
        records = self._records
        attempts = f"attempts/{daily.address}"
        helped = f"helped/{daily.address}"
        # A file may bring a game from another browser, but not a finished one.
        if begun or (game.started and not game.over and not self.attempts(daily)):
            records.include(attempts, game.identity.branch)
        if game.assisted:  # An attempt in another tab would not know.
            records.set(helped, True)
        result = None if game.has_quit else daily.deal.result_of(game)
        if result and (count := self.attempts(daily)):
            symbols = daily.deal.spec.symbols(game)
            finish = DailyFinish(result.value, bool(records.get(helped)), count, symbols)
            records.set_once(daily.address, finish)
            records.set(attempts, None)
            records.set(helped, None)

    def streak(self, spec: GameSpec) -> str:
        """A game's run of finished days, in words. Today does not break it until it has passed."""
        date = read_date(self.today)
        if not self.finish(Daily(spec, date)):
            date -= DAY
        finishes = []
        while finish := self.finish(Daily(spec, date)):
            finishes.append(finish)
            date -= DAY
        helped = sum(finish.result.assisted for finish in finishes)
        words = f"{len(finishes)}-day streak" + (f" ({helped} assisted)" if helped else "")
        return words if finishes else ""

    def week(self, spec: GameSpec) -> list[tuple[str, DailyFinish | None]]:
        """The last seven days of a game's dailies, each as the day's initial and its finish."""
        dates = [read_date(self.today) - DAY * ago for ago in reversed(range(7))]
        return [("MTWTFSS"[date.weekday()], self.finish(Daily(spec, date))) for date in dates]


def daily(game: str, date: datetime.date | str | None = None) -> Game[Any, Any]:
    """A game's daily challenge: by default, that of this computer's date.

    >>> daily("stack", "2026-03-14").seed
    20260314
    """
    specs = games.main_specs()
    return Daily(specs[one_of("game", game, specs)], read_date(date)).deal.new_game()


def read_date(date: datetime.date | str | None) -> datetime.date:
    """A date from a date, a time or text; for None, this computer's."""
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
