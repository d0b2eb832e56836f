"""`LessonPlayer`, which runs in a student's kernel and shows a notebook one step at a time."""

import traceback
from typing import Any

import ipywidgets
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

import hexwidgets.widget.board  # noqa: F401  A kernel that is started ahead has these ready.
from hexwidgets.engine import Game
from hexwidgets.lessons.exercises.boards import WorkbookSummary
from hexwidgets.widget import View

_BOARD = "application/vnd.hexwidgets.board+json"  # Stands for a board until its step is shown.
_WIDGET = "application/vnd.jupyter.widget-view+json"
_BROKEN = "**This part of the lesson did not work.** Your teacher can see why."
_NO_SUMMARY = "Your results are on the last page."


class LessonPlayer:
    """Runs cells when they are first needed, and puts a step's outputs in the widget "lesson".

    Only the step on show has boards, so a page is sent nothing else and can answer nothing else.
    """

    def __init__(self) -> None:
        self._screen = ipywidgets.Output(model_id="lesson")
        self._shell = InteractiveShell.instance()
        self._steps: list[list[dict[str, Any]]] = []
        self._step: int | None = None
        self._outputs: list[list[dict[str, Any]]] = []  # Of each step that has been run.
        self._views: list[View] = []
        self._on_show: list[View] = []
        self._errors: list[tuple[int, str]] = []
        formatter = self._shell.display_formatter.mimebundle_formatter  # type: ignore[union-attr]
        formatter.for_type(View, self._placeholder)
        formatter.for_type(Game, lambda game: self._placeholder(game.view))
        # A results sheet has the seed, from which the answers follow, and would stay on the device.
        formatter.for_type(WorkbookSummary, lambda _: {"text/markdown": _NO_SUMMARY})

    def load(self, steps: list[list[dict[str, Any]]]) -> None:
        """Take a notebook's cells, step by step."""
        self._steps = steps

    def show(self, step: int | None) -> list[tuple[int, str]]:
        """Show a step, or with None nothing. Returns each error so far, with its step."""
        if step == self._step:
            self._screen.send_state("outputs")  # A page misses what comes while it is starting.
            return self._errors
        self._step = step
        while self._on_show:
            self._on_show.pop().close()
        while step is not None and len(self._outputs) <= step:
            cells = self._steps[len(self._outputs)]
            self._outputs.append([output for cell in cells for output in self._run(cell)])
        self._screen.outputs = () if step is None else tuple(map(self._live, self._outputs[step]))
        return self._errors

    def check(self) -> list[tuple[int, str]]:
        """Show every step and draw its boards. Returns each error, with its step."""
        for step in range(len(self._steps)):
            self.show(step)
            errors = filter(None, (view.widget.error for view in self._on_show))
            self._errors += [(step, error.splitlines()[0]) for error in errors]
        return self._errors

    def _run(self, cell: dict[str, Any]) -> list[dict[str, Any]]:
        """Return the data of a cell's outputs."""
        if cell["cell_type"] != "code":
            return [{"text/markdown": cell["source"]}] if cell["cell_type"] == "markdown" else []
        is_quiet = cell["source"].rstrip().endswith(";")  # Capturing would show its value.
        with capture_output() as captured:
            result = self._shell.run_cell(cell["source"] + ("\npass" if is_quiet else ""))
        if error := result.error_before_exec or result.error_in_exec:
            text = "".join(traceback.format_exception_only(error)).strip()
            self._errors.append((len(self._outputs), text))
            return [{"text/markdown": _BROKEN}]
        printed = [{"text/plain": captured.stdout}] if captured.stdout else []
        return printed + [output.data for output in captured.outputs]

    def _placeholder(self, view: View) -> dict[str, Any]:
        self._views.append(view)
        return {_BOARD: len(self._views) - 1}

    def _live(self, data: dict[str, Any]) -> dict[str, Any]:
        """Make an output from its data, with a new widget if it is a board."""
        if _BOARD in data:
            self._on_show.append(view := self._views[data[_BOARD]])
            data = {_WIDGET: {"model_id": view.widget.model_id}}
        elif len(data) > 1:  # The plain text beside a picture is a repr, which may tell too much.
            data = {kind: value for kind, value in data.items() if kind != "text/plain"}
        return {"output_type": "display_data", "data": data, "metadata": {}}
