"""Everything that passes between the kernel and the overlay. See docs/internals/protocol.md.

`python -m scripts.message_types` writes the same table for the JavaScript: web/messages.d.ts.
"""

from dataclasses import dataclass, fields
from functools import cache
from types import UnionType
from typing import Any, Literal, TypedDict, get_args, get_origin, get_type_hints

from hexwidgets._common.checks import short_repr

XY = tuple[float, float]
# One control, as its kind and its fields.
ControlData = dict[str, Any]
# A sound's name and pitch.
CueData = tuple[str, int]
# A hotspot's x, y, reach, highlight number, centered, caption and draggable.
SpotData = tuple[float, float, float, int, int, str, int]
Merge = Literal["set", "set_once", "raise_to", "lower_to", "include"]


@dataclass(frozen=True)
class Stage:
    """The board's size, in CSS pixels. A `fresh` page has nothing that was sent before."""

    size: XY
    density: float
    fresh: bool


@dataclass(frozen=True)
class Hover:
    """The pointer's place in the picture's units, or None when it has left."""

    point: XY | None
    button: Literal["left", "right"] | None


@dataclass(frozen=True)
class Click:
    """A click. `render_id` is the newest that had arrived, and `backlog` the unanswered clicks."""

    point: XY
    button: Literal["left", "right", "drag"]
    render_id: int
    backlog: int


@dataclass(frozen=True)
class Key:
    """A key that was pressed."""

    key: str
    render_id: int


@dataclass(frozen=True)
class Use:
    """A use of the control with this id."""

    id: str
    value: str | float | None


@dataclass(frozen=True)
class Piece:
    """Part of a file, in the message's buffer: for an upload control, or a backup to resume."""

    purpose: Literal["upload", "resume"]
    id: str
    first: bool
    last: bool


@dataclass(frozen=True)
class Tick:
    """The end of the pause that the scene asked for, counted from when this render came to rest."""

    render_id: int


@dataclass(frozen=True)
class CatchUp:
    """A request for the present picture, in answer to `Behind`."""


@dataclass(frozen=True)
class Dismiss:
    """A request to close the traceback."""


@dataclass(frozen=True)
class RecordsLoaded:
    """All the browser's records, as JSON. They include the changes up to the number `through`."""

    records: str
    through: int


@dataclass(frozen=True)
class Prefetch:
    """A request to send ahead what the hotspots at these points would show, as time allows."""

    points: list[XY]
    token: str


ToKernel = (
    Stage | Hover | Prefetch | Click | Key | Use | Piece | Tick | CatchUp | Dismiss | RecordsLoaded
)


@dataclass(frozen=True)
class Ack:
    """Word that the message with this serial has been dealt with, and all that it caused sent."""

    serial: str


@dataclass(frozen=True)
class Behind:
    """Word that changes are coming faster than they can be drawn. The page should ask later."""


@dataclass(frozen=True)
class StoreBackup:
    """The view's `Backup`. Its text is the first `shared` letters of the last one, then `rest`.

    `replaces` is also filled in for a view that does not say, just after it has resumed.
    """

    name: str
    kind: str
    identity: str
    branch: str
    unchanged: bool
    started: bool
    finished: bool
    progress: int
    unit: str
    merges: bool
    personal: bool
    owner: str
    replaces: str
    shared: int
    rest: str


@dataclass(frozen=True)
class Prefetched:
    """Word that all there is for these points of a `Prefetch` has been sent."""

    points: list[XY]
    token: str


ToBrowser = Ack | Behind | StoreBackup | Prefetched


class BannerData(TypedDict):
    """A `Banner`, with its controls as data."""

    title: str
    text: str
    controls: list[ControlData]
    cover: bool
    confetti: bool
    stars: int


class Scene(TypedDict):
    """All that is shown around the canvas, but for the hotspots and controls."""

    render_id: int
    title: str
    help: str
    prompt: str
    goal: str
    status: str
    ground: str | None
    dark: bool
    size: XY | None
    follows: bool
    drag_paints: bool
    panel: bool
    prefetch: Literal["click", "hover"] | None
    # Counts the changes that put out of date what was sent ahead: all but those of a hover.
    epoch: int
    double_click: float
    pulse: str
    marks: str
    sparks: str | None
    busy: bool
    tick: float | None
    banner: BannerData | None


