"""The protocol, with no boards."""

import os
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from unittest.mock import Mock

import pytest

import hexwidgets as hw
from hexwidgets import online
from hexwidgets.games import stack, vertex
from hexwidgets.online import codes, connection
from hexwidgets.online.folder import TableFolder
from hexwidgets.online.record import TableRecord
from hexwidgets.widget import Refusal
from tests.engine.examples import Count, Hands, Lights

GAME = Count(goal=8)


def test_two_play_and_a_third_watches(room):
    ada = online.start(vertex.new("hex", row=3), "Ada")
    bo, cy = online.join(int(ada.code), "Bo"), online.join(ada.code, "Cy")
    room.settle()
    assert (ada.seat, bo.seat, cy.seat) == (0, 1, None)
    with pytest.raises(hw.IllegalMove, match="Ada's turn"):
        bo.play((0, 0))
    with pytest.raises(hw.IllegalMove, match="watching"):
        cy.play((0, 0))
    with pytest.raises(Refusal, match="would be a hint"):
        ada.review()
    room.play((0, 0), (0, 1), (1, 0), (1, 1), (2, 0))
    assert ada.state.winner == 0 and ada.history == bo.history == cy.history
    assert ada.review(work=50) == bo.review(work=50)
    saved = hw.load(room.file(bo))
    assert saved.history == ada.history and [seat.name for seat in saved.seats] == ["Ada", "Bo"]


def test_moves_arrive_unasked(tmp_path):
    ada = online.start(GAME, "Ada", tmp_path)
    bo = online.join(ada.code, "Bo", tmp_path, game=GAME)
    arrived = threading.Event()
    bo._game.observe(lambda _: arrived.set())
    ada.play(2)
    assert arrived.wait(60) and bo.history == (2,)
    ada.close(), bo.close()


def test_each_sees_only_what_the_seat_may_know(room):
    ada, bo = room.pair(Hands())
    cy = online.watch(ada.code, game=Hands())
    assert [each.state.cards for each in (ada, bo, cy)] == [("ace", "?"), ("?", "king"), ("?", "?")]
    assert "king" not in room.file(ada).read_text()


def test_the_game_that_was_given_is_not_the_tables(room):
    game = hw.Game(GAME, players={"Red": None, "Blue": None})
    ada, bo = room.pair(game)
    game.play(1)
    room.play(2)
    assert game.history == (1,) and ada.history == bo.history == (2,)
    assert [seat.name for seat in bo._game.seats] == ["Ada", "Bo"]


@pytest.mark.parametrize(
    ("game", "words"),
    [
        (Lights, "two seats"),
        (stack.new, "two seats"),
        (lambda: vertex.new(opponent="easy"), "two people"),
    ],
)
def test_only_games_for_two_people(room, game, words):
    with pytest.raises(Refusal, match=words):
        online.start(game(), "Ada")
    assert not list(room.folder.iterdir())


@pytest.mark.parametrize(
    ("game", "words"),
    [(None, "pass it as game="), (Hands(), "'Count'"), (Count(goal=9), "different starting state")],
)
def test_the_wrong_rules_take_no_seat(room, game, words):
    code = online.start(GAME, "Ada").code
    with pytest.raises(Refusal, match=words):
        online.join(code, "Bo", game=game)
    assert online.join(code, "Cy", game=GAME).seat == 1


def test_of_many_who_join_at_once_one_gets_the_seat(room):
    ada = online.start(GAME, "Ada")
    with ThreadPoolExecutor(8) as pool:
        others = list(pool.map(lambda name: online.join(ada.code, name, game=GAME), "BCDEFGHI"))
    [guest] = [each for each in others if each.seat is not None]
    room.settle()
    assert {each.record.names for each in [ada, *others]} == {("Ada", guest.record.name)}


def test_no_slip_in_a_code_gives_another():
    for code in (codes.new_code() for _ in range(20)):
        slips = {code[:n] + digit + code[n + 1 :] for n in range(5) for digit in "0123456789"}
        slips |= {code[:n] + code[n + 1] + code[n] + code[n + 2 :] for n in range(4)}
        for slip in slips - {code}:
            with pytest.raises(Refusal, match="has a mistake"):
                codes.read_code(slip)


