"""`HexBoard`, and panning and zooming any large board, with real input."""

import pytest
from PIL import ImageChops
from playwright.sync_api import expect

from tests.browser.pages import PANEL, PHONE, Board, at, eventually, near, shows_the_model

MAP = """
COLORS = "#79b4dd", "#e9dca5", "#8fc078"
board = hw.HexBoard(hw.rectangle(60, 40), lambda c: COLORS[(c.q // 4 + c.r // 3) % 3], label="W")
game, clicks = board.view_stack.base, []  # `shows_the_model` draws `game`.
board.on_click(clicks.append)
board.on_click(lambda cell: board.paint(cell, "navy", "", alt="wall"))
board.on_right_click(lambda cell: board.paint(cell, "red", ""))
"""
GAME = """
from dataclasses import dataclass
from PIL import Image
from hexwidgets.drawing import Animation
from hexwidgets.engine import GameView
CELLS, FLAG = hw.rectangle(50, 40), Image.new("RGB", (8, 8), "red")

@dataclass(frozen=True)
class Claim(hw.State):
    taken: tuple = ()
    def legal_moves(self): return [cell for cell in CELLS if cell not in self.taken]
    def after(self, cell): return Claim((*self.taken, cell))
    def draw(self, picture):
        picture.cells(CELLS, "white")
        for cell in self.taken:
            picture.circle(picture.layout.to_pixel(cell), 0.8, "navy")
            picture.sprite(FLAG, picture.layout.to_pixel(cell + (0, 2)), 1)

class Growing(GameView):
    def animate(self, before, cell, after):
        point = hw.Layout().to_pixel(cell)
        frame = lambda t: hw.Picture().circle(point, t, "lime")
        return [Animation(0.2, frame, self.picture(before))]

game = hw.Game(Claim(), view=Growing)
game
"""
MIDDLE = 30, 5


def wheel(board, point, notches):
    board.page.mouse.move(*board.on_screen(point))
    board.page.keyboard.down("Control")
    for _ in range(notches):
        board.page.mouse.wheel(0, -100)
    board.page.keyboard.up("Control")
    return board.settle()


def cell_pixels(board):
    return (board.on_screen(at((2, -1)))[0] - board.on_screen(at((0, 0)))[0]) / 3


def has_dark_ink(board):
    colors = board.frame().image.convert("LA").getcolors(2**16)
    return any(shade < 90 and alpha == 255 for _, (shade, alpha) in colors)


def test_the_mouse_zooms_and_pans_while_the_kernel_is_busy(lab):
    board = lab.show(MAP + "board")
    whole, place, small = board.frame(), board.on_screen(at(MIDDLE)), cell_pixels(board)
    assert not has_dark_ink(board)  # The labels are too small to read.
    board.hover(at(MIDDLE))
    lab.start("import pathlib, time\nwhile not pathlib.Path('go').exists(): time.sleep(0.05)")
    try:
        lab.page.keyboard.down("Control")
        for _ in range(3):
            lab.page.mouse.wheel(0, -100)
        lab.page.keyboard.up("Control")
        eventually(lambda: cell_pixels(board) > 3 * small and has_dark_ink(board))
        assert board.on_screen(at(MIDDLE)) == pytest.approx(place, abs=5)
        before = board.on_screen(at(MIDDLE))
        lab.page.mouse.down()
        lab.page.mouse.move(place[0] - 120, place[1] + 70, steps=6)
        lab.page.mouse.up()
        moved = pytest.approx([before[0] - 120, before[1] + 70], abs=2)
        eventually(lambda: board.on_screen(at(MIDDLE)) == moved)
    finally:
        (lab.server.root / "go").touch()
    assert lab.value("clicks") == [] and shows_the_model(lab, board)
    assert board.use("Whole board").frame().same_as(whole)


def test_clicks_land_on_their_cells_when_zoomed_and_only_ctrl_takes_the_wheel(lab):
    board = wheel(lab.show(MAP + "board", "print('\\n' * 80)"), at(MIDDLE), 4)
    board.click(at((31, 6))).click(at((29, 4)), "right")
    assert lab.value("list(map(tuple, clicks))") == [(31, 6)]
    assert near(board.frame().color_at(at((31, 6))), "navy")
    assert near(board.frame().color_at(at((29, 4))), "red")
    expect(board.part("hover-caption")).to_have_text("29,4")
    size, top = cell_pixels(board), board.root.bounding_box()["y"]
    lab.page.mouse.wheel(0, 120)
    eventually(lambda: board.root.bounding_box()["y"] < top - 50)
    assert cell_pixels(board) == pytest.approx(size)


