"""A tournament's tables, and their three forms: text, CSV and HTML. None holds a timing."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from markupsafe import Markup, escape

from hexwidgets._common.templates import render
from hexwidgets._common.words import count_of
from hexwidgets.arena.judge import Played
from hexwidgets.arena.standings import Standing
from hexwidgets.reading.csv_writer import csv_text


class CrossTableCell(NamedTuple):
    """A bot's result against one rival, or on one deal. `share` is from 0, the worst, to 1."""

    value: float | None
    text: str
    tip: str
    share: float
    games: list[int]
    forfeited: bool


@dataclass(frozen=True)
class TournamentSummary:
    """The contents of a tournament's tables. `points[a][b]` is what a took from b."""

    title: str
    games: Sequence[Played]
    standings: Sequence[Standing]
    points: dict[str, dict[str, float]]
    seconds: float

    @property
    def is_solo(self) -> bool:
        return len(self.games[0].names) == 1

    @property
    def facts(self) -> str:
        bots, games = count_of(len(self.standings), "bot"), count_of(len(self.games), "game")
        return f"{bots}, {games}, {self.seconds:g} s a move"

    @property
    def limit_note(self) -> str:
        stopped = [game for game in self.games if game.stopped]
        if not stopped:
            return ""
        verdict = "where the score stands" if self.is_solo else "which makes a draw"
        limit = count_of(min(len(game.moves) for game in stopped), "move")
        return f"{count_of(len(stopped), 'game')} reached the limit of {limit}, {verdict}."

    @cached_property
    def columns(self) -> list[str]:
        """The cross table's headings: the rivals or, with one seat, the deals."""
        if self.is_solo:
            return [f"deal {number + 1}" for number in range(self.games[-1].round + 1)]
        return [row.name for row in self.standings]

    @cached_property
    def cells(self) -> list[list[CrossTableCell | None]]:
        """A row for each bot, best first: its points from each rival, or its score on each deal."""
        if self.is_solo:
            return self._score_cells()
        names = self.columns
        return [[None if a == b else self._points_cell(a, b) for b in names] for a in names]

    @cached_property
    def forfeits(self) -> dict[str, dict[str, list[int]]]:
        """The numbers of the forfeited games, by bot and then by reason."""
        found: dict[str, dict[str, list[int]]] = {row.name: {} for row in self.standings}
        for number, game in enumerate(self.games):
            for name, reason in zip(game.names, game.forfeits, strict=True):
                if reason:
                    found[name].setdefault(reason, []).append(number)
        return {name: reasons for name, reasons in found.items() if reasons}

    def games_of(self, *names: str) -> list[int]:
        """The numbers of the games that exactly these bots played."""
        return self._by_bots[frozenset(names)]

    @cached_property
    def _by_bots(self) -> dict[frozenset[str], list[int]]:
        numbers = defaultdict(list)
        for number, game in enumerate(self.games):
            numbers[frozenset(game.names)].append(number)
        return numbers

    def _points_cell(self, name: str, rival: str) -> CrossTableCell:
        numbers = self.games_of(name, rival)
        points = self.points[name][rival]
        games = [self.games[number] for number in numbers]
        forfeited = any(game.forfeits[game.names.index(name)] for game in games)
        text = halves(points)
        tip = f"{name} {text} – {halves(self.points[rival][name])} {rival}"
        tip += ", with a forfeit" if forfeited else ""
        return CrossTableCell(points, text, tip, points / len(games), numbers, forfeited)

    def _score_cells(self) -> list[list[CrossTableCell | None]]:
        scores = [score_of(game) for game in self.games]
        deals: dict[int, list[float]] = defaultdict(list)
        for game, score in zip(self.games, scores, strict=True):
            if score is not None:
                deals[game.round].append(score)

        def cell(number: int) -> CrossTableCell:
            game, score, share = self.games[number], scores[number], 0.0
            if score is not None:
                low, high = min(deals[game.round]), max(deals[game.round])
                share = (score - low) / (high - low) if high > low else 0.5
            text = "forfeit" if game.forfeits[0] else figure(score)
            tip = f"{game.names[0]} on {self.columns[game.round]}: {text}"
            return CrossTableCell(score, text, tip, share, [number], bool(game.forfeits[0]))

        return [[cell(number) for number in self.games_of(row.name)] for row in self.standings]


def score_of(game: Played) -> float | None:
    """The score in a game for one seat. A forfeit has none."""
    return game.scores[0] if game.scores and not game.forfeits[0] else None


