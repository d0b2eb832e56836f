"""Sorting sheets into assignments, and giving each assignment a name for its column.

A sheet that was handed out says which assignment it is for. Any other is placed by its title, its
exercises and its seed.
"""

import hashlib
import json
import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain, count
from statistics import mode
from typing import Any

from hexwidgets.lessons.classroom.marking import Marker
from hexwidgets.lessons.classroom.record import AssignmentOutline, ExerciseOutline
from hexwidgets.lessons.classroom.sheets import ResultsSheet
from hexwidgets.lessons.exercises.functions import WriteFunction
from hexwidgets.lessons.topics import LESSONS, TOPICS

Owners = Mapping[ResultsSheet, str]  # The key of each sheet's student.
_UNKNOWN = ExerciseOutline(1, False, False)


def sort_into_assignments(
    owners: Owners, recorded: Mapping[str, AssignmentOutline]
) -> tuple[dict[ResultsSheet, str], dict[str, AssignmentOutline]]:
    """Return the identity of each sheet's assignment, and all assignments, with any new ones."""
    outlines, placed = dict(recorded), {}
    handed_out = [each for each in recorded.values() if each.handed_out]
    variants = defaultdict(list)
    for sheet in owners:
        # Taking the identity out of a notebook does not get a student a second go.
        could_be = (each.id for each in reversed(handed_out) if _could_be_from(each, sheet))
        if id := sheet.assignment or next(could_be, ""):
            placed[sheet] = id
            if id not in outlines:
                outlines[id] = _new_outline(id, sheet)
        else:
            variants[_variant(sheet.workbook, sheet.tries, sheet.seed, sheet.rows)].append(sheet)
    students: dict[str, set[str]] = defaultdict(set)
    for sheet, id in placed.items():
        students[id].add(owners[sheet])
    # The commonest go first, so that an edited sheet joins an assignment and does not define one.
    # Before them go those that fit a known assignment exactly.
    known = {_variant(o.title, o.tries, o.seed, o.exercises) for o in outlines.values()}
    for variant in sorted(variants, key=lambda v: (v not in known, -len(variants[v]), v)):
        sheets = variants[variant]
        sheet, theirs = sheets[0], {owners[each] for each in sheets}
        alike = [o for o in outlines.values() if not o.handed_out and _asks_the_same(o, sheet)]
        alike.sort(
            key=lambda each: (each.seed != sheet.seed, each.exercises.keys() != sheet.rows.keys())
        )
        fitting = [each for each in alike if _is_part_of(each, sheet, students[each.id], theirs)]
        id = fitting[0].id if fitting else hashlib.sha256(json.dumps(variant).encode()).hexdigest()
        outlines.setdefault(id, _new_outline(id, sheet))
        students[id] |= theirs
        placed |= dict.fromkeys(sheets, id)
    return placed, outlines


def completed(outline: AssignmentOutline, owners: Owners, marker: Marker) -> AssignmentOutline:
    """Fill in an assignment's exercises from its sheets, unless they were recorded at hand-out."""
    if outline.handed_out or not owners:
        return outline
    holders, built_in = defaultdict(set), set()
    for sheet in sorted(owners, key=lambda each: -len(each.rows)):
        built_in |= marker.built_in(sheet)  # So no sheet escapes by calling a question its own.
        for name in sheet.rows:
            holders[name].add(owners[sheet])
    fewest = 2 if len(set(owners.values())) > 2 else 1  # A row that only one has was added.
    exercises = {}
    for name in (name for name, students in holders.items() if len(students) >= fewest):
        rows = [sheet.rows[name] for sheet in owners if name in sheet.rows]
        if question := marker.example(name, name in built_in):
            points, in_words = question.points, not question.marked
        else:
            points = mode(1 if row.points is None else row.points for row in rows)
            in_words = not all(row.score for row in rows)
        if in_words and all(row.points is None for row in rows):
            points = 0  # Older sheets gave none for words.
        exercises[name] = ExerciseOutline(points, in_words, name in built_in)
    return replace(outline, exercises=exercises)


