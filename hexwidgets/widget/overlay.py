"""The Python end of the overlay: the browser module that takes input and shows the controls."""

from importlib.resources import files

import anywidget
import traitlets

from hexwidgets.widget.view import Backup

_FOLDER = files("hexwidgets.widget") / "web"
# Joined into one module, in this order, so that there is no build step.
_SCRIPTS = "dom icons link pacing autosave controls sparks stage pointer keys screen main"
_BLOCK = 256


class Overlay(anywidget.AnyWidget):
    """Its traits are separate so that only the parts that change are sent."""

    _esm = "\n".join((_FOLDER / f"{name}.js").read_text("utf-8") for name in _SCRIPTS.split())
    _css = (_FOLDER / "board.css").read_text("utf-8")

    canvas_id = traitlets.Unicode().tag(sync=True)
    scene = traitlets.Any({}).tag(sync=True)
    controls = traitlets.Any([]).tag(sync=True)
    hotspots = traitlets.Any({"spots": [], "highlights": []}).tag(sync=True)
    # Where the keyboard or a script is pointing, if anywhere.
    aim = traitlets.Any(None).tag(sync=True)
    # Why the last input was refused.
    notice = traitlets.Any(None).tag(sync=True)
    error = traitlets.Unicode().tag(sync=True)

    _sent_backup: Backup | None = None

    def forget_backup(self) -> None:
        """Send the next one whole."""
        self._sent_backup = None

    def send_backup(self, backup: Backup | None) -> None:
        """Send only the end that differs: the start may hold a photo and thousands of moves."""
        before = self._sent_backup
        if backup is None or backup == before:
            return
        keep = _shared_start(before.text, backup.text) if before and before.text.isascii() else 0
        self.send({**vars(backup), "type": "backup", "keep": keep, "text": backup.text[keep:]})
        self._sent_backup = backup


def _shared_start(first: str, second: str) -> int:
    """The length of what both texts start with, to within a block."""
    low, high = 0, min(len(first), len(second))
    while high - low > _BLOCK:
        middle = (low + high) // 2
        low, high = (middle, high) if first[low:middle] == second[low:middle] else (low, middle)
    return low
