"""Searches and shortest paths, checked against brute force."""

import math
import random
from itertools import pairwise

import numpy as np
import pytest

from hexwidgets.grid import (
    Hex,
    Layout,
    Search,
    distance_field,
    field_of_view,
    find_path,
    hexagon,
    parallelogram,
    reachable,
    regions,
    search,
)
from tests.grid.strategies import Where, scattered

ORIGIN = Hex(0, 0)
PLANE = Where(lambda cell: True)


def relaxed(starts, cells, cost):
    """The cheapest costs, by improving every cell until none changes."""
    best, before = dict.fromkeys(starts, 0), None
    while best != before:
        before = dict(best)
        for cell, spent in before.items():
            for neighbor in cells.intersection(cell.neighbors()):
                if spent + cost(neighbor) < best.get(neighbor, math.inf):
                    best[neighbor] = spent + cost(neighbor)
    return best


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_paths_and_fields_agree_with_brute_force(seed, weighted):
    chance = random.Random(seed)
    cells = scattered(hexagon(7), 0.5 + seed / 30, seed)
    prices = {c: chance.choice([0, 0.25, 1, 1, 2, 7, math.inf]) if weighted else 1 for c in cells}
    cost = prices.get if weighted else None
    start, other, *goals = chance.sample(sorted(cells), 22)
    best = relaxed([start], cells, prices.get)
    assert distance_field([start], cells, cost) == best
    assert distance_field([start, other], cells, cost) == relaxed([start, other], cells, prices.get)
    assert reachable(start, 3, cells, cost) == {c for c in best if best[c] <= 3}
    for goal in start, *goals:
        path = find_path(start, goal, cells, cost)
        assert (path is not None) == (goal in best)
        if path:
            assert (path[0], path[-1]) == (start, goal)
            assert all(type(b) is Hex and a.distance(b) == 1 for a, b in pairwise(path))
            assert sum(prices[cell] for cell in path[1:]) == best[goal]


def test_a_long_winding_path_is_followed_to_its_end():
    cells = {c for c in parallelogram(101, 60) if c.q % 2 == 0 or c.r == (c.q % 4 == 1) * 59}
    path = find_path((0, 0), (100, 59), cells)
    assert len(path) - 1 == distance_field([(0, 0)], cells)[100, 59] > 2900


@pytest.mark.parametrize("cost", [None, lambda cell: 2])
def test_a_closed_or_walled_in_end_gives_none_even_on_an_endless_map(cost):
    cells = Where(lambda cell: cell.distance() != 3)
    for start, goal in [((9, 0), ORIGIN), ((9, 0), (3, 0))]:
        assert find_path(start, goal, cells, cost) is None
        assert find_path(goal, start, cells, cost) is None
    assert len(find_path((9, 0), (-9, 0), cells, cost)) == 23
    assert reachable((3, 0), 5, cells, cost) == set()


def test_infinite_costs_wall_a_goal_in_too():
    assert find_path((9, 0), ORIGIN, PLANE, lambda c: math.inf if c.distance() == 1 else 1) is None


@pytest.fixture
def small_limits(monkeypatch):
    for name, value in {"FIRST_CHECK": 100, "ENDLESS_DISTANCE": 50, "MAX_SEARCHED": 2000}.items():
        monkeypatch.setattr(search, name, value)


@pytest.mark.parametrize(
    "endless",
    [
        lambda: distance_field([ORIGIN], PLANE),
        lambda: list(Search([ORIGIN], PLANE)),
        lambda: reachable(ORIGIN, 10**9, PLANE, lambda cell: 3),
        lambda: reachable(ORIGIN, 5, PLANE, lambda cell: 0),
        lambda: find_path((-1, 0), (1, 0), Where(lambda cell: cell.q != 0)),
        lambda: find_path((-1, 0), (1, 0), PLANE, lambda cell: 1 if cell.q else math.inf),
    ],
)
def test_a_search_with_no_end_is_refused_at_the_first_check(small_limits, endless):
    with pytest.raises(ValueError, match=r"searched 1[0-2][0-9] cells and the map seems endless"):
        endless()


def test_a_large_search_that_will_end_goes_on_past_the_first_check(small_limits):
    board = set(hexagon(20))
    assert set(distance_field([ORIGIN], Where(board.__contains__))) == board
    assert set(distance_field([ORIGIN], PLANE, lambda c: 1 if c in board else math.inf)) == board
    assert reachable(ORIGIN, 20, PLANE) == reachable(ORIGIN, 200, PLANE, lambda c: 10) == board
    assert len(find_path(ORIGIN, (20, 0), PLANE, lambda cell: 1)) == 21
    assert len(find_path(ORIGIN, (1500, 0), PLANE)) == 1501


def test_the_last_limit_is_only_for_maps_with_no_len(small_limits):
    board = set(hexagon(30))
    assert set(distance_field([ORIGIN], board)) == board
    with pytest.raises(ValueError, match="searched 2,000 cells"):
        distance_field([ORIGIN], Where(board.__contains__))


def simple_paths(path, goal, cells):
    if path[-1] == goal:
        yield path
        return
    for cell in path[-1].neighbors():
        if cell in cells and cell not in path:
            yield from simple_paths([*path, cell], goal, cells)


def straying(path):
    """The greatest distance from the line between the ends, and the sum of squares, in pixels."""
    points = [complex(*Layout().to_pixel(cell)) for cell in path]
    along = (points[-1] - points[0]) / abs(points[-1] - points[0])
    distances = [abs(((point - points[0]) / along).imag) for point in points]
    return round(max(distances), 6), round(sum(d * d for d in distances), 6)


