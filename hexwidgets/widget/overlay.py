"""The Python end of the overlay: the browser module that takes input and shows the controls."""

import os

import traitlets

from hexwidgets.widget.linker import FOLDER
from hexwidgets.widget.messages import StoreBackup, ToBrowser, message_data
from hexwidgets.widget.script_widget import ScriptWidget
from hexwidgets.widget.view import Backup

_BLOCK = 256
# A kernel with this variable gives the browser no backup and no traceback, and takes no backup.
UNTRUSTED = "HEXWIDGETS_UNTRUSTED_BROWSER"


class Overlay(ScriptWidget):
    """The transparent widget over the canvas. `messages.Traits` describes its traits."""

    folder, script, stylesheet = FOLDER, "main.js", "board.css"

    canvas_id = traitlets.Unicode().tag(sync=True)
    anonymous = traitlets.Bool("BINDER_REPO_URL" in os.environ).tag(sync=True)
    audible = traitlets.Bool().tag(sync=True)
    scene = traitlets.Any(None).tag(sync=True)
    controls = traitlets.Any([]).tag(sync=True)
    hotspots = traitlets.Any({"spots": [], "highlights": []}).tag(sync=True)
    aim = traitlets.Any(None).tag(sync=True)
    spoken = traitlets.Unicode().tag(sync=True)
    notice = traitlets.Any(None).tag(sync=True)
    error = traitlets.Unicode().tag(sync=True)
    record_changes = traitlets.Any([]).tag(sync=True)

    is_trusted = UNTRUSTED not in os.environ
    replaces = ""
    _sent_backup: Backup | None = None

    def tell(self, message: ToBrowser) -> None:
        self.send(message_data(message))

    def forget_backup(self) -> None:
        """Make the next backup be sent whole."""
        self._sent_backup = None

    def send_backup(self, backup: Backup | None) -> None:
        """Send a backup. Only the end that differs goes, as the start may hold a photo."""
        before = self._sent_backup
        if backup is None or backup == before or not self.is_trusted:
            return
        # Python and JavaScript count other letters differently.
        shared = _shared_start(before.text, backup.text) if before and before.text.isascii() else 0
        facts = {name: value for name, value in vars(backup).items() if name != "text"}
        facts["kind"] = backup.kind or backup.name
        facts["replaces"] = backup.replaces or self.replaces
        self.tell(StoreBackup(**facts, shared=shared, rest=backup.text[shared:]))
        self._sent_backup, self.replaces = backup, ""


def _shared_start(first: str, second: str) -> int:
    """The length of what both texts start with, to within a block."""
    low = 0
    high = min(len(first), len(second))
    while high - low > _BLOCK:
        middle = (low + high) // 2
        low, high = (middle, high) if first[low:middle] == second[low:middle] else (low, middle)
    return low
