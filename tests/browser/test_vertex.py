import numpy as np
import pytest
from playwright.sync_api import expect

from hexwidgets.games.vertex.art import GROUND, NODE
from hexwidgets.games.vertex.lattice import LATTICES
from tests.browser.pages import eventually, near, shows_the_model

OPENING = "game = vertex.new(markers={(x, x % 2): x % 2 for x in range(-4, 6)})\ngame"


def warmth(color):
    """Positive for amber and negative for azure, measured from the bluish ground."""
    return color[0] - color[2] + 15


@pytest.mark.parametrize("lattice", LATTICES)
def test_from_the_menu_to_a_win_and_a_restart(lab, lattice):
    place = LATTICES[lattice].to_point
    board = lab.show("game = vertex.new()\ngame")
    stage, start = board.stage.bounding_box(), board.button("Start Game").bounding_box()
    for corner, side in ("x", "width"), ("y", "height"):
        assert start[corner] + start[side] / 2 == pytest.approx(
            stage[corner] + stage[side] / 2, abs=9
        )
    board.choose("Board", lattice.title()).use("Start Game")
    for q in range(4):
        board.click(place((q, 0))).click(place((q, 1)))
    expect(board.click(place((2, 1))).part("toast")).to_contain_text("Azure already has 2,1")
    board.click(place((4, 0)))
    assert lab.value("(game.state.winner, game.state.lattice.name)") == (0, lattice)
    expect(board.part("banner")).to_contain_text("Amber wins!")
    assert board.button("Restart").bounding_box()["x"] > stage["x"] + stage["width"]
    assert shows_the_model(lab, board)

    lab.page.mouse.move(0, 0)
    expect(board.part("confetti")).to_have_count(0)
    for _ in range(2):  # The pulse goes on, brightening and dimming.
        eventually(lambda: board.color_at(place((2, 0)))[2] > 115)
        eventually(lambda: board.color_at(place((2, 0)))[2] < 95)
    board.use("Restart")
    assert lab.value("len(game.state.markers)") == 0
    assert near(board.color_at((0, 0)), NODE)


def test_the_tint_and_the_cursor_take_the_colour_of_the_player_to_move(lab):
    board = lab.show(OPENING)
    for node, lit_node, sign in ((2, -1), (3, -1), 1), ((2, 2), (1, 2), -1):
        lab.page.mouse.move(0, 0)
        unlit = board.settle().color_at(lit_node)
        board.hover(node)
        assert board.stage.evaluate("stage => getComputedStyle(stage).cursor") == "none"
        sparks = eventually(lambda: spark_pixels(board))
        assert sign * (sum(sparks[0::4]) - sum(sparks[2::4])) > 0
        eventually(lambda first=sparks: spark_pixels(board) != first)

        hide_sparks = lab.page.add_style_tag(content=".hexw-sparks { visibility: hidden }")
        assert sign * warmth(board.color_at((node[0] + 0.27, node[1]))) > 35
        assert sum(board.color_at(lit_node)) > sum(unlit) + 20
        hide_sparks.evaluate("style => style.remove()")
        board.click(node)


def spark_pixels(board):
    return board.part("sparks").evaluate(
        """canvas => {
            if (!canvas.width) return [];
            const { width, height } = canvas;
            const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
            return [...data.filter((_, i) => data[i | 3] > 40)];
        }"""
    )


def test_the_cursor_asks_for_frames_only_while_it_is_on_the_board(lab):
    board = lab.show(OPENING).hover((2, -1))
    count_requests = """async () => {
        const real = requestAnimationFrame;
        let count = 0;
        window.requestAnimationFrame = f => (count += new Error().stack.includes("blob:"), real(f));
        for (let i = 0; i < 10; i++) await new Promise(resolve => real(resolve));
        window.requestAnimationFrame = real;
        return count;
    }"""
    assert lab.page.evaluate(count_requests) >= 9
    lab.page.mouse.move(0, 0)
    board.settle()
    assert lab.page.evaluate(count_requests) == 0


