"""Whose sheet is this? A sure match is taken, a doubtful one is offered, and a decision is kept."""

import hashlib
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache
from pathlib import Path

from hexwidgets._common.files import Kind, starts_like, write_atomically
from hexwidgets.lessons.classroom.class_list import Student
from hexwidgets.lessons.classroom.sheets import ResultsSheet
from hexwidgets.reading import name_key
from hexwidgets.reading.csv_writer import csv_text
from hexwidgets.reading.tables import naming, read_tables

MATCHES = Kind("a table of matches", starts_like(r"(sep=.)?\W*written on the sheet\W+student"))

Words = tuple[str, ...]

_MOST_OFFERS = 3
_LIKE_ENOUGH = 0.66  # One wrong letter in three, by difflib's ratio.
_MOST_SPELLINGS = 10
# Letters that Unicode does not take apart into a plain one and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
_HEADINGS = ["written on the sheet", "student"]


def words_of(name: str) -> Words:
    """A name without its accents, case, punctuation or order.

    >>> words_of("García-O'Neil, José")
    ('garcia', 'jose', 'oneil')
    """
    return tuple(sorted(_in_order(name)))


@lru_cache(maxsize=2**14)
def _in_order(name: str) -> Words:
    letters = unicodedata.normalize("NFD", name_key(name[:200])).translate(_PLAIN_LETTERS)
    bare = re.sub("[\u0300-\u036f']", "", letters)
    spaced = (" " if unicodedata.category(letter)[0] in "PS" else letter for letter in bare)
    return tuple("".join(spaced).split())


class Matcher:
    """Finds a student's label from a name, an ID, a login or an email address."""

    def __init__(self, students: Sequence[Student]) -> None:
        self._labels = {student.label for student in students}
        self._exact: dict[str, list[str]] = defaultdict(list)
        self._loose: dict[Words, list[str]] = defaultdict(list)
        self._by_word: dict[str, list[Student]] = defaultdict(list)
        self._by_code: dict[str, list[str]] = defaultdict(list)
        self._sure: dict[str, list[str]] = {}
        self._similar: dict[str, list[str]] = {}
        for student in students:
            codes = list(filter(None, [student.id, student.login, student.email]))
            for key in {name_key(text) for text in (student.label, student.name, *codes)}:
                self._exact[key].append(student.label)
            spellings = [student.label, student.name, *(f"{student.name} {c}" for c in codes)]
            for words in filter(None, set(map(words_of, spellings))):
                self._loose[words].append(student.label)
            for word in words_of(student.name):
                self._by_word[word].append(student)
            for code in codes:
                self._by_code[name_key(code)].append(student.label)

    def sure(self, name: str, handed_out: bool = False) -> str | None:
        """The one student who can be meant. A name that was handed out is a label as it stands."""
        if handed_out and name in self._labels:
            return name
        found = self._fitting(name)
        return found[0] if len(found) == 1 else None

    def is_shared(self, name: str) -> bool:
        return len(self._fitting(name)) > 1

    def offers(self, name: str, file: str = "") -> list[str]:
        """Who may be meant, likeliest first. A school's download names the sender in the path."""
        if name not in self._similar:
            self._similar[name] = self._fitting(name) or self._resembling(words_of(name))
        by_name, by_file = self._similar[name], self._named_in(file)
        both = [label for label in by_name if label in by_file]
        return both or list(dict.fromkeys([*by_name, *by_file]))

    def _fitting(self, name: str) -> list[str]:
        """Those whom the name fits as it is; or else turned round at its comma; or else loosely."""
        if name not in self._sure:
            key = name_key(name[:200])
            family, _, given = key.partition(",")
            exact = self._exact.get(key) or self._exact.get(f"{given.strip()} {family.strip()}")
            loose = self._loose.get(words_of(name), [])
            if exact and name not in self._labels and key.isascii():
                # Someone who leaves out capitals may have left out accents too.
                exact = exact + [
                    label
                    for label in loose
                    if label not in exact and _in_order(label) == _in_order(exact[0])
                ]
            self._sure[name] = exact or loose
        return self._sure[name]

    def _resembling(self, words: Words) -> list[str]:
        """Return the students whose name is like this one in every word of the shorter of the two.

        A word is like one that it nearly spells, or that it begins, as an initial does.
        """
        alike: Counter[Student] = Counter()
        for word in words:
            similar = get_close_matches(word, self._by_word, _MOST_SPELLINGS, _LIKE_ENOUGH)
            similar += [listed for listed in self._by_word if listed.startswith(word)]
            alike.update({student for listed in similar for student in self._by_word[listed]})
        scored = []
        for student, count in alike.items():
            listed_words = words_of(student.name)
            if count >= min(len(words), len(listed_words)):
                ratio = SequenceMatcher(None, " ".join(words), " ".join(listed_words)).ratio()
                scored.append((-count, -ratio, student.label))
        return [label for _, _, label in sorted(scored)[:_MOST_OFFERS]]

    def _named_in(self, file: str) -> list[str]:
        found = []
        for part in re.split(r"[/\\_]", file.rpartition(".")[0]):
            found += self._loose.get(words_of(part), [])
            for code in dict.fromkeys([part, *re.split(r"[- ]", part)]):
                found += self._by_code.get(name_key(code), [])
        return found[:_MOST_OFFERS]


class Decisions:
    """What the teacher has said, in a small table that they may edit too. "" is nobody."""

    def __init__(self, file: Path, encoding: str | None) -> None:
        self.file, self._encoding = file, encoding
        self._said: dict[str, tuple[str, str]] = {}
        self._data = b""

    def refresh(self) -> bool:
        """Read the file if it has changed, and say whether it has."""
        data = self.file.read_bytes() if self.file.exists() else b""
        if data == self._data:
            return False
        if data.strip() and not MATCHES.recognizes(data):
            raise ValueError(f"{str(self.file)!r} is not a table of matches; move it away")
        with naming(self.file):
            # Saved as .xlsx it would have another name, and would not be found.
            [table] = read_tables(data, encoding=self._encoding, save_as='"CSV UTF-8"')
        rows = [[*row, ""] for row in table.filled_rows]
        pairs = [(_unguarded(row[0]), _unguarded(row[1])) for row in rows if row[0].strip()]
        self._said = {name_key(pair[0]): pair for pair in pairs if pair[0] != _HEADINGS[0]}
        self._data = data
        return True

    def about(self, sheet: ResultsSheet) -> str | None:
        """What was said of this very sheet, or else of its name; None if nothing was."""
        if not self._said:
            return None
        said = self._said.get(name_key(file_key(sheet))) or self._said.get(name_key(sheet.student))
        return said[1] if said else None

    def keep(self, written: Iterable[str], label: str) -> None:
        self.refresh()
        said = self._said | {name_key(each): (each, label) for each in written}
        text = csv_text([_HEADINGS, *said.values()])
        write_atomically(self.file, text.encode(errors="replace"), MATCHES)
        self.refresh()


def file_key(sheet: ResultsSheet) -> str:
    """Next week's download may have another student's file of the same name."""
    name = sheet.file.rpartition("/")[2]
    if sheet.live:
        return name
    answers = [
        sheet.student,
        *((row.answer, row.attempts, str(row.when)) for row in sheet.rows.values()),
    ]
    return f"{sheet.file} #{hashlib.sha256(ascii(answers).encode()).hexdigest()[:8]}"


def _unguarded(text: str) -> str:
    return re.sub(r"^'(?=[-=+@])", "", text.strip())