def test_a_drag_paints_if_asked_to_and_shift_then_pans(lab):
    board = lab.show(MAP + "crossed = []\nboard.on_drag(crossed.append)\nboard")
    place = wheel(board, at(MIDDLE), 3).on_screen(at(MIDDLE))
    board.drag(at((30, 2)), at((30, 9)))
    stroke = [(30, r) for r in range(2, 10)]
    assert lab.value("list(map(tuple, crossed))") == stroke
    assert board.on_screen(at(MIDDLE)) == place
    lab.page.keyboard.down("Shift")
    board.drag(at((30, 5)), at((34, 3)))
    lab.page.keyboard.up("Shift")
    assert board.on_screen(at(MIDDLE))[0] > place[0] + 50
    assert lab.value("list(map(tuple, crossed))") == stroke


def test_the_keyboard_zooms_and_its_cursor_stays_in_view(lab):
    board = lab.show(MAP + "board")
    small = cell_pixels(board)
    board.stage.focus()
    board.press("ArrowUp", "+", "+").press(*["ArrowUp"] * 9).press("Enter")
    [cell] = lab.value("list(map(tuple, clicks))")
    box, (_, y) = board.stage.bounding_box(), board.on_screen(at(cell))
    assert cell_pixels(board) == pytest.approx(4 * small, 0.01)
    assert box["y"] < y < box["y"] + box["height"] / 2
    expect(board.part("spoken")).to_contain_text("wall")
    assert board.press("Shift+ArrowDown").on_screen(at(cell))[1] < y - 50
    assert cell_pixels(board.press("0")) == pytest.approx(small)
    assert lab.page.evaluate(f"{PANEL}.content.widgets[0].model.type") == "code"


def test_a_game_of_ones_own_moves_and_is_marked_while_zoomed(lab):
    board = wheel(lab.show(GAME), at(MIDDLE), 4)
    size = cell_pixels(board)
    with board.filming() as frames:
        board.click(at(MIDDLE))
    assert sum(near(frame.color_at(at(MIDDLE)), "lime") for frame in frames) > 3
    assert near(board.frame().color_at(at((30, 7))), "red") and shows_the_model(lab, board)
    assert board.part("marks").locator("polyline").count() and cell_pixels(board) == size
    board.hover(at((29, 5))).hover(at(MIDDLE))
    expect(board.part("hover-caption")).to_have_text("")  # That move has been played.
    assert near(board.use("Undo").frame().color_at(at(MIDDLE)), "white")


def test_a_slider_paints_the_board_and_its_drag_does_not(lab):
    board = lab.show(
        "import ipywidgets as w\nboard, slider, crossed = hw.HexBoard(hw.hexagon(3)), "
        "w.IntSlider(50), []\nboard.on_drag(crossed.append)\nboard.on_right_click(lambda c: 1 / 0)"
        "\nslider.observe(lambda c: board.paint((0, 0), (c.new, 0, 200)), 'value')\n"
        "w.HBox([board, slider])"
    )
    expect(lab.page.locator(".widget-hslider")).to_have_css("width", "300px")  # As on its own.
    lab.page.locator(".noUi-handle").hover()
    lab.page.mouse.down()
    lab.page.mouse.move(*board.on_screen(at((1, 0))), steps=9)
    lab.page.mouse.up()
    eventually(lambda: board.frame().color_at(at((0, 0))) == (0, 0, 200))
    expect(board.click(at((1, 0)), "right").part("error")).to_contain_text("ZeroDivisionError")
    assert lab.value("crossed") == []


@pytest.mark.integration
def test_an_explorer_follows_the_pointer_while_zoomed(lab):
    board = lab.show(
        "from hexwidgets import lessons\n"
        "game = lessons.explore(lambda cell: cell.ring(2), radius=30)\ngame"
    )
    small = cell_pixels(board)
    wheel(board, at((9, 3)), 4).hover(at((10, 4)))
    assert cell_pixels(board) > 4 * small and lab.value("tuple(game.cell)") == (10, 4)
    assert shows_the_model(lab, board)


