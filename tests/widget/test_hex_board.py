from types import SimpleNamespace

import ipywidgets
import numpy as np
import pytest

import hexwidgets as hw
from hexwidgets.widget import hex_board
from tests.widget.page import Page

at = hw.Layout("flat").to_pixel


@pytest.fixture
def clock(monkeypatch):
    """Time passes for a board only when a test sets `now`."""
    clock = SimpleNamespace(now=1.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(hex_board, "time", clock)
    return clock


def color_at(picture, cell):
    image, box = picture.to_image(400), picture.bounds
    x, y = box.fit(*image.size).to_pixel(picture.layout.to_pixel(cell))
    return image.getpixel((round(x), round(y)))


def test_each_kind_of_input_reaches_its_own_callbacks():
    board, heard = hw.HexBoard(hw.hexagon(3)), []
    for name in "hover", "click", "right_click":
        getattr(board, f"on_{name}")(lambda cell, name=name: heard.append((name, cell)))
    board.hover((1, 0))
    board.click((1, 0))
    board.click((1, 0))
    board.click((1, 0), "right")
    board.hover(None)
    board.click((9, 9))
    assert heard == [(name, (1, 0)) for name in ("hover", "click", "click", "right_click")]
    assert (board.hovered, board.clicked) == (None, (1, 0))


def test_a_drag_reports_each_cell_once_even_if_the_mouse_skips_some():
    board, crossed = hw.HexBoard(hw.hexagon(3)), []
    board.on_drag(crossed.append)
    page = Page(board)
    page.click(at((-3, 0)))
    for q in -3, 0, 1:
        page.send(type="Hover", point=list(at((q, 0))), button="left")
    page.send(type="Hover", point=list(at((3, 0))), button=None)
    board.on_drag(crossed.append, remove=True)
    page.click(at((0, 1)))
    assert crossed == [(q, 0) for q in range(-3, 2)]


def test_paint_lasts_and_the_overlay_is_replaced():
    board = hw.HexBoard(hw.hexagon(2))
    board.paint((1, 0), "navy")
    board.overlay = hw.Picture().cells([(0, 1)], "red")
    board.overlay = hw.Picture().cells([(0, 0)], "lime")
    colors = [color_at(board.picture(), cell) for cell in [(1, 0), (0, 1), (0, 0)]]
    assert colors == [(0, 0, 128), (255, 255, 255), (0, 255, 0)]


def test_linked_boards_follow_one_pointer_even_if_their_cells_differ():
    large, small, heard = hw.HexBoard(hw.hexagon(3)), hw.HexBoard(hw.hexagon(1)), []
    ipywidgets.link((large, "hovered"), (small, "hovered"))
    small.on_hover(heard.append)
    large.hover((1, 0))
    assert small.caption == "1,0"
    large.hover((3, 0))
    assert (large.hovered, small.caption, large.error, heard) == ((3, 0), "", "", [(1, 0)])


def test_all_that_a_callback_paints_is_one_render_and_its_error_shows_under_the_board(clock):
    board = hw.HexBoard(hw.hexagon(2))

    @board.on_click
    def ring(cell):
        for other in cell.ring(1):
            board.paint(other, "gold")
        raise KeyError("oops")

    page = Page(board)
    before = page.render_id
    page.click(at((0, 0)))
    assert page.render_id == before + 1 and "oops" in board.error


def test_a_callback_that_takes_its_time_shows_each_step(clock):
    board = hw.HexBoard(hw.hexagon(3))

    @board.on_click
    def spread(cell):
        for steps in 1, 2, 3:
            clock.now += 1
            board.paint(cell.ring(steps), "gold")

    page = Page(board)
    before = page.render_id
    page.click(at((0, 0)))
    assert page.render_id == before + 3


def test_an_overlay_that_was_added_to_shows_when_it_is_set_again():
    board = hw.HexBoard(hw.hexagon(2))
    board.overlay = hw.Picture()
    page = Page(board)
    board.overlay = board.overlay.circle((0, 0), 1, "lime")
    assert b"#00ff00" in page.batches[-1][0]


def test_in_the_picture_the_overlay_covers_the_labels():
    board = hw.HexBoard(hw.hexagon(1), label="+")
    board.overlay = hw.Picture().cells([(0, 0)], "lime")
    assert color_at(board.picture(), (0, 0)) == (0, 255, 0)


def test_colors_may_come_from_an_array_and_a_mapping_paints_by_itself():
    photo = np.array([[0, 0, 128], [255, 0, 0]], np.uint8)
    board = hw.HexBoard([(0, 0), (1, 0), (0, 1)], lambda cell: photo[cell.q])
    board.paint({(0, 1): "lime"})
    colors = [color_at(board.picture(), cell) for cell in board.cells]
    assert colors == [(0, 0, 128), (255, 0, 0), (0, 255, 0)]
    assert (0, 1) in board and (1, 1) not in board


def test_bad_input_is_refused_and_changes_nothing():
    board = hw.HexBoard(hw.hexagon(1), layout="pointy")
    before = board.picture().to_svg()
    with pytest.raises(ValueError, match=r"\(5, 5\) is not on this board"):
        board.paint([(0, 0), (5, 5)], "red")
    with pytest.raises(ValueError, match="not a colour"):
        board.paint([(0, 0), (1, 0)], {(0, 0): "red", (1, 0): "reddish"})
    with pytest.raises(ValueError, match="hex_layout"):
        board.overlay = hw.Picture().cells([(0, 0)])
    assert board.picture().to_svg() == before
    with pytest.raises(TypeError, match="layout must be 'flat'"):
        hw.HexBoard(board.cells, layout=ipywidgets.Layout())


def test_a_page_knows_that_there_is_no_panel_before_anything_is_drawn():
    assert "hexw-bare" in hw.HexBoard([(0, 0)]).get_state()["_dom_classes"]
