"""A tournament as HTML. In a notebook, what has `data-games` replays those games when clicked."""

import re
from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path
from urllib.parse import quote

from hexwidgets._common.words import count_of
from hexwidgets.arena.standings import Standing
from hexwidgets.arena.summary import Cell, Fault, Summary, figure, halves
from hexwidgets.arena.text import as_csv

STYLE = Path(__file__).with_name("page.css")
_REASONS_SHOWN = 3  # For each bot, before the rest are folded away.


def as_page(summary: Summary) -> str:
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(summary.title)} tournament</title>"
        f'<body style="max-width:1180px;margin:24px auto">'
        f"{as_html(summary, live=False)}</body></html>\n"
    )


def as_html(summary: Summary, live: bool) -> str:
    """If `live`, with the buttons that need a kernel."""
    rivals = len(summary.standings) > 1
    final = '<button class="hexa-action hexa-main" data-games="final">Play the final</button>'
    link = f'href="data:text/csv;charset=utf-8,{quote(as_csv(summary))}" download="standings.csv"'
    notes = [summary.limit_note]
    if rivals and summary.is_solo:
        notes.append("On each deal, a bot takes a point from every bot that it outscores.")
    if summary.faults:
        notes.append("A red corner marks a forfeit.")
    if rivals:
        notes.append("Ratings have 95% intervals: where two overlap much, the order may be luck.")
    return (
        f'<style>{STYLE.read_text("utf-8")}</style><div class="hexa tex2jax_ignore mathjax_ignore">'
        f'<div class="hexa-head"><div><div class="hexa-title">{escape(summary.title)}</div>'
        f'<div class="hexa-soft">{summary.facts}</div></div>'
        f'<a class="hexa-action" {link}>Download CSV</a>{final if live and rivals else ""}</div>'
        f'<div class="hexa-tables">{_standings(summary)}{_cross_table(summary, live)}</div>'
        f'{_faults(summary, live)}<div class="hexa-soft">{" ".join(notes)}</div></div>'
    )


def _standings(summary: Summary) -> str:
    rows = summary.standings
    low = min(r.rating - r.margin for r in rows)
    high = max(r.rating + r.margin for r in rows)
    columns: dict[str, Callable[[Standing], object]] = {
        "Points": lambda row: f"<b>{halves(row.points)}</b>",
        "Mean score": lambda row: figure(row.score),
        "Won": lambda row: row.wins,
        "Drawn": lambda row: row.draws,
        "Lost": lambda row: row.losses,
        "Forfeits": lambda row: f'<b class="hexa-bad">{row.forfeits}</b>' if row.forfeits else 0,
        "Rating": lambda row: f'{row.rating}<span class="hexa-margin">±{row.margin}</span>',
        "": lambda row: _interval(row, low, high),
    }
    if not summary.is_solo:
        del columns["Mean score"]
    if len(rows) == 1:
        columns = {name: columns[name] for name in ("Mean score", "Forfeits")}
    head = "".join(f"<th>{name}</th>" for name in columns)
    body = "".join(
        f"<tr>{_rank(row)}"
        f"{_name(row.name)}{''.join(f'<td>{show(row)}</td>' for show in columns.values())}</tr>"
        for row in rows
    )
    head = f'<tr><td></td><th class="hexa-name">Bot</th>{head}</tr>'
    return _section("Standings", "", f'<table class="hexa-standings">{head}{body}</table>')


def _rank(row: Standing) -> str:
    medal = row.rank if row.points else 0
    return f'<td><span class="hexa-rank hexa-rank-{medal}">{row.rank}</span></td>'


def _interval(row: Standing, low: int, high: int) -> str:
    left, width = (100 * n / (high - low) for n in (row.rating - row.margin - low, 2 * row.margin))
    return f'<div class="hexa-scale"><div style="left:{left:.1f}%;width:{width:.1f}%"></div></div>'


def _cross_table(summary: Summary, live: bool) -> str:
    columns = summary.columns
    head = "".join(f'<th title="{escape(name)}">{n}</th>' for n, name in enumerate(columns, 1))
    body = ""
    for number, (row, cells) in enumerate(zip(summary.standings, summary.cells, strict=True), 1):
        shown = (_cell(summary, row.name, *each, live) for each in zip(columns, cells, strict=True))
        label = "" if summary.is_solo else number
        body += f'<tr><td class="hexa-soft">{label}</td>{_name(row.name)}{"".join(shown)}</tr>'
    size = "hexa-many" if len(columns) > 10 else "hexa-few"
    table = f'<table class="hexa-cross {size}"><tr><td></td><td></td>{head}</tr>{body}</table>'
    title = "Score on each deal" if summary.is_solo else "Cross table"
    return _section(title, "Click a result to replay it." if live else "", table)


def _cell(summary: Summary, name: str, column: str, cell: Cell | None, live: bool) -> str:
    if cell is None:
        return '<td><span class="hexa-cell hexa-self"></span></td>'
    if summary.is_solo:
        text = "forfeit" if cell.forfeited else figure(cell.value)
        tip = f"{name} on {column}: {text}"
    else:
        text = halves(cell.value or 0)
        tip = f"{name} {text} – {halves(summary.points[column][name])} {column}"
        tip += ", with a forfeit" if cell.forfeited else ""
    hue = "win" if cell.share >= 0.5 else "loss"
    attributes = (
        f'class="hexa-cell hexa-{hue}{" hexa-forfeited" if cell.forfeited else ""}" '
        f'style="--lean:{abs(2 * cell.share - 1):.2f}" title="{escape(tip)}"'
    )
    if not live:
        return f"<td><span {attributes}>{text}</span></td>"
    attributes += f' aria-label="{escape(tip)}" {_games(cell.games)}'
    return f"<td><button {attributes}>{text}</button></td>"


def _faults(summary: Summary, live: bool) -> str:
    def line(fault: Fault) -> str:
        replay = f'<button class="hexa-link" {_games(fault.games)}>Replay</button>' if live else ""
        games = f'<span class="hexa-soft">{count_of(len(fault.games), "game")}</span>'
        words = re.sub("`([^`]+)`", r"<code>\1</code>", escape(fault.reason))
        reason = f'<span class="hexa-reason">{words}</span>'
        return f'<div class="hexa-fault">{reason}{games}{replay}</div>'

    rows = ""
    for row in summary.standings:
        if lines := [line(fault) for fault in summary.faults if fault.name == row.name]:
            first = "".join(lines[:_REASONS_SHOWN])
            rest = lines[_REASONS_SHOWN:]
            more = f"<details><summary>{len(rest)} more</summary>{''.join(rest)}</details>"
            rows += f"<tr>{_name(row.name)}<td>{first}{more if rest else ''}</td></tr>"
    return _section("Forfeits", "", f'<table class="hexa-faults">{rows}</table>') if rows else ""


def _section(title: str, hint: str, table: str) -> str:
    heading = f'<div class="hexa-heading">{title} <span class="hexa-soft">{hint}</span></div>'
    return f'<div class="hexa-section">{heading}<div class="hexa-scroll">{table}</div></div>'


def _name(name: str) -> str:
    return (
        f'<th class="hexa-name" scope="row" title="{escape(name)}"><bdi>{escape(name)}</bdi></th>'
    )


def _games(numbers: Sequence[int]) -> str:
    return f'data-games="{" ".join(map(str, numbers))}"'
