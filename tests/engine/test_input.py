"""Games with no view of their own, played through the board."""

import enum
import random
from dataclasses import dataclass

import pytest

import hexwidgets as hw
from hexwidgets.engine.gestures import gestures_for
from tests.engine.cards import Market
from tests.engine.examples import example
from tests.widget.page import Page

A, B, C = hw.Hex(0, 0), hw.Hex(1, 0), hw.Hex(0, 1)
CELLS = hw.hexagon(1)
Way = enum.Enum("Way", "LEFT RIGHT")


def offering(*moves, **methods):
    """A game that always has these moves."""

    @dataclass(frozen=True)
    class Offer(hw.State):
        played: int = 0

        def legal_moves(self):
            return moves

        def after(self, move):
            return type(self)(self.played + 1)

        def draw(self, picture):
            picture.cells(CELLS)

    return type("Offer", (Offer,), methods)()


def by_hand(board, move):
    """Make a move as a person would, going by the labels on show."""
    words, places = gestures_for(move)[-1]
    for word in words or ["move"]:
        tiles = [each for each in Page(board).controls() if each.get("style") == "tile"]
        if ids := [each["id"] for each in tiles if each["label"] == word]:
            board.press(ids[0])
    for place in places:
        board.click(place)


EVERY_FORM = {
    "cells": CELLS,
    "plain pairs": [(0, 0), (1, 0)],
    "cells as text": ["0,0", "1,0"],
    "pairs of cells": [(a, b) for a in CELLS for b in CELLS],
    "three cells": [(A, B, C), (A, B, A), (A, C, B)],
    "sets of cells": [frozenset({A, B}), frozenset({B, C})],
    "edges, corners and cells": [*hw.edges_of(CELLS), *hw.corners_of(CELLS), *CELLS],
    "corner to corner": [edge.corners for edge in hw.edges_of(CELLS)],
    "words": ["pass", "Undo", "Enter", "z", 7, Way.LEFT, ("take", 2), A],
    "a cell and a number": [(cell, number) for cell in CELLS for number in (1, 2, 3)],
    "flags": [*CELLS, *(("flag", cell) for cell in CELLS)],
    "several words": Market().legal_moves(),
    "one word after another": [(colour, n) for colour in "rgby" for n in range(20)],
    "words that the places imply": [("step", A, B), ("jump", A, C)],
}


@pytest.mark.parametrize("moves", EVERY_FORM.values(), ids=EVERY_FORM)
def test_every_move_that_check_rules_passes_can_be_made_by_hand(moves):
    start = offering(*moves)
    hw.check_rules(start, games=1, moves=2)
    game = hw.Game(start)
    order = random.Random(0).sample(list(moves), min(len(moves), 20))
    for move in order:
        by_hand(game.widget, move)
    assert list(game.history) == order and game.widget.error == ""


@pytest.mark.parametrize(
    ("moves", "complaint"),
    [
        ([1.5], "No click or button can make"),
        ([(A, None)], "No click or button can make"),
        ([hw.Hex(9, 9)], "outside what is drawn"),
        (range(30), "need 30 buttons"),
        (["pass", *(("bid", n) for n in range(25))], "need 25 buttons"),
        ([("put", A), (A, "put")], "No input can tell"),
    ],
)
def test_check_rules_finds_a_move_that_no_input_can_make(moves, complaint):
    with pytest.raises(ValueError, match=complaint):
        hw.check_rules(offering(*moves))


def test_check_rules_trusts_a_view_that_has_its_own_input():
    class Own(hw.engine.GameView):
        def move_at(self, pointer):
            return 1.5

    assert hw.check_rules(hw.Game(offering(1.5), view=Own), moves=2).startswith("No problems")


def test_check_rules_finds_a_renamed_copy_and_a_deal_that_ignores_its_seed():
    class Renamed(example("boxes").Boxes):
        pass

    with pytest.raises(ValueError, match="returned a Boxes, not a Renamed"):
        hw.check_rules(Renamed())
    mines = example("mines")
    with pytest.raises(ValueError, match="dealt two different starts"):
        hw.check_rules(lambda seed: mines.deal_mines(random.random()))


def test_a_move_that_begins_a_longer_one_is_made_by_clicking_again():
    game = hw.Game(offering(A, (A, B)))
    for cell in A, A, A, B:
        game.widget.click(cell)
    assert game.history == (A, (A, B))


def test_picking_shows_the_targets_and_can_be_changed_or_dropped():
    game = hw.Game(offering((A, B), (A, C), (hw.Hex(-1, 0), C)))
    board, page = game.widget, Page(game.widget)

    def dots():
        return page.overlay.scene["marks"].count("<circle")

    board.click(A)
    assert dots() == 2
    board.click((-1, 0))
    assert dots() == 1
    board.click(C)
    for drop in game.undo, lambda: board.click(A), lambda: board.click(B, "right"):
        board.click(A)
        drop()
        assert dots() == 0
        board.click(B)
        assert game.history == () and board.message == "No move starts there."


