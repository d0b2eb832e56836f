"""Seconds of CPU to open very long games, and to give a first hint in them.

python benchmarks/long_games.py
"""

import json
import random
import time

import hexwidgets as hw
from hexwidgets.games import unscramble, vertex

ALLOWED = 0.2


def timed(function, *arguments):
    started = time.process_time()
    return function(*arguments), time.process_time() - started


def with_moves(game, moves):
    return json.dumps({**json.loads(game.to_json()), "moves": moves}).encode()


def vertex_in_one_line(count):
    game, opening = timed(hw.load, with_moves(vertex.new(), [f"{q},0" for q in range(count)]))
    _, hint = timed(game.hint, ALLOWED)
    print(f"Vertex, {count:,} moves in one line: opened in {opening:.2f}, hint in {hint:.2f}")


def unscramble_at_random(side, count):
    game = unscramble.new(width=side, height=side, seed=1)
    moves = random.Random(0).choices(game.legal_moves(), k=count)
    game = hw.load(with_moves(game, list(map(str, moves))))
    move, first = timed(game.hint, ALLOWED)
    game.play(move)
    _, second = timed(game.hint, ALLOWED)
    print(
        f"Unscramble, {side} x {side}, {count:,} moves: hint in {first:.2f}, next in {second:.2f}"
    )


if __name__ == "__main__":
    print(f"A hint is allowed {ALLOWED}.")
    for count in 500, 5000, 20_000, 50_000:
        vertex_in_one_line(count)
    for side, count in (40, 0), (20, 0), (10, 20_000), (20, 20_000), (40, 20_000):
        unscramble_at_random(side, count)
