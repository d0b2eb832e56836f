"""The controls that a view can put beside its board. They are descriptions, not widgets.

A control is known by its `id`. Without one it gets an id from its kind and label, so give one to
a control whose label changes or repeats. All text is shown as text.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any

from hexwidgets._common.checks import short_repr
from hexwidgets.drawing import Picture

# Besides single characters. Tab and Escape are how a keyboard gets about, so they stay free.
NAMED_KEYS = (
    *("ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Enter", "Space"),
    *("Backspace", "Delete", "Home", "End", "PageUp", "PageDown"),
)


@dataclass(frozen=True)
class Button:
    """A button. `icon` names a built-in symbol or is a picture, and `selected` makes it a toggle.

    `style` is "plain", "primary", "tile" (icon above label) or "icon" (no visible label). `key` is
    a character or one of `NAMED_KEYS`. Of two buttons with one key, the first has it.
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
    id: str = ""

    def __post_init__(self) -> None:
        if self.key:
            check_key(self.key)


@dataclass(frozen=True)
class Choice:
    """A drop-down list."""

    label: str
    action: Callable[[str], object]
    options: Sequence[str]
    value: str
    _: KW_ONLY
    id: str = ""


@dataclass(frozen=True)
class Slider:
    """A slider for a whole number. The action runs while it is dragged, with no backlog.

    `readings`, one for each number from `low`, are shown in place of the numbers.
    """

    label: str
    action: Callable[[int], object]
    value: int
    low: int
    high: int
    _: KW_ONLY
    labeled: bool = True
    readings: Sequence[str] = ()
    id: str = ""


@dataclass(frozen=True)
class Entry:
    """A box for a line of text, sent on Enter. A `ValueError` from the action shows as a refusal.

    If `live`, it is sent as it is typed. If it `takes_typing`, whatever is typed over the board
    goes into it, and presses no button. Enter also presses the button whose id is `on_enter`.
    If it `wraps`, it is tall enough for a few sentences.
    """

    label: str
    action: Callable[[str], object]
    value: str = ""
    _: KW_ONLY
    tip: str = ""
    live: bool = False
    takes_typing: bool = False
    on_enter: str = ""
    wraps: bool = False
    id: str = ""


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
    id: str = ""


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
    selected: bool = False


@dataclass(frozen=True)
class Note:
    """Lines of text; `code` sets them in a fixed-width font. `html`, trusted, is shown instead."""

    text: str
    _: KW_ONLY
    code: bool = False
    html: str = ""


class Row:
    """Controls side by side. The first row marked `footer` sinks to the foot of the panel.

    An `extra` row is out of sight until More is pressed. Its keys work all the same.
    """

    def __init__(self, *controls: "Control", footer: bool = False, extra: bool = False) -> None:
        self.controls = controls
        self.footer = footer
        self.extra = extra


Active = Button | Choice | Slider | Entry | Upload
Control = Active | Download | Readout | Note | Row


def toggle(label: str, owner: object, attribute: str, **look: Any) -> Button:
    """A button that turns an attribute on and off. `look` is any of `Button`'s options."""
    is_on = getattr(owner, attribute)
    return Button(label, partial(setattr, owner, attribute, not is_on), selected=is_on, **look)


def active(controls: Iterable[Control]) -> Iterator[Active]:
    """The controls that have an action, those in rows included."""
    for control in controls:
        if isinstance(control, Row):
            yield from active(control.controls)
        elif isinstance(control, Active):
            yield control


def by_id(controls: Iterable[Control]) -> dict[str, Active]:
    """The controls that have an action, each under an id of its own."""
    found: dict[str, Active] = {}
    for control in active(controls):
        if control.id in found:
            raise ValueError(f"two controls have the id {control.id!r}")
        name = control.id or f"{type(control).__name__} {control.label}"
        while name in found:
            name += "+"
        found[name] = control
    return found


def key_name(key: str) -> str:
    """One spelling for each key, whatever its case."""
    key = "Space" if key == " " else key
    return next((name for name in NAMED_KEYS if name.lower() == key.lower()), key.lower())


def check_key(key: object) -> None:
    if not isinstance(key, str):
        raise TypeError(f"a key is text, such as 'a' or 'ArrowUp', not {short_repr(key)}")
    if key_name(key) not in NAMED_KEYS and not (len(key) == 1 and key.isprintable()):
        raise ValueError(
            f"{short_repr(key)} cannot be a key here: use one character, or {', '.join(NAMED_KEYS)}"
        )
