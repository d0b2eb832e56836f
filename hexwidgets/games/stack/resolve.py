"""The part of a move that has no chance in it: placement, blast, waves and the board clear."""

from collections.abc import Iterable, Sequence

from hexwidgets.games.stack.board import CELLS, GRAVITIES, INDEX, NEIGHBORS, by_cell
from hexwidgets.games.stack.moves import Move
from hexwidgets.games.stack.options import Options
from hexwidgets.games.stack.outcome import Blast, Fall, Kind, Outcome, Placement, Wave
from hexwidgets.games.stack.tens import TEN, in_tens
from hexwidgets.games.stack.tiles import Tile
from hexwidgets.grid import Hex


def resolve(options: Options, before: Sequence[int], tile: Tile, move: Move) -> Outcome:
    """What a legal move does to the board `before`."""
    values, cell = list(before), INDEX[move.cell]
    placement = _placement(options, values[cell], tile, move)
    blast = None
    if placement.value is None:
        blast = Blast(*_remove(values, sorted((cell, *NEIGHBORS[cell])), options.gravity))
    else:
        values[cell] = placement.value

    waves: list[Wave] = []
    while tens := in_tens(values):
        removed, falls = _remove(values, tens, options.gravity)
        multiplier = 1 + options.combo_step * len(waves)
        points = options.ten_points * multiplier * (sum(removed.values()) // TEN)
        waves.append(Wave(removed, len(waves) + 1, multiplier, points, falls))

    cleared = any(before) and not any(values)
    bonus = options.clear_points if cleared else 0
    points = placement.points + sum(wave.points for wave in waves) + bonus
    return Outcome(placement, blast, tuple(waves), cleared, bonus, (), points, by_cell(values))


def _placement(options: Options, held: int, tile: Tile, move: Move) -> Placement:
    number = tile if isinstance(tile, int) else move.number
    kind: Kind
    if number is None:
        kind, value = "bomb", None
    elif held + number <= TEN:
        kind = "stack" if held else "place"
        value = held + number
    elif options.overflow == "capped":
        kind, value = "cap", TEN
    else:
        kind, value = "discard", held
    points = options.discard_points if kind == "discard" else options.place_points
    return Placement(move.cell, tile, number, value, kind, kind in ("cap", "discard"), points)


def _remove(
    values: list[int], cells: Iterable[int], gravity: str
) -> tuple[dict[Hex, int], tuple[Fall, ...]]:
    """Take the tiles on `cells` out of `values` and, if there were any, let the rest fall."""
    removed = by_cell(values, cells)
    if not removed:
        return removed, ()
    for cell in removed:
        values[INDEX[cell]] = 0
    falls = tuple(
        Fall(CELLS[source], CELLS[target], values[source])
        for source, target in sorted(GRAVITIES[gravity](values).items())
        if source != target
    )
    for fall in falls:
        values[INDEX[fall.source]] = 0
    for fall in falls:
        values[INDEX[fall.target]] = fall.value
    return removed, falls
