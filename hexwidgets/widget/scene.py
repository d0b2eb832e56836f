"""A view turned into the plain data that the overlay shows."""

import string
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import fields
from typing import NamedTuple

from hexwidgets.drawing import Picture
from hexwidgets.drawing.camera import Camera
from hexwidgets.drawing.colors import css, ink_on
from hexwidgets.drawing.runs import Run
from hexwidgets.drawing.svg import svg_elements
from hexwidgets.widget.controls import Active, Button, Control, Entry, Row, active, by_id, key_name
from hexwidgets.widget.messages import BannerData, ControlData, Hotspots, Scene, SpotData
from hexwidgets.widget.view import Banner, CellHotspots, Hotspot, View, full_help

# Browsers set very small SVG text badly, so the overlay works in hundredths of a unit.
_OVERLAY_CAMERA = Camera(100)
BANNER = "banner "  # Keeps the ids of a banner's controls apart from the panel's.


def scene_data(view: View, still: Picture | None, render_id: int, epoch: int) -> Scene:
    banner = view.banner()
    effects = view.effects()
    still = still or Picture()
    size = None
    if view.scale:
        size = still.bounds.width * view.scale, still.bounds.height * view.scale
    return {
        "render_id": render_id,
        "title": str(view.title),
        "help": full_help(view),
        "prompt": str(view.prompt_html()),
        "goal": str(view.headline()),
        "status": str(view.status()),
        "ground": still.background,
        "dark": bool(still.background and ink_on(still.background) == css("white")),
        "size": size,
        "follows": view.follows_pointer,
        "drag_paints": view.drag_paints,
        "panel": view.has_panel,
        "prefetch": view.prefetch_kind(),
        "epoch": epoch,
        "double_click": view.double_click_seconds,
        "pulse": _markup(effects.pulse),
        "marks": _markup(effects.marks),
        "sparks": css(effects.sparks)[:7] if effects.sparks else None,
        "busy": effects.busy,
        "tick": effects.tick,
        "banner": _banner_data(banner) if banner else None,
    }


def controls_data(controls: Iterable[Control], prefix: str = "") -> list[ControlData]:
    listed = list(controls)
    ids = (prefix + name for name in by_id(listed))
    keys_taken: set[str] = set()
    if any(isinstance(each, Entry) and each.takes_typing for each in active(listed)):
        keys_taken = {*string.printable, "Backspace"}
    return [_control_data(control, ids, keys_taken) for control in listed]


class Spot(NamedTuple):
    """One hotspot among the items that the browser keeps for a large board."""

    spot: SpotData
    highlight: str


class SpotRun(Run):
    """Hotspots on cells. Each value is a caption's two ends; the style is reach and highlight."""


def hotspots_data(hotspots: Sequence[Hotspot], reach: float | None) -> Hotspots:
    spots = list(hotspots)
    pictures = {id(spot.highlight): spot.highlight for spot in spots}
    numbers = {key: number for number, key in enumerate(pictures)}
    return {
        "highlights": list(map(_markup, pictures.values())),
        "spots": [
            (
                round(float(spot.center[0]), 3),
                round(float(spot.center[1]), 3),
                round(float(reach or spot.reach), 3),
                numbers[id(spot.highlight)],
                int(spot.centered),
                str(spot.caption),
                int(spot.draggable),
            )
            for spot in spots
        ],
    }


def hotspot_items(hotspots: Sequence[Hotspot], reach: float | None) -> Sequence[Hashable]:
    """The hotspots of a large board, in the form that `KeptPicture` compares and sends."""
    if isinstance(hotspots, CellHotspots):
        style = reach or hotspots.reach, _markup(hotspots.highlight)
        captions = tuple(hotspots.captions.values())
        return SpotRun(hotspots.layout, hotspots.cells, captions, style).tiles
    data = hotspots_data(hotspots, reach)
    return [Spot((*s[:3], 0, *s[4:]), data["highlights"][s[3]]) for s in data["spots"]]


def _banner_data(banner: Banner) -> BannerData:
    return {
        "title": str(banner.title),
        "text": str(banner.text),
        "controls": controls_data(banner.controls, BANNER),
        "cover": banner.cover,
        "confetti": banner.confetti,
        "stars": int(banner.stars),
    }


def _markup(picture: Picture | None) -> str:
    return svg_elements(picture.shapes, _OVERLAY_CAMERA) if picture else ""


def _control_data(control: Control, ids: Iterator[str], keys_taken: set[str]) -> ControlData:
    if isinstance(control, Row):
        inner = [_control_data(each, ids, keys_taken) for each in control.controls]
        return {"kind": "Row", "controls": inner, "footer": control.footer, "extra": control.extra}
    data: ControlData = {"kind": type(control).__name__}
    for field in fields(control):
        value = getattr(control, field.name)
        if isinstance(value, Picture):
            data["svg"] = value.to_svg(120)
        elif field.name != "action":
            data[field.name] = list(value) if field.name in ("options", "readings") else value
    if isinstance(control, Active):
        data["id"] = next(ids)
    if isinstance(control, Button) and control.key:
        key = key_name(control.key)
        data["key"] = None if key in keys_taken else key
        keys_taken.add(key)
    return data
