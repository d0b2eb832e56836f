"""The boards that show a workbook: its quizzes, and the summary of its results."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Any, cast

from markupsafe import Markup

from hexwidgets._common.words import count_of
from hexwidgets.drawing import Picture, Point, Rect
from hexwidgets.drawing.colors import ACCENT
from hexwidgets.drawing.shapes import hex_outline
from hexwidgets.grid import Layout
from hexwidgets.lessons import style
from hexwidgets.lessons.exercises import quiz_art
from hexwidgets.lessons.exercises.questions import (
    MultipleChoice,
    PickCells,
    QuizQuestion,
    read_cells,
)
from hexwidgets.lessons.exercises.records import QuestionRound, tries_left_text
from hexwidgets.lessons.exercises.result import SYMBOLS, UNANSWERED, Result
from hexwidgets.lessons.markup import to_html
from hexwidgets.reading import name_key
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

if TYPE_CHECKING:
    from hexwidgets.lessons.exercises.workbook import Workbook

_SECONDS_TO_RETRY, _SECONDS_TO_CHECK = 3, 30
_WARNING = "display:block;padding:6px 8px;border-radius:8px;background:#f0a02038"
_OPTIONS = "display:flex;flex-wrap:wrap;justify-content:center;align-items:baseline;gap:0.3em 2.2em"
_OPTION = "display:flex;align-items:baseline;gap:0.6em"
_FEWEST_COLUMNS = 3
_TABS_A_ROW = 6
_HOW_TO = (
    "Click cells or options to mark them, and again to take a mark back; then press Check. For a "
    "typed answer, use the box and press Enter: 41,6 and 1½, sqrt(3)/2 and 2^5 are all read. An "
    "answer that cannot be read costs no try.\n\n{}"
)
_IN_THE_BROWSER = (
    "\n\nThis browser keeps your answers under your name. If the name on the board is not yours, "
    "run the notebook's first cell again."
)
_IN_PRACTICE = (
    "After a few wrong tries, or when you press Show me, you see the answer. Then you earn the "
    "point on new numbers, at no cost."
)
_IN_A_TEST = "This is a test: tries are limited, and you are told only whether you are right."


class WorkbookView(View):
    """The base of a workbook's boards: its quizzes and its summary.

    Any of them takes the student's name, and keeps all the answers in one autosave. A board is
    `retired` when a new workbook has taken this one's place, until it is displayed again.
    """

    def __init__(self, workbook: Workbook, is_first: bool) -> None:
        super().__init__()
        self._workbook = workbook
        self.retired = False
        self._is_first = is_first

    def results_changed(self, names: Sequence[str]) -> None:
        """Show these exercises' new results."""
        self.refresh()

    def retire(self) -> None:
        self.retired = True
        self.refresh()

    def banner(self) -> Banner | None:
        if self.retired:
            text = "The workbook was started again above. Run this cell again to go on."
            return Banner("Run again", text, cover=True)
        if self._workbook.student:
            return None
        box = Entry("Name", self._sign, takes_typing=True)
        why = Row(Note("The same name brings your answers back."))
        return Banner("Your name", "Type it in full, and press Enter.", [box, why], cover=True)

    def effects(self) -> Effects:
        if (sheet := self._workbook.live_sheet) is None:
            return Effects()
        return Effects(tick=_SECONDS_TO_RETRY if sheet.failing else _SECONDS_TO_CHECK)

    def tick(self) -> None:
        if sheet := self._workbook.live_sheet:
            sheet.retry()
        self.refresh()

    def backup(self) -> Backup | None:
        backup = self._workbook.backup()
        if not (self._is_first or backup.started or backup.personal):
            return None  # One offer to resume is enough.
        return replace(backup, started=False) if self.retired else backup

    def resume(self, text: str) -> None:
        self._workbook.resume(text)

    def _sign(self, name: str) -> None:
        if not name_key(name):
            raise Refusal("Type your name first.")
        self._workbook.sign(name)

    def _hand_in_notes(self) -> list[Note]:
        if (sheet := self._workbook.live_sheet) is None:
            return []
        if not sheet.failing:
            return [] if self._workbook.kept else [Note(sheet.status)]
        warning = Markup('<span style="{}">{}</span>').format(_WARNING, sheet.status)
        return [Note(sheet.status, html=warning)]

    def _repr_mimebundle_(self, **options: Any) -> Any:
        if self.retired:
            self.retired = False
            self.refresh()
        return super()._repr_mimebundle_(**options)


@dataclass
class _QuizPage:
    """A question as the quiz shows it. Once `edited`, its marks are newer than its `result`."""

    round: QuestionRound
    question: QuizQuestion
    result: Result
    typed: str
    picked: set[Any]
    edited: bool = False


