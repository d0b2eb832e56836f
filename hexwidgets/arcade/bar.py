"""The bar above a board, and the card with a result to copy, as data for the browser."""

from typing import Any

from hexwidgets._common.words import capitalized
from hexwidgets.arcade.challenge import Challenge
from hexwidgets.arcade.codes import write_code
from hexwidgets.arcade.dailies import Daily, Diary, Entry, read_date
from hexwidgets.arcade.deals import Deal, Result
from hexwidgets.arcade.front import SHORT_TITLES, link, streak
from hexwidgets.arcade.messages import Bar, Link, Share
from hexwidgets.arcade.screens import AGAIN, HOME, Screen
from hexwidgets.engine import Game
from hexwidgets.games import GAMES, unscramble

_VERDICTS = {"won": "You beat it!", "tied": "A tie!", "lost": "Not this time"}
_HELPED_VERDICTS = {"won": "You beat it, with help", "tied": "A tie, with help"}


def bar_for(screen: Screen, diary: Diary) -> Bar:
    plain = Bar(title=screen.title, text="", share=None)
    if screen.game is None or screen.lent:
        return plain
    game, daily = screen.game, Daily.played_in(screen.game)
    if screen.challenge and screen.challenge.to_beat:
        entry = diary.entry(daily) if daily else None
        return _challenge_bar(screen.challenge, screen.challenge.to_beat, game, entry)
    if daily:
        return _daily_bar(daily, game, diary)
    try:
        deal = Deal.of(game)
    except ValueError:  # It has no code, as with two people at one board.
        return plain
    return Bar(title=screen.title, text=str(deal), share=_invitation(deal, game))


def _invitation(deal: Deal, game: Game[Any, Any]) -> Share:
    result = deal.result_of(game)
    share = _share(deal, result, _symbols(deal, game))
    line = "Whoever enters this code in the arcade gets the same deal"
    share["label"] = share["title"] = "Challenge a friend"
    share["lines"] = [f"{line}{', and your result to beat' if result else ''}."]
    if isinstance(game, unscramble.Game) and not isinstance(game.setup.source, str):
        share["lines"].append("Your photo is not sent: they play on a built-in picture.")
    return share


def _challenge_bar(
    challenge: Challenge, to_beat: Result, game: Game[Any, Any], entry: Entry | None
) -> Bar:
    """On a daily's deal, the result that counts is the daily's own."""
    deal = challenge.deal
    target = f"To beat: {challenge.deal.in_words(to_beat)}"
    bar = Bar(title=f"Challenge: {deal.contest.title}", text=target, share=None)
    if entry is None and not game.over:
        return bar
    result = entry.result if entry else deal.result_of(game)
    symbols = entry.symbols if entry else _symbols(deal, game)
    share = _share(deal, result, symbols)
    verdict = deal.verdict(result, to_beat)
    helped = verdict != "lost" and result is not None and result.assisted
    share["title"] = (_HELPED_VERDICTS if helped else _VERDICTS)[verdict]
    yours = deal.in_words(result) if result else "no win"
    share["lines"] = [f"{'Your daily' if entry else 'You'}: {yours}", target]
    share["occasion"] = f"{challenge.code} {'' if entry else game.identity} {result}"
    share["links"] = [] if entry else [link("Try again", AGAIN)]
    bar["share"] = share
    return bar


def _daily_bar(daily: Daily, game: Game[Any, Any], diary: Diary) -> Bar:
    title, entry = _daily_title(daily), diary.entry(daily)
    if entry:
        text = f"Your result{'' if game.over else ' stands'}: {daily.in_words(entry)}"
        return Bar(title=title, text=text, share=_daily_share(daily, entry, diary))
    attempt = diary.attempts(daily) if game.started else diary.attempts(daily) + 1
    if not diary.is_open(daily) or (game.over and not game.has_quit):
        text = "Practice: this does not count for a streak"
    elif game.has_quit:
        text = "It counts only if you play to the end"
    else:
        text = f"Attempt {attempt}" if attempt > 1 else "Your first finish counts"
    return Bar(title=title, text=text, share=None)


def _daily_share(daily: Daily, entry: Entry, diary: Diary) -> Share:
    deal, words = daily.deal, daily.in_words(entry)
    share = _share(deal, entry.result, entry.symbols)
    share["heading"] = _daily_title(daily)
    share["title"] = capitalized(words)
    share["occasion"] = daily.address
    share["streak"] = streak(daily.folder, diary)
    share["links"] = _next_daily(diary)
    lines = [
        f"hexwidgets daily, {daily.day} {daily.date.year}",
        f"{SHORT_TITLES[daily.folder]}: {words} {entry.symbols}".strip(),
        diary.streak_in_words(daily.folder),
        f"Beat it: {share['code']}",
    ]
    share["text"] = "\n".join(filter(None, lines))
    return share


def _daily_title(daily: Daily) -> str:
    return f"Daily {SHORT_TITLES[daily.folder]}, {daily.day}"


def _next_daily(diary: Diary) -> list[Link]:
    for folder in GAMES:
        if diary.entry(daily := Daily(folder, read_date(diary.today))) is None:
            return [link(f"Next: {SHORT_TITLES[folder]}", daily.address)]
    return [link("Arcade", HOME)]


def _symbols(deal: Deal, game: Game[Any, Any]) -> str:
    return deal.contest.symbols(game) if deal.result_of(game) else ""


def _share(deal: Deal, result: Result | None, symbols: str) -> Share:
    heading = f"{deal.contest.title}: {deal}"
    code = write_code(deal, result)
    lines = [f"Play it: {code}"]
    if result:
        lines = [f"{deal.in_words(result)} {symbols}".strip(), f"Beat it: {code}"]
    return Share(
        label="Result",
        occasion="",
        heading=heading,
        title="",
        symbols=symbols,
        lines=[],
        streak=None,
        code=code,
        text="\n".join(["hexwidgets challenge", heading, *lines]),
        links=[],
    )
