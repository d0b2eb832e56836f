"""Tiny games, written as a student would."""

from dataclasses import dataclass, replace
from pathlib import Path
from types import SimpleNamespace

import nbformat

import hexwidgets as hw

BOARD = hw.hexagon(2)


@dataclass(frozen=True)
class Lights(hw.State):
    lit: frozenset = frozenset(hw.hexagon(1))

    def legal_moves(self):
        return BOARD if self.lit else ()

    def after(self, cell):
        return Lights(self.lit ^ {c for c in BOARD if c.distance(cell) <= 1})

    def draw(self, picture):
        picture.cells(BOARD).cells(self.lit, fill="gold")


@dataclass(frozen=True)
class Count(hw.State):
    """Add 1 or 2, in turn."""

    total: int = 0
    turn: int = 0
    goal: int = 1000

    def legal_moves(self):
        return (1, 2) if self.total < self.goal else ()

    def after(self, move):
        return Count(self.total + move, 1 - self.turn, self.goal)

    def draw(self, picture):
        picture.cells([(0, 0)], label=self.total)


@dataclass(frozen=True)
class Hands(hw.State):
    """Each seat holds a card that the other may not see. They take turns to fill a cell."""

    cards: tuple = ("ace", "king")
    taken: tuple = ()
    turn: int = 0

    def legal_moves(self):
        return [cell for cell in hw.hexagon(1) if cell not in self.taken]

    def after(self, cell):
        return Hands(self.cards, (*self.taken, cell), 1 - self.turn)

    def seen_by(self, seat):
        cards = tuple(card if n == seat else "?" for n, card in enumerate(self.cards))
        return replace(self, cards=cards)

    def draw(self, picture):
        picture.cells(hw.hexagon(1)).cells(self.taken, "gold").text((0, 3), " ".join(self.cards))


def notebook_cells():
    """The code of the five small games, by tag."""
    notebook = nbformat.read(Path(__file__).parents[2] / "notebooks" / "examples.ipynb", 4)
    return {tag: cell.source for cell in notebook.cells for tag in cell.metadata.get("tags", ())}


def example(tag):
    """The names that one of the five defines, its `game` among them."""
    cells, names = notebook_cells(), {"__name__": __name__}
    exec(cells["imports"] + "\n" + cells[tag], names)
    return SimpleNamespace(**names)
