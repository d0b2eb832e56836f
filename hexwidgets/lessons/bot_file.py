"""Handing in bots: `BotFile` makes a student's file, and `read_bots` reads the class's."""

import ast
import base64
import inspect
import io
import linecache
import pickle
import re
import shutil
import sys
import tempfile
import textwrap
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from hexwidgets import arena
from hexwidgets._common.checks import short_repr
from hexwidgets._common.code import global_names
from hexwidgets._common.files import FilePath, Kind, write_atomically
from hexwidgets._common.templates import render
from hexwidgets.arena.hand_ins import bots_in
from hexwidgets.arena.reasons import is_cell
from hexwidgets.arena.scripts import files_used
from hexwidgets.grid import Hex
from hexwidgets.lessons.classroom.class_list import ClassList
from hexwidgets.lessons.classroom.matching import NameMatcher
from hexwidgets.lessons.connect import Connect
from hexwidgets.lessons.exercises.values import as_code
from hexwidgets.reading import tidy_name
from hexwidgets.reading.submissions import Submission

_HEADING = "# A bot for a hexwidgets tournament."
_BOT = Kind("a bot from BotFile", lambda data: data.startswith(_HEADING.encode()), ".py")


class BotFile:
    """A Python file that holds `bot`, and the functions, classes, imports and values that it uses.

    The file is first tried in a fresh process, where it must play a move of `game` from each seat.
    Displayed, it offers a download named after the student, which is how a tournament knows them.
    `needs` lists the other files in this folder that it uses.
    """

    def __init__(self, bot: Callable[..., Any], student: str = "", game: Any = Connect) -> None:
        if not inspect.isfunction(inspect.unwrap(bot)) or bot.__name__ == "<lambda>":
            raise TypeError(f"a bot to hand in is a function made with def, not {short_repr(bot)}")
        self.student = tidy_name(student)
        self.filename = (re.sub(r"[^\w .'()-]+", "", self.student).strip(" .") or "bot") + ".py"
        self.text = f"{_HEADING}\n\n{_BotSource(bot)}\n"
        self.needs = [file.as_posix() for file in files_used(self.text, Path())]
        self._try_out(game)

    def save(self, path: FilePath | None = None) -> None:
        """Write the file; by default, under its own name in this folder."""
        write_atomically(self.filename if path is None else path, self.text.encode(), _BOT)

    def __repr__(self) -> str:
        return f"{self.filename}: {len(self.text.splitlines())} lines"

    def _repr_html_(self) -> str:
        encoded = base64.b64encode(self.text.encode()).decode()
        return render("lessons/bot_file.html", file=self, encoded=encoded)

    def _try_out(self, game: Any) -> None:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            for name in self.needs:
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(name, Path(folder, name))
            file = Path(folder, "your bot.py")
            file.write_bytes(self.text.encode())
            bots = {"first": file, "second": file}
            trial = arena.match(game, bots, 1, seconds=10, opening=0, move_limit=2, progress=False)
        if reason := next(filter(None, trial.games[0].forfeits), None):
            raise ValueError(
                f"Your bot is not ready to hand in. In a trial game of {trial.title}, it {reason}"
            )


def read_bots(
    path: FilePath, students: FilePath | Iterable[str] | ClassList | None = None
) -> dict[str, Path]:
    """The bots in a folder or the school's zip, under the names in a class list, for `arena`."""
    matcher = NameMatcher(() if students is None else ClassList.read(students).students)

    def name_of(submission: Submission) -> str | None:
        found = matcher.senders(submission)
        return found[0] if len(found) == 1 else None

    return bots_in(path, name_of)


