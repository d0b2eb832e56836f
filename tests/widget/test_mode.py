"""Modes, and the stack of them on a board."""

import pytest

import hexwidgets as hw
from hexwidgets.games import stack, unscramble, vertex
from hexwidgets.widget.mode import Mode
from tests.engine.examples import Count, Hands
from tests.widget.page import Page


class Shouting(Mode):
    temporary = False

    def status(self):
        return super().status().upper()


class Paused(Mode):
    def status(self):
        return "Paused."


def test_a_mode_passes_on_all_that_it_does_not_override():
    game = stack.new(seed=1)
    page = Page(game.widget)
    scene, controls, hotspots = page.overlay.scene, page.overlay.controls, page.overlay.hotspots
    Shouting(game.view).enter()
    assert page.overlay.scene == {**scene, "status": scene["status"].upper()} != scene
    assert (page.overlay.controls, page.overlay.hotspots) == (controls, hotspots)
    game.widget.click((0, 3))
    assert len(game.history) == 1 and page.overlay.scene["status"].isupper()


def test_a_change_of_the_game_ends_only_the_temporary_mode():
    game = hw.Game(Count())
    Shouting(game.view).enter()
    Paused(game.view).enter()
    assert game.widget.status == "Paused."
    game.play(1)
    assert game.widget.status == game.view.status().upper()


def test_temporary_modes_do_not_pile_up():
    game = unscramble.new(level=1, seed=1)
    first, second = unscramble.intro(game), unscramble.campaign(game)
    assert (first.active, second.active) == (False, True)
    first.leave()
    assert game.widget.status == "Choose a level."
    game.widget.press("Free play")
    assert game.widget.status == game.view.status()


def test_a_mode_outlasts_its_widget():
    game = vertex.new()
    vertex.intro(game)
    closed = game.widget
    game.close()
    assert game.widget is not closed and game.widget.status.startswith("How to play")


def test_a_seat_has_no_way_to_save_what_it_may_not_know(tmp_path):
    seated = hw.Game(Hands()).widget_for(0).view_stack.base.game
    with pytest.raises(ValueError, match="hidden information"):
        seated.save(tmp_path / "game.json")
    assert not list(tmp_path.iterdir())
