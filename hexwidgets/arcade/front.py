"""The front page, as data for the browser to lay out."""

from hexwidgets._common.words import capitalized, count_of
from hexwidgets.arcade import puzzle_progress
from hexwidgets.arcade.bookmarks import Bookmarks
from hexwidgets.arcade.dailies import Daily, Diary, read_date
from hexwidgets.arcade.deals import CONTESTS
from hexwidgets.arcade.messages import DailyCard, Front, GameCard, Kept, Link, ResumeCard, Streak
from hexwidgets.arcade.screens import CAMPAIGN, FRIEND, INTRO, MODULES, PUZZLES
from hexwidgets.games import GAMES, vertex
from hexwidgets.games.unscramble.campaign_view import campaign_summary
from hexwidgets.widget import Records

SHORT_TITLES = {"unscramble": "Unscramble", "stack": "Stack 10", "vertex": "Vertex"}
_GOALS = {
    "unscramble": "Turn groups of tiles until the picture is whole.",
    "stack": "Make touching tiles add up to ten, and watch them cascade.",
    "vertex": "Get five in a row, on a board that grows as you play.",
}
_MOST_RESUMES = 6


def front_page(records: Records, diary: Diary, bookmarks: Bookmarks) -> Front:
    dailies = [Daily(folder, read_date(diary.today)) for folder in GAMES]
    todays = {daily.address for daily in dailies}
    resumes = [
        _resume_card(address, kept)
        for address, kept in bookmarks.newest().items()
        if not kept["finished"] and address not in todays
    ]
    return Front(
        games=[_game_card(folder, records) for folder in GAMES],
        dailies=[_daily_card(daily, diary, bookmarks) for daily in dailies],
        resumes=resumes[:_MOST_RESUMES],
    )


def link(label: str, address: str, entry: str = "") -> Link:
    return Link(label=label, address=address, entry=entry)


def streak(folder: str, diary: Diary) -> Streak:
    return Streak(words=diary.streak_in_words(folder), week=diary.week(folder))


def _game_card(folder: str, records: Records) -> GameCard:
    links, progress = [link("Play", folder)], [MODULES[folder].progress.summary(records)]
    if folder == "unscramble":
        links = [link("Play", CAMPAIGN), link("Free play", folder)]
        stars = {"Campaign": campaign_summary(records), "Levels": progress[0]}
        progress = [f"{where}: {text}" for where, text in stars.items() if text]
    elif folder == "vertex":
        links += [link("Puzzles", PUZZLES), link("Play a friend", FRIEND)]
        progress = [vertex.progress.wins_against(records, level) for level in vertex.LEVELS]
        progress.append(puzzle_progress.summary(records))
    return GameCard(
        name=folder,
        title=GAMES[folder],
        goal=_GOALS[folder],
        progress=list(filter(None, progress)),
        links=links,
        intro=link("How to play", INTRO + folder),
    )


def _daily_card(daily: Daily, diary: Diary, bookmarks: Bookmarks) -> DailyCard:
    entry = diary.entry(daily)
    kept = bookmarks.of_challenge(daily.address)
    label, text = "Play", str(daily.deal)
    if entry:
        label = "Result"
        text = daily.in_words(entry)
    elif kept and not kept["finished"]:
        label, text = "Resume", f"{text}: begun"
    return DailyCard(
        name=daily.folder,
        title=SHORT_TITLES[daily.folder],
        text=capitalized(text),
        done=entry is not None,
        streak=streak(daily.folder, diary),
        link=link(label, daily.address, kept["id"] if kept else ""),
    )


def _resume_card(address: str, kept: Kept) -> ResumeCard:
    folder = CONTESTS[kept["kind"]].folder
    text = count_of(kept["progress"], "move")
    match address.split("/"):
        case ["daily", _, date]:
            text = f"Daily of {Daily(folder, read_date(date)).day}, {text}"
        case ["code", _]:
            text = f"Challenge, {text}"
        case ["puzzles"]:
            text = f"Puzzle, {text}"
    return ResumeCard(name=folder, text=text, link=link(SHORT_TITLES[folder], address, kept["id"]))
