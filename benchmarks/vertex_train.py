"""Learn Vertex's weights from seeded self-play, starting from a rule of thumb.

python -m benchmarks.vertex_train hexwidgets/games/vertex/player/weights.txt

docs/internals/computer-players.md explains the method.
"""

import argparse
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tqdm import trange

from hexwidgets.engine import Budget, Chance
from hexwidgets.games.vertex.player.board import ShapeBoard
from hexwidgets.games.vertex.player.evaluation import (
    CODES,
    Weights,
    row_names,
    shapes_in,
)
from hexwidgets.games.vertex.player.search import (
    DECIDED,
    LEAF_FOURS,
    ThreatSearch,
    WorkCounter,
    forced_move,
    moves_to_try,
    search_root,
)
from hexwidgets.games.vertex.player.shapes import Shape
from hexwidgets.games.vertex.rules import Options, Position

# The games of each round, and the work for each of their moves.
ROUNDS = (100, 50), (150, 100), (300, 150), (400, 200), (500, 250)
ROUNDS_REMEMBERED = 3
LONGEST_GAME = 70
LARGEST_BONUS = 40  # Random, on each move's value, so that poor positions are seen too.
TRUST_IN_LATER = 0.65  # The λ of TD(λ).
# The search favours what is rated best, so ratings fitted to it would grow ever surer.
SOFTENING = 0.9
# The value that multiplies the odds of winning by e, and the rating that does so for being best.
VALUE_UNIT, RATING_UNIT = 200, 10
HEADING = "#                 attack        defend        answer          move"

# The rule of thumb: how much each shape, up to an open four, is thought to matter.
SHAPE_SIZES = np.array([0, 1, 3, 4, 5, 12, 13, 20, 24])
SHAPES = range(Shape.TWO, Shape.FIVE)
PAIRS = [(best, second) for best in SHAPES for second in range(best + 1)]
NAMES = [row_names((*pair, 0))[0] for pair in PAIRS]
NAMES += [row_names((shape,) * 3)[1] for shape in SHAPES]
SIZES = np.array(
    [a + b + a * b / 6 for a, b in SHAPE_SIZES[PAIRS]] + [2 * SHAPE_SIZES[s] for s in SHAPES]
)
ATTACK, DEFEND, ANSWER = STANCES = range(3)


def rows_by_code():
    """For each code, a 1 in the place of each row of weights that it adds."""
    rows = np.zeros((CODES, len(NAMES)), np.float32)
    for code in range(CODES):
        rows[code, [NAMES.index(name) for name in row_names(shapes_in(code))]] = 1
    return rows


ROWS_BY_CODE = rows_by_code()


class Valued(NamedTuple):
    """A position's count of each row, for the mover and then the other, and a 1 for the tempo."""

    counts: np.ndarray
    threatened: bool
    chance: float


class Choice(NamedTuple):
    """A line for each move that was open, and the number of the one that the search chose."""

    codes_and_nearness: np.ndarray
    chosen: int


def logistic(log_odds):
    return (1 + np.tanh(log_odds / 2)) / 2


def opening(chance):
    state = Position.start(Options())
    length, chance = chance.below(6)
    for _ in range(2 + length):
        number, chance = chance.below(len(state.nodes))
        state = state.after(state.legal_moves()[number])
    return state


def play(weights, work, chance):
    """Each board of a game, with the move and the value that the search gave it."""
    board, turns = ShapeBoard.of(opening(chance.stream(0)), weights), []
    for number in range(1, LONGEST_GAME):
        move, value = search_root(board, chance.stream(number), Budget(0, work), LARGEST_BONUS)
        turns.append((board, move, value))
        if value is not None and value > DECIDED and not is_estimated(board):
            break
        board = board.after(move)
    return turns


def is_estimated(board):
    """Whether the search would ask the weights about this board, and not settle it by rule."""
    return (
        forced_move(board) is None
        and not board.has_double_four(board.own_threats)
        and board.winning_double_three() is None
    )


def is_valued(board):
    """Whether the weights have the last word: at a leaf, a quick win by fours overrules them."""
    fours = ThreatSearch(WorkCounter(Budget(0, 2**62)))
    return is_estimated(board) and fours.win(board, LEAF_FOURS) is None


def valued_positions(turns):
    """A position's chance is a blend of its search's and of those that followed."""
    chance = 0.5
    for board, _, value in reversed(turns):
        chance = 1 - chance
        if value is not None and abs(value) > DECIDED // 2:
            chance = float(value > 0)
        elif value is not None:
            chance += (1 - TRUST_IN_LATER) * (logistic(value / VALUE_UNIT) - chance)
        if is_valued(board):
            codes = map(np.array, (board.own_codes, board.other_codes))
            counts = [ROWS_BY_CODE[each[each > 0]].sum(axis=0) for each in codes]
            threatened = board.has_double_four(board.other_threats)
            yield Valued(np.hstack([*counts, 1]), threatened, chance)


def choices(turns):
    for board, chosen, value in turns:
        is_lost = value is not None and value < -DECIDED // 2
        if is_estimated(board) and not is_lost:
            moves = sorted(moves_to_try(board) | {chosen})
            recent = board.last_move, board.parent.last_move if board.parent else 0
            lines = [
                (
                    board.own_codes[move],
                    board.other_codes[move],
                    sum(move - marker in board.grid.near_steps for marker in recent),
                )
                for move in moves
            ]
            yield Choice(np.array(lines, np.int16), moves.index(chosen))


