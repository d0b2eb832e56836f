"""`ScriptWidget`: an anywidget whose script is sent once, and may load as late as it likes."""

import uuid
from importlib.resources.abc import Traversable
from typing import Any, ClassVar

import anywidget
import ipywidgets
import traitlets

from hexwidgets.widget.fallback import prepare_kernel
from hexwidgets.widget.linker import linked


class Bundle(ipywidgets.Widget):  # type: ignore[misc]
    """The script and the styles that all widgets of one class share. It is never displayed."""

    name = traitlets.Unicode().tag(sync=True)
    script = traitlets.Unicode().tag(sync=True)
    style = traitlets.Unicode().tag(sync=True)


_bundles: dict[str, Bundle] = {}


class ScriptWidget(anywidget.AnyWidget):
    """A widget that carries only loader.js, which runs the class's `Bundle`.

    A subclass names its `script` and any `stylesheet`, which are files in its `folder`.
    """

    folder: ClassVar[Traversable]
    script: ClassVar[str]
    stylesheet: ClassVar[str] = ""

    _model_id: Any
    _esm = linked("loader.js")
    bundle_id = traitlets.Unicode().tag(sync=True)
    own_id = traitlets.Unicode().tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        prepare_kernel()  # Every board and panel is or has one of these widgets.
        bundle = _bundles.get(self.script)
        if bundle is None or bundle.comm is None:
            style = (self.folder / self.stylesheet).read_text("utf-8") if self.stylesheet else ""
            script = linked(self.script, self.folder)
            bundle = _bundles[self.script] = Bundle(name=self.script, script=script, style=style)
        super().__init__(bundle_id=bundle.model_id, **traits)

    def open(self) -> None:
        self.own_id = self._model_id = self._model_id or uuid.uuid4().hex
        super().open()
