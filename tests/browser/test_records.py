"""Real views joined to the real records.js and IndexedDB."""

import random

import pytest

import hexwidgets as hw
from hexwidgets.widget import View
from tests.browser.pages import eventually
from tests.browser.servers import free_port
from tests.browser.tabs import serve_scripts

START = """async user => {
    const { Records } = await import("/records.js");
    Object.assign(window, { outbox: [], failures: 0 });
    window.records = new Records(user, {
        report: (records, through) => outbox.push({ type: "RecordsLoaded", records, through }),
        onChange() {},
        onFailure: () => failures++,
    });
    records.load();
}"""
DELIVER = """async changes => {
    records.receive(changes);
    await records.settled();
    return outbox.splice(0);
}"""
FULL = """() => {
    window.realPut = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError") };
}"""


class Scores(View):
    heard = 0

    def draw(self):
        return hw.Picture()

    def records_changed(self):
        self.heard += 1


class Tab:
    def __init__(self, context, origin, user, before):
        self.page, self.view = context.new_page(), Scores()
        self.records = self.view.records
        self.page.goto(f"{origin}/")
        self.page.evaluate(before)
        self.page.evaluate(START, user)
        self.sync()

    def sync(self):
        board = self.view.widget
        for message in self.page.evaluate(DELIVER, board._overlay.record_changes):
            board._receive(None, message, [])
        assert not board.error
        return self.records.under("")


@pytest.fixture
def new_tab(browser):
    context, origin = browser.new_context(), f"http://127.0.0.1:{free_port()}"
    serve_scripts(context, origin)
    yield lambda user="", before="0": Tab(context, origin, user, before)
    context.close()


def test_two_tabs_that_write_at_once_lose_nothing(new_tab):
    tabs, chance = [new_tab(), new_tab()], random.Random(1)
    numbers = chance.sample(range(1000), 40)
    for number in numbers:
        tab = chance.choice(tabs)
        tab.records.raise_to("most", number)
        tab.records.lower_to("least", number)
        tab.records.include("all", str(number))
        if chance.random() < 0.3:
            tab.sync()
    for tab in tabs:
        tab.sync()
    stored = new_tab().sync()
    assert (stored["most"], stored["least"]) == (max(numbers), min(numbers))
    assert sorted(map(int, stored["all"])) == sorted(numbers)
    assert all(eventually(lambda tab=tab: tab.sync() == stored) for tab in tabs)


def test_the_first_or_the_latest_stays_and_none_deletes(new_tab):
    early, late = new_tab(), new_tab()
    for tab, word in (early, "early"), (late, "late"):
        tab.records.set_once("first", {"by": word})
        tab.records.set("latest", [word])
        tab.records.set("__proto__", word)
    early.sync()
    assert late.sync() == {"first": {"by": "early"}, "latest": ["late"], "__proto__": "late"}
    late.records.set("__proto__", None)
    late.sync()
    assert eventually(lambda: early.sync() == {"first": {"by": "early"}, "latest": ["late"]})
    assert early.view.heard > 1 and not late.view.widget._overlay.record_changes


def test_each_hub_user_has_their_own(new_tab):
    ada = new_tab("ada")
    ada.records.set("level", 3)
    ada.sync()
    assert [new_tab(user).sync() for user in ("bo", "", "ada")] == [{}, {}, {"level": 3}]


def test_a_tabs_own_record_outlasts_a_reload_and_reaches_no_other_tab(new_tab):
    tab = new_tab()
    tab.records.set("tab/seat", 1)
    tab.sync()
    tab.page.reload()
    tab.page.evaluate(START, "")
    tab.view = Scores()
    tab.records = tab.view.records
    assert tab.sync() == {"tab/seat": 1} and new_tab().sync() == {}


def test_a_full_store_is_reported_once_and_tried_again(new_tab):
    tab = new_tab(before=FULL)
    for score in 5, 9:
        tab.records.raise_to("best", score)
        assert tab.sync() == {"best": score}
    assert tab.page.evaluate("failures") == 1 and new_tab().sync() == {}
    tab.page.evaluate("() => { IDBObjectStore.prototype.put = realPut }")
    tab.sync()
    assert new_tab().sync() == {"best": 9}


def test_a_blocked_store_still_loads_and_the_view_keeps_its_own(new_tab):
    tab = new_tab(before="() => { indexedDB.open = () => { throw new Error('blocked') } }")
    assert tab.records.loaded and tab.page.evaluate("failures") == 0
    tab.records.include("wins", "a")
    assert tab.sync() == {"wins": ["a"]}


def test_saves_never_push_out_a_record_but_delete_all_does(new_tab):
    tab = new_tab()
    tab.records.set("level", 3)
    tab.sync()
    tab.page.evaluate(
        """async () => {
            window.store = new (await import("/store.js")).Store("", () => {});
            for (let n = 0; n < 25; n++) {
                await store.put({ identity: `${n}`, kind: "game" }, "text", { branch: `${n}` });
            }
        }"""
    )
    assert new_tab().sync() == {"level": 3}
    tab.page.evaluate("store.clear()")
    assert eventually(lambda: tab.sync() == {})
