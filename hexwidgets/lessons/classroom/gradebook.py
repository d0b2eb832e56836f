"""`Gradebook`: a class's grades, worked out from its results sheets and its record."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from fractions import Fraction
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hexwidgets._common.checks import check_kind, flag, one_of, real_number, short_repr
from hexwidgets._common.files import FilePath, Kind, as_path, check_not_shared, check_writable
from hexwidgets._common.folder import SharedFolder
from hexwidgets._common.words import count_of, first_few
from hexwidgets.lessons.classroom import assignments, filling_in
from hexwidgets.lessons.classroom.class_list import ClassList
from hexwidgets.lessons.classroom.deadlines import (
    Due,
    When,
    deadline_text,
    read_deadline,
    read_zone,
    title_of,
)
from hexwidgets.lessons.classroom.findings import for_terminal, summary
from hexwidgets.lessons.classroom.grades import TOTAL, Assignment, Grade, Marks, plain_number
from hexwidgets.lessons.classroom.marking import Marker, deal_keys
from hexwidgets.lessons.classroom.matches_file import MatchesFile
from hexwidgets.lessons.classroom.members import NOBODY, ClassMembers, SortedSheets
from hexwidgets.lessons.classroom.own_exercises import evaluate, own_exercises
from hexwidgets.lessons.classroom.record import AssignmentOutline, ClassRecord, RecordedFacts
from hexwidgets.lessons.classroom.report import CLASS_REPORT, Report, page_id, sheet_id
from hexwidgets.lessons.classroom.score_table import SCORE_TABLE, ScoreTableFile, score_rows
from hexwidgets.lessons.classroom.sheets import ResultsSheet, read_sheets, sheets_called
from hexwidgets.lessons.classroom.students import Student
from hexwidgets.lessons.exercises.contents import deal
from hexwidgets.lessons.exercises.exercise import Exercise
from hexwidgets.reading.submissions import Submissions, with_progress
from hexwidgets.reading.tables import check_encoding

if TYPE_CHECKING:  # It imports ipywidgets, which the command does without.
    from hexwidgets.lessons.classroom.report_widget import ReportWidget

_MOST_NAMES = 40


class Gradebook:
    """A class's grades, from the results sheets in a folder or a zip, which it marks again.

    `students` is the school's file, a `ClassList` or some names. `due` is a date, or a date for
    each lesson, in `timezone`. `lessons` limits it to those topics or titles. `exercises` are the
    teacher's own, if they were not handed out. `record` is the file that keeps marks and decisions,
    and `matches` a file of decisions from an earlier version. Other options are those of
    `ClassList.read`. Displaying it in a notebook shows the report. See docs/teach/gradebook.md.
    """

    def __init__(
        self,
        folder: FilePath,
        students: FilePath | Iterable[str] | ClassList | None = None,
        *,
        due: Due = None,
        timezone: str | None = None,
        lessons: str | Iterable[str] = (),
        exercises: Iterable[Exercise] = (),
        record: FilePath | None = None,
        matches: FilePath | None = None,
        encoding: str | None = None,
        **list_options: Any,
    ) -> None:
        self._zone = None if timezone is None else read_zone(timezone)
        given = due if isinstance(due, Mapping) else {} if due is None else {"": due}
        self._due = {title_of(t).casefold(): read_deadline(d, self._zone) for t, d in given.items()}
        self._wanted = list(map(title_of, [lessons] if isinstance(lessons, str) else lessons))
        self._own = list(exercises)
        if self._own:  # A slip in one is the teacher's to hear of, before any sheet is blamed.
            deal(self._own, "")
        self._markers = {"": Marker(self._own)}  # By the source of the teacher's exercises.
        self._encoding = None if encoding is None else check_encoding(encoding)
        self._submissions = Submissions(folder, partial(read_sheets, encoding=self._encoding))
        self._folder = self._submissions.path
        self._record = ClassRecord(record, self._folder)
        self._list_options = {"encoding": self._encoding, **list_options}
        self._list_file = as_path(students).absolute() if isinstance(students, str | Path) else None
        beside = self._list_file or self._folder
        beside = beside.with_name(f"{beside.name if beside.is_dir() else beside.stem}-matches.csv")
        self._matches = MatchesFile(beside if matches is None else as_path(matches), self._encoding)
        self.class_list: ClassList | None = None
        self._members = ClassMembers([])
        if students is not None:
            self.class_list = ClassList.read(students, **self._list_options)
            self._members = ClassMembers(self._record.enroll(self.class_list, self._list_file))
        elif list_options:
            raise TypeError(f"{next(iter(list_options))} needs a class list")
        self._facts, self._sorted, self._stale = RecordedFacts(), SortedSheets(), True
        self._marked: dict[tuple[object, ...], Marks] = {}
        self._problems: dict[str, str] = {}  # Why a teacher's code failed, by its source.
        self.students: tuple[Student, ...] = ()
        self.lessons: dict[str, Assignment] = {}
        self.unmatched: list[ResultsSheet] = []  # They count once the teacher says whose they are.
        self.flagged: list[tuple[str, str, str]] = []  # The student, the lesson and what is odd.
        self.skipped: list[tuple[str, str]] = []  # Each file that was not used, and why.
        self.unchecked: list[tuple[str, str]] = []  # Lessons, and what could not be checked.
        self.refresh()

    @property
    def scores(self) -> dict[str, dict[str, float]]:
        """For each student, the points so far in each lesson in which anything has been marked."""
        scores: dict[str, dict[str, float]] = {label: {} for label in self._members.present}
        for title, lesson in self.lessons.items():
            for label, grade in lesson.grades.items():
                if not grade.waiting or any(m.right is not None for m in grade.marks.values()):
                    scores[label][title] = grade.score
        return scores

    @property
    def missing(self) -> list[tuple[str, str]]:
        """Each student and lesson for which there is no sheet and no mark."""
        return self._those_whose(lambda grade: grade is None)

    @property
    def late(self) -> list[tuple[str, str]]:
        """Each student and lesson with an answer that counts and came after the deadline."""
        return self._those_whose(lambda grade: grade and grade.late)

    @property
    def twice(self) -> list[tuple[str, str]]:
        """Each student and lesson with another sheet besides those that counted."""
        return self._those_whose(lambda grade: grade and grade.others)

    @property
    def waiting(self) -> list[tuple[str, str]]:
        """Each student and lesson with an answer in words that has yet to be marked."""
        return self._those_whose(lambda grade: grade and grade.to_mark)

    def offers(self, sheet: ResultsSheet) -> list[str]:
        """Return the students whose sheet an unmatched one may be, likeliest first."""
        graded = self.lessons[sheet.workbook].grades if sheet.workbook in self.lessons else {}
        return sorted(self._members.offers(sheet), key=lambda label: label in graded)

    def match(self, written: str | ResultsSheet, student: str | None) -> None:
        """Say whose a sheet is, or None for nobody's. A name or a file stands for its sheets."""
        key = NOBODY if student is None else self._members.find(student).key
        sheets = sheets_called(written, self._submissions.items)
        # A name that one student was given last week may be another's this week.
        sheets = [sheet for sheet in sheets if sheet in self._sorted.unmatched] or sheets
        self._record.write(decisions=[(sheet.digest, sheet.file, key) for sheet in sheets])
        self.refresh()

    def set_mark(
        self,
        student: str,
        lesson: str,
        score: float | None,
        *,
        exercise: str | None = None,
        comment: str | None = None,
    ) -> None:
        """Give a mark for one exercise, or for the whole lesson. None restores the automatic mark.

        With no `comment`, an earlier one stays.
        """
        key, assignment = self._members.find(student).key, self._assignment_called(lesson)
        name = TOTAL if exercise is None else one_of("exercise", exercise, assignment.points)
        if score is not None:
            # What is worth no points is marked out of 1.
            most = assignment.out_of if name == TOTAL else assignment.points[name] or 1
            score = plain_number(real_number("the mark", score, 0, most))
        if comment is None:
            earlier = self._record.read().marks.get(assignment.outline.id, {}).get(key, {})
            comment = earlier[name].comment if name in earlier else ""
        check_kind("comment", comment, str, "text")
        comment = comment.strip().encode(errors="replace").decode()
        self._remember([assignment], marks=[(assignment.outline.id, key, name, score, comment)])

    def set_points(self, lesson: str, exercise: str, points: float) -> None:
        """Say what an exercise is worth. Marks that were given for it by hand keep their share."""
        assignment = self._assignment_called(lesson)
        name, id = one_of("exercise", exercise, assignment.points), assignment.outline.id
        points = plain_number(real_number("points", points, 0, 10**6))
        scale = (points or 1) / (assignment.points[name] or 1)
        marks = [
            (id, key, name, plain_number(score * scale), theirs[name].comment)
            for key, theirs in self._record.read().marks.get(id, {}).items()
            if name in theirs and (score := theirs[name].score)
        ]
        self._remember([assignment], points=[(id, name, points)], marks=marks)

    def set_deadline(self, lesson: str, due: When | None) -> None:
        """Set a lesson's deadline, and remember it. None takes it away."""
        assignment = self._assignment_called(lesson)
        row = assignment.outline.id, "", self._deadline_text(due)
        self._due.pop(assignment.title.casefold(), None)
        self._remember([assignment], deadlines=[row])

    def extend(self, student: str, lesson: str, due: When | None) -> None:
        """Give one student a deadline of their own. None takes it away."""
        key, assignment = self._members.find(student).key, self._assignment_called(lesson)
        row = assignment.outline.id, key, self._deadline_text(due)
        self._remember([assignment], deadlines=[row])

    def refresh(self) -> bool:
        """Take in new sheets and decisions, and return whether there were any."""
        # If a later step fails, what an earlier one has found must not be forgotten.
        self._stale |= self._submissions.refresh()
        facts = self._record.read()
        if not self._stale and facts == self._facts:
            return False
        self._facts, self._stale = facts, True
        self._grade()
        self._stale = False
        return True

    def table(self, *, by_exercise: bool = False) -> list[list[object]]:
        """Return the scores as rows: headings, and then each student. A missing score is None."""
        return score_rows(self.students, self.lessons, flag("by_exercise", by_exercise))

    def save(self, path: FilePath, *, hide_names: bool = False, by_exercise: bool = False) -> None:
        """Write the table as .csv or .xlsx, or the report as .html.

        Totals that were typed into the last table become marks, and columns added to it are kept.
        """
        file = check_writable(self._output(path), kind_for(path))
        if kind_for(file) is CLASS_REPORT:
            Report(self, flag("hide_names", hide_names)).save(file)
            return
        if hide_names:
            raise ValueError("only a report (.html) can have its names hidden")
        self._remember(self.lessons.values())
        self.take_marks_from(file)
        table = ScoreTableFile(file, self._record, self._encoding)
        keys = [member.key for member in self._members.present.values()]
        ids = {title: lesson.outline.id for title, lesson in self.lessons.items()}
        if copy := table.write(self.table(by_exercise=by_exercise), keys, ids):
            print(f"{file.name} may have had edits, so its old contents are kept as {copy.name}")

    def take_marks_from(self, path: FilePath) -> None:
        """Record the scores that have been typed into a table since `save` wrote it."""
        table = ScoreTableFile(self._output(path), self._record, self._encoding)
        for label, title, score in table.typed_marks(self._members.present, self.lessons):
            self.set_mark(label, title, score)
            table.note_taken(self.lessons[title].outline.id, self._members.find(label).key, score)
            print(for_terminal(f"{title}: {label} now has {score:g}, as typed in {path}"))

    def fill_in(
        self, path: FilePath, columns: Mapping[str, str] | None = None, *, replace: bool = False
    ) -> list[str]:
        """Write the scores into a copy of the class list, and return notes on where they went.

        If `path` is another export of the class, that is filled in. `columns` gives the school's
        name for a lesson. A mark that someone else gave is kept, unless `replace` is true.
        """
        if self.class_list is None:
            raise ValueError("there is no class list to fill in; give the school's as students")
        file = self._output(path)
        headings = {self._assignment_called(t).title: text for t, text in (columns or {}).items()}
        self._remember(self.lessons.values())
        return filling_in.fill_in(
            file,
            self.class_list,
            list(self._members.present.values()),
            self.lessons.values(),
            self._record,
            columns=headings,
            replace=flag("replace", replace),
            list_options=self._list_options,
        )

    def save_feedback(self, folder: FilePath) -> list[Path]:
        """Write a page for each student, with only their own work and marks. Returns the files."""
        place = SharedFolder(folder).path
        check_not_shared(place / "feedback", self._folder)
        self.refresh()
        return Report(self, hide_names=False).save_feedback(place)

    def report(self, lesson: str | None = None, *, hide_names: bool = False) -> "ReportWidget":
        """Return the report as a widget, open at the class's page or at a lesson's."""
        return self._widget(lesson, hide_names, live=False)

    def live(self, lesson: str | None = None, *, hide_names: bool = True) -> "ReportWidget":
        """Return a report for the projector, which keeps up with the folder."""
        return self._widget(lesson, hide_names, live=True)

    def submit(self, form: Mapping[str, str]) -> str:
        """Do what one of the report's forms asks, and return a sentence that says what was done."""
        match form:
            case {"sheet": chosen, "student": student}:
                for sheet in [each for each in self.unmatched if sheet_id(each) == chosen]:
                    self.match(sheet, student or None)
                return ""
            case {"student": student, "lesson": lesson, "score": score, "comment": comment}:
                mark = _typed_number(score) if score.strip() else None
                self.set_mark(student, lesson, mark, exercise=form.get("exercise"), comment=comment)
                return f"Saved for {student}."
            case {"lesson": lesson, "exercise": exercise, "points": points}:
                self.set_points(lesson, exercise, _typed_number(points))
                return f"{lesson} is now out of {self._assignment_called(lesson).out_of}."
            case {"lesson": lesson, "day": day, "time": time, "zone": zone}:
                due = " ".join(filter(None, [day, time, zone.strip()])) if day else None
                if "student" in form:
                    self.extend(form["student"], lesson, due)
                else:
                    self.set_deadline(lesson, due)
                return "The deadline is saved." if due else "The deadline is taken away."
            case {"write": "feedback"}:
                pages = count_of(len(self.save_feedback("returned")), "page")
                return f"Wrote {pages} in {Path('returned').absolute()}"
            case {"write": "gradebook.csv" | "scores-by-exercise.csv" as name}:
                self.save(name, by_exercise=name != "gradebook.csv")
                return f"Wrote {Path(name).absolute()}"
        raise ValueError("the report has no such form")

    def __repr__(self) -> str:
        return summary(self)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.report()._repr_mimebundle_(**options)

    def _grade(self) -> None:
        """Find each sheet's student and assignment, and then mark what has changed."""
        sheets, facts = self._submissions.items, self._facts
        if self.class_list is None:
            self._members = ClassMembers.of_signers(sheets, facts, self._matches)
        self.students = tuple(member.student for member in self._members.present.values())
        found = self._members.sort(sheets, facts, self._matches)
        # Recorded now, so that they keep their sheets when namesakes come or go.
        owners = {sheet.digest: member.key for sheet, member in found.by_name.items()}
        if self.class_list and (new := owners.items() - facts.owners.items()):
            self._record.write(sheets=new)
            facts.owners.update(new)

        keys = {sheet: member.key for sheet, member in found.owners.items()}
        # A stray sheet from another class's lesson must not make everyone here miss it.
        awaited = (sheet for sheet in found.unmatched if not keys or self._members.offers(sheet))
        everyones = keys | {sheet: sheet.student for sheet in awaited}
        placed, self._outlines = assignments.sort_into_assignments(everyones, facts.outlines)
        self._names = assignments.name_assignments(self._outlines.values(), facts.names, placed)
        work: dict[str, dict[ResultsSheet, str]] = {id: {} for id in placed.values()}
        for sheet, key in keys.items():
            work[placed[sheet]][sheet] = key
        ids = self._ids_shown(work)
        self._sorted = found
        earlier, self._marked = self._marked, {}
        self.lessons = {
            name: self._assignment(name, ids[name], work.get(ids[name], {}), earlier)
            for name in assignments.in_course_order(ids)
        }
        self.unmatched = [
            sheet
            for sheet in found.unmatched
            if not self._wanted or sheet.workbook in ids or placed.get(sheet) in ids.values()
        ]
        self._note_troubles()

    def _note_troubles(self) -> None:
        """List what is flagged, skipped or unchecked."""
        self.skipped = [*self._submissions.skipped, *self._sorted.set_aside]
        disputed = self._sorted.disputed.items()
        self.flagged = [(label, sheet.workbook, why) for sheet, (label, why) in disputed]
        for label, title in self._those_whose(lambda grade: grade and grade.flags):
            self.flagged += [(label, title, why) for why in self.lessons[title].grades[label].flags]
        unknown = sorted(self._due.keys() - {"", *map(str.casefold, self._names.values())})
        self.unchecked = [(t, "It has a deadline, but no sheet has this title.") for t in unknown]
        for title, lesson in self.lessons.items():
            if lesson.due and (undated := [who for who, g in lesson.grades.items() if g.undated]):
                names = first_few(undated, _MOST_NAMES)
                self.unchecked.append((title, f"These sheets have no dates: {names}."))
            if problem := self._problems.get(lesson.outline.source):
                self.unchecked.append((title, f"Your exercises were not marked again: {problem}"))

    def _ids_shown(self, with_sheets: Collection[str]) -> dict[str, str]:
        """Return the identities of the assignments that get a column, by name."""
        if not self._wanted:
            totals = {
                id
                for id, marks in self._facts.marks.items()
                if any(
                    TOTAL in theirs and theirs[TOTAL].score is not None for theirs in marks.values()
                )
            }
            return {
                name: id for id, name in self._names.items() if id in with_sheets or id in totals
            }
        known = {name.casefold(): id for id, name in self._names.items()}
        ids = (known.get(title.casefold(), title) for title in self._wanted)
        return {self._names.get(id, id): id for id in ids}

    def _assignment(
        self, name: str, id: str, keys: Mapping[ResultsSheet, str], earlier: Mapping[Any, Marks]
    ) -> Assignment:
        """Grade one assignment. Sheets that were marked `earlier` are not marked again."""
        outline = self._outlines.get(id) or AssignmentOutline(id, name, 0, None, {})
        marker = self._marker_for(outline.source)
        outline = assignments.completed(outline, keys, marker)
        given, deadlines = self._facts.marks.get(id, {}), self._facts.deadlines.get(id, {})
        points = {name: plain_number(each.points) for name, each in outline.exercises.items()}
        if keys and all(sheet.is_older for sheet in keys):
            # These give no points for an answer in words, until somebody's is marked.
            marked = {n for each in given.values() for n in each if each[n].score is not None}
            points |= {name: points[name] or 1 for name in marked & points.keys()}
        points |= {n: p for n, p in self._facts.points.get(id, {}).items() if n in points}
        examples = {n: marker.example(n, each.built_in) for n, each in outline.exercises.items()}
        dates = {key: read_deadline(text) for key, text in deadlines.items() if text}
        due = self._due.get(name.casefold()) or dates.get("") or self._due.get("")
        present = self._members.present.items()
        extensions = {label: dates[member.key] for label, member in present if member.key in dates}
        known = {name: question for name, question in examples.items() if question}
        assignment = Assignment(name, outline, points, known, due, extensions)

        built_in = frozenset(name for name, each in outline.exercises.items() if each.built_in)
        marked_sheets, copied = defaultdict(list), defaultdict(list)
        for sheet in with_progress(keys, "Marking"):
            member = self._sorted.owners[sheet]
            label, dealt_to = member.student.label, sheet.dealt_to
            if self._members.is_copied(sheet, member):
                copied[label].append(
                    f"{sheet.file} was dealt to {dealt_to}. It is marked as {label}'s own."
                )
                dealt_to = label if sheet.student_id else sheet.student or label
            job = sheet, built_in, deal_keys(sheet.student, dealt_to, label)
            self._marked[marker, *job] = marks = earlier.get((marker, *job)) or marker.mark(*job)
            marked_sheets[label].append((sheet, marks))
        for label, member in present:
            theirs = given.get(member.key, {})
            if label in marked_sheets or any(mark.score is not None for mark in theirs.values()):
                assignment.add_grade(label, marked_sheets[label], theirs)
                assignment.grades[label].flags[:0] = copied[label]
        return assignment

    def _marker_for(self, source: str) -> Marker:
        """Return a marker that knows the exercises which the teacher's recorded code makes."""
        if source not in self._markers:
            try:
                _, dealt = evaluate(source)
                marker = Marker([*own_exercises(dealt).values(), *self._own])
            except ValueError as error:
                marker, self._problems[source] = self._markers[""], str(error)
            self._markers[source] = marker
        return self._markers[source]

    def _assignment_called(self, lesson: str) -> Assignment:
        """Find an assignment by its name, even if nothing has been handed in for it yet."""
        ids = {name: id for id, name in self._names.items()}
        if not ids:
            raise ValueError(f"{short_repr(lesson)} has not been handed out, or handed in")
        name = one_of("the lesson", title_of(lesson), ids)
        return self.lessons.get(name) or self._assignment(name, ids[name], {}, {})

    def _remember(self, about: Iterable[Assignment], **rows: list[Any]) -> None:
        """Add rows to the record. The assignments that they are about keep their names for good."""
        new = [each for each in about if each.outline.id in self._names.keys() - self._facts.names]
        names = {each.outline.id: each.title for each in new}
        if new or rows:
            self._record.write([each.outline for each in new], names=names.items(), **rows)
        # Keeping the names that they have already is no reason to grade again.
        self._facts.names |= names
        self._facts.outlines = {
            each.outline.id: each.outline for each in new
        } | self._facts.outlines
        self.refresh()

    def _deadline_text(self, due: When | None) -> str:
        return "" if due is None else deadline_text(read_deadline(due, self._zone))

    def _those_whose(self, test: Callable[[Grade | None], object]) -> list[tuple[str, str]]:
        return [
            (label, title)
            for label in self._members.present
            for title, lesson in self.lessons.items()
            if test(lesson.grades.get(label))
        ]

    def _output(self, path: FilePath) -> Path:
        """Check that a file is one which the gradebook may write."""
        file = as_path(path)
        check_not_shared(file, self._folder)
        listed = self._list_file
        if listed and listed.exists() and file.exists() and file.samefile(listed):
            raise ValueError(f"{str(file)!r} is the class list itself; choose another name")
        return file

    def _widget(self, lesson: str | None, hide_names: bool, live: bool) -> "ReportWidget":
        from hexwidgets.lessons.classroom.report_widget import ReportWidget

        self.refresh()
        page = None
        if lesson is not None:
            title = title_of(lesson)
            # A live report may be opened before the lesson's first sheet has come.
            if not live or title.casefold() in map(str.casefold, self.lessons):
                title = one_of("the lesson", title, self.lessons)
            page = page_id("lesson", title)
        return ReportWidget(self, page, flag("hide_names", hide_names), live)


def kind_for(path: FilePath) -> Kind:
    """Return the kind of file that `Gradebook.save` writes under this name."""
    file = as_path(path)
    if file.suffix.lower() not in (".csv", ".xlsx", ".html"):
        raise ValueError(f"a gradebook is saved as .csv, .xlsx or .html, not as {file.name!r}")
    return CLASS_REPORT if file.suffix.lower() == ".html" else SCORE_TABLE


def _typed_number(text: str) -> float:
    try:
        return float(Fraction(text.replace(",", ".").replace("½", ".5")))
    except (ArithmeticError, ValueError):
        raise ValueError(f"{short_repr(text)} is not a number such as 2 or 0.5") from None