@pytest.mark.parametrize(
    "typed", [48213, " 48 213\n", "48-213.", "Table 48213", "４８２１３\u200b"]
)
def test_a_code_as_people_type_it(typed):
    assert codes.read_code(typed) == "48213"


@pytest.mark.parametrize("typed", ["", "4821", "../48213", "482130", None, 48213.0, "9" * 10**6])
def test_what_is_no_code(typed):
    with pytest.raises(Refusal, match="five digits"):
        codes.read_code(typed)


@pytest.mark.parametrize("name", ["", " \u200b", "x" * 41])
def test_a_name_is_needed(room, name):
    with pytest.raises(Refusal, match="1 to 40 letters"):
        online.start(GAME, name)


def test_undo_needs_consent(room):
    ada, bo = room.pair()
    cy = online.watch(ada.code, game=GAME)
    with pytest.raises(Refusal, match="no move to take back"):
        ada.ask_undo()
    room.play(1, 2, 2, 1)
    ada.ask_undo()
    room.settle()
    assert bo.undo_wanted == 2 and ada.history == (1, 2, 2, 1)
    with pytest.raises(Refusal, match="Nobody is asking"):
        ada.answer_undo(True)
    bo.answer_undo(False)
    room.settle()
    assert bo.undo_wanted is None and ada.history == (1, 2, 2, 1)
    ada.ask_undo()
    room.settle()
    bo.answer_undo(True)
    room.settle()
    room.play(1)
    assert ada.history == bo.history == cy.history == (1, 2, 1)


def test_a_move_that_crosses_a_request_answers_it(room):
    ada, bo = room.pair()
    room.play(1)
    ada.ask_undo()
    bo.play(2)
    room.settle()
    assert ada.history == (1, 2) and bo.undo_wanted is None and not ada.why_no_undo()


def test_a_rematch_needs_both_and_swaps_sides(room):
    def deal(seed):
        return Count(total=-seed, goal=8)

    ada, bo = room.pair(hw.Game(deal, seed=5))
    cy = online.watch(ada.code, game=deal)
    with pytest.raises(Refusal, match="not over"):
        ada.play_again()
    room.play(1)
    bo.resign()
    room.settle()
    with pytest.raises(hw.IllegalMove, match="over"):
        bo.play(1)
    ada.play_again()
    room.settle()
    assert ada.history == cy.history == (1,)
    bo.play_again()
    room.settle()
    assert (ada.seat, bo.seat) == (1, 0) and not ada.over
    bo.play(2)
    room.settle()
    assert ada.state == bo.state == cy.state and ada.history == (2,) and ada._game.seed != 5
    assert [seat.name for seat in cy._game.seats] == ["Bo", "Ada"]


@pytest.mark.parametrize(
    ("forgery", "words"),
    [
        ({"moves": ["1", "2", "1", "7"]}, "move 4 of this save, '7', is illegal"),
        ({"moves": ["1", "2", "1", "2", "2"]}, "plays move 5 for Ada"),
        ({"moves": ["1", "1", "1", "1"]}, "changes move 2"),
        ({"moves": ["1", "2", "1", 2]}, "text in quotes"),
        ({"moves": ["1"], "of_table": {"takebacks": 1}}, "Ada has not agreed"),
        ({"moves": [], "of_table": {"round": 1}}, "Ada has not agreed"),
        ({"start": {"fingerprint": "0"}}, "another position"),
        ({"of_table": {"keys": ["a", "b"]}}, "somebody else"),
        ({"of_table": {"names": "Bo"}}, "damaged"),
        ({"of_table": {"resigned": None}}, "damaged"),
        ({"of_table": {"version": 2}}, "another version"),
        ({"requests": {"undo": -1}}, "damaged"),
    ],
)
def test_a_file_goes_through_the_rules(room, forgery, words):
    ada, bo = room.pair()
    cy = online.watch(ada.code, game=GAME)
    room.play(1, 2, 1)
    room.forge(bo, **forgery)
    for table in ada, cy:
        assert table.history == (1, 2, 1) and table.trouble.startswith("Bo's file")
        assert words in table.trouble


