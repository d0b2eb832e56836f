"""Pairings, starts, repeatable games, and the forms that games and bots come in."""

import subprocess
import sys
import threading
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from multiprocessing import get_context

import numpy as np
import psutil
import pytest

import hexwidgets as hw
from hexwidgets import arena, players
from hexwidgets.arena.starts import Source
from hexwidgets.games import stack, vertex
from tests.arena import bots
from tests.arena.bots import Pile
from tests.arena.helpers import play, points, reasons

CHANCY = {
    "dice": bots.dice,
    "numpy": bots.numpy_dice,
    "counting": bots.counting,
    "stock": players.Random(),
}


@pytest.fixture(scope="module")
def chancy():
    return play(Pile(30), CHANCY, games=4, seed=5, workers=3)


def test_each_pair_plays_each_opening_from_both_sides(chancy):
    pairs = [(a, b) for a in CHANCY for b in CHANCY if a != b]
    assert sorted((game.round, game.names) for game in chancy.games) == sorted(
        (number, pair) for number in (0, 1) for pair in pairs
    )
    assert len({(game.round, game.moves[:2]) for game in chancy.games}) == 2


def test_the_table_adds_up(chancy):
    wins = Counter(game.names[(len(game.moves) - 1) % 2] for game in chancy.games)
    assert all(sum(map(int, game.moves)) == 30 for game in chancy.games)
    assert points(chancy) == wins and list(points(chancy).values()) == sorted(wins.values())[::-1]
    assert {name: sum(row.values()) for name, row in chancy.cross_table.items()} == wins


def test_the_same_seed_gives_the_same_games_in_any_order(chancy):
    backward = dict(reversed(CHANCY.items()))
    assert set(play(Pile(30), backward, games=4, seed=5, workers=1).games) == set(chancy.games)


def test_another_seed_gives_other_luck_and_a_bot_starts_each_game_afresh():
    two = {"stock": players.Random(), "counting": bots.counting}
    games = [g for seed in (1, 2) for g in play(Pile(60), two, seed=seed, opening=0).games]
    assert len({game.moves for game in games}) == 4
    assert {game.moves[game.names.index("counting") :: 2][:3] for game in games} == {
        ("2", "3", "1")
    }


@pytest.mark.integration
def test_a_process_pool_gives_the_same_games(chancy):
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        assert play(Pile(30), CHANCY, games=4, seed=5, executor=pool).games == chancy.games