def figure(number: float | None) -> str:
    """A number with no more decimals than a table needs.

    >>> figure(1204.0), figure(2.5), figure(1 / 3), figure(1204.26), figure(None)
    ('1,204', '2.5', '0.33', '1,204.3', '-')
    """
    if number is None:
        return "-"
    return f"{number:z,.{2 if abs(number) < 100 else 1}f}".rstrip("0").rstrip(".")


def halves(points: float) -> str:
    """Points as chess players write them.

    >>> halves(0), halves(0.5), halves(12.5)
    ('0', '½', '12½')
    """
    return f"{int(points) or ''}½" if points % 1 else f"{points:.0f}"


def as_html(summary: TournamentSummary, interactive: bool = False) -> Markup:
    """The tables as HTML. If `interactive`, each result is a button that sends its `games`."""
    return render(
        "arena/summary.html",
        summary=summary,
        interactive=interactive,
        low=min(row.rating - row.margin for row in summary.standings),
        high=max(row.rating + row.margin for row in summary.standings),
        csv=as_csv(summary),
        count_of=count_of,
        figure=figure,
        halves=halves,
        with_code=_with_code,
    )


def as_text(summary: TournamentSummary) -> str:
    """The tables as plain text."""
    parts = [f"{summary.title}: {summary.facts}", _standings_text(summary)]
    if len(summary.standings) > 2 and not summary.is_solo:
        parts.append(_cross_table_text(summary))
    forfeits = [
        f"{name}, {count_of(len(games), 'game')}: {reason}"
        for name, reasons in summary.forfeits.items()
        for reason, games in reasons.items()
    ]
    parts += ["\n".join(["Forfeits", *forfeits]) if forfeits else "", summary.limit_note]
    return "\n\n".join(filter(None, parts))


def as_csv(summary: TournamentSummary) -> str:
    """CSV with a row for each bot: its standing, its row of the cross table, and its forfeits."""
    headings = ["rank", "bot", "points", "won", "drawn", "lost", "forfeits", "rating", "margin"]
    columns = summary.columns if summary.is_solo else [f"v {name}" for name in summary.columns]
    extra = ["mean score"] if summary.is_solo else []
    rows: list[list[object]] = [[*headings, *extra, *columns, "reasons"]]
    for row, cells in zip(summary.standings, summary.cells, strict=True):
        record = row.points, row.wins, row.draws, row.losses, row.forfeits
        mean = [row.score] if summary.is_solo else []
        results = [cell.value if cell else None for cell in cells]
        values = [*record, row.rating, row.margin, *mean, *results]
        texts = ["" if value is None else f"{value:.12g}" for value in values]
        rows.append([row.rank, row.name, *texts, " | ".join(summary.forfeits.get(row.name, ()))])
    return csv_text(rows)


def _with_code(text: str) -> Markup:
    """Text as HTML, with what stands between backticks set as code."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def _standings_text(summary: TournamentSummary) -> str:
    rows = [["", "Bot", "Points", "Won", "Drawn", "Lost", "Forfeits", "Rating (95%)", "Mean score"]]
    for row in summary.standings:
        numbers = map(figure, (row.points, row.wins, row.draws, row.losses, row.forfeits))
        rating = f"{row.rating} +/- {row.margin}"
        rows.append([str(row.rank), row.name, *numbers, rating, figure(row.score)])
    if len(summary.standings) == 1:
        return _aligned([[rank, bot, forfeits, mean] for rank, bot, *_, forfeits, _, mean in rows])
    return _aligned(rows if summary.is_solo else [row[:-1] for row in rows])


def _cross_table_text(summary: TournamentSummary) -> str:
    rows = [["", "Points from", *(str(n + 1) for n in range(len(summary.columns)))]]
    for number, (row, cells) in enumerate(zip(summary.standings, summary.cells, strict=True), 1):
        points = [figure(cell.value if cell else None) for cell in cells]
        rows.append([str(number), row.name, *points])
    return _aligned(rows)


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    """Rows as lines of text. The names, in the second column, align left, and the rest right."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]

    def padded(column: int, text: str) -> str:
        gap = " " * (widths[column] - _width(text))
        return text + gap if column == 1 else gap + text

    return "\n".join("  ".join(padded(*each) for each in enumerate(row)) for row in rows)


def _width(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return wide + sum(not unicodedata.combining(letter) for letter in text)
