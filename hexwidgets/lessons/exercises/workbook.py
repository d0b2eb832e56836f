"""`Workbook`, which holds one student's questions and results, and the two boards that show it."""

from __future__ import annotations

import json
import re
import secrets
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import cached_property, partial
from types import MappingProxyType
from typing import Any

from markupsafe import Markup

from hexwidgets._common.checks import one_of, short_repr, whole_number
from hexwidgets._common.files import FilePath, write_atomically
from hexwidgets._common.words import count_of
from hexwidgets.drawing import Picture, Point, Rect
from hexwidgets.drawing.colors import ACCENT
from hexwidgets.drawing.shapes import hex_outline
from hexwidgets.grid import Layout
from hexwidgets.lessons import style
from hexwidgets.lessons.exercises import quiz_art
from hexwidgets.lessons.exercises.contents import Contents, deal
from hexwidgets.lessons.exercises.exercise import Question
from hexwidgets.lessons.exercises.functions import WriteFunction, not_a_function
from hexwidgets.lessons.exercises.hand_in import COLUMNS, RESULTS_SHEET, LiveSheet
from hexwidgets.lessons.exercises.questions import (
    MultipleChoice,
    PickCells,
    QuizQuestion,
    read_cells,
)
from hexwidgets.lessons.exercises.records import PracticeRecord, TestRecord, tries_left_text
from hexwidgets.lessons.exercises.reruns import on_rerun
from hexwidgets.lessons.exercises.result import SYMBOLS, UNANSWERED, Result
from hexwidgets.lessons.markup import to_html
from hexwidgets.reading import name_key, tidy_name
from hexwidgets.reading.csv_writer import csv_text
from hexwidgets.widget import (
    Backup,
    Banner,
    Button,
    Control,
    Download,
    Effects,
    Entry,
    Hotspot,
    Note,
    Pointer,
    Readout,
    Refusal,
    Row,
    View,
)
from hexwidgets.widget.still import under_words

_SECONDS_TO_RETRY = 3
_WARNING = "display:block;padding:6px 8px;border-radius:8px;background:#f0a02038"
_OPTIONS = "display:flex;flex-wrap:wrap;justify-content:center;align-items:baseline;gap:0.3em 2.2em"
_OPTION = "display:flex;align-items:baseline;gap:0.6em"
_FEWEST_COLUMNS = 3
_TABS_A_ROW = 6
_HOW_TO = (
    "Click cells or options to mark them, and again to take a mark back; then press Check. For a "
    "typed answer, use the box and press Enter: 41,6 and 1½, sqrt(3)/2 and 2^5 are all read. An "
    "answer that cannot be read costs no try.\n\n{}\n\nN goes on. This browser keeps your answers. "
    "If they do not come back by themselves, press Resume."
)
_IN_PRACTICE = "You may try as often as you like, and H gives a hint."
_IN_A_TEST = "This is a test: tries are limited, and you are told only whether you are right."


