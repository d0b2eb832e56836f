import subprocess
from types import SimpleNamespace

import pytest

import hexwidgets as hw
from hexwidgets.engine import GameView
from hexwidgets.games import unscramble
from hexwidgets.widget import Button, Row, display
from hexwidgets.widget.linker import linked
from scripts import message_types
from tests.engine.examples import Count, Lights
from tests.widget.page import Page

CLICK = {"type": "Click", "point": [0, 0], "button": "left", "render_id": 1, "backlog": 0}


def with_tools(*tools):
    return hw.Game(Count(), view=type("Tools", (GameView,), {"tools": lambda self: tools}))


@pytest.mark.parametrize("table", message_types.TABLES)
def test_the_javascripts_table_is_the_kernels(table):
    written = message_types.file_for(table).read_text("utf-8")
    assert written == message_types.declarations(table), "run python -m scripts.message_types"


def test_the_joined_scripts_are_one_sound_module(tmp_path):
    (joined := tmp_path / "joined.mjs").write_text(linked("main.js"), "utf-8")
    subprocess.run(["node", "--check", joined], check=True)


@pytest.mark.parametrize(
    ("message", "complaint"),
    [
        ({"type": "Jump"}, "unknown message"),
        ({}, "unknown message"),
        ({"type": "Click", "point": [0, 0], "button": "left"}, "malformed Click"),
        (CLICK | {"point": [0, "0"]}, "malformed Click"),
        (CLICK | {"button": "middle"}, "malformed Click"),
        ({"type": "Dismiss", "extra": 1}, "malformed Dismiss"),
    ],
)
def test_a_message_that_is_not_in_the_table_is_an_error_and_is_still_answered(message, complaint):
    game = hw.Game(Lights())
    page = Page(game.widget)
    page.send(**message, serial="7")
    assert complaint in game.widget.error and game.history == ()
    assert page.messages[-1] == {"type": "Ack", "serial": "7"}


def test_the_further_behind_a_page_is_the_less_is_drawn_for_it():
    game = unscramble.new(None, 4, 4, seed=1)
    page, pivot = Page(game.widget), game.view.hotspots()[0].center

    def drawn(**click):
        page.headers.clear()
        page.click(pivot, **click)
        return {"still" if header.get("still") else "frames" for header in page.headers}

    assert drawn(backlog=2) == {"frames", "still"}
    assert drawn(backlog=3) == {"still"}
    assert drawn(backlog=4) == drawn(backlog=5) == set()
    assert page.messages.count({"type": "Behind"}) == 1 and len(game.history) == 4
    page.send(type="CatchUp")
    assert [header["still"] for header in page.headers] == [True]
    assert drawn() == {"frames", "still"}


def test_a_loop_of_changes_draws_a_few_and_then_waits_to_be_asked(monkeypatch):
    monkeypatch.setattr(display, "time", SimpleNamespace(monotonic=lambda: 0))
    page = Page(board := hw.HexBoard([(0, 0)]))
    del board._display.time_to_draw.remains  # Which `Page` had made always true.
    for step in range(100):
        board.status = f"Step {step}"
    assert page.messages.count({"type": "Behind"}) == 1
    assert "Step 0" != page.overlay.scene["status"] != "Step 99"
    page.send(type="CatchUp")
    assert page.overlay.scene["status"] == "Step 99"


def test_a_label_is_only_a_label():
    used = []
    labels = "Undo", "Enter", "z", "z"
    game = with_tools(
        Row(*(Button(text, lambda n=n: used.append(n)) for n, text in enumerate(labels)))
    )
    page = Page(game.widget)
    game.play(1)
    game.play(2)
    for control in page.controls()[:4]:
        page.use(control)
    assert used == [0, 1, 2, 3] and len(game.history) == 2
    page.use([each for each in page.controls() if each.get("label") == "Undo"][1])
    page.key("z")
    page.key("Enter")
    assert used == [0, 1, 2, 3] and game.history == ()
    game.widget.press("Enter")
    assert used[-1] == 1


@pytest.mark.parametrize(
    ("key", "sent"), [("ArrowDown", "ArrowDown"), (" ", "Space"), ("enter", "Enter"), ("Z", "z")]
)
def test_a_buttons_key_fires_and_is_shown_on_no_other_button(key, sent):
    used = []
    page = Page(with_tools(Button("Go", lambda: used.append(key), key=key)).widget)
    page.key(sent)
    assert used == [key]
    assert [each["label"] for each in page.controls() if each.get("key") == sent] == ["Go"]


def test_two_controls_cannot_share_an_id():
    game = with_tools(Button("A", print, id="same"), Button("B", print, id="same"))
    assert "two controls have the id 'same'" in game.widget.error


def test_one_enter_too_many_leaves_the_final_position():
    game = hw.Game(Lights())
    game.widget.hover((0, 0))
    for _ in range(3):
        game.widget.press("Enter")
    assert game.over and game.history == ((0, 0),)