@pytest.mark.integration
def test_a_tight_loop_a_second_tab_and_a_restart(open_notebook):
    lab = open_notebook("two-maps.ipynb")
    board = lab.show(MAP + "board.paint((30, 9), 'red', '')\nboard")
    assert near(board.frame().color_at(at((30, 9))), "red")
    lab.run("for cell in board.cells: board.paint(cell, (cell.q * 4, cell.r + 99, 99), '')")
    eventually(lambda: shows_the_model(lab, board))
    lab.command("docmanager:save")
    tab = lab.context.new_page()
    tab.goto(lab.address("two-maps.ipynb"))
    wheel(Board(tab).settle(), at(MIDDLE), 3).click(at(MIDDLE))
    eventually(lambda: near(board.settle().frame().color_at(at(MIDDLE)), "navy"))
    tab.close()
    lab.restart_kernel()
    expect(board.part("news")).to_contain_text("stopped")
    width = board.frame().width
    board.button("Zoom in").click()
    eventually(lambda: board.frame().width == pytest.approx(width / 2))


@pytest.mark.parametrize("layout", ["flat", "pointy"])
def test_tiny_cells_are_right_and_panning_leaves_no_trace(lab, layout):
    board = lab.show(
        f"board = hw.HexBoard(hw.hexagon(130), lambda c: ['teal', 'gold'][c.distance() // 20 % 2],"
        f" layout='{layout}')\ngame = board.view_stack.base\nboard"
    )
    assert shows_the_model(lab, board)
    before = board.use("Zoom in").frame()
    board.stage.focus()
    board.press("Shift+ArrowLeft").press("Shift+ArrowUp")
    lab.run("board.overlay = hw.Picture(board.hex_layout).cells(hw.hexagon(9), '#f008')")
    lab.run("board.overlay = None")
    after = board.press("Shift+ArrowDown").press("Shift+ArrowRight").frame()
    assert (after.left, after.top) == (before.left, before.top)
    assert (
        max(high for _, high in ImageChops.difference(after.image, before.image).getextrema()) < 9
    )


@pytest.mark.integration
def test_a_board_beside_a_slider_is_shown_twice_and_outlasts_a_reload(open_notebook):
    lab = open_notebook()
    box = "import ipywidgets as w\nboard.layout.height = '260px'\nw.HBox([board, w.IntSlider()])"
    first = lab.show(MAP + box, "board")
    assert first.root.bounding_box()["height"] == 260 and not first.part("panel").is_visible()
    assert first.part("bar").bounding_box()["y"] < first.root.bounding_box()["y"] + 260
    wheel(lab.board(1), at(MIDDLE), 4).click(at(MIDDLE))
    assert near(first.settle().frame().color_at(at(MIDDLE)), "navy")
    lab.reload()
    board = lab.board().use("Zoom in").use("Zoom in")
    assert near(board.frame().color_at(at(MIDDLE)), "navy")
    assert near(board.click(at((31, 5))).frame().color_at(at((31, 5))), "navy")


@pytest.mark.integration
def test_fingers_scroll_pinch_pan_tap_and_paint(open_notebook):
    phone = open_notebook(app="notebooks", **PHONE)
    board = phone.show(MAP + "board", "print('\\n' * 80)")
    devtools = phone.context.new_cdp_session(phone.page)

    def swipe(*fingers):
        """Each finger goes from one place to another, given in pixels from the middle cell."""
        x, y = board.on_screen(at(MIDDLE))
        for step in range(9):
            points = [
                {"x": x + a + (c - a) * step / 8, "y": y + b + (d - b) * step / 8}
                for a, b, c, d in fingers
            ]
            kind = "touchMove" if step else "touchStart"
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    small = cell_pixels(board)
    swipe((-20, 0, -100, 0), (20, 0, 100, 0))
    assert cell_pixels(board.settle()) == pytest.approx(5 * small, 0.05)
    assert phone.page.evaluate("visualViewport.scale") == 1
    top, (x, y) = board.root.bounding_box()["y"], board.on_screen(at(MIDDLE))
    swipe((0, 0, 30, -60))
    assert board.settle().on_screen(at(MIDDLE)) == pytest.approx([x + 30, y - 60], abs=2)
    assert board.root.bounding_box()["y"] == top and phone.value("clicks") == []
    phone.page.touchscreen.tap(*board.on_screen(at(MIDDLE)))
    eventually(lambda: phone.value("list(map(tuple, clicks))") == [MIDDLE])

    phone.run("crossed = []; board.on_drag(crossed.append)")
    board.settle()
    swipe((0, 0, 0, 3 * 1.732 * cell_pixels(board)))
    board.settle()
    assert phone.value("list(map(tuple, crossed))") == [(30, r) for r in range(5, 9)]

    phone.run("board.on_drag(crossed.append, remove=True)")
    top = board.use("Whole board").root.bounding_box()["y"]
    swipe((0, 0, 0, -120))
    eventually(lambda: board.root.bounding_box()["y"] < top - 50)
