"""A position as text, for playing at a plain prompt."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from hexwidgets.games.stack.board import CELLS
from hexwidgets.games.stack.tiles import BOMB, WILD
from hexwidgets.grid import Hex

if TYPE_CHECKING:
    from hexwidgets.games.stack.rules import Position

_COLUMN_WIDTH = 10


def board_text(board: Mapping[Hex, int]) -> str:
    """Each cell as its coordinates and its value. A line of text is half a cell high."""
    lines: dict[int, str] = {}
    for cell in CELLS:
        height, indent = 2 * cell.r + cell.q, (cell.q + 2) * _COLUMN_WIDTH
        label = f"{cell!s:>5} [{board.get(cell, ' ')}]"
        lines[height] = lines.get(height, "").ljust(indent) + label
    return "\n".join(lines[height] for height in sorted(lines))


def hud_text(state: Position) -> str:
    """The queue on one line, and the counters that these options use on the next."""
    options, (tile, *coming) = state.options, state.queue
    queue = [f"In hand: {tile}"]
    if coming:
        queue.append(f"Next: {', '.join(map(str, coming))}")
    counters = [f"Score: {state.score:,}"]
    if options.meter_size:
        counters.append(f"Level: {state.level}")
        counters.append(f"Drop meter: {state.meter}/{options.meter_size} ({state.drops_due} due)")
    if options.overflow != "invalid":
        counters.append(f"Rescues: {state.rescues} ({options.overflow})")
    return "\n".join("   ".join(line) for line in (queue, counters))


def status_text(state: Position) -> str:
    """One sentence on what the player has to do."""
    tile = state.queue[0]
    if state.over:
        return f"Game over: the {tile} fits nowhere, and the final score is {state.score:,}."
    if state.stuck:
        rescue = "cap a tile at 10" if state.options.overflow == "capped" else "discard it"
        return f"The {tile} fits nowhere: play it on any tile to spend a rescue and {rescue}."
    if tile == WILD:
        return "Choose a number from 1 to 9 for the wild, and place it."
    if tile == BOMB:
        return "Place the bomb: it removes a cell's tile and those around it."
    return f"Place the {tile}."
