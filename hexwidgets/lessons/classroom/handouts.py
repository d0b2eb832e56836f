"""Making each student's own copy of a notebook, in a folder of their own."""

import ast
import hashlib
import json
import os
import re
import time
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from hexwidgets._common.files import NEW_FILE, write_atomically
from hexwidgets.lessons.classroom import own_exercises
from hexwidgets.lessons.classroom.enrollment import Enrollment
from hexwidgets.lessons.classroom.record import AssignmentOutline, ExerciseOutline
from hexwidgets.lessons.classroom.steps import PYTHON
from hexwidgets.lessons.classroom.students import safe_file_name
from hexwidgets.lessons.classroom.workbook_calls import (
    WorkbookCalls,
    argument_of,
    names_for_workbook,
)
from hexwidgets.reading import name_key
from hexwidgets.reading.tables import naming, read_text

_OUTLINE_ARGUMENTS = "contents", "seed", "title", "tries", "python"
_REPEATS = ast.For, ast.While, ast.FunctionDef, ast.Lambda, ast.ListComp, ast.DictComp
_STUDENT_ID = re.compile(rb'student_id=\\"(\w+)')
_NOTEBOOK_LINK = re.compile(r"\[([^\]]*)\]\(([\w./-]+\.ipynb)\)")
_TYPE_YOUR_NAME = "Type your name between the empty quotes, and run"


class Handout:
    """A notebook to copy. It is checked when it is read, before anything is written.

    `settings` are arguments for each of its workbooks, such as the seed. A lesson of the course,
    which `is_built_in`, loses the words and links that would be wrong in a copy. Cells with a tag
    in `without` are left out; without "python", the workbooks have no functions to write either.
    """

    def __init__(
        self,
        path: Path,
        settings: Mapping[str, str | int],
        is_built_in: bool,
        without: Collection[str] = (),
    ) -> None:
        if PYTHON in without:
            settings = {**settings, "python": False}
        self.name, self._settings, self._is_built_in = path.name, settings, is_built_in
        self.notes: list[str] = []  # For the teacher.
        self._sources: dict[ast.Call, str] = {}  # The code that gives each workbook's arguments.
        self._hidden_lines: dict[int, int] = {}  # How many, by cell.
        self._ids: dict[ast.Call, str] = {}
        text = read_text(path)
        with naming(path):
            self._notebook, self._kept = _read_notebook(text, set(without))
            self._cells = _code_cells(self._kept)
            seeds = {seed for cell in self._cells.values() for seed in cell.seeds}
            if "seed" in settings and len(seeds) > 1:
                raise ValueError("its workbooks have different seeds, so leave out --seed")
        if PYTHON in without and any(".check(" in self._kept[at]["source"] for at in self._cells):
            self.notes.append(f'{self.name}: its functions stay, as they have no tag "python".')
        places = {s: place for place, cell in self._cells.items() for s in cell.statements}
        for cell in self._cells.values():
            for call, statement in cell.calls.items():
                self._find_exercises(call, statement, places)

    @property
    def sources(self) -> list[str]:
        """For each workbook, the code that gives its arguments to `own_exercises.evaluate`."""
        return list(self._sources.values())

    def identify(self, occasion: str) -> list[AssignmentOutline]:
        """Give each workbook the identity of an assignment, and return what each asks for.

        The same notebook and settings on the same `occasion` get the same identities again.
        """
        outlines = []
        for number, (call, source) in enumerate(self._sources.items()):
            text = json.dumps([occasion, self.name, number, source])
            self._ids[call] = id = hashlib.sha256(text.encode()).hexdigest()[:12]
            try:
                outlines.append(_outline(id, source))
            except ValueError as error:
                self.notes.append(
                    f"{self.name}: its exercises do not run by themselves ({error}), "
                    "so grade will not mark your own ones again."
                )
        return outlines

    def copy_for(self, member: Enrollment, beside: set[str]) -> bytes:
        """Return a student's notebook, for a folder that will hold the files `beside` it."""
        values = {"student": member.student.label, **self._settings, "student_id": member.key}
        cells = []
        for place, cell in self._kept.items():
            text = cell["source"]
            if place in self._cells:
                text = self._cells[place].filled_in(values, self._ids)
            elif self._is_built_in and cell["cell_type"] == "markdown":
                text = _reworded(text, beside)
            if place in self._hidden_lines:
                text = own_exercises.packed(text, self._hidden_lines[place])
            cells.append(cell | {"source": re.findall(r".*\n|.+", text)})
        text = json.dumps(self._notebook | {"cells": cells}, indent=1, ensure_ascii=False)
        return f"{text}\n".encode(errors="replace")

    def _find_exercises(
        self, call: ast.Call, statement: ast.stmt, places: Mapping[ast.stmt, int]
    ) -> None:
        """Collect the code behind a workbook's arguments, and hide it if it defines exercises."""
        given = {name: argument_of(call, name) for name in _OUTLINE_ARGUMENTS}
        given |= {name: ast.Constant(v) for name, v in self._settings.items() if name in given}
        nodes = {name: node for name, node in given.items() if node}
        arguments = ast.Dict([ast.Constant(name) for name in nodes], list(nodes.values()))
        earlier = list(places)[: list(places).index(statement)]
        needed = own_exercises.statements_behind(arguments, earlier)
        if any(map(own_exercises.defines_function, needed)):
            for each in (each for each in needed if not own_exercises.is_import(each)):
                lines = max(each.end_lineno or 0, self._hidden_lines.get(places[each], 0))
                self._hidden_lines[places[each]] = lines
        # A call in a loop or a function may make many workbooks, so it is no one assignment.
        if not any(
            isinstance(node, _REPEATS) and call in ast.walk(node) for node in ast.walk(statement)
        ):
            self._sources[call] = "\n".join(map(ast.unparse, [*needed, arguments]))


