"""`HexBoard`: a hex map as a widget, with callbacks for hover, click and drag."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from numbers import Real
from typing import Any, TypeVar

import traitlets

from hexwidgets._common.checks import check_kind
from hexwidgets._common.words import count_of
from hexwidgets.drawing import Picture, Point
from hexwidgets.drawing.colors import RULE, Color
from hexwidgets.drawing.picture import Cell, PerCell
from hexwidgets.grid import Hex, Layout, as_hex
from hexwidgets.widget.board import BoardWidget
from hexwidgets.widget.hex_map import HexMap
from hexwidgets.widget.view import Hotspot, Motion, Pointer, View

Callback = TypeVar("Callback", bound=Callable[[Hex], object])
_LONGEST_HOLD = 0.2  # Seconds after which a callback that is still running shows what it paints.


class HexBoard(BoardWidget):
    """A widget that shows any cells, and calls back when they are pointed at or clicked.

    `fill`, `label` and `alt` are as in `Picture.cells`. `layout` is "flat", "pointy" or a `Layout`,
    and is kept as `hex_layout`, because every widget has a `layout` of its own.

    >>> from hexwidgets import hexagon
    >>> board = HexBoard(hexagon(2))
    >>> @board.on_click
    ... def mark(cell):
    ...     board.paint(cell, "navy", label="A")
    >>> board.click((1, 0))
    >>> board.clicked
    Hex(1, 0)
    """

    hovered = traitlets.Any(None, help="The cell under the pointer, or None.")
    clicked = traitlets.Any(None, help="The cell that was last clicked, or None.")
    overlay = traitlets.Any(None, help="A picture that lies over the cells, or None.")
    status = traitlets.Unicode(help="The line under the board.")

    def __init__(
        self,
        cells: Iterable[Cell],
        fill: PerCell = "white",
        label: PerCell = None,
        layout: Layout | str = "flat",
        *,
        stroke: Color | None = RULE,
        alt: PerCell = None,
    ) -> None:
        check_kind("layout", layout, Layout | str, "'flat', 'pointy' or a hexwidgets Layout")
        self._map = HexMap(cells, fill, label, layout, stroke=stroke, alt=alt)
        self._map_view = _MapView(self, self._map)
        super().__init__(self._map_view.view_stack)

    @property
    def cells(self) -> tuple[Hex, ...]:
        """Every cell of the board."""
        return self._map.cells

    @property
    def hex_layout(self) -> Layout:
        """Where the cells lie. Give it to `Picture` to draw an overlay."""
        return self._map.layout

    def on_hover(self, callback: Callback, remove: bool = False) -> Callback:
        """Call `callback(cell)` when the pointer enters a cell; with `remove`, stop doing so."""
        return self._listen("hover", callback, remove)

    def on_click(self, callback: Callback, remove: bool = False) -> Callback:
        """Call `callback(cell)` for a click, a tap or Enter."""
        return self._listen("left", callback, remove)

    def on_right_click(self, callback: Callback, remove: bool = False) -> Callback:
        """Call `callback(cell)` for a right click, a long press or Space."""
        return self._listen("right", callback, remove)

    def on_drag(self, callback: Callback, remove: bool = False) -> Callback:
        """Call `callback(cell)` for the cell that is pressed, and each that a drag then crosses."""
        return self._listen("drag", callback, remove)

    def paint(
        self,
        cells: Cell | Iterable[Cell],
        fill: PerCell = None,
        label: PerCell = None,
        *,
        alt: PerCell = None,
    ) -> None:
        """Change one cell or several. What is None stays as it was, and "" removes a text.

        A mapping by itself gives cells and their fills.
        """
        if isinstance(cells, Mapping) and fill is label is alt is None:
            fill = cells
        with self._map_view.lock:
            self._map.paint(_one_or_several(cells), fill, label, alt)
            self._map_view.refresh()

    def picture(self) -> Picture:
        """Return a picture of the cells and the overlay, to show, add to or save."""
        with self._map_view.lock:
            cells = self._map.picture()
            if self.overlay is None:
                return cells
            # In a new picture, so that the overlay covers the labels, as it does on the screen.
            return Picture(cells.layout, window=cells.window).add(cells).add(self.overlay)

    def __contains__(self, cell: Any) -> bool:
        return cell in self._map

    def __repr__(self) -> str:
        return f"<HexBoard: {count_of(len(self.cells), 'cell')}>"

    def _listen(self, event: str, callback: Callback, remove: bool) -> Callback:
        check_kind("callback", callback, Callable, "a function of a cell")
        callbacks = self._map_view.callbacks
        callbacks[event] = [each for each in callbacks[event] if each != callback]
        if not remove:
            callbacks[event].append(callback)
        self._map_view.drag_paints = bool(callbacks["drag"])
        self._map_view.refresh()
        return callback

    @traitlets.validate("hovered", "clicked")
    def _check_cell(self, proposal: Any) -> Hex | None:
        return None if proposal.value is None else as_hex(proposal.value)

    @traitlets.validate("overlay")
    def _check_overlay(self, proposal: Any) -> Picture | None:
        picture: Picture | None = proposal.value
        check_kind("overlay", picture, Picture | None, "a Picture or None")
        if picture and picture.layout != self.hex_layout and picture.layers:
            raise ValueError(
                f"the overlay must have the board's layout, {self.hex_layout}; "
                "start it with hw.Picture(board.hex_layout)"
            )
        if picture is self.overlay:  # It may have been added to, which no observer is told.
            self._map_view.refresh()
        return picture

    @traitlets.observe("overlay", "status")
    def _show_change(self, _: Any) -> None:
        self._map_view.refresh()

    @traitlets.observe("hovered")
    def _follow(self, change: Any) -> None:
        """Move the pointer when `hovered` is set from outside, as by a link to another board."""
        cell = change.new if change.new in self._map else None
        if cell != self._map_view.hovered:
            self.hover(cell)


class _MapView(View):
    """What a `HexBoard` shows. It turns input into that board's traits and callbacks."""

    title = "Hex"
    follows_pointer = True
    has_panel = False
    large = True

    def __init__(self, board: HexBoard, hex_map: HexMap) -> None:
        super().__init__()
        self.callbacks: dict[str, list[Callable[[Hex], object]]] = {
            event: [] for event in ("hover", "left", "right", "drag")
        }
        self._board, self._map = board, hex_map
        hex_map.hotspots.alt = lambda cell: board.picture().text_at(self.locate(cell))
        self._dragged: Hex | None = None
        self._held_until, self._stale = 0.0, False

    def draw(self) -> Picture:
        return self._map.quick_picture().add(self._board.overlay or Picture())

    def hotspots(self) -> Sequence[Hotspot]:
        return self._map.hotspots

    def locate(self, target: Any) -> Point:
        return self._map.layout.to_pixel(target)

    def status(self) -> str:
        return str(self._board.status)

    def hover(self, pointer: Pointer | None) -> None:
        before = self.hovered
        super().hover(pointer)
        cell, last = self.hovered, self._dragged
        dragging = pointer is not None and pointer.button == "left"
        if cell != last:
            self._dragged = cell if dragging else None
        with self._as_one_change():
            if dragging and cell is not None and cell != last:
                # A quick mouse skips cells, which would leave gaps in a stroke.
                self._call("drag", last.line_to(cell)[1:] if last else [cell])
            if cell != before:
                # A linked board may have set a cell that this one lacks. That is left alone.
                if cell is not None or self._board.hovered in self._map:
                    self._board.hovered = cell
                self._call("hover", [cell])

    def click(self, pointer: Pointer) -> None:
        if (cell := pointer.target) is None:
            return
        with self._as_one_change():
            if pointer.button == "right":
                self._call("right", [cell])
            else:
                self._board.clicked = self._dragged = cell
                self._call("left", [cell])
                self._call("drag", [cell])

    def refresh(self, motion: Motion = tuple) -> None:
        with self.lock:
            self._stale = time.monotonic() < self._held_until
            if not self._stale:
                super().refresh(motion)

    def __repr__(self) -> str:
        return repr(self._board)

    def _call(self, event: str, cells: Iterable[Any]) -> None:
        for cell in filter(self._map.__contains__, cells):
            for callback in self.callbacks[event]:
                callback(cell)

    @contextmanager
    def _as_one_change(self) -> Iterator[None]:
        """Draw once at the end, however much the callbacks paint."""
        outer = self._held_until
        self._held_until = outer or time.monotonic() + _LONGEST_HOLD
        try:
            yield
        finally:
            self._held_until = outer
            if self._stale:
                self.refresh()


def _one_or_several(cells: Any) -> Iterable[Cell]:
    check_kind("cells", cells, Iterable, "a cell or several cells")
    items = list(cells)
    return [cells] if items and isinstance(items[0], Real) else items
