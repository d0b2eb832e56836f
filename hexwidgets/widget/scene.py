"""A view turned into the plain data that the overlay shows."""

from collections.abc import Iterable, Sequence
from dataclasses import fields
from typing import Any

from hexwidgets.drawing import Picture, Rect
from hexwidgets.drawing.camera import Camera
from hexwidgets.drawing.colors import css, ink_on
from hexwidgets.drawing.svg import svg_elements
from hexwidgets.widget.controls import Control, Row
from hexwidgets.widget.view import Hotspot, View

# Browsers set very small SVG text badly, so the overlay works in hundredths of a unit.
_OVERLAY_CAMERA = Camera(100)


def scene_data(view: View, still: Picture | None) -> dict[str, Any]:
    """Everything but the board itself, its hotspots and its controls."""
    banner, effects, still = view.banner(), view.effects(), still or Picture()
    window = still.bounds if view.scale else Rect(0, 0, 0, 0)
    return {
        "title": str(view.title),
        "help": str(view.help),
        "status": str(view.status()),
        "ground": still.background,
        "dark": bool(still.background and ink_on(still.background) == css("white")),
        "size": view.scale and [window.width * view.scale, window.height * view.scale],
        "follows": view.follows_pointer,
        "pulse": effects.pulse and _markup(effects.pulse),
        "sparks": effects.sparks and css(effects.sparks)[:7],
        "busy": effects.busy,
        "tick": effects.tick,
        "banner": banner and {**vars(banner), "controls": controls_data(banner.controls)},
    }


def controls_data(controls: Iterable[Control]) -> list[dict[str, Any]]:
    return [_control_data(control) for control in controls]


def hotspots_data(hotspots: Sequence[Hotspot], reach: float | None) -> dict[str, Any]:
    """Hotspots as rows of x, y, reach, highlight number, centered and caption."""
    pictures = {id(spot.highlight): spot.highlight for spot in hotspots}
    numbers = {key: number for number, key in enumerate(pictures)}
    return {
        "highlights": [_markup(picture) if picture else "" for picture in pictures.values()],
        "spots": [
            [
                *(round(float(value), 3) for value in (*spot.center, reach or spot.reach)),
                *(numbers[id(spot.highlight)], int(spot.centered), str(spot.caption)),
            ]
            for spot in hotspots
        ],
    }


def _markup(picture: Picture) -> str:
    return svg_elements(picture.shapes, _OVERLAY_CAMERA)


def _control_data(control: Control) -> dict[str, Any]:
    if isinstance(control, Row):
        return {
            "kind": "Row",
            "controls": controls_data(control.controls),
            "footer": control.footer,
        }
    data: dict[str, Any] = {"kind": type(control).__name__}
    for field in fields(control):
        value = getattr(control, field.name)
        if isinstance(value, Picture):
            data["svg"] = value.to_svg(120)
        elif field.name != "action":
            data[field.name] = list(value) if field.name == "options" else value
    return data
