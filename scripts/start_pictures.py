"""Make the start page's pictures with the product itself: python -m scripts.start_pictures"""

import io
import tempfile
from pathlib import Path

import nbformat
from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

from hexwidgets import lessons
from hexwidgets.drawing import Rect
from hexwidgets.games import stack, unscramble, vertex
from hexwidgets.lessons.topics import LESSONS
from tests.browser.servers import launch_chromium

IMAGES = Path(__file__).parent.parent / "notebooks" / "images"
CARD, THUMBNAIL = (560, 320), (144, 144)  # About twice the size at which they are shown
DARK, PALE = "#161c2e", "#f3f5f9"


def game_pictures():
    puzzle = unscramble.new("balloons", 9, 4, "rectangle", scramble=0)
    puzzle.play("ring 6,-1 ccw")
    turn = puzzle.view.mark(unscramble.Move.parse("ring 6,-1 cw"), "#ffc933")
    tiles = {(-2, 3): 6, (-2, 2): 7, (-2, 1): 5, (-1, 3): 9, (0, 2): 9, (1, 2): 9, (0, 1): 4}
    tiles |= {(2, 1): 8, (2, 0): 3, (-1, 2): 8}
    tens = stack.new(seed=1, board=tiles, queue=[1, "wild", "bomb"])
    preview = next(spot.highlight for spot in tens.view.hotspots() if spot.target == (0, 3))
    five = vertex.new()
    for move in "0,0", "0,1", "1,0", "1,-1", "-1,0", "-1,1", "1,1", "-2,1", "2,0", "3,0", "-2,0":
        five.play(move)
    five_close_up = five.picture()
    five_close_up.window = five_close_up.bounds.padded(-1.1)
    return {
        "unscramble": puzzle.picture().add(turn),
        "stack": tens.picture().add(preview),
        "vertex": five_close_up,
    }


def map_picture():
    """The island of the notebook on maps, with its path and its range."""
    names = {}
    for cell in nbformat.read(IMAGES.parent / "maps.ipynb", 4).cells:
        if cell.id in ("array", "range", "path"):
            exec(cell.source, names)
    picture = names["ranges"].picture().add(names["paths"].overlay)
    picture.window = Rect(0, 14, 88, 14 + 88 * CARD[1] / CARD[0])
    return picture


def report_image():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        class_list, hand_ins = lessons.simulate_class(scratch, students=28)
        report = Path(scratch) / "report.html"
        lessons.Gradebook(hand_ins, students=class_list).save(report)
        page = launch_chromium(playwright).new_page(viewport={"width": 910, "height": 520})
        page.goto(report.as_uri())
        heading = page.get_by_role("heading", name="Scores").first
        page.evaluate("top => scrollTo(0, top)", heading.bounding_box()["y"] - 16)
        return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def save(name, image, size):
    image = ImageOps.pad(image, size, Image.Resampling.LANCZOS, image.getpixel((0, 0)))
    image.save(IMAGES / f"{name}.webp", quality=80, method=6)


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    thumbnails = {name: lesson.thumbnail() for name, lesson in LESSONS.items()}
    sets = (game_pictures() | {"maps": map_picture()}, DARK, CARD), (thumbnails, PALE, THUMBNAIL)
    for pictures, ground, size in sets:
        for name, picture in pictures.items():
            picture.background = picture.background or ground
            save(name, picture.to_image(2 * size[0]), size)
    save("report", report_image(), CARD)
