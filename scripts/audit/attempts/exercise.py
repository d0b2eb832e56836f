"""What the audit knows about one function to write, without asking the package."""

import random
from functools import cache
from itertools import islice

from hexwidgets import Hex
from scripts.audit import geometry


class Exercise:
    """An exercise's right solutions, its slips, and an independent way to mark them.

    `truth(*case)` is the answer, `same` compares a value with it, and `inputs` makes cases.
    """

    def __init__(self, truth, same, inputs):
        self._truth, self._same, self._inputs = truth, same, inputs
        self.rights, self.slips, self._answers = [], [], {}

    def right(self, function):
        self.rights.append(function)
        return function

    def slip(self, function):
        self.slips.append(function)
        return function

    def answers(self, most=None):
        """The large comparison, or the start of it: pairs of a case and its answer."""
        if most not in self._answers:
            cases = islice(self._inputs(random.Random(1)), most)
            self._answers[most] = [(case, self._truth(*case)) for case in cases]
        return self._answers[most]

    def accepts(self, value, case):
        return self.matches(value, self._truth(*case))

    def matches(self, value, truth):
        try:
            return bool(self._same(value, truth))
        except (TypeError, ValueError, KeyError, AttributeError, IndexError):
            return False


@cache
def disc(radius):
    return [Hex(*cell) for cell in geometry.disc(radius)]


def anywhere(chance, reach=1000):
    return Hex(chance.randint(-reach, reach), chance.randint(-reach, reach))


def single_cells(chance):
    return [(cell,) for cell in [*disc(20), *(anywhere(chance) for _ in range(1000))]]


def same_cell(value, truth):
    return isinstance(value, tuple | list) and tuple(value) == truth


def same_cells(value, truth):
    """In any order, but each once."""
    return not isinstance(value, dict) and sorted(map(tuple, value)) == sorted(truth)


def same_number(value, truth):
    return not isinstance(value, bool) and value == truth


def same_truth(value, truth):
    return value is truth
