"""`View`: something to show and touch, with the board that shows it."""

import logging
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from hexwidgets._common import strict
from hexwidgets.drawing import Animation
from hexwidgets.widget.contract import Showable

if TYPE_CHECKING:  # It imports ipywidgets, which scripted play does without.
    from hexwidgets.widget.board import Board


class View(Showable):
    """Only `draw` is required. The other methods to override are those of `Showable`.

    A view holds what is outside undo, such as the chosen tool. The board refreshes after a click
    or a control; call `refresh` after any other change.
    """

    def __init__(self) -> None:
        super().__init__()
        self._widget: Board | None = None

    def refresh(self, motion: Callable[[], Sequence[Animation]] = tuple) -> None:
        """Bring the board up to date, by way of the animations that `motion()` gives."""
        if strict.on and motion is not tuple:
            self._last_motion = motion
        if self._widget is not None:
            self._widget._display.refresh(motion)

    def report(self, error: BaseException) -> None:
        """Show an exception under the board or, if there is none, in the log."""
        if self._widget is not None and self._widget.comm is not None:
            self._widget._display.report(error)
        elif strict.errors_are_raised():
            raise error
        else:
            logging.getLogger("hexwidgets").error(
                "%s went on after this:", self.title, exc_info=error
            )

    @property
    def widget(self) -> "Board":
        """The ipywidgets widget, made when first asked for."""
        from hexwidgets.widget.board import Board

        with self.lock:
            if self._widget is None or self._widget.comm is None:
                self._widget = Board(self)
            return self._widget

    def close(self) -> None:
        """Remove the widget from every display, and free its memory."""
        if self._widget is not None:
            self._widget.close()
            self._widget = None

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self.title, self.status()]))

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        """The live board; a still for readers with no kernel; and text that nbval can compare."""
        return self.widget._live_view() | self.widget._display.stand_ins(self)
