"""A slip of the hand costs no game and no answer."""

import csv

from PIL import Image
from playwright.sync_api import expect

import hexwidgets as hw
from tests.browser.pages import at, eventually

PUZZLE = "game = unscramble.new(seed=1)\ngame"
WORKBOOK = "from hexwidgets import lessons\nwork = lessons.Workbook('coordinates')"


def tap_twice(board, point, seconds_apart):
    """With the times written on the events, so that a busy machine changes nothing."""
    x, y = board.on_screen(point)
    mouse = board.page.context.new_cdp_session(board.page)
    now = board.page.evaluate("Date.now() / 1000")
    for timestamp in now - seconds_apart, now:
        for kind in "mousePressed", "mouseReleased":
            event = {"type": kind, "x": x, "y": y, "button": "left", "timestamp": timestamp}
            mouse.send("Input.dispatchMouseEvent", event)
        board.settle()


def test_keys_go_to_the_board_after_a_list_or_the_seed_box(lab):
    board = lab.show(PUZZLE)
    board.root.get_by_label("Level").focus()
    board.choose("Level", "Warm-up").press("4", "k")
    assert lab.value("game.setup.level.name, game.view.operator") == ("Warm-up", "triad")
    board.hover(at((2, 2))).press("ArrowDown")
    board.reach(board.root.get_by_label("Seed")).fill("1 234")
    board.hover(at((2, 1))).press("5", "Enter").hover(at((2, 2))).press("2", "f")
    eventually(lambda: lab.page.evaluate("!!document.fullscreenElement"))
    lab.page.keyboard.press("f")
    eventually(lambda: not lab.page.evaluate("!!document.fullscreenElement"))
    assert lab.value("game.setup.level.name, game.view.operator") == ("Warm-up", "even")
    board.use("New game").hover(at((2, 2))).press("Enter")
    assert lab.history() == ["even 2,2 cw"]


def test_a_double_tap_plays_once(lab):
    board = lab.show("game = stack.new(queue=[1, 2, 3, 1])\ngame")
    tap_twice(board, at((0, 3)), 0.12)
    assert lab.history() == ["0,3"]
    tap_twice(board, at((1, 2)), 0.3)
    assert lab.history() == ["0,3", "1,2", "1,2"]
    board = lab.show("game = vertex.new(markers={(0, 0): 0})\ngame")
    tap_twice(board, (1.25, 0), 0.35)
    assert lab.history() == ["1,0"]


def test_the_list_resumes_and_deletes(lab):
    board = lab.show(PUZZLE).click(at((2, 2))).click(at((4, 4)))
    cards = board.use("Saved games").part("saved-card")
    expect(cards.locator("img")).to_have_count(1)
    board.use("New game").use("Close the list").click(at((3, 3))).use("Saved games")
    expect(cards.locator("b")).to_have_text(["1 move", "2 moves"])
    cards.nth(1).locator(".hexw-saved-open").click()
    eventually(lambda: lab.history() == ["ring 2,2 cw", "ring 4,4 cw"])
    board.settle().use("Saved games")
    expect(cards.locator("b")).to_have_text(["1 move", "2 moves"])  # Opening moved nothing.
    cards.nth(0).get_by_role("button", name="Delete").click()
    expect(cards.locator("b")).to_have_text(["2 moves"])
    board.use("Delete all").use("Keep them").use("Delete all").use("Delete everything")
    expect(cards).to_have_count(0)


def test_full_storage_is_said_and_play_goes_on(lab):
    board = lab.show(PUZZLE)
    lab.page.evaluate(
        """() => {
            window.realPut = IDBObjectStore.prototype.put;
            const full = new DOMException("", "QuotaExceededError");
            IDBObjectStore.prototype.put = () => { throw full };
        }"""
    )
    try:
        expect(board.click(at((2, 2))).part("toast")).to_contain_text("nothing is being kept")
        assert len(hw.load(board.click(at((3, 3))).download()).history) == 2
    finally:
        lab.page.evaluate("void (IDBObjectStore.prototype.put = realPut)")


def test_a_photo_stays_in_the_list_of_pictures(lab, tmp_path):
    Image.radial_gradient("L").save(photo := tmp_path / "mine.png")
    board = lab.show(PUZZLE)
    board.upload("Use my photo", photo)
    expect(board.root.get_by_label("Picture")).to_have_value("Your photo")
    board.choose("Picture", "Koi").choose("Picture", "Your photo")
    assert lab.value("type(game.setup.source).__name__") == "Photo"


def test_typing_in_the_quiz_and_running_the_first_cell_again(lab):
    quiz = lab.show(WORKBOOK, "work.quiz", "work.summary")
    quiz.root.get_by_label("Name").fill("Ada Quill")
    quiz.press("Enter").use("3")
    right = lab.value("str(work.questions[work.quiz.name].answer)")
    box = quiz.root.get_by_label("Answer 3")
    box.fill(right)
    expect(quiz.use("Hint").use("4").use("3").root.get_by_label("Answer 3")).to_have_value(right)
    box.press("Enter")
    expect(quiz.status).to_contain_text("Right!")
    expect(quiz.press("n").button("4")).to_have_attribute("aria-pressed", "true")

    lab.run_cell(0)
    expect(quiz.part("menu")).to_contain_text("Run this cell again")
    lab.run_cell(2)
    summary = lab.board(1)
    summary.root.get_by_label("Name").press_sequentially("Ada Quill")
    expect(summary.press("Enter").status).to_contain_text("1 of 10 right")
    with summary.download("Download results").open(encoding="utf-8-sig") as file:
        assert {row["student"] for row in csv.DictReader(file)} == {"Ada Quill"}


BOX_AND_BUTTONS = """
from hexwidgets.widget import Button, Entry, View

class Form(View):
    heard = []

    def draw(self):
        return hw.Picture().cells([(0, 0)])

    def controls(self):
        box = Entry("Answer", self.heard.append, takes_typing=True)
        return [box, Button("Third", lambda: self.heard.append("pressed"), key="3")]

form = Form()
form"""


def test_typing_over_the_board_goes_to_the_box_that_takes_it(lab):
    board = lab.show(BOX_AND_BUTTONS).hover(at((0, 0)))
    board.press("1", "3", "Enter").stage.focus()
    board.press("f", "3", "Enter")
    assert lab.value("form.heard") == ["13", "f3"]
    assert board.button("Third").get_attribute("aria-keyshortcuts") is None
