import gc
import weakref

import ipywidgets
import pytest

import hexwidgets as hw
from hexwidgets.drawing import Animation
from hexwidgets.engine import GameView
from hexwidgets.games import stack, unscramble, vertex
from hexwidgets.widget import Hotspot, View, aiming
from tests.engine.examples import Lights
from tests.widget.page import Page


def test_hover_click_and_press_take_the_path_of_real_input():
    game = hw.Game(Lights())
    board = game.widget
    board.hover((1, 0))
    assert game.view.hovered == (1, 0) and board.caption == "1,0"
    board.click((7, 7))
    assert board.message == "'7,7' is not a legal move here." and game.history == ()
    board.press("Enter")
    assert game.history == ((1, 0),) and board.message == ""
    board.press("z")
    board.press("Undo")
    assert game.history == () and board.message == "Undo is not possible now."
    with pytest.raises(ValueError, match="'Undo'"):
        board.press("Unod")
    with pytest.raises(ValueError, match="button must be"):
        board.click((0, 0), button="middle")


def boards_for_the_keyboard():
    for shape in "parallelogram", "rectangle":
        for operator in "ring", "triad":
            yield unscramble.new(None, 6, 5, shape, operators=[operator])
    yield stack.new()
    for lattice in "square", "hex":
        yield vertex.new(lattice, markers={(0, 0): 0, (1, 0): 1, (1, 1): 0, (9, -4): 1})


@pytest.mark.parametrize("game", list(boards_for_the_keyboard()))
def test_the_arrow_keys_reach_every_hotspot(game):
    hotspots = game.view.hotspots()
    reached, queue = {hotspots[0].center}, [hotspots[0].center]
    for here in queue:
        steps = {aiming.toward(hotspots, here, arrow, here) for arrow in aiming.ARROWS}
        queue += steps - reached
        reached |= steps
    assert reached == {spot.center for spot in hotspots}


def said_at(game, cell, *keys):
    """Put the keyboard's cursor on a cell, press keys, and return what a screen reader hears."""
    board = game.widget
    board.hover(hw.Hex(*cell) + (0, -1))
    for key in "ArrowDown", *keys:
        board.press(key)
    return board.spoken


def test_the_cursor_says_which_cell_it_is_on_and_what_is_there():
    assert said_at(stack.new(board={(0, 0): 7}), (0, 0)).startswith("Cell 0, 0: 7. ")
    assert said_at(stack.new(board={(0, 0): 7}), (0, 1)).startswith("Cell 0, 1: empty. ")
    assert said_at(vertex.new("hex", markers={(0, 0): 0, (0, 1): 1}), (1, 0)) == (
        "Cell 1, 0: empty, beside Azure at 0,1 and Amber at 0,0"
    )
    assert said_at(unscramble.new(None, 6, 5, scramble=0), (2, 2)).count("is home") == 6


def test_the_cursor_says_what_a_key_has_changed_and_is_silent_for_the_mouse():
    class Flags(View):
        flags = ()

        def draw(self):
            picture = hw.Picture().cells(hw.hexagon(1), label={(0, 1): "A"}, alt={(0, 1): "well"})
            return picture.cells(self.flags, "crimson")

        def hotspots(self):
            return [Hotspot(cell, self.locate(cell), 1) for cell in hw.hexagon(1)]

        def click(self, pointer):
            self.flags += (pointer.target,)

    flags = Flags()
    assert said_at(flags, (0, 1)) == "Cell 0, 1: well, A"
    assert said_at(flags, (0, 0)) == "Cell 0, 0: empty"
    assert said_at(flags, (0, 0), "Enter") == "Cell 0, 0: red"
    flags.widget.hover((0, 1))
    assert flags.widget.spoken == ""


def test_holding_an_arrow_zigzags_along_a_row_without_drifting():
    game = unscramble.new(None, 12, 8, "rectangle")
    game.widget.hover((1, 3))
    for _ in range(8):
        game.widget.press("ArrowRight")
    assert game.view.hovered.pivot[0].to_offset("odd-q") == (9, 3)


def test_an_image_is_sent_once_and_again_after_a_reload():
    game = unscramble.new(None, 3, 3, scramble=0)
    page = Page(game.widget)
    game.play("ring 1,1 cw")
    page.load()
    assert [len(buffers) - 1 for buffers in page.batches] == [1, 0, 0, 0, 1]


def test_a_failing_animation_is_reported_and_the_position_is_still_shown():
    class Broken(GameView):
        def animate(self, before, move, after):
            return [Animation(0.2, lambda t: hw.Picture().circle((0, 0), 0.5 - t))]

    game = hw.Game(Lights(), view=Broken)
    page = Page(game.widget)
    game.play((1, 0))
    assert "radius must be at least 0" in game.widget.error
    assert len(page.commands("fill")) > 19 and page.commands("sleep")[-1][0]["left"] == 0


def test_the_backup_is_sent_in_pieces_that_add_up_to_the_save():
    game = unscramble.new(scramble=300, seed=1)
    page = Page(game.widget)
    for point in (3, 5), (6, 9):
        page.click(point)
    game.undo()
    backups = [message for message in page.messages if message["type"] == "StoreBackup"]
    text = ""
    for message in backups:
        text = text[: message["shared"]] + message["rest"]
    assert text == game.to_json() and len(backups) == 4
    assert all(len(message["rest"]) < len(text) / 10 for message in backups[1:])


def test_watch_plays_one_move_a_tick_and_ignores_a_stale_tick():
    game = hw.Game(Lights(), adviser=lambda state: (2, 0))
    page = Page(game.widget)
    game.widget.press("Watch")
    tick = {"type": "Tick", "render_id": page.render_id}
    page.send(**tick)
    page.send(**tick)
    assert len(game.history) == 1 and page.overlay.scene["tick"]
    page.click((0, 0))
    assert len(game.history) == 1 and page.overlay.scene["tick"] is None


def test_a_game_displays_as_a_widget_a_still_and_text():
    game = stack.new(seed=1)
    bundle, _ = game._repr_mimebundle_()
    assert bundle["application/vnd.jupyter.widget-view+json"]["model_id"] == game.widget.model_id
    assert bundle["text/plain"] == repr(game) and bundle["image/png"].startswith("iVBOR")


@pytest.mark.parametrize("module", [stack, unscramble, vertex])
def test_closing_a_game_frees_it_and_all_its_widgets(module):
    widgets = ipywidgets.widgets.widget._instances
    before = set(widgets)
    game = module.new()
    Page(game.widget)
    game.play(game.legal_moves()[0])
    game.close()
    alive = weakref.ref(game)
    del game
    gc.collect()
    assert set(widgets) == before and alive() is None