@pytest.mark.integration
def test_dask_gives_the_same_results_and_keeps_no_process(tmp_path):
    from distributed import Client, LocalCluster

    class Local(Pile):  # As from a notebook: no worker can import it.
        def after(self, n):
            return Local(self.left - n, 1 - self.turn)

    (tmp_path / "bo.py").write_text("def bot(state):\n    return 1\n")
    entrants = CHANCY | {
        "file": tmp_path / "bo.py",
        "crash": bots.crashes,
        "own": lambda s: s.left % 4 or 1,
    }
    here = play(Local(30), entrants, seed=5)
    options = {
        "n_workers": 2,
        "threads_per_worker": 2,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        before = set(psutil.Process().children(recursive=True))
        there = play(Local(30), entrants, seed=5, executor=client.get_executor(), folder=tmp_path)
        assert set(psutil.Process().children(recursive=True)) <= before
    assert (there.games, there.standings) == (here.games, here.standings)
    assert list(reasons(there)) == ["crash"] and len(list(tmp_path.glob("*.json"))) == 42


def test_one_seat_gives_everyone_the_same_deals():
    # The decks of seeds 1 to 3 are 1 3 7, 2 6 4 and 3 9 1.
    result = play(
        bots.deal_cards, {"card": lambda s: "card", "four": lambda s: "four"}, games=3, seed=1
    )
    assert [game.scores for game in result.games if game.names == ("card",)] == [
        (11,),
        (12,),
        (13,),
    ]
    assert {(r.rank, r.points, r.wins, r.draws, r.losses, r.score) for r in result.standings} == {
        (1, 1.5, 1, 1, 1, 12)
    }


def test_a_game_that_goes_on_is_drawn_at_the_limit_and_says_so():
    result = arena.match(Pile(100), {"a": bots.one, "b": bots.one}, move_limit=7, seconds=30)
    assert [(len(g.moves), g.winner, g.stopped) for g in result.games] == [(7, None, True)] * 2
    assert points(result) == {"a": 1, "b": 1}
    assert "2 games reached the limit of 7 moves, which makes a draw." in repr(result)


def test_rules_and_bots_from_a_notebook_on_an_executor_that_keeps_no_process():
    cell = {"__name__": "__main__"}
    exec(NOTEBOOK, cell)
    after, entrants = cell["Duel"].after, {"high": cell["high"], "low": cell["low"]}
    before = set(psutil.Process().children(recursive=True))
    with ThreadPoolExecutor(2) as executor:
        result = play(cell["Duel"](), entrants, executor=executor)
        assert set(psutil.Process().children(recursive=True)) <= before
    assert cell["Duel"].after is after
    assert not reasons(result) and points(result) == {"high": 2, "low": 0}


NOTEBOOK = """
import enum, functools
from dataclasses import dataclass
import hexwidgets as hw
Card = enum.Enum("Card", "LOW HIGH")
@dataclass(frozen=True)
class Duel(hw.State):
    cards: tuple = ()
    turn = functools.cached_property(lambda self: len(self.cards) % 2)
    score = property(lambda self: [sum(c.value for c in self.cards[n::2]) for n in (0, 1)])
    def legal_moves(self): return list(Card) if len(self.cards) < 4 else []
    def after(self, card): return Duel((*self.cards, card))
@functools.cache
def best(depth): return best(depth - 1) if depth else Card.HIGH
def high(state):
    assert type(state) is Duel and Card.HIGH not in state.cards[1 - state.turn :: 2]
    return best(3)
low = lambda state: Card.LOW
"""


@pytest.mark.parametrize(
    "start",
    [
        "Stack",
        stack,
        stack.new,
        stack.new(seed=99),
        lambda: stack.new(),
        lambda n: stack.new(seed=n),
        lambda seed: stack.new(seed=seed).state,
    ],
)
def test_every_form_of_a_dealt_game_gives_the_deals_of_the_seeds(start):
    rounds = Source(start, 7).rounds(2, 7, None)
    assert [(each.setup.name, each.setup.start, each.opening) for each in rounds] == [
        ("stack", stack.new(seed=seed).state, ()) for seed in (7, 8)
    ]


def test_a_game_keeps_its_options_and_its_prepared_board():
    game = vertex.new("hex", markers={(0, 0): 0}, row=4)
    for start in game, game.state, lambda: game:
        setup = Source(start, 0).setup(3)
        assert (setup.name, setup.start) == ("vertex", game.state)


def test_openings_vary_but_leave_a_short_game_to_the_bots():
    def openings(start, length=None):
        return [each.opening for each in Source(start, 0).rounds(20, 0, length)]

    assert {len(each) for each in openings(vertex.new)} == {3}  # The first move is forced.
    assert len(set(openings(vertex.new))) > 10
    assert set(openings(Pile(4))) == {()}
    assert max(sum(map(int, each)) for each in openings(Pile, 50)) == 8


def test_numpy_numbers_play_as_plain_ones_do():
    entrants = {
        "pair": lambda state: tuple(np.array(state.legal_moves()[0])),
        "array": lambda state: np.array(state.legal_moves()[0]),
    }
    result, state = play(vertex.new, entrants, games=1, opening=0, move_limit=4), vertex.new().state
    for _ in range(4):
        state = state.after(state.legal_moves()[0])
    assert result.games[0].moves == tuple(map(str, state.markers))


def test_files_as_students_hand_them_in(tmp_path):
    four = "def {}(state):\n    return 'four'  # café\n"
    files = {
        "plain": four.format("bot") + "def helper(x): pass\nif __name__ == '__main__': input()",
        "one function": "from random import choice\n" + four.format("mine") + "def _f(x): pass",
        "likely name": four.format("choose_move") + "def worth(move): pass",
        "random": "import random, _shared\nbot = lambda state: random.choice([_shared.MOVE])",
        "_shared": "MOVE = 'four'",
        "thread": "import threading, queue\nq = queue.Queue()\n"
        "threading.Thread(target=lambda: [q.put('four') or q.join() for _ in 'abc']).start()\n"
        "def bot(state): move = q.get(); q.task_done(); return move",
        "two": four.format("first") + four.format("second"),
        "empty": "",
        "no state": "def bot(): pass",
        "syntax": "def bot(state)\n    pass",
        "missing": "import no_such_module",
        "nested": "from hexwidgets import arena\narena.match('stack', {'a': min, 'b': max})",
    }
    for name, text in files.items():
        (tmp_path / f"{name}.py").write_text(text, "utf-8")
    for encoding in "utf-8-sig", "utf-16", "cp1252":
        text = four.format("bot").replace("\n", "\r\n")
        (tmp_path / f"{encoding}.PY").write_bytes(text.encode(encoding))
    (tmp_path / "notepad.py.txt").write_text(four.format("bot"), "utf-8")
    with pytest.warns(UserWarning, match="notepad.py.txt is not a .py file"):
        result = play(bots.deal_cards, tmp_path)
    found = reasons(result)
    assert "a bot cannot start a match" in found.pop("nested")
    looked_for = "has no `def bot(state)`, nor just one public function of a state"
    assert found == {
        name: f"failed to import: it {reason}"
        for name, reason in {
            "two": f"{looked_for} (it has first, second)",
            "utf-16": "is not UTF-8 text: save it again as UTF-8",
            "cp1252": "is not UTF-8 text: save it again as UTF-8",
            "empty": f"{looked_for} (it has none)",
            "no state": "has a `bot` that is not a function of one argument: def bot(state)",
            "syntax": "raised SyntaxError: expected ':' (syntax.py, line 1: def bot(state))",
            "missing": "raised ModuleNotFoundError: No module named 'no_such_module' "
            "(missing.py, line 1: import no_such_module)",
        }.items()
    }
    assert [row.score for row in result.standings] == [12] * 6 + [None] * 8
    assert not (tmp_path / "__pycache__").exists()


class Three(Pile):
    seats = 3


class Aimless(hw.State):
    legal_moves = after = lambda *_: [1]


TWO = {"a": bots.one, "b": bots.one}
LOCK = threading.Lock()


@pytest.mark.parametrize(
    ("start", "entrants", "options", "words"),
    [
        (Pile(), {"a": bots.one}, {}, "at least two bots"),
        (Pile(), [bots.one, bots.one], {}, "a dict such as"),
        (Pile(), {"Ada": bots.one, " ada": bots.one}, {}, "count as the same name"),
        (Pile(), {**TWO, "c": None}, {}, "'c' must be a function or a .py file"),
        (Pile(), {**TWO, "c": players.Random}, {}, r"write Random\(\)"),
        (Pile(), {**TWO, "c": "nowhere.py"}, {}, "no file 'nowhere.py' for the bot 'c'"),
        (Pile(), {**TWO, "c": lambda state: LOCK}, {}, "'c' cannot be copied"),
        (Pile(), "nowhere", {}, "no folder 'nowhere'"),
        (Pile(), TWO, {"games": 0}, "games must be at least 1"),
        (Pile(), TWO, {"seconds": "1"}, "seconds must be a number"),
        (Pile(), TWO, {"executor": 4}, "concurrent.futures.Executor"),
        (Three(), TWO, {}, "Three has 3"),
        (Aimless(), TWO, {}, "needs a `winner` or a `score`"),
        (replace(Pile(), left=0), TWO, {}, "over before the first move"),
        (bots.Cards, TWO, {}, r"give the starting state, Cards\(...\)"),
        (vertex.new(opponent="easy"), TWO, {}, "without an opponent"),
        ("vortex", TWO, {}, "'vortex' is not stack or vertex"),
        (lambda seed: None, TWO, {}, "the game must be a state"),
    ],
)
def test_bad_input_is_named(start, entrants, options, words):
    with pytest.raises((ValueError, TypeError, OSError), match=words):
        play(start, entrants, **options)


def test_importing_the_arena_loads_no_widget_library():
    program = (
        "import sys, hexwidgets; assert 'hexwidgets.arena' not in sys.modules;"
        "from hexwidgets import arena; assert not {'ipywidgets', 'anywidget'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
