"""A position as text, for playing at a plain prompt."""

from collections.abc import Mapping, Sequence

from hexwidgets.games.stack.board import CELLS
from hexwidgets.games.stack.tiles import Tile
from hexwidgets.grid import Hex

_COLUMN_WIDTH = 10


def board_text(board: Mapping[Hex, int]) -> str:
    """Each cell as its coordinates and its value. A line of text is half a cell high."""
    lines: dict[int, str] = {}
    for cell in CELLS:
        height, indent = 2 * cell.r + cell.q, (cell.q + 2) * _COLUMN_WIDTH
        label = f"{cell!s:>5} [{board.get(cell, ' ')}]"
        lines[height] = lines.get(height, "").ljust(indent) + label
    return "\n".join(lines[height] for height in sorted(lines))


def queue_text(queue: Sequence[Tile]) -> str:
    tile, *coming = queue
    return f"In hand: {tile}" + (f"   Next: {', '.join(map(str, coming))}" if coming else "")
