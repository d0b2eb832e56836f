"""`NameMatcher`: finding which student a written name, or the sender of a file, is."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher, get_close_matches

from hexwidgets.lessons.classroom.students import Student, name_words
from hexwidgets.reading import name_key
from hexwidgets.reading.submissions import Submission

Words = tuple[str, ...]

_MOST_OFFERS = 3
_LIKE_ENOUGH = 0.66  # One wrong letter in three, by difflib's ratio.
_MOST_SPELLINGS = 10


def words_of(name: str) -> Words:
    """Return a name's words without their order, accents, case or punctuation."""
    return tuple(sorted(name_words(name)))


class NameMatcher:
    """Finds students' labels from a name, an ID, a login or an email address.

    A student who has had several names is given once with each, under the same label.
    """

    def __init__(self, students: Sequence[Student]) -> None:
        self._labels = {student.label for student in students}
        self._exact: dict[str, list[str]] = defaultdict(list)
        self._loose: dict[Words, list[str]] = defaultdict(list)
        self._by_word: dict[str, list[Student]] = defaultdict(list)
        self._by_code: dict[str, list[str]] = defaultdict(list)
        self._fitting: dict[str, list[str]] = {}
        self._similar: dict[str, list[str]] = {}
        for student in students:
            codes = list(filter(None, [student.id, student.login, student.email]))
            for key in {name_key(text) for text in (student.label, student.name, *codes)}:
                self._exact[key].append(student.label)
            spellings = [student.label, student.name, *(f"{student.name} {c}" for c in codes)]
            for words in filter(None, set(map(words_of, spellings))):
                self._loose[words].append(student.label)
            words = name_words(student.name)
            for word in words:
                self._by_word[word].append(student)
            # Canvas runs a name's words together, from the family name on.
            joined = {"".join(words[start:] + words[:start]) for start in range(1, len(words))}
            for code in {*map(name_key, codes), *joined}:
                self._by_code[code].append(student.label)

    def fitting(self, name: str) -> list[str]:
        """Return those whom a name fits as it is, or else turned at its comma, or else loosely."""
        if name not in self._fitting:
            key = name_key(name[:200])
            family, _, given = key.partition(",")
            exact = self._exact.get(key) or self._exact.get(f"{given.strip()} {family.strip()}")
            loose = self._loose.get(words_of(name), [])
            if exact and name not in self._labels and key.isascii():
                # Someone who leaves out capitals may have left out accents too.
                exact = exact + [each for each in loose if name_words(each) == name_words(exact[0])]
            self._fitting[name] = list(dict.fromkeys(exact or loose))
        return self._fitting[name]

    def senders(self, submission: Submission) -> list[str]:
        """Return who sent a file, by its account or path: nobody, one student, or namesakes."""
        found: list[str] = []
        for text in submission.senders:
            fitting = self.fitting(text) or self._by_code.get(text.casefold(), [])
            found = [label for label in found if label in fitting] or found or fitting
        return list(dict.fromkeys(found))

    def offers(self, name: str, file: str = "") -> list[str]:
        """Return who may be meant by a name on a file, likeliest first."""
        if name not in self._similar:
            self._similar[name] = self.fitting(name) or self._resembling(words_of(name))
        by_name, by_file = self._similar[name], self._named_in(file)
        both = [label for label in by_name if label in by_file]
        return list(dict.fromkeys(both or [*by_name, *by_file]))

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