class Workbook:
    """One student's questions and results. The numbers depend on `student` and `seed`.

    `contents` is one of `TOPICS`, the name of one exercise, an exercise of your own, a `Drill`,
    or a list of these. An exercise is a function from `Dice` to a question, and is known by its
    name. With a limit on `tries` it is a test, which says only whether an answer is right.
    With a `hand_in` folder, the results sheet is written there after every answer.

    >>> work = Workbook("coordinates", student="Ada")
    >>> def neighbors(cell):
    ...     return cell.neighbors()
    >>> work.check(neighbors).passed, work.score
    (True, 1)
    """

    def __init__(
        self,
        contents: Contents,
        student: str = "",
        seed: int = 0,
        *,
        title: str | None = None,
        tries: int | None = None,
        hand_in: FilePath | None = None,
        student_id: str = "",
        assignment: str = "",
    ) -> None:
        if not isinstance(student, str):
            raise TypeError(f"student must be a name in quotes, not {short_repr(student)}")
        self.student_id, self.assignment = str(student_id), str(assignment)
        # `sign` may change the name on the sheet, but not the one that gave the numbers.
        self.student = self.dealt_to = tidy_name(student)
        self.seed = whole_number("seed", seed, 0)
        self.tries = None if tries is None else whole_number("tries", tries, 1)
        self._key = f"{self.seed} {name_key(self.dealt_to)}"
        questions, default_title, self._own = deal(contents, self._key)
        self.title = str(title or default_title)
        self.questions: Mapping[str, Question] = MappingProxyType(questions)
        self.live_sheet = None if hand_in is None else LiveSheet(hand_in, self.file_stem)
        self._records = {name: self._new_record(name) for name in questions}
        self._identity = secrets.token_hex(8)
        self._listeners: list[Callable[[str], object]] = []
        # Saved answers that fit nothing here. Another workbook with this title may want them.
        self._unmatched: dict[str, Any] = {}
        on_rerun(self._retire)

    @cached_property
    def quiz(self) -> Quiz:
        """The widget in which to click and type answers."""
        return Quiz(self)

    @cached_property
    def summary(self) -> WorkbookSummary:
        """The widget that shows every result, and downloads the results sheet."""
        return WorkbookSummary(self)

    @property
    def results(self) -> dict[str, Result]:
        """The current result of each exercise, by name."""
        return {name: record.result for name, record in self._records.items()}

    @property
    def attempts(self) -> dict[str, int]:
        """How many tries each exercise has had. Repeating a right answer does not count."""
        return {name: record.attempts for name, record in self._records.items()}

    @property
    def tries_left(self) -> dict[str, int | None]:
        """How many more tries a test allows for each exercise; None where there is no limit."""
        return {name: record.tries_left for name, record in self._records.items()}

    @property
    def score(self) -> float:
        """The points of the exercises that are right."""
        return sum(self.questions[name].points for name, right in self.results.items() if right)

    @property
    def out_of(self) -> float:
        """The highest score. Answers in words do not count towards it."""
        return sum(question.points for question in self.questions.values() if question.marked)

    @property
    def quiz_questions(self) -> dict[str, QuizQuestion]:
        """The questions for a board or for paper: all but the functions to write."""
        return {name: q for name, q in self.questions.items() if isinstance(q, QuizQuestion)}

    @property
    def file_stem(self) -> str:
        """The name of the results sheet's file, without its suffix."""
        return "-".join(re.findall(r"\w+", f"{self.title} {self.student}".lower()))

    def result_of(self, name: str) -> Result:
        """Return the current result of one exercise."""
        return self._records[name].result

    def check(self, function: Callable[..., Any]) -> Result:
        """Mark a function, for the exercise that has its name."""
        if not callable(function):
            return not_a_function(function)
        names = [name for name, q in self.questions.items() if isinstance(q, WriteFunction)]
        if (name := getattr(function, "__name__", "")) not in names:
            problem = f"No exercise here is called {name}. The functions are: {', '.join(names)}."
            return Result(False, problem, attempted=False)
        return self.answer(name, function)

    def answer(self, name: str, value: Any) -> Result:
        """Mark an answer to the exercise with this name, and keep the result."""
        name = one_of("name", name, self.questions)
        result = self._records[name].answer(value)
        self._announce(name)
        return result

    def sign(self, student: str) -> None:
        """Put a name on the results sheet. The questions stay as they were dealt."""
        self.student = tidy_name(student)
        self._announce(next(iter(self.questions)))

    def observe(self, listener: Callable[[str], object]) -> None:
        """Call `listener(name)` whenever that exercise's result may have changed."""
        self._listeners.append(listener)

    def sheet_row(self, name: str) -> dict[str, Any]:
        """Return one exercise's row of the results sheet, by column."""
        question, record = self.questions[name], self._records[name]
        history = [
            {
                "id": t.id,
                "when": _local_time(t.when),
                "answer": t.result.answer,
                "right": bool(t.result),
            }
            for t in record.history
        ]
        return {
            "student": self.student,
            "workbook": self.title,
            "seed": self.seed,
            "exercise": name,
            "score": int(record.result.passed) if question.marked else "",
            "attempts": record.attempts,
            "answer": record.result.answer,
            "when": "" if record.when is None else _local_time(record.when),
            "question": question.prompt,
            "mistakes": "\n".join(record.mistakes),
            "code": record.code,
            "dealt_to": self.dealt_to,
            "built_in": "no" if name in self._own else "yes",
            "tries": self.tries or "",
            "student_id": self.student_id,
            "assignment": self.assignment,
            "points": question.points,
            "round": 0,
            "history": json.dumps(history, ensure_ascii=False) if history else "",
        }

    def to_csv(self) -> str:
        """Return the results sheet, which has a row for each exercise."""
        rows = map(self.sheet_row, self.questions)
        return csv_text([COLUMNS, *([row[column] for column in COLUMNS] for row in rows)])

    def save(self, path: FilePath) -> None:
        """Write the results sheet."""
        write_atomically(path, self.to_csv().encode(errors="replace"), RESULTS_SHEET)

    def backup(self) -> Backup:
        """Return what the browser keeps: the quiz's answers, and the mistakes in functions."""
        quiz = self.quiz_questions
        answers = self._unmatched | {
            name: record.to_data()
            for name, record in self._records.items()
            if record.mistakes or (name in quiz and record.attempts)
        }
        # A test must not take up the answers that were found in practice.
        kind = "Quiz" if self.tries is None else "Test"
        return Backup(
            f"{kind} {self.title} {self._key}",
            json.dumps(answers),
            started=bool(answers),
            progress=len(answers),
            identity=self._identity,
            unit="answer",
            merges=True,
            personal=bool(self.dealt_to),
        )

    def resume(self, text: str) -> None:
        """Merge the answers of an earlier `backup` with those that are here."""
        try:
            saved = dict(json.loads(text).items())
        except (AttributeError, RecursionError, ValueError):
            raise Refusal("Those saved answers are not for these questions.") from None
        unmatched = {}
        for name, entry in saved.items():
            try:
                self._records[name].merge(entry)
            except (KeyError, TypeError, ValueError):
                unmatched[name] = entry
        if saved and len(unmatched) == len(saved):
            raise Refusal("Those saved answers are not for these questions.")
        self._unmatched |= unmatched
        for name in saved.keys() - unmatched.keys():
            self._announce(name)

    def __repr__(self) -> str:
        heading = " for ".join(filter(None, [self.title, self.student]))
        rows = [f"  {result.verdict:<8} {name}" for name, result in self.results.items()]
        return "\n".join([f"{heading}: {self.score} of {self.out_of} right", *rows])

    def _new_record(self, name: str) -> PracticeRecord | TestRecord:
        question = self.questions[name]
        if self.tries is None or not question.marked:
            return PracticeRecord(question)
        return TestRecord(question, self.tries, f"{name} {self._key}")

    def _announce(self, name: str) -> None:
        """Hand in the sheet, and tell the listeners that this exercise has changed."""
        if self.live_sheet and any(self.attempts.values()):
            was_failing = self.live_sheet.failing
            self.live_sheet.send(self.to_csv())
            # A function is checked in a cell of its own, where no board may be in sight.
            if self.live_sheet.failing and (not was_failing or name not in self.quiz_questions):
                print(self.live_sheet.status, file=sys.stderr)
        for listener in self._listeners:
            listener(name)

    def _retire(self) -> None:
        """Retire this workbook's boards, whose answers would not reach the new workbook."""
        for view in vars(self).values():
            if isinstance(view, WorkbookView):
                view.retire()


