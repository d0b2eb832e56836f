"""Make the start page's pictures with the product itself: python -m scripts.start_pictures"""

import io
import tempfile
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

import hexwidgets as hw
from hexwidgets import lessons
from hexwidgets.games import stack, unscramble, vertex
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


def lesson_pictures():
    """Small boards, because a whole explorer would be a blur at this size."""
    middle, blue, gold, wall = hw.Hex(0, 0), "#5f74f0", "#ffc933", "#39425e"
    walls = {hw.Hex(0, r) for r in (-1, 0, 1)}
    free = [cell for cell in hw.hexagon(2) if cell not in walls]
    snowflake = {turn((2, -1)) for turn in hw.Symmetry.all()}

    def board(radius=2):
        return hw.Picture().cells(hw.hexagon(radius), "white")

    pixels = board(1).cells([(1, -1)], gold).line([(0, 0), (1.7, -0.6)], wall, width=0.12)
    rings = hw.Picture().heatmap({cell: middle.distance(cell) for cell in hw.hexagon(2)})
    line = board().cells(hw.Hex(-2, 1).line_to(hw.Hex(2, -2)), gold).arrow((-2, 1), (2, -2), wall)
    way = hw.find_path((-2, 1), (2, -1), free)
    cycle = board(1).cells(middle.ring(1), gold).path([*middle.ring(1), middle.ring(1)[0]], wall)
    own = board().cells([(-2, 2), (-1, 1), (0, 1)], "#f59e2e").cells([(1, -1), (2, -2)], blue)
    bot = hw.Game(lessons.Connect(3))
    for move in (1, 1), (1, 0), (2, 0), (0, 2):
        bot.play(move)
    return {
        "coordinates": board(1).cells([middle], gold).cells(hw.hexagon(1), None, label=str),
        "pixels": pixels.circle((1.7, -0.6), 0.25, blue, "white"),
        "distance": rings,
        "lines": line,
        "paths": board().cells(walls, wall).cells(way, gold).path(way),
        "symmetry": board().cells(snowflake, blue).cells([middle], gold),
        "permutations": cycle,
        "games": own,
        "bots": bot.picture(),
    }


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
    sets = (game_pictures(), DARK, CARD), (lesson_pictures(), PALE, THUMBNAIL)
    for pictures, ground, size in sets:
        for name, picture in pictures.items():
            picture.background = picture.background or ground
            save(name, picture.to_image(2 * size[0]), size)
    save("report", report_image(), CARD)
