"""Makes a widget's output fall back on its still wherever its kernel is out of reach."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import anywidget
import ipywidgets
from IPython import get_ipython

from hexwidgets.widget.linker import linked


class _StillKeeper(anywidget.AnyWidget):
    """A hidden widget whose script stores itself in the notebook, to run without a kernel."""

    _esm = linked("stills.js")


_keeper: _StillKeeper | None = None


class WithStill(ipywidgets.Widget):  # type: ignore[misc]
    """A base for widgets whose output holds a picture or HTML beside the live view."""

    def open(self) -> None:
        global _keeper
        kernel = getattr(get_ipython(), "kernel", None)
        if kernel and (_keeper is None or _keeper.comm is None):
            _keeper = _StillKeeper()
        self._model_id = f"hexwidgets-{uuid.uuid4().hex}"  # stills.js knows ours by this.
        with _outside_the_cell(kernel):
            super().open()


@contextmanager
def _outside_the_cell(kernel: Any) -> Iterator[None]:
    """Send messages that answer no request, as a thread might. A live page takes them as ever.

    nbconvert stores only the widgets that a cell opened, and shows the still of any other.
    """
    request = kernel.get_parent() if hasattr(kernel, "get_parent") else None
    if not request or "header" not in request:
        yield
        return
    header = request["header"]
    request["header"] = {**header, "msg_id": uuid.uuid4().hex}
    try:
        yield
    finally:
        request["header"] = header