class _BotSource:
    """Collects the source of a notebook's bot and of all that it uses, in an order that runs."""

    def __init__(self, bot: Any) -> None:
        self._names: dict[str, Any] = inspect.unwrap(bot).__globals__
        self._seen: set[str] = set()
        self._imports: set[str] = set()
        self._blocks: list[str] = []
        self._used_later: list[str] = []
        name = next((name for name, value in self._names.items() if value is bot), "tournament_bot")
        self._add(name, bot)
        for used in self._used_later:  # The list grows as we go.
            self._add(used, self._names[used])
        if name != "bot":
            self._blocks.append(f"{'tournament_bot' if 'bot' in self._seen else 'bot'} = {name}")

    def __str__(self) -> str:
        return "\n\n\n".join(filter(None, ["\n".join(sorted(self._imports)), *self._blocks]))

    def _add(self, name: str, value: Any) -> None:
        if name in self._seen:
            return
        self._seen.add(name)
        if self._is_own(value):
            self._add_definition(name, value)
        elif line := _import_of(name, value):
            self._imports.add(line)
        elif _is_plain(value):
            self._blocks.append(f"{name} = {as_code(value)}")
            if "hw.Hex" in self._blocks[-1]:
                self._imports.add("import hexwidgets as hw")
        else:
            self._add_pickle(name, value)

    def _is_own(self, value: Any) -> bool:
        """Whether a value is a function or a class that the notebook defines."""
        if isinstance(value, type):
            return bool(value.__module__ == self._names["__name__"])
        function = inspect.unwrap(value) if inspect.isroutine(value) else None
        return inspect.isfunction(function) and function.__globals__ is self._names

    def _add_definition(self, name: str, value: Any) -> None:
        own_name: str = value.__name__
        if name != own_name and self._names.get(own_name) is value:
            self._add(own_name, value)
            self._blocks.append(f"{name} = {own_name}")
            return
        if not (source := _source_of(value)):
            raise ValueError(f"{name} must be made with def or class, outside any function")
        # After `old_bot = bot` and a new `def bot`, the old function has lost its own name.
        source = re.sub(r"(?m)^(def|class) +\w+", rf"\1 {name}", source, count=1)
        code = compile(source, name, "exec", dont_inherit=True)
        for used in global_names(code, deferred=False):
            if used in self._names and not used.startswith("__"):
                self._add(used, self._names[used])
        self._blocks.append(source)
        used_later = (used for used in global_names(code) if not used.startswith("__"))
        self._used_later += [used for used in used_later if used in self._names]

    def _add_pickle(self, name: str, value: Any) -> None:
        kind, file = type(value).__name__, io.BytesIO()
        try:
            _NamingPickler(file, self._name_in_file).dump(value)
        except Exception as error:
            raise ValueError(
                f"the bot uses {name}, a {kind}, which cannot be written to a file ({error}). "
                "Make it inside the function that uses it."
            ) from None
        self._imports |= {"import base64", "import pickle"}
        text = base64.b64encode(file.getvalue()).decode()
        self._blocks.append(
            f"# This {kind} is as it was in the notebook.\n"
            f"{name} = pickle.loads(base64.b64decode({text!r}))"
        )

    def _name_in_file(self, value: Any) -> str | None:
        """Add one of the notebook's functions or classes, and return its name. Otherwise None."""
        if not self._is_own(value):
            return None
        self._add(value.__name__, self._names.get(value.__name__, value))
        return str(value.__name__)


class _NamingPickler(pickle.Pickler):
    """A pickler that refers to a notebook's functions and classes by their names in the file."""

    def __init__(self, file: io.BytesIO, name_of: Callable[[Any], str | None]) -> None:
        super().__init__(file, protocol=4)
        self._name_of = name_of

    def reducer_override(self, value: Any) -> Any:
        return (eval, (name,)) if (name := self._name_of(value)) else NotImplemented


def _source_of(value: Any) -> str:
    """The source of a top-level function or class, or "" if there is none."""
    if not isinstance(value, type):
        function = inspect.unwrap(value)
        is_named = function.__name__ != "<lambda>" and not function.__closure__
        return textwrap.dedent(inspect.getsource(function)).rstrip() if is_named else ""
    with suppress(OSError, TypeError):
        if hasattr(sys.modules.get(value.__module__), "__file__"):
            return textwrap.dedent(inspect.getsource(value)).rstrip()
    # A class does not record its cell. Its methods do; without any, the latest cell must be it.
    methods = [each for each in vars(value).values() if isinstance(each, FunctionType)]
    for cell in *(each.__code__.co_filename for each in methods), *reversed(list(linecache.cache)):
        lines = linecache.getlines(cell) if is_cell(cell) else []
        with suppress(SyntaxError):
            for node in reversed(ast.parse("".join(lines)).body):
                if isinstance(node, ast.ClassDef) and node.name == value.__name__:
                    first = node.decorator_list[0].lineno if node.decorator_list else node.lineno
                    return "".join(lines[first - 1 : node.end_lineno]).rstrip()
    return ""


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
