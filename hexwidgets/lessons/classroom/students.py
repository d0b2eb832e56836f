"""`Student`, the forms of a student's name, and the labels that keep namesakes apart."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from hexwidgets.reading import name_key

_SUFFIX = re.compile(r"[JS]n?r\.?|II|III|IV")
_LONGEST_FILE_NAME = 100  # In bytes.
# What Windows, macOS or Linux forbids or hides, and what a command would take for an option.
_UNSAFE = re.compile(r'[<>:"/\\|?*]|^[-.~ ]+|[. ]+$|^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))', re.I)
# Letters that Unicode does not take apart into a plain one and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)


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
    """Turn a name from a sorted list into the order in which it is said.

    >>> [given_name_first(name) for name in ("Quill, Ada", "Reed, Jr., Bo", "Bo Reed, Jr.")]
    ['Ada Quill', 'Bo Reed, Jr.', 'Bo Reed, Jr.']
    """
    parts = [part.strip() for part in name.split(",") if part.strip()]
    suffixes = [part for part in parts[1:] if _SUFFIX.fullmatch(part)]
    names = [part for part in parts if part not in suffixes]
    return ", ".join([" ".join(names[1:] + names[:1]), *suffixes])


@lru_cache(maxsize=2**14)
def name_words(name: str) -> tuple[str, ...]:
    """Split a name into words, without accents, case or punctuation.

    >>> name_words("García-O'Neil, José")
    ('garcia', 'oneil', 'jose')
    """
    letters = unicodedata.normalize("NFD", name_key(name[:200])).translate(_PLAIN_LETTERS)
    bare = re.sub("[\u0300-\u036f']", "", letters)
    spaced = (" " if unicodedata.category(letter)[0] in "PS" else letter for letter in bare)
    return tuple("".join(spaced).split())


def safe_file_name(text: str) -> str:
    """Make text safe as a file's name. If it must change, a hash of it keeps it unique.

    >>> safe_file_name("Zoë O'Neil"), safe_file_name("../Al")
    ("Zoë O'Neil", '__Al ...')
    """
    short = text.encode(errors="replace")[:_LONGEST_FILE_NAME].decode(errors="ignore")
    if (safe := _UNSAFE.sub("_", short)) == text:
        return text
    return f"{safe} {hashlib.sha256(name_key(text).encode(errors='replace')).hexdigest()[:6]}"


def labeled(students: Sequence[Student]) -> list[Student]:
    """Return the students, each with a label that no other has."""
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
    """Choose what tells namesakes apart. With no ID, the first keeps the bare name."""
    for marks in (
        [student.id or student.login or student.email for student in namesakes],
        [student.login or student.email for student in namesakes],
    ):
        if len(set(map(name_key, marks))) == len(marks):
            return marks
    return ["", *map(str, range(2, len(namesakes) + 1))]