def test_nobody_resigns_or_is_renamed_by_the_other(room):
    ada, bo = room.pair()
    room.forge(bo, of_table={"resigned": [0], "names": ["Loser", "Bo"]})
    assert not ada.over and ada._game.seats[0].name == "Ada"


def test_a_file_cut_off_anywhere_loses_nothing(room):
    ada, bo = room.pair()
    room.play(1, 2)
    whole = room.file(bo).read_bytes()
    for length in range(0, len(whole), 23):
        room.file(bo).write_bytes(whole[:length])
        ada.sync()
        assert ada.history == (1, 2) and "Bo's file cannot be used" in ada.trouble
        bo.sync(), ada.sync()
        assert room.file(bo).read_bytes() == whole and not ada.trouble


def test_a_link_in_a_files_place_is_not_written_through(room, tmp_path):
    ada, bo = room.pair()
    hw.Game(GAME).save(precious := tmp_path / "precious.json")
    before = precious.read_bytes()
    room.file(ada).unlink()
    room.file(ada).symlink_to(precious)
    room.play(1)
    assert precious.read_bytes() == before and bo.history == (1,)


@pytest.mark.parametrize("own_file", ["whole", "cut off", "deleted"])
def test_a_restart_gets_the_same_seat_and_position(room, own_file):
    ada, bo = room.pair()
    room.play(1, 2, 2)
    for old in ada, bo:
        old.close()
        if own_file == "cut off":
            room.file(old).write_text('{"for')
        elif own_file == "deleted":
            room.file(old).unlink()
        # As the same cell would, when it is run again.
        new = online.join(old.code, " bo", game=GAME) if old is bo else online.start(GAME, "Ada")
        assert (new.code, new.seat, new.history) == (old.code, old.seat, (1, 2, 2))
    room.play(1)
    assert new.history == (1, 2, 2, 1) and not new.trouble


def test_the_same_name_from_another_account_only_watches(room, monkeypatch):
    ada, _ = room.pair()
    monkeypatch.setenv("JUPYTERHUB_USER", "cy")
    assert online.join(ada.code, "Bo", game=GAME).seat is None
    assert online.start(GAME, "Ada").code != ada.code


def test_start_goes_back_only_to_the_same_game_that_nobody_has_left(room):
    first = online.start(vertex.new("hex"), "Ada")
    assert online.start(vertex.new("square"), "Ada").code != first.code
    again = online.start(vertex.new("hex"), "Ada")
    assert again.code == first.code
    again.leave()
    assert online.start(vertex.new("hex"), "Ada").code != first.code
    with pytest.raises(Refusal, match="Ada has left"):
        online.join(first.code, "Bo")


def test_two_moves_at_once_from_one_seat(room):
    first, bo = room.pair()
    second = online.join(first.code, "Ada", game=GAME)
    with pytest.raises(hw.IllegalMove, match="another screen"):
        first.play(1)  # It has yet to hear of the second screen.
    second.play(2)
    room.settle()
    assert first.history == second.history == bo.history == (2,)
    first.sit_down()
    room.play(1, 1)
    assert second.displaced and first.history == second.history == bo.history == (2, 1, 1)
    assert not any(each.trouble for each in room.tables)


def test_absence_is_told_though_the_kernel_lives(room):
    ada, bo = room.pair()
    room.time += 9
    room.play(1)  # Bo's kernel takes this in, with nobody at the screen.
    assert not ada.absence
    room.time += 2
    assert ada.absence == "Bo is away. The seat is kept." and not bo.absence
    bo.beat()
    room.settle()
    assert not ada.absence
    bo.leave()
    room.settle()
    assert ada.absence == "Bo has left the table."
    assert online.join(ada.code, "Bo", game=GAME).seat == 1
    room.settle()
    assert not ada.absence


def test_a_move_waits_for_a_folder_that_has_gone(room, tmp_path):
    ada, bo = room.pair()
    room.folder.rename(tmp_path / "away")
    room.play(2)
    assert f"{room.folder}, and it is not there" in ada.trouble and bo.history == ()
    for attempt in lambda: online.start(GAME, "Cy"), lambda: online.watch(ada.code):
        with pytest.raises(Refusal, match="it is not there"):
            attempt()
    (tmp_path / "away").rename(room.folder)
    room.settle()
    assert bo.history == (2,) and not ada.trouble


