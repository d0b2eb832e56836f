"""The bar above a board, and its card with a result and a code to share."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from hexwidgets._common.templates import render
from hexwidgets._common.words import capitalized
from hexwidgets.arcade.challenge import Challenge, ChallengeDeal, ChallengeResult, write_code
from hexwidgets.arcade.dailies import Daily, DailyFinish, DailyResults
from hexwidgets.arcade.messages import ShareCard, TitleBar
from hexwidgets.arcade.screens import AGAIN, HOME, ArcadeScreen, GameScreen
from hexwidgets.engine import Game

_VERDICTS = {"won": "You beat it!", "tied": "A tie!", "lost": "Not this time"}
_HELPED_VERDICTS = {"won": "You beat it, with help", "tied": "A tie, with help"}
_render_result = partial(render, "arcade/web/result.html")


def bar_for(screen: ArcadeScreen, dailies: DailyResults) -> TitleBar:
    """The bar for a screen as it now stands."""
    plain = TitleBar(title=screen.title, text="", share=None)
    if not isinstance(screen, GameScreen) or screen.lent:
        return plain
    game, daily = screen.content, Daily.played_in(screen.content)
    if screen.challenge and screen.challenge.to_beat:
        finish = dailies.finish(daily) if daily else None
        return _challenge_bar(screen.challenge, screen.challenge.to_beat, game, finish)
    if daily:
        return _daily_bar(daily, game, dailies)
    try:
        deal = ChallengeDeal.of(game)
        return TitleBar(title=screen.title, text=str(deal), share=_invitation(deal, game))
    except ValueError:  # It has no code, as with two people at one board.
        return plain


def _invitation(deal: ChallengeDeal, game: Game[Any, Any]) -> ShareCard:
    result = deal.result_of(game)
    line = "Whoever enters this code in the arcade gets the same deal"
    lines = [f"{line}{', and your result to beat' if result else ''}."]
    lines += deal.spec.code_notes(game.setup)
    symbols = deal.spec.symbols(game) if result else ""
    return _code_card(deal, result, symbols, "Challenge a friend", lines)


def _challenge_bar(
    challenge: Challenge, to_beat: ChallengeResult, game: Game[Any, Any], finish: DailyFinish | None
) -> TitleBar:
    """The bar of a code with a result to beat. On a daily's deal, the daily's `finish` counts."""
    deal = challenge.deal
    target = f"To beat: {deal.in_words(to_beat)}"
    bar = TitleBar(title=f"Challenge: {deal.spec.title}", text=target, share=None)
    if finish is None and not game.over:
        return bar
    result: ChallengeResult | None
    if finish:
        result, symbols = finish.result, finish.symbols
    else:
        result = deal.result_of(game)
        symbols = deal.spec.symbols(game) if result else ""
    verdict = deal.verdict(result, to_beat)
    helped = verdict != "lost" and result is not None and result.assisted
    title = (_HELPED_VERDICTS if helped else _VERDICTS)[verdict]
    yours = f"{'Your daily' if finish else 'You'}: {deal.in_words(result) if result else 'no win'}"
    share = bar["share"] = _code_card(deal, result, symbols, title, [yours, target])
    share["label"] = "Result"
    share["occasion"] = f"{challenge.code} {'' if finish else game.identity.branch} {result}"
    share["link"] = None if finish else ("Try again", AGAIN)
    return bar


def _code_card(
    deal: ChallengeDeal,
    result: ChallengeResult | None,
    symbols: str,
    title: str,
    lines: Sequence[str],
) -> ShareCard:
    """A card that shows the code for a deal and a result."""
    heading, code = f"{deal.spec.title}: {deal}", write_code(deal, result)
    message = [f"Play it: {code}"]
    if result:
        message = [f"{deal.in_words(result)} {symbols}".strip(), f"Beat it: {code}"]
    return ShareCard(
        label=title,
        occasion="",
        title=title,
        html=_render_result(heading=heading, title=title, symbols=symbols, lines=lines, code=code),
        text="\n".join(["hexwidgets challenge", heading, *message]),
        link=None,
        is_daily=False,
    )


def _daily_bar(daily: Daily, game: Game[Any, Any], dailies: DailyResults) -> TitleBar:
    title = f"Daily {daily.spec.short_title}, {daily.day}"
    if finish := dailies.finish(daily):
        text = f"Your result{'' if game.over else ' stands'}: {daily.in_words(finish)}"
        return TitleBar(title=title, text=text, share=_daily_card(title, daily, finish, dailies))
    attempt = dailies.attempts(daily) if game.started else dailies.attempts(daily) + 1
    if not dailies.is_open(daily) or (game.over and not game.has_quit):
        text = "Practice: this does not count for a streak"
    elif game.has_quit:
        text = "It counts only if you play to the end"
    else:
        text = f"Attempt {attempt}" if attempt > 1 else "Your first finish counts"
    return TitleBar(title=title, text=text, share=None)


def _daily_card(
    heading: str, daily: Daily, finish: DailyFinish, dailies: DailyResults
) -> ShareCard:
    """A card that shows a daily's result and the streak, and leads to the next daily."""
    words, symbols = daily.in_words(finish), finish.symbols
    title = capitalized(words)
    message = [
        f"hexwidgets daily, {daily.day} {daily.date.year}",
        f"{daily.spec.short_title}: {words} {symbols}".strip(),
        dailies.streak(daily.spec),
        f"Beat it: {write_code(daily.deal, finish.result)}",
    ]
    left = (each for each in dailies.todays() if not dailies.finish(each))
    links = ((f"Next: {each.spec.short_title}", each.address) for each in left)
    return ShareCard(
        label="Result",
        occasion=daily.address,
        title=title,
        html=_render_result(
            heading=heading, title=title, symbols=symbols, lines=[], daily=daily, dailies=dailies
        ),
        text="\n".join(filter(None, message)),
        link=next(links, ("Arcade", HOME)),
        is_daily=True,
    )
