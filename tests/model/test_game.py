import copy
import gc
import pickle
import threading
import weakref

import pytest

import hexwidgets as hw
from hexwidgets.engine import Change, GameModel, GameView, Step
from hexwidgets.games import stack, unscramble, vertex
from tests.engine.examples import Count, Lights, example
from tests.widget.page import Page

PATIENCE = 60


def deal(seed):
    return Count(total=seed % 100)


def test_a_headless_model_announces_each_change():
    game, heard = GameModel(Count()), []
    game.subscribe(heard.append)
    game.play(2)
    game.undo()
    game.restart()
    game.unsubscribe(heard.append)
    game.play(1)
    step = Step(Count(), 2, Count(2, 1))
    assert heard == [Change((step,)), Change((step,), backward=True), Change()]


def test_each_view_gets_frames_and_has_its_own_selection_and_size():
    game = example("hexxagon").game
    first, second = game.view, GameView(game)
    pages = Page(first.widget), Page(second.widget)
    pages[1].send(type="Stage", size=[300, 200], density=1, fresh=False)
    start, end = game.legal_moves()[0]
    first.widget.click(start)
    second.widget.click(end)
    assert game.history == () and second.widget.message == "No move starts there."
    before = [len(page.batches) for page in pages]
    first.widget.click(end)
    assert all(len(page.batches) > count for page, count in zip(pages, before, strict=True))
    assert [view.widget.children[0].width for view in (first, second)] == [672, 300]


def test_a_view_that_is_dropped_is_freed():
    game = hw.Game(Lights())
    view = weakref.ref(GameView(game))
    gc.collect()
    game.play((0, 1))
    assert view() is None


@pytest.mark.parametrize("slow_part", ["player", "after"])
def test_the_game_can_be_read_and_changed_while_a_click_is_being_worked_on(slow_part):
    entered, go_on = threading.Event(), threading.Event()

    def pause(part):
        if part == slow_part and not entered.is_set():
            entered.set()
            assert go_on.wait(PATIENCE)

    class Slow(Count):
        def after(self, move):
            pause("after")
            return super().after(move)

    game = hw.Game(Slow(), opponent=lambda state: pause("player") or 2)
    page = Page(game.widget)
    clicking = threading.Thread(target=page.key, args=["1"])
    clicking.start()
    assert entered.wait(PATIENCE) and game.lock.acquire(timeout=PATIENCE)
    game.lock.release()
    game.restart()
    go_on.set()
    clicking.join()
    # A player's stale answer is dropped. A person's move is judged again, on the new position.
    assert game.history == {"player": (), "after": (1, 2)}[slow_part] and not game.thinking


def test_moves_from_several_threads_are_all_played():
    game = hw.Game(Count(goal=10**6))
    threads = [
        threading.Thread(target=lambda: [game.play(2) for _ in range(500)]) for _ in range(4)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (len(game.history), game.state.total) == (2000, 4000)


def test_quitting_ends_the_game_on_every_board_and_in_the_save():
    game, heard = stack.new(queue=[1, 2]), []
    game.observe(lambda game: heard.append(game.over))
    other = game.widget_for(None)
    game.play((0, 0))
    game.widget.press("Quit")
    assert game.over and not game.legal_moves() and other.status.startswith("You quit")
    assert hw.load(game.to_json()).over
    with pytest.raises(hw.IllegalMove, match="have quit"):
        game.play((1, 0))
    game.widget.press("Keep playing")
    assert heard == [False, True, False] and "quit" not in game.to_json()


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
@pytest.mark.parametrize(
    "new",
    [
        lambda: stack.new(seed=1),
        lambda: unscramble.new(level=1, seed=1),
        lambda: vertex.new(opponent="easy", seed=1),
        lambda: hw.Game(deal, players={"Ada": None, "Bo": hw.players.Random(1)}, seed=5),
    ],
)
def test_a_copy_goes_its_own_way(new, duplicate):
    game, heard = new(), []
    page = Page(game.widget)
    for _ in range(2):
        game.play(game.legal_moves()[0])
    game.undo()
    game.observe(heard.append)
    saved, frames = game.to_json(), len(page.batches)
    twin = duplicate(game)
    assert type(twin) is type(game) and twin.to_json() == saved and twin.view.game is twin
    twin.redo()
    twin.play(twin.hint(work=200))
    assert len(twin.history) > len(game.history) + 1 and twin.widget.error == ""
    assert (game.to_json(), heard, len(page.batches)) == (saved, [], frames)
    assert len(pickle.dumps(game)) < 100_000


def test_a_deal_gives_each_seed_its_start_and_opens_its_saves(tmp_path):
    game = hw.Game(deal)
    game.new_game(41)
    game.play(2)
    game.save(path := tmp_path / "dealt.json")
    assert (hw.load(path, deal).seed, hw.load(path, deal).state.total) == (41, 43)
    seeds = {game.new_game() or game.seed for _ in range(5)}
    assert len(seeds) > 1
    for start, complaint in [
        (None, r"load\(path, deal\)"),
        (Count(), "the function that dealt it"),
        (lambda seed: Count(seed + 1), "now deals another start"),
    ]:
        with pytest.raises(hw.BadSave, match=complaint):
            hw.load(path, start)


def test_any_game_takes_a_seed_but_a_fixed_start_deals_nothing_new():
    with pytest.warns(UserWarning, match="seed changes nothing"):
        hw.Game(Lights()).new_game(5)
    assert hw.Game(Lights(), seed=5).state == Lights()
    with pytest.raises(TypeError, match="seed must be"):
        hw.Game(Lights(), seed="five")
    with pytest.raises(TypeError, match="its own seed"):
        hw.Game(hw.Game(Lights()).setup, seed=5)
    with pytest.raises(TypeError, match="must return the starting state"):
        hw.Game(lambda seed: None)


def test_undo_can_be_turned_off():
    game = hw.Game(Count(), undo=False)
    game.play(1)
    for go_back in game.undo, lambda: game.seek(0):
        with pytest.raises(ValueError, match="turned off"):
            go_back()
    page = Page(game.widget)
    page.key("z")
    assert game.history == (1,) and "Undo" not in [each.get("label") for each in page.controls()]


@pytest.mark.parametrize("module", [stack, unscramble, vertex])
def test_the_set_ups_have_one_shape(module):
    setup = module.new(seed=1).setup
    again = setup.again(seed=2, options=setup.options)
    assert (type(again), again.seed, again.options) == (module.Setup, 2, setup.options)
    assert module.Setup.from_data(*again.to_data()).start == again.start


@pytest.mark.parametrize("prefix", ["", "\ufeff", "\n  "])
def test_a_saves_text_loads_like_its_file(prefix):
    game = unscramble.new(seed=1, scramble=200)
    assert hw.load(prefix + game.to_json()).state == game.state


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('{"moves": [' + '"0,0", ' * 500 + '"0,0"]}', "JSON, but not a saved"),
        ('\ufeff{"moves": []}', "JSON, but not a saved"),
        ("[1, 2]", "not a saved"),
        ('{"format": "hexwidgets", "vers', "cut off"),
        ("word " * 900, "not a saved"),
    ],
)
def test_other_text_is_not_taken_for_a_file_name(text, complaint):
    with pytest.raises(hw.BadSave, match=complaint):
        hw.load(text)
