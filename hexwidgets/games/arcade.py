"""All the built-in games behind one row of tabs."""

from functools import cache
from importlib import import_module

import ipywidgets

from hexwidgets._checks import one_of
from hexwidgets.games import GAMES


class Arcade(ipywidgets.VBox):  # type: ignore[misc]
    """A widget that shows one game at a time. Each keeps its place while another is played."""

    def __init__(self, first: str | None = None) -> None:
        first = one_of("game", first or next(iter(GAMES)), GAMES)
        tabs = ipywidgets.ToggleButtons(options=[(v, k) for k, v in GAMES.items()], value=first)
        super().__init__()
        self.add_class("hexw-arcade")
        start = cache(lambda name: import_module(f"hexwidgets.games.{name}").new())

        def show(_: object = None) -> None:
            self.children = tabs, start(tabs.value).widget

        tabs.observe(show, "value")
        show()

    def __repr__(self) -> str:
        return f"Arcade: {', '.join(GAMES.values())}"
