"""Exercises on turns and mirrors."""

from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import GOLD, PAPER
from hexwidgets.drawing.picture import R_COLOR
from hexwidgets.drawing.shapes import turned
from hexwidgets.grid import Hex, Symmetry, hexagon, symmetries
from hexwidgets.lessons import style
from hexwidgets.lessons.exercises.dice import Dice, random_cell
from hexwidgets.lessons.exercises.functions import WriteFunction
from hexwidgets.lessons.exercises.questions import PickCells, ShortAnswer
from hexwidgets.lessons.style import pair
from hexwidgets.lessons.topics.lesson import Lesson

BOARD = hexagon(3)
ORIGIN = Hex(0, 0)
_HOOKS = (((1, 0), (2, 0), (2, 1)), ((2, 0), (3, 0), (1, 1), (3, -1)), ((1, 1), (2, 1), (3, 0)))


def turn_by_numbers(dice: Dice) -> ShortAnswer:
    cell = Hex(dice.number(5, 9), -dice.number(1, 4))
    steps = dice.number(1, 2)
    images = [pair(cell.rotate(i).to_cube()) for i in range(steps + 1)]
    return ShortAnswer(
        f"Turn the cell {pair(cell)} by {60 * steps}° clockwise about (0, 0). What is its (q, r) "
        "now?",
        cell.rotate(steps),
        hint="Each 60° sends (q, r, s) to (-r, -s, -q).",
        working=" → ".join(images) + ".",
        mistakes={cell.rotate(-steps): "That is anticlockwise."},
    )


def turn_a_shape(dice: Dice) -> PickCells:
    shape, steps = _hook(dice), dice.number(1, 4)
    return PickCells(
        f"Mark where the shaded shape lands when it turns {60 * steps}° clockwise about A.",
        [cell.rotate(steps) for cell in shape],
        style.paint(_board(shape), [ORIGIN], style.TILE, "A"),
        hint="Each 60° moves a cell of ring n along that ring by n places.",
    )


def mirror_a_shape(dice: Dice) -> PickCells:
    shape = _hook(dice)
    mirrors = [m for m in Symmetry.all() if m.mirrored and set(shape).isdisjoint(map(m, shape))]
    mirror, picture = dice.choice(mirrors), _board(shape)
    far = picture.layout.to_pixel((3, 0))
    ends = [turned((far[0] * 1.2, far[1] * 1.2), (0, 0), 30 * mirror.turns + a) for a in (0, 180)]
    return PickCells(
        "Mark the image of the shaded shape in the mirror line.",
        map(mirror, shape),
        picture.line(ends, R_COLOR, width=0.09),
        hint="Go straight to the line from each cell, and as far again beyond it.",
    )


def turn_off_center(dice: Dice) -> ShortAnswer:
    center = dice.choice(ORIGIN.ring(1))
    cell = dice.choice(center.ring(2))
    return ShortAnswer(
        f"Turn the cell {pair(cell)} by 60° clockwise about the cell {pair(center)}. "
        "Where does it land?",
        cell.rotate(1, center),
        style.paint(style.paint(_board([cell]), BOARD, None, str), [center], style.CHOSEN),
        hint="Subtract the centre, turn, and add the centre back.",
        working=f"{pair(cell - center)} turns to {pair((cell - center).rotate())}; then add "
        f"{pair(center)}.",
        mistakes={(cell - center).rotate(): "Now add the centre back."},
    )


def mark_an_orbit(dice: Dice) -> PickCells:
    cell = dice.choice([cell for cell in BOARD if cell.distance() > 1])
    orbit = {symmetry(cell) for symmetry in Symmetry.all()}
    return PickCells(
        "Mark every new cell to which a turn about A, or a mirror through A, can take B.",
        orbit - {cell},
        style.name_cells(style.tiles(BOARD), {"A": ORIGIN, "B": cell}),
        hint="Find its five turns. Then see whether a mirror gives anything new.",
        working=f"It is on {'a' if len(orbit) == 6 else 'no'} mirror line, so its orbit has "
        f"{len(orbit)} cells.",
    )