def name_assignments(
    outlines: Iterable[AssignmentOutline],
    recorded: Mapping[str, str],
    placed: Mapping[ResultsSheet, str],
) -> dict[str, str]:
    """Name each assignment by its title, and add what tells it from others with that title.

    A name that is `recorded` never changes. Those with sheets `placed` in them choose first, the
    earliest before the others.
    """
    names = dict(recorded)
    began: dict[str, float] = {}
    for sheet, id in placed.items():
        began[id] = min(_time_of(sheet), began.get(id, math.inf))

    def priority(outline: AssignmentOutline) -> tuple[object, ...]:
        kind = bool(outline.tries), _is_drill(outline.exercises)
        return (
            outline.id not in began,
            kind,
            outline.handed_out or began.get(outline.id, 0),
            outline.seed,
        )

    outlines = sorted(outlines, key=priority)
    holders = {names[each.id].casefold(): each for each in outlines if each.id in names}
    spelled = {title.casefold(): title for title in TOPICS.values()}
    for outline in (each for each in outlines if each.id not in names):
        title = spelled.get(outline.title.casefold(), outline.title)
        first = holders.get(title.casefold(), outline)
        edition = _edition(outline.exercises)
        differences = {
            "test": outline.tries and not first.tries,
            "practice": first.tries and not outline.tries,
            "drill": _is_drill(outline.exercises) and not _is_drill(first.exercises),
            edition: edition != _edition(first.exercises),
            f"seed {outline.seed}": outline.seed != first.seed,
        }
        notes = chain(filter(differences.get, differences), map("no. {}".format, count(2)))
        choices = chain([title], (f"{title} ({note})" for note in notes))
        names[outline.id] = name = next(each for each in choices if each.casefold() not in holders)
        holders[name.casefold()] = outline
    return names


def in_course_order(names: Iterable[str]) -> Sequence[str]:
    """Sort assignments' names: the course's lessons in order, and then the others."""
    places = {title: place for place, title in enumerate(TOPICS.values())}
    return sorted(names, key=lambda name: (places.get(name.partition(" (")[0], len(places)), name))


def _variant(title: str, tries: int | None, seed: int, names: Iterable[str]) -> tuple[Any, ...]:
    return title.casefold(), tries is None, seed, *sorted(names)


def _could_be_from(handed_out: AssignmentOutline, sheet: ResultsSheet) -> bool:
    """Whether a sheet with no identities is like an assignment, and not from before it."""
    if sheet.is_older or sheet.seed != handed_out.seed or not _asks_the_same(handed_out, sheet):
        return False
    return not sheet.last_answered or _time_of(sheet) >= (handed_out.handed_out or 0)


def _time_of(sheet: ResultsSheet) -> float:
    """Return when a sheet was last answered, at the latest: it gives only whole seconds."""
    return sheet.last_answered.timestamp() + 1 if sheet.last_answered else 0


def _is_part_of(
    outline: AssignmentOutline, sheet: ResultsSheet, its_students: set[str], theirs: set[str]
) -> bool:
    """Whether sheets like this one, from `theirs`, belong to an assignment that is like them.

    Students who did both show that they are two. One student's extra or lost row does not.
    """
    both = its_students & theirs
    if outline.seed != sheet.seed:
        return bool(its_students) and not both
    return outline.exercises.keys() == sheet.rows.keys() or len(both) < 2


def _new_outline(id: str, sheet: ResultsSheet) -> AssignmentOutline:
    exercises = dict.fromkeys(sheet.rows, _UNKNOWN)
    return AssignmentOutline(id, sheet.workbook, sheet.seed, sheet.tries, exercises)


def _asks_the_same(outline: AssignmentOutline, sheet: ResultsSheet) -> bool:
    """Whether a sheet has an assignment's title and kind, and its exercises, give or take rows."""
    ours, theirs = outline.exercises.keys(), sheet.rows.keys()
    return (
        outline.title.casefold() == sheet.workbook.casefold()
        and (outline.tries is None) == (sheet.tries is None)
        and (theirs <= ours or ours <= theirs or len(ours & theirs) > 2 * len(theirs - ours))
        and _is_drill(ours) == _is_drill(theirs)
        and _edition(ours) == _edition(theirs)
    )


def _edition(exercises: Collection[str]) -> str:
    """Say which edition of the lessons these exercises are from. Each has its own full marks.

    The first edition had no tasks on a game's board, and no extras, which are worth 0 points.
    """
    questions = list(filter(None, (Marker().example(name, True) for name in exercises)))
    games = tuple(each.game_task.__name__ for each in LESSONS.values() if each.game_task)
    if all(q.points for q in questions) and not any(n.startswith(games) for n in exercises):
        return "first edition"
    has_python = any(isinstance(question, WriteFunction) for question in questions)
    return "second edition" if has_python else "no Python"


def _is_drill(exercises: Iterable[str]) -> bool:
    return any(name.endswith("_1") for name in exercises)
