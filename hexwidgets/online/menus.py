"""The menus that lead to a table: the arcade's lobby, and a teacher's list of all tables."""

import math
import os
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from markupsafe import Markup

from hexwidgets._common.files import FilePath
from hexwidgets._common.words import count_of, shortened
from hexwidgets.drawing import Picture, Rect
from hexwidgets.drawing.colors import PAPER
from hexwidgets.drawing.shapes import LETTER_WIDTH
from hexwidgets.games import load, spec_names, vertex
from hexwidgets.games.vertex.art import GROUND, NODE, PLAYER_COLORS, draw_board
from hexwidgets.games.vertex.lattice import LATTICES
from hexwidgets.grid import Hex, Layout, rectangle
from hexwidgets.model.errors import BadSave, Refusal
from hexwidgets.online.codes import is_table_code, read_code
from hexwidgets.online.connection import BEAT
from hexwidgets.online.folder import TableFolder, Unreachable
from hexwidgets.online.invitation import ADDRESS, VISITOR, poster, reach
from hexwidgets.online.record import GUEST, TableRecord
from hexwidgets.online.seating import (
    Person,
    Playable,
    TablePlace,
    is_in_play,
    place_to_join,
    place_to_start,
)
from hexwidgets.online.tables import SharedTable
from hexwidgets.widget import (
    Button,
    Choice,
    Control,
    Effects,
    Entry,
    Hotspot,
    Note,
    Pointer,
    Records,
    Row,
    View,
)


class MenuScreen:
    """One place on a page, which shows a menu or the table that it has led to.

    Display it, or put its `widget` among others. `table` is None while a menu shows.
    """

    def __init__(self) -> None:
        import ipywidgets

        self.widget = ipywidgets.VBox(layout={"width": "100%", "align_items": "center"})
        self.table: SharedTable | None = None
        self._menus: list[View] = []

    def push(self, menu: View) -> None:
        self._menus.append(menu)
        self._show(menu)

    def pop(self) -> None:
        self._menus.pop().close()
        self._show(self._menus[-1])

    def sit(self, place: TablePlace, on_leave: Callable[[], object] = lambda: None) -> None:
        """Show a table until it is left, and then the menu again."""

        def left() -> None:
            self._close_table()
            on_leave()
            self._show(self._menus[-1])

        self._close_table()
        self.table = SharedTable(place, left)
        self._show(self.table.view)

    def close(self) -> None:
        self._close_table()
        for part in *self._menus, self.widget.layout, self.widget:
            part.close()

    def __repr__(self) -> str:
        return repr(self.table or self._menus[-1])

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from hexwidgets.widget.fallback import widget_output

        return widget_output(self.widget, {"text/plain": repr(self)})

    def _show(self, view: View) -> None:
        self.widget.children = [view.widget]
        view.refresh()

    def _close_table(self) -> None:
        if self.table is not None:
            self.table.close()
            self.table = None


# Records: what tells this browser from others; the table at which this tab sits; and the start of
# the name of each seat that this browser has, for when the tab has been closed.
_BROWSER, _OF_THE_TAB, _SEATS = "online/browser", "tab/online/table", "online/table"
_OR = Note("or", html='<div class="hexw-label" style="text-align: center">or</div>')
_SAMPLE = (0, 0), (1, 0), (0, 1), (0, -1), (-1, 1), (1, 1), (1, -1), (2, -2), (-2, 2), (-1, 0)


