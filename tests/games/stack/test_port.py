"""A trace is checked here as a port would check it: from the JSON and the documented generator."""

import json

import pytest

from hexwidgets.games.stack.options import PRESETS, Options
from hexwidgets.games.stack.port import trace
from hexwidgets.games.stack.rules import Position
from hexwidgets.model.errors import IllegalMove
from tests.games.stack.boards import random_play, start
from tests.games.stack.test_board import CELLS, brute_force


def splitmix64(state):
    while True:
        state = (state + 0x9E3779B97F4A7C15) % 2**64
        z = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        yield z ^ z >> 31


def draws(counts, stream, put_back=False):
    while True:
        bag = [tile for tile, count in counts.items() for _ in range(count)]
        for _ in range(1 if put_back else len(bag)):
            yield bag.pop(next(stream) % len(bag))


def traced(first):
    return trace(first, [move for _, move in random_play(first, seed=1, limit=40)])


@pytest.mark.parametrize("preset", PRESETS)
def test_the_documented_generator_gives_the_queue_and_the_drops(preset):
    data = traced(start(preset=preset, seed=2**64 - 1))
    options, root = data["options"], splitmix64(int(data["seed"]))
    queue_stream, drop_stream = splitmix64(next(root)), splitmix64(next(root))
    dealt = data["start"]["queue"] + [step["state"]["queue"][-1] for step in data["steps"]]
    queue = draws(options["bag"], queue_stream, options["put_back"])
    assert list(map(str, dealt)) == [next(queue) for _ in dealt]

    numbers = draws(options["drop_bag"], drop_stream)
    for outcome in (step["outcome"] for step in data["steps"]):
        dropped = {drop["cell"] for drop in outcome["drops"]}
        board = [0 if str(c) in dropped else outcome["board"].get(str(c), 0) for c in CELLS]
        for drop in outcome["drops"]:
            number = int(next(numbers))
            allowed = [
                i
                for i in range(24)
                if not board[i] and not brute_force([*board[:i], number, *board[i + 1 :]])
            ]
            cell = allowed[next(drop_stream) % len(allowed)] if allowed else None
            assert (drop["value"], drop["cell"]) == (number, str(CELLS[cell]) if allowed else None)
            if allowed:
                board[cell] = number


def test_a_trace_survives_json_and_replays_from_its_own_data():
    data = traced(start("0,3=6", [4, "wild", "bomb", 2], seed=9, gravity="inward"))
    loaded = json.loads(json.dumps(data))
    assert loaded == data
    first = loaded["start"]
    state = Position.start(
        Options.from_dict(loaded["options"]),
        int(loaded["seed"]),
        first["board"],
        first["queue"] + first["prepared"],
    )
    assert trace(state, [step["move"] for step in loaded["steps"]]) == data


def test_an_illegal_move_stops_a_trace():
    with pytest.raises(IllegalMove, match="not on the board"):
        trace(start(queue=[1]), ["9,9"])
