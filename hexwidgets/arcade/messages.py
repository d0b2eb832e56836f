"""The messages and traits that the arcade shares with its page. See docs/internals/protocol.md.

`python -m scripts.message_types` writes the same table for the JavaScript: web/messages.d.ts.
"""

from dataclasses import dataclass
from typing import TypedDict

from hexwidgets.widget.messages import Ack, RecordChange, RecordsLoaded


@dataclass(frozen=True)
class BrowserState:
    """The browser's date, and its games: a list of `StoredGame`, newest first, as JSON."""

    today: str
    games: str


@dataclass(frozen=True)
class Go:
    """A request to show an address. `entry` is the id of a stored game to go on with, or empty."""

    address: str
    entry: str


@dataclass(frozen=True)
class Open:
    """The answer to `Fetch`: the save, and its entry's version. Empty if the entry had gone."""

    address: str
    version: str
    save: str


@dataclass(frozen=True)
class DrawCovers:
    """A request for the games' covers, which wait until the front page is on show."""


ToKernel = BrowserState | Go | Open | DrawCovers | RecordsLoaded


@dataclass(frozen=True)
class Fetch:
    """A request for the save of a stored game."""

    address: str
    entry: str


ToBrowser = Ack | Fetch


class StoredGame(TypedDict):
    """A game in the browser's store. `kind` is its spec's name, and `progress` counts its moves."""

    id: str
    identity: str
    version: str
    # Those that have written it, the latest last.
    branches: list[str]
    kind: str
    progress: int
    finished: bool


class ShareCard(TypedDict):
    """The card with a result and a code. It opens by itself whenever its `occasion` is new."""

    # The label of the button that opens it.
    label: str
    occasion: str
    title: str
    html: str
    # The message to copy.
    text: str
    # The label and the address of a link beside Copy.
    link: tuple[str, str] | None
    is_daily: bool


class TitleBar(TypedDict):
    """The bar above a board."""

    title: str
    text: str
    share: ShareCard | None


class ArcadeLocation(TypedDict):
    """The address on show, and its bar. The front page has no bar."""

    address: str
    bar: TitleBar | None
    # Why the address that was asked for is not on show.
    refusal: str


class ArcadeTraits(TypedDict):
    """The traits of `ArcadePage`."""

    anonymous: bool
    # The address to open at, unless the page has one.
    first: str
    # The kinds of stored game to report.
    kinds: list[str]
    # Each game's name, and its cover as a data URL.
    covers: list[tuple[str, str]]
    # The front page's cards, as HTML.
    front: str
    location: ArcadeLocation
    record_changes: list[RecordChange]
