"""Exercises on looking ahead, minimax and Monte Carlo, in the game of Hex."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from hexwidgets.drawing import Picture, Rect
from hexwidgets.drawing.colors import INK
from hexwidgets.grid import Hex, hexagon, parallelogram
from hexwidgets.lessons import style
from hexwidgets.lessons.connect import COLORS, Connect, best_winner, lettered, played_out
from hexwidgets.lessons.exercises.dice import Dice
from hexwidgets.lessons.exercises.functions import WriteFunction
from hexwidgets.lessons.exercises.questions import PickCells, ShortAnswer
from hexwidgets.lessons.topics.lesson import Lesson


def forced_wins(dice: Dice) -> PickCells:
    while True:
        state = _position(dice, 3, 5)
        wins = _forced_wins(state)
        if 0 < len(wins) < 3 and _win_now(state) is None:
            break
    return PickCells(
        "In Hex, O joins left to right and B joins top to bottom. It is B's move. Mark every move "
        "after which B wins, however O answers.",
        wins,
        lettered(state),
        hint="Look for a move that leaves B two ways to finish. Can O finish first?",
    )


def max_then_min(dice: Dice) -> ShortAnswer:
    leaves = dice.sample(range(1, 21), 9)
    answers = [min(leaves[i : i + 3]) for i in (0, 3, 6)]
    return ShortAnswer(
        "O goes down one branch, and then B does. O wants the highest number at the bottom, and B "
        "the lowest. Which number do they reach if both play well?",
        max(answers),
        _tree(leaves, 3, "OB"),
        hint="Work upwards. What would B choose in each group of three?",
        working="B would choose {}, {} or {}, and O takes the highest.".format(*answers),
        mistakes={max(leaves): "B has the last move, and would not choose that."},
    )


def three_moves_deep(dice: Dice) -> ShortAnswer:
    leaves = dice.sample(range(-9, 10), 8)
    last = [min(leaves[i : i + 2]) for i in range(0, 8, 2)]
    middle = max(last[:2]), max(last[2:])
    return ShortAnswer(
        "B goes down one branch, then O, and then B again. O wants the highest number at the "
        "bottom, and B the lowest. Which number do they reach if both play well?",
        min(middle),
        _tree(leaves, 2, "BOB"),
        hint="Write a number beside each letter, starting with the lowest row.",
        working=f"The two O's are worth {middle[0]} and {middle[1]}, and B takes the lower.",
    )


def how_far_ahead(dice: Dice) -> ShortAnswer:
    moves = dice.number(11, 40)
    budget = dice.choice([20, 50, 300, 700]) * 10 ** dice.number(3, 4)
    depth = max(n for n in range(1, 9) if moves**n <= budget)
    return ShortAnswer(
        f"In some game there are always {moves} moves to choose from. A bot has time to score "
        f"{budget:,} positions, all the same number of moves ahead. How many moves ahead can it "
        "see every position?",
        depth,
        hint=f"One move ahead there are {moves} positions, and two moves ahead {moves} × {moves}.",
        working=f"${moves}^{depth}$ is {moves**depth:,}, and one move more is too many.",
    )


def best_record(dice: Dice) -> PickCells:
    cells = hexagon(1)
    while True:
        games = dice.sample(range(5, 60, 5), len(cells))
        records = {c: (dice.number(1, n - 1), n) for c, n in zip(cells, games, strict=True)}
        second, best = sorted(cells, key=lambda cell: Fraction(*records[cell]))[-2:]
        clear = Fraction(*records[best]) - Fraction(*records[second]) > Fraction(1, 25)
        if clear and records[best][0] < max(wins for wins, _ in records.values()):
            break
    return PickCells(
        "Each cell shows wins/games for the random games that began there. Mark the cell that won "
        "the greatest share of its games.",
        [best],
        style.tiles(cells, label={cell: f"{a}/{b}" for cell, (a, b) in records.items()}),
        hint="The most wins need not be the greatest share. Divide.",
    )


def win_now(dice: Dice) -> WriteFunction:
    def for_orange(state: Connect) -> Hex | None:
        return _win_now(state) if state.turn == 0 else None

    def first_only(state: Connect) -> Hex | None:
        return next((move for move in state.legal_moves()[:1] if state.after(move).over), None)

    def judge(move: Hex, state: Connect) -> str:
        wins = move in state.legal_moves() and state.after(move).over
        return "" if wins else "That move does not win."

    return WriteFunction(
        "win_now(state) should return a move that wins at once, or None if there is none.",
        _win_now,
        random_case=_random_unfinished,
        hint="Try every move: state.after(move).winner is the seat that has won, or None.",
        mistakes={
            for_orange: "It may be Blue's move. Compare the winner with state.turn.",
            first_only: "Return None only after the loop has tried every move.",
        },
        judge=judge,
        draw=_draw_move,
        sought="a winning move",
    )


def minimax(dice: Dice) -> WriteFunction:
    def solution(state: Connect) -> int:
        return 1 - 2 * best_winner(state)

    def for_the_mover(state: Connect) -> int:
        return 1 if best_winner(state) == state.turn else -1

    return WriteFunction(
        "minimax(state) should return 1 if Orange wins when both play perfectly, and -1 if Blue "
        "does. The game may be over already.",
        solution,
        [_A_LONG_WIN],
        random_case=_random_ending,
        hint="Find the minimax after each move. Orange takes the max, and Blue the min.",
        mistakes={for_the_mover: "1 means that Orange wins, whoever is to move."},
        draw=lambda value, state: lettered(state),
    )


def play_out(dice: Dice) -> WriteFunction:
    def solution(state: Connect, order: list[Hex]) -> int | None:
        return played_out(state, order).winner

    def next_to_move(state: Connect, order: list[Hex]) -> int:
        return played_out(state, order).turn

    return WriteFunction(
        "play_out(state, order) should let the players take turns to fill the cells of the list "
        "order, skipping those that are taken, and return the winner: 0 or 1.",
        solution,
        random_case=_random_playout,
        hint="For each cell that is in state.legal_moves(), do state = state.after(cell).",
        mistakes={next_to_move: "At the end, turn is the loser's. Return state.winner."},
        draw=lambda value, state, order: lettered(played_out(state, order)),
    )


# Only a search that goes all the way down finds the winner of this position.
_A_LONG_WIN = Connect(3, orange=[(0, 0)], blue=[(2, 0)])


def _position(dice: Dice, side: int, stones: int) -> Connect:
    """Draw an unfinished game with this many stones down."""
    while True:
        cells = dice.sample(parallelogram(side, side), stones)
        if not (state := Connect(side, cells[::2], cells[1::2])).over:
            return state


def _random_game(dice: Dice, size: int) -> list[Connect]:
    """Play a random game on a board of side 2 to 7, and return all its positions."""
    states = [Connect(dice.number(2 + size // 4, 2 + size // 2))]
    while not states[-1].over:
        states.append(states[-1].after(dice.choice(states[-1].legal_moves())))
    return states


def _random_unfinished(dice: Dice, size: int) -> Connect:
    # A random game nearly fills the board, so the earliest win of several is taken.
    games = [_random_game(dice, size)[:-1] for _ in range(dice.number(1, size))]
    states = max(games, key=lambda states: len(states[-1].legal_moves()))
    return dice.choice([states[-1], dice.choice(states)])


def _random_ending(dice: Dice, size: int) -> Connect:
    """Draw a position with so few moves left that a plain search is quick."""
    most = dice.number(0, 6)
    games = [_random_game(dice, min(size, 5)) for _ in range(size)]
    endings = [next(s for s in states if len(s.legal_moves()) <= most) for states in games]
    # Where just one move wins, a search that overlooks anything goes wrong.
    return next((state for state in endings if len(_forced_wins(state)) == 1), endings[0])


def _forced_wins(state: Connect) -> list[Hex]:
    return [move for move in state.legal_moves() if best_winner(state.after(move)) == state.turn]


def _random_playout(dice: Dice, size: int) -> tuple[Connect, list[Hex]]:
    state = dice.choice(_random_game(dice, size))
    return state, dice.sample(parallelogram(state.side, state.side), state.side**2)


def _win_now(state: Connect) -> Hex | None:
    return next((move for move in state.legal_moves() if state.after(move).over), None)


def _draw_move(move: Any, state: Connect) -> Picture:
    wins = [each for each in state.legal_moves() if state.after(each).over]
    return style.compare(lettered(state), [move] if move in state.legal_moves() else [], wins)


def _tree(leaves: Sequence[int], branches: int, movers: str) -> Picture:
    """Draw numbers along the bottom, under a row of forks for each mover."""
    picture = Picture(window=Rect(-0.9, -0.9, 1.5 * len(leaves) - 0.6, 2 * len(movers) + 0.9))
    below = [(1.5 * number, 2.0 * len(movers)) for number in range(len(leaves))]
    discs = [(center, str(leaf), style.TILE) for center, leaf in zip(below, leaves, strict=True)]
    for mover in reversed(movers):
        groups = [below[i : i + branches] for i in range(0, len(below), branches)]
        below = [((group[0][0] + group[-1][0]) / 2, group[0][1] - 2) for group in groups]
        for fork, group in zip(below, groups, strict=True):
            discs.append((fork, mover, COLORS[1 if mover == "B" else 0]))
            for end in group:
                picture.line([fork, end], style.CAPTION, width=0.06)
    for center, text, fill in discs:
        picture.circle(center, 0.58, fill, style.GROUT, width=0.04)
        picture.text(center, text, INK, size=0.52, bold=True)
    return picture


def _thumbnail() -> Picture:
    Connect(3, orange=[(1, 1), (2, 0)], blue=[(1, 0), (0, 2)]).draw(picture := Picture())
    return picture


LESSON = Lesson(
    number=9,
    name="bots",
    title="Write a bot",
    notebook="9-write-a-bot.ipynb",
    thumbnail=_thumbnail,
    exercises=(
        forced_wins,
        max_then_min,
        three_moves_deep,
        how_far_ahead,
        best_record,
        win_now,
        minimax,
        play_out,
    ),
)
