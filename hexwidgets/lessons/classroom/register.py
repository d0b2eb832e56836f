"""`Register`: what the hand-ins come to. It matches each sheet to a student, and grades it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from hexwidgets._common.checks import short_repr
from hexwidgets._common.files import FilePath, as_path
from hexwidgets.lessons.classroom.class_list import ClassList, Student
from hexwidgets.lessons.classroom.deadlines import Deadlines, Due, title_of
from hexwidgets.lessons.classroom.grades import Assignment, Marks, grade_lesson
from hexwidgets.lessons.classroom.marking import Marker, deal_keys
from hexwidgets.lessons.classroom.matching import Decisions, Matcher, file_key, words_of
from hexwidgets.lessons.classroom.pile import Pile, with_progress
from hexwidgets.lessons.classroom.sheets import ResultsSheet
from hexwidgets.lessons.classroom.students import given_name_first
from hexwidgets.lessons.exercises.exercise import Exercise
from hexwidgets.lessons.topics import TOPICS
from hexwidgets.reading import name_key, tidy_name
from hexwidgets.reading.tables import check_encoding

Students = FilePath | Iterable[str] | ClassList | None
Work = dict[str, list[tuple[ResultsSheet, Marks]]]  # By student.

_COURSE = {title: place for place, title in enumerate(TOPICS.values())}


class Register:
    """All of a `Gradebook` but its tables and reports."""

    def __init__(
        self,
        folder: FilePath,
        students: Students = None,
        *,
        due: Due = None,
        lessons: str | Iterable[str] = (),
        exercises: Iterable[Exercise] = (),
        matches: FilePath | None = None,
        encoding: str | None = None,
        **list_options: Any,
    ) -> None:
        self.deadlines, self._marker = Deadlines(due), Marker(exercises)
        self._wanted = list(map(title_of, [lessons] if isinstance(lessons, str) else lessons))
        encoding = None if encoding is None else check_encoding(encoding)
        self._pile = Pile(folder, encoding)
        if list_options and students is None:
            raise TypeError(f"{next(iter(list_options))} is no option without a class list")
        self.class_list = (
            None
            if students is None
            else ClassList.read(students, encoding=encoding, **list_options)
        )
        self._list_file = as_path(students).absolute() if isinstance(students, str | Path) else None
        self._decisions = Decisions(
            _matches_beside(self._list_file or self._pile.path)
            if matches is None
            else as_path(matches).absolute(),
            encoding,
        )
        self.students: tuple[Student, ...] = self.class_list.students if self.class_list else ()
        self._matcher = Matcher(self.students)
        self._marked: dict[tuple[object, ...], Marks] = {}
        self.lessons: dict[str, Assignment] = {}
        self.unmatched: list[ResultsSheet] = []
        self._set_aside: list[tuple[str, str]] = []
        self._stale = True
        self.refresh()

    @property
    def scores(self) -> dict[str, dict[str, int]]:
        """For each student, the score in each lesson that they have handed in."""
        scores: dict[str, dict[str, int]] = {student.label: {} for student in self.students}
        for title, lesson in self.lessons.items():
            for label, grade in lesson.grades.items():
                scores[label][title] = grade.score
        return scores

    @property
    def missing(self) -> list[tuple[str, str]]:
        """Each student and lesson for which there is no sheet."""
        return [
            (student.label, title)
            for student in self.students
            for title, lesson in self.lessons.items()
            if student.label not in lesson.grades
        ]

    @property
    def late(self) -> list[tuple[str, str]]:
        """Those with an answer that counts and was given after the deadline."""
        return self._those_with("late")

    @property
    def twice(self) -> list[tuple[str, str]]:
        """Those with another sheet besides the one that counted."""
        return self._those_with("others")

    @property
    def flagged(self) -> list[tuple[str, str, str]]:
        """The student, the lesson, and what is odd about the sheet."""
        return [
            (label, title, flag)
            for label, title in self._those_with("flags")
            for flag in self.lessons[title].grades[label].flags
        ]

    @property
    def skipped(self) -> list[tuple[str, str]]:
        """Each file that was not used, and why."""
        return [*self._pile.skipped, *self._set_aside]

    def offers(self, sheet: ResultsSheet) -> list[str]:
        """The students whose sheet an unmatched one may be, likeliest first."""
        lesson = self.lessons.get(sheet.workbook)
        offers = self._matcher.offers(sheet.student, sheet.file)
        return sorted(offers, key=lambda label: bool(lesson and label in lesson.grades))

    def match(self, written: str | ResultsSheet, student: str | None) -> None:
        """Say whose a name, a file or a sheet is, or None for nobody's. It is remembered."""
        label = "" if student is None else self._label_of(student)
        self._decisions.keep(self._keys_for(written), label)
        self._grade()

    def refresh(self) -> bool:
        """Take in what has been handed in since, and say whether anything has."""
        # If the second of these fails, what the first has found must not be forgotten.
        self._stale |= self._decisions.refresh()
        self._stale |= self._pile.refresh()
        if not self._stale:
            return False
        self._grade()
        return True

    def _those_with(self, attribute: str) -> list[tuple[str, str]]:
        return [
            (student.label, title)
            for student in self.students
            for title, lesson in self.lessons.items()
            if getattr(lesson.grades.get(student.label), attribute, None)
        ]

    def _label_of(self, student: str) -> str:
        if not isinstance(student, str):
            raise TypeError(f"student must be a name in quotes, or None, not {short_repr(student)}")
        if label := self._matcher.sure(student, handed_out=True):
            return label
        guesses = " or ".join(map(repr, self._matcher.offers(student)))
        problem = f"no one student of the class is called {short_repr(student)}"
        raise ValueError(problem + (f"; did you mean {guesses}?" if guesses else ""))

    def _keys_for(self, written: str | ResultsSheet) -> list[str]:
        """A name stands for every sheet that bears it. Namesakes are settled sheet by sheet."""
        if isinstance(written, ResultsSheet):
            by_name = words_of(written.student) and not self._matcher.is_shared(written.student)
            return [written.student if by_name else file_key(written)]
        if not isinstance(written, str):
            raise TypeError(
                f"expected a name as it was written, or a file, not {short_repr(written)}"
            )
        sheets, key = self._pile.sheets, name_key(written)
        if key and any(name_key(sheet.student) == key for sheet in sheets):
            return [written.strip()]
        path = f"/{written.strip()}".replace("\\", "/")
        paths = {sheet: f"/{sheet.file}" for sheet in sheets}
        files = [sheet for sheet, its in paths.items() if its == path]
        if not files:
            files = [
                sheet for sheet, its in paths.items() if its.endswith(path) or path.endswith(its)
            ]
        if len({sheet.file for sheet in files}) > 1:
            raise ValueError(f"several files are called {short_repr(written)}; give its folder too")
        if not files:
            raise ValueError(f"no sheet has the name {short_repr(written)}, and no file has")
        return list(map(file_key, files))

    def _grade(self) -> None:
        sheets = self._pile.sheets
        if self.class_list is None:
            self.students = _signers(s for s in sheets if self._decisions.about(s) is None)
            self._matcher = Matcher(self.students)
        titles = self._titles(sheets)
        owners = self._sort_out([sheet for sheet in sheets if sheet in titles])
        # Pooled for a lesson, so that no sheet escapes marking by calling a question its own.
        built_in: dict[str, set[str]] = defaultdict(set)
        for sheet in owners:
            built_in[titles[sheet]] |= self._marker.built_in(sheet)
        # A stray sheet from another class's lesson must not make everyone here miss it.
        awaited = [titles[sheet] for sheet in self.unmatched if not owners or self.offers(sheet)]
        work: dict[str, Work] = {title: {} for title in (*self._wanted, *awaited)}
        for sheet, marks in self._mark(owners, {s: built_in[titles[s]] for s in owners}).items():
            work.setdefault(titles[sheet], {}).setdefault(owners[sheet], []).append((sheet, marks))
        in_order = sorted(work, key=lambda t: (_COURSE.get(t.removesuffix(" (test)"), 99), t))
        self.lessons = {t: self._lesson(t, work[t], built_in[t]) for t in in_order}
        self._stale = False

    def _mark(
        self, owners: dict[ResultsSheet, str], built_in: dict[ResultsSheet, set[str]]
    ) -> dict[ResultsSheet, Marks]:
        """Only what has changed since the last time is marked again."""
        jobs = {}
        for sheet, label in owners.items():
            dealt_to = (sheet.student or label) if self._is_copied(sheet, label) else sheet.dealt_to
            ours = frozenset(built_in[sheet] & sheet.rows.keys())
            jobs[sheet] = sheet, ours, deal_keys(sheet.student, dealt_to, label)
        marked = self._marked
        for job in with_progress([job for job in jobs.values() if job not in marked], "Marking"):
            marked[job] = self._marker.mark(*job)
        self._marked = {job: marked[job] for job in jobs.values()}
        return {sheet: marked[job] for sheet, job in jobs.items()}

    def _lesson(self, title: str, work: Work, built_in: set[str]) -> Assignment:
        lesson = grade_lesson(title, work, self.deadlines.of(title))
        for name in lesson.exercises:
            if example := self._marker.example(name, name in built_in):
                lesson.examples[name] = example
        for label, sheets in work.items():
            lesson.grades[label].flags[:0] = [
                f"{sheet.file} was dealt to {sheet.dealt_to}. It is marked as {label}'s own."
                for sheet, _ in sheets
                if self._is_copied(sheet, label)
            ]
        return lesson

    def _titles(self, sheets: list[ResultsSheet]) -> dict[ResultsSheet, str]:
        """The lesson of each sheet that is asked for. A test is kept apart from its practice."""
        spelled = {title.casefold(): title for title in (*TOPICS.values(), *self._wanted)}
        practiced = {sheet.workbook.casefold() for sheet in sheets if sheet.tries is None}
        titles = {}
        for sheet in sheets:
            title = spelled.setdefault(sheet.workbook.casefold(), sheet.workbook)
            if sheet.tries is not None and title.casefold() in practiced:
                title = spelled.get(f"{title.casefold()} (test)", f"{title} (test)")
            if not self._wanted or title in self._wanted:
                titles[sheet] = title
        return titles

    def _sort_out(self, sheets: list[ResultsSheet]) -> dict[ResultsSheet, str]:
        """The label of each sheet's student. The others become unmatched, or are set aside."""
        owned = {}
        self.unmatched, self._set_aside = [], []
        for sheet in sheets:
            decided = self._decisions.about(sheet)
            if decided == "":
                self._set_aside.append((sheet.file, "you said that it is nobody's in this class"))
            elif label := self._matcher.sure(decided or sheet.student, bool(decided) or sheet.live):
                owned[sheet] = label
            else:
                self.unmatched.append(sheet)
        return owned

    def _is_copied(self, sheet: ResultsSheet, label: str) -> bool:
        """Whether its numbers came from a name that is not this student's, even misspelled."""
        if not sheet.dealt_to or sheet.dealt_to == sheet.student:
            return False
        return label not in self._matcher.offers(sheet.dealt_to)


def _matches_beside(path: Path) -> Path:
    """Never inside the hand-in folder, where students can write."""
    return path.parent / f"{path.name if path.is_dir() else path.stem}-matches.csv"


def _signers(sheets: Iterable[ResultsSheet]) -> tuple[Student, ...]:
    """With no class list, the class is those who signed, each in their commonest spelling."""
    spellings: dict[object, Counter[str]] = defaultdict(Counter)
    for sheet in sheets:
        if words := words_of(sheet.student):
            spellings[words][given_name_first(tidy_name(sheet.student))] += 1
    names = [max(each, key=lambda n: (each[n], n.istitle(), n)) for each in spellings.values()]
    return tuple(map(Student, sorted(names, key=name_key)))
