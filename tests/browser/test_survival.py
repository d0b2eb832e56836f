"""Whatever a classroom does, the board ends on the model's position."""

import itertools

import pytest
from playwright.sync_api import expect

import hexwidgets as hw
from tests.browser.pages import at, eventually, near, shows_the_model

pytestmark = pytest.mark.integration

PUZZLE = "game = unscramble.new(seed=1)\ngame"
LIGHTS = """
from dataclasses import dataclass

@dataclass(frozen=True)
class Lights(hw.State):
    lit: tuple = ()

    def legal_moves(self):
        return hw.hexagon(1)

    def after(self, cell):
        return Lights((*self.lit, cell))

    def draw(self, picture):
        picture.cells(hw.hexagon(1)).cells(self.lit, fill="gold")
        if len(self.lit) == 1:
            {fault}

game = hw.Game(Lights())
game
"""
# Holds the game's lock until a file appears, as a long search would.
HOLD = """
import os, time
with game.lock:
    open("holding", "w").close()
    while os.path.exists("holding"):
        time.sleep(0.02)
"""


@pytest.fixture
def busy_kernel(lab, server):
    """A function that starts a long cell, and returns a function that ends it."""
    flag = server.root / "holding"

    def start():
        lab.start(HOLD)
        eventually(flag.exists)
        return flag.unlink

    yield start
    flag.unlink(missing_ok=True)


def click_quickly(board, points):
    for place in [board.on_screen(point) for point in points]:
        board.page.mouse.click(*place)


def test_twenty_fast_clicks_are_applied_in_order(lab):
    board = lab.show(PUZZLE)
    cells = list(itertools.product(range(1, 6), range(2, 6)))
    click_quickly(board, map(at, cells))
    assert shows_the_model(lab, board)
    assert lab.history() == [f"ring {q},{r} cw" for q, r in cells]


def test_while_another_cell_runs_hover_works_and_clicks_are_kept(lab, busy_kernel):
    board = lab.show(PUZZLE)
    finish = busy_kernel()
    click_quickly(board, [at((2, 2))])
    lab.page.keyboard.press("2")
    click_quickly(board, [at((5, 5))])
    expect(board.part("hover-caption")).to_have_text("ring 5,5")
    expect(board.part("news")).to_contain_text("Waiting for the kernel")
    finish()
    assert shows_the_model(lab, board) and lab.history() == ["ring 2,2 cw", "even 5,5 cw"]
    expect(board.part("news")).to_be_empty()


def test_a_stack_tile_that_was_never_seen_is_not_played(lab, busy_kernel):
    board = lab.show("game = stack.new('classic', queue=[9, 9, 9, 9])\ngame")
    finish = busy_kernel()
    click_quickly(board, [at((q, 0)) for q in range(-2, 2)])
    finish()
    expect(board.part("toast")).to_contain_text("before you could see its tile")
    assert shows_the_model(lab, board) and lab.history() == ["-2,0", "-1,0", "0,0"]


def test_a_click_on_the_computers_turn_is_refused(lab, server):
    board = lab.show(
        "import os, time\n"
        "def slow(state):\n"
        "    while not os.path.exists('answer'):\n"
        "        time.sleep(0.02)\n"
        "    return (1, 1)\n"
        "game = vertex.new(opponent=slow)\ngame"
    ).use("Start Game")
    try:
        click_quickly(board, [(0, 0)])
        expect(board.status).to_have_text("The computer is thinking…")
        eventually(lambda: board.frame().color_at((0, 0))[0] > 200)
        click_quickly(board, [(1, 0)])
    finally:
        (server.root / "answer").touch()
    expect(board.part("toast")).to_contain_text("during the computer's turn")
    assert shows_the_model(lab, board) and lab.history() == ["0,0", "1,1"]


@pytest.mark.parametrize("change", ["game.undo()", "game.restart()", "game.play('odd 4,4 cw')"])
def test_a_change_during_an_animation_or_during_watch(lab, change):
    board = lab.show("game = unscramble.new(seed=1, scramble=300, operators=['ring', 'odd'])\ngame")
    lab.run(f"game.play('ring 2,2 cw'); {change}")
    expect(board.status).to_have_text(lab.value("game.widget.status"))
    assert shows_the_model(lab, board)
    board.use("More").button("Watch").click()
    eventually(lambda: len(lab.history()) > 3)
    lab.run(change)
    if "play" in change:  # A move does not end Watch, but going back does.
        board.button("Watch").click()
    expect(board.button("Watch")).to_have_attribute("aria-pressed", "false")
    assert shows_the_model(lab, board)


