"""A teacher's own exercises, with every kind of question and every use of the dice."""

import hexwidgets as hw
from hexwidgets import lessons


def opposite(dice):
    cell = dice.cell(3)
    board = hw.Picture().cells(hw.hexagon(3)).cells([cell], "gold")
    return lessons.PickCells("Mark the cell opposite the gold one.", [-cell], board)


def product(dice):
    a, b = dice.sample(range(2, 50), 2)
    return lessons.ShortAnswer(f"What is -{a} times {b}, over 8?", -a * b / 8)


def rings(dice):
    count = dice.number(2, 99)
    return lessons.Formula(f"How many cells are in {count} rings of radius n?", f"{6 * count}n")


def even(dice):
    options = dice.sample(range(2, 99, 2), 2) + dice.sample(range(1, 99, 2), 2)
    return lessons.MultipleChoice("Which are even?", options[:2], dice.sample(options, 4))


def largest(dice):
    options = dice.sample({"ant", "cat", "dog", "eel", "fox", "hen"}, 3)
    return lessons.MultipleChoice("Which comes last in a dictionary?", max(options), options)


def why(dice):
    return lessons.OpenAnswer(f"Why has a cell {dice.choice(['six', '6'])} neighbors?")


def double(dice):
    return lessons.WriteFunction("Go twice as far.", lambda cell: 2 * cell, [dice.cell(50)])


EXERCISES = [opposite, product, rings, even, largest, why, double]