class WorkbookView(View):
    """The base of a workbook's two boards, the quiz and the summary.

    Either one brings back saved answers, so the sheet is whole even if the quiz is not shown. A
    board is `retired` when a new workbook has taken this one's place, until it is displayed again.
    """

    def __init__(self, workbook: Workbook) -> None:
        super().__init__()
        self._workbook = workbook
        self.retired = False
        workbook.observe(self.result_changed)

    def result_changed(self, name: str) -> None:
        """Show a new result."""
        self.refresh()

    def retire(self) -> None:
        self.retired = True
        self.refresh()

    def banner(self) -> Banner | None:
        if not self.retired:
            return None
        text = "The workbook was started again above. Run this cell again to go on."
        return Banner("Run again", text, cover=True)

    def effects(self) -> Effects:
        sheet = self._workbook.live_sheet
        return Effects(tick=_SECONDS_TO_RETRY if sheet and sheet.failing else None)

    def tick(self) -> None:
        if sheet := self._workbook.live_sheet:
            sheet.retry()
        self.refresh()

    def backup(self) -> Backup:
        backup = self._workbook.backup()
        return replace(backup, started=False) if self.retired else backup

    def resume(self, text: str) -> None:
        self._workbook.resume(text)

    def _hand_in_notes(self) -> list[Note]:
        if (sheet := self._workbook.live_sheet) is None:
            return []
        if not sheet.failing:
            return [Note(sheet.status)]
        warning = Markup('<span style="{}">{}</span>').format(_WARNING, sheet.status)
        return [Note(sheet.status, html=warning)]

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        if self.retired:
            self.retired = False
            self.refresh()
        return super()._repr_mimebundle_(**options)


