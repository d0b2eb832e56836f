"""Ways to write and make positions in tests."""

import random

from hexwidgets.games.stack.board import CELLS
from hexwidgets.games.stack.options import Options
from hexwidgets.games.stack.rules import Position


def tiles(text):
    """The board written like "0,3=4 2,1=8"."""
    pairs = (entry.split("=") for entry in text.split())
    return {tuple(map(int, cell.split(","))): int(value) for cell, value in pairs}


def start(board="", queue=None, preset="normal", seed=0, **overrides):
    board = tiles(board) if isinstance(board, str) else board
    return Position.start(Options.preset(preset, **overrides), seed, board, queue)


def nines(text=""):
    """A board full of nines, but for the cells named. A 0 leaves its cell empty."""
    return {cell: value for cell, value in (dict.fromkeys(CELLS, 9) | tiles(text)).items() if value}


def random_play(state, seed, limit=60):
    """Each position of a random game, with the move made there."""
    chooser = random.Random(seed)
    while not state.over and state.moves_played < limit:
        move = chooser.choice(state.legal_moves())
        yield state, move
        state = state.after(move)
