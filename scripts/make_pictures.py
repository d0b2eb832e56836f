"""Make the manual's pictures with the product itself.

    python -m scripts.make_pictures [animation] [arcade] [notebooks] [classroom]

With no names, it makes them all. A guide's pictures come from running that guide's own code.
"""

import io
import re
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageOps, ImageSequence
from playwright.sync_api import expect, sync_playwright

from hexwidgets import lessons
from hexwidgets.games import stack, unscramble, vertex
from hexwidgets.games.stack.art import LAYOUT
from hexwidgets.games.unscramble import gallery
from tests.browser.classes import Student, Teacher
from tests.browser.pages import Board, Notebook, at
from tests.browser.servers import Server, free_port, launch_chromium, running
from tests.teach.clients import teach

ROOT = Path(__file__).parent.parent
IMAGES = ROOT / "docs" / "images"
PANEL, GAP, STEP = (300, 280), 6, 40
WINDOW, CLASS_WINDOW = {"width": 1000, "height": 620}, {"width": 1140, "height": 690}
SAMPLE_STUDENTS = [f"{name} Sample" for name in ("Ada", "Bo", "Cy", "Di")]


def save(name, shown, height=None):
    """Save a screenshot of a page or an element, or of its top `height` pixels, in 256 colors."""
    image = Image.open(io.BytesIO(shown.screenshot(animations="disabled"))).convert("RGB")
    image = image.crop((0, 0, image.width, min(image.height, height or image.height)))
    palette = image.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=8)
    image = image.quantize(palette=palette, dither=Image.Dither.NONE)
    image.save(IMAGES / f"{name}.png", optimize=True)


def code_in(page):
    return re.findall(r"```python\n(.*?)\n```", (ROOT / page).read_text("utf-8"), re.DOTALL)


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


def arcade(folder):
    port = free_port()
    play = [sys.executable, "-m", "hexwidgets", "play", "--no-browser", f"--port={port}"]
    with running([*play, "--token=sample"], folder, port), sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(viewport=WINDOW)
        page.goto(f"http://localhost:{port}/?token=sample")
        expect(page.locator(".arcade-game img[src^='data:image']")).to_have_count(3)
        save("arcade", page)
        page.get_by_role("link", name="Play: Hexa Stack 10", exact=True).click()
        board = Board(page).settle().use("Skip").use("More")
        board.root.get_by_label("Seed").fill("3")
        board.press("Enter")
        for cell in (-2, 3), (0, 3), (2, 1), (1, 2), (-1, 3):
            board.click(LAYOUT.to_pixel(cell))
        board.use("Less").hover(LAYOUT.to_pixel((0, 2)))
        save("stack", page)


def notebooks(folder):
    server = Server(folder)
    gallery.paint("harbor", (1600, 1066)).save(server.root / "my-photo.jpg", quality=95)
    with server.run(), sync_playwright() as playwright:
        notebook = Notebook(launch_chromium(playwright), server, viewport=WINDOW)
        notebook.command("application:toggle-left-area")
        page = notebook.page

        board = notebook.show('unscramble.new(image="my-photo.jpg", scramble=5, seed=1)')
        save("unscramble", board.hover(at((4, 2))).root)

        board = notebook.show(code_in("README.md")[1]).click(at((1, -1))).click(at((-1, 2)))
        save("lights", board.hover(at((-1, 0))).root)

        rules, _, opponent = code_in("docs/build/README.md")
        board = notebook.show(f"{rules}\n{opponent}").click(at((1, 1)))
        expect(board.button("Hint")).to_be_enabled()
        save("elbows", board.use("Hint").root)

        page.set_viewport_size({"width": 1250, "height": 1200})
        notebook.run_cells(
            "from hexwidgets import lessons\n"
            "students, hand_ins = lessons.simulate_class('class', topics='lines', untidy=False)\n"
            "lessons.Gradebook(hand_ins, students).report('lines')"
        )
        save("report", page.locator(".hexr"), height=620)

        notebook.run_cells(*code_in("docs/internals/README.md"))
        expect(page.locator(".arcade-game img[src^='data:image']")).to_have_count(4)
        save("harvest", page.locator(".arcade-page"), height=425)
        notebook.close()


def classroom(folder):
    port = free_port()
    with teach(folder, port), sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        teacher = Teacher(browser, port, viewport=CLASS_WINDOW)
        codes = teacher.add_class("9B", SAMPLE_STUDENTS)
        teacher.follow("Lesson")
        teacher.page.get_by_role("radio", name="Distance").check()
        save("choose-lesson", teacher.page)
        teacher.start("Distance")
        seed = int(teacher.page.locator("[name=seed]").first.input_value())
        ada, bo, cy, di = students = [Student(browser, port, viewport=CLASS_WINDOW) for _ in codes]
        for student, code in zip(students, codes, strict=True):
            student.sign_in(code)
            student.is_on("Distance")
        teacher.bring("Count the steps")
        for student, name in (ada, SAMPLE_STUDENTS[0]), (di, SAMPLE_STUDENTS[3]):
            right = lessons.Workbook("distance", name, seed).questions["count_steps"].answer
            student.is_on("Count the steps").answer(right)
        expect(ada.page.get_by_label("1 right")).to_be_visible()
        save("student", ada.page)
        di.press("Next step")
        for wrong in 11, 12:
            bo.is_on("Count the steps").answer(wrong)
        cy.is_on("Count the steps").press("Ask for help")
        teacher.sees("Stuck")
        teacher.sees("Asks for help")
        save("teacher", teacher.page, height=640)


if __name__ == "__main__":
    makers = {each.__name__: each for each in (animation, arcade, notebooks, classroom)}
    for name in sys.argv[1:] or makers:
        with tempfile.TemporaryDirectory() as scratch:
            makers[name](Path(scratch))
