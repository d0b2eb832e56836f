"""Cell outputs that show a live widget, and fall back on a still picture if there is no kernel."""

import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import anywidget
import ipywidgets
from anywidget._util import get_repr_metadata
from IPython import get_ipython

from hexwidgets._common import strict
from hexwidgets.widget.linker import linked
from hexwidgets.widget.still import side_by_side

# A cell's output: its data and its metadata, each by MIME type.
MimeBundle = tuple[dict[str, Any], dict[str, Any]]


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


class _BoxHolder(WithStill, ipywidgets.VBox):  # type: ignore[misc]
    """Displays a user's box of boards under an id of ours, so that it too falls back on a still."""


def prepare_kernel() -> None:
    """Check that this kernel can show our widgets, and give its containers of boards a still."""
    if ipywidgets.__version__.startswith("7."):  # Colab has it, and may keep it until a restart.
        raise RuntimeError(
            f"hexwidgets needs ipywidgets 8, and this kernel has {ipywidgets.__version__}. "
            'Run %pip install "ipywidgets>=8.1.5" in a cell, and then restart the kernel '
            "(in Colab, the session)."
        )
    if shell := get_ipython():
        shell.display_formatter.mimebundle_formatter.for_type(ipywidgets.Box, _box_output)


def widget_output(widget: ipywidgets.Widget, stand_ins: Mapping[str, str]) -> MimeBundle:
    """Return the output that shows a widget, or one of its stand-ins where widgets do not work.

    In Colab, the metadata asks for the widget manager that can load ipycanvas and anywidget.
    """
    return {**ipywidgets.Widget._repr_mimebundle_(widget), **stand_ins}, get_repr_metadata()


def _box_output(box: ipywidgets.Box) -> Any:
    """Return the output of an `HBox` or other container, with one still of any boards in it."""
    own = box._repr_mimebundle_()
    if not isinstance(own, dict) or "image/png" in own:  # A subclass has seen to its own output.
        return own
    if not (boards := list(_outputs_in(box))):
        return own, get_repr_metadata()
    texts = [board["text/plain"] for board in boards] if strict.on else [own["text/plain"]]
    is_column = isinstance(box, ipywidgets.VBox) and len(box.children) >= len(boards)
    still = side_by_side([board["image/png"] for board in boards], 1 if is_column else 3)
    return widget_output(_BoxHolder([box]), {"text/plain": "\n\n".join(texts), "image/png": still})


def _outputs_in(box: ipywidgets.Widget) -> Iterator[dict[str, Any]]:
    """Yield the output data of each board in a container, however deep it lies."""
    for child in getattr(box, "children", ()):
        if hasattr(child, "view_stack"):
            data, _ = child._repr_mimebundle_()
            if "image/png" in data:  # A board that cannot be drawn has none.
                yield data
        else:
            yield from _outputs_in(child)


@contextmanager
def _outside_the_cell(kernel: Any) -> Iterator[None]:
    """Send messages as if no cell were running. A live page handles them in the usual way.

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