class Quiz(WorkbookView):
    """The board that asks some of a workbook's questions, one at a time.

    `name` is the exercise on show.
    """

    def __init__(self, workbook: Workbook, is_first: bool, names: Sequence[str]) -> None:
        super().__init__(workbook, is_first)
        self._numbers = {name: list(workbook.quiz_questions).index(name) + 1 for name in names}
        is_one_of_many = len(names) == 1 < len(workbook.quiz_questions)
        self.title = f"Question {self._numbers[names[0]]}" if is_one_of_many else workbook.title
        self._is_test = workbook.tries is not None
        self.help = _HOW_TO.format(_IN_A_TEST if self._is_test else _IN_PRACTICE)
        self.help += "" if workbook.kept else _IN_THE_BROWSER
        self._pages = {name: self._new_page(name) for name in names}
        self._acting = False  # Whether a change to the workbook comes from this board.
        self._go_to(next(iter(self._pages)))

    @property
    def picked(self) -> set[Any]:
        """The cells, or the labels of the options, that are marked in the question on show."""
        return self._page.picked

    def prompt_html(self) -> str:
        if self.retired:
            return ""
        question = self._question
        prompt = to_html(str(question.prompt))
        if not isinstance(question, MultipleChoice):
            alone = Markup('<span class="hexw-no-picture">{}</span>')
            return alone.format(prompt) if question.picture is None else prompt
        option = Markup('<span style="{}"><b>{}</b> <span>{}</span></span> ')
        options = Markup().join(
            option.format(_OPTION, label, to_html(text)) for label, text in question.options.items()
        )
        return Markup('{} <span style="{}">{}</span>').format(prompt, _OPTIONS, options)

    def draw(self) -> Picture:
        question, own = self._question, self._shown_result()
        result = self._solution() if self._shows_solution() else own
        if question.picture is None:
            if isinstance(question, MultipleChoice):
                chosen = question.chosen(result.answer) if result else self.picked
                return quiz_art.options(list(question.options), chosen, result.verdict)
            return quiz_art.verdict_cell(own.verdict, own.understood)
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
        if question.picture is not None:  # Even for a typed answer, so that it can be read out.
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
            raise Refusal("Type this answer, and press Enter.")
        if isinstance(self._question, MultipleChoice) and self._question.picture is not None:
            raise Refusal("Choose with the lettered buttons, and press Check.")
        if pointer.target is not None:
            self._pick(pointer.target)

    def status(self) -> str:
        if self.retired:
            return "This quiz belongs to an earlier run."
        counted = [n for n, page in self._pages.items() if page.question.points]
        results = [self._result(name) for name in counted if self._pages[name].question.marked]
        right, result = sum(map(bool, results)), self._shown_result()
        if result and (self.name not in counted or len(self._pages) == 1 or right == len(counted)):
            if self.name not in counted or right == 1:
                return "Right. Well done!"
            return f"{'Both' if right == 2 else f'All {right}'} are right. Well done!"
        if result:
            return f"Right! That makes {right} of {len(results)}."
        if result.verdict == "unmarked":
            return "Saved for your teacher. You may still change it."
        if self._shows_solution():
            if self._is_done(self.name):
                return "Here is the answer. This question has no other numbers to try."
            again = "earn the point on" if self._question.points else "try"
            return f"Here is the answer. Now {again} new numbers."
        if result.verdict == "wrong":
            return "That was the last try at this one."
        return self._instruction(result)

    def controls(self) -> Sequence[Control]:
        if self.retired:
            return ()
        student, done = self._workbook.student, self._is_done(self.name)
        in_browser = student and not self._workbook.kept  # Where it may be the last user's name.
        controls: list[Control] = [Note(f"Working as {student}")] if in_browser else []
        if len(self._pages) > 1:
            controls += self._tabs()
        if not self._question.points:
            controls.append(Note("Extra: this one does not change your score."))
        if self._shows_solution():
            controls.append(_teachers_note(f"✗ Not right. {self._page.result.mistake}"))
            controls.append(_teachers_note(self._solution().message))
            if not done:
                controls.append(Button("New numbers", self._renew, icon="new", style="primary"))
        else:
            controls += [*self._inputs(), *self._feedback(), *self._help()]
        look = "primary" if done and not all(map(self._is_done, self._pages)) else "plain"
        buttons = []
        if not self._is_test:
            can_hint = bool(self._question.hint) and not done and not self._shows_solution()
            buttons.append(Button("Hint", self._hint, icon="hint", key="h", enabled=can_hint))
        if len(self._pages) > 1:
            buttons.append(Button("Next", self._next, icon="step", key="n", style=look))
        footer = [Row(*buttons, footer=True)] if buttons else []
        return [*controls, *self._hand_in_notes(), *footer]

    def results_changed(self, names: Sequence[str]) -> None:
        """Show results from another board, code or a backup. Unchecked marks outlast old news."""
        if self._acting:
            return
        for name in self._pages.keys() & names:
            page, new = self._pages[name], self._new_page(name)
            if new.round is not page.round or new.result != page.result:
                self._pages[name] = new
        self.refresh()

    def __repr__(self) -> str:
        lines = [self.title]
        for name, page in self._pages.items():
            lines.append(f"{self._numbers[name]}. {page.question.prompt}")
            lines += _option_lines(page.question)
        return "\n".join(lines)

    def still_picture(self) -> Picture:
        options = map(str.strip, _option_lines(self._question))
        return under_words(self.draw(), [str(self._question.prompt), *options])

    @property
    def _page(self) -> _QuizPage:
        return self._pages[self.name]

    @property
    def _question(self) -> QuizQuestion:
        return self._page.question

    def _result(self, name: str) -> Result:
        return self._workbook.records[name].result

    def _shown_result(self) -> Result:
        return UNANSWERED if self._page.edited else self._page.result

    def _is_done(self, name: str) -> bool:
        return self._result(name).verdict in ("right", "wrong", "unmarked")

    def _shows_solution(self) -> bool:
        return not self._is_test and self._page.round.is_spent

    def _solution(self) -> Result:
        """Return the right answer's result, with a message that explains it."""
        question = self._question
        right = question.check(question.answer)
        words, picture = f"The answer is {right.answer}.", right.picture
        if isinstance(question, PickCells) and question.judge:
            words = "The ticked cells are one right answer."
        elif isinstance(question, PickCells):
            picture = style.compare(question.picture, self.picked, question.answer)
            words = "✓ is right, + was missed, and × does not belong."
        return replace(right, message=f"{words}\n{right.message}".strip(), picture=picture)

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
        verdicts = [self._result(name).verdict for name in self._pages]
        tabs = [
            Button(
                str(number),
                partial(self._go_to, name),
                icon=quiz_art.tab_icon(verdict),
                key=str(number) if number < 10 else None,
                tip=f"{verdict.capitalize()}: {self._pages[name].question.prompt}",
                selected=name == self.name,
                style="tile",
            )
            for (name, number), verdict in zip(self._numbers.items(), verdicts, strict=True)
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
        if done and question.marked:
            return []
        # The label differs, so that half-typed text does not follow to the next question.
        label = f"Answer {self._numbers[self.name]}"
        box = Entry(
            label, self._enter, self._page.typed, tip=question.prompt, wraps=not question.marked
        )
        # Until there is a name, typing is for that. The browser makes a new box for a new id.
        return [replace(box, takes_typing=True, id=label) if self._workbook.student else box]

    def _feedback(self) -> list[Note]:
        result, notes = self._shown_result(), []
        if result.verdict == "unmarked":
            return [Note(f"{SYMBOLS['unmarked']} {result.answer}")]
        as_typed = result.understood in ("", self._page.typed.strip())
        if not as_typed and not isinstance(self._question, MultipleChoice):
            notes.append(Note(f"Read as {result.understood}"))
        if result.attempted:
            notes.append(_teachers_note(f"{SYMBOLS[result.verdict]} {result!r}"))
        elif self._page.round.is_test:
            notes.append(Note(tries_left_text(self._page.round.tries_left)))
        return notes

    def _help(self) -> list[Control]:
        """Return what practice offers to a student who is stuck: the hint, and then the answer."""
        page, round = self._page, self._page.round
        controls: list[Control] = []
        if self._is_test or page.result:
            return controls
        if self._hinted and page.question.hint:
            controls.append(_teachers_note(f"Hint: {page.question.hint}"))
        wrong = page.result.verdict == "not yet"
        if (wrong or page.question.guesses) and round.is_limited:
            after = " Then you get new numbers." if round.next else ""
            controls.append(Note(tries_left_text(round.tries_left) + after))
        if wrong:
            label = "Show me" if round.next or not page.question.points else "Show me, for no point"
            give_up = partial(self._act, self._workbook.give_up)
            controls.append(Button(label, give_up, icon="eye"))
        return controls

    def _new_page(self, name: str) -> _QuizPage:
        round = self._workbook.records[name].round
        question, result = cast(QuizQuestion, round.question), round.result
        picked: set[Any] = set()
        if isinstance(question, PickCells):
            picked = read_cells(result.answer) & set(question.picture.drawn_cells)
        elif isinstance(question, MultipleChoice) and result.attempted:
            picked = set(question.chosen(result.answer))
        return _QuizPage(round, question, result, result.answer, picked)

    def _renew(self) -> None:
        self._pages[self.name], self._hinted = self._new_page(self.name), False

    def _go_to(self, name: str) -> None:
        self.name, self._hinted = name, False

    def _next(self) -> None:
        """Go to the next question that is not yet done, if there is one."""
        names = list(self._pages)
        after = names.index(self.name) + 1
        later = names[after:] + names[:after]
        self._go_to(next((name for name in later if not self._is_done(name)), later[0]))

    def _hint(self) -> None:
        self._hinted = True

    def _pick(self, target: Any) -> None:
        if self._is_done(self.name):
            state = "is right already" if self._page.result else "has no tries left"
            raise Refusal(f"This one {state}. Go on to the next.")
        if self._shows_solution():
            raise Refusal("Press New numbers to try again.")
        if isinstance(self._question, MultipleChoice) and not self._question.several:
            self.picked.clear()
        self._page.picked ^= {target}
        self._page.edited = True

    def _clear(self) -> None:
        self.picked.clear()
        self._page.edited = True

    def _check(self) -> None:
        if not self.picked and isinstance(self._question, MultipleChoice):
            raise Refusal("Choose an option first.")
        if not self.picked and self._question.answer:
            raise Refusal("Click some cells first.")
        self._submit(set(self.picked))

    def _enter(self, text: str) -> None:
        self._page.typed = text  # It stays as typed, for the student to correct.
        self._submit(text)

    def _submit(self, answer: object) -> None:
        before = len(self._page.round.tries)
        self._act(self._workbook.answer, answer)
        if self._question.marked and len(self._page.round.tries) == before:
            raise Refusal("You have tried that already, so it costs no try.")
        self._page.edited = False
        # A count of cells teaches nothing by itself.
        self._hinted |= isinstance(self._question, PickCells)

    def _act(self, change: Callable[..., object], *arguments: object) -> None:
        """Change this exercise, and stay on these numbers even if that has spent them."""
        self._acting = True
        try:
            change(self.name, *arguments)
        finally:
            self._acting = False
        self._page.result = self._page.round.result


class WorkbookSummary(WorkbookView):
    """The board with a badge for each exercise, and the button to download the results sheet."""

    title = "Your results"
    help = "The results sheet has a row for each exercise. It opens in any spreadsheet."

    def draw(self) -> Picture:
        results, places = self._workbook.results, {s.target: s.center for s in self.hotspots()}
        box = Rect.around([(0, 0), (10.8, 6.8), *places.values()])  # At least 3 badges by 3
        picture = Picture(window=Rect(-3, -1.7, box.right + 3, box.bottom + 2.2))
        for name, (x, y) in places.items():
            tint, color, sign = style.VERDICTS[results[name].verdict]
            picture.polygon(
                hex_outline((x, y), 1.1), tint, color if sign else style.GROUT, width=0.08
            )
            if sign:
                style.badge(picture, (x, y), 0.55, sign, color)
            picture.text((x, y + 1.45), self._caption(name), style.CAPTION, size=0.4, bold=True)
        return picture

    def hotspots(self) -> Sequence[Hotspot]:
        results = self._workbook.results
        columns = max(_FEWEST_COLUMNS, round(len(results) ** 0.5))
        said = {name: f"{self._caption(name)}: {each.verdict}" for name, each in results.items()}
        return [
            Hotspot(name, (i % columns * 5.4, i // columns * 3.4), 1.1, alt=said.__getitem__)
            for i, name in enumerate(results)
        ]

    def status(self) -> str:
        work = self._workbook
        sentences = [f"{work.score:g} of {work.out_of:g} right."] if work.out_of else []
        if in_words := sum(not question.marked for question in work.questions.values()):
            written = sum(not result.marked for result in work.results.values())
            sentences.append(f"{written} of {in_words} written for your teacher to read.")
        return f"{work.title}: {' '.join(sentences)}"

    def banner(self) -> Banner | None:
        work = self._workbook
        verdicts = {work.results[name].verdict for name, q in work.questions.items() if q.points}
        if (banner := super().banner()) or not verdicts or verdicts - {"right", "unmarked"}:
            return banner
        if "unmarked" in verdicts:
            return Banner("All done", "Your teacher will read what you wrote.", confetti=True)
        return Banner("Full marks", "Every answer that counts is right.", confetti=True)

    def controls(self) -> Sequence[Control]:
        work = self._workbook
        if self.retired:
            return ()
        score = f"{work.score:g} / {work.out_of:g}" if work.out_of else "Unmarked"
        return [
            Readout("Score", score, large=True, note=work.student),
            Download("Download results", f"{work.file_stem}.csv", work.to_csv(), style="primary"),
            *self._hand_in_notes(),
        ]

    def __repr__(self) -> str:
        return repr(self._workbook)

    def _caption(self, name: str) -> str:
        on_board = list(self._workbook.quiz_questions)
        kind = "Question" if self._workbook.questions[name].points else "Extra"
        return f"{kind} {on_board.index(name) + 1}" if name in on_board else f"{name}()"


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
