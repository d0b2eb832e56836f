"""What each of the arcade's addresses shows. docs/arcade.md lists them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from hexwidgets import online
from hexwidgets._common.checks import short_repr
from hexwidgets.arcade import puzzle_progress
from hexwidgets.arcade.challenge import Challenge
from hexwidgets.arcade.dailies import DAY, Daily, Diary, read_date
from hexwidgets.arcade.deals import CONTESTS
from hexwidgets.engine import Game
from hexwidgets.games import GAMES, stack, unscramble, vertex
from hexwidgets.widget import Records

HOME, CAMPAIGN, PUZZLES, FRIEND = "home", "campaign", "puzzles", "friend"
# These two are acts, which end at another address.
INTRO, AGAIN = "intro/", "again"
MODULES: dict[str, Any] = {"unscramble": unscramble, "stack": stack, "vertex": vertex}
# Where each kind of game is played when it is no challenge.
FREE_PLAY = {**{name: name for name in GAMES}, "vertex puzzle": PUZZLES}
_GENTLE: dict[str, dict[str, Any]] = {
    "unscramble": {"level": 1},
    "stack": {"preset": "easy"},
    "vertex": {"opponent": "easy"},
}


@dataclass(eq=False)
class Screen:
    """`content` is a game, or anything else with a `widget` and `close`."""

    address: str
    title: str
    content: Any
    challenge: Challenge | None = None
    # Whether an introduction or the campaign has the game's board.
    lent: bool = False

    @property
    def section(self) -> str:
        return self.address.partition("/")[0]

    @property
    def game(self) -> Game[Any, Any] | None:
        return self.content if isinstance(self.content, Game) else None


def find(address: str, records: Records, diary: Diary) -> tuple[str, Callable[[], Screen]]:
    """An address in its one spelling, and how to make its screen. Raises `ValueError`."""
    match address.split("/", 1):
        case ["daily", rest]:
            daily = _daily_at(rest, diary)
            return daily.address, partial(_daily_screen, daily)
        case ["code", text] if online.is_table_code(text):
            return find(f"{FRIEND}/{''.join(text.split())}", records, diary)
        case ["code", text]:
            challenge = Challenge(text)
            return f"code/{challenge.code}", partial(_challenge_screen, challenge)
        case ["friend", *code]:
            return address, lambda: Screen(address, "Play a friend", online.lobby(*code))
        case ["campaign"]:
            return address, lambda: Screen(address, "Campaign", unscramble.new(level=1))
        case ["puzzles"]:
            options = puzzle_progress.remembered(records)
            return address, lambda: _game_screen(address, vertex.puzzle(**options))
        case [name] if name in GAMES:
            return address, lambda: _game_screen(address, _free_game(name, records))
    raise ValueError(f"The arcade has no page called {short_repr(address)}.")


def _free_game(name: str, records: Records) -> Game[Any, Any]:
    game: Game[Any, Any] = MODULES[name].new(
        **(MODULES[name].progress.remembered(records) or _GENTLE[name])
    )
    return game


def _daily_at(text: str, diary: Diary) -> Daily:
    folder, _, date = text.partition("/")
    if folder not in GAMES:
        raise ValueError(f"There is no daily challenge called {short_repr(folder)}.")
    today = read_date(diary.today)
    daily = Daily(folder, read_date(date) if date else today)
    if daily.date - today > DAY:
        raise ValueError(f"The challenge of {daily.day} {daily.date.year} is not out yet.")
    return daily


def _daily_screen(daily: Daily) -> Screen:
    only_this = {"endless": False} if daily.folder == "vertex" else {}
    return _game_screen(daily.address, daily.deal.new_game(**only_this))


def _challenge_screen(challenge: Challenge) -> Screen:
    game = challenge.new_game()
    if isinstance(game, vertex.Game):
        game.view.in_menu = False  # The code has chosen.
    return _game_screen(f"code/{challenge.code}", game, challenge)


def _game_screen(address: str, game: Game[Any, Any], challenge: Challenge | None = None) -> Screen:
    return Screen(address, CONTESTS[game.setup.name].title, game, challenge)