def test_a_marker_overshoots_while_nodes_fade_in_and_the_camera_glides(lab):
    board = lab.show(OPENING)
    with board.filming() as frames:
        board.click((6, 1))

    def radius(frame):
        steps = np.arange(0, 0.6, 0.01)
        return max((r for r in steps if warmth(frame.color_at((6 + r, 1))) > 80), default=0)

    radii = list(map(radius, frames))
    assert (
        radii[0] == 0
        and max(radii) > radii[-1] + 0.03
        and radii[-1] == pytest.approx(0.41, abs=0.02)
    )
    fading = [frame.opacity_at((7, 1)) for frame in frames if frame.left + frame.width > 7.1]
    assert fading == sorted(fading) and len(set(fading)) > 5 and fading[-1] == 255
    widths = [frame.width for frame in frames]
    assert widths == sorted(widths) and len(set(widths)) > 15
    assert frames[-1].left + frames[-1].width / 2 == pytest.approx(1, abs=0.01)

    with board.filming() as frames:
        board.press("z")
    widths = [frame.width for frame in frames]
    assert widths == sorted(widths, reverse=True) and len(set(widths)) > 10


def test_a_click_during_a_glide_lands_where_the_pointer_is(lab):
    board = lab.show(OPENING)
    before = board.on_screen((5, 2))
    # Stop the page's clock when the glide is about half done.
    board.root.evaluate(
        """root => {
            const real = requestAnimationFrame;
            let [time, frames] = [performance.now(), 12];
            performance.now = () => time;
            const step = () => root.querySelector(".hexw-playing") && frames-- > 0 && (time += 16);
            const tick = () => frames > 0 ? (step(), real(tick)) : (window.frozen = true);
            real(tick);
            window.requestAnimationFrame = callback => real(() => callback(time));
            window.thaw = () => (delete performance.now, window.requestAnimationFrame = real);
        }"""
    )
    try:
        lab.page.mouse.click(*board.on_screen((6, 1)))
        lab.page.wait_for_function("window.frozen", polling=50)
        during = board.on_screen((5, 2))
        assert near(board.frame().color_at((5, 2)), NODE)
        lab.page.mouse.click(*during)
    finally:
        lab.page.evaluate("void thaw()")
    after = board.settle().on_screen((5, 2))
    assert before[0] > during[0] + 10 > after[0] + 20
    assert lab.history() == ["6,1", "5,2"]


def test_the_computer_answers_and_undo_takes_back_the_pair(lab):
    board = lab.show("game = vertex.new(seed=1)\ngame")
    board.choose("Opponent", "Easy").use("Start Game").click((0, 0))
    assert len(lab.history()) == 2 and shows_the_model(lab, board)
    board.use("Undo")
    assert lab.history() == []


def test_five_thousand_markers_can_be_played_on(lab):
    markers = "{(x, y): (x // 2 + y) % 2 for x in range(100) for y in range(50)}"
    board = lab.show(f"game = vertex.new(markers={markers})\ngame").click((50, -1))
    assert lab.history() == ["50,-1"]
    assert warmth(board.frame().color_at((50, -1))) > 60
    assert near(board.color_at((10, -8)), GROUND)


def test_review_marks_the_better_move_and_play_goes_on_from_there(lab):
    board = lab.show(
        "game = vertex.new(markers={(0, 0): 0, (1, 0): 0, (2, 0): 0, (0, 1): 1, (2, 2): 1})\n"
        "for move in (3, 3), (3, 0), (4, 0), (-1, 0): game.play(move)\ngame"
    )
    board.button("Review").click()
    expect(board.status).to_contain_text("Review: 1 ")
    better = lab.value("tuple(game.review()[0].better)")
    red, green, _ = board.settle().color_at(better)
    assert green > red + 30
    board.use("Try again from here").click(better)
    assert lab.history() == ["{},{}".format(*better)]


def test_a_long_name_stays_on_its_card_and_a_pointed_at_button_stays_readable(lab):
    board = lab.show(
        "game = vertex.new(row=3, players={'W' * 60: None, 'Bo': None})\n"
        "for cell in (0, 0), (0, 1), (1, 0), (1, 1), (2, 0): game.play(cell)\n"
        "game"
    )
    card = board.part("readout").first
    name, room = card.locator(".hexw-small").bounding_box(), card.bounding_box()
    assert room["x"] <= name["x"] and name["width"] <= room["width"]

    button = board.part("banner").locator(".hexw-primary")
    button.hover()
    box = button.bounding_box()
    inside = {"x": box["x"] + 8, "y": box["y"] + 6, "width": box["width"] - 16, "height": 20}
    darkest, lightest = board.screenshot(inside).convert("L").getextrema()
    assert lightest - darkest > 120
