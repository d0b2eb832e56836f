"""One widget that shows any `View`. It knows no game.

Importing this package creates no widget: ipywidgets is loaded when a view is first displayed.
"""

from hexwidgets.model.errors import Refusal
from hexwidgets.widget.controls import (
    Button,
    Choice,
    Control,
    Download,
    Entry,
    Note,
    Readout,
    Row,
    Slider,
    Upload,
)
from hexwidgets.widget.records import Records
from hexwidgets.widget.view import Backup, Banner, Effects, Hotspot, Pointer, View

__all__ = [
    "Backup",
    "Banner",
    "Button",
    "Choice",
    "Control",
    "Download",
    "Effects",
    "Entry",
    "Hotspot",
    "Note",
    "Pointer",
    "Readout",
    "Records",
    "Refusal",
    "Row",
    "Slider",
    "Upload",
    "View",
]
