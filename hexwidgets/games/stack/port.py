"""A game as JSON data, against which another implementation of the rules can be checked."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from hexwidgets._common.checks import check_kind
from hexwidgets.games.stack.moves import Move
from hexwidgets.games.stack.rules import Position
from hexwidgets.games.stack.tiles import Bag
from hexwidgets.grid import Hex


def trace(start: Position, moves: Iterable[Move | tuple[int, int] | str]) -> dict[str, Any]:
    """Play `moves` from `start`, and record the options, each outcome and each position as JSON."""
    check_kind("start", start, Position, "a Stack position such as game.setup.start")
    check_kind("moves", moves, Iterable, "a list of moves such as game.history")
    state, steps = start, []
    for given in moves:
        move = state.read_move(given)
        outcome, state = _as_json_data(state.outcome(move)), state.after(move)
        steps.append({"move": str(move), "outcome": outcome, "state": _snapshot(state)})
    return {
        "format": "hexa-stack-10-trace",
        "version": 1,
        "options": start.options.to_dict(),
        # Seeds are text because many JSON readers hold a number in a double, which has 53 bits.
        "seed": str(start.hidden.seed),
        "start": _snapshot(start),
        "steps": steps,
    }


def _snapshot(state: Position) -> dict[str, Any]:
    seen = ("board", "queue", "score", "level", "meter", "rescues", "moves_played", "over")
    return {name: _as_json_data(getattr(state, name)) for name in seen} | {
        "prepared": list(state.hidden.prepared),
        "bag": _bag(state.hidden.bag),
        "drop_bag": _bag(state.hidden.drop_bag),
    }


def _bag(bag: Bag) -> dict[str, Any]:
    return {"left": list(bag.left), "drawn": bag.chance.drawn}


def _as_json_data(value: object) -> Any:
    """Convert records, cells, mappings and tuples to JSON data."""
    if isinstance(value, Hex):
        return str(value)
    if is_dataclass(value):
        return {field.name: _as_json_data(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Mapping):
        return {_as_json_data(key): _as_json_data(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_as_json_data(item) for item in value]
    return value
