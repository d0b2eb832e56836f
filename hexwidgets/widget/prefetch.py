"""Sends ahead what a click or a hover would show, so that the browser need not wait to ask."""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from hexwidgets.drawing.shapes import Sprite
from hexwidgets.widget.messages import Ahead
from hexwidgets.widget.projector import Projector
from hexwidgets.widget.scene import controls_data
from hexwidgets.widget.view import Pointer, View

_SECONDS = 0.08  # Real input waits behind this work.
_HOPELESS = 0.3  # CPU seconds. A view that is so slow is better left to answer real input.


def send_ahead(view: View, projector: Projector, pointers: Sequence[Pointer], token: str) -> int:
    """Send what input at these pointers would show. Returns how many there was time for."""
    kind = None if projector.large else view.prefetch_kind()
    began, cpu_before = time.monotonic(), time.process_time()
    for count, pointer in enumerate(pointers, 1):
        # Nothing was asked for yet, so nothing is refused or reported. Real input will do that.
        with suppress(Exception):
            if kind == "hover":
                _send_answer(view, projector, pointer, token)
            elif kind == "click":
                _send_openings(view, projector, pointer, token)
        if time.process_time() - cpu_before > _HOPELESS:
            break
        if time.monotonic() - began > _SECONDS:
            return count
    return len(pointers)


def _send_answer(view: View, projector: Projector, pointer: Pointer, token: str) -> None:
    hovered = view.prefetch_hover(pointer.target)
    still = hovered.draw()
    # Each image would need a hidden canvas of its own for as long as the browser keeps this.
    if not any(isinstance(shape, Sprite) for shape in still.shapes):
        controls = controls_data(hovered.controls())
        label = Ahead(token=token, point=pointer.point, trigger="hover", controls=controls)
        projector.send_still_ahead(still, label)


def _send_openings(view: View, projector: Projector, pointer: Pointer, token: str) -> None:
    for button in "left", "right":
        if opening := view.prefetch_click(replace(pointer, button=button)):
            label = Ahead(token=token, point=pointer.point, trigger=button, controls=None)
            projector.send_opening_ahead(opening, label)
