"""Hidden information, on the messages that reach a real browser; and moves of several words."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.pages import at, eventually
from tests.engine import cards
from tests.engine.cards import CLOTH
from tests.engine.test_seated import FIRST, SECOND, SEED, secrets_in

RULES = Path(cards.__file__).read_text(encoding="utf-8")
LISTEN = """() => {
    const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
    if (!window.received) kernel.anyMessage.connect((_, { direction, msg }) => {
        if (direction !== "recv" || msg.header.msg_type === "execute_input") return;
        const buffers = (msg.buffers ?? []).map(buffer => new TextDecoder().decode(buffer));
        const text = (key, value) => (["_esm", "_css", "image/png"].includes(key) ? "" : value);
        received.push(JSON.stringify(msg.content, text).replaceAll("\\\\n", " "), ...buffers);
    });
    window.received = [];
}"""


def show(lab, code):
    lab.run(f"{RULES}\nfrom hexwidgets import players\n{code}")
    lab.page.evaluate(LISTEN)
    return lab.show("game")


def heard(lab):
    """The secrets in all that the kernel has sent since this was last asked."""
    return secrets_in(lab.page.evaluate("received.splice(0).join(' ')"))


def test_the_computers_hand_and_the_seed_never_reach_the_browser(lab):
    board = show(lab, f"game = hw.Game(deal, seed={SEED}, opponent=players.MonteCarlo(work=9))")
    board.use("owl").click(at((0, 0))).click(at((0, 0)))
    expect(board.part("toast")).to_contain_text("Taken.")
    expect(board.button("owl")).to_have_count(0)
    board.use("Hint").use("Undo").use("Redo").use("New game")
    for _ in range(2):
        board.click(at(lab.value("tuple(game.legal_moves()[0][1])")))
    expect(board.part("banner")).to_contain_text("Computer wins!")
    expect(board.use("Review").status).to_contain_text("Review: ")
    board.press("ArrowRight")
    expect(board.root).to_contain_text("This move stays secret.")
    assert heard(lab) == FIRST


@pytest.mark.integration
def test_two_people_pass_one_board(lab):
    board = show(lab, "game = hw.Game(deal, players={'Ada': None, 'Bo': None})")
    board.click(at(CLOTH[0])).click(at(CLOTH[1]))
    expect(board.part("toast")).to_have_text("Pass the screen to Bo first.")
    assert heard(lab) == FIRST
    board.use("I am Bo").click(at(CLOTH[1]))
    assert heard(lab) == SECOND
    board.press("z", "y")
    assert heard(lab) == set()
    board.press("i")
    assert len(heard(lab) & FIRST) == 2


@pytest.mark.integration
def test_a_game_that_was_autosaved_can_be_resumed_where_none_is(lab):
    view = "class Saving(hw.engine.GameView):\n    saves_secrets = True\n"
    show(lab, f"{view}game = hw.Game(deal, seed={SEED}, view=Saving)").click(at((0, 0)))
    lab.run("game.close()\ngame = hw.Game(deal)")
    lab.run_cell(0)
    lab.board().use("Resume")
    eventually(lambda: lab.value("game.seed, len(game.history)") == (SEED, 1))


@pytest.mark.integration
def test_a_move_is_chosen_a_word_at_a_time(lab):
    board = show(lab, "game = hw.Game(Market())")
    board.use("trade")
    board.use("wood")
    board.use("ore")
    board.use("trade").use("wool").use("Undo").use("trade").press("Backspace")
    board.use("build").press("2")
    board.click(at((0, 0))).click(at((1, 0)))
    assert lab.history() == [
        "('trade', 'wood', 'ore')",
        "('build', 'town', Hex(0, 0))",
        "('build', 'town', Hex(1, 0))",
    ]