class Hotspots(TypedDict):
    """The hotspots of a small board. Those of a large one come with its `Changes`."""

    highlights: list[str]
    spots: list[SpotData]


class Notice(TypedDict):
    """Why the last input was refused. `time` makes the same refusal show again."""

    text: str
    at: XY | None
    time: float


class RecordChange(TypedDict):
    """A write that no browser has stored yet. The value is JSON."""

    number: int
    merge: Merge
    name: str
    value: str


class Ahead(TypedDict):
    """The input that a prefetched batch answers. The answer to a hover comes with its controls."""

    token: str
    point: XY
    trigger: Literal["hover", "left", "right"]
    controls: list[ControlData] | None


class BatchHeader(TypedDict, total=False):
    """The label on a batch of ipycanvas commands. One with no `render_id` only carries images."""

    render_id: int
    still: bool
    # Whether its frames belong to the render's first animation, which may have been sent ahead.
    opening: bool
    # All of the render's cues, for a browser that shows no frames.
    cues: list[CueData]
    ahead: Ahead
    # Whether its frames carry `Changes`, so that none may be left out.
    large: bool


class Changes(TypedDict):
    """Edits to the items that the page keeps for a large board, which must be at version `base`.

    A `base` of 0 starts from nothing. An edit is a new item, or `[start, stop]` of the old ones.
    """

    base: int
    version: int
    edits: list[Any]
    # The whole picture, the CSS pixels to one of its units when all shows, and a cell's radius.
    window: tuple[float, float, float, float]
    scale: float
    cell_size: float


class FrameTiming(TypedDict):
    """The end of a frame. `lasts` and `left` are milliseconds, and `box` is what it shows."""

    render_id: int
    lasts: float
    left: int
    box: list[float]
    cue: CueData | None
    changes: Changes | None


class Traits(TypedDict):
    """The overlay's state. These are separate so that only the parts that change are sent."""

    canvas_id: str
    # Whether the server's users are throwaway ones, whose names say nothing about who is there.
    anonymous: bool
    audible: bool
    scene: Scene | None
    controls: list[ControlData]
    hotspots: Hotspots
    # Where the keyboard or a script is pointing.
    aim: XY | None
    # What is under the keyboard's cursor, for a screen reader.
    spoken: str
    notice: Notice | None
    error: str
    record_changes: list[RecordChange]


def read_message(data: dict[str, Any], table: UnionType = ToKernel) -> Any:
    """Raises `ValueError` for anything that is not in the table."""
    kind = next((kind for kind in get_args(table) if kind.__name__ == data.get("type")), None)
    if kind is None:
        raise ValueError(f"the board sent an unknown message: {short_repr(data)}")
    hints = _hints(kind)
    values = {name: value for name, value in data.items() if name not in ("type", "serial")}
    if values.keys() != hints.keys() or not all(_fits(values[n], hints[n]) for n in hints):
        raise ValueError(
            f"the board sent a malformed {kind.__name__} message: {short_repr(values)}"
        )
    return kind(**{n: tuple(v) if type(v) is list else v for n, v in values.items()})


def message_data(message: Any) -> dict[str, Any]:
    values = {field.name: getattr(message, field.name) for field in fields(message)}
    return {"type": type(message).__name__, **values}


_hints = cache(get_type_hints)


def _fits(value: object, hint: Any) -> bool:
    origin, options = get_origin(hint), get_args(hint)
    if origin is Literal:
        return value in options
    if origin is tuple:
        return (
            type(value) is list and len(value) == len(options) and all(map(_fits, value, options))
        )
    if origin is list:
        return type(value) is list and all(_fits(item, options[0]) for item in value)
    if origin is UnionType or options:
        return any(_fits(value, option) for option in options)
    return type(value) in ((int, float) if hint is float else (hint,))
