"""Time `game.record` beside Pillow's plain encoding of the same frames, painted beforehand.

python benchmarks/recording.py
"""

import io
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageSequence

from hexwidgets import players
from hexwidgets.drawing.colors import PAPER
from hexwidgets.drawing.pillow import paint_image
from hexwidgets.engine.recording import replay_frames
from hexwidgets.games import stack, unscramble, vertex

MOVES = 8


def cpu_seconds(job):
    times = []
    for _ in range(3):
        began = time.process_time()
        job()
        times.append(time.process_time() - began)
    return min(times)


def measure(game, path):
    player = players.Random(seed=1)
    for _ in range(MOVES):
        game.play(player(game.state))
    ours = cpu_seconds(lambda: game.record(path))
    with Image.open(path) as gif:
        size, count = gif.size, len(list(ImageSequence.Iterator(gif)))
    first, *rest = (
        paint_image(picture.shapes, window, size, picture.background or PAPER)
        for picture, window, _ in replay_frames(game.view, game.setup.start, game.steps(), MOVES)
    )
    plain = cpu_seconds(lambda: first.save(io.BytesIO(), "GIF", save_all=True, append_images=rest))
    return count, 1000 * ours / MOVES, 1000 * plain / MOVES, path.stat().st_size / 1000 / MOVES


if __name__ == "__main__":
    print("| For each move | Frames | `record` | Pillow's encoding alone | Ratio | File |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name, module in ("Unscramble", unscramble), ("Stack", stack), ("Vertex", vertex):
            count, ours, plain, size = measure(module.new(seed=1), Path(folder, "replay.gif"))
            print(
                f"| {name} | {count / MOVES:.0f} | {ours:.0f} ms | {plain:.0f} ms "
                f"| {ours / plain:.2f}x | {size:.0f} kB |"
            )
