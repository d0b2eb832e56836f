import math

import hexwidgets as hw
from scripts.audit import geometry
from scripts.audit.attempts.exercise import Exercise, same_cell, same_cells, single_cells


def _drop(cell):
    """How many cells lower than (0, 0) a centre is. An odd column starts half a cell down."""
    return round(geometry.center(cell).imag / geometry.ROOT3 - cell[0] % 2 / 2)


def _at_offset(col, row):
    return geometry.cell_at(complex(1.5 * col, geometry.ROOT3 * (row + col % 2 / 2)))


neighbors = Exercise(geometry.touching, same_cells, single_cells)
to_offset = Exercise(lambda cell: (cell.q, _drop(cell)), same_cell, single_cells)
from_offset = Exercise(_at_offset, same_cell, lambda c: [tuple(*x) for x in single_cells(c)])


@neighbors.right
def written_out(cell):
    q, r = cell
    return [(q + 1, r), (q - 1, r), (q, r + 1), (q, r - 1), (q + 1, r - 1), (q - 1, r + 1)]


@neighbors.right
def from_a_square(cell):
    found = []
    for dq in range(-1, 2):
        for dr in range(-1, 2):
            if dq != dr:
                found.append(hw.Hex(cell.q + dq, cell.r + dr))
    return found


@neighbors.right
def one_at_a_time(cell):
    for step in hw.DIRECTIONS:
        yield cell + step


@neighbors.slip
def one_listed_twice(cell):
    return [cell.neighbor(i) for i in range(7)]


@neighbors.slip
def with_the_cell_itself(cell):
    return [cell + (dq, dr) for dq in (-1, 0, 1) for dr in (-1, 0, 1) if abs(dq + dr) < 2]


@neighbors.slip
def only_on_a_board(cell):
    return [other for other in hw.hexagon(10) if cell.distance(other) == 1]


@neighbors.slip
def walks_on_from_each(cell):
    return [cell := cell + step for step in hw.DIRECTIONS]


@neighbors.slip
def keeps_its_list(cell, found=[]):  # noqa: B006
    found += cell.neighbors()
    return found


@to_offset.right
def by_parity(cell):
    return cell.q, cell.r + (cell.q - (cell.q & 1)) // 2


@to_offset.right
def by_floor(cell):
    return [cell[0], cell[1] + math.floor(cell[0] / 2)]


@to_offset.right
def by_cases(cell):
    q, r = cell
    if q % 2 == 0:
        return q, r + q / 2
    return q, r + (q - 1) / 2


@to_offset.slip
def rounds_the_half(cell):
    return cell.q, cell.r + round(cell.q / 2)


@to_offset.slip
def cuts_the_sum(cell):
    return cell.q, int(cell.r + cell.q / 2)


@to_offset.slip
def halves_the_size(cell):
    return cell.q, cell.r + abs(cell.q) // 2


@from_offset.right
def back_by_parity(col, row):
    return hw.Hex(col, row - (col - col % 2) // 2)


@from_offset.right
def back_by_ceiling(col, row):
    return col, math.ceil(row - col / 2)


@from_offset.slip
def minus_comes_first(col, row):
    return col, -col // 2 + row


@from_offset.slip
def back_by_rounding(col, row):
    return col, round(row - col / 2)


@from_offset.slip
def searches_a_board(col, row):
    return next(cell for cell in hw.hexagon(10) if cell.to_offset("odd-q") == (col, row))


@to_offset.slip
def shifts_to_positive_first(cell):
    return cell.q, cell.r + int((cell.q + 200) / 2) - 100
