import io
import math
import random
from dataclasses import dataclass

import numpy as np
import pytest
from IPython.core.formatters import DisplayFormatter
from PIL import Image

import hexwidgets as hw
from hexwidgets import lessons, testing
from hexwidgets.drawing import Animation
from hexwidgets.engine import GameView
from hexwidgets.games import stack, unscramble, vertex
from hexwidgets.testing import assert_drawn, describe
from tests.widget.page import Page


@dataclass(frozen=True)
class Walk(hw.State):
    at: hw.Hex = hw.Hex(0, 0)  # noqa: RUF009

    def legal_moves(self):
        return self.at.neighbors()

    def after(self, cell):
        return Walk(cell)

    def draw(self, picture):
        picture.cells(hw.hexagon(2)).circle(picture.layout.to_pixel(self.at), 0.5, "red")


def fail(*_):
    raise KeyError("broken")


def broken(method):
    """A game whose view works until the first move, or until it is asked for one."""
    working = getattr(GameView, method)

    def failing(view, *arguments):
        return fail() if view.game.history or method == "move_at" else working(view, *arguments)

    return hw.Game(Walk(), view=type("Broken", (GameView,), {method: failing}))


def displayed(thing):
    return DisplayFormatter().format(thing)[0]


@pytest.fixture
def strict():
    testing.strict()
    yield
    testing.strict(False)


def test_without_strict_mode_the_text_has_no_description():
    game, picture = hw.Game(Walk()), hw.Picture().cells([(0, 0)])
    testing.strict()
    testing.strict(False)
    assert displayed(game)["text/plain"] == repr(game)
    assert displayed(game.widget)["text/plain"] == repr(game.widget)
    assert displayed(picture) == {"text/plain": ".", "image/svg+xml": picture._repr_svg_()}


@pytest.mark.parametrize(
    "make",
    [
        lambda: stack.new(seed=1),
        lambda: unscramble.new(seed=1, numbers=True).widget,
        lambda: vertex.new().widget_for(0),
        lambda: lessons.Coordinates(),
        lambda: lessons.Workbook("distance").quiz,
        lambda: hw.Picture().heatmap({cell: cell.q * 41 + cell.r for cell in hw.hexagon(20)}),
    ],
)
def test_the_words_are_few_and_behind_a_picture(strict, make):
    thing = make()
    data, words = displayed(thing), describe(thing)
    assert words in data["text/plain"] and "Drawn from" not in repr(thing)
    assert len(words) < 2000 and len(words.splitlines()) < 25
    assert {kind for kind in data if "widget" not in kind} == {"text/plain", "image/png"}


@pytest.mark.parametrize("method", ["move_at", "picture", "animate", "hotspots", "status", "tools"])
def test_scripted_input_raises_what_a_board_would_only_show(strict, method):
    with pytest.raises(KeyError, match="broken"):
        broken(method).widget.click((1, 0))


def test_a_late_frame_a_hover_a_button_and_an_observer_raise_too(strict):
    class Late(GameView):
        hover = fail

        def animate(self, *_):
            return [Animation(1, lambda t: fail() if t == 1 else hw.Picture())]

    game = hw.Game(Walk(), view=Late)
    board, observed = game.widget, hw.Game(Walk())
    observed.observe(fail)
    for act in (
        lambda: game.play((1, 0)),
        lambda: board.hover((0, 0)),
        lambda: board.press("Undo"),
        lambda: observed.play((1, 0)),
    ):
        with pytest.raises(KeyError, match="broken"):
            act()


def test_a_persons_click_still_shows_its_error_under_the_board(strict):
    board = broken("move_at").widget
    Page(board).click(hw.Layout("flat", size=1).to_pixel((1, 0)))
    assert "KeyError: 'broken'" in board.error


def test_a_refusal_is_displayed_and_not_raised(strict):
    board = hw.Game(Walk()).widget
    board.click((2, 0))
    assert board.message and f"Refused: {board.message}" in displayed(board)["text/plain"]


def test_an_animation_is_part_of_the_display(strict):
    def after_a_move(speed):
        def animate(*_):
            return [Animation(1, lambda t: hw.Picture().circle((t**speed, 0), 1, "red"))]

        game = hw.Game(Walk(), view=type("Moving", (GameView,), {"animate": animate}))
        game.play((1, 0))
        return displayed(game)["text/plain"]

    assert after_a_move(1) == after_a_move(1) != after_a_move(2)


def test_order_counts_only_where_shapes_cover_each_other():
    cells = list(hw.hexagon(3))

    def board(order):
        picture = hw.Picture()
        for cell in order:
            picture.cells([cell], fill=["red", "green", "blue"][(cell.q - cell.r) % 3])
        return picture

    assert describe(board(cells)) == describe(board(random.Random(1).sample(cells, len(cells))))
    on_top = board(cells).circle((0, 0), 0.5, "gold")
    hidden = hw.Picture().circle((0, 0), 0.5, "gold").add(board(cells))
    assert describe(on_top) != describe(hidden)