class Lobby(View):
    """The menu from which to start a table of Vertex, or to join one."""

    title = "Play a friend"
    help = (
        "One of you starts a table and tells the other its code. Anyone else who joins with that "
        "code watches.\n\nIf the page reloads, you are back in your seat. If it has been closed, "
        "join with the same name from the same browser."
    )

    def __init__(self, screen: MenuScreen, folder: TableFolder, link: str, go_back: bool) -> None:
        super().__init__()
        self._goes_back = go_back
        self._screen, self._folder, self._link = screen, folder, link
        self._name, self._code, self._lattice = "", link, "hex"
        self._arrived, self._news = False, ""
        self._address_to_show = "" if VISITOR in os.environ else os.environ.get(ADDRESS, "")

    def records_changed(self) -> None:
        """After a reload, go straight back to the table, unless a link leads to another."""
        if self._arrived:
            return
        self._arrived = True
        seat = self.records.get(_OF_THE_TAB)
        if self._goes_back:
            seat = _seats(self.records).get(self._link, seat)
        match seat:
            case {"code": str(code), "name": str(name), "link": str(link)}:
                self._name = name
                if self._link in ("", code, link):
                    with suppress(Refusal):  # The status line has it.
                        self._go_back(code, name)

    def draw(self) -> Picture:
        if self._address_to_show:
            return poster(self._address_to_show)
        markers = {cell: number % 2 for number, cell in enumerate(_SAMPLE)}
        return draw_board(vertex.new(self._lattice, markers=markers).state, numbered=False)

    def status(self) -> str:
        if self._news:
            return self._news
        if self._link and self._code == self._link:
            return f"Give your name, and join table {self._link}."
        if self._address_to_show:
            return "Friends on this network scan the code, or type the address."
        return "Start a table of Vertex, or join one."

    def controls(self) -> Sequence[Control]:
        who = reach(self._folder)
        boards = [name.title() for name in LATTICES]
        joining = is_table_code(self._code)
        start_style, join_style = ("plain", "primary") if joining else ("primary", "plain")
        set_name, set_code = partial(setattr, self, "_name"), partial(setattr, self, "_code")
        usual = "join" if self._code else "start"
        return [
            *self._way_back(),
            Entry("Name", set_name, self._name, live=True, tip="Your name", on_enter=usual),
            Choice("Board", self._choose_board, boards, self._lattice.title()),
            Button("Start a table", self._start, style=start_style, id="start"),
            _OR,
            Entry("Code", set_code, self._code, live=True, tip="A friend's code", on_enter="join"),
            Button("Join", self._join, style=join_style, id="join"),
            Note(who, html=Markup('<span class="hexw-small">{}</span>').format(who)),
            *self._for_the_host(),
        ]

    def _for_the_host(self) -> list[Control]:
        def show_tables() -> None:
            self._screen.push(TableList(self._screen, self._folder, None, back=True))

        if VISITOR in os.environ:
            return []
        tip = "Choose a table to watch, as on a projector"
        return [Row(Button("All tables", show_tables, tip=tip), footer=True)]

    def _way_back(self) -> list[Control]:
        return [
            Button(
                f"Back to table {code}",
                partial(self._go_back, code, seat["name"]),
                icon="play",
                tip=f"As {seat['name']}",
            )
            for code, seat in _seats(self.records).items()
        ]

    def _choose_board(self, name: str) -> None:
        self._lattice = name.lower()

    def _start(self) -> None:
        if self._screen.table is None:  # Or this is the second half of a double click.
            game = vertex.new(self._lattice)
            self._sit(place_to_start(self._folder, game, self._person(), afresh=True))

    def _join(self) -> None:
        self._sit(place_to_join(self._folder, read_code(self._code), None, self._person()))

    def _go_back(self, code: str, name: str) -> None:
        self._name = name
        try:
            self._sit(place_to_join(self._folder, read_code(code), None, self._person()))
        except Refusal as refusal:
            self._news = str(refusal)
            if not isinstance(refusal, Unreachable):
                self._forget(code)
            raise

    def _person(self) -> Person:
        self.records.set_once(_BROWSER, secrets.token_hex(16))
        return Person.called(self._name, str(self.records.get(_BROWSER)))

    def _sit(self, place: TablePlace) -> None:
        if self._screen.table is not None:  # The second half of a double click.
            return
        seat = {"code": place.code, "name": self._name, "link": self._link}
        if place.side is not None:
            for code in _seats(self.records).keys() - tables_in_play(self.records).keys():
                self._forget(code)
            self.records.set(f"{_SEATS}/{place.code}", seat)
        self.records.set(_OF_THE_TAB, seat)
        self._code = self._news = ""
        self._screen.sit(place, partial(self._forget, place.code))

    def _forget(self, code: str) -> None:
        for name in _OF_THE_TAB, *(_SEATS + rest for rest in self.records.under(_SEATS)):
            match self.records.get(name):
                case {"code": its} if its == code:
                    self.records.set(name, None)


def lobby(code: str = "", *, go_back: bool = False) -> MenuScreen:
    """The arcade's screen for playing a friend, with a table's code filled in if one is given.

    With `go_back`, it goes straight to any seat that this browser has at that table.
    """
    screen = MenuScreen()
    screen.push(Lobby(screen, TableFolder(), code, go_back))
    return screen


def tables_in_play(records: Records) -> dict[str, TableRecord]:
    """The unfinished tables at which a browser has a seat, by their codes."""
    tables = {}
    for code in _seats(records):
        with suppress(Refusal, BadSave, OSError):
            sides = TableFolder().records(read_code(code))
            latest = max(sides.values(), key=lambda each: (each.progress, each.side))
            if is_in_play(sides, load(latest.to_bytes())):
                tables[code] = latest
    return tables


def _seats(records: Records) -> dict[str, dict[str, str]]:
    seats = {}
    for seat in records.under(_SEATS).values():
        match seat:
            case {"code": str(code), "name": str()}:
                seats[code] = seat
    return seats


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
        self, screen: MenuScreen, folder: TableFolder, game: Playable | None, back: bool = False
    ) -> None:
        super().__init__()
        self._screen, self._folder, self._game, self._back = screen, folder, game, back
        self._tables: dict[str, TableRecord] = {}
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
                if not all(record.requests.left for record in records):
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
        game = None if record.save.game in spec_names() else self._game
        self._screen.sit(place_to_join(self._folder, code, game, None), self.tick)


def projector(folder: FilePath | None = None, *, game: Playable | None = None) -> MenuScreen:
    """All the tables in a folder. Click one to watch it. `game` is as for `join`."""
    screen = MenuScreen()
    screen.push(TableList(screen, TableFolder(folder), game))
    return screen


def _outline(center: tuple[float, float]) -> list[tuple[float, float]]:
    angles = [math.radians(30 + 60 * corner) for corner in range(6)]
    return [(center[0] + 0.95 * math.cos(a), center[1] + 0.95 * math.sin(a)) for a in angles]


def _progress(record: TableRecord) -> str:
    if not record.keys[GUEST]:
        return "waiting"
    return count_of(len(record.moves), "move")
