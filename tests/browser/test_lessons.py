import csv
import re

import pytest
from playwright.sync_api import expect

import hexwidgets as hw
from hexwidgets import lessons

at = hw.Layout().to_pixel
IMPORT = "from hexwidgets import lessons\n"
WORKBOOK = IMPORT + "work = lessons.Workbook('coordinates', 'Ada')\n"
QUIZ = "work.ask('find_cells', 'name_the_cell', 'same_s')"


def test_an_explorer_follows_the_mouse_and_keeps_the_cell_clicked(lab):
    board = lab.show(IMPORT + "ruler = lessons.Distance()\nruler")
    board.click(at((2, 0))).hover(at((0, 3)))
    expect(board.part("code")).to_contain_text("B = (0, 3, −3)")
    board.use("Pointy")
    assert lab.value("(tuple(ruler.cell), ruler.distance, ruler.orientation)") == (
        (2, 0),
        4,
        "pointy",
    )
    assert board.root.bounding_box()["height"] <= 480


def test_movement_while_the_kernel_is_busy_builds_no_backlog(lab):
    board = lab.show(
        IMPORT + "heard = []\n"
        "class Counted(lessons.Pixels):\n"
        "    def hover(self, pointer):\n"
        "        heard.append(pointer)\n"
        "        super().hover(pointer)\n"
        "pixels = Counted()\n"
        "pixels"
    )
    # A hundred movements in one task: no answer from the kernel can come between them.
    board.stage.evaluate(
        """(stage, [x, y]) => {
            for (let left = 99; left >= 0; left--) {
                const place = { clientX: x - left, clientY: y, pointerType: "mouse" };
                stage.dispatchEvent(new PointerEvent("pointermove", place));
            }
        }""",
        board.on_screen((1, 0.5)),
    )
    expect(board.root.get_by_role("slider").first).to_have_value("40")
    assert lab.value("len(heard)") <= 2


def test_a_drag_paints_walls_and_the_search_plays_round_them(lab):
    board = lab.show(IMPORT + "maze = lessons.Paths()\nmaze")
    board.use("Clear").choose("Search", "A*").hover(at((0, -1)))
    lab.page.mouse.down()
    board.hover(at((0, 1)))
    lab.page.mouse.up()
    board.press("p")
    expect(board.status).to_contain_text("Found a path")
    assert lab.value("sorted(map(tuple, maze.walls))") == [(0, -1), (0, 0), (0, 1)]
    assert lab.value("len(maze.path)") == 8


def test_answering_resuming_and_handing_in(lab):
    board = lab.show(WORKBOOK + QUIZ)
    for cell in (-2, 2), (3, -1), (0, 1):
        board.click(at(cell))
    board.use("Check")
    expect(board.root).to_contain_text("2 of your 3 cells are right")
    board.click(at((0, 1))).click(at((2, -3))).press("c", "n")
    board.root.get_by_label("Answer 3").fill("(2, 1)")
    board.press("Enter")
    expect(board.status).to_have_text("Right! That makes 2 of 3.")

    lab.run(f"{QUIZ}.close()")
    lab.command("notebook:run-all-cells")
    expect(lab.board().status).to_have_text("Right! That makes 2 of 3.")

    with lab.show("work.summary").download("Download results").open(encoding="utf-8-sig") as file:
        rows = [(row["score"], row["attempts"]) for row in csv.DictReader(file)]
    assert rows[1:4] == [("1", "2"), ("1", "1"), ("0", "0")]


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_sheet_prints_on_one_page(browser, tmp_path, paper):
    sheet, key = lessons.worksheet(list(lessons.TOPICS), tmp_path / "all.html")
    page = browser.new_page()
    for file in sheet, key, lessons.hex_paper(tmp_path / "paper.html"):
        count = file.read_text("utf-8").count("<section>")
        page.goto(file.as_uri())
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == count
    page.close()


def test_the_game_tree_is_walked_by_mouse_and_a_bot_is_downloaded(lab):
    board = lab.show(
        IMPORT + "tree = lessons.GameTree()\ntree",
        "def first(state):\n    return state.legal_moves()[0]\nlessons.BotFile(first, 'Zoë')",
    )
    board.use("Minimax").click((0, 5))
    expect(board.part("code")).to_contain_text("min(1, 1, 1, 1)")
    with lab.page.expect_download() as download:
        lab.page.get_by_text("Download Zoë.py").click()
    assert download.value.suggested_filename == "Zoë.py"
    assert download.value.path().read_text("utf-8").endswith("bot = first\n")