@pytest.mark.parametrize("x", [0.0, 0.125, 0.005, -0.00005, 2.5, math.sqrt(3)])
def test_the_last_bits_of_a_number_do_not_count(x):
    words = [
        describe(hw.Picture().circle((x + error, 0), 1, "red")) for error in (0, 1e-14, -1e-14)
    ]
    assert len(set(words)) == 1
    assert describe(hw.Picture().circle((x + 0.001, 0), 1, "red")) not in words


def test_an_image_is_known_by_its_look_and_not_by_its_bits():
    pixels = np.zeros((96, 96, 3), np.uint8)
    pixels[:45], pixels[45:, :45] = (200, 30, 30), (128, 128, 128)
    image = Image.fromarray(pixels)
    image.save(jpeg := io.BytesIO(), "JPEG", quality=95, subsampling=0)
    exact, decoded, mirrored = (
        describe(hw.Picture().sprite(each, (0, 0), 2))
        for each in (image, Image.open(jpeg), Image.fromarray(pixels[:, ::-1]))
    )
    assert Image.open(jpeg).tobytes() != image.tobytes()
    assert exact == decoded != mirrored
    assert "#c22 #c22 #c22 /" in exact


def test_a_change_past_the_end_of_a_long_line_is_seen():
    values = {cell: cell.q * 11 + cell.r for cell in hw.hexagon(5)}
    pictures = (hw.Picture().cells(values, label=each) for each in (values, values | {(0, 5): 6}))
    assert len(set(map(describe, pictures))) == 2


def changed_cells(tmp_path, before, after):
    """What `assert_drawn` says first, when it expects one picture and gets another."""
    (file := tmp_path / "map.txt").write_text(describe(before), "utf-8")
    with pytest.raises(AssertionError) as failure:
        assert_drawn(after, file)
    return str(failure.value).partition("The drawing")[0]


@pytest.mark.parametrize("layout", ["flat", "pointy"])
def test_the_changed_cells_of_a_large_board_are_named(tmp_path, layout):
    cells = [cell + (-3000, 700) for cell in hw.hexagon(6)]
    one = random.Random(layout).choice(cells[20:-20])
    other = next(cell for cell in one.neighbors() if cell in cells)

    def board(cells=cells, gold=(), long=()):
        fills = {c: "gold" if c in gold else (c.q % 7 * 30, c.r % 5 * 50, 0) for c in cells}
        return hw.Picture(layout).cells(cells, fills, label=lambda c: "long" if c in long else "a")

    def piece_on(cell):
        return board().circle(hw.Layout(layout, size=1).to_pixel(cell), 0.5, "navy")

    for after in board(gold=[one]), board(long=[one]), board(set(cells) - {one}), piece_on(one):
        assert changed_cells(tmp_path, board(), after) == f"The board changed at {tuple(one)}. "
    both = "{}, {}".format(*sorted(map(tuple, [one, other])))
    assert both in changed_cells(tmp_path, piece_on(one), piece_on(other))
    assert changed_cells(tmp_path, board(), board(gold=cells)) == ""


def test_a_seed_that_draws_nothing_is_left_out():
    games = (unscramble.new(width=3, height=2, scramble=0, seed=seed) for seed in (1, 2))
    assert len(set(map(describe, games))) == 1


def test_assert_drawn_writes_once_and_then_compares(tmp_path):
    file, game = tmp_path / "drawn" / "walk.txt", hw.Game(Walk())
    with pytest.raises(AssertionError, match="was missing"):
        assert_drawn(game.picture(), file)
    kept = b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b" \r\n")
    file.write_bytes(kept)
    assert_drawn(game.picture(), file)
    game.play((1, 0))
    with pytest.raises(AssertionError) as failure:
        assert_drawn(game.picture(), file)
    _, old, new = str(failure.value).splitlines()
    assert old.startswith("- 1 circle #ff0000 radius 0.5 on (0, 0)")
    assert new.startswith("+ 1 circle #ff0000 radius 0.5 on (1, 0)")
    assert file.read_bytes() == kept


def test_bad_input_is_named(tmp_path):
    with pytest.raises(TypeError, match="expected a picture"):
        describe(Walk())
    with pytest.raises((TypeError, ValueError), match="on must be"):
        testing.strict("off")
    hw.Picture().save(png := tmp_path / "board.png")
    with pytest.raises(ValueError, match="not text"):
        assert_drawn(hw.Picture(), png)


def test_a_quizs_still_shows_its_question():
    def still(prompt):
        def only(dice):
            return lessons.ShortAnswer(prompt, 1, hw.Picture().cells(hw.hexagon(1)))

        return displayed(lessons.Workbook([only], title="Homework").quiz)["image/png"]

    assert still("How many?") == still("How many?") != still("How far? " * 500)
