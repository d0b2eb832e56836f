from playwright.sync_api import expect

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
