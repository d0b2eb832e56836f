"""People get their seats back at tables in a shared folder, and can play on."""

import time
from contextlib import ExitStack, closing

import pytest

import hexwidgets as hw
from hexwidgets import online
from tests.stored_data import facts
from tests.stored_data.programs import claim

TABLES = facts.recorded("tables/1/fe48531.json")


@pytest.fixture
def join(copy_of, monkeypatch):
    monkeypatch.setenv("JUPYTERHUB_USER", "sample")  # A seat belongs to a name and an account.
    folder = copy_of("tables/1/fe48531")
    with ExitStack() as screens:

        def join(label, name):
            game = claim.deal if label == "own game, second round" else None
            table = online.join(TABLES[label]["code"], name, folder, game=game)
            return screens.enter_context(closing(table))

        yield join


@pytest.mark.parametrize("label", TABLES)
def test_each_person_finds_their_seat_and_the_game(label, join):
    people = TABLES[label]["people"]
    assert {name: facts.at_table(join(label, name)) for name in people} == people


def test_a_game_in_play_goes_on(join):
    ada, zoe = join("in play", "Ada"), join("in play", "Zoë")
    zoe.play((2, 0))
    deadline = time.monotonic() + 60  # Only a failing test waits this long.
    while (2, 0) not in ada.history and time.monotonic() < deadline:
        time.sleep(0.02)
    assert ada.history == ((0, 0), (1, 0), (-1, 0), (2, 0))


def test_a_free_seat_can_still_be_taken(join):
    assert join("waiting", "Ida").seat == 1


def test_a_tables_file_is_a_save():
    game = hw.load(facts.HERE / f"tables/1/fe48531/table-{TABLES['won']['code']}-guest.json")
    assert (game.state.winner, [seat.name for seat in game.seats]) == (0, ["Bo", "Cy"])
