"""Long use must neither slow a board nor leak: 10,000 moves in each game, and 100 closed games.

    python -m benchmarks.soak [moves]

Clicks go in as the overlay's own messages, and every frame is drawn and encoded. No browser runs.
"""

import gc
import random
import sys
import time
from pathlib import Path
from statistics import median

from ipywidgets.widgets.widget import _instances as widgets
from tqdm import trange

from hexwidgets.games import stack, unscramble, vertex
from tests.widget.page import Page

# Stack and Vertex start again when they end. The puzzle is one game of 10,000 moves.
GAMES = {
    "Unscramble": lambda: unscramble.new(scramble="mixed", seed=1),
    "Stack": lambda: stack.new(seed=1),
    "Vertex": lambda: vertex.new(seed=1),
}


def click_somewhere(game, page, rng):
    """Play one random move by clicking, and return the CPU seconds that it took."""
    if game.over:
        game.new_game(rng.randrange(1000))
    while True:
        before, center = len(game.history), rng.choice(game.view.hotspots()).center
        start = time.process_time()
        page.click(center)
        if len(game.history) > before:
            page.batches.clear()
            page.messages.clear()
            return time.process_time() - start


def soak(name, moves):
    game, rng = GAMES[name](), random.Random(1)
    page, seconds, counts = Page(game.widget), [], []
    for _ in trange(moves, desc=name, leave=False):
        seconds.append(click_somewhere(game, page, rng))
        counts.append(len(widgets))
    assert not game.widget.error, game.widget.error
    game.close()
    tenth = moves // 10
    first, last = median(seconds[:tenth]), median(seconds[-tenth:])
    print(
        f"{name}: the last tenth of the moves takes {last / first:.2f} of the time of the first "
        f"({first * 1000:.0f} ms a move); widgets {counts[tenth]} then {counts[-1]}"
    )


def megabytes():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6


def make_show_and_close(count):
    rng, makers = random.Random(1), list(GAMES.values())
    for number in trange(count, desc="Closing", leave=False):
        game = makers[number % len(makers)]()
        game._repr_mimebundle_()
        click_somewhere(game, Page(game.widget), rng)
        game.close()


if __name__ == "__main__":
    make_show_and_close(6)  # Fills the caches of fonts and pictures.
    memory, count = megabytes(), len(widgets)
    make_show_and_close(100)
    print(f"100 games: memory {memory:.0f} then {megabytes():.0f} MB; ", end="")
    print(f"widgets {count} then {len(widgets)}")
    for game_name in GAMES:
        soak(game_name, int(sys.argv[1]) if sys.argv[1:] else 10_000)
