"""A teacher's own lesson, with one question of each kind."""

import hexwidgets as hw
from hexwidgets import lessons

BOARD = hw.hexagon(2)
START, GOAL = hw.Hex(-1, -1), hw.Hex(1, 0)


def area(dice):
    return lessons.MultipleChoice(
        "A cell has sides of length $s$. What is its area?",
        r"$\frac{3\sqrt{3}}{2} s^2$",
        ["$6s$", r"$\frac{3\sqrt{3}}{2} s^2$", r"$\pi s^2$", "None of these"],
        hint="It is six triangles.",
        working=r"Each triangle has area $\frac{\sqrt{3}}{4} s^2$.",
        mistakes={"$6s$": "That is the way round."},
    )


def neighbours(dice):
    board = hw.Picture().cells(BOARD, label=str)
    options = [(1, 1), (1, -1), (-1, -1), (0, 1)]
    return lessons.MultipleChoice("Which cells touch (0, 0)?", {(1, -1), (0, 1)}, options, board)


def ring_size(dice):
    return lessons.Formula(
        r"Ring $n$ holds the cells with $\max(|q|, |r|, |s|) = n$. How many are there?",
        "6n",
        hint="Count one side.",
        working="Six sides of $n$.",
        mistakes={"6(n + 1)": "That counts each corner twice."},
    )


def any_path(dice):
    def judge(cells):
        if len(cells) != 2:
            return "A shortest path has two cells between A and B."
        first, second = sorted(cells, key=START.distance)
        joined = START.distance(first) == first.distance(second) == second.distance(GOAL) == 1
        return "" if joined else "There is a gap."

    board = hw.Picture().cells(BOARD).cells([START, GOAL], "gold", label={START: "A", GOAL: "B"})
    prompt = "Mark the cells of any shortest path between A and B."
    return lessons.PickCells(prompt, [(0, -1), (1, -1)], board, judge=judge)


def why(dice):
    return lessons.OpenAnswer(
        "Why is $q + r + s = 0$ for every cell?", working="Each step adds 1 and takes 1 away."
    )


def price(dice):
    return lessons.ShortAnswer("A tile costs $2, and grout $5. What do 3 tiles and grout cost?", 11)


LESSON = [area, neighbours, ring_size, any_path, why, price]
RIGHT = {
    "area": "B",
    "neighbours": "B, D",
    "ring_size": "n*6",
    "any_path": [(-1, 0), (0, 0)],
    "price": "3*2+5",
}
