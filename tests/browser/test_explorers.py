from playwright.sync_api import expect

import hexwidgets as hw
from hexwidgets.lessons import style
from tests.browser.pages import at, near

IMPORT = "from hexwidgets import lessons\n"


def test_b_is_moved_on_to_mud_which_still_shows(lab):
    board = lab.show(IMPORT + "maze = lessons.Paths(mud=[(0, 0)], steps=None)\nmaze")
    board.hover(at((1, 1))).press("b").click(at((0, 0))).hover(at((3, 0)))
    assert lab.value("tuple(maze.goal)") == (0, 0)
    assert near(board.color_at((0.72, 0)), style.MUD)
    board.use("Reset")
    assert lab.value("tuple(maze.goal)") == (3, -1)


def test_a_function_follows_two_points_and_a_slider(lab):
    board = lab.show(
        IMPORT + "lessons.explore(lambda a, b, n: a + (b - a) * n, anchor=(0, 0), "
        "sliders={'n': (0, 4)})"
    )
    board.click(at((-2, 0)), "right").click(at((-1, 0)))
    board.root.get_by_role("slider").press("End")
    expect(board.part("code")).to_contain_text("= (2, 0)")
    assert near(board.settle().color_at((at((2, 0))[0], at((2, 0))[1] + 0.6)), style.CHOSEN)


def test_a_drag_paints_every_cell_that_it_crosses_while_the_kernel_is_busy(lab):
    board = lab.show(IMPORT + "sight = lessons.Sight(walls=[], anchor=(-3, 0))\nsight")
    ring, mouse = hw.Hex(1, 0).ring(1), lab.page.mouse
    places = [board.on_screen(at(cell)) for cell in ring]
    lab.start("import time; time.sleep(1.5)")
    mouse.move(*places[0])
    mouse.down()
    for place in places[1:]:
        mouse.move(*place)
    mouse.up()
    board.settle()
    assert lab.value("sorted(map(tuple, sight.walls))") == sorted(ring)


def test_dragging_one_slider_turns_the_cubes_into_cells_that_the_keyboard_reads(lab):
    board = lab.show(IMPORT + "cubes = lessons.Cubes()\ncubes")
    box, mouse = board.root.get_by_role("slider").bounding_box(), lab.page.mouse
    mouse.move(box["x"] + 6, box["y"] + box["height"] / 2)
    mouse.down()
    mouse.move(box["x"] + box["width"], box["y"] + box["height"] / 2, steps=8)
    mouse.up()
    expect(board.status).to_contain_text("Hexagons!")
    board.settle().hover((0, 0)).press("ArrowDown")
    expect(board.part("spoken")).to_contain_text("(0, 1, -1)")
    expect(board.part("code")).to_contain_text("q = 0, r = 1, s = −1")