def hand_out(
    handouts: Sequence[Handout], folders: Mapping[Enrollment, Path]
) -> Iterator[tuple[Path, bool]]:
    """Write the copies that are missing. Yields every path, and whether it is new."""
    for member, folder in folders.items():
        folder.mkdir(parents=True, exist_ok=True)
        beside = {file.name for file in folder.iterdir()} | {each.name for each in handouts}
        for handout in handouts:
            file = folder / handout.name
            is_new = not os.path.lexists(file)
            if is_new:
                write_atomically(file, handout.copy_for(member, beside), NEW_FILE)
            yield file, is_new


def folders_for(members: Sequence[Enrollment], parent: Path, by: str) -> dict[Enrollment, Path]:
    """Choose a folder for each student, called by their first "name", "login", "id" or "email"."""
    owners: dict[str, str] = {}
    folders = {}
    for member in members:
        label = member.student.label
        text = member.labels[0] if by == "name" else getattr(member.student, by)
        if not text:
            raise ValueError(f"the class list has no {by} for {label}")
        if (other := owners.setdefault(name_key(text), label)) != label:
            raise ValueError(f"{other} and {label} have the same {by}")
        folders[member] = folder = parent / safe_file_name(text)
        if os.path.lexists(folder) and not folder.is_dir():
            raise ValueError(f"{str(folder)!r} is in the way of {label}'s folder")
    return folders


def check_not_for_others(files: Iterable[Path], others: Collection[str]) -> None:
    """Check that no notebook here was handed out to one of these other students."""
    for file in filter(Path.is_file, files):
        if any(key.decode() in others for key in _STUDENT_ID.findall(file.read_bytes())):
            raise ValueError(
                f"{str(file)!r} was handed out to another student, who has left or is in another "
                "class. Move it away, or choose another --output"
            )


def _outline(id: str, source: str) -> AssignmentOutline:
    """Run the code behind a workbook's arguments, to learn what the workbook will ask for."""
    arguments, dealt = own_exercises.evaluate(source)
    own = own_exercises.own_exercises(dealt)
    exercises = {
        name: ExerciseOutline(question.points, not question.marked, name not in own)
        for name, question in dealt.questions.items()
    }
    title = " ".join(str(arguments.get("title") or dealt.title).split())
    seed, tries = arguments.get("seed", 0), arguments.get("tries")
    return AssignmentOutline(id, title, seed, tries, exercises, source if own else "", time.time())


def _read_notebook(text: str, without: set[str]) -> tuple[dict[str, Any], dict[int, Any]]:
    """Parse a notebook, and return it and its cells that have none of these tags, by place.

    Outputs are dropped, since they may show other numbers or the answers.
    """
    kept = {}
    try:
        notebook: dict[str, Any] = json.loads(text)
        notebook.setdefault("metadata", {}).pop("widgets", None)
        for place, cell in enumerate(notebook["cells"]):
            if without.isdisjoint(cell.get("metadata", {}).get("tags", ())):
                kept[place] = cell
            cell["source"] = "".join(cell["source"])
            if cell["cell_type"] == "code":
                cell |= {"outputs": [], "execution_count": None}
    except (AttributeError, KeyError, RecursionError, TypeError, ValueError):
        raise ValueError("it is not a notebook, or it is damaged") from None
    return notebook, kept


def _code_cells(cells: Mapping[int, Any]) -> dict[int, WorkbookCalls]:
    code = {at: cell["source"] for at, cell in cells.items() if cell["cell_type"] == "code"}
    names = names_for_workbook("\n".join(code.values()))
    found = {}
    for place, text in code.items():
        try:
            found[place] = WorkbookCalls(text, names)
        except ValueError as error:
            raise ValueError(f"cell {place + 1}: {error}") from None
    if not any(cell.calls for cell in found.values()):
        raise ValueError("no cell makes a Workbook(...), so there is nowhere to put the name")
    return found


def _reworded(text: str, beside: set[str]) -> str:
    text = text.replace(_TYPE_YOUR_NAME, "Your name is filled in already. Run")
    return _NOTEBOOK_LINK.sub(lambda link: link[0] if link[2] in beside else link[1], text)
