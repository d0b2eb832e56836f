"""Bots that misbehave, and the processes that they run in."""

import multiprocessing
import os
import random
import signal
import subprocess
import sys
import threading
import time
from types import SimpleNamespace

import psutil
import pytest

from hexwidgets.arena.runner import pool
from tests.arena import bots
from tests.arena.bots import Pile
from tests.arena.helpers import eventually, noted_processes, play, points, reasons, running


def alone(entrants, **options):
    """In a game for one, each bot plays just once."""
    return play(bots.deal_cards, entrants, games=1, **options)


def test_each_accident_has_its_reason_and_harms_no_other():
    result = alone(
        {
            "sound": lambda state: "four",
            "raises": bots.raises,
            "exit": lambda state: sys.exit(),
            "hard exit": lambda state: os._exit(3),
            "crash": bots.crashes,
            "memory": bots.fills_memory,
            "input": lambda state: input(),
            "nothing": lambda state: None,
            "illegal": lambda state: "five",
            "object": lambda state: object(),
            "huge": lambda state: "x" * 10**7,
            "closes": lambda state: os.closerange(0, 1000),
        },
        memory=32,
    )
    found = reasons(result)
    line = bots.raises.__code__.co_firstlineno + 1
    assert (
        found.pop("raises")
        == f"raised KeyError: 'plan' (bots.py, line {line}: return {{}}[\"plan\"])"
    )
    # On Windows the pipe to the judge is no descriptor, so it stays open.
    closes = "returned None" if os.name == "nt" else ("exited", "crashed")
    assert found.pop("closes").startswith(closes)
    expected = {
        "exit": "called exit() (test_runner.py, line",
        "hard exit": "exited with code 3",
        "crash": "crashed Python",
        "memory": "ran out of memory",
        "input": "asked for input()",
        "nothing": "returned None, an illegal move. Is a `return` missing?",
        "illegal": "returned 'five', an illegal move. 'five' is not a legal move here.",
        "object": "returned <object",
        "huge": "returned 'xxx",
    }
    assert {name: text[: len(expected.get(name, ""))] for name, text in found.items()} == expected
    assert "0x" not in found["object"] and len(found["huge"]) < 400
    assert (result.standings[0].name, result.standings[0].score) == ("sound", 12)
    assert sorted(points(result).values()) == [0] * 11 + [11]


def test_every_kind_of_hang_runs_out_of_time():
    hangs = {"sleeps": bots.sleeps, "loops": bots.loops, "in C": bots.loops_in_c}
    found = reasons(alone(hangs, seconds=0.05))
    assert found == dict.fromkeys(hangs, "ran out of time: a move may take 0.05 s")


@pytest.mark.parametrize(("idle_cores", "forfeits"), [(0, False), (1, True)])
def test_where_sleep_is_not_reported_idle_cores_show_it(monkeypatch, idle_cores, forfeits):
    monkeypatch.setattr(pool, "REPORTS_SLEEP", False)
    monkeypatch.setattr(
        psutil, "cpu_times", lambda: SimpleNamespace(idle=idle_cores * time.monotonic())
    )
    late = {"late": lambda state: time.sleep(1) or "four"}
    assert bool(reasons(alone(late, seconds=0.1, move_limit=1))) == forfeits


def test_without_processes_the_same_games_are_played_here(monkeypatch, tmp_path, capsys):
    (tmp_path / "two.txt").write_text("2")
    (tmp_path / "a.py").write_text(
        "def bot(s): return print(s) or min(int(open('two.txt').read()), s.left)"
    )
    entrants = {"file": tmp_path / "a.py", "dice": bots.dice, "raises": bots.raises}
    entrants["vandal"] = bots.vandal
    apart, luck = play(Pile(), entrants), random.getstate()
    monkeypatch.setitem(sys.modules, "psutil", None)
    monkeypatch.delitem(sys.modules, "hexwidgets.arena.runner.workers")
    monkeypatch.delattr(threading.Thread, "start")
    with pytest.warns(UserWarning, match="limits on time and memory are not enforced"):
        assert play(Pile(), entrants).games == apart.games
    assert list(reasons(apart)) == ["raises"]
    assert random.getstate() == luck and capsys.readouterr().out == ""


def test_waiting_for_a_core_is_not_counted(monkeypatch):
    """The bot takes far longer than its limit, while the system says that it is ready to run."""
    monkeypatch.setattr(psutil.Process, "status", lambda self: psutil.STATUS_RUNNING)
    late = {"late": lambda state: time.sleep(0.4) or "four"}
    assert not reasons(alone(late, seconds=0.1, move_limit=1))


