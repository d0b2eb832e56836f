"""Every table in a folder, for a teacher to choose one to show."""

import math
from collections.abc import Sequence
from contextlib import suppress

from hexwidgets._common.files import FilePath
from hexwidgets._common.words import count_of, shortened
from hexwidgets.drawing import Picture, Rect
from hexwidgets.drawing.colors import PAPER
from hexwidgets.drawing.shapes import LETTER_WIDTH
from hexwidgets.games import GAMES
from hexwidgets.games.vertex.art import GROUND, NODE, PLAYER_COLORS
from hexwidgets.grid import Hex, Layout, rectangle
from hexwidgets.model.errors import Refusal
from hexwidgets.online.codes import read_code
from hexwidgets.online.connection import BEAT
from hexwidgets.online.folder import TableFolder
from hexwidgets.online.record import GUEST, Record
from hexwidgets.online.screen import Screen
from hexwidgets.online.seating import Playable, place_to_join
from hexwidgets.widget import Button, Control, Effects, Entry, Hotspot, Note, Pointer, View

MOST_SHOWN = 40
_LAYOUT = Layout("pointy", size=1)
_FACE, _SOFT = "#1e2538", "#a5aec8"
_LONGEST_SHOWN = 14


class TableList(View):
    """A honeycomb of the latest tables. Each keeps its cell, so none moves under the pointer."""

    title = "Tables"
    help = (
        "Click a table to watch it, and Leave to come back here. F fills the screen.\n\n"
        "The board shows only what both players know, and never a hint."
    )

    def __init__(
        self, screen: Screen, folder: TableFolder, game: Playable | None, back: bool = False
    ) -> None:
        super().__init__()
        self._screen, self._folder, self._game, self._back = screen, folder, game, back
        self._tables: dict[str, Record] = {}
        self._trouble = ""
        self.tick()

    def tick(self) -> None:
        try:
            codes = self._folder.tidy()[:MOST_SHOWN]
            self._trouble = ""
        except Refusal as error:
            self._trouble = str(error)
            return
        tables = {}
        staying = [code for code in self._tables if code in codes]
        for code in dict.fromkeys([*staying, *codes]):
            with suppress(Refusal):
                records = self._folder.records(code).values()
                if not all(record.wishes.left for record in records):
                    tables[code] = max(records, key=lambda each: (each.progress, each.side))
        if list(tables) != list(self._tables):
            self.view_version += 1
        self._tables = tables

    def draw(self) -> Picture:
        picture = Picture(_LAYOUT, background=GROUND)
        for code, cell in self._cells().items():
            record, (x, y) = self._tables[code], _LAYOUT.to_pixel(cell)
            picture.polygon(_outline((x, y)), _FACE, NODE, width=0.03)
            picture.text((x, y - 0.45), code, PAPER, size=0.27, bold=True)
            seated = record.game.names if record.keys[GUEST] else record.game.names[:1]
            for line, name in enumerate(seated):
                short = shortened(name, _LONGEST_SHOWN)
                size = min(0.22, 1.4 / (len(short) * LETTER_WIDTH))
                picture.text((x, y - 0.1 + 0.27 * line), short, PLAYER_COLORS[line], size=size)
            picture.text((x, y + 0.5), _progress(record), _SOFT, size=0.16)
        if not self._tables:
            picture.text((0, 0), "No tables yet", _SOFT, size=0.3)
        least = Rect.around([picture.bounds.center]).padded(2)
        picture.window = Rect.around([*picture.bounds.corners, *least.corners])
        return picture

    def hotspots(self) -> Sequence[Hotspot]:
        glow = Picture().polygon(_outline((0, 0)), PAPER + "18", PAPER, width=0.04)
        return [
            Hotspot(code, self.locate(code), 0.9, glow, f"Watch table {code}", centered=True)
            for code in self._tables
        ]

    def locate(self, target: str) -> tuple[float, float]:
        return _LAYOUT.to_pixel(self._cells()[read_code(target)])

    def click(self, pointer: Pointer) -> None:
        if pointer.target:
            self._watch(pointer.target)

    def status(self) -> str:
        if not self._tables:
            return "A table appears here as soon as somebody starts it."
        return "Click a table to watch it."

    def controls(self) -> Sequence[Control]:
        tip = "Type a table's code and press Enter"
        controls: list[Control] = [Note(self._trouble)] if self._trouble else []
        controls.append(Entry("Code", self._watch, tip=tip))
        return [*controls, Button("Back", self._screen.pop)] if self._back else controls

    def effects(self) -> Effects:
        return Effects(tick=BEAT)

    def _cells(self) -> dict[str, Hex]:
        across = max(3, math.ceil(math.sqrt(1.4 * len(self._tables))))
        cells = sorted(rectangle(across, across, "odd-r"), key=lambda cell: (cell.r, cell.q))
        return dict(zip(self._tables, cells, strict=False))

    def _watch(self, code: str) -> None:
        code = read_code(code)
        # A folder may hold tables of the built-in games beside those of the class's own.
        record = next(iter(self._folder.records(code).values()))
        game = None if record.save.game in GAMES else self._game
        self._screen.sit(place_to_join(self._folder, code, game, None), self.tick)


def projector(folder: FilePath | None = None, *, game: Playable | None = None) -> Screen:
    """All the tables in a folder. Click one to watch it. `game` is as for `join`."""
    screen = Screen()
    screen.push(TableList(screen, TableFolder(folder), game))
    return screen


def _outline(center: tuple[float, float]) -> list[tuple[float, float]]:
    angles = [math.radians(30 + 60 * corner) for corner in range(6)]
    return [(center[0] + 0.95 * math.cos(a), center[1] + 0.95 * math.sin(a)) for a in angles]


def _progress(record: Record) -> str:
    if not record.keys[GUEST]:
        return "waiting"
    return count_of(len(record.moves), "move")
