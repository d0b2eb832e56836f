"""The arcade's addresses, and the screen that each one shows. See docs/internals/protocol.md."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from hexwidgets import games, online
from hexwidgets._common.checks import short_repr
from hexwidgets.arcade.challenge import Challenge, ChallengeDeal
from hexwidgets.arcade.dailies import DAY, Daily, DailyResults, read_date
from hexwidgets.arcade.messages import StoredGame
from hexwidgets.engine import Game
from hexwidgets.games.spec import GameSpec, Purpose
from hexwidgets.widget import Records

HOME, FRIEND = "home", "friend"
# These two are commands, which end at another address.
INTRO, AGAIN = "intro/", "again"


@dataclass(eq=False)
class LobbyScreen:
    """The screen for playing a friend. `content` is what `online.lobby` returns."""

    address: str
    content: Any
    title = "Play a friend"


@dataclass(eq=False)
class GameScreen:
    """A screen whose `content` is a game."""

    address: str
    content: Game[Any, Any]
    spec: GameSpec
    # The deal that a daily or a code has fixed.
    deal: ChallengeDeal | None = None
    challenge: Challenge | None = None
    # Whether an introduction or the campaign has the game's board.
    lent: bool = False

    @property
    def is_campaign(self) -> bool:
        return self.address == self.spec.campaign_address

    @property
    def is_free_play(self) -> bool:
        return self.address == self.spec.address

    @property
    def title(self) -> str:
        return "Campaign" if self.is_campaign else self.spec.title

    def is_up_to(self, stored: StoredGame) -> bool:
        """Whether this screen has a stored game, and no other board has changed that since."""
        identity = self.content.identity
        return stored["branches"][-1] == identity.branch or stored["version"] == identity.source


ArcadeScreen = GameScreen | LobbyScreen


def identity_at(address: str) -> str:
    """The identity of the game at a daily's or a code's address, which is that address.

    The code of a daily leads to the daily's own game.
    """
    page, _, code = address.partition("/")
    daily = Daily.of(Challenge(code).deal) if page == "code" else None
    return daily.address if daily else address


def find(
    address: str, records: Records, dailies: DailyResults
) -> tuple[str, Callable[[], ArcadeScreen]]:
    """An address in its one spelling, and a function that makes its screen. Raises `ValueError`."""
    match address.split("/", 1):
        case ["daily", rest]:
            daily = _daily_at(rest, dailies)
            return daily.address, partial(_dealt_screen, daily.address, daily.deal, "daily")
        case ["code", text] if online.is_table_code(text):
            return find(f"{FRIEND}/{''.join(text.split())}", records, dailies)
        case ["code", text]:
            challenge = Challenge(text)
            address = f"code/{challenge.code}"
            return address, partial(_dealt_screen, address, challenge.deal, "challenge", challenge)
        case ["table", seated_at]:
            return address, lambda: LobbyScreen(address, online.lobby(seated_at, go_back=True))
        case ["friend", *code]:
            return address, lambda: LobbyScreen(address, online.lobby(*code))
    for spec in games.all_specs():
        if address and address in (spec.address, spec.campaign_address):
            return address, partial(_own_screen, address, spec, records)
    raise ValueError(f"The arcade has no page called {short_repr(address)}.")


def _daily_at(text: str, dailies: DailyResults) -> Daily:
    name, _, date = text.partition("/")
    if (spec := games.main_specs().get(name)) is None:
        raise ValueError(f"There is no daily challenge called {short_repr(name)}.")
    today = read_date(dailies.today)
    daily = Daily(spec, read_date(date) if date else today)
    if daily.date - today > DAY:
        raise ValueError(f"The challenge of {daily.day} {daily.date.year} is not out yet.")
    return daily


def _dealt_screen(
    address: str, deal: ChallengeDeal, purpose: Purpose, challenge: Challenge | None = None
) -> GameScreen:
    game = deal.new_game()
    deal.spec.prepare(game, purpose)
    return GameScreen(address, game, deal.spec, deal, challenge)


def _own_screen(address: str, spec: GameSpec, records: Records) -> GameScreen:
    """One of a game's own pages: free play as the player last chose it, or the campaign."""
    remembered = spec.remembered(records) if address == spec.address else {}
    game = spec.new(**(remembered or spec.first_arguments))
    spec.prepare(game, "free play")
    return GameScreen(address, game, spec)
