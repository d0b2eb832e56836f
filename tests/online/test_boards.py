"""The boards, the lobby and the list of tables, with a stand-in for the browser."""

import pytest

import hexwidgets as hw
from hexwidgets import online
from hexwidgets.games import vertex
from hexwidgets.online.invitation import ADDRESS, VISITOR
from tests.engine.examples import Count, Hands
from tests.widget.page import Page


def labels(board):
    return {control.label for control in board._controls().values()}


def test_a_game_on_two_boards(room):
    ada, bo = room.pair(vertex.new("hex", row=3))
    cy = online.watch(ada.code)
    boards = first, second, onlooker = ada.widget, bo.widget, cy.widget
    pages = list(map(Page, boards))
    assert (first.status, second.status) == ("Your turn. Amber to move.", "Waiting for Ada.")
    for board, refusal in (second, "It is Ada's turn"), (onlooker, "You are watching"):
        board.click((0, 0))
        assert board.message.startswith(refusal)
    assert not {"Hint", "Watch", "Restart", "Open", "Review"} & (labels(first) | labels(onlooker))
    with pytest.raises(ValueError, match="Hints are off"):
        ada.view.game.hint()

    for number, cell in enumerate([(0, 0), (0, 1), (1, 0), (1, 1), (2, 0)]):
        boards[number % 2].click(cell)
        room.settle()
    titles = [page.overlay.scene["banner"]["title"] for page in pages]
    assert "H hints" not in ada.view.help and ada.view.help.count("no hints") == 1
    assert titles == ["You win!", "Ada wins", "Ada wins"]
    assert "Review" in labels(onlooker) and "Play again" not in labels(onlooker)

    second.press("Review")
    while second.status.startswith("Reviewing"):
        pages[1].tick()
    room.time += 60
    pages[1].tick()
    first.press("Play again")
    room.settle()
    assert not ada.absence and second.status.endswith("Ada wants to play again.")
    second.press("Close the review")
    second.press("Play again")
    room.settle()
    assert (first.status, second.status) == ("Waiting for Bo.", "Your turn. Amber to move.")
    assert not any(board.error for board in boards)


def test_undo_and_resigning_ask_first(room):
    ada, bo = room.pair()
    first, second = ada.widget, bo.widget
    page = Page(first)
    room.play(1)
    for answer, history in ("Play on", (1,)), ("Allow", ()):
        first.press("z")
        room.settle()
        assert second.status == "Ada asks to undo." and ada.history == (1,)
        second.press(answer)
        room.settle()
        assert ada.history == history
        assert ("Bo did not agree" in str(page.controls())) == (answer == "Play on")
    first.press("Resign")
    first.press("Play on")
    assert not ada.over
    first.press("Resign")
    first.press("Resign")
    room.settle()
    assert second.status == "Ada resigned." and bo.view.banner().title == "You win!"


def test_a_page_is_sent_nothing_that_its_seat_may_not_know(room):
    ada, bo = room.pair(Hands())
    pages = [Page(each.widget) for each in (ada, bo, online.watch(ada.code, game=Hands()))]
    room.play(*hw.hexagon(1))
    sent = [str([page.batches, page.messages, page.overlay.get_state()]) for page in pages]
    known = [("ace ?" in text, "? king" in text, "ace king" in text) for text in sent]
    assert known == [(True, False, False), (False, True, False), (False, False, False)]
    assert not any("fingerprint" in text for text in sent)  # No save, which could be replayed.


def test_a_view_of_ones_own_is_kept(room):
    class Own(hw.engine.GameView):
        def __init__(self, game, word):
            super().__init__(game)
            self.word = word

        def describe(self):
            return f"{self.word} {self.shown_state.total}."

    ada, _ = room.pair(hw.Game(Count(), view=lambda game: Own(game, "Total"), undo=False))
    assert ada.widget.status == "Your turn. Total 0." and "Undo" not in labels(ada.widget)


