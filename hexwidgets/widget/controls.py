"""The controls that a view can put beside its board. They are descriptions, not widgets.

A control is known by its label, so labels must differ within a view. All text is shown as text.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass

from hexwidgets.drawing import Picture


@dataclass(frozen=True)
class Button:
    """`icon` names a built-in symbol or is a small picture. `selected` makes it a toggle.

    `style` is "plain", "primary", "tile" (icon above label) or "icon" (no visible label).
    """

    label: str
    action: Callable[[], object]
    _: KW_ONLY
    icon: str | Picture | None = None
    key: str | None = None
    tip: str = ""
    enabled: bool = True
    selected: bool | None = None
    style: str = "plain"


@dataclass(frozen=True)
class Choice:
    """A drop-down list."""

    label: str
    action: Callable[[str], object]
    options: Sequence[str]
    value: str


@dataclass(frozen=True)
class Slider:
    """A whole number. The action runs while it is dragged, with no backlog."""

    label: str
    action: Callable[[int], object]
    value: int
    low: int
    high: int
    _: KW_ONLY
    labeled: bool = True


@dataclass(frozen=True)
class Entry:
    """A line of text, sent on Enter. A `ValueError` from the action is shown as a refusal."""

    label: str
    action: Callable[[str], object]
    value: str = ""
    _: KW_ONLY
    tip: str = ""


@dataclass(frozen=True)
class Upload:
    """A button that asks for a file. A `ValueError` from the action is shown as a refusal."""

    label: str
    action: Callable[[bytes], object]
    _: KW_ONLY
    accept: str = ""
    icon: str = "open"
    tip: str = ""
    style: str = "plain"


@dataclass(frozen=True)
class Download:
    """A button that saves `text` as a file; or, with no text, the view's `backup`."""

    label: str
    filename: str
    text: str | None = None
    _: KW_ONLY
    icon: str = "download"
    tip: str = ""
    style: str = "plain"


@dataclass(frozen=True)
class Readout:
    """A labelled figure. With a `picture`, the value is what screen readers say instead."""

    label: str
    value: str
    _: KW_ONLY
    picture: Picture | None = None
    large: bool = False
    note: str = ""


@dataclass(frozen=True)
class Note:
    """Lines of text; `code` sets them in a fixed-width font."""

    text: str
    _: KW_ONLY
    code: bool = False


class Row:
    """Controls side by side. The first row marked `footer` sinks to the foot of the panel."""

    def __init__(self, *controls: "Control", footer: bool = False) -> None:
        self.controls = controls
        self.footer = footer


Active = Button | Choice | Slider | Entry | Upload
Control = Active | Download | Readout | Note | Row


def active(controls: Iterable[Control]) -> Iterator[Active]:
    """The controls that have an action, those in rows included."""
    for control in controls:
        if isinstance(control, Row):
            yield from active(control.controls)
        elif isinstance(control, Active):
            yield control