def test_a_script_of_many_moves_ends_on_the_models_position(lab):
    board = lab.show(PUZZLE)
    lab.run("for move in game.legal_moves()[::2] * 3: game.play(move)")
    expect(board.status).to_contain_text("1062 moves")
    assert shows_the_model(lab, board)


def test_a_hidden_tab_keeps_up_without_display_frames(lab):
    board = lab.show(PUZZLE)
    # Headless Chromium never hides a tab, so do to the page what hiding does.
    lab.page.evaluate(
        """() => {
            window.realFrame = requestAnimationFrame;
            window.requestAnimationFrame = () => 0;
            Object.defineProperty(document, "hidden", { value: true, configurable: true });
        }"""
    )
    try:
        start = board.frame()
        lab.run("for q in range(1, 6): game.play(f'ring {q},3 cw')")
        eventually(lambda: "5 moves" in board.status.text_content())
        eventually(lambda: board.stage.get_attribute("aria-busy") == "false")
        hidden = board.frame()
    finally:
        lab.page.evaluate("void (delete document.hidden, requestAnimationFrame = realFrame)")
    assert not hidden.same_as(start) and hidden.same_as(board.frame())
    assert shows_the_model(lab, board)


def test_ten_boards_do_not_disturb_each_other(lab):
    lab.show("games = [unscramble.new(None, 3, 3, scramble=0) for _ in range(10)]\ndisplay(*games)")
    boards = [lab.board(index) for index in range(10)]
    start = boards[0].frame()
    for index in 2, 7:
        boards[index].settle().click(at((1, 1)))
    assert lab.value("[len(game.history) for game in games]") == [0, 0, 1, 0, 0, 0, 0, 1, 0, 0]
    changed = [index for index, board in enumerate(boards) if not board.frame().same_as(start)]
    assert changed == [2, 7]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("picture.circle((float('nan'), 0), 1)", "finite numbers"),
        ("picture.circle((0, 0), -1)", "radius must be at least 0"),
        ("picture.cells([(0, 0)], fill='goldd')", "'goldd' is not a colour"),
        ("1 / 0", "ZeroDivisionError"),
    ],
)
def test_a_students_faulty_draw_shows_its_error_and_spoils_no_board(lab, fault, message):
    board = lab.show(LIGHTS.format(fault=fault), "other = stack.new(queue=[9])\nother")
    expect(board.click(at((0, 0))).part("error")).to_contain_text(message)
    lab.run("game.play((1, 0))")
    eventually(lambda: near(board.frame().color_at(at((1, 0))), "gold"))
    other = lab.board(1)
    empty = other.frame()
    assert not other.click(at((0, 0))).frame().same_as(empty)


def test_download_and_open(lab, tmp_path):
    board = lab.show(PUZZLE).click(at((2, 2))).click(at((4, 4))).use("Undo")
    shown, file = board.frame(), board.download()
    assert (len(hw.load(file).history), len(hw.load(file).undone)) == (1, 1)
    (cut := tmp_path / "cut.json").write_bytes(file.read_bytes()[:200])
    board.use("New game").click(at((3, 3))).upload("Open", cut)
    expect(board.part("toast")).to_contain_text("cut off")
    assert lab.history() == ["ring 3,3 cw"]
    board.upload("Open", file)
    eventually(lambda: board.frame().same_as(shown))
    assert lab.history() == ["ring 2,2 cw"]


def test_a_game_outlives_a_reload_and_then_its_kernel(open_notebook):
    notebook = open_notebook()
    shown = notebook.show("game = unscramble.new()\ngame").click(at((2, 2))).frame()
    notebook.reload()
    board = notebook.board()
    assert board.frame().same_as(shown)
    shown = board.click(at((5, 5))).frame()
    assert shows_the_model(notebook, board)

    notebook.restart_kernel()
    expect(board.part("news")).to_contain_text("The kernel has stopped")
    assert list(map(str, hw.load(board.download()).history)) == ["ring 2,2 cw", "ring 5,5 cw"]

    notebook.command("notebook:run-all-cells")
    board = notebook.board()
    expect(board.button("Resume")).to_be_visible()
    assert notebook.history() == []
    board.use("Resume")
    eventually(lambda: board.frame().same_as(shown))
    assert notebook.history() == ["ring 2,2 cw", "ring 5,5 cw"]


def test_a_state_that_cannot_draw_at_all_says_so(lab):
    lab.run_cells(LIGHTS.format(fault="pass").replace("def draw", "def misspelled"))
    expect(lab.page.locator(".hexw-error")).to_contain_text("needs a draw")
    lab.board()
    assert not lab.errors