@pytest.mark.parametrize("tenths", [None, [1, 2, 3], [0, 1, 1, math.inf]])
@pytest.mark.parametrize("seed", range(10))
def test_the_straight_path_is_the_straightest_of_all_the_cheapest(seed, tenths):
    chance = random.Random(seed)
    cells = set(chance.sample(parallelogram(5, 4)[1:-1], 13)) | {ORIGIN, Hex(4, 3)}
    prices = {(a, b): chance.choice(tenths or [1]) for a in sorted(cells) for b in a.neighbors()}
    step_cost = (lambda a, b: prices[a, b] / 10) if tenths else None

    def merit(path):
        return sum(prices[step] for step in pairwise(path)), straying(path)

    best = min(map(merit, simple_paths([ORIGIN], (4, 3), cells)), default=(math.inf,))
    path = find_path(ORIGIN, (4, 3), cells, step_cost=step_cost, straight=True)
    any_cheapest = find_path(ORIGIN, (4, 3), cells, step_cost=step_cost)
    if best[0] == math.inf:
        assert path is any_cheapest is None
    else:
        assert merit(path) == best
        assert merit(any_cheapest)[0] == best[0]


@pytest.mark.parametrize("cost", [None, lambda cell: 0.1])
def test_on_open_ground_a_straight_path_stays_within_half_a_cell_of_the_line(cost):
    for goal in (10, -5), (7, 3), (-9, 0):
        path = find_path(ORIGIN, goal, PLANE, cost, straight=True)
        assert len(path) == ORIGIN.distance(goal) + 1
        assert straying(path)[0] <= round(math.sqrt(3) / 2, 6)
    assert find_path(ORIGIN, ORIGIN, PLANE, cost, straight=True) == [ORIGIN]


def test_a_step_cost_has_a_direction_and_adds_to_the_cost_of_the_cell():
    road = {Hex(q, 0) for q in range(4)}

    def slope(a, b):
        return 5 if b.q > a.q else 1

    assert list(distance_field([ORIGIN], road, step_cost=slope).values()) == [0, 5, 10, 15]
    assert distance_field([(3, 0)], road, lambda cell: 2, step_cost=slope)[ORIGIN] == 9
    assert reachable((2, 0), 2, road, step_cost=slope) == road - {(3, 0)}


def test_a_goal_behind_a_one_way_fence_is_given_up_on_an_endless_map():
    def fence(a, b):
        return math.inf if (a.distance(), b.distance()) == (3, 2) else 1

    assert find_path((9, 0), ORIGIN, PLANE, step_cost=fence) is None
    assert len(find_path(ORIGIN, (9, 0), PLANE, step_cost=fence)) == 10


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"step_cost": {}}, "step_cost must be a function of two cells"),
        (
            {"step_cost": lambda a, b: -1},
            r"step_cost of Hex\(0, 0\) to Hex\(1, 0\) must be at least",
        ),
        ({"straight": "yes"}, "straight must be True or False"),
    ],
)
def test_bad_path_options_are_named(options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        find_path(ORIGIN, (2, 0), PLANE, **options)


@pytest.mark.parametrize(
    "holder", [list, frozenset, dict.fromkeys, iter, np.array, lambda cs: [list(c) for c in cs]]
)
def test_any_collection_of_cells_gives_the_same_answers(holder):
    cells = ORIGIN.ring(2)
    assert find_path((2, 0), (0, 2), holder(cells)) == [(2, 0), (1, 1), (0, 2)]
    assert len(find_path((2, 0), (-2, 0), holder(cells), cost=lambda cell: np.float32(1))) == 7
    assert field_of_view(ORIGIN, 5, holder(cells)) == set(hexagon(2))


def test_a_stepped_search_keeps_its_frontier_round_what_is_settled():
    cells = scattered(hexagon(4), 0.8, 1) | {ORIGIN}
    stepped = Search([ORIGIN], cells, cost=lambda cell: 1 + cell.q % 3)
    for cell in stepped:
        around = {n for c in stepped.settled for n in c.neighbors() if n in cells}
        assert stepped.frontier.keys() == around - stepped.settled.keys()
        assert all(stepped.settled[cell] <= cost for cost in stepped.frontier.values())
    assert stepped.settled == relaxed([ORIGIN], cells, lambda cell: 1 + cell.q % 3)


def test_a_step_that_meets_a_bad_cost_changes_nothing():
    prices = {ORIGIN: 1, (1, 0): 1, (0, 1): -1}
    stepped = Search([ORIGIN], prices, prices.get)
    with pytest.raises(ValueError, match="at least 0"):
        next(stepped)
    assert (stepped.settled, stepped.frontier) == ({}, {ORIGIN: 0})


@pytest.mark.parametrize("seed", range(8))
def test_an_estimate_saves_work_and_keeps_costs_exact(seed):
    goal = Hex(4, -1)
    cells = scattered(hexagon(6), 0.8, seed) | {ORIGIN, goal}
    plain, guided = Search([ORIGIN], cells), Search([ORIGIN], cells, estimate=goal.distance)
    assert list(guided).index(goal) < list(plain).index(goal)
    assert guided.settled == plain.settled
    assert len(guided.path_to(goal)) == len(find_path(ORIGIN, goal, cells))


@pytest.mark.parametrize("seed", range(5))
def test_regions_are_what_can_be_reached(seed):
    cells = scattered(hexagon(4), 0.45, seed)
    pieces = {tuple(sorted(relaxed([cell], cells, lambda _: 1))) for cell in cells}
    assert regions(cells) == tuple(sorted(pieces))
