"""`ResultWidget`: a tournament's tables and, under them, a board for the games that are clicked."""

from collections.abc import Callable, Sequence

import ipywidgets

from hexwidgets.arena.replay import ReplayMode
from hexwidgets.widget.fallback import WithStill
from hexwidgets.widget.html_panel import HtmlPanel


class ResultWidget(WithStill, ipywidgets.VBox):  # type: ignore[misc]
    """A tournament's result in a notebook. `replay` is on the board, once there is one."""

    def __init__(
        self, html: str, make_replay: Callable[[], ReplayMode], final: Sequence[int]
    ) -> None:
        self._tables = HtmlPanel(html, self._choose)
        super().__init__([self._tables], layout={"grid_gap": "12px"})
        self.add_class("hexa-box")
        self._make_replay, self._final = make_replay, final
        self.replay: ReplayMode | None = None

    def _choose(self, message: dict[str, str]) -> None:
        self.replay = self.replay or self._make_replay()
        if message["games"] == "final":
            self.replay.show(self._final, is_final=True)
        else:
            self.replay.show([int(number) for number in message["games"].split()])
        self.children = self._tables, self.replay.widget
