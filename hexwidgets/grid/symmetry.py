"""The ways to turn and flip the grid, and what they do to a shape."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, overload

from hexwidgets._common.checks import flag, short_repr, whole_number
from hexwidgets.grid.boundaries import Corner, Edge
from hexwidgets.grid.cell import Cell, Hex, as_hex, as_hexes


@dataclass(frozen=True, init=False, slots=True)
class Symmetry:
    """A motion that carries the grid on to itself: mirror if asked, then turn, then shift.

    The mirror runs through `(0, 0)` along direction 0, and turns are clockwise sixths. Call a
    symmetry on a cell, corner or edge. `a @ b` does `b`, then `a`.

    >>> turn, flip = Symmetry(1), Symmetry(mirrored=True)
    >>> turn((2, 0)), flip((0, 2))
    (Hex(0, 2), Hex(2, -2))
    >>> flip @ turn
    Symmetry(5, mirrored=True)
    """

    turns: int
    mirrored: bool
    shift: Hex

    def __init__(self, turns: int = 0, mirrored: bool = False, shift: Cell = (0, 0)) -> None:
        object.__setattr__(self, "turns", whole_number("turns", turns) % 6)
        object.__setattr__(self, "mirrored", flag("mirrored", mirrored))
        object.__setattr__(self, "shift", as_hex(shift))

    def __repr__(self) -> str:
        mirrored = ", mirrored=True" if self.mirrored else ""
        shift = f", shift={tuple(self.shift)}" if any(self.shift) else ""
        return f"Symmetry({self.turns}{mirrored}{shift})"

    @overload
    def __call__(self, place: Corner) -> Corner: ...
    @overload
    def __call__(self, place: Edge) -> Edge: ...
    @overload
    def __call__(self, place: Cell) -> Hex: ...
    def __call__(self, place: Cell | Corner | Edge) -> Hex | Corner | Edge:
        if isinstance(place, (Corner, Edge)):
            return type(place)(*map(self, place.cells))
        q, r = as_hex(place)
        if self.mirrored:
            q, r = q + r, -r
        for _ in range(self.turns):
            q, r = -r, q + r
        return Hex(q + self.shift.q, r + self.shift.r)

    def __matmul__(self, first: Symmetry) -> Symmetry:
        if not isinstance(first, Symmetry):
            return NotImplemented
        # Seen in a mirror, a turn goes the other way.
        turns = self.turns + (-first.turns if self.mirrored else first.turns)
        return Symmetry(turns, self.mirrored != first.mirrored, self(first.shift))

    @staticmethod
    def all() -> tuple[Symmetry, ...]:
        """The twelve symmetries about `(0, 0)`: six turns, then six mirrors 30 degrees apart.

        >>> len({symmetry((2, 1)) for symmetry in Symmetry.all()})
        12
        """
        return tuple(Symmetry(turns, mirrored) for mirrored in (False, True) for turns in range(6))

    def inverse(self) -> Symmetry:
        """The symmetry that undoes this one.

        >>> Symmetry(2).inverse()
        Symmetry(4)
        """
        back = Symmetry(self.turns if self.mirrored else -self.turns, self.mirrored)
        return back @ Symmetry(shift=-self.shift)

    def about(self, center: Cell | Corner | Edge) -> Symmetry:
        """The same motion, with a cell, a corner or the middle of an edge in place of `(0, 0)`.

        >>> Symmetry(2).about((1, 0))((2, 0))
        Hex(0, 1)
        >>> Symmetry(3).about(Edge((0, 0), (1, 0)))((0, 0))
        Hex(1, 0)
        """
        cells = center.cells if isinstance(center, Corner | Edge) else (as_hex(center),)
        shift = _shift_keeping_center(Symmetry(self.turns, self.mirrored), cells)
        if shift is None:
            raise ValueError(f"{self} about {center} would move cells off the grid")
        return Symmetry(self.turns, self.mirrored, self.shift + shift)


def symmetries(cells: Iterable[Cell]) -> tuple[Symmetry, ...]:
    """The symmetries that carry a shape on to itself, wherever its centre lies.

    >>> symmetries([(0, 0), (1, 0), (2, 0), (0, 1), (1, 1), (2, 1)])
    (Symmetry(0), Symmetry(3, shift=(2, 1)))
    """
    shape = set(as_hexes(cells))
    if not shape:
        return Symmetry.all()
    found = []
    for motion in Symmetry.all():
        shift = _shift_keeping_center(motion, shape)
        if shift is not None:
            symmetry = Symmetry(motion.turns, motion.mirrored, shift)
            if all(symmetry(cell) in shape for cell in shape):
                found.append(symmetry)
    return tuple(found)


def orbits(
    cells: Iterable[Cell], under: Iterable[Callable[[Hex], Cell]] | None = None
) -> tuple[tuple[Hex, ...], ...]:
    """A shape's cells, sorted into groups that its symmetries carry on to each other.

    `under` gives other motions instead: any functions that permute the cells.

    >>> orbits([(0, 0), (1, 0), (2, 0)])
    ((Hex(0, 0), Hex(2, 0)), (Hex(1, 0),))
    """
    shape = sorted(set(as_hexes(cells)))
    motions = symmetries(shape) if under is None else _motions(under)
    permutations = [_permutation({cell: motion(cell) for cell in shape}) for motion in motions]
    return tuple(tuple(sorted(orbit)) for orbit in _linked_groups(shape, permutations))


def _motions(under: Iterable[Callable[[Hex], Cell]]) -> list[Callable[[Hex], Cell]]:
    motions = list(under) if isinstance(under, Iterable) else None
    if motions is None or not all(map(callable, motions)):
        raise TypeError(f"under must be a collection of symmetries, not {short_repr(under)}")
    return motions


def cycles(permutation: Mapping[Any, Cell]) -> tuple[tuple[Hex, ...], ...]:
    """The cycles of `{cell: where it goes}`, each from its least cell. Still cells are left out.

    >>> cycles({(0, 0): (1, 0), (1, 0): (0, 1), (0, 1): (0, 0), (5, 5): (5, 5)})
    ((Hex(0, 0), Hex(1, 0), Hex(0, 1)),)
    """
    if not isinstance(permutation, Mapping):
        raise TypeError(f"permutation must map cells to cells, not be {short_repr(permutation)}")
    onward = _permutation(permutation)
    return tuple(
        tuple(cycle) for cycle in _linked_groups(sorted(onward), [onward]) if len(cycle) > 1
    )


def _shift_keeping_center(motion: Symmetry, cells: Iterable[Hex]) -> Hex | None:
    """The shift that brings the cells' mean back after `motion`, if it is a whole step."""
    qs, rs = zip(*cells, strict=True)
    total, count = Hex(sum(qs), sum(rs)), len(qs)
    q, r = total - motion(total)
    return None if q % count or r % count else Hex(q // count, r // count)


def _permutation(mapping: Mapping[Any, Cell]) -> dict[Hex, Hex]:
    onward = {as_hex(cell): as_hex(image) for cell, image in mapping.items()}
    if missed := onward.keys() - onward.values():
        raise ValueError(f"that is not a permutation of the cells: none goes to {min(missed)!r}")
    return onward


def _linked_groups(cells: list[Hex], permutations: list[dict[Hex, Hex]]) -> Iterable[list[Hex]]:
    """The groups of cells that the permutations link, each in the order it is reached."""
    seen = set()
    for first in cells:
        if first not in seen:
            seen.add(first)
            group = [first]
            for cell in group:  # The list grows as we go.
                fresh = {onward[cell] for onward in permutations} - seen
                seen |= fresh
                group += fresh
            yield group
