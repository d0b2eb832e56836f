"""Make the README's pictures with the product itself: python -m scripts.make_pictures"""

import io
import tempfile
from pathlib import Path

from PIL import Image, ImageOps, ImageSequence
from playwright.sync_api import sync_playwright

from hexwidgets.games import stack, unscramble, vertex
from hexwidgets.games.unscramble import gallery
from tests.browser.pages import Notebook, at
from tests.browser.servers import Server, launch_chromium

IMAGES = Path(__file__).parent.parent / "docs" / "images"
PANEL, GAP, STEP = (300, 280), 6, 40
HALF = 900, 410


def played_games():
    puzzle = unscramble.new(None, 7, 5, "rectangle", scramble=9, seed=2)
    for move in reversed(puzzle.setup.scramble):
        puzzle.play(move.inverse)
    board = {(-2, 3): 9, (-2, 2): 7, (0, 0): 4, (0, 3): 8, (1, 2): 6, (2, 1): 5, (2, 0): 8}
    tens = stack.new(seed=3, board=board | {(-1, 3): 5, (-1, 2): 9}, queue=[2, 3, 4, 1, 2])
    for _ in range(5):
        tens.play(max(tens.legal_moves(), key=lambda move: tens.state.preview(move).points))
    five = vertex.new("hex")
    for move in ["0,0", "0,1", "1,0", "-1,1", "-1,0", "1,1", "2,0", "3,0", "-2,0"]:
        five.play(move)
    return puzzle, tens, five


def panels(game, path):
    """The game's replay, as one image for each STEP milliseconds."""
    game.record(path, width=2 * PANEL[0])
    images = []
    with Image.open(path) as gif:
        for frame in ImageSequence.Iterator(gif):
            image = frame.convert("RGB")
            panel = ImageOps.pad(image, PANEL, color=image.getpixel((0, 0)))
            images += [panel] * (min(frame.info["duration"], 600) // STEP)
    return images


def animation(folder):
    replays = [panels(game, folder / "replay.gif") for game in played_games()]
    frames = []
    for moment in range(max(map(len, replays)) + 20):
        frames.append(Image.new("RGB", (3 * PANEL[0] + 2 * GAP, PANEL[1]), "white"))
        for place, replay in enumerate(replays):
            frames[-1].paste(replay[min(moment, len(replay) - 1)], (place * (PANEL[0] + GAP), 0))
    # One palette for all frames lets the GIF store only what changes.
    sample = Image.new("RGB", (frames[0].width, 4 * PANEL[1]))
    for row in range(4):
        sample.paste(frames[row * (len(frames) - 1) // 3], (0, row * PANEL[1]))
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=4)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(IMAGES / "games.gif", save_all=True, append_images=rest, duration=STEP, loop=0)


def lesson_and_report(notebook):
    explorer = notebook.show("from hexwidgets import lessons\nlessons.Lines()").hover(at((3, -1)))
    shots = [explorer.root.screenshot()]
    notebook.run_cells(
        "students, hand_ins = lessons.simulate_class('class', topics='lines', untidy=False)\n"
        "lessons.Gradebook(hand_ins, students).report('lines')"
    )
    shots.append(notebook.page.locator(".hexr").screenshot())
    strip = Image.new("RGB", (2 * HALF[0] + GAP, HALF[1]), "white")
    for place, shot in enumerate(shots):
        fitted = ImageOps.contain(Image.open(io.BytesIO(shot)), (HALF[0], 10_000))
        strip.paste(fitted, (place * (HALF[0] + GAP), 0))
    strip.quantize(255, dither=Image.Dither.NONE).save(IMAGES / "class.png")


def screenshots(folder):
    server = Server(folder)
    gallery.paint("harbor", (1600, 1066)).save(server.root / "my-photo.jpg", quality=95)
    with server.run(), sync_playwright() as playwright:
        window = {"width": 1100, "height": 700}
        notebook = Notebook(launch_chromium(playwright), server, "puzzle.ipynb", viewport=window)
        notebook.command("application:toggle-left-area")
        board = notebook.show('unscramble.new(image="my-photo.jpg", scramble=5, seed=1)')
        notebook.page.wait_for_timeout(1000)
        board.hover(at((4, 2))).screenshot().crop((0, 0, 1100, 600)).save(IMAGES / "jupyterlab.png")
        lesson_and_report(notebook)
        notebook.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        animation(Path(scratch))
        screenshots(Path(scratch))
