"""Starting boards: late, in numbers, and off the screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import Board, at, eventually, shows_the_model

# anywidget gives a script two seconds to load.
DELAY_SCRIPTS = """() => {
    const make = URL.createObjectURL;
    const wait = "await new Promise(resolve => setTimeout(resolve, 2600));";
    URL.createObjectURL = blob => make(new Blob([wait, blob], { type: blob.type }));
}"""


def count_traffic(notebook):
    """A list that grows by each message from the kernel."""
    frames = []
    network = notebook.context.new_cdp_session(notebook.page)
    network.send("Network.enable")
    network.on("Network.webSocketFrameReceived", lambda event: frames.append(event["response"]))
    return frames


@pytest.mark.integration
def test_all_our_widgets_work_however_late_their_scripts_load(open_notebook):
    lab = open_notebook()
    lab.page.evaluate(DELAY_SCRIPTS)
    board = lab.show(
        "game = stack.new(queue=[1, 2])\ngame",
        "from hexwidgets.widget.html_panel import HtmlPanel\n"
        "panel = HtmlPanel('Early', print)\npanel",
        "game.play('0,3'); panel.html = 'Late'",
        "from hexwidgets.arcade import Arcade\nArcade()",
    )
    board.click(at((1, 2)))
    assert lab.history() == ["0,3", "1,2"] and shows_the_model(lab, board)
    expect(board.part("news")).to_be_empty()
    expect(lab.page.locator(".hexp-panel")).to_have_text("Late")
    lab.page.get_by_role("link", name="Play: Vertex", exact=True).click()
    expect(Board(lab.page, 1).settle().status).to_contain_text("How to play")


def test_a_board_is_not_drawn_until_it_is_near_and_brings_no_script(lab):
    lab.show("stack.new()")
    frames = count_traffic(lab)
    lab.run_cells("games = [stack.new(seed=n) for n in range(8)]\ndisplay(*games)")
    lab.board(0)
    renders = "[each.widget._display.projector.render_id for each in games]"
    assert lab.value(renders)[0] and not any(lab.value(renders)[3:])
    assert sum(len(frame["payloadData"]) * 3 / 4 for frame in frames) < 600_000

    lab.run("game = games[-1]; game.play('0,3')")
    assert shows_the_model(lab, lab.board(7))


@pytest.mark.integration
def test_a_board_that_is_first_seen_after_a_restart_says_so(open_notebook):
    lab = open_notebook()
    lab.show("display(*[stack.new(seed=n) for n in range(4)])")
    eventually(lambda: lab.page.locator(".hexw-pending").count())
    lab.restart_kernel()
    last = Board(lab.page, 3)
    last.root.scroll_into_view_if_needed()
    expect(last.part("news")).to_contain_text("The kernel has stopped")
