"""Hex cells laid out as plain text."""

from collections.abc import Mapping

from hexwidgets.grid import Hex

_LARGEST = 200


def text_board(marks: Mapping[Hex, str], orientation: str) -> str:
    """Each cell's mark in staggered rows; empty if the cells are too far apart to print."""
    flat = orientation == "flat"
    places = {
        ((2 * r + q, q) if flat else (r, 2 * q + r)): mark[:12] for (q, r), mark in marks.items()
    }
    if not places:
        return ""
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*places, strict=True))
    if max(len(rows), len(columns)) > _LARGEST:
        return ""
    width = max(map(len, places.values())) + (2 if flat else 1)
    lines = ["".join(places.get((row, c), "").center(width) for c in columns) for row in rows]
    indent = min(len(line) - len(line.lstrip()) for line in lines)
    return "\n".join(line[indent:].rstrip() for line in lines)