def alike(spreads, shared):
    """A covariance in which the rows that have a shape in common tend to err together."""
    shapes = np.array(PAIRS + [(-shape, -shape) for shape in SHAPES])
    in_common = (shapes[:, None] == shapes).mean(axis=2)
    rows = 0.15 + 0.65 * in_common + 0.2 * np.eye(len(shapes))
    correlation = np.eye(2 * len(NAMES) + 1)
    correlation[:-1, :-1] = np.kron([[1, shared], [shared, 1]], rows)
    return correlation * np.outer(spreads, spreads)


def guessed_values():
    """In log-odds, a line for each stance."""
    stances = (3.0, -1.6, 30), (2.0, -2.4, 80), (1.6, -2.0, 200)
    lines = [np.hstack([own * SIZES, other * SIZES, tempo]) for own, other, tempo in stances]
    return np.array(lines) / VALUE_UNIT


def guessed_ratings():
    return np.hstack([0.7 * SIZES**0.5, 0.5 * SIZES**0.5, 0.3])


def fit_values(positions, values):
    """Logistic regression by Newton's method. A position counts for the stance that it takes."""
    counts, threatened, chances = map(np.array, zip(*positions, strict=True))
    spreads = np.hstack([2 * SIZES + 6, 2 * SIZES + 6, 200]) / VALUE_UNIT
    among_stances = 0.5 + 0.5 * np.eye(len(STANCES))
    pull = np.linalg.inv(np.kron(among_stances, alike(spreads, shared=-0.3)))
    for _ in range(30):
        log_odds = counts @ values.T
        stances = np.where(threatened, ANSWER, log_odds[:, :ANSWER].argmax(axis=1))
        slope, curvature = pull @ (guessed_values() - values).ravel(), pull.copy()
        for stance in STANCES:
            among = stances == stance
            inputs, foretold = counts[among], logistic(log_odds[among, stance])
            block = slice(stance * len(spreads), (stance + 1) * len(spreads))
            slope[block] += inputs.T @ (chances[among] - foretold)
            # The most that the curvature can be. With its true value, steps can overshoot.
            curvature[block, block] += inputs.T @ inputs / 4
        values = values + np.linalg.solve(curvature, slope).reshape(values.shape)
    return values


def fit_ratings(made, ratings):
    """Softmax regression by Newton's method, over the kinds of move and not every single one."""
    lengths = [len(choice.codes_and_nearness) for choice in made]
    owners = np.repeat(np.arange(len(made)), lengths)
    starts = np.cumsum([0, *lengths[:-1]])
    lines = np.vstack([choice.codes_and_nearness for choice in made])
    kinds, kind_of = np.unique(lines @ [3 * CODES, 3, 1], return_inverse=True)
    own, other, nearness = np.unravel_index(kinds, (CODES, CODES, 3))
    inputs = np.column_stack([ROWS_BY_CODE[own], ROWS_BY_CODE[other], nearness])
    chosen = inputs[kind_of[starts + [choice.chosen for choice in made]]].sum(axis=0)
    pull = np.linalg.inv(alike(np.ones(len(ratings)), shared=0))
    for _ in range(60):
        odds = np.exp(inputs @ ratings)[kind_of]
        expected = np.bincount(kind_of, odds / np.add.reduceat(odds, starts)[owners])
        slope = chosen - expected @ inputs + pull @ (guessed_ratings() - ratings)
        # This curvature is too great, never too small, so the steps are safe.
        curvature = (inputs.T * expected) @ inputs + pull
        ratings = ratings + np.linalg.solve(curvature, slope).clip(-0.5, 0.5)
    return ratings


def as_weights(values, ratings):
    lines = np.vstack([values * VALUE_UNIT, ratings * RATING_UNIT * SOFTENING]).round().astype(int)
    own, other = lines[:, : len(NAMES)], lines[:, len(NAMES) : -1]
    table = np.stack([own.T, other.T], axis=2).reshape(len(NAMES), -1)
    attack, defend, answer, near = lines[:, -1].tolist()
    rows = dict(zip(NAMES, table.tolist(), strict=True))
    rows["tempo"] = [attack, 0, defend, 0, answer, 0, 0, 0]
    rows["near"] = [0, 0, 0, 0, 0, 0, near, 0]
    return Weights(rows)


def as_text(weights):
    """The contents of a weights file."""
    lines = [
        f"{name:10}" + "".join(f"{weight:7}" for weight in row)
        for name, row in weights.rows.items()
    ]
    return "\n".join([HEADING, *lines, ""])


def train(seed, rounds=ROUNDS):
    """The weights after each round."""
    values, ratings = guessed_values(), guessed_ratings()
    positions, made = [], []
    for number, (games, work) in enumerate(rounds):
        weights, chance = as_weights(values, ratings), Chance(seed).stream(number)
        positions.append([])
        made.append([])
        for game in trange(games, desc=f"Round {number + 1} of {len(rounds)}", unit="game"):
            turns = play(weights, work, chance.stream(game))
            positions[-1] += valued_positions(turns)
            made[-1] += choices(turns)
        values = fit_values(list(chain(*positions[-ROUNDS_REMEMBERED:])), values)
        ratings = fit_ratings(list(chain(*made[-ROUNDS_REMEMBERED:])), ratings)
        yield as_weights(values, ratings)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("path", type=Path, help="where to write the weights, after each round")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    for weights in train(arguments.seed):
        arguments.path.write_text(as_text(weights), encoding="utf-8")
