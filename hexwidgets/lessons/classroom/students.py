"""`Student`, and how namesakes are kept apart."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from hexwidgets.reading import name_key

_SUFFIX = re.compile(r"[JS]n?r\.?|II|III|IV")


@dataclass(frozen=True)
class Student:
    """One member of a class. What the list does not give is an empty string.

    `label` is unique in the class, and is what goes in `Workbook(student=)`: the name, or
    "name (id)" for namesakes.
    """

    name: str
    id: str = ""
    email: str = ""
    login: str = ""
    label: str = ""

    def __post_init__(self) -> None:
        if not self.label:
            object.__setattr__(self, "label", self.name)


def given_name_first(name: str) -> str:
    """A name from a sorted list, as one would say it.

    >>> [given_name_first(name) for name in ("Quill, Ada", "Reed, Jr., Bo", "Bo Reed, Jr.")]
    ['Ada Quill', 'Bo Reed, Jr.', 'Bo Reed, Jr.']
    """
    parts = [part.strip() for part in name.split(",") if part.strip()]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    names = [part for part in parts if part not in suffixes]
    return ", ".join([" ".join(names[1:] + names[:1]), *suffixes])


def labeled(students: Sequence[Student]) -> list[Student]:
    """The students, with a label that no other has."""
    places = defaultdict(list)
    for place, student in enumerate(students):
        places[name_key(student.name)].append(place)
    result, taken = list(students), set(places)
    for namesakes in (group for group in places.values() if len(group) > 1):
        marks = _marks([students[place] for place in namesakes])
        for place, mark in zip(namesakes, marks, strict=True):
            label = students[place].name
            while mark and name_key(label) in taken:
                label += f" ({mark})"
            taken.add(name_key(label))
            result[place] = replace(students[place], label=label)
    return result


def _marks(namesakes: Sequence[Student]) -> list[str]:
    """What tells them apart. With nothing else, the first keeps the numbers of the bare name."""
    for marks in (
        [student.id or student.login or student.email for student in namesakes],
        [student.login or student.email for student in namesakes],
    ):
        if len(set(map(name_key, marks))) == len(marks):
            return marks
    return ["", *map(str, range(2, len(namesakes) + 1))]
