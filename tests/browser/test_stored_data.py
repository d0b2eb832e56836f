"""What earlier releases kept in the browser is found again. See tests/stored_data/README.md."""

import re
import secrets
from collections import Counter
from pathlib import Path

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.pages import IMPORTS, eventually
from tests.stored_data import facts

pytestmark = pytest.mark.integration

FORMATS = ["1/25e004c", "2/fe48531"]
SETUP = f"""{IMPORTS}
import sys
sys.path.append({str(Path(__file__).parents[2])!r})
from hexwidgets import arcade, lessons
from tests.stored_data import facts
from tests.stored_data.programs import claim
"""
# Where a game has deals, these are not the stored ones.
GAMES = {
    "stack": "stack.new('classic', 1)",
    "stack with a queue": "stack.new('normal', 1, queue=[3, 4, 5, 2, 1])",
    "unscramble": "unscramble.new(level=1, seed=1)",
    "vertex": "vertex.new()",
    "Claim": "hw.Game(claim.Claim())",
}
RESTORE = """async dump => {
    Object.assign(localStorage, dump.localStorage);
    for (const { name, version, stores } of dump.indexedDB) {
        const request = indexedDB.open(name, version);
        request.onupgradeneeded = () => {
            for (const [storeName, { keyPath, indexes, rows }] of Object.entries(stores)) {
                const store = request.result.createObjectStore(storeName, { keyPath });
                for (const [index, path] of Object.entries(indexes)) store.createIndex(index, path);
                for (const { key, value } of rows) store.put(value, keyPath ? undefined : key);
            }
        };
        await new Promise((resolve, reject) => {
            request.onsuccess = resolve;
            request.onerror = () => reject(request.error);
        });
        request.result.close();
    }
}"""


@pytest.fixture
def return_to(open_notebook, server):
    """Runs some cells in a browser that holds a dump, and gives the notebook."""

    def run(dump, cells, today=None):
        name = f"stored-{secrets.token_hex(3)}.ipynb"
        notebook = nbformat.v4.new_notebook(
            cells=[nbformat.v4.new_code_cell(source) for source in cells],
            metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        )
        nbformat.write(notebook, server.root / name)
        lab = open_notebook(name)
        lab.page.evaluate(RESTORE, facts.recorded(f"browser/{dump}/storage.json"))
        if today:
            lab.page.clock.set_system_time(f"{today}T12:00:00")
        lab.run(SETUP)
        lab.command("notebook:run-all-cells")
        return lab

    return run


def numbers_in(text):
    return Counter(re.findall(r"\d+", text))


@pytest.mark.parametrize("dump", FORMATS)
def test_games_resume_and_answers_come_back(dump, return_to):
    expected = facts.recorded(f"browser/{dump}.json")
    games = [f"game{n} = {new}\ngame{n}" for n, new in enumerate(GAMES.values())]
    quizzes = [
        f"work{n} = lessons.Workbook(**{each['arguments']!r})\nwork{n}.quiz"
        for n, each in enumerate(expected["workbooks"])
    ]
    lab = return_to(dump, games + quizzes)

    for n, name in enumerate(GAMES):
        lab.board(n).use("Resume")
        eventually(lambda n=n: lab.value(f"len(game{n}.history)"))
        assert lab.value(f"facts.opened(game{n})") == expected["games"][name]

    for n, each in enumerate(expected["workbooks"]):
        lab.board(len(GAMES) + n)
        attempts = f"{{name: tries for name, tries in work{n}.attempts.items() if tries}}"
        assert eventually(lambda attempts=attempts: lab.value(attempts)) == each["attempts"]
        assert lab.value(f"work{n}.score") == each["score"]


def test_the_arcade_shows_the_records_and_goes_on_with_the_daily(return_to):
    expected = facts.recorded("browser/2/fe48531.json")
    lab = return_to("2/fe48531", ["front = arcade.Arcade()\nfront"], expected["today"])
    page = lab.page

    # The words may change, so only the figures are looked for: stars, bests, wins and the streak.
    shown = {expected["daily unscramble"]: page.get_by_role("link", name="Daily Unscramble")}
    for title, lines in expected["cards"].items():
        heading = page.get_by_role("heading", name=title)
        shown[" ".join(lines)] = page.get_by_role("listitem").filter(has=heading)
    for text, card in shown.items():
        eventually(lambda text=text, card=card: numbers_in(text) <= numbers_in(card.inner_text()))

    page.get_by_role("link", name="Daily Stack").click()
    expect(lab.board().button("Undo")).to_be_enabled()
    assert lab.value("facts.opened(front.game)") == expected["daily stack"]