class Quiz(WorkbookView):
    """The board that asks a workbook's questions one at a time, all but the functions to write.

    `name` is the exercise on show.
    """

    def __init__(self, workbook: Workbook) -> None:
        self._questions = workbook.quiz_questions
        if not self._questions:
            raise ValueError("this workbook has only functions to write, so it has no quiz")
        super().__init__(workbook)
        self.title = workbook.title
        self._is_test = workbook.tries is not None
        self.help = _HOW_TO.format(_IN_A_TEST if self._is_test else _IN_PRACTICE)
        self._picks: dict[str, set[Any]] = {name: set() for name in self._questions}
        self._typed = dict.fromkeys(self._questions, "")
        self._loaded = dict.fromkeys(self._questions, "")  # The answers last put in those two.
        self._submitting = False
        self._unchecked: set[str] = set()  # Questions whose marks are newer than their result.
        for name in self._questions:
            self._load_answer(name)
        self._go_to(next(iter(self._questions)))

    @property
    def picked(self) -> set[Any]:
        """The cells, or the labels of the options, that are marked in the question on show."""
        return self._picks[self.name]

    def prompt_html(self) -> str:
        if self.retired:
            return ""
        question = self._question
        prompt = to_html(str(question.prompt))
        if not isinstance(question, MultipleChoice):
            return prompt
        option = Markup('<span style="{}"><b>{}</b> <span>{}</span></span> ')
        options = Markup().join(
            option.format(_OPTION, label, to_html(text)) for label, text in question.options.items()
        )
        return Markup('{} <span style="{}">{}</span>').format(prompt, _OPTIONS, options)

    def draw(self) -> Picture:
        question, result = self._question, self._shown_result()
        if question.picture is None:
            if isinstance(question, MultipleChoice):
                return quiz_art.options(list(question.options), self.picked, result.verdict)
            return quiz_art.verdict_cell(result.verdict, result.understood)
        if result.picture is not None:
            picture = result.picture.copy()
        else:
            cells = self.picked if isinstance(question, PickCells) else ()
            picture = style.picked(question.picture, cells)
        picture.window = question.picture.bounds  # So that a mark at the edge moves nothing.
        return picture

    def hotspots(self) -> Sequence[Hotspot]:
        question = self._question
        if self.retired:
            return ()
        if isinstance(question, PickCells):
            layout = question.picture.layout
            places = {cell: layout.to_pixel(cell) for cell in question.picture.drawn_cells}
            return _hotspots(places, layout)
        return _hotspots(self._option_places(), Layout("flat", 1))

    def locate(self, target: Any) -> Point:
        places = self._option_places()
        return places[target] if str(target) in places else super().locate(target)

    def click(self, pointer: Pointer) -> None:
        if self.retired:
            raise Refusal(self.status())
        if not isinstance(self._question, PickCells | MultipleChoice):
            raise Refusal("Type this answer in the Answer box, and press Enter.")
        if not self.hotspots():
            raise Refusal("Choose with the lettered buttons, and press Check.")
        if pointer.target is not None:
            self._pick(pointer.target)

    def status(self) -> str:
        if self.retired:
            return "This quiz belongs to an earlier run."
        results = [
            result for name, result in self._results().items() if self._questions[name].marked
        ]
        right, result = sum(map(bool, results)), self._shown_result()
        if result and right == len(self._questions):
            return f"All {right} are right. Well done!"
        if result:
            return f"Right! That makes {right} of {len(results)}."
        if result.verdict == "unmarked":
            return "Saved for your teacher. You may still change it."
        if result.verdict == "wrong":
            return "That was the last try at this one."
        return self._instruction(result)

    def controls(self) -> Sequence[Control]:
        if self.retired:
            return ()
        question, result = self._question, self._shown_result()
        controls: list[Control] = [*self._tabs(), *self._inputs()]
        if result.verdict == "unmarked":
            controls.append(Note(f"{SYMBOLS['unmarked']} {result.answer}"))
        elif result.attempted:
            if result.understood and not isinstance(question, MultipleChoice):
                controls.append(Note(f"Read as {result.understood}"))
            controls.append(_teachers_note(f"{SYMBOLS[result.verdict]} {result!r}"))
        elif left := self._workbook.tries_left[self.name]:
            controls.append(Note(tries_left_text(left)))
        done = self._is_done(self.name)
        if self._hinted and not self._workbook.result_of(self.name):
            controls.append(_teachers_note(f"Hint: {question.hint}"))
        controls += self._hand_in_notes()
        can_hint = bool(question.hint) and not self._workbook.result_of(self.name)
        hint = Button("Hint", self._hint, icon="hint", key="h", enabled=can_hint)
        look = "primary" if done and not all(map(self._is_done, self._questions)) else "plain"
        onward = Button("Next", self._next, icon="step", key="n", style=look)
        buttons = [onward] if self._is_test else [hint, onward]
        return [*controls, Row(*buttons, footer=True)]

    def result_changed(self, name: str) -> None:
        """Show a new result, whether it came from this board or from code."""
        if self._submitting:
            return
        if name in self._questions:
            self._load_answer(name)
        self.refresh()

    def __repr__(self) -> str:
        lines = [self.title]
        for number, question in enumerate(self._questions.values(), 1):
            lines += [f"{number}. {question.prompt}", *_option_lines(question)]
        return "\n".join(lines)

    def still_picture(self) -> Picture:
        options = map(str.strip, _option_lines(self._question))
        return under_words(self.draw(), [str(self._question.prompt), *options])

    @property
    def _question(self) -> QuizQuestion:
        return self._questions[self.name]

    def _results(self) -> dict[str, Result]:
        return {name: self._workbook.result_of(name) for name in self._questions}

    def _shown_result(self) -> Result:
        return UNANSWERED if self.name in self._unchecked else self._workbook.result_of(self.name)

    def _is_done(self, name: str) -> bool:
        return self._workbook.result_of(name).verdict in ("right", "wrong", "unmarked")

    def _option_places(self) -> dict[str, Point]:
        question = self._question
        if isinstance(question, MultipleChoice) and question.picture is None:
            return quiz_art.option_places(list(question.options))
        return {}

    def _instruction(self, result: Result) -> str:
        question = self._question
        if result.attempted:
            return "Not yet. Change your answer, and try again."
        if isinstance(question, MultipleChoice):
            return f"Choose {'all that apply' if question.several else 'one'}, then press Check."
        if not isinstance(question, PickCells):
            return f"Type {question.form}. Then press Enter."
        if self.picked:
            return f"{count_of(len(self.picked), 'cell')} marked. Press Check when ready."
        return "Click cells to mark them, then press Check."

    def _tabs(self) -> list[Row]:
        tabs = [
            Button(
                str(number),
                partial(self._go_to, name),
                icon=quiz_art.tab_icon(result.verdict),
                key=str(number) if number < 10 else None,
                tip=f"{result.verdict.capitalize()}: {self._questions[name].prompt}",
                selected=name == self.name,
                style="tile",
            )
            for number, (name, result) in enumerate(self._results().items(), 1)
        ]
        return [Row(*tabs[i : i + _TABS_A_ROW]) for i in range(0, len(tabs), _TABS_A_ROW)]

    def _inputs(self) -> list[Control]:
        question, done = self._question, self._is_done(self.name)
        if isinstance(question, MultipleChoice):
            letters = [
                Button(
                    label,
                    partial(self._pick, label),
                    key=label.lower() if label in "ABCDE" else None,  # F is full screen.
                    selected=label in self.picked,
                    enabled=not done,
                )
                for label in question.options
            ]
            # Check has no key here, where C is an option.
            check = Button("Check", self._check, icon="check", style="primary")
            return [Row(*letters)] if done else [Row(*letters), Row(check)]
        if isinstance(question, PickCells):
            check = Button("Check", self._check, icon="check", key="c", style="primary")
            clear = Button("Clear", self._clear, icon="cross", enabled=bool(self.picked))
            return [] if done else [Row(check, clear)]
        # With the box gone, N goes on to the next question instead of being typed.
        if self._workbook.tries_left[self.name] == 0 or self._shown_result():
            return []
        # The label differs, so that half-typed text does not follow to the next question.
        label = f"Answer {list(self._questions).index(self.name) + 1}"
        return [Entry(label, self._enter, self._typed[self.name], tip=question.prompt)]

    def _load_answer(self, name: str) -> None:
        """Show the recorded answer if it is new. Resuming must not wipe unchecked marks."""
        question = self._questions[name]
        result = self._workbook.result_of(name)
        if result.answer == self._loaded[name] and not (result and name in self._unchecked):
            return
        self._loaded[name] = self._typed[name] = result.answer
        self._unchecked.discard(name)
        if isinstance(question, PickCells):
            self._picks[name] = read_cells(result.answer) & set(question.picture.drawn_cells)
        elif isinstance(question, MultipleChoice):
            self._picks[name] = set(question.chosen(result.answer) if result.attempted else ())

    def _go_to(self, name: str) -> None:
        self.name, self._hinted = name, False

    def _next(self) -> None:
        """Go to the next question that is not yet done, if there is one."""
        names = list(self._questions)
        after = names.index(self.name) + 1
        later = names[after:] + names[:after]
        self._go_to(next((name for name in later if not self._is_done(name)), later[0]))

    def _hint(self) -> None:
        self._hinted = True

    def _pick(self, target: Any) -> None:
        if self._is_done(self.name):
            state = (
                "is right already" if self._workbook.result_of(self.name) else "has no tries left"
            )
            raise Refusal(f"This one {state}. Choose another question.")
        if isinstance(self._question, MultipleChoice) and not self._question.several:
            self.picked.clear()
        self._picks[self.name] ^= {target}
        self._unchecked.add(self.name)

    def _clear(self) -> None:
        self.picked.clear()
        self._unchecked.add(self.name)

    def _check(self) -> None:
        if not self.picked and isinstance(self._question, MultipleChoice):
            raise Refusal("Choose an option first.")
        if not self.picked and self._question.answer:
            raise Refusal("Click some cells first.")
        self._submit(set(self.picked))

    def _enter(self, text: str) -> None:
        self._typed[self.name] = text  # It stays as typed, for the student to correct.
        self._submit(text)

    def _submit(self, answer: object) -> None:
        work, before = self._workbook, self._workbook.attempts[self.name]
        self._submitting = True
        try:
            work.answer(self.name, answer)
        finally:
            self._submitting = False
        if work.tries_left[self.name] and work.attempts[self.name] == before:
            raise Refusal("You have tried that already, so it costs no try.")
        self._loaded[self.name] = work.results[self.name].answer
        self._unchecked.discard(self.name)


