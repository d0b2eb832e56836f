import itertools
import random
from dataclasses import dataclass, field
from importlib import import_module

import pytest

import hexwidgets as hw
from hexwidgets.games import main_specs

BOARD = hw.hexagon(1)


@dataclass(frozen=True)
class Paint(hw.State):
    painted: frozenset = frozenset()

    def legal_moves(self):
        return [cell for cell in BOARD if cell not in self.painted]

    def after(self, cell):
        return type(self)(self.painted | {cell})

    def draw(self, picture):
        picture.cells(BOARD).cells(self.painted, fill="gold")


def paint_with(**methods):
    return type("Faulty", (Paint,), methods)()


@pytest.mark.parametrize("name", main_specs())
def test_every_built_in_game_passes(name):
    game = import_module(f"hexwidgets.games.{name}").new(seed=1)
    assert hw.check_rules(game.state, games=2, moves=25).startswith("No problems")
    assert "Nothing was drawn" not in hw.check_rules(game, games=1, moves=3)


def test_sound_rules_get_a_report():
    report = hw.check_rules(Paint(), games=3)
    assert report == "No problems in 21 moves; 3 of 3 random games came to an end."


def test_a_change_deep_inside_a_position_is_found():
    @dataclass(frozen=True)
    class Diary(Paint):
        notes: dict = field(default_factory=lambda: {"moves": []})

        def after(self, cell):
            self.notes["moves"].append(cell)
            return Diary(self.painted | {cell}, self.notes)

    with pytest.raises(ValueError, match=r"after\(.*\) changed the position"):
        hw.check_rules(Diary())


def test_positions_must_compare_by_value():
    class Plain(hw.State):
        legal_moves, after = Paint.legal_moves, Paint.after

        def __init__(self, painted=frozenset()):
            self.painted = painted

    with pytest.raises(ValueError, match="@dataclass"):
        hw.check_rules(Plain())


def test_a_rule_that_reads_a_global_fails_the_replay():
    calls = itertools.count()

    def after(self, cell):
        return type(self)(self.painted | {cell} | ({(9, 9)} if next(calls) >= 14 else set()))

    with pytest.raises(ValueError, match="replay of the same moves"):
        hw.check_rules(paint_with(after=after))


@pytest.mark.parametrize(
    ("methods", "complaint"),
    [
        ({"after": lambda self, cell: None}, "must return the next state"),
        ({"after": lambda self, cell: Paint(frozenset({random.random()}))}, "replay would differ"),
        ({"after": lambda self, cell: cell.x}, "raised AttributeError"),
        ({"legal_moves": lambda self: set(BOARD)}, "list or tuple, not set"),
        ({"legal_moves": lambda self: []}, "over before it begins"),
        ({"legal_moves": lambda self: random.sample(range(99), 99)}, "two different lists"),
        ({"legal_moves": lambda self: ["Pass", "pass"]}, "could not tell them apart"),
        ({"legal_moves": lambda self: [object()]}, "no text of its own"),
        ({"draw": lambda self, picture: None}, "drew nothing"),
        ({"describe": lambda self: self.winner}, r"describe\(\) raised"),
    ],
)
def test_each_slip_is_named(methods, complaint):
    with pytest.raises(ValueError, match=complaint):
        hw.check_rules(paint_with(**methods))


def test_a_late_failure_lists_the_moves_that_lead_to_it():
    def draw(self, picture):
        picture.cells(BOARD, fill="golden" if len(self.painted) == 2 else "gold")

    moves = r"after the moves -?\d,-?\d; -?\d,-?\d\.$"
    with pytest.raises(ValueError, match=rf"drawing raised .* not a colour.*\n.*{moves}"):
        hw.check_rules(paint_with(draw=draw))


def test_the_class_is_not_a_position():
    with pytest.raises(TypeError, match=r"Paint\(\), with brackets"):
        hw.check_rules(Paint)
