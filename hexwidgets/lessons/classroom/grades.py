"""A student's `Grade` for an assignment: which of their sheets count, and what is odd in them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from hexwidgets._common.words import count_of
from hexwidgets.lessons.classroom.marking import SCORED_WORDS, Mark
from hexwidgets.lessons.classroom.record import AssignmentOutline, TeacherMark
from hexwidgets.lessons.classroom.sheets import ResultsSheet
from hexwidgets.lessons.exercises.exercise import Question

Marks = dict[str, Mark]
MarkedSheets = Sequence[tuple[ResultsSheet, Marks]]

TOTAL = ""  # In place of an exercise's name, for the teacher's mark for the whole assignment.
_NEVER = datetime.min.replace(tzinfo=UTC)
_UNTRIED = Mark(False, 0, "", None, "", (), "", False)
_CLOCK_TOLERANCE = 60  # Seconds.


def plain_number(number: float) -> float:
    """Round a score, and make a whole one an int, so that it prints as a teacher would write it."""
    rounded = round(number, 4)
    return int(rounded) if rounded == int(rounded) else rounded


@dataclass
class Grade:
    """One student's marks for one assignment, by exercise.

    They came from the `counted` sheets, and not from the `others`, which are listed with their
    scores. `flags` are sentences for the teacher. `late` are the exercises that were answered after
    the deadline. `given` and `comment` are the teacher's own total and comment.
    """

    marks: Marks
    counted: list[ResultsSheet]
    others: list[tuple[ResultsSheet, float]] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    late: list[str] = field(default_factory=list)
    given: float | None = None
    comment: str = ""

    @property
    def sum_of_marks(self) -> float:
        return plain_number(sum([mark.score for mark in self.marks.values()]))

    @property
    def score(self) -> float:
        """The points so far, which may rise if the grade is `waiting`."""
        return self.sum_of_marks if self.given is None else self.given

    @property
    def waiting(self) -> bool:
        """Whether the score depends on an answer that the teacher has yet to mark."""
        return any(self.marks[name].points for name in self.to_mark)

    @property
    def to_mark(self) -> list[str]:
        """The exercises whose answers in words the teacher has yet to mark."""
        return (
            [name for name, mark in self.marks.items() if mark.right is None and mark.answer]
            if self.given is None
            else []
        )

    @property
    def undated(self) -> bool:
        """Whether it cannot be known if the work was late, as with a sheet in format 1."""
        return self.when is None and any(mark.attempts for mark in self.marks.values())

    @property
    def when(self) -> datetime | None:
        """The time of the last answer that counts."""
        return max(filter(None, (mark.when for mark in self.marks.values())), default=None)


@dataclass
class Assignment:
    """One column of the gradebook. `title` is its unique name, and `grades` are by label.

    `points` are what each exercise is worth, and `examples` are the questions that are known.
    `extensions` are the deadlines of single students, by label.
    """

    title: str
    outline: AssignmentOutline
    points: dict[str, float]
    examples: dict[str, Question]
    due: datetime | None
    extensions: dict[str, datetime]
    grades: dict[str, Grade] = field(default_factory=dict)

    @property
    def in_words(self) -> list[str]:
        """The exercises that the teacher marks."""
        return [name for name, each in self.outline.exercises.items() if each.in_words]

    @property
    def out_of(self) -> float:
        return plain_number(sum(self.points.values()))

    def add_grade(self, label: str, sheets: MarkedSheets, given: Mapping[str, TeacherMark]) -> None:
        """Work out a student's grade from their marked sheets and the teacher's own marks."""
        due = self.extensions.get(label, self.due)
        fitted = [(sheet, self._fitted(marks)) for sheet, marks in sheets]
        grades = [self._joined(work) for work in _pieces_of_work(fitted)] or [Grade({}, [])]
        if due:
            for grade in grades:
                grade.late = [name for name, m in grade.marks.items() if m.when and m.when > due]
        grade, *others = sorted(grades, key=_rank, reverse=True) if grades[1:] else grades
        grade.others += [(other.counted[0], other.score) for other in others]
        for name, (score, comment) in given.items():
            if name == TOTAL:
                grade.given, grade.comment = score, comment
            elif name in self.points:
                mark = grade.marks.get(name, _UNTRIED)
                mark = replace(mark, points=self.points[name], comment=comment)
                if score is not None:
                    mark = replace(mark, given=score, right=score >= (mark.points or 1), flag="")
                grade.marks[name] = mark
        flags = [flag for sheet in grade.counted for flag in self._oddities(sheet, due)]
        flags += [f"{name}: {mark.flag}" for name, mark in grade.marks.items() if mark.flag]
        grade.flags = list(dict.fromkeys(flags))
        self.grades[label] = grade

    def _fitted(self, marks: Marks) -> Marks:
        """Keep the marks for this assignment's exercises, and give them its points."""
        fitted = {}
        for name, exercise in self.outline.exercises.items():
            if mark := marks.get(name):
                if exercise.in_words and mark.right is not None:
                    mark = replace(mark, right=None, flag=SCORED_WORDS)
                elif mark.right is None and not exercise.in_words:
                    mark = replace(mark, right=False, flag="The sheet has no score for it.")
                points = self.points[name]
                fitted[name] = mark if mark.points == points else replace(mark, points=points)
        return fitted

    def _joined(self, sheets: MarkedSheets) -> Grade:
        """Join the sheets of one piece of work. Each exercise keeps its first right answer."""
        if len(sheets) == 1 and not self.outline.tries:
            return Grade(sheets[0][1], [sheets[0][0]])
        joined, used = {}, set()
        for name in self.points:
            versions = [(sheet, marks[name]) for sheet, marks in sheets if name in marks]
            if not versions:
                continue
            versions.sort(key=lambda each: (each[1].tried, each[1].when or _NEVER))
            sheet, mark = next((each for each in versions if _closes(*each)), versions[-1])
            mistakes = dict.fromkeys(text for _, each in versions for text in each.mistakes)
            attempts = max(each.attempts for _, each in versions)
            mark = replace(mark, mistakes=tuple(mistakes), attempts=attempts)
            joined[name] = self._within_tries(name, mark, [sheet for sheet, _ in versions])
            if mark.tried:
                used.add(sheet)
        counted = [sheet for sheet, _ in sheets if sheet in used] or [sheets[-1][0]]
        if any(sheet.live for sheet, _ in sheets):  # Then a download is only a copy of the work.
            return Grade(joined, counted)
        spare = [(sheet, Grade(marks, []).score) for sheet, marks in sheets if sheet not in counted]
        return Grade(joined, counted, spare)

    def _within_tries(self, name: str, mark: Mark, sheets: Sequence[ResultsSheet]) -> Mark:
        """Take away a test's point if the tries were used up before it, on any of the sheets."""
        if not self.outline.tries or mark.right is None or all(s.is_older for s in sheets):
            return mark
        guesses = getattr(self.examples.get(name), "guesses", None)
        limit = min(self.outline.tries, guesses - 1) if guesses else self.outline.tries
        # Each try, with the first sheet on which it arrived.
        latest_first = sorted(sheets, key=lambda sheet: -sheet.submission.modified)
        tries = {t.id: (t, sheet) for sheet in latest_first for t in sheet.rows[name].history}
        mark = replace(mark, attempts=max(mark.attempts, len(tries)))
        if not mark.right or mark.attempts <= limit:
            return mark
        flag = f"It was right only after the test's {count_of(limit, 'try')}. It does not count."
        if rights := [(t.when.timestamp(), sheet) for t, sheet in tries.values() if t.right]:
            claimed, sheet = min(rights, key=lambda each: each[0])
            wrongs = [
                (t.when.timestamp(), s.submission.modified)
                for t, s in tries.values()
                if not t.right
            ]
            arrived = sheet.submission.modified
            if sum((when, came) <= (claimed, arrived) for when, came in wrongs) < limit:
                # A slow clock dates a try too early, so compare by the folder's clock as well.
                true_time = claimed + _delay(sheet)
                if sum(when < claimed or came < true_time for when, came in wrongs) < limit:
                    return mark
                flag = f"Its time is implausible: it came after tries that are dated later. {flag}"
        return replace(mark, right=False, flag=flag)

    def _oddities(self, sheet: ResultsSheet, due: datetime | None) -> list[str]:
        """Say how a sheet differs from what was set."""
        outline, flags = self.outline, list(sheet.faults)
        if added := [name for name in sheet.rows if name not in self.points]:
            flags.append(f"The assignment has no {', '.join(added)}, so that does not count.")
        if lacking := [name for name in self.points if name not in sheet.rows]:
            flags.append(f"The sheet has no row for {', '.join(lacking)}.")
        if sheet.seed != outline.seed:
            flags.append(f"It was dealt with seed {sheet.seed}, and not {outline.seed}.")
        if outline.handed_out and sheet.tries != outline.tries:
            flags.append("Its number of tries is not the one that was handed out.")
        if outline.handed_out and sheet.last_answered:
            first = min(row.when.timestamp() for row in sheet.rows.values() if row.when)
            if first < outline.handed_out - _CLOCK_TOLERANCE:
                flags.append("Its time is implausible: an answer is dated before the hand-out.")
            # Only here is the file's own time that of handing in.
            elif sheet.live and not sheet.submission.is_zipped and (delay := _delay(sheet)):
                arrived = sheet.submission.modified
                if delay < 0:
                    flags.append("Its time is implausible: an answer is dated after it arrived.")
                elif due and arrived - delay <= due.timestamp() < arrived:
                    flags.append("Its time is implausible: it is dated on time, but arrived late.")
        return flags


