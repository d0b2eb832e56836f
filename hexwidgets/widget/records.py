"""`Records`: small named values that the browser keeps, such as best scores."""

import copy
import json
import threading
from collections.abc import Callable
from typing import Any

from hexwidgets._common.checks import short_repr
from hexwidgets.widget.messages import Merge, RecordChange

_LONGEST = 100_000


class Records:
    """A view's copy of the records in the browser's store. Values are JSON.

    A write says how it merges, and the browser does that inside one transaction, so two tabs lose
    nothing of each other's. It shows here at once, and waits here until a browser has stored it.

    >>> records = Records()
    >>> records.raise_to("best/easy", 30)
    >>> records.raise_to("best/easy", 20)
    >>> records.under("best/")
    {'easy': 30}
    """

    def __init__(self) -> None:
        # Whether a browser has answered, even if only to say that its store is blocked.
        self.loaded = False
        self._values: dict[str, Any] = {}
        self._waiting: list[RecordChange] = []
        self._count = 0
        # Whether the view has looked at any, and so must be drawn again when they change.
        self.was_read = False
        self._lock = threading.RLock()
        self._send: Callable[[list[RecordChange]], None] | None = None

    def get(self, name: str, default: Any = None) -> Any:
        """The value of a record, or `default` if there is none."""
        self.was_read = True
        return copy.deepcopy(self._values.get(name, default))

    def under(self, prefix: str) -> dict[str, Any]:
        """The records whose names start with `prefix`, by the rest of their names."""
        self.was_read = True
        names = sorted(name for name in list(self._values) if name.startswith(prefix))
        return {name.removeprefix(prefix): self.get(name) for name in names}

    def set(self, name: str, value: Any) -> None:
        """Store a value in place of any other. None deletes the record."""
        self._write("set", name, value)

    def set_once(self, name: str, value: Any) -> None:
        """Store a value, unless there is one already."""
        self._write("set_once", name, value)

    def raise_to(self, name: str, number: float) -> None:
        """Store a number, unless a higher one is there."""
        self._write("raise_to", name, _checked_number(number))

    def lower_to(self, name: str, number: float) -> None:
        """Store a number, unless a lower one is there."""
        self._write("lower_to", name, _checked_number(number))

    def include(self, name: str, item: str) -> None:
        """Add an item to a list, unless it is there already."""
        if not isinstance(item, str):
            raise TypeError(f"a record's list holds text, not {short_repr(item)}")
        self._write("include", name, item)

    def _write(self, merge: Merge, name: str, value: Any) -> None:
        if not isinstance(name, str):
            raise TypeError(f"a record's name is text, not {short_repr(name)}")
        text = json.dumps(value, allow_nan=False)
        if len(text) > _LONGEST:
            raise ValueError(
                f"the record {short_repr(name)} is over {_LONGEST:,} characters of JSON"
            )
        with self._lock:
            change = RecordChange(number=self._count + 1, merge=merge, name=name, value=text)
            values = _after(self._values, [change])
            if values == self._values and (self.loaded or value is not None):
                return
            self._values, self._count = values, change["number"]
            self._waiting.append(change)
            self._send_waiting()

    def connect(self, send: Callable[[list[RecordChange]], None]) -> None:
        """From now on, call `send` with the writes that no browser has stored yet."""
        with self._lock:
            self._send = send
            self._send_waiting()

    def receive(self, text: str, through: int) -> bool:
        """Take in the browser's records, which include the changes up to the number `through`.

        Returns whether anything is new.
        """
        with self._lock:
            self._waiting = [change for change in self._waiting if change["number"] > through]
            values = _after(json.loads(text), self._waiting)
            is_news = values != self._values or not self.loaded
            self._values, self.loaded = values, True
            self._send_waiting()
            return is_news

    def _send_waiting(self) -> None:
        if self._send:
            self._send(list(self._waiting))


def merged(merge: Merge, old: Any, new: Any) -> Any:
    """A record's value after a write. records.js has the same rule, for the browser's side."""
    match merge:
        case "set":
            return new
        case "set_once":
            return new if old is None else old
        case "raise_to":
            return max(old, new) if _is_number(old) else new
        case "lower_to":
            return min(old, new) if _is_number(old) else new
        case "include":
            items = old if isinstance(old, list) else []
            return items if new in items else [*items, new]


def _after(values: dict[str, Any], changes: list[RecordChange]) -> dict[str, Any]:
    values = dict(values)
    for change in changes:
        name = change["name"]
        values[name] = merged(change["merge"], values.get(name), json.loads(change["value"]))
    return {name: value for name, value in values.items() if value is not None}


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _checked_number(value: float) -> float:
    if not _is_number(value):
        raise TypeError(f"only a number can be a highest or a lowest, not {short_repr(value)}")
    return value
