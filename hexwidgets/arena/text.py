"""A tournament as plain text, and as CSV. Neither holds a timing."""

import unicodedata
from collections.abc import Sequence

from hexwidgets._common.words import count_of
from hexwidgets.arena.summary import Summary, figure
from hexwidgets.reading.csv_writer import csv_text


def as_text(summary: Summary) -> str:
    parts = [f"{summary.title}: {summary.facts}", _standings(summary)]
    if len(summary.standings) > 2 and not summary.is_solo:
        parts.append(_cross_table(summary))
    faults = [f"{f.name}, {count_of(len(f.games), 'game')}: {f.reason}" for f in summary.faults]
    parts += ["\n".join(["Forfeits", *faults]) if faults else "", summary.limit_note]
    return "\n\n".join(filter(None, parts))


def as_csv(summary: Summary) -> str:
    """A row for each bot: its standing, its row of the cross table, and why it forfeited."""
    headings = ["rank", "bot", "points", "won", "drawn", "lost", "forfeits", "rating", "margin"]
    columns = summary.columns if summary.is_solo else [f"v {name}" for name in summary.columns]
    extra = ["mean score"] if summary.is_solo else []
    rows: list[list[object]] = [[*headings, *extra, *columns, "reasons"]]
    for row, cells in zip(summary.standings, summary.cells, strict=True):
        numbers = [
            row.points,
            row.wins,
            row.draws,
            row.losses,
            row.forfeits,
            row.rating,
            row.margin,
        ]
        mean = [row.score] if summary.is_solo else []
        values = [*numbers, *mean, *(cell.value if cell else None for cell in cells)]
        texts = ["" if value is None else f"{value:.12g}" for value in values]
        reasons = " | ".join(fault.reason for fault in summary.faults if fault.name == row.name)
        rows.append([row.rank, row.name, *texts, reasons])
    return csv_text(rows)


def _standings(summary: Summary) -> str:
    rows = [["", "Bot", "Points", "Won", "Drawn", "Lost", "Forfeits", "Rating (95%)", "Mean score"]]
    for row in summary.standings:
        numbers = map(figure, (row.points, row.wins, row.draws, row.losses, row.forfeits))
        rating = f"{row.rating} +/- {row.margin}"
        rows.append([str(row.rank), row.name, *numbers, rating, figure(row.score)])
    if len(summary.standings) == 1:
        return _aligned([[rank, bot, forfeits, mean] for rank, bot, *_, forfeits, _, mean in rows])
    return _aligned(rows if summary.is_solo else [row[:-1] for row in rows])


def _cross_table(summary: Summary) -> str:
    rows = [["", "Points from", *(str(n + 1) for n in range(len(summary.columns)))]]
    for number, (row, cells) in enumerate(zip(summary.standings, summary.cells, strict=True), 1):
        points = [figure(cell.value if cell else None) for cell in cells]
        rows.append([str(number), row.name, *points])
    return _aligned(rows)


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    """The second column, of names, is set to the left, and the others to the right."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]

    def padded(column: int, text: str) -> str:
        gap = " " * (widths[column] - _width(text))
        return text + gap if column == 1 else gap + text

    return "\n".join("  ".join(padded(*each) for each in enumerate(row)) for row in rows)


def _width(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return wide + sum(not unicodedata.combining(letter) for letter in text)
