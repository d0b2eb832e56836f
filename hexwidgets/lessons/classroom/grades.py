"""One student's `Grade` for one lesson: which of their sheets counts, and what is odd about it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from hexwidgets.lessons.classroom.marking import Mark
from hexwidgets.lessons.classroom.sheets import ResultsSheet
from hexwidgets.lessons.exercises.exercise import Question

Marks = dict[str, Mark]

_NEVER = datetime.min.replace(tzinfo=UTC)


@dataclass
class Grade:
    """`marks` are by exercise. `counted` are the files that they came from, and `others` the rest.

    `flags` are sentences for the teacher. `late` are the exercises answered after the deadline.
    """

    marks: Marks
    counted: list[ResultsSheet]
    others: list[tuple[ResultsSheet, int]] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    late: list[str] = field(default_factory=list)

    @property
    def score(self) -> int:
        return sum(bool(mark.right) for mark in self.marks.values())

    @property
    def undated(self) -> bool:
        """Whether it cannot be known if the work was late, as on a first release's sheet."""
        return self.when is None and any(mark.tried for mark in self.marks.values())

    @property
    def when(self) -> datetime | None:
        """The time of the last answer that counts."""
        return max(filter(None, (mark.when for mark in self.marks.values())), default=None)


@dataclass
class Assignment:
    """All the work with one title. `exercises` are in the order of the sheets."""

    title: str
    exercises: list[str]
    grades: dict[str, Grade]
    due: datetime | None
    in_words: set[str]
    examples: dict[str, Question] = field(default_factory=dict)

    @property
    def is_test(self) -> bool:
        return any(sheet.tries for grade in self.grades.values() for sheet in grade.counted)

    @property
    def out_of(self) -> int:
        return len(self.exercises) - len(self.in_words)


def grade_lesson(
    title: str, work: Mapping[str, Sequence[tuple[ResultsSheet, Marks]]], due: datetime | None
) -> Assignment:
    """`work` has each student's marked sheets."""
    everyones = [marks for sheets in work.values() for _, marks in sheets]
    holders = Counter(name for sheets in work.values() for name in _names(sheets))
    common = {name for name, count in holders.items() if count * 2 > len(work)}
    invented = {name for name, count in holders.items() if count == 1 and len(work) > 2}
    in_words = _in_words(everyones)
    seeds = Counter(seed for sheets in work.values() for seed in {s.seed for s, _ in sheets})
    grades = {}
    for student, sheets in work.items():
        vetted = [(sheet, _vetted(marks, common, invented, in_words)) for sheet, marks in sheets]
        grade = grades[student] = _best(vetted, due)
        for sheet, marks in sheets:
            if sheet in grade.counted:
                grade.flags += _oddities(sheet, marks, common, invented, seeds)
        grade.flags += [f"{name}: {mark.flag}" for name, mark in grade.marks.items() if mark.flag]
        grade.flags = list(dict.fromkeys(grade.flags))
    fullest_first = sorted((grade.marks for grade in grades.values()), key=len, reverse=True)
    exercises = dict.fromkeys(name for marks in fullest_first for name in marks)
    return Assignment(title, list(exercises), grades, due, in_words & exercises.keys())


def _names(sheets: Sequence[tuple[ResultsSheet, Marks]]) -> set[str]:
    return {name for _, marks in sheets for name in marks}


def _in_words(everyones: Sequence[Marks]) -> set[str]:
    """The exercises that at least half of the sheets leave unmarked."""
    votes: Counter[str] = Counter()
    for marks in everyones:
        for name, mark in marks.items():
            votes[name] += 1 if mark.right is None else -1
    return {name for name, vote in votes.items() if vote >= 0}


def _added(marks: Marks, common: set[str], invented: set[str]) -> list[str]:
    """Rows that nobody else has, on a sheet that is otherwise the class's."""
    if not invented or not common or common.isdisjoint(marks):
        return []
    return [name for name in marks if name in invented]


def _vetted(marks: Marks, common: set[str], invented: set[str], in_words: set[str]) -> Marks:
    added = _added(marks, common, invented)
    vetted = {name: mark for name, mark in marks.items() if name not in added}
    for name in in_words & vetted.keys():
        if vetted[name].right:
            flag = "The sheet gives it a point, but it is answered in words. It does not count."
            vetted[name] = replace(vetted[name], right=None, flag=flag)
    return vetted


def _oddities(
    sheet: ResultsSheet, marks: Marks, common: set[str], invented: set[str], seeds: Counter[int]
) -> list[str]:
    flags = list(sheet.faults)
    if added := _added(marks, common, invented):
        flags.append(f"Nobody else's sheet has {', '.join(added)}, so that does not count.")
    if (lacking := common - marks.keys()) and lacking != common:
        flags.append(f"The sheet has no row for {', '.join(sorted(lacking))}.")
    [(usual, count)] = seeds.most_common(1)
    if sheet.seed != usual and count * 2 > seeds.total():
        flags.append(f"It was dealt with seed {sheet.seed}, and most of the class with {usual}.")
    return flags


def _best(sheets: Sequence[tuple[ResultsSheet, Marks]], due: datetime | None) -> Grade:
    """The highest score; of equals the one on time, then the fullest, then the latest."""
    pieces: dict[object, list[tuple[ResultsSheet, Marks]]] = {}
    for sheet, marks in sheets:
        # A restart or a second tab goes on with the same work in another file. And a test cannot
        # be sat again by sending another sheet.
        goes_on = sheet.live or sheet.tries is not None
        key = (sheet.seed, (sheet.dealt_to or "").casefold()) if goes_on else sheet
        pieces.setdefault(key, []).append((sheet, marks))
    grades = [_joined(parts) for parts in pieces.values()]
    for grade in grades:
        marked = grade.marks.items()
        grade.late = [name for name, mark in marked if due and mark.when and mark.when > due]
    best, *others = sorted(grades, key=_rank, reverse=True)
    best.others += [(grade.counted[0], grade.score) for grade in others]
    return best


def _rank(grade: Grade) -> tuple[object, ...]:
    tried = sum(mark.tried for mark in grade.marks.values())
    doubts = sum(bool(mark.flag) for mark in grade.marks.values())
    modified = max(sheet.modified for sheet in grade.counted)
    return grade.score, not grade.late, tried, -doubts, grade.when or _NEVER, modified


def _joined(parts: Sequence[tuple[ResultsSheet, Marks]]) -> Grade:
    if len(parts) == 1:
        return Grade(parts[0][1], [parts[0][0]])
    joined, used = {}, set()
    for name in dict.fromkeys(name for _, marks in parts for name in marks):
        versions = [(sheet, marks[name]) for sheet, marks in parts if name in marks]
        versions.sort(key=lambda each: (each[1].tried, each[1].when or _NEVER))
        closing = (each for each in versions if _closes(*each))
        sheet, mark = next(closing, versions[-1])
        mistakes = dict.fromkeys(text for _, each in versions for text in each.mistakes)
        attempts = max(each.attempts for _, each in versions)
        joined[name] = replace(mark, mistakes=tuple(mistakes), attempts=attempts)
        if mark.tried:
            used.add(sheet)
    counted = [sheet for sheet, _ in parts if sheet in used] or [parts[-1][0]]
    spare = [(s, Grade(marks, []).score) for s, marks in parts if not s.live and s not in counted]
    return Grade(joined, counted, spare)


def _closes(sheet: ResultsSheet, mark: Mark) -> bool:
    """The first right answer stands, unless a test's tries were used up before it."""
    if mark.right:
        return True
    return sheet.tries is not None and mark.right is False and mark.attempts >= sheet.tries
