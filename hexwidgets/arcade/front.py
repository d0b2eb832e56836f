"""The front page's cards, and the pictures on them."""

import base64
import io
from functools import cache
from typing import NamedTuple

from hexwidgets import games, online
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
    newest = bookmarks.newest()
    todays = [_daily_link(daily, dailies, newest.get(daily.address)) for daily in dailies.todays()]
    resumes = [
        GameLink(games.get_spec(table.save.game), f"table/{code}", "", f"Table {code}")
        for code, table in online.tables_in_play(records).items()
    ]
    resumes += filter(None, (_resume_link(stored, dailies) for stored in newest.values()))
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


def _daily_link(daily: Daily, dailies: DailyResults, stored: StoredGame | None) -> GameLink:
    finish = dailies.finish(daily)
    label, text = "Play", str(daily.deal)
    if finish:
        label, text = "Result", daily.in_words(finish)
    elif stored and not stored["finished"]:
        label, text = "Resume", f"{text}: begun"
    entry = stored["id"] if stored else ""
    return GameLink(daily.spec, daily.address, entry, capitalized(text), label, bool(finish))


def _resume_link(stored: StoredGame, dailies: DailyResults) -> GameLink | None:
    """The link to a stored game; None if it has ended, or has a card among today's dailies."""
    if stored["finished"]:
        return None
    spec = games.get_spec(stored["kind"])
    address, text = spec.address, count_of(stored["progress"], "move")
    match stored["identity"].split("/"):
        case ["daily", _, date]:
            daily = Daily(games.main_spec(spec), read_date(date))
            if daily.date == dailies.today or dailies.finish(daily):
                return None
            address, text = daily.address, f"Daily of {daily.day}, {text}"
        case ["code", _]:
            address, text = stored["identity"], f"Challenge, {text}"
        case _ if spec.variant_of:
            text = f"{spec.short_title}, {text}"
    return GameLink(games.main_spec(spec), address, stored["id"], text)
