"""Making each student's own copy of a notebook, in a folder of their own."""

import hashlib
import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from hexwidgets._common.files import NEW_FILE, write_atomically
from hexwidgets.lessons.classroom.students import Student
from hexwidgets.lessons.classroom.workbook_calls import WorkbookCalls, names_for_workbook
from hexwidgets.reading import name_key
from hexwidgets.reading.tables import naming, read_text

_LONGEST_FOLDER = 100  # In bytes.
# What Windows, macOS or Linux forbids or hides, and what a command would take for an option.
_UNSAFE = re.compile(r'[<>:"/\\|?*]|^[-.~ ]+|[. ]+$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))', re.I)
_NOTEBOOK_LINK = re.compile(r"\[([^\]]*)\]\(([\w./-]+\.ipynb)\)")
_NO_NEED_TO_SIGN = {
    "Type your name between the empty quotes, and run": "Your name is filled in already. Run",
    "Before you run this first one, type your name between the empty quotes. Your name decides": (
        "Your name is filled in already, and decides"
    ),
}


class Handout:
    """A notebook to copy. It is checked when it is read, before anything is written.

    Without a `seed`, each workbook keeps its own. A lesson of the course, which `is_built_in`,
    loses the words and links that would be wrong in a copy.
    """

    def __init__(
        self, path: Path, seed: int | None, hand_in: Path | None, *, is_built_in: bool = False
    ) -> None:
        self.name, self._is_built_in = path.name, is_built_in
        self._values: dict[str, str | int] = {} if seed is None else {"seed": seed}
        if hand_in is not None:
            self._values["hand_in"] = str(hand_in)
        text = read_text(path)
        with naming(path):
            self._notebook = _without_outputs(text)
            self._calls = _calls_in(self._notebook["cells"])
            seeds = {each for calls in self._calls.values() for each in calls.seeds}
            if seed is not None and len(seeds) > 1:
                raise ValueError("its workbooks have different seeds, so leave out --seed")

    def copy_for(self, student: Student, beside: set[str]) -> bytes:
        """Return the student's notebook, for a folder that will hold the files `beside` it."""
        cells = []
        for place, cell in enumerate(self._notebook["cells"]):
            text = cell["source"]
            if place in self._calls:
                values = {"student": student.label, **self._values}
                text = self._calls[place].filled_in(values)
            elif self._is_built_in and cell["cell_type"] == "markdown":
                text = _reworded(text, beside)
            cells.append(cell | {"source": re.findall(r".*\n|.+", text)})
        text = json.dumps(self._notebook | {"cells": cells}, indent=1, ensure_ascii=False)
        return f"{text}\n".encode(errors="replace")


def hand_out(
    handouts: Sequence[Handout], folders: Mapping[Student, Path]
) -> Iterator[tuple[Path, bool]]:
    """Write the copies that are missing. Yields every path, and whether it is new."""
    for student, folder in folders.items():
        folder.mkdir(parents=True, exist_ok=True)
        beside = {file.name for file in folder.iterdir()} | {each.name for each in handouts}
        for handout in handouts:
            file = folder / handout.name
            is_new = not os.path.lexists(file)
            if is_new:
                write_atomically(file, handout.copy_for(student, beside), NEW_FILE)
            yield file, is_new


def folders_for(students: Sequence[Student], parent: Path, by: str) -> dict[Student, Path]:
    """Choose a folder for each student, called by their "name", "login", "id" or "email"."""
    owners: dict[str, Student] = {}
    folders = {}
    for student in students:
        text = student.label if by == "name" else getattr(student, by)
        if not text:
            raise ValueError(f"the class list has no {by} for {student.label}")
        if (other := owners.setdefault(name_key(text), student)) != student:
            raise ValueError(f"{other.label} and {student.label} have the same {by}")
        folders[student] = folder = parent / _folder_name(text)
        if os.path.lexists(folder) and not folder.is_dir():
            raise ValueError(f"{str(folder)!r} is in the way of {student.label}'s folder")
    return folders


def _folder_name(text: str) -> str:
    """Make text safe as a folder's name. If it must change, a hash of it keeps it unique.

    >>> _folder_name("Zoë O'Neil"), _folder_name("../Al")
    ("Zoë O'Neil", '__Al ...')
    """
    short = text.encode(errors="replace")[:_LONGEST_FOLDER].decode(errors="ignore")
    if (safe := _UNSAFE.sub("_", short)) == text:
        return text
    return f"{safe} {hashlib.sha256(name_key(text).encode(errors='replace')).hexdigest()[:6]}"


def _without_outputs(text: str) -> dict[str, Any]:
    """Parse a notebook and drop its outputs, which may show other numbers or the answers."""
    try:
        notebook: dict[str, Any] = json.loads(text)
        notebook.setdefault("metadata", {}).pop("widgets", None)
        for cell in notebook["cells"]:
            cell["source"] = "".join(cell["source"])
            if cell["cell_type"] == "code":
                cell |= {"outputs": [], "execution_count": None}
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
        raise ValueError("it is not a notebook, or it is damaged") from None
    return notebook


def _calls_in(cells: Sequence[dict[str, Any]]) -> dict[int, WorkbookCalls]:
    code = {at: cell["source"] for at, cell in enumerate(cells) if cell["cell_type"] == "code"}
    names = names_for_workbook("\n".join(code.values()))
    found = {}
    for place, text in code.items():
        try:
            if calls := WorkbookCalls(text, names):
                found[place] = calls
        except ValueError as error:
            raise ValueError(f"cell {place + 1}: {error}") from None
    if not found:
        raise ValueError("no cell makes a Workbook(...), so there is nowhere to put the name")
    return found


def _reworded(text: str, beside: set[str]) -> str:
    for old, new in _NO_NEED_TO_SIGN.items():
        text = text.replace(old, new)
    return _NOTEBOOK_LINK.sub(lambda link: link[0] if link[2] in beside else link[1], text)
