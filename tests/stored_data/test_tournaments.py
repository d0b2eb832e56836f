"""A tournament's folder resumes without playing any game again."""

import sys
from concurrent.futures import Executor
from functools import partial

import pytest

import hexwidgets as hw
from hexwidgets import arena, players
from hexwidgets.games import stack, vertex
from tests.stored_data import facts
from tests.stored_data.programs import claim

RESULTS = facts.recorded("tournaments/fe48531.json")
BOTS = facts.HERE / "programs" / "bots"


class NoGames(Executor):
    def submit(self, *arguments, **options):
        pytest.fail("a game that is in the folder was played again")


@pytest.fixture
def check_resumes(copy_of):
    def check(name, game, bots, **options):
        folder = copy_of(f"tournaments/fe48531/{name}")
        result = arena.tournament(game, bots, executor=NoGames(), folder=folder, **options)
        assert facts.ranked(result) == RESULTS[name]

    return check


def test_a_folder_of_bots(check_resumes):
    check_resumes("vertex", "vertex", BOTS, move_limit=30)


def test_a_game_for_one(check_resumes):
    bots = {"Zoë": BOTS / "first.py", "Bo Reed": BOTS / "lucky.py"}
    check_resumes("stack", stack.new("hard"), bots, seed=3, games=1)


def test_the_stock_players(check_resumes):
    bots = {
        "easy": partial(vertex.easy, seed=1),
        "random": players.Random(seed=1),
        "alpha-beta": players.AlphaBeta(depth=1),
        "monte-carlo": players.MonteCarlo(work=2, seed=1),
    }
    check_resumes("stock-players", vertex.new, bots, games=1, move_limit=10, seconds=20)


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="the digests are of 3.11's bytecode")
def test_a_users_own_rules_and_functions(check_resumes):
    check_resumes("own-game", claim.deal, {"lowest": claim.lowest, "highest": claim.highest})


def test_the_files_are_saves():
    files = (facts.HERE / "tournaments/fe48531/stack").iterdir()
    scores = {game.seats[0].name: game.state.score for game in map(hw.load, files)}
    assert scores == {names[0]: score[0] for names, *_, score in RESULTS["stack"]["games"]}
