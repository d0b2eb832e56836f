"""Describes all that a view shows as lines of text, for tests."""

import html
import re
from collections.abc import Iterable, Iterator, Sequence

from hexwidgets.drawing import Animation, Picture
from hexwidgets.drawing.description import checksum, figure, listing, shapes_checksum
from hexwidgets.widget.controls import Button, Choice, Control, Note, Readout, Row, Slider, active
from hexwidgets.widget.view import Hotspot, View, full_help

_MOMENTS = (0.0, 0.15, 0.4, 0.65, 0.9, 1.0)


def describe_view(view: View) -> list[str]:
    """Describe a view's picture, effects, texts, controls and hotspots."""
    banner, effects = view.banner(), view.effects()
    lines = view.draw().description()
    for name, picture in ("Marks", effects.marks), ("Pulse", effects.pulse):
        if picture and picture.shapes:
            lines += [f"{name}: {line}" for line in picture.description()[1:]]
    lines += _line("Sparks", [str(effects.sparks or "")])
    lines += _line("Prompt", [_plain(view.prompt_html()) or view.headline()])
    lines += _line("Status", [view.status()])
    if banner:
        words = banner.title, "*" * banner.stars, banner.text
        lines += _line("Banner", [*words, *_control_texts(banner.controls)])
    controls = view.controls()
    lines += _line("Panel", _control_texts(controls))
    lines.append(
        f"Help, tips, keys and options: {checksum([full_help(view), *_details(controls)])}"
    )
    return lines + _describe_hotspots(view.hotspots())


def describe_motion(animations: Sequence[Animation]) -> list[str]:
    """Describe animations by their length and a checksum. Only the ends of a long run count."""
    if not animations:
        return []
    sample = animations if len(animations) <= 24 else [*animations[:12], *animations[-12:]]
    backdrops = [_fingerprint(each.backdrop) for each in sample]
    frames = [_fingerprint(each.frame(t)) for each in sample for t in _MOMENTS]
    seconds = sum(each.seconds for each in animations)
    return [f"Last animation: {figure(seconds)} s {checksum([backdrops, frames])}"]


def draw_everything(view: View, animations: Sequence[Animation]) -> None:
    """Call each method that a screen would, so that a broken one raises even without a screen."""
    for animation in animations:
        for t in 0.0, 0.5, 1.0:
            animation.frame(t)
    parts = view.draw, view.status, view.prompt_html, view.banner, view.effects, view.controls
    for part in *parts, view.hotspots:
        part()


def _line(name: str, entries: Iterable[object]) -> list[str]:
    texts = [" ".join(str(entry).split()) for entry in entries if entry]
    shown = listing(texts, " | ", width=240)
    if shown != " | ".join(texts):
        shown += f" {checksum(texts)}"
    return [f"{name}: {shown}"] if texts else []


def _plain(markup: str) -> str:
    return html.unescape(re.sub(r"<[^>]*>", " ", markup))


def _control_texts(controls: Iterable[Control]) -> Iterator[str]:
    for control in controls:
        match control:
            case Row():
                yield from _control_texts(control.controls)
            case Note():
                yield control.text or _plain(control.html)
            case Button(label=label, icon=icon):
                state = " (on)" if control.selected else ""
                if not control.enabled:
                    state = " (disabled)"
                yield f"{label}{state} {_fingerprint(icon) if isinstance(icon, Picture) else ''}"
            case Readout(label=label, value=value, note=note, picture=picture):
                yield f"{label} {value} {note} {_fingerprint(picture)}"
            case Choice() | Slider():
                yield f"{control.label} {control.value}"
            case _:  # Not the text of an entry, which may be a seed that was drawn at random.
                yield control.label


def _details(controls: Iterable[Control]) -> Iterator[list[str]]:
    for control in active(controls):
        facts = [getattr(control, name, "") for name in ("tip", "key", "low", "high")]
        yield [str(fact) for fact in (*facts, *getattr(control, "options", ()))]


def _describe_hotspots(spots: Sequence[Hotspot]) -> list[str]:
    if not spots:
        return []
    highlights = {id(spot.highlight): spot.highlight for spot in spots}
    prints = {key: _fingerprint(picture) for key, picture in highlights.items()}
    places = sorted(checksum([spot.center, spot.reach, spot.draggable]) for spot in spots)
    looks = sorted(checksum([s.center, prints[id(s.highlight)], s.centered]) for s in spots)
    captions = sorted(checksum([spot.center, str(spot.caption)]) for spot in spots)
    return [
        f"Hotspots: {len(spots)} {checksum(places)}, highlights {checksum(looks)}, "
        f"captions {checksum(captions)}"
    ]


def _fingerprint(picture: Picture | None) -> str:
    if picture is None:
        return ""
    window = picture.window and picture.window.corners
    return checksum([shapes_checksum(picture.shapes), window, picture.background])
