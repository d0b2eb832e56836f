"""Hex maths from first principles, on plain pairs. It shares no code with the package."""

import math
from functools import cache
from itertools import product

ROOT3 = math.sqrt(3)


def center(cell, size=1):
    """A flat-top cell's centre as a complex number. y points down, so angles go clockwise."""
    return size * ROOT3 * (cell[0] * turning(30) + cell[1] * turning(90))


def turning(degrees):
    return complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))


def nearest(point, size=1):
    """The cells whose centres are nearest to a point: more than one on a boundary."""
    q = round(point.real / size / 1.5)
    r = round((point - center((q, 0), size)).imag / size / ROOT3)
    around = product(range(q - 1, q + 2), range(r - 1, r + 2))
    gaps = {cell: abs(center(cell, size) - point) / size for cell in around}
    return {cell for cell in gaps if gaps[cell] < min(gaps.values()) + 1e-7}


def cell_at(point, size=1):
    [cell] = nearest(point, size)
    return cell


STEPS = [cell_at(ROOT3 * turning(30 + 60 * i)) for i in range(6)]


def touching(cell):
    return [(cell[0] + dq, cell[1] + dr) for dq, dr in STEPS]


def spread(start, is_open=lambda cell: True, most=math.inf):
    """The fewest steps to each open cell, up to `most`."""
    steps, edge, count = {tuple(start): 0}, [start], 0
    while edge and count < most:
        count += 1
        edge = {n for cell in edge for n in touching(cell) if n not in steps and is_open(n)}
        steps |= dict.fromkeys(edge, count)
    return steps


@cache
def _steps_from_origin(most):
    return spread((0, 0), most=most)


def steps_between(a, b):
    step, most = (b[0] - a[0], b[1] - a[1]), 8
    while step not in _steps_from_origin(most):
        most *= 2
    return _steps_from_origin(most)[step]


def disc(radius, middle=(0, 0)):
    return sorted(spread(middle, most=radius))


def turned(cell, degrees, about=(0, 0)):
    return cell_at(center(about) + (center(cell) - center(about)) * turning(degrees))


def mirrored(cell, degrees):
    """The image in a line through (0, 0) at this angle."""
    return cell_at(center(cell).conjugate() * turning(2 * degrees))


def images(cell):
    turns = [turned(cell, angle) for angle in range(0, 360, 60)]
    return turns + [mirrored(cell, angle) for angle in range(0, 180, 30)]


def dots(a, b):
    """For each dot on the line from a to b, the cells that may hold it."""
    n = steps_between(a, b)
    return [nearest(center(a) + (center(b) - center(a)) * i / max(n, 1)) for i in range(n + 1)]


def repeats_until_home(onward):
    places, count = dict(onward), 1
    while any(home != place for home, place in places.items()):
        places, count = {home: onward[place] for home, place in places.items()}, count + 1
    return count
