"""Following each student from one version of a class list to the next."""

import secrets
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count

from hexwidgets.lessons.classroom.students import Student, given_name_first, name_words
from hexwidgets.reading import name_key


@dataclass(frozen=True)
class Enrollment:
    """A student who is in a class, or who has `left` it.

    `key` is their identity in the record and in their notebooks. It is random, so no classmate can
    guess it. `labels` are all that they have had, oldest first; the class never uses one again.
    """

    key: str
    student: Student
    labels: tuple[str, ...]
    left: bool = False


def enroll(listed: Sequence[Student], known: Sequence[Enrollment]) -> list[Enrollment]:
    """Return the listed students with their identities, and then the other known ones."""
    pairs = pair_up(listed, known)
    holders = {name_key(label): each.key for each in known for label in each.labels}
    enrolled = []
    for student in listed:
        old = pairs.pop(student, None)
        key, labels = (old.key, old.labels) if old else (secrets.token_hex(8), ())
        if not old or old.student.name != student.name:
            marks = chain(filter(None, [student.id, student.login, student.email]), count(2))
            choices = chain([student.label], (f"{student.name} ({mark})" for mark in marks))
            label = next(each for each in choices if holders.setdefault(name_key(each), key) == key)
            labels = (*labels, label)
        if old:  # This export may lack a column that an earlier one had.
            codes = zip(_codes(student), _codes(old.student), strict=True)
            student = Student(student.name, *(new or earlier for new, earlier in codes))
        enrolled.append(Enrollment(key, replace(student, label=labels[-1]), labels))
    staying = {each.key for each in enrolled}
    return enrolled + [each for each in known if each.key not in staying]


def share_in_common(listed: Sequence[Student], known: Sequence[Enrollment]) -> float:
    """Return the share of the smaller of two groups that is in the other too.

    An ID alone does not count, since two lists may both number their students from 1.
    """
    common = sum(
        not set(name_words(student.name)).isdisjoint(name_words(old.student.name))
        or student.name == old.student.name
        for student, old in pair_up(listed, known).items()
    )
    return common / min(len(listed), len(known))


def pair_up(listed: Sequence[Student], known: Sequence[Enrollment]) -> dict[Student, Enrollment]:
    """Find which known student each listed one is: by ID, else email, else login, else name."""
    # If no ID is shared, this export has another kind of ID than the last.
    same_ids = bool({each.id for each in listed} & {each.student.id for each in known} - {""})

    def may_differ_in_id(new: Student, old: Student) -> bool:
        return not (same_ids and new.id and old.id)

    def no_code_differs(new: Student, old: Student) -> bool:
        codes = zip(_codes(new), _codes(old), strict=True)
        return not any(a and b and a.casefold() != b.casefold() for a, b in codes)

    clues: list[tuple[Callable[[Student], Hashable], Callable[[Student, Student], bool]]] = [
        (lambda each: each.id and (each.id, each.name), lambda *_: True),
        (lambda each: each.id, lambda *_: True),
        (lambda each: each.email.casefold(), may_differ_in_id),
        (lambda each: each.login.casefold(), may_differ_in_id),
        (lambda each: name_key(each.label), no_code_differs),
        (lambda each: name_words(given_name_first(each.name)), no_code_differs),
    ]
    pairs: dict[Student, Enrollment] = {}
    for clue, agree in clues:
        paired = {old.key for old in pairs.values()}
        waiting = defaultdict(list)
        for old in known:
            if old.key not in paired and (value := clue(old.student)):
                waiting[value].append(old)
        for student in listed:
            if waiting and student not in pairs:
                candidates = waiting.get(clue(student), [])
                if fitting := [old for old in candidates if agree(student, old.student)]:
                    pairs[student] = fitting[0]
                    candidates.remove(fitting[0])
    return pairs


def _codes(student: Student) -> tuple[str, str, str]:
    return student.id, student.email, student.login
