"""The explorers of symmetry and of permutations."""

import math
from collections.abc import Iterable, Sequence
from functools import partial
from string import ascii_lowercase
from typing import Any

from hexwidgets._common.checks import one_of, short_repr, whole_number
from hexwidgets._common.words import count_of
from hexwidgets.drawing import Picture, Point
from hexwidgets.drawing.colors import ACCENT, GOLD, INK, PAPER
from hexwidgets.drawing.shapes import turned
from hexwidgets.games.unscramble.moves import OPERATORS, Move
from hexwidgets.games.unscramble.rules import Board
from hexwidgets.grid import Corner, FractionalHex, Hex, Symmetry, cycles
from hexwidgets.lessons import permutations, style
from hexwidgets.lessons.explorers import signs
from hexwidgets.lessons.explorers.base import AnchoredExplorer, Cell, Explorer, SceneCheck
from hexwidgets.lessons.style import pair
from hexwidgets.widget import Button, Control, Hotspot, Pointer, Readout, Refusal, Row, Slider

_MODES = ("turn", "mirror", "orbit")
_MODE_NAMES = {"turn": "rotation", "mirror": "reflection"}
_PINK = "#ffd0ec"


class Symmetries(AnchoredExplorer):
    """Shows rotations and reflections about A. Read `symmetry`, `image` and `orbit`."""

    title = "Symmetries"
    help = (
        "Six rotations and six reflections carry the grid on to itself and keep A still. Each one "
        "only shuffles q, r and s, and perhaps changes all their signs. The flag B, 1, 2, 3 has "
        "the image B′, 1′, 2′, 3′.\n\nOrbit shows where all twelve send B: an angle marks a "
        "rotation, and m3 the reflection in mirror line m3. For which cells are there fewer than "
        "twelve images?"
    )

    mode: str
    sixths: int

    def __init__(
        self,
        orientation: str = "flat",
        *,
        anchor: Cell = (0, 0),
        cell: Cell = (2, -1),
        mode: str = _MODES[0],
        sixths: int = 1,
    ) -> None:
        super().__init__(orientation)
        self.set_scene(anchor=anchor, cell=cell, mode=mode, sixths=sixths)

    @property
    def symmetry(self) -> Symmetry:
        return Symmetry(self.sixths, self.mode == "mirror").about(self.anchor)

    @property
    def image(self) -> Hex:
        """Where `symmetry` sends `cell`."""
        return self.symmetry(self.cell)

    @property
    def orbit(self) -> set[Hex]:
        """Where all twelve send `cell`."""
        return {each.about(self.anchor)(self.cell) for each in Symmetry.all()}

    def paint(self, picture: Picture) -> None:
        board = set(self.board)
        if self.mode == "orbit":
            for mirrored, fill, alt in (
                (True, _PINK, "reflection"),
                (False, style.CHOSEN, "rotation"),
            ):
                names = {
                    Symmetry(k, mirrored).about(self.anchor)(self.cell): _name(k, mirrored)
                    for k in range(6)
                }
                signs.mark(picture, board & set(names), fill, f"{alt} of B", label=names)
        else:
            # A lopsided flag shows that a reflection swaps left and right, and a rotation does not.
            steps = (0, 0), (0, -1), (0, -2), (1, -2)
            flag = {self.cell + step: name for step, name in zip(steps, "B123", strict=True)}
            image = {self.symmetry(cell): f"{name}′" for cell, name in flag.items()}
            shared = {cell: f"{flag[cell]} {image[cell]}" for cell in flag if cell in image}
            signs.mark(picture, board & set(flag), style.CHOSEN, "flag", label=flag)
            signs.mark(picture, board & set(image), _PINK, "image", label=image)
            style.paint(picture, board & {self.image}, "#f59ad6")
            style.paint(picture, board & set(shared), None, shared)
        self._paint_ends(picture)
        center, start = map(self.layout.to_pixel, (self.anchor, self.cell))
        mirror_lines = {"turn": [], "mirror": [self.sixths], "orbit": list(range(6))}
        for number in mirror_lines[self.mode]:
            far = self.layout.to_pixel(self.anchor + (self.radius + 1, 0))
            ends = [turned(far, center, 30 * number + half) for half in (0, 180)]
            picture.line(ends, INK, width=0.04 if self.mode == "orbit" else 0.08)
            near = FractionalHex(self.anchor.q + self.radius - 0.4, self.anchor.r)
            tag = turned(self.layout.to_pixel(near), center, 30 * number)
            picture.text(tag, _name(number, True), INK, size=0.55, bold=True, halo=PAPER)
        if self.mode == "mirror" and self.image != self.cell:
            picture.arrow(self.cell, self.image)
        if self.mode == "turn" and self.image != self.cell:
            gap = round(math.degrees(0.5 / math.dist(center, start)))
            sweep = [
                turned(start, center, angle) for angle in range(gap, 60 * self.sixths - gap, 2)
            ]
            picture.line([start, center, self.layout.to_pixel(self.image)], style.CAPTION)
            picture.line(sweep, INK, width=0.1, arrow=True)

    def tools(self) -> Sequence[Control]:
        tabs = self._tabs("mode", _MODES, **_MODE_NAMES)
        if self.mode == "orbit":
            return [tabs, Readout("Different images", str(len(self.orbit)), large=True)]
        mirrored = self.mode == "mirror"
        label, known_as = ("Line", "Line") if mirrored else ("Angle", "Sixths")
        slide, names = partial(self.set_part, "sixths"), [_name(k, mirrored) for k in range(6)]
        return [tabs, Slider(label, slide, self.sixths, 0, 5, readings=names, id=known_as)]

    def formula(self) -> str:
        step = self.cell - self.anchor
        if self.mode == "orbit":
            size = len(self.orbit)
            keeping = 12 // size
            verb = "keeps" if keeping == 1 else "keep"
            return (
                f"B - A = {pair(step.to_cube())}\n\n{keeping} of the 12 {verb} B still\n"
                f"12 ÷ {keeping} = {count_of(size, 'image')}"
            )
        motion = Symmetry(self.sixths, self.mode == "mirror")
        # Three coordinates of different sizes show where each one goes.
        letters = {1: "q", -1: "-q", 2: "r", -2: "-r", -3: "s", 3: "-s"}
        rule = ", ".join(letters[number] for number in motion((1, 2)).to_cube())
        what = f"rotation by {60 * self.sixths}° clockwise"
        if self.mode == "mirror":
            what = f"reflection in line m{self.sixths}"
        return (
            f"{what}\n(q, r, s) → ({rule})\n\nB - A   = {pair(step.to_cube())}\n"
            f"becomes   {pair(motion(step).to_cube())}\nadd A     {pair(self.anchor.to_cube())}\n"
            f"B′      = {pair(self.image.to_cube())}"
        )

    def scene_checks(self) -> dict[str, SceneCheck]:
        return {
            **super().scene_checks(),
            "mode": _mode_called,
            "sixths": partial(whole_number, low=0, high=5),
        }

    def default_tour(self) -> dict[str, Iterable[Any]]:
        if self.mode == "orbit":
            return super().default_tour()
        return {"sixths": [(self.sixths + more) % 6 for more in range(1, 7)]}


