"""`BotFile`, which makes a notebook's bot into one file to hand in."""

import base64
import inspect
import re
import sys
import textwrap
from collections.abc import Callable
from types import ModuleType
from typing import Any

from hexwidgets._common.checks import short_repr
from hexwidgets._common.code import global_names
from hexwidgets._common.files import FilePath, Kind, write_atomically
from hexwidgets._common.templates import render
from hexwidgets.grid import Hex
from hexwidgets.lessons.exercises.values import as_code
from hexwidgets.reading import tidy_name

_HEADING = "# A bot for a hexwidgets tournament."
_BOT = Kind("a bot from BotFile", lambda data: data.startswith(_HEADING.encode()), ".py")


class BotFile:
    """A Python file that holds `bot`, and the functions, imports and plain values that it needs.

    Displayed, it offers a download named after the student, which is how a tournament knows them.
    """

    def __init__(self, bot: Callable[..., Any], student: str = "") -> None:
        if not inspect.isfunction(inspect.unwrap(bot)) or bot.__name__ == "<lambda>":
            raise TypeError(f"a bot to hand in is a function made with def, not {short_repr(bot)}")
        self.student = tidy_name(student)
        self.filename = (re.sub(r"[^\w .'()-]+", "", self.student).strip(" .") or "bot") + ".py"
        source = _BotSource(inspect.unwrap(bot).__globals__)
        source.add("bot", bot)
        self.text = f"{_HEADING}\n\n{source}\n"

    def save(self, path: FilePath | None = None) -> None:
        """Write the file; by default, under its own name in this folder."""
        write_atomically(self.filename if path is None else path, self.text.encode(), _BOT)

    def __repr__(self) -> str:
        return f"{self.filename}: {len(self.text.splitlines())} lines"

    def _repr_html_(self) -> str:
        encoded = base64.b64encode(self.text.encode()).decode()
        return render("lessons/bot_file.html", file=self, encoded=encoded)


class _BotSource:
    """Collects the source of a function and of all that it uses, each before its first use."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names
        self._seen: set[str] = set()
        self._imports: list[str] = []
        self._blocks: list[str] = []

    def add(self, name: str, value: Any) -> None:
        if name in self._seen:
            return
        self._seen.add(name)
        function = inspect.unwrap(value) if inspect.isroutine(value) else None
        if inspect.isfunction(function) and function.__globals__ is self._names:
            self._add_function(name, value, function)
        elif line := _import_of(name, value):
            self._imports.append(line)
        else:
            self._add_value(name, value)

    def __str__(self) -> str:
        return "\n\n\n".join(filter(None, ["\n".join(sorted(set(self._imports))), *self._blocks]))

    def _add_function(self, name: str, value: Any, function: Any) -> None:
        own_name = function.__name__
        if own_name == "<lambda>" or function.__closure__:
            raise ValueError(f"{name} must be made with def, outside any other function")
        if name != own_name:
            self.add(own_name, value)
            self._blocks.append(f"{name} = {own_name}")
            return
        source = textwrap.dedent(inspect.getsource(function)).rstrip()
        for used in global_names(compile(source, name, "exec", dont_inherit=True)):
            if used in self._names:
                self.add(used, self._names[used])
        self._blocks.append(source)

    def _add_value(self, name: str, value: Any) -> None:
        if not _is_plain(value):
            raise ValueError(
                f"the bot uses {name}, a {type(value).__name__}, which cannot be written to a "
                "file. Make it inside the function that uses it."
            )
        code = as_code(value)
        if "hw.Hex" in code:
            self._imports.append("import hexwidgets as hw")
        self._blocks.append(f"{name} = {code}")


def _is_plain(value: Any) -> bool:
    if type(value) in (list, tuple, set, frozenset, dict):
        return all(map(_is_plain, value.items() if type(value) is dict else value))
    return value is None or type(value) in (bool, int, float, str, Hex)


def _import_of(name: str, value: Any) -> str:
    """Return the line that imports `value` under this name, or "" if there is none."""
    if isinstance(value, ModuleType):
        return f"import {name}" if name == value.__name__ else f"import {value.__name__} as {name}"
    own_name = getattr(value, "__name__", "")
    owner = getattr(value, "__self__", value)  # random.choice is a method of a hidden object.
    for module in getattr(value, "__module__", None), type(owner).__module__:
        if module != "__main__" and getattr(sys.modules.get(module or ""), own_name, None) is value:
            return f"from {module} import {own_name}" + ("" if name == own_name else f" as {name}")
    return ""