def count_symmetries(dice: Dice) -> ShortAnswer:
    turns, mirrored = dice.choice([2, 3, 6]), dice.choice([False, True])
    arm = [Hex(1, 0), Hex(2, 0), Hex(2, 1), *([Hex(3, -1)] if mirrored else [])]
    first = dice.number(0, 5)
    shape = {ORIGIN} | {c.rotate(first + i) for c in arm for i in range(0, 6, 6 // turns)}
    return ShortAnswer(
        "How many of the twelve turns and mirrors carry the shaded shape on to itself? Doing "
        "nothing counts as one.",
        len(symmetries(shape)),
        _board(sorted(shape)),
        hint="Count the turns. If there is one mirror, there are as many mirrors as turns.",
        working=f"{turns} turns and {turns if mirrored else 'no'} mirrors.",
    )


def turn(dice: Dice) -> WriteFunction:
    return WriteFunction(
        "turn(cell) should return the cell turned 60° clockwise about (0, 0).",
        lambda cell: cell.rotate(),
        BOARD,
        random_case=random_cell,
        hint="(q, r, s) goes to (-r, -s, -q). Return the first two.",
        mistakes={
            lambda cell: cell.rotate(-1): "That is anticlockwise. Remember that y points down.",
            lambda cell: (-cell.r, cell.q): "That is a quarter turn on squares. Use s.",
        },
    )


def turn_about(dice: Dice) -> WriteFunction:
    return WriteFunction(
        "turn_about(cell, center, steps) should turn the cell clockwise by so many sixths. "
        "Negative steps go anticlockwise.",
        lambda cell, center, steps: cell.rotate(steps, center),
        [(Hex(1, 0), ORIGIN, steps) for steps in range(-6, 8)],
        random_case=_random_turn,
        hint="Subtract the centre, turn steps % 6 times, and add the centre back.",
        mistakes={
            lambda cell, center, steps: cell.rotate(max(steps, 0), center): "range() of a "
            "negative number is empty. One step back is five steps on: use steps % 6.",
            lambda cell, center, steps: (cell - center).rotate(steps): "Add the centre back.",
        },
    )


def orbit(dice: Dice) -> WriteFunction:
    return WriteFunction(
        "orbit(cell) should return every image of the cell under the twelve symmetries.",
        lambda cell: {symmetry(cell) for symmetry in Symmetry.all()},
        BOARD,
        random_case=random_cell,
        hint="Take the six turns of the cell, and the six turns of any one mirror image.",
        mistakes={
            lambda cell: [cell.rotate(i) for i in range(6)]: "Those are the turns. Swapping q "
            "and r is a mirror: turn that image too."
        },
        # Twelve symmetries give twelve images, of which some may coincide.
        repeats=True,
    )


def _random_turn(dice: Dice, size: int) -> tuple[Hex, Hex, int]:
    most = dice.choice([size + 2, size**2])
    return random_cell(dice, size), random_cell(dice, size), dice.number(-most, most)


def _hook(dice: Dice) -> list[Hex]:
    return list(map(dice.choice(Symmetry.all()), dice.choice(_HOOKS)))


def _board(shape: list[Hex]) -> Picture:
    return style.paint(style.tiles(BOARD), shape, GOLD)


def _thumbnail() -> Picture:
    snowflake = {symmetry((2, -1)) for symmetry in Symmetry.all()}
    return Picture().cells(hexagon(2), PAPER).cells(snowflake, style.BLUE).cells([ORIGIN], GOLD)


LESSON = Lesson(
    number=6,
    name="symmetry",
    title="Symmetry",
    notebook="6-symmetry.ipynb",
    thumbnail=_thumbnail,
    exercises=(
        turn_by_numbers,
        turn_a_shape,
        mirror_a_shape,
        turn_off_center,
        mark_an_orbit,
        count_symmetries,
        turn,
        turn_about,
        orbit,
    ),
)