class Tab:
    """The lobby in a tab. Tabs of one browser share the records that are not the tab's own."""

    def __init__(self, browser, link="", own=None):
        self.browser, self.own = browser, own or {}
        self.screen = online.lobby(link)
        self.page = Page(self.board, {**browser, **self.own})

    @property
    def board(self):
        return self.screen.widget.children[0]

    def press(self, label, **typed):
        for name, text in typed.items():
            self.board.press(name, text)
        self.board.press(label)
        self.page.store()
        self.own = {k: v for k, v in self.page.records.items() if k.startswith("tab/")}
        self.browser.clear()
        self.browser.update({k: v for k, v in self.page.records.items() if k not in self.own})
        return self.screen.table

    def reloaded(self, link=""):
        self.screen.close()
        return Tab(self.browser, link, self.own)


def test_two_tabs_of_one_browser_each_keep_their_seat(room):
    browser = {}
    first = Tab(browser)
    assert first.press("Start a table") is None and "Give a name" in first.board.message
    code = first.press("Start a table", Name="Ada").code
    second = Tab(browser, code)
    assert second.screen.table is None and second.press("Join", Name="Bo").seat == 1
    room.settle()
    room.play((0, 0))
    first, second = first.reloaded(), second.reloaded(code)
    assert [(tab.screen.table.seat, len(tab.screen.table.history)) for tab in (first, second)] == [
        (0, 1),
        (1, 1),
    ]
    assert Tab({}).press("Join", Name="Bo", Code=code).seat is None
    assert Tab(browser).press(f"Back to table {code}").seat == 1
    assert first.press("Leave") is None and first.reloaded().screen.table is None


def test_each_start_is_a_new_table_and_the_earlier_one_is_kept(room):
    browser = {}
    codes = [Tab(browser).press("Start a table", Name="Ada").code for _ in range(2)]
    assert codes[0] != codes[1]
    assert [Tab(browser).press(f"Back to table {code}").code for code in codes] == codes


def test_enter_in_the_name_box_starts_a_table_or_joins_the_one_that_is_given(room):
    def enter(tab, name):
        for _ in range(2):  # A phone's keyboard may send the same text twice.
            tab.board.press("Name", name)
        assert tab.screen.table is None
        [box] = [each for each in tab.page.controls() if each.get("label") == "Name"]
        tab.board.press(box["on_enter"])
        return tab

    host = enter(Tab({}), "Ada")
    guest = enter(Tab({}, host.screen.table.code), "Bo")
    assert (host.screen.table.seat, guest.screen.table.seat) == (0, 1)


def test_a_table_that_has_gone_is_said_once_and_forgotten(room):
    tab = Tab({})
    code = tab.press("Start a table", Name="Ada").code
    tab.screen.table.close()
    for file in room.folder.iterdir():
        file.unlink()
    tab = tab.reloaded()
    assert f"There is no table {code}" in tab.board.status
    assert not any(label.startswith("Back") for label in labels(tab.board))


def test_only_the_host_lists_the_tables(room, monkeypatch):
    monkeypatch.setenv(ADDRESS, "http://127.0.0.1:1/?token=sample")
    assert "All tables" in labels(Tab({}).board)
    monkeypatch.setenv(VISITOR, "1")
    assert "All tables" not in labels(Tab({}).board)


def test_binder_points_to_challenge_codes(tmp_path, monkeypatch):
    monkeypatch.delenv("HEXWIDGETS_TABLES", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("BINDER_SERVICE_HOST", "sample")
    assert "challenge code" in str(Tab({}).page.controls())


def test_the_projector_shows_any_table_and_takes_no_seat(room):
    own, _ = room.pair(Hands())
    screen = online.projector(game=Hands())
    [menu] = screen.widget.children
    page = Page(menu)
    waiting = online.start(vertex.new(), "Cy")
    (room.folder / "table-48213-host.json").write_text("{")
    page.tick()
    menu.click(own.code)
    assert screen.table.state.cards == ("?", "?")
    screen.widget.children[0].press("Leave")
    assert screen.widget.children == (menu,) and not own.absence
    menu.click(waiting.code)
    assert screen.table.seat is None and online.join(waiting.code, "Di").seat == 1
    screen.close()
