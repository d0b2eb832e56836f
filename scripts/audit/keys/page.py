"""A question as a student sees it: the words, and the shapes that get painted."""

import re
from functools import cached_property

from hexwidgets.drawing.colors import channels
from hexwidgets.drawing.shapes import Path, Text
from hexwidgets.games import vertex
from scripts.audit import geometry

_NUMBER = r"(-?\d+(?:\.\d+)?)"


class Page:
    """A cell is named by the place of its hexagon, which is where the student would click."""

    def __init__(self, prompt, picture):
        self.prompt, self.picture = prompt, picture
        shapes = picture.shapes if picture else []
        self.paths = [shape for shape in shapes if isinstance(shape, Path)]
        self.texts = [(complex(*s.center), s.text.strip()) for s in shapes if isinstance(s, Text)]

    def read(self, pattern):
        """The numbers that stand for each # in some words of the prompt."""
        found = re.search(re.escape(pattern).replace(r"\#", _NUMBER), self.prompt)
        assert found, f"{pattern!r} is not in {self.prompt!r}"
        numbers = [float(text) if "." in text else int(text) for text in found.groups()]
        return numbers[0] if len(numbers) == 1 else tuple(numbers)

    @cached_property
    def hexagons(self):
        return [path for path in self.paths if path.closed and len(path.points) == 6]

    @cached_property
    def fills(self):
        fills = {}
        for path in self.hexagons:
            cell = geometry.cell_at(sum(complex(*point) for point in path.points) / 6)
            fills[cell] = path.fill or fills.get(cell)
        return fills

    @cached_property
    def board(self):
        return set(self.fills)

    @cached_property
    def labels(self):
        on_center = [
            (cell, text)
            for place, text in self.texts
            for cell in geometry.nearest(place)
            if abs(geometry.center(cell) - place) < 1e-6
        ]
        return dict(on_center)

    @cached_property
    def spoken(self):
        """What a screen reader says is on each cell, for a game's board, which has its own art."""
        places = {cell: geometry.center(cell) for cell in self.picture.drawn_cells}
        return {cell: self.picture.text_at((at.real, at.imag)) for cell, at in places.items()}

    def vertex_position(self):
        """The position of Vertex on the page. Its markers must all be joined, as in a game."""
        players = {"Amber": 0, "Azure": 1}
        said = {cell: text.split(",")[0] for cell, text in self.spoken.items()}
        markers = {cell: players[name] for cell, name in said.items() if name in players}
        assert geometry.spread((0, 0), markers.__contains__).keys() == markers.keys()
        return vertex.new("hex", markers=markers).state

    @property
    def dark(self):
        return {cell for cell, fill in self.fills.items() if max(channels(fill)[:3]) < 128}

    @property
    def shaded(self):
        return {cell for cell, fill in self.fills.items() if min(channels(fill)[:3]) < 235}

    @property
    def lines(self):
        return [[complex(*p) for p in path.points] for path in self.paths if not path.closed]

    def labeled(self, text):
        return {cell for cell, label in self.labels.items() if label == text}

    def cell(self, text):
        [cell] = self.labeled(text)
        return cell

    @cached_property
    def coordinates(self):
        """Each cell's (q, r), from its label, or by walking along the arrows."""
        if "+q" not in (tags := {text: place for place, text in self.texts}):
            return {cell: tuple(map(int, self.labels[cell].split(","))) for cell in self.board}
        origin = geometry.center(self.cell("0,0"))
        q_step, r_step = ((tags[t] - origin) / abs(tags[t] - origin) for t in ("+q", "+r"))
        walks = {
            geometry.cell_at(origin + geometry.ROOT3 * (q * q_step + r * r_step)): (q, r)
            for q in range(-4, 5)
            for r in range(-4, 5)
        }
        return {cell: walks[cell] for cell in self.board}

    def at(self, coordinates):
        [cell] = [cell for cell in self.board if self.coordinates[cell] == coordinates]
        return cell
