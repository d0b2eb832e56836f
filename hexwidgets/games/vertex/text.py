"""A Vertex board as plain text."""

from collections.abc import Mapping, Set

from hexwidgets._common.words import plural
from hexwidgets.grid import Hex

SIGNS = "XO"
MAX_SPAN = 25


def board_text(markers: Mapping[Hex, int], nodes: Set[Hex], *, slanted: bool) -> str:
    """A table of markers and nodes: the first coordinate runs across and the second down.

    `slanted` shifts each row by half a column, so that a hex cell sits among its six neighbours.
    A board wider or taller than `MAX_SPAN` is cut to the part around its last marker.
    """
    cells = [*markers, *nodes]
    focus = cells[max(len(markers) - 1, 0)]
    near = [c for c in cells if max(abs(c.q - focus.q), abs(c.r - focus.r)) < MAX_SPAN]
    columns = _span([cell.q for cell in near], focus.q)
    rows = _span([cell.r for cell in near], focus.r)
    margin = max(len(str(r)) for r in rows)
    half = max(len(str(q)) for q in columns) // 2 + 1

    def sign(cell: Hex) -> str:
        if cell in markers:
            return SIGNS[markers[cell]]
        return "." if cell in nodes else ""

    def line(number: int, label: object, entries: list[str]) -> str:
        indent = " " * (number * half) if slanted else ""
        return f"{indent}{label:>{margin}}{''.join(e.rjust(2 * half) for e in entries)}".rstrip()

    lines = [line(0, "", [str(q) for q in columns])]
    lines += [line(i, r, [sign(Hex(q, r)) for q in columns]) for i, r in enumerate(rows, 1)]
    if hidden := sum(cell.q not in columns or cell.r not in rows for cell in markers):
        lines.append(f"({hidden:,} more {plural('marker', hidden)} beyond this part)")
    return "\n".join(lines)


def _span(coordinates: list[int], focus: int) -> range:
    low, high = min(coordinates), max(coordinates)
    first = max(low, min(focus - MAX_SPAN // 2, high + 1 - MAX_SPAN))
    return range(first, min(high + 1, first + MAX_SPAN))
