import itertools
import random
from collections import Counter
from dataclasses import dataclass
from functools import cache, reduce
from operator import xor

import pytest

import hexwidgets as hw
from hexwidgets.engine import Chance
from hexwidgets.games import stack, vertex
from hexwidgets.lessons import Connect
from hexwidgets.players import AlphaBeta, MonteCarlo, Random
from tests.engine.examples import Count
from tests.players.games import Doors, Guess, Nim, play_out

SEARCHERS = [AlphaBeta(depth=2), MonteCarlo(work=400, seed=1)]


@dataclass(frozen=True)
class Tree(hw.State):
    """A random game, in which a seat may move twice running and there are draws."""

    seed: int
    path: tuple = ()

    def _roll(self, what, sides):
        return random.Random(f"{self.seed} {self.path} {what}").randrange(sides)

    turn = property(lambda self: self._roll("turn", 2))
    winner = property(lambda self: (0, 1, None)[self._roll("end", 3)] if self.over else None)

    def legal_moves(self):
        return range(3) if len(self.path) < 5 else ()

    def after(self, move):
        return Tree(self.seed, (*self.path, move))


@cache
def minimax(state):
    """For seat 0."""
    if state.over:
        return {0: 1, 1: -1, None: 0}[state.winner]
    return (min if state.turn else max)(minimax(state.after(m)) for m in state.legal_moves())


def test_alpha_beta_finds_boutons_move_in_every_won_game_of_nim():
    for heaps in itertools.product(range(4), range(4), range(3)):
        if reduce(xor, heaps):
            after = Nim(heaps).after(AlphaBeta(depth=8)(Nim(heaps)))
            assert reduce(xor, after.heaps) == 0, heaps


def test_alpha_beta_keeps_the_minimax_value_with_extra_turns_and_draws():
    for start in map(Tree, range(25)):
        assert minimax(start.after(AlphaBeta(depth=5)(start))) == minimax(start)


def test_alpha_beta_wins_at_once_whatever_the_estimate_says():
    assert AlphaBeta(lambda state: -float("inf"), depth=3)(Nim((0, 5))) == (1, 5)


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_an_estimate_is_for_the_seat_whose_turn_it_is(depth):
    def evaluate(state):
        return 1 if reduce(xor, state.heaps) else -1

    assert AlphaBeta(evaluate, depth)(Nim((9, 6))) == (0, 3)


def test_monte_carlo_beats_random_at_hex_from_the_second_seat():
    """benchmarks/players.py plays the full hundred."""
    games = [play_out(Connect(), Random(n), MonteCarlo(work=300, seed=n)) for n in range(6)]
    assert [game.winner for game in games] == [1] * 6


def test_monte_carlo_finds_the_only_winning_move_and_repeats_itself():
    assert {MonteCarlo(work=2000, seed=seed)(Nim((1, 2, 4))) for seed in range(3)} == {(2, 1)}
    player = MonteCarlo(work=30, seed=4)
    assert player(Connect()) == player(Connect()) != MonteCarlo(work=30, seed=5)(Connect())


@dataclass(frozen=True)
class Errand(hw.State):
    """Seat 0 wins after `left` steps, whenever it likes."""

    left: int
    chance: Chance | None = None
    turn: int = 0
    winner = property(lambda self: None if self.left else 0)

    def legal_moves(self):
        return ["wait"] if self.turn else ["wait", "step"]

    over = property(lambda self: not self.left)

    def after(self, move):
        return Errand(self.left - (move == "step"), self.chance, 1 - self.turn)


@pytest.mark.parametrize("start", [Errand(1), Errand(1, Chance(0)), Errand(2), Errand(3)])
def test_monte_carlo_takes_the_quickest_win(start):
    assert {MonteCarlo(work=200, seed=seed)(start) for seed in range(8)} == {"step"}


@pytest.mark.parametrize("work", [0, 20])
def test_monte_carlo_blocks_four_in_a_row_however_little_it_thinks(work):
    markers = {(q, 0): 0 for q in range(4)} | {(-1, 0): 1, (0, 2): 1, (3, 3): 1}
    state = vertex.new(markers=markers).state
    assert {MonteCarlo(work=work, seed=seed)(state) for seed in range(4)} == {(4, 0)}


def test_monte_carlo_proves_the_minimax_value_with_extra_turns_and_draws():
    for start in map(Tree, range(10)):
        assert minimax(start.after(MonteCarlo(work=1000, seed=1)(start))) == minimax(start)


def test_monte_carlo_does_not_take_a_lucky_win_for_a_sure_one():
    class Bet(Guess):
        winner = property(lambda self: 0 if self.score else None)

    assert {MonteCarlo(work=100, seed=seed)(Bet(Chance(0))) for seed in range(8)} == {"safe"}


@pytest.mark.parametrize("player", SEARCHERS, ids=repr)
def test_no_player_peeks_at_chance_or_at_what_is_hidden(player):
    assert len({player(Guess(Chance(seed))) for seed in range(12)}) == 1
    assert len({player(Doors(prize)) for prize in range(4)}) == 1


def test_monte_carlo_weighs_luck_by_its_odds():
    assert MonteCarlo(work=2000, seed=1)(Guess(Chance(0))) == "safe"


@pytest.mark.parametrize(
    "player", [AlphaBeta(depth=1), MonteCarlo(work=3, seed=1), Random(1)], ids=repr
)
def test_the_built_in_games_can_be_played(player):
    for state in stack.new("hard", seed=1).state, vertex.new(markers={(0, 0): 0}).state:
        assert player(state) in state.legal_moves()


def test_random_is_even_and_repeatable():
    first, second = Random(1), Random(1)
    moves = [first(Nim((3,))) for _ in range(900)]
    assert moves == [second(Nim((3,))) for _ in moves]
    assert all(250 < count < 350 for count in Counter(moves).values())


@pytest.mark.parametrize("player", SEARCHERS, ids=repr)
def test_rules_that_do_not_say_who_wins_are_refused(player):
    class Named(Nim):
        def after(self, move):
            return Named(super().after(move).heaps)

        def winner(self):
            return "Red"

    for state, complaint in [
        (Count(), "give it a `winner`"),
        (Named((2,)), "must be a seat's number"),
        (Nim((0,)), "game is over"),
        (hw.Game(Count()), "such as game.state"),
    ]:
        with pytest.raises((TypeError, ValueError), match=complaint):
            player(state)