def test_a_folder_that_hangs_holds_nobody_up(room, monkeypatch):
    ada, bo = room.pair()
    stuck, back, read = threading.Event(), threading.Event(), TableFolder.read
    monkeypatch.setattr(connection, "PATIENCE", 0.01)
    monkeypatch.setattr(TableFolder, "read", lambda *a: (stuck.set(), back.wait(), read(*a))[2])
    ada.play(1)
    assert stuck.wait(60)
    room.time += 6
    assert ada.history == (1,) and "does not answer" in ada.trouble
    back.set()
    room.settle()
    assert bo.history == (1,) and not ada.trouble


@pytest.mark.parametrize("resigns", [False, True])
def test_start_does_not_go_back_to_a_finished_game(room, resigns):
    ada, bo = room.pair()
    bo.resign() if resigns else room.play(2, 2, 2, 2)
    again = online.start(Count(goal=8), "Ada")
    assert again.code != ada.code and online.start(Count(goal=8), "Ada").code == again.code


def test_starting_a_table_neither_lists_nor_reads_the_others(room, monkeypatch):
    for number in range(40):
        online.start(GAME, f"Sample {number}").close()
    with monkeypatch.context() as watched:
        watched.setattr(os, "scandir", Mock(side_effect=AssertionError))
        watched.setattr(TableRecord, "read", read := Mock(wraps=TableRecord.read))
        online.start(GAME, "Ada").close()
    assert read.call_count < 10  # Its own, and any that happen to have one of its usual codes.


def test_old_tables_are_cleared_and_nothing_else(room, monkeypatch):
    ada, bo = room.pair()
    ada.close(), bo.close()
    (other := room.folder / "table-notes.json").write_text("mine")

    def age(days, *files):
        for file in files:
            os.utime(file, (time.time() - days * 86400,) * 2)

    age(8, room.file(ada), other)
    age(6, room.file(bo))
    assert online.watch(ada.code, game=GAME).joined
    age(8, room.file(bo))
    with monkeypatch.context() as sticky_folder, pytest.raises(Refusal, match="no table"):
        sticky_folder.setattr(Path, "unlink", Mock(side_effect=PermissionError))
        online.join(ada.code, "Bo", game=GAME)
    with pytest.raises(Refusal, match=f"no table {ada.code}.*7 days"):
        online.join(ada.code, "Bo", game=GAME)
    assert list(room.folder.iterdir()) == [other]


@pytest.mark.parametrize("seed", range(4))
def test_any_order_of_events_ends_in_one_game(room, seed, monkeypatch):
    """Each side acts without looking, so that moves, requests, answers and restarts cross."""
    monkeypatch.setattr(os, "fsync", lambda _: None)
    tables = list(room.pair())
    watcher = online.watch(tables[0].code, game=GAME)
    monkeypatch.setattr(connection.Connection, "_sync_soon", lambda _: None)
    dice = random.Random(seed)

    def restart(old):
        old.sync(), old.close()
        tables[old.side] = online.join(old.code, old.record.name, game=GAME)

    actions = [
        *[lambda table: table.sync()] * 8,
        *[lambda table: table.play(dice.choice([1, 2]))] * 3,
        *[lambda table: table.answer_undo(dice.random() < 0.7)] * 3,
        *[lambda table: table.ask_undo()] * 3,
        lambda table: table.play_again(),
        lambda table: dice.random() < 0.1 and table.resign(),
        lambda table: dice.random() < 0.2 and restart(table),
        lambda _: watcher.sync(),
    ]
    takebacks = set()
    for _ in range(700):
        with suppress(Refusal):
            dice.choice(actions)(dice.choice(tables))
        assert [each.trouble for each in (*tables, watcher)] == ["", "", ""]
        takebacks.add(watcher.record.takebacks)
    room.settle()
    assert len({(each.history, each.over) for each in (*tables, watcher)}) == 1
    assert {each.seat for each in tables} == {0, 1}
    assert watcher.record.round > 1 and max(takebacks) > 0
