"""Everything that passes between the arcade and its page. docs/arcade.md has the sequence.

`python -m scripts.message_types` writes the same table for the JavaScript: web/messages.d.ts.
"""

from dataclasses import dataclass
from typing import TypedDict

from hexwidgets.widget.messages import Ack, Recall, RecordChange


@dataclass(frozen=True)
class Look:
    """The browser's date, and the games that it keeps: a list of `Kept`, newest first, as JSON."""

    today: str
    games: str


@dataclass(frozen=True)
class Go:
    """A link was followed, or the page was loaded at this address."""

    address: str
    entry: str


@dataclass(frozen=True)
class Open:
    """The answer to `Fetch`, which has moved the entry to this id. Empty if it had gone."""

    address: str
    entry: str
    save: str


@dataclass(frozen=True)
class Paint:
    """The front page is on show, and lacks its covers."""


ToKernel = Look | Go | Open | Paint | Recall


@dataclass(frozen=True)
class Fetch:
    """Send the save of this entry."""

    address: str
    entry: str


ToBrowser = Ack | Fetch


class Kept(TypedDict):
    """An entry of the browser's store."""

    id: str
    kind: str
    progress: int
    finished: bool


class Link(TypedDict):
    """`entry` is the stored game to go on with, or empty."""

    label: str
    address: str
    entry: str


class GameCard(TypedDict):
    """The first of its links is the main one."""

    name: str
    title: str
    goal: str
    progress: list[str]
    links: list[Link]
    intro: Link


class Streak(TypedDict):
    words: str
    # Each day's initial, and "done", "assisted" or "".
    week: list[tuple[str, str]]


class DailyCard(TypedDict):
    name: str
    title: str
    text: str
    done: bool
    streak: Streak
    link: Link


class ResumeCard(TypedDict):
    name: str
    text: str
    link: Link


class Front(TypedDict):
    games: list[GameCard]
    dailies: list[DailyCard]
    resumes: list[ResumeCard]


class Share(TypedDict):
    """The card with a result and a code. It opens by itself whenever its `occasion` is new."""

    label: str
    occasion: str
    heading: str
    title: str
    symbols: str
    lines: list[str]
    streak: Streak | None
    code: str
    text: str
    links: list[Link]


class Bar(TypedDict):
    title: str
    text: str
    share: Share | None


class Place(TypedDict):
    """What is on show. There is no bar on the front page."""

    address: str
    bar: Bar | None
    # Why the address that was asked for is not on show.
    refusal: str


class Traits(TypedDict):
    anonymous: bool
    # The address to open at, unless the page has one.
    first: str
    kinds: list[str]
    covers: list[tuple[str, str]]
    front: Front | None
    place: Place
    record_changes: list[RecordChange]