def _pieces_of_work(sheets: MarkedSheets) -> list[MarkedSheets]:
    """Group the sheets that go on with the same work, as after a restart or in a second tab."""
    # What was handed out is one piece, and a test cannot be sat again under another spelling.
    if any(sheet.assignment or (sheet.tries and not sheet.is_older) for sheet, _ in sheets):
        return [sheets]
    deals: dict[object, list[tuple[ResultsSheet, Marks]]] = {}
    for sheet, marks in sheets:
        deals.setdefault((sheet.seed, (sheet.dealt_to or "").casefold()), []).append((sheet, marks))
    pieces: list[MarkedSheets] = []
    for work in deals.values():
        goes_on = any(sheet.live or sheet.tries for sheet, _ in work)
        pieces += [work] if goes_on else [[each] for each in work]
    return pieces


def _rank(grade: Grade) -> tuple[object, ...]:
    """Rank separate pieces of work: by score, then on time, then the fullest, then the latest."""
    tried = sum(mark.tried for mark in grade.marks.values())
    doubts = sum(bool(mark.flag) for mark in grade.marks.values())
    modified = max(sheet.submission.modified for sheet in grade.counted)
    return grade.score, not grade.late, tried, -doubts, grade.when or _NEVER, modified


def _closes(sheet: ResultsSheet, mark: Mark) -> bool:
    """Whether an answer is final: it is right, or it used up the tries of an older test."""
    used_up = sheet.is_older and sheet.tries is not None and mark.attempts >= sheet.tries
    return bool(mark.right) or (mark.right is False and used_up)


def _delay(sheet: ResultsSheet) -> float:
    """Return the seconds from a sheet's last answer to its file's time, or 0 if they agree."""
    tries = [each.when for row in sheet.rows.values() for each in row.history]
    last = max([sheet.last_answered or _NEVER, *tries])
    delay = sheet.submission.modified - last.timestamp()
    return delay if abs(delay) > _CLOCK_TOLERANCE else 0
