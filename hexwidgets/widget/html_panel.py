"""`HtmlPanel`: a widget that shows HTML, and sends its links and forms back to Python."""

import threading
from collections.abc import Callable
from importlib.resources import files

import traitlets

from hexwidgets.widget.fallback import WithStill
from hexwidgets.widget.script_widget import ScriptWidget


class HtmlPanel(WithStill, ScriptWidget):
    """Shows `html`, and calls `on_request` with a dict of text for each of these:

    - A form is submitted: its fields, with the name and value of the button that was used.
      A `<select data-submit>` submits its form when it changes, and a `<form data-autosave>`
      submits itself when the focus leaves it after typing.
    - A link to `#name` is clicked: `{"page": name}`.
    - `poll_seconds` have passed, unless that is 0: an empty dict. While the kernel is slow to
      answer these, the panel has the class `hexp-waiting`.

    A `<button type="button" data-fullscreen>` fills the screen. A `<form data-reveal="selector">`
    marks the button last used as `aria-current`, and scrolls to that element of a sibling widget.
    """

    folder, script = files("hexwidgets.widget"), "html_panel.js"

    html = traitlets.Unicode().tag(sync=True)
    poll_seconds = traitlets.Float().tag(sync=True)

    def __init__(
        self, html: str, on_request: Callable[[dict[str, str]], None], poll_seconds: float = 0
    ) -> None:
        super().__init__(html=html, poll_seconds=poll_seconds)
        self._on_request = on_request
        self._request_lock = threading.Lock()  # Some front ends deliver messages on other threads.
        self.on_msg(self._receive)

    def _receive(self, _: object, fields: dict[str, str], buffers: object) -> None:
        with self._request_lock:
            self._on_request(fields)
        self.send({"type": "done"})
