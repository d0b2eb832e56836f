"""The arcade's "Play a friend": start a table of Vertex, or join one."""

import os
import secrets
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from html import escape

from hexwidgets.drawing import Picture
from hexwidgets.games import vertex
from hexwidgets.games.vertex.art import draw_board
from hexwidgets.games.vertex.lattice import LATTICES
from hexwidgets.model.errors import Refusal
from hexwidgets.online.codes import is_table_code, read_code
from hexwidgets.online.folder import TableFolder, Unreachable
from hexwidgets.online.invitation import ADDRESS, VISITOR, poster, reach
from hexwidgets.online.screen import Screen
from hexwidgets.online.seating import Person, Place, place_to_join, place_to_start
from hexwidgets.online.table_list import TableList
from hexwidgets.widget import Button, Choice, Control, Entry, Note, Row, View

# Records: what tells this browser from others; the table at which this tab sits; and, for when the
# tab has been closed, the one at which this browser last sat.
_BROWSER, _OF_THE_TAB, _LATEST = "online/browser", "tab/online/table", "online/table"
_OR = Note("or", html='<div class="hexw-label" style="text-align: center">or</div>')
_SAMPLE = (0, 0), (1, 0), (0, 1), (0, -1), (-1, 1), (1, 1), (1, -1), (2, -2), (-2, 2), (-1, 0)


class Lobby(View):
    title = "Play a friend"
    help = (
        "One of you starts a table and tells the other its code. Anyone else who joins with that "
        "code watches.\n\nIf the page reloads, you are back in your seat. If it has been closed, "
        "join with the same name from the same browser."
    )

    def __init__(self, screen: Screen, folder: TableFolder, link: str) -> None:
        super().__init__()
        self._screen, self._folder, self._link = screen, folder, link
        self._name, self._code, self._lattice = "", link, "hex"
        self._arrived, self._news = False, ""
        self._address_to_show = "" if VISITOR in os.environ else os.environ.get(ADDRESS, "")

    def records_changed(self) -> None:
        """After a reload, go straight back to the table, unless a link leads to another."""
        if self._arrived:
            return
        self._arrived = True
        match self.records.get(_OF_THE_TAB):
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
        return [
            *self._way_back(),
            Entry("Name", partial(setattr, self, "_name"), self._name, live=True, tip="Your name"),
            Choice("Board", self._choose_board, boards, self._lattice.title()),
            Button("Start a table", self._start, style=start_style),
            _OR,
            Entry("Code", self._type_code, self._code, live=True, tip="Your friend's code"),
            Button("Join", self._join, style=join_style),
            Note(who, html=f'<span class="hexw-small">{escape(who)}</span>'),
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
        match self.records.get(_LATEST):
            case {"code": str(code), "name": str(name)}:
                back = partial(self._go_back, code, name)
                return [Button(f"Back to table {code}", back, icon="play", tip=f"As {name}")]
        return []

    def _choose_board(self, name: str) -> None:
        self._lattice = name.lower()

    def _type_code(self, text: str) -> None:
        if text == self._code:  # Only Enter sends the same again.
            self._join()
        else:
            self._code = text

    def _start(self) -> None:
        self._sit(place_to_start(self._folder, vertex.new(self._lattice), self._person()))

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

    def _sit(self, place: Place) -> None:
        if self._screen.table is not None:  # The second half of a double click.
            return
        seat = {"code": place.code, "name": self._name, "link": self._link}
        self.records.set(_OF_THE_TAB, seat)
        if place.side is not None:
            self.records.set(_LATEST, seat)
        self._code = self._news = ""
        self._screen.sit(place, partial(self._forget, place.code))

    def _forget(self, code: str) -> None:
        for name in _OF_THE_TAB, _LATEST:
            match self.records.get(name):
                case {"code": its} if its == code:
                    self.records.set(name, None)


def lobby(code: str = "") -> Screen:
    """The arcade's screen for playing a friend, with a table's code filled in if one is given."""
    screen = Screen()
    screen.push(Lobby(screen, TableFolder(), code))
    return screen
