"""Stands in for the arcade's page, and for the browser's store behind it."""

import json
import os
from typing import NamedTuple
from unittest.mock import patch

from bs4 import BeautifulSoup

from hexwidgets.arcade import Arcade
from hexwidgets.widget.records import merged

INTRODUCED = {f"intro/{name}": "skipped" for name in ("unscramble", "stack", "vertex")}


class Link(NamedTuple):
    address: str
    entry: str = ""


def parsed(html):
    return BeautifulSoup(html, "html.parser")


def texts(node, selector):
    return [each.text for each in node.select(selector)]


def link_of(anchor):
    return Link(anchor["href"].removeprefix("#"), anchor.get("data-entry", ""))


class DailyCard:
    """What a daily's card on the front page shows."""

    def __init__(self, anchor):
        self.link, self.done = link_of(anchor), "arcade-played" in anchor["class"]
        [self.text] = texts(anchor, ".arcade-text")
        [self.label] = texts(anchor, ".arcade-button")
        [self.streak] = texts(anchor, ".arcade-week + span")
        self.days_done = texts(anchor, ".arcade-done")


class Browser:
    def __init__(self, today="2026-03-10", records=INTRODUCED):
        self.today, self.records = today, dict(records)
        self.games = {}  # By id, oldest first.
        self.tabs = []

    def tab(self, address="home", **options):
        return Tab(self, address, {}, **options)

    def stored(self):
        return [facts for facts, _ in reversed(self.games.values())]

    def save_of(self, entry):
        return self.games[entry][1]

    def keep(self, tab):
        """Enough of store.js for tabs that take turns. tests/browser/test_store.py has the rest."""
        backup = tab.game.view.backup()
        own = (
            each["id"]
            for each in self.stored()
            if each["branches"] == [backup.branch] or each["version"] == backup.replaces
        )
        entry = next(own, backup.branch)
        self.games.pop(entry, None)
        facts = {
            name: getattr(backup, name) for name in ("identity", "kind", "progress", "finished")
        }
        version = json.dumps([backup.identity, entry, hash(backup.text)])
        facts |= {"id": entry, "version": version, "branches": [backup.branch]}
        self.games[entry] = facts, backup.text


class Tab:
    def __init__(self, browser, address, own_records, app=True, first=None):
        self.browser, self.own_records, self.app = browser, own_records, app
        with patch.dict(os.environ, {"VOILA_APP_PORT": "8866"} if app else {}):
            self.arcade = Arcade(first)
        self.page, self.messages = self.arcade.children[0], []
        self.page.send = self.messages.append
        browser.tabs.append(self)
        self.go(address)

    @property
    def game(self):
        return self.arcade.game

    @property
    def address(self):
        return self.page.location["address"]

    @property
    def bar(self):
        return self.page.location["bar"]

    @property
    def refusal(self):
        return self.page.location["refusal"]

    def shared(self, selector):
        """The texts of some parts of the share card."""
        return texts(parsed(self.bar["share"]["html"]), selector)

    def front(self):
        return parsed(self.go("home").page.front)

    def progress(self):
        return [texts(card, "span") for card in self.front().select(".arcade-progress")]

    def resumes(self):
        """The names of the links under "Go on playing"."""
        return [anchor["aria-label"] for anchor in self.front().select(".arcade-resume")]

    def daily_card(self, name):
        return DailyCard(self.front().select_one(f'.arcade-daily[href^="#daily/{name}/"]'))

    def follow(self, label):
        """Follow the link of the front page that has this name."""
        return self.go(*link_of(self.front().find("a", {"aria-label": label})))

    def go(self, address, entry=""):
        self.sync()
        games = self.browser.stored()
        self.send("BrowserState", today=self.browser.today, games=json.dumps(games))
        self.messages.clear()
        self.send("Go", address=address, entry=entry)
        if (fetch := self.messages[0])["type"] == "Fetch":
            [version] = (each["version"] for each in games if each["id"] == fetch["entry"])
            save = self.browser.save_of(fetch["entry"])
            self.send("Open", address=fetch["address"], version=version, save=save)
        return self.sync()

    def play(self, *moves):
        for move in moves:
            self.game.play(move)
            self.autosave()
        return self

    def autosave(self):
        self.browser.keep(self)
        return self.sync()

    def reload(self):
        self.sync().browser.tabs.remove(self)
        self.arcade.close()
        return Tab(self.browser, self.address, self.own_records, self.app)

    def sync(self):
        """Store this tab's writes, and tell every tab."""
        through = 0
        for change in self.page.record_changes:
            name, through = change["name"], change["number"]
            store = self.own_records if name.startswith("tab/") else self.browser.records
            value = merged(change["merge"], store.pop(name, None), json.loads(change["value"]))
            store.update({} if value is None else {name: value})
        for tab in self.browser.tabs:
            records = json.dumps(self.browser.records | tab.own_records)
            tab.send("RecordsLoaded", records=records, through=through if tab is self else 0)
        return self

    def send(self, kind, **values):
        self.arcade._receive(self.page, {"type": kind, **values}, [])


def way_home(game):
    """The moves that solve a fresh Unscramble."""
    return [move.inverse for move in reversed(game.setup.scramble)]
