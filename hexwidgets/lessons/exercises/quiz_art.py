"""The quiz's own drawings: its tabs' icons, and the board for a question with no picture."""

from collections.abc import Collection, Sequence

from hexwidgets.drawing import Picture, Point, Rect
from hexwidgets.drawing.colors import ACCENT, INK
from hexwidgets.drawing.shapes import hex_outline
from hexwidgets.lessons import style

_STAGE = Rect(-5.6, -3.4, 5.6, 3.4)
_OPTIONS_A_ROW, _APART = 4, 2.5
_LONGEST_SHOWN = 30


def tab_icon(verdict: str) -> Picture:
    """Draw a tab's icon: an empty cell, or the verdict's badge."""
    picture = Picture(window=Rect(-1.7, -1.7, 1.7, 1.7))
    _, color, sign = style.VERDICTS[verdict]
    if sign is None:
        return picture.cells([(0, 0)], None, style.GROUT, width=0.16)
    style.badge(picture, (0, 0), 1, sign, color)
    return picture


def verdict_cell(verdict: str, answer: str) -> Picture:
    """Draw one cell with a question mark or the verdict, above the answer if that fits."""
    picture, center = Picture(window=_STAGE), (0, -0.4)
    tint, color, sign = style.VERDICTS[verdict]
    picture.polygon(hex_outline(center, 1.2), tint, color if sign else style.GROUT, width=0.07)
    if sign is None:
        return picture.text(center, "?", color, size=1.1, bold=True)
    style.badge(picture, center, 0.55, sign, color)
    if len(answer) <= _LONGEST_SHOWN:
        picture.text((0, 1.45), answer, style.CAPTION, size=0.5, bold=True)
    return picture


def option_places(labels: Sequence[str]) -> dict[str, Point]:
    """Place the options in one row, or in two that are as even as can be."""
    half = (len(labels) + 1) // 2
    rows = [labels] if len(labels) <= _OPTIONS_A_ROW else [labels[:half], labels[half:]]
    return {
        label: ((place - (len(row) - 1) / 2) * _APART, (line - (len(rows) - 1) / 2) * _APART)
        for line, row in enumerate(rows)
        for place, label in enumerate(row)
    }


def options(labels: Sequence[str], chosen: Collection[str], verdict: str) -> Picture:
    """Draw a lettered cell for each option, with the verdict on all the chosen ones."""
    picture = Picture(window=_STAGE)
    tint, color, sign = style.VERDICTS[verdict]
    for label, (x, y) in option_places(labels).items():
        fill, edge = (tint, color) if sign else (style.CHOSEN, ACCENT)
        if label not in chosen:
            fill, edge = style.TILE, style.GROUT
        picture.polygon(hex_outline((x, y), 1), fill, edge, width=0.07)
        picture.text((x, y), label, INK, size=0.75, bold=True)
        if sign and label in chosen:
            style.badge(picture, (x + 0.62, y - 0.72), 0.3, sign, color)
    return picture
