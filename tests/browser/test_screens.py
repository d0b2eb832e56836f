"""Boards on small screens, in growing frames, and in browsers that cannot draw everything."""

import pytest
from playwright.sync_api import expect

from hexwidgets.games.stack.art import QUEUE_PLACES
from tests.browser.pages import PHONE, at, shows_the_model
from tests.browser.servers import free_port
from tests.browser.tabs import serve_scripts

pytestmark = pytest.mark.integration

WILD = "game = stack.new(seed=1, queue=['wild', 'wild']); game"
# The board's own frame and style sheet, in a frame that its host keeps as high as its content.
GROWING_FRAME = """async () => {
    const frame = document.body.appendChild(document.createElement("iframe"));
    frame.width = 900;
    frame.srcdoc = `<!doctype html><link rel=stylesheet href=/board.css>
        <div class=hexw style="--hexw-around: 8px"></div><div style="height: 80px"></div>`;
    await new Promise(resolve => frame.onload = resolve);
    await frame.contentWindow.eval(`import("/frame.js").then(({ Frame }) => {
        new Frame(document.querySelector(".hexw"), () => {}, new AbortController().signal) })`);
    const heights = [];
    for (let round = 0; round < 6; round++) {
        heights.push(frame.height = frame.contentDocument.documentElement.offsetHeight);
        for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    }
    return heights;
}"""
FAIL_ONCE = """() => {
    const { prototype } = CanvasRenderingContext2D, real = prototype.fillText;
    prototype.fillText = () => { prototype.fillText = real; throw new Error("no ink") };
}"""


def is_within(inner, outer):
    a, b = inner.bounding_box(), outer.bounding_box()
    sides = ("x", "width"), ("y", "height")
    return all(b[p] - 1 <= a[p] and a[p] + a[s] <= b[p] + b[s] + 1 for p, s in sides)


def test_a_phone_upright_and_on_its_side(open_notebook):
    notebook = open_notebook(app="notebooks", **PHONE)
    page, board = notebook.page, notebook.show(WILD)
    for point in QUEUE_PLACES[0][0], at((0, 3)):
        page.touchscreen.tap(*board.on_screen(point))
        board.settle()
    assert notebook.value("game.state.board[0, 3]") == 2
    notebook.run_cell(0)
    for width, height in (320, 640), (740, 340):
        page.set_viewport_size({"width": width, "height": height})
        expect(board.root).to_contain_class("hexw-narrow" if width < height else "hexw-short")
        board = notebook.board()
        expect(board.button("Resume")).to_be_visible()
        assert is_within(board.status, board.part("bar"))
        assert board.status.bounding_box()["height"] < 35  # Two lines.
        assert board.root.evaluate("root => root.scrollWidth <= root.clientWidth")
        board.use("Help")
        expect(board.button("Close help")).to_be_in_viewport(ratio=0.95)
        help_text = board.part("help-text").inner_text()
        assert "Tap a cell" in help_text and "lick" not in help_text and "Keys" not in help_text
        board.use("Close help")
    assert is_within(board.root, page.locator(".jp-WindowedPanel-outer"))

    notebook.show("game = vertex.new(); game").use("Play the computer").click((0, 0))
    notebook.run_cell(0)
    notebook.board().use("Resume")  # The menu does not cover it.
    assert len(notebook.history()) == 2


def test_more_shows_the_rest_and_is_remembered_as_is_the_best_score(lab):
    board = lab.show("game = stack.new(seed=1); game")
    expect(board.part("goal")).to_contain_text("ten")
    expect(board.button("Watch")).to_be_hidden()
    board.click(at((0, 3))).use("More").use("Quit")
    expect(board.part("banner")).to_contain_text("A new best!")
    lab.run_cell(0)
    board = lab.board()
    expect(board.button("Watch")).to_be_visible()
    expect(board.part("readout").filter(has_text="Best")).to_have_text("Best1")


def test_a_board_does_not_grow_with_a_frame_that_grows_with_it(browser):
    context, origin = browser.new_context(), f"http://127.0.0.1:{free_port()}"
    serve_scripts(context, origin)
    page = context.new_page()
    page.goto(f"{origin}/")
    heights = page.evaluate(GROWING_FRAME)
    context.close()
    assert len(set(heights)) == 1 and 500 < heights[0] < 800


def test_the_board_goes_on_without_offscreen_canvas_and_after_an_error_in_drawing(lab):
    board = lab.show("game = stack.new(seed=1, queue=[1, 2, 3]); game")
    lab.page.evaluate("() => { window.kept = OffscreenCanvas; delete window.OffscreenCanvas }")
    try:
        board.click(at((-2, 3)))
        expect(board.part("error")).to_be_hidden()
    finally:
        lab.page.evaluate("() => { window.OffscreenCanvas = kept }")
    lab.page.evaluate(FAIL_ONCE)
    board.click(at((2, 1)))
    expect(board.part("error")).to_contain_text("could not draw the board: Error: no ink")
    board.use("Dismiss").click(at((0, 3)))
    expect(board.part("error")).to_be_hidden()
    assert len(lab.history()) == 3 and shows_the_model(lab, board)
