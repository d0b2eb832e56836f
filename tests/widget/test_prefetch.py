"""What is sent ahead of a click or a hover, held against what the real input then sends."""

import json
import re

import pytest
from ipycanvas.canvas import COMMANDS

import hexwidgets as hw
from hexwidgets import lessons
from hexwidgets.games import stack, unscramble, vertex
from tests.widget.page import Page

at = hw.Layout("flat", size=1).to_pixel
STYLE = {COMMANDS[name] for name in ("set", "switchCanvas", "sleep", "putImageData")}


def sent(page, action, **labels):
    """The headers of the batches that have these labels, and their drawing commands."""
    page.headers.clear()
    page.batches.clear()
    action()
    headers, commands = [], []
    for header, buffers in zip(page.headers, page.batches, strict=True):
        if labels.items() <= (header | header.get("ahead", {})).items():
            headers.append(header)
            commands += [each for each in json.loads(buffers[0]) if each[0] not in STYLE]
    return headers, commands


def anonymous(commands):
    """As text, without the ids that differ from board to board."""
    return re.sub(r"IPY_MODEL_\w+", "", str(commands))


def prefetch(page, point, trigger):
    return sent(
        page, lambda: page.send(type="Prefetch", points=[list(point)], token="t"), trigger=trigger
    )


@pytest.mark.parametrize(
    ("make", "point", "button"),
    [
        (lambda: unscramble.new("koi", 4, 4, seed=1), at((1, 1)), "left"),
        (lambda: unscramble.new("koi", 4, 4, seed=1), at((2, 2)), "right"),
        (lambda: stack.new(seed=1, board={(0, 3): 8}, queue=[2]), at((0, 3)), "left"),
        (lambda: vertex.new(markers={(0, 0): 0, (1, 1): 1}), (1, 0), "left"),
    ],
)
def test_an_opening_is_what_the_click_then_starts_with(make, point, button):
    game = make()
    page = Page(game.widget)
    prefetch(page, point, button)  # Any images go first.
    before = game.to_json(), page.overlay.scene
    [header], ahead = prefetch(page, point, button)
    assert (game.to_json(), page.overlay.scene) == before
    assert page.messages[-2]["type"] == "Prefetched"
    headers, real = sent(page, lambda: page.click(point, button), opening=True)
    assert len(game.history) == 1 and header["render_id"] == headers[0]["render_id"]
    assert ahead == real != []


@pytest.mark.parametrize("preset", ["easy", "normal", "hard"])
def test_stack_sends_nothing_ahead_that_depends_on_its_seed(preset):
    ahead, real = set(), set()
    for seed in range(6):
        game = stack.new(preset, seed=seed, board={(0, 3): 3}, queue=[2, 2, 2], meter_size=1)
        page = Page(game.widget)
        ahead.add(anonymous(prefetch(page, at((0, 3)), "left")[1]))
        real.add(anonymous(sent(page, lambda page=page: page.click(at((0, 3))))[1]))
    assert len(ahead) == 1 < len(real) and ahead != {"[]"}


def test_nothing_is_sent_ahead_for_a_refused_move_another_seat_or_a_game_of_ones_own():
    full = Page(stack.new("hard", board={(0, 3): 8}, queue=[7]).widget)
    waiting = Page(vertex.new(markers={(0, 0): 0, (1, 1): 1}).widget_for(1))
    own = Page(hw.Game(lessons.Connect(3)).widget)
    for page, point in (full, at((0, 3))), (waiting, (1, 0)), (own, at((1, 1))):
        assert prefetch(page, point, "left") == ([], [])
        assert not page.board.error and not page.board.message
    assert waiting.overlay.scene["prefetch"] is own.overlay.scene["prefetch"] is None


@pytest.mark.parametrize(
    "make",
    [
        lessons.Coordinates,
        lessons.Distance,
        lessons.GameTree,
        lessons.Lines,
        lessons.Neighbors,
        lessons.Ranges,
        lessons.Sight,
        lessons.Symmetries,
        lessons.Wraparound,
        lambda: lessons.explore(lambda cell: -cell),
    ],
)
def test_an_explorers_answer_is_what_the_hover_then_shows(make):
    explorer = make()
    page, spot = Page(explorer.widget), explorer.hotspots()[1]
    before, epoch = repr(explorer), page.overlay.scene["epoch"]
    [header], ahead = prefetch(page, spot.center, "hover")
    assert repr(explorer) == before
    _, real = sent(page, lambda: page.send(type="Hover", point=list(spot.center), button=None))
    assert ahead == real != [] and header["ahead"]["controls"] == page.overlay.controls
    assert page.overlay.scene["epoch"] == epoch


def test_any_other_change_puts_answers_out_of_date():
    explorer = lessons.Distance()
    page = Page(explorer.widget)
    epochs = [page.overlay.scene["epoch"]]
    for change in (
        lambda: page.click(at((1, 1)), "right"),
        lambda: explorer.widget.press("Pointy"),
        lambda: page.send(type="Stage", size=[300, 200], density=2, fresh=False),
    ):
        change()
        epochs.append(page.overlay.scene["epoch"])
    assert epochs == sorted(set(epochs))


def test_a_function_that_fails_on_a_cell_is_reported_only_when_the_pointer_gets_there():
    page = Page(lessons.explore(lambda cell: 1 // cell.q).widget)
    assert prefetch(page, at((0, 0)), "hover") == ([], []) and not page.board.error
    page.send(type="Hover", point=[0, 0], button=None)
    assert "ZeroDivisionError" in page.board.error
