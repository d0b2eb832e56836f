"""`Quiz`: a workbook's click and short-answer questions on a board."""

from __future__ import annotations

import json
import textwrap
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from hexwidgets._checks import whole_number
from hexwidgets.drawing import Picture, Rect
from hexwidgets.drawing.colors import ACCENT, PAPER
from hexwidgets.grid import Hex, Layout
from hexwidgets.lessons import style
from hexwidgets.lessons.exercises.questions import PickCells, ShortAnswer, read_cells
from hexwidgets.widget import (
    Backup,
    Button,
    Control,
    Entry,
    Hotspot,
    Note,
    Pointer,
    Refusal,
    Row,
    View,
)

if TYPE_CHECKING:
    from hexwidgets.lessons.exercises.workbook import Workbook

_TABS_A_ROW = 6
# The heading is set in these units, and the picture is scaled to fill the rest.
_STAGE_WIDTH, _STAGE_HEIGHT, _GAP, _TEXT = 660, 440, 10, 17
_LETTERS = 62
_CARD = "#2f3b78"


class Quiz(View):
    """Shows one question at a time. `name` is its exercise, and `picked` the cells clicked."""

    _how_to = (
        "Click cells to mark them, and again to take a mark back; then press Check (C). For a "
        "short answer, type in the box and press Enter. You may try as often as you like.\n\n"
        "H gives a hint and N goes on. If you have to run this cell again, Resume brings back "
        "your answers."
    )

    def __init__(self, workbook: Workbook) -> None:
        super().__init__()
        self._workbook = workbook
        self._questions = {
            name: question
            for name, question in workbook.questions.items()
            if isinstance(question, PickCells | ShortAnswer)
        }
        if not self._questions:
            raise ValueError("this workbook has only functions to write, so it has no quiz")
        self.title = workbook.title
        self._backup_name = f"Quiz {self.title} {workbook._deal}"
        self._picks: dict[str, set[Hex]] = {name: set() for name in self._questions}
        self._changed: set[str] = set()  # Those whose marks are newer than their result.
        for name in self._questions:
            self._take_answer(name)
        self._go_to(next(iter(self._questions)))

    @property
    def picked(self) -> set[Hex]:
        return self._picks[self.name]

    def draw(self) -> Picture:
        question, result = self._questions[self.name], self._workbook.results[self.name]
        if result.picture is not None and self.name not in self._changed:
            picture = result.picture.copy()
        else:
            picture = (question.picture or Picture()).copy()
            width = min(picture.layout.size) * 0.11
            picture.cells(self.picked, ACCENT + "55", ACCENT, width=width)
        return _headed(picture, question.picture, question.prompt)

    def hotspots(self) -> Sequence[Hotspot]:
        question = self._questions[self.name]
        if not isinstance(question, PickCells):
            return ()
        layout, cells = question.picture.layout, question.picture.drawn_cells
        unit = min(layout.size)
        ring = Picture(Layout(layout.orientation, layout.size))
        ring.cells([(0, 0)], ACCENT + "18", ACCENT, width=unit * 0.07)
        # No caption: a cell's coordinates are often the very thing asked.
        return [Hotspot(cell, layout.to_pixel(cell), unit, ring, "", True) for cell in cells]

    def click(self, pointer: Pointer) -> None:
        question = self._questions[self.name]
        if isinstance(question, ShortAnswer):
            raise Refusal("Type this answer in the Answer box, and press Enter.")
        if pointer.target is None:
            return
        if self._workbook.results[self.name]:
            raise Refusal("This one is right already. Choose another question.")
        self._picks[self.name] ^= {pointer.target}
        self._changed.add(self.name)

    def status(self) -> str:
        question, result = self._questions[self.name], self._workbook.results[self.name]
        right = self._right()
        if result and right == len(self._questions):
            return f"All {right} are right. Well done!"
        if result:
            return f"Right! That makes {right} of {len(self._questions)}."
        if result.attempted and self.name not in self._changed:
            return "Not yet. Change your answer, and try again."
        if isinstance(question, ShortAnswer):
            return f"Type {question.form}. Then press Enter."
        if self.picked:
            return f"{style.count(len(self.picked), 'cell')} marked. Press Check when ready."
        return "Click cells to mark them, then press Check."

    def controls(self) -> Sequence[Control]:
        question, result = self._questions[self.name], self._workbook.results[self.name]
        controls: list[Control] = [*self._tabs()]
        if isinstance(question, ShortAnswer):
            # The label differs, so that half-typed text does not follow to the next question.
            label = f"Answer {list(self._questions).index(self.name) + 1}"
            controls.append(Entry(label, self._submit, result.answer, tip=question.prompt))
        elif not result:
            check = Button("Check", self._check, icon="check", key="c", style="primary")
            clear = Button("Clear", self._clear, icon="cross", enabled=bool(self.picked))
            controls.append(Row(check, clear))
        if result.attempted and self.name not in self._changed:
            controls.append(Note(f"{'✓' if result else '✗'} {result!r}"))
        if self._hinted and not result:
            controls.append(Note(f"Hint: {question.hint}"))
        can_hint = bool(question.hint) and not result
        hint = Button("Hint", self._hint, icon="hint", key="h", enabled=can_hint)
        look = "primary" if result and self._right() < len(self._questions) else "plain"
        onward = Button("Next", self._next, icon="step", key="n", style=look)
        return [*controls, Row(hint, onward, footer=True)]

    def backup(self) -> Backup:
        work = self._workbook
        results, attempts = work.results, work.attempts
        answers = {n: [results[n].answer, attempts[n]] for n in self._questions if attempts[n]}
        return Backup(self._backup_name, json.dumps(answers), started=bool(answers))

    def resume(self, text: str) -> None:
        try:
            marked = [
                (name, self._questions[name].check(answer), whole_number("attempts", tries, 1))
                for name, (answer, tries) in json.loads(text).items()
            ]
        except (AttributeError, KeyError, TypeError, ValueError):
            raise Refusal("Those saved answers are not for these questions.") from None
        for name, result, attempts in marked:
            self._workbook._record(name, result, attempts)

    def follow(self, name: str) -> None:
        """Show a new result, whether it came from this board or from code."""
        if name in self._questions:
            self._take_answer(name)
            self.refresh()

    def __repr__(self) -> str:
        prompts = [f"{n}. {q.prompt}" for n, q in enumerate(self._questions.values(), 1)]
        return "\n".join([self.title, *prompts])

    def _take_answer(self, name: str) -> None:
        question = self._questions[name]
        self._changed.discard(name)
        if isinstance(question, PickCells):
            cells = read_cells(self._workbook.results[name].answer)
            self._picks[name] = cells & set(question.picture.drawn_cells)

    def _tabs(self) -> list[Row]:
        results = self._workbook.results
        tabs = [
            Button(
                str(number),
                partial(self._go_to, name),
                icon=_state_icon(results[name].verdict),
                tip=f"{results[name].verdict.capitalize()}: {self._questions[name].prompt}",
                selected=name == self.name,
                style="tile",
            )
            for number, name in enumerate(self._questions, 1)
        ]
        return [Row(*tabs[i : i + _TABS_A_ROW]) for i in range(0, len(tabs), _TABS_A_ROW)]

    def _right(self) -> int:
        results = self._workbook.results
        return sum(results[name].passed for name in self._questions)

    def _go_to(self, name: str) -> None:
        self.name, self._hinted = name, False
        # Screen readers cannot read the card on the canvas, and on a phone it is small.
        self.help = f"{self._questions[name].prompt}\n\n{self._how_to}"

    def _next(self) -> None:
        """On to the next question that is not yet right, if there is one."""
        names, results = list(self._questions), self._workbook.results
        after = names.index(self.name) + 1
        later = names[after:] + names[:after]
        self._go_to(next((name for name in later if not results[name]), later[0]))

    def _hint(self) -> None:
        self._hinted = True

    def _clear(self) -> None:
        self.picked.clear()
        self._changed.add(self.name)

    def _check(self) -> None:
        if not self.picked and self._questions[self.name].answer:
            raise Refusal("Click some cells first.")
        self._submit(set(self.picked))

    def _submit(self, answer: object) -> None:
        self._workbook.answer(self.name, answer)


