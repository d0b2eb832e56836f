"""A result as a widget: its page, and under it a board for the games that are clicked."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from hexwidgets.arena.replay import Replay
from hexwidgets.widget.fallback import WithStill


class _Page(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("chooser.js").read_text("utf-8")
    html = traitlets.Unicode().tag(sync=True)


class Chooser(WithStill, ipywidgets.VBox):  # type: ignore[misc]
    """`replay` is the view on the board, once there is one."""

    def __init__(self, html: str, make_replay: Callable[[], Replay], final: Sequence[int]) -> None:
        self._page = _Page(html=html)
        super().__init__([self._page], layout={"grid_gap": "12px"})
        self.add_class("hexa-box")
        self._make_replay, self._final = make_replay, final
        self.replay: Replay | None = None
        self._page.on_msg(self._choose)

    def _choose(self, _: object, message: dict[str, Any], buffers: object) -> None:
        self.replay = self.replay or self._make_replay()
        if message["games"] == "final":
            self.replay.show(self._final, is_final=True)
        else:
            self.replay.show([int(number) for number in message["games"].split()])
        self.children = self._page, self.replay.widget
