"""`Quiz`: a workbook's questions on a board, all but the functions to write."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from hexwidgets._common.words import count_of
from hexwidgets.drawing import Picture, Point
from hexwidgets.drawing.colors import ACCENT
from hexwidgets.grid import Layout
from hexwidgets.lessons import style
from hexwidgets.lessons.exercises import quiz_art
from hexwidgets.lessons.exercises.choice import MultipleChoice
from hexwidgets.lessons.exercises.hand_in import HandIn
from hexwidgets.lessons.exercises.markbook import Markbook
from hexwidgets.lessons.exercises.questions import PickCells, QuizQuestion, read_cells
from hexwidgets.lessons.exercises.records import tries_left_text
from hexwidgets.lessons.exercises.result import SYMBOLS, UNANSWERED, Result
from hexwidgets.lessons.exercises.workbook_view import WorkbookView
from hexwidgets.lessons.markup import to_html
from hexwidgets.widget import (
    Button,
    Control,
    Entry,
    Hotspot,
    Note,
    Pointer,
    Refusal,
    Row,
)
from hexwidgets.widget.still import under_words

_TABS_A_ROW = 6
_HOW_TO = (
    "Click cells or options to mark them, and again to take a mark back; then press Check. For a "
    "typed answer, use the box and press Enter: 41,6 and 1½, sqrt(3)/2 and 2^5 are all read. An "
    "answer that cannot be read costs no try.\n\n{}\n\nN goes on. This browser keeps your answers. "
    "If they do not come back by themselves, press Resume."
)
_OPTIONS = "display:flex;flex-wrap:wrap;justify-content:center;align-items:baseline;gap:0.3em 2.2em"
_OPTION = "display:flex;align-items:baseline;gap:0.6em"
_IN_PRACTICE = "You may try as often as you like, and H gives a hint."
_IN_A_TEST = "This is a test: tries are limited, and you are told only whether you are right."


class Quiz(WorkbookView):
    """Shows one question at a time. `name` is its exercise, and `picked` what is clicked in it."""

    def __init__(self, workbook: Markbook, hand_in: HandIn | None = None) -> None:
        self._questions = workbook.quiz_questions
        if not self._questions:
            raise ValueError("this workbook has only functions to write, so it has no quiz")
        super().__init__(workbook, hand_in)
        self.title = workbook.title
        self._is_test = workbook.tries is not None
        self.help = _HOW_TO.format(_IN_A_TEST if self._is_test else _IN_PRACTICE)
        self._picks: dict[str, set[Any]] = {name: set() for name in self._questions}
        self._typed = dict.fromkeys(self._questions, "")
        self._taken = dict.fromkeys(self._questions, "")  # The answers that those two last showed.
        self._submitting = False
        self._changed: set[str] = set()  # Those whose marks or text are newer than their result.
        for name in self._questions:
            self._take_answer(name)
        self._go_to(next(iter(self._questions)))

    @property
    def picked(self) -> set[Any]:
        """Cells, or the labels of options."""
        return self._picks[self.name]

    def prompt_html(self) -> str:
        """The question and any options, as HTML."""
        if self.retired:
            return ""
        question = self._question
        html = to_html(str(question.prompt))
        if not isinstance(question, MultipleChoice):
            return html
        options = "".join(
            f'<span style="{_OPTION}"><b>{label}</b> <span>{to_html(text)}</span></span> '
            for label, text in question.options.items()
        )
        return f'{html} <span style="{_OPTIONS}">{options}</span>'

    def draw(self) -> Picture:
        question, result = self._question, self._shown_result()
        if question.picture is None:
            if isinstance(question, MultipleChoice):
                return quiz_art.options(list(question.options), self.picked, result.verdict)
            return quiz_art.emblem(result.verdict, result.understood)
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
        if self._hinted and not self._results()[self.name]:
            controls.append(_teachers_note(f"Hint: {question.hint}"))
        controls += self._hand_in_notes()
        can_hint = bool(question.hint) and not self._results()[self.name]
        hint = Button("Hint", self._hint, icon="hint", key="h", enabled=can_hint)
        look = "primary" if done and not all(map(self._is_done, self._questions)) else "plain"
        onward = Button("Next", self._next, icon="step", key="n", style=look)
        buttons = [onward] if self._is_test else [hint, onward]
        return [*controls, Row(*buttons, footer=True)]

    def follow(self, name: str) -> None:
        """Show a new result, whether it came from this board or from code."""
        if self._submitting:
            return
        if name in self._questions:
            self._take_answer(name)
        self.refresh()

    def __repr__(self) -> str:
        lines = [self.title]
        for number, question in enumerate(self._questions.values(), 1):
            lines += [f"{number}. {question.prompt}", *_option_lines(question)]
        return "\n".join(lines)

    def _still(self) -> Picture:
        options = map(str.strip, _option_lines(self._question))
        return under_words(self.draw(), [str(self._question.prompt), *options])

    @property
    def _question(self) -> QuizQuestion:
        return self._questions[self.name]

    def _results(self) -> dict[str, Result]:
        return {n: result for n, result in self._workbook.results.items() if n in self._questions}

    def _shown_result(self) -> Result:
        return UNANSWERED if self.name in self._changed else self._results()[self.name]

    def _is_done(self, name: str) -> bool:
        return self._workbook._records[name].result.verdict in ("right", "wrong", "unmarked")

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

    def _take_answer(self, name: str) -> None:
        """Show the answer that stands, if it is new. Resuming must not wipe unchecked marks."""
        question = self._questions[name]
        result = self._workbook._records[name].result
        if result.answer == self._taken[name] and not (result and name in self._changed):
            return
        self._taken[name] = self._typed[name] = result.answer
        self._changed.discard(name)
        if isinstance(question, PickCells):
            self._picks[name] = read_cells(result.answer) & set(question.picture.drawn_cells)
        elif isinstance(question, MultipleChoice):
            self._picks[name] = set(question.chosen(result.answer) if result.attempted else ())

    def _go_to(self, name: str) -> None:
        self.name, self._hinted = name, False

    def _next(self) -> None:
        """On to the next question that is not yet done, if there is one."""
        names = list(self._questions)
        after = names.index(self.name) + 1
        later = names[after:] + names[:after]
        self._go_to(next((name for name in later if not self._is_done(name)), later[0]))

    def _hint(self) -> None:
        self._hinted = True

    def _pick(self, target: Any) -> None:
        if self._is_done(self.name):
            state = "is right already" if self._results()[self.name] else "has no tries left"
            raise Refusal(f"This one {state}. Choose another question.")
        if isinstance(self._question, MultipleChoice) and not self._question.several:
            self.picked.clear()
        self._picks[self.name] ^= {target}
        self._changed.add(self.name)

    def _clear(self) -> None:
        self.picked.clear()
        self._changed.add(self.name)

    def _check(self) -> None:
        if not self.picked and isinstance(self._question, MultipleChoice):
            raise Refusal("Choose an option first.")
        if not self.picked and self._question.answer:
            raise Refusal("Click some cells first.")
        self._submit(set(self.picked))

    def _enter(self, text: str) -> None:
        self._typed[self.name] = text  # It stays as it was typed, to be mended.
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
        self._taken[self.name] = work.results[self.name].answer
        self._changed.discard(self.name)


def _teachers_note(text: str) -> Note:
    """A hint, some working or advice, which may hold LaTeX. Never give it a student's text."""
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
