"""The preview of a move, shown when the pointer is over a cell. It gives no drop away."""

from hexwidgets._common.words import count_of
from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import GOLD, PAPER
from hexwidgets.drawing.shapes import hex_outline
from hexwidgets.engine import IllegalMove
from hexwidgets.games.stack import art
from hexwidgets.games.stack.art import LAYOUT
from hexwidgets.games.stack.board import INDEX
from hexwidgets.games.stack.moves import Move
from hexwidgets.games.stack.outcome import MoveOutcome
from hexwidgets.games.stack.rules import Position
from hexwidgets.widget import Hotspot


def hotspot(state: Position, move: Move) -> Hotspot:
    """The hotspot on the cell of `move`, with a picture and a caption of what the move would do."""
    picture, held = Picture(), state.board.get(move.cell, 0)
    try:
        outcome = state.preview(move)
    except IllegalMove as refusal:
        _cross_out(picture, move)
        caption = str(refusal)
    else:
        _draw_outcome(picture, outcome, held)
        caption = _describe(outcome, held)
    return Hotspot(move.cell, LAYOUT.to_pixel(move.cell), 1.0, picture, caption)


def _cross_out(picture: Picture, move: Move) -> None:
    x, y = center = LAYOUT.to_pixel(move.cell)
    picture.polygon(hex_outline(center, 0.93), art.GROUND + "b8", art.ALARM, width=0.09)
    for way in 0.33, -0.33:
        picture.line([(x - way, y - 0.33), (x + way, y + 0.33)], art.ALARM, width=0.14)


def _draw_outcome(picture: Picture, outcome: MoveOutcome, held: int) -> None:
    placement = outcome.placement
    x, y = center = LAYOUT.to_pixel(placement.cell)
    if placement.kind == "bomb":
        blast = [cell for cell in (placement.cell, *placement.cell.neighbors()) if cell in INDEX]
        picture.cells(blast, art.BLAST + "66", art.BLAST, width=0.08)
        art.draw_tile(picture, center, placement.tile, 0.8)
    elif placement.kind == "discard":
        _cross_out(picture, Move(placement.cell))
    elif placement.value:
        ghostly = 0.42 if placement.kind == "place" and not outcome.waves else 0
        art.draw_tile(picture, center, placement.value, tint=(art.SLOT, ghostly))
        picture.polygon(hex_outline(center, 0.97), None, PAPER, width=0.06)
        if outcome.waves:
            ten = list(outcome.waves[0].removed)
            picture.cells(ten, None, art.GROUND, width=0.22).cells(ten, None, GOLD, width=0.12)
    if placement.kind == "stack":
        art.draw_badge(picture, (x, y + 0.78), f"{held}+{placement.number}", PAPER, 0.3)
    if placement.rescue:
        art.draw_badge(picture, (x, y + 0.78), "rescue", art.ALARM, 0.32)
    if outcome.waves or placement.kind == "discard":
        color = GOLD if outcome.waves else art.ALARM
        art.draw_badge(picture, (x, y - 0.92), f"{outcome.points:+}", color, 0.42)


def _describe(outcome: MoveOutcome, held: int) -> str:
    placement = outcome.placement
    total = f"{held} + {placement.number}"
    blasted = len(outcome.blast.removed) if outcome.blast else 0
    parts = [
        {
            "place": f"{placement.number} on {placement.cell}",
            "stack": f"{total} = {placement.value} on {placement.cell}",
            "cap": f"{total} is over 10: a rescue caps it",
            "discard": f"{total} is over 10: a rescue discards the {placement.number}",
            "bomb": f"Blasts {count_of(blasted, 'tile')}",
        }[placement.kind]
    ]
    if outcome.waves:
        waves = f" in {len(outcome.waves)} waves" if len(outcome.waves) > 1 else ""
        removed = sum(len(wave.removed) for wave in outcome.waves)
        parts.append(f"clears {count_of(removed, 'tile')}{waves}")
    if outcome.cleared:
        parts.append("empties the board")
    return f"{', '.join(parts)}: {outcome.points:+}"