def _state_icon(verdict: str) -> Picture:
    picture = Picture(window=Rect(-1.7, -1.7, 1.7, 1.7))
    if verdict == "to do":
        return picture.cells([(0, 0)], None, style.GROUT, width=0.16)
    sign, color = ("tick", style.GOOD) if verdict == "right" else ("cross", style.BAD)
    style.badge(picture, (0, 0), 1, sign, color)
    return picture


def _headed(picture: Picture, board: Picture | None, prompt: str) -> Picture:
    """The picture under a card that holds its question."""
    letters, size = (_LETTERS, _TEXT) if board else (_LETTERS * 3 // 4, _TEXT * 4 / 3)
    lines = textwrap.wrap(style.unbroken(prompt), letters, break_on_hyphens=False)
    card = len(lines) * size * 1.15 + (20 if board else 70)
    bounds, top = board.bounds if board else Rect(0, 0, 1, 1), card + 2 * _GAP
    pixel = max(bounds.width / _STAGE_WIDTH, bounds.height / max(_STAGE_HEIGHT - top - _GAP, 100))
    x, y, half = bounds.center[0], bounds.top - top * pixel, _STAGE_WIDTH / 2 * pixel
    picture.window = Rect(x - half, y, x + half, max(y + _STAGE_HEIGHT * pixel, bounds.bottom))
    middle = y + (top if board else _STAGE_HEIGHT) / 2 * pixel
    # A thick round-cornered stroke makes the card's rim.
    rim, reach = _GAP * pixel, card / 2 * pixel
    inner = Rect(x - half + rim, middle - reach, x + half - rim, middle + reach).padded(-rim)
    picture.polygon(inner.corners, _CARD, _CARD, width=2 * rim)
    return picture.text((x, middle), "\n".join(lines), PAPER, size=size * pixel)
