"""The front page's cards, and the pictures on them."""

import base64
import io
from functools import cache
from typing import NamedTuple

from hexwidgets import games
from hexwidgets._common.templates import render
from hexwidgets._common.words import capitalized, count_of
from hexwidgets.arcade.bookmarks import Bookmarks
from hexwidgets.arcade.dailies import Daily, DailyResults, read_date
from hexwidgets.arcade.messages import StoredGame
from hexwidgets.games.spec import GameSpec
from hexwidgets.widget import Records

_MOST_RESUMES = 6
_COVER_WIDTH = 720


class GameLink(NamedTuple):
    """A small card that leads to a game. `entry` is the stored game to go on with, or empty."""

    spec: GameSpec
    address: str
    entry: str
    text: str
    label: str = "Resume"
    is_done: bool = False


def front_page(records: Records, dailies: DailyResults, bookmarks: Bookmarks) -> str:
    """The games to go on with, a card for each game, and today's challenges, as HTML."""
    todays = [_daily_link(daily, dailies, bookmarks) for daily in dailies.todays()]
    resumes = [
        _resume_link(address, stored)
        for address, stored in bookmarks.newest().items()
        if not stored["finished"] and all(address != link.address for link in todays)
    ]
    return render(
        "arcade/web/front.html",
        resumes=resumes[:_MOST_RESUMES],
        specs=games.main_specs().values(),
        todays=todays,
        records=records,
        dailies=dailies,
    )


@cache
def cover_url(spec: GameSpec) -> str:
    """A game's cover, as a data URL."""
    file = io.BytesIO()
    spec.cover().to_image(_COVER_WIDTH).save(file, "JPEG", quality=88, subsampling=0)
    return f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"


def _daily_link(daily: Daily, dailies: DailyResults, bookmarks: Bookmarks) -> GameLink:
    finish, stored = dailies.finish(daily), bookmarks.of_challenge(daily.address)
    label, text = "Play", str(daily.deal)
    if finish:
        label, text = "Result", daily.in_words(finish)
    elif stored and not stored["finished"]:
        label, text = "Resume", f"{text}: begun"
    entry = stored["id"] if stored else ""
    return GameLink(daily.spec, daily.address, entry, capitalized(text), label, bool(finish))


def _resume_link(address: str, stored: StoredGame) -> GameLink:
    spec = games.get_spec(stored["kind"])
    text = count_of(stored["progress"], "move")
    match address.split("/"):
        case ["daily", _, date]:
            text = f"Daily of {Daily(spec, read_date(date)).day}, {text}"
        case ["code", _]:
            text = f"Challenge, {text}"
        case _ if spec.variant_of:
            text = f"{spec.short_title}, {text}"
    return GameLink(games.main_spec(spec), address, stored["id"], text)