def test_undo_with_a_move_half_made_only_takes_that_back():
    game = hw.Game(offering((A, B), ("bid", 1), ("bid", 2), "pass"))
    board = game.widget
    for played in (), ("pass",):
        for begin in lambda: board.click(A), lambda: board.press("bid"):
            begin()
            board.press("Undo")
            assert board.message == "" and game.history == played
            board.click(B)
            assert board.message == "No move starts there."
        board.press("pass")
    board.press("Undo")
    assert game.history == ("pass",)


def test_words_are_chosen_in_turn_unless_there_is_no_choice_or_the_move_has_a_key():
    def labels():
        return [each["label"] for each in page.controls() if each.get("style") == "tile"]

    game = hw.Game(offering(*Market().legal_moves()[-21:-1]))
    page = Page(game.widget)
    assert labels() == ["wood", "ore", "wool", "brick", "grain"]
    page.key("2")
    assert labels() == ["wood", "wool", "brick", "grain"]
    page.key("3")
    assert game.history == (("trade", "ore", "brick"),)

    game = hw.Game(offering("bid", ("bid", 1), ("bid", 2)), keys={("bid", 2): "b"})
    page = Page(game.widget)
    assert labels() == ["bid 2", "bid", "bid…"]
    for key in "b", "1", "2", "1":
        page.key(key)
    assert game.history == (("bid", 2), "bid", ("bid", 1))


def test_a_person_is_never_offered_the_computers_moves_or_those_of_an_earlier_game():
    def legal_moves(self):
        return [f"word{self.played}"]

    start = offering(legal_moves=legal_moves, turn=property(lambda self: self.played % 2))
    game = hw.Game(start, opponent=lambda state: state.legal_moves()[0])
    page = Page(game.widget)
    game.widget.press("word0")
    assert [each["label"] for each in page.controls()[:3]] == ["word0", "word2", "Undo"]
    game.widget.press("New game")
    assert [each["label"] for each in page.controls()[:2]] == ["word0", "Undo"]


def test_the_rules_say_why_and_are_asked_only_about_their_own_kind_of_move():
    asked = []
    game = hw.Game(offering((A, B), why_not=lambda self, move: asked.append(move) or "too far"))
    game.widget.click(A)
    game.widget.click(C)
    assert game.widget.message == "Too far"
    for move in ((0, 0), [0, 1]), "nonsense", (0, 0), None:
        with pytest.raises(hw.IllegalMove):
            game.play(move)
    assert asked == [(A, C)] * 2 and all(type(cell) is hw.Hex for cell in asked[1])


def test_a_taken_edge_does_not_play_its_neighbour():
    game = example("boxes").game
    for _ in range(2):
        game.widget.click(hw.Edge(A, B))
    assert game.widget.message == "That line is drawn already."
    game.widget.click(C)
    assert game.history == (hw.Edge(A, B),)


def test_a_left_click_never_flags_and_never_opens_a_flag():
    game = example("mines").game
    game.widget.click(A, "right")
    game.widget.click(A)
    assert game.history == (("flag", A),) and game.widget.message == "Take the flag off first."


def test_buttons_keep_their_places_and_keys_while_their_moves_come_and_go():
    def legal_moves(self):
        return ["up", "wait", "left"][self.played % 2 :]

    game = hw.Game(offering(legal_moves=legal_moves), keys={"wait": "F"})
    page = Page(game.widget)
    for key in "ArrowUp", "ArrowUp", "f", "ArrowLeft":
        page.key(key)
    assert game.history == ("up", "wait", "left")
    assert [(each["label"], each["key"], each["enabled"]) for each in page.controls()[:3]] == [
        ("wait", "f", True),
        ("up", "ArrowUp", False),
        ("left", "ArrowLeft", True),
    ]


@pytest.mark.parametrize("keys", [{"go": "Tab"}, {"go": "ctrl+g"}, {A: "a"}, {"a": "x", "b": "X"}])
def test_a_key_that_could_not_work_is_refused(keys):
    with pytest.raises(ValueError, match="key"):
        hw.Game(offering("go"), keys=keys)


def test_the_hint_and_the_last_move_are_marked_but_are_no_part_of_the_picture():
    game = hw.Game(offering((A, B), hw.Edge(A, C)))
    page, plain = Page(game.widget), game.picture().to_svg()
    assert page.overlay.scene["marks"] == page.overlay.scene["pulse"] == ""
    game.hint()
    assert page.overlay.scene["pulse"] and "0,0 → 1,0" in game.widget.status
    marks = {game.play(move) or page.overlay.scene["marks"] for move in game.legal_moves()}
    assert len(marks - {""}) == 2 and game.picture().to_svg() == plain


def test_help_keeps_paragraphs_and_lists_and_joins_wrapped_lines():
    story = """Win
    the game.

    - one
      wrapped
    2. two
    """
    assert hw.Game(offering(A, __doc__=story)).view.help == "Win the game.\n\n- one wrapped\n2. two"