class WorkbookSummary(WorkbookView):
    """The board with a badge for each exercise, and the button to download the results sheet."""

    title = "Your results"
    help = "The results sheet has a row for each exercise. It opens in any spreadsheet."

    def draw(self) -> Picture:
        results = self._workbook.results
        columns = max(_FEWEST_COLUMNS, round(len(results) ** 0.5))
        rows = max((len(results) - 1) // columns + 1, 3)
        picture = Picture(window=Rect(-3, -1.7, columns * 5.4 - 2.4, rows * 3.4 - 1.2))
        for number, (name, result) in enumerate(results.items()):
            x, y = number % columns * 5.4, number // columns * 3.4
            tint, color, sign = style.VERDICTS[result.verdict]
            picture.polygon(
                hex_outline((x, y), 1.1), tint, color if sign else style.GROUT, width=0.08
            )
            if sign:
                style.badge(picture, (x, y), 0.55, sign, color)
            picture.text((x, y + 1.45), self._caption(name), style.CAPTION, size=0.4, bold=True)
        return picture

    def status(self) -> str:
        work = self._workbook
        sentences = [f"{work.score} of {work.out_of} right."] if work.out_of else []
        if in_words := sum(not question.marked for question in work.questions.values()):
            written = sum(not result.marked for result in work.results.values())
            sentences.append(f"{written} of {in_words} written for your teacher to read.")
        return f"{work.title}: {' '.join(sentences)}"

    def banner(self) -> Banner | None:
        work = self._workbook
        verdicts = {result.verdict for result in work.results.values()}
        if self.retired or not verdicts <= {"right", "unmarked"}:
            return super().banner()
        if "unmarked" in verdicts:
            return Banner("All done", "Your teacher will read what you wrote.", confetti=True)
        return Banner("Full marks", "Every answer is right.", confetti=True)

    def controls(self) -> Sequence[Control]:
        work = self._workbook
        if self.retired:
            return ()
        score = f"{work.score} / {work.out_of}" if work.out_of else "Unmarked"
        controls: list[Control] = [
            Readout("Score", score, large=True, note=work.student),
            Download("Download results", f"{work.file_stem}.csv", work.to_csv(), style="primary"),
        ]
        if not work.dealt_to:
            controls.append(Entry("Name", work.sign, work.student, live=True))
        if not work.student:
            controls.append(Note("This sheet has no name on it. Type yours in the box."))
        return [*controls, *self._hand_in_notes()]

    def __repr__(self) -> str:
        return repr(self._workbook)

    def _caption(self, name: str) -> str:
        on_board = list(self._workbook.quiz_questions)
        return f"Question {on_board.index(name) + 1}" if name in on_board else f"{name}()"


def _local_time(seconds: float) -> str:
    """Write a time with its offset from UTC, which also keeps a spreadsheet from rewriting it."""
    return datetime.fromtimestamp(seconds, UTC).astimezone().isoformat(timespec="seconds")


def _teachers_note(text: str) -> Note:
    """Make a note of a hint, working or advice, which may hold LaTeX. Never a student's text."""
    return Note(text, html=to_html(text))


def _hotspots(places: dict[Any, Point], layout: Layout) -> list[Hotspot]:
    unit = min(layout.size)
    ring = Picture(Layout(layout.orientation, layout.size))
    ring.cells([(0, 0)], ACCENT + "18", ACCENT, width=unit * 0.07)
    # No caption: a cell's coordinates are often the very thing asked.
    return [Hotspot(target, center, unit, ring, "", True) for target, center in places.items()]


def _option_lines(question: QuizQuestion) -> list[str]:
    options = question.options if isinstance(question, MultipleChoice) else {}
    return [f"   {label}. {text}" for label, text in options.items()]
