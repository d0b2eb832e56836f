"""Exercises on rotations and reflections."""

from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import GOLD, INK, PAPER
from hexwidgets.drawing.shapes import turned
from hexwidgets.games.vertex.rules import Options, Position
from hexwidgets.grid import Hex, Symmetry, hexagon, symmetries
from hexwidgets.lessons import style
from hexwidgets.lessons.exercises.dice import Dice, random_cell
from hexwidgets.lessons.exercises.functions import WriteFunction
from hexwidgets.lessons.exercises.questions import (
    MultipleChoice,
    OpenAnswer,
    PickCells,
    ShortAnswer,
)
from hexwidgets.lessons.style import pair
from hexwidgets.lessons.topics.game_boards import vertex_board
from hexwidgets.lessons.topics.lesson import Lesson

BOARD = hexagon(3)
ORIGIN = Hex(0, 0)
_HOOKS = (((1, 0), (2, 0), (2, 1)), ((2, 0), (3, 0), (1, 1), (3, -1)), ((1, 1), (2, 1), (3, 0)))


def predict_a_rotation(dice: Dice) -> ShortAnswer:
    *seen, cell = Hex(3, -1), Hex(1, 4), Hex(dice.number(5, 9), dice.number(2, 4))
    facts = [f"{pair(each.to_cube())} goes to {pair(each.rotate().to_cube())}." for each in seen]
    return ShortAnswer(
        "\n".join(["By a rotation of 60°:", *facts, f"Predict where {pair(cell.to_cube())} goes."]),
        tuple(cell.rotate().to_cube()),
        hint="Ignore the signs at first. Where does each number go? Then look at the signs.",
        working="Now put your rule into words.",
        points=0,
    )


def turn_by_numbers(dice: Dice) -> ShortAnswer:
    cell = Hex(dice.number(5, 9), -dice.number(1, 4))
    steps = dice.number(1, 2)
    images = [pair(cell.rotate(i).to_cube()) for i in range(steps + 1)]
    return ShortAnswer(
        f"Rotate the cell {pair(cell)} by {60 * steps}° clockwise about (0, 0). What is its "
        "(q, r) now?",
        cell.rotate(steps),
        hint="Each 60° sends (q, r, s) to (-r, -s, -q).",
        working=" → ".join(images) + ".",
        mistakes={cell.rotate(-steps): "That is anticlockwise."},
    )


def turn_a_shape(dice: Dice) -> PickCells:
    shape, steps = _hook(dice), dice.number(1, 4)
    return PickCells(
        f"Mark the image of the dotted shape after a rotation of {60 * steps}° clockwise about A.",
        [cell.rotate(steps) for cell in shape],
        style.paint(_board(shape), [ORIGIN], style.TILE, "A"),
        hint="Each 60° moves a cell of ring n along that ring by n places.",
    )


def mirror_a_shape(dice: Dice) -> PickCells:
    shape = _hook(dice)
    mirrors = [m for m in Symmetry.all() if m.mirrored and set(shape).isdisjoint(map(m, shape))]
    mirror, picture = dice.choice(mirrors), _board(shape)
    return PickCells(
        "Mark the image of the dotted shape after a reflection in the mirror line.",
        map(mirror, shape),
        _add_mirror(picture, mirror, "the mirror line"),
        hint="Go straight to the line from each cell, and as far again beyond it.",
    )


def turn_off_center(dice: Dice) -> ShortAnswer:
    center = dice.choice(ORIGIN.ring(1))
    cell = dice.choice(center.ring(2))
    picture = style.tiles(BOARD, label=str).cells([cell], GOLD, style.GROUT, alt="to be rotated")
    return ShortAnswer(
        f"Rotate the cell {pair(cell)} by 60° clockwise about the cell {pair(center)}. "
        "Where does it land?",
        cell.rotate(1, center),
        style.outline(picture.cells([center], style.CHOSEN, alt="centre"), center),
        hint="Subtract the centre, rotate, and add the centre back.",
        working=f"{pair(cell - center)} rotates to {pair((cell - center).rotate())}; then add "
        f"{pair(center)}.",
        mistakes={(cell - center).rotate(): "Now add the centre back."},
    )