def test_start_up_is_not_counted_but_has_a_limit_of_its_own(tmp_path):
    (tmp_path / "slow.py").write_text("import time\ntime.sleep(0.5)\nbot = lambda state: 'four'")
    assert not reasons(alone(tmp_path, seconds=0.2))
    (tmp_path / "slow.py").write_text("import time\ntime.sleep(600)")
    assert reasons(alone(tmp_path, startup=0.1)) == {
        "slow": "failed to import: it took more than 0.1 s"
    }


def test_noise_and_vandalism_change_nothing(capfd):
    result = play(Pile(), {"noisy": bots.noisy, "vandal": bots.vandal}, opening=0)
    assert [game.moves for game in result.games] == [("1", "1", "3", "1", "3")] * 2
    assert not reasons(result) and capfd.readouterr() == ("", "")


def test_an_illegal_move_gets_the_reason_of_the_rules():
    result = play(Pile(), {"greedy": lambda state: 4, "one": bots.one})
    assert reasons(result) == {"greedy": "returned 4, an illegal move. You cannot take 4."}
    assert [(row.name, row.points, row.forfeits) for row in result.standings] == [
        ("one", 2, 0),
        ("greedy", 0, 2),
    ]


def test_the_real_state_is_nowhere_in_the_bots_process():
    def snoop(state):
        import gc

        gc.unfreeze()
        decks = {each.deck for each in gc.get_objects() if isinstance(each, bots.Cards)}
        raise ValueError(sorted(decks))

    assert "ValueError: [(0, 0, 0)]" in reasons(alone({"snoop": snoop}, seed=1))["snoop"]


def test_an_error_in_the_rules_is_raised_and_blames_no_bot():
    class Broken(Pile):
        def after(self, n):
            return 1 / 0

    with pytest.raises(ZeroDivisionError):
        play(Broken(), {"a": bots.one, "b": bots.one}, opening=0)


@pytest.mark.parametrize("method", ["fork", pytest.param("spawn", marks=pytest.mark.integration)])
def test_no_process_outlives_a_run(tmp_path, monkeypatch, method):
    if method not in multiprocessing.get_all_start_methods():
        pytest.skip("Windows cannot fork")
    monkeypatch.setattr(pool, "START_METHOD", method)
    before = set(psutil.Process().children(recursive=True))
    entrants = {
        "plays": bots.leaves_children(tmp_path, lambda state: "four"),
        "exits": bots.leaves_children(tmp_path, lambda state: os._exit(1)),
    }
    assert reasons(alone(entrants, move_limit=1)) == {"exits": "exited with code 1"}
    if os.name == "nt":  # There, it is the system that ends a bot's children, a moment later.
        eventually(lambda: not running(noted_processes(tmp_path)))
    assert len(noted_processes(tmp_path)) == 6 and not running(noted_processes(tmp_path))
    assert set(psutil.Process().children(recursive=True)) <= before


PROGRAM = """
import pathlib, signal, sys, threading
from concurrent.futures import ThreadPoolExecutor
from hexwidgets import arena
from tests.arena import bots, helpers

def press_ctrl_c():  # Windows delivers it on a thread, and only to a program with a console.
    helpers.eventually(pathlib.Path(sys.argv[1], "press").exists, 600)
    signal.raise_signal(signal.SIGINT)

threading.Thread(target=press_ctrl_c, daemon=True).start()
signal.signal(signal.SIGINT, signal.default_int_handler)
hangs = bots.leaves_children(sys.argv[1], bots.loops_in_c)
executor = ThreadPoolExecutor(1) if sys.argv[2] else None
arena.tournament(bots.deal_cards, {"a": hangs}, 1, 600, executor=executor)
"""


@pytest.mark.integration
@pytest.mark.parametrize("how", ["kill", "interrupt", "interrupt an executor"])
def test_no_process_outlives_its_parent(tmp_path, how, pytestconfig):
    command = [sys.executable, "-c", PROGRAM, tmp_path, "yes" if "executor" in how else ""]
    with psutil.Popen(command, cwd=pytestconfig.rootpath, stderr=subprocess.DEVNULL) as parent:
        try:
            eventually(lambda: len(noted_processes(tmp_path)) == 3)
            family = [child.pid for child in parent.children(recursive=True)]
            assert set(noted_processes(tmp_path)) < set(family)
            if how != "kill":
                if os.name == "nt":
                    (tmp_path / "press").touch()
                else:
                    parent.send_signal(signal.SIGINT)
                parent.wait(60)
                assert not running(family)
        finally:
            if parent.poll() is None:
                parent.kill()
    eventually(lambda: not running(family))
