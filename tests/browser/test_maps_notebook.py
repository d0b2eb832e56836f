"""The notebook on maps, used as a lecturer would."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import hexwidgets as hw
from tests.browser.pages import PHONE, Board, at, eventually, near

pytestmark = pytest.mark.integration
NOTEBOOK = Path(__file__).parents[2] / "notebooks" / "maps.ipynb"
ISLAND, VALLEY, RANGES, PATHS, SIGHT, SEARCH, EDITOR = range(7)
CAMP, SEA, PATH_COLOR = (24, 15), (5, 0), "#c2185b"


def run_all(server, open_notebook, name, **options):
    shutil.copy(NOTEBOOK, server.root / name)
    notebook = open_notebook(name, **options)
    notebook.command("notebook:run-all-cells")
    expect(notebook.page.locator(".hexw")).to_have_count(EDITOR + 1)
    return notebook


def cell_width(board):
    return board.on_screen((2, 0))[0] - board.on_screen((0, 0))[0]


def test_every_map_follows_the_mouse_and_the_wheel(server, open_notebook):
    lab = run_all(server, open_notebook, "mouse-maps.ipynb")
    page = lab.page
    expect(lab.board(ISLAND).hover(at(SEA)).status).to_contain_text("Sea")

    ranges = lab.board(RANGES).click(at(SEA))
    page.locator(".noUi-handle").press("Home")
    expect(ranges.status).to_contain_text("Cells in range: 1.")

    paths = lab.board(PATHS).click(at(CAMP)).hover(at((24, 12)))
    expect(paths.status).to_have_text("It costs 3.")
    assert near(paths.color_at(at((24, 14))), PATH_COLOR)
    width, pointer = cell_width(paths), paths.on_screen(at((24, 12)))
    page.keyboard.down("Control")
    for _ in range(3):
        page.mouse.wheel(0, -100)
    page.keyboard.up("Control")
    eventually(lambda: cell_width(paths) > 3 * width)
    assert paths.on_screen(at((24, 12))) == pytest.approx(pointer, abs=3)
    paths.drag(at((24, 12)), at((26, 12))).hover(at((24, 13)))
    expect(paths.status).to_have_text("It costs 2.")  # The drag did not move the start.
    top = paths.root.bounding_box()["y"]
    page.mouse.wheel(0, 120)
    eventually(lambda: paths.root.bounding_box()["y"] < top - 50)

    expect(lab.board(SIGHT).hover(at((0, 0))).status).to_contain_text("Cells in sight: 169")

    search = lab.board(SEARCH).choose("Search", "A*").use("Play")
    expect(search.status).to_contain_text("Found a path")

    editor = lab.board(EDITOR)
    page.get_by_role("button", name="mountain").click()
    editor.settle().drag(at((2, 2)), at((2, 9)))
    changed = lab.value("[tuple(cell) for cell in terrain if edited[cell] != terrain[cell]]")
    assert sorted(changed) == list(hw.Hex(2, 2).line_to((2, 9)))
    assert near(editor.color_at(at((2, 5))), "#7d7268", 25)
    assert not page.locator(".jp-OutputArea [data-mime-type*=stderr]").count()


def test_a_finger_pinches_taps_and_paints(server, open_notebook):
    phone = run_all(server, open_notebook, "touch-maps.ipynb", app="notebooks", **PHONE)
    page, screen = phone.page, phone.context.new_cdp_session(phone.page)

    def touch(*moments):
        for number, fingers in enumerate([*moments, []]):
            kind = "touchStart" if not number else "touchMove" if fingers else "touchEnd"
            points = [{"x": x, "y": y} for x, y in fingers]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    paths = Board(page, PATHS).settle()
    width, (x, y) = cell_width(paths), paths.on_screen(at(CAMP))
    touch(*([(x - gap, y), (x + gap, y)] for gap in (20, 40, 60, 80, 100)))
    eventually(lambda: cell_width(paths) > 3 * width)
    page.touchscreen.tap(*paths.settle().on_screen(at((24, 13))))
    eventually(lambda: phone.value("paths.clicked == (24, 13)"))

    editor = Board(page, EDITOR).settle()
    page.get_by_role("button", name="forest").tap()
    touch(*([editor.settle().on_screen(at((4, r)))] for r in (1, 5, 9)))
    eventually(lambda: phone.value("[edited[4, r] for r in range(1, 10)]") == ["forest"] * 9)