def predict_two_mirrors(dice: Dice) -> MultipleChoice:
    first, apart = dice.number(0, 5), dice.number(1, 2)
    picture = _board([Hex(*cell).rotate(first // 2 - 1) for cell in _HOOKS[0]])
    for number, turns in (1, first), (2, first + apart):
        _add_mirror(picture, Symmetry(turns, mirrored=True), f"line {number}")
        tag = turned(picture.layout.to_pixel((4, 0)), (0, 0), 30 * turns)
        picture.text(tag, number, INK, size=0.8, bold=True, halo=PAPER)
    rotations = [f"a rotation of {angle * apart}°" for angle in (30, 60)]
    return MultipleChoice(
        f"These mirror lines cross at {30 * apart}°. Reflect the dotted shape in line 1, and its "
        "image in line 2. Predict which single move does the same.",
        rotations[1],
        ["a reflection", *rotations, "a translation"],
        picture,
        hint="Follow just one of the dots through both reflections.",
        working="Would it be the same for a shape somewhere else?",
        points=0,
    )


def explain_many_mirrors(dice: Dice) -> OpenAnswer:
    count = 2 * dice.number(2, 10)
    return OpenAnswer(
        f"A flag is reflected {count} times, in mirror lines that all go through one point. "
        "Explain why no single reflection could do the same.",
        hint="What do the first two reflections make? And the next two?",
        working=f"They make {count // 2} pairs, and each pair is a rotation. So the flag ends "
        "the right way round, but one reflection would flip it.",
        points=0,
    )


def mark_an_orbit(dice: Dice) -> PickCells:
    cell = dice.choice([cell for cell in BOARD if cell.distance() > 1])
    orbit = {symmetry(cell) for symmetry in Symmetry.all()}
    return PickCells(
        "Mark every new cell to which B can go by a rotation about A, or by a reflection in a "
        "line through A.",
        orbit - {cell},
        style.name_cells(style.tiles(BOARD), {"A": ORIGIN, "B": cell}),
        hint="Rotate B by 60°, five times. Then see whether a reflection gives anything new.",
        working=f"It is on {'a' if len(orbit) == 6 else 'no'} mirror line, so its orbit has "
        f"{len(orbit)} cells.",
    )


def count_symmetries(dice: Dice) -> ShortAnswer:
    turns, mirrored = dice.choice([2, 3, 6]), dice.choice([False, True])
    arm = [Hex(1, 0), Hex(2, 0), Hex(2, 1), *([Hex(3, -1)] if mirrored else [])]
    first = dice.number(0, 5)
    shape = {ORIGIN} | {c.rotate(first + i) for c in arm for i in range(0, 6, 6 // turns)}
    return ShortAnswer(
        "How many of the twelve rotations and reflections carry the dotted shape on to itself? "
        "Doing nothing counts as one.",
        len(symmetries(shape)),
        _board(sorted(shape)).cells(set(BOARD) - shape, None, None, alt="empty"),
        hint="Add its order of rotational symmetry to its number of lines of symmetry.",
        working=f"{turns} rotations and {turns if mirrored else 'no'} reflections.",
    )


def mark_equal_moves(dice: Dice) -> PickCells:
    gap, outer = dice.choice([(2, Hex(2, 0)), (2, Hex(1, 1)), (3, Hex(2, 0))])
    motion, markers = dice.choice(Symmetry.all()), {ORIGIN: 0}
    for steps in range(0, 6, gap):
        markers |= {motion(Hex(1, 0).rotate(steps)): 1, motion(outer.rotate(steps)): 0}
    position = Position.start(Options("hex"), markers)
    kept = [s for s in Symmetry.all() if {s(cell): markers[cell] for cell in markers} == markers]
    orbits = {node: {symmetry(node) for symmetry in kept} for node in sorted(position.nodes)}
    move = dice.choice(node for node in orbits if len(orbits[node]) == len(kept))
    picture = vertex_board(position)
    picture.circle(picture.layout.to_pixel(move), 0.5, PAPER)
    return PickCells(
        "In Vertex, two moves are equally good if a symmetry of the position takes one to the "
        "other. Mark every other move that matches A in this way.",
        orbits[move] - {move},
        picture.text(picture.layout.to_pixel(move), "A", INK, size=0.7, bold=True),
        hint="Which rotations and reflections leave the markers looking the same? Do each to A.",
        working=f"The position has {len(kept)} symmetries, so thinking about one move does for "
        f"{len(kept)}.",
    )


def find_the_center(dice: Dice) -> PickCells:
    center, steps = dice.choice(ORIGIN.ring(1)), dice.number(1, 2)
    a = dice.choice(c for c in center.ring(3) if {c, c.rotate(steps, center)} <= set(BOARD))
    return PickCells(
        f"A rotation of {60 * steps}° clockwise takes A to B. Mark the centre of the rotation.",
        [center],
        style.name_cells(style.tiles(BOARD), {"A": a, "B": a.rotate(steps, center)}),
        hint="The centre is as far from A as from B. Try such cells, on both sides.",
        working="It is on the perpendicular bisector of AB, where the angle fits.",
        points=0,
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
    return style.tiles(BOARD).cells(shape, GOLD, style.GROUT, label="●", alt="dotted")


def _add_mirror(picture: Picture, mirror: Symmetry, name: str) -> Picture:
    """Draw a reflection's mirror line, and tell a screen reader which cells are centred on it."""
    x, y = picture.layout.to_pixel((3, 0))
    ends = [turned((x * 1.2, y * 1.2), (0, 0), 30 * mirror.turns + half) for half in (0, 180)]
    picture.cells([cell for cell in BOARD if mirror(cell) == cell], None, None, alt=f"on {name}")
    return picture.line(ends, INK, width=0.09)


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
        turn_a_shape,
        predict_a_rotation,
        turn_by_numbers,
        turn_off_center,
        mirror_a_shape,
        predict_two_mirrors,
        explain_many_mirrors,
        mark_an_orbit,
        count_symmetries,
        mark_equal_moves,
        find_the_center,
        turn,
        turn_about,
        orbit,
    ),
    game_task=mark_equal_moves,
)