def _name(sixths: int, mirrored: bool) -> str:
    """Name a mirror line, or a rotation by its angle."""
    return f"m{sixths}" if mirrored else f"{60 * sixths}°"


def _mode_called(name: str, value: Any) -> str:
    """Return the mode that `value` names, in its own word or in the board's."""
    modes = {word: mode for mode in _MODES for word in (_MODE_NAMES.get(mode, mode), mode)}
    return modes[one_of(name, value, modes)]


class Permutations(Explorer):
    """Shows what Unscramble's moves do to the tiles. Read `moves`, `cycles`, `turns`, `order`.

    >>> Permutations(["ring 2,2 cw", "ring 2,2 cw"]).order
    3
    """

    title = "Permutations"
    help = (
        "These are Unscramble's moves, with no picture. An arrow runs from a tile's home to "
        "where all the moves so far have taken it, and the cells of one cycle share a letter. An "
        "angle says how far the tile now on that cell has been rotated.\n\nThe order is how often "
        "you must play the whole sequence to bring every tile home and upright."
    )
    instructions = "Click to rotate clockwise, right-click to rotate back."
    moves: list[Move]
    operator: str

    def __init__(
        self, moves: Iterable[Move | str] = (), orientation: str = "flat", *, operator: str = "ring"
    ) -> None:
        self._puzzle = Board("parallelogram", 5, 5)
        super().__init__(orientation, cells=self._puzzle.cells)
        self.set_scene(moves=moves, operator=operator)

    @property
    def permutation(self) -> dict[Hex, Hex]:
        """The cell that each tile is now on, by its home."""
        return {cell: cell for cell in self.board} | permutations.net_effect(self.moves)[0]

    @property
    def cycles(self) -> tuple[tuple[Hex, ...], ...]:
        return cycles(self.permutation)

    @property
    def turns(self) -> dict[Hex, int]:
        """The turn in sixths of each tile that is not upright, by the cell that it is on."""
        onward, turns = permutations.net_effect(self.moves)
        return dict(sorted((onward[home], turn) for home, turn in turns.items() if turn))

    @property
    def order(self) -> int:
        return permutations.order(*permutations.net_effect(self.moves))

    def paint(self, picture: Picture) -> None:
        angles = {cell: f" {60 * turn}° " for cell, turn in self.turns.items()}
        signs.mark(picture, angles, GOLD, "rotated", label=angles)
        onward = self.permutation
        permutations.draw_cycles(picture, onward)
        for letter, loop in zip(ascii_lowercase, self.cycles, strict=False):
            picture.cells(loop, None, None, alt=lambda cell: f"goes to {pair(onward[cell])}")
            for x, y in map(self.layout.to_pixel, loop):
                picture.text((x, y - 0.52), letter, size=0.42, bold=True, halo=PAPER)

    def hotspots(self) -> Sequence[Hotspot]:
        spots = []
        for move in self._puzzle.moves:
            if move.operator == self.operator and move.clockwise:
                ring = Picture(self.orientation).cells(
                    move.cells, ACCENT + "14", ACCENT, width=0.05
                )
                caption = str(move).removesuffix(" cw")
                spots.append(Hotspot(move, self.locate(move.pivot), 0.9, ring, caption))
        return spots

    def locate(self, target: Any) -> Point:
        """Return the point of a move's pivot: a cell, or a triad's three cells."""
        if len(target) == 3:
            return self.layout.to_pixel(Corner(*target))
        return self.layout.to_pixel(target[0] if len(target) == 1 else target)

    def hover(self, pointer: Pointer | None) -> None:
        self.hovered = pointer and pointer.target

    def click(self, pointer: Pointer) -> None:
        if pointer.target is None:
            raise Refusal("That is too near the edge: every tile that turns must be on the board.")
        self.moves.append(pointer.target.inverse if pointer.button == "right" else pointer.target)

    def tools(self) -> Sequence[Control]:
        some = bool(self.moves)
        moved = sum(map(len, self.cycles))
        return [
            self._tabs("operator", OPERATORS, keys="1234"),
            Row(Readout("Tiles moved", str(moved)), Readout("Order", str(self.order))),
            Row(
                Button("Undo", self.moves.pop, icon="undo", key="z", enabled=some),
                Button("Clear", self.moves.clear, icon="cross", enabled=some),
            ),
        ]

    def formula(self) -> str:
        if not self.moves:
            return "No moves yet: every tile is\nhome and upright."
        lengths = sorted(map(len, self.cycles), reverse=True)
        listed = [
            f"{move.operator} {' '.join(map(str, move.pivot))} {'↻' if move.clockwise else '↺'}"
            for move in self.moves[-4:]
        ]
        if len(self.moves) > 4:
            listed[0] = f"({len(self.moves) - 3} earlier moves)"
        total = sum(self.turns.values())
        return "\n".join(
            [
                *listed,
                "",
                f"cycle lengths:\n{', '.join(map(str, lengths)) or 'none'}",
                f"all home after LCM = {math.lcm(*lengths)}",
                f"and upright after {self.order}",
                f"angles add to {total // 6} × 360°",
            ]
        )

    def scene_checks(self) -> dict[str, SceneCheck]:
        return {
            "orientation": super().scene_checks()["orientation"],
            "moves": self._legal_moves,
            "operator": partial(one_of, choices=OPERATORS),
        }

    def _legal_moves(self, name: str, value: Iterable[Move | str]) -> list[Move]:
        if isinstance(value, str):
            raise TypeError(f"{name} must be a list of moves; write [{short_repr(value)}]")
        moves = [Move.parse(str(move)) for move in value]
        for move in moves:
            self._puzzle.check(move)
        return moves

    def default_tour(self) -> dict[str, Iterable[Any]]:
        return {"moves": (self.moves[:count] for count in range(len(self.moves) + 1))}
