"""The small pieces of HTML that the report's pages share. All text goes in through `escape`."""

import hashlib
from collections.abc import Iterable
from html import escape

from hexwidgets.lessons.classroom.insights import STATES, state_of
from hexwidgets.lessons.classroom.marking import Mark

_SIGNS = {"first": "✓", "words": "✎", "wrong": "✗", "untried": ""}


def page_id(kind: str, name: str) -> str:
    """It stays the same as work comes in, so an open page stays open."""
    return f"{kind}-{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:10]}"


def link(page: str, inner: str, attributes: str = "") -> str:
    return f'<a href="#{page}" {attributes}>{inner}</a>'


def student_link(label: str) -> str:
    return link(page_id("student", label), f"<bdi>{escape(label)}</bdi>")


def section(heading: str, body: str, aside: str = "", kind: str = "") -> str:
    if not body:
        return ""
    note = f" <small>{aside}</small>" if aside else ""
    return f'<div class="hexr-section {kind}"><h3>{escape(heading)}{note}</h3>{body}</div>'


def figures(items: Iterable[tuple[str, str]]) -> str:
    """A row of large numbers, each with its meaning."""
    cards = (f"<div><b>{escape(value)}</b> {escape(meaning)}</div>" for value, meaning in items)
    return f'<div class="hexr-figures">{"".join(cards)}</div>'


def hexagon(mark: Mark | None, tip: str = "") -> str:
    """It has a sign or the number of tries, so that colour is never the only clue."""
    state = state_of(mark)
    sign = _SIGNS.get(state, str(min(mark.attempts, 99)) if mark else "")
    return f'<i class="hexr-hex hexr-{state}" title="{escape(tip or STATES[state])}">{sign}</i>'


def legend(states: Iterable[str]) -> str:
    return " ".join(
        f'<span><i class="hexr-hex hexr-{state}">{_SIGNS.get(state, "3")}</i> '
        f"{STATES[state]}</span>"
        for state in states
    )


def percent(part: float, whole: float) -> str:
    return f"{part / whole:.0%}" if whole else "–"
