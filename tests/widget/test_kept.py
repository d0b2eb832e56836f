"""A large board's changes: they are small, and add up to the picture."""

import gc
import random
import tracemalloc
import zlib
from dataclasses import dataclass
from itertools import count

import numpy as np
import pytest

import hexwidgets as hw
from hexwidgets import lessons
from hexwidgets.drawing.pillow import paint_image
from tests.widget.page import Page

at = hw.Layout("flat").to_pixel
CELLS = hw.rectangle(60, 50)


class KeepingPage(Page):
    """Applies each batch's changes, as kept.js does."""

    items, version = (), 0

    def _receive_batch(self, header, buffers):
        super()._receive_batch(header, buffers)
        for [frame] in self.commands("sleep"):
            if changes := frame["changes"]:
                assert changes["base"] in (0, self.version)
                old, self.items, self.version = self.items, [], changes["version"]
                for edit in changes["edits"]:
                    self.items += old[slice(*edit)] if isinstance(edit, list) else [edit]

    def on_cells(self, kind):
        return {
            (tile["corner"][0] + place // 16, tile["corner"][1] + place % 16): tile["palette"][code]
            for tile in self.items
            if tile["kind"] == kind
            for place, code in zip(tile["places"], tile["codes"], strict=True)
        }

    @property
    def last_size(self):
        return len(zlib.compress(self.batches[-1][0]))


@dataclass(frozen=True)
class Claim(hw.State):
    taken: frozenset = frozenset()

    def legal_moves(self):
        return [(word, c) for c in CELLS if c not in self.taken for word in ("claim", "flag")]

    def after(self, move):
        return Claim(self.taken | {move[1]})

    def draw(self, picture):
        for cell in CELLS:
            picture.cells([cell], (cell.q * 4, (cell.q * cell.r) % 250 + 2, 99))
        for cell in self.taken:
            picture.circle(at(cell), 0.5, "navy")


def test_any_run_of_paints_adds_up_to_the_board():
    board, chance = hw.HexBoard(hw.hexagon(20), "#000000"), random.Random(1)
    page, fills, labels = KeepingPage(board), dict.fromkeys(hw.hexagon(20), "#000000"), {}
    for step in range(12):
        cells, label = chance.sample(board.cells, 5 * step), chance.choice(["", "A", "long\nB"])
        board.paint(cells, f"#0000{step:02}", label)
        board.overlay = hw.Picture().path(cells[:3])
        fills |= dict.fromkeys(cells, f"#0000{step:02}")
        labels |= dict.fromkeys(cells, label.splitlines())
        if step == 6:
            page.items = ()
            page.load()
    page.send(type="CatchUp")
    assert page.on_cells("CellRun") == fills
    shown = {cell: label[0] for cell, label in page.on_cells("LabelRun").items()}
    assert shown == {cell: lines for cell, lines in labels.items() if lines}


def test_painting_a_cell_sends_little_even_if_no_two_cells_are_alike():
    board = hw.HexBoard(CELLS, lambda c: f"#{hash(c) % 2**24:06x}", label=str)
    page = KeepingPage(board)
    board.paint((20, 5), "navy", "A")
    assert page.last_size < 4000 and page.on_cells("CellRun")[20, 5] == "#000080"


def test_a_click_in_a_large_game_sends_its_stone_and_the_hotspots_near_it():
    game = hw.Game(Claim())
    page = KeepingPage(game.widget)
    page.click(at((9, 9)))
    page.click(at((40, 2)))
    assert page.last_size < 2000 and not page.overlay.hotspots["spots"]
    stones = {tuple(item["center"]) for item in page.items if item["kind"] == "Circle"}
    assert stones == {at((9, 9)), at((40, 2))}
    spots = page.on_cells("SpotRun")
    assert spots.keys() == set(CELLS) - {(9, 9), (40, 2)}
    game.widget.hover((3, 3))
    assert "3,3".join(spots[3, 3]) == game.widget.caption == "claim 3,3 · right-click: flag"


def test_a_middling_board_is_large_only_where_its_cells_are_small():
    view = lessons.explore(lambda cell: cell, radius=9)
    page = Page(view.widget)
    assert not page.headers[-1]["large"] and page.overlay.hotspots["spots"]
    page.send(type="Stage", size=[340, 300], density=2, fresh=False)
    assert page.headers[-1]["large"] and page.overlay.scene["prefetch"] is None


def test_a_long_thin_board_is_large_though_it_has_few_cells():
    page = Page(lessons.explore(lambda cell: cell, cells=hw.rectangle(90, 2)).widget)
    assert page.headers[-1]["large"]


def test_cells_that_come_one_at_a_time_keep_their_order_and_a_copy_goes_its_own_way():
    picture = hw.Picture().cells([(0, 0)], "red").cells([(1, 0)], "lime")
    copy = picture.copy().cells([(2, 0)], "black")
    picture.cells([(0, 0)], "#00f8").circle((0, 0), 1, "white").cells([(3, 0)], "black")
    fills = [shape.fill for shape in picture.shapes]
    assert fills == ["#ff0000", "#00ff00", "#0000ff88", "#ffffff", "#000000"]
    assert [shape.fill for shape in copy.shapes] == ["#ff0000", "#00ff00", "#000000"]


@pytest.mark.parametrize("layout", ["flat", hw.Layout("pointy", (2, 3), (5, 5))])
def test_the_quick_image_of_many_cells_is_like_that_of_their_polygons(layout):
    picture = hw.Picture(layout).cells(hw.hexagon(23), lambda c: ["teal", "gold", None][c.q % 3])
    quick = picture.to_image(300)
    slow = paint_image(picture.shapes, picture.bounds, quick.size, "white")
    gaps = np.abs(np.asarray(quick.reduce(3), int) - np.asarray(slow.reduce(3), int))
    assert gaps.mean() < 20


def test_too_many_cells_are_refused_at_once():
    for cells in range(500_001), ((q, 0) for q in count()):
        with pytest.raises(ValueError, match="500,000"):
            hw.HexBoard(cells)


def test_memory_follows_the_number_of_cells_and_not_their_spread_or_the_paints():
    far_apart = [(0, 0), (10**8, 10**8)]
    board = hw.HexBoard(far_apart)
    page = Page(board)
    board.picture().to_image(50)
    held = []
    for first in 0, 40, 80:
        tracemalloc.start()
        for step in range(first, first + 40):
            board.paint(far_apart, f"#{step:06}", step)
            page.send(type="CatchUp")
            for sent in page.batches, page.headers, page.messages:
                sent.clear()
        gc.collect()
        held.append(tracemalloc.get_traced_memory()[0])
        tracemalloc.stop()
    # The bounded caches of colors take about 30 KB a round, and more when one is resized.
    assert min(held) < 60_000
