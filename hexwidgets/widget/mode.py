"""`Mode`: a view that stands in front of another one."""

from collections.abc import Sequence
from typing import Any

from hexwidgets._common.forwarding import forwarded
from hexwidgets.drawing import Animation, Picture, Point
from hexwidgets.widget.controls import Control
from hexwidgets.widget.view import (
    Backup,
    Banner,
    Effects,
    Hotspot,
    Motion,
    Pointer,
    PrefetchKind,
    View,
)


class Mode(View):
    """A view that holds another, `view`, and passes on to it whatever it does not override.

    `enter` puts it on the stack of that view's board, which then shows it instead.
    """

    # Whether it ends as soon as the game changes, or another mode is entered.
    temporary = True

    title = forwarded("view.title")
    help = forwarded("view.help")
    keys_help = forwarded("view.keys_help")
    scale = forwarded("view.scale")
    hit_radius = forwarded("view.hit_radius")
    follows_pointer = forwarded("view.follows_pointer")
    drag_paints = forwarded("view.drag_paints")
    has_panel = forwarded("view.has_panel")
    large = forwarded("view.large")
    view_version = forwarded("view.view_version")
    double_click_seconds = forwarded("view.double_click_seconds")
    locks_input = forwarded("view.locks_input")

    def __init__(self, view: View) -> None:
        super().__init__(view.view_stack)
        self.view, self.lock = view, view.lock

    @property
    def active(self) -> bool:
        """Whether this mode is on its board's stack."""
        return self in self.view_stack.modes

    def enter(self) -> None:
        """Go to the top of the stack."""
        self.view_stack.push(self, temporary=self.temporary)
        self.refresh()

    def leave(self) -> None:
        """End a temporary mode, so that the board shows what is underneath."""
        if self.active:
            self.view_stack.pop_temporary()
            self.view_stack.refresh()

    def refresh(self, motion: Motion = tuple) -> None:
        if self.active:
            super().refresh(motion)

    def draw(self) -> Picture:
        return self.view.draw()

    def hotspots(self) -> Sequence[Hotspot]:
        return self.view.hotspots()

    def locate(self, target: Any) -> Point:
        return self.view.locate(target)

    def status(self) -> str:
        return self.view.status()

    def prompt_html(self) -> str:
        return self.view.prompt_html()

    def headline(self) -> str:
        return self.view.headline()

    def controls(self) -> Sequence[Control]:
        return self.view.controls()

    def banner(self) -> Banner | None:
        return self.view.banner()

    def effects(self) -> Effects:
        return self.view.effects()

    def backup(self) -> Backup | None:
        return self.view.backup()

    def click(self, pointer: Pointer) -> None:
        self.view.click(pointer)

    def hover(self, pointer: Pointer | None) -> None:
        self.view.hover(pointer)

    def tick(self) -> None:
        self.view.tick()

    def resume(self, text: str) -> None:
        self.view.resume(text)

    def prefetch_kind(self) -> PrefetchKind | None:
        return self.view.prefetch_kind()

    def prefetch_click(self, pointer: Pointer) -> Animation | None:
        return self.view.prefetch_click(pointer)
