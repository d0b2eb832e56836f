"""The docs' signatures, held against the code's; and the programs in the guides."""

import ast
import inspect
import re
from collections import defaultdict
from importlib import import_module
from pathlib import Path

import pytest

from hexwidgets import games

ROOT = Path(__file__).parent.parent
PAGES = sorted(ROOT.glob("docs/**/*.md"))
MODULES = "arcade arena drawing engine grid lessons online players testing widget"
GAMES = "games.stack games.unscramble games.vertex"
SPAN = re.compile(r"`(?:[\w.]+\.)?(\w+)\(([^`]+)\)`")


def public_parameters():
    """`{name: [the parameters of each function, class and method of that name]}`"""
    things = []
    for name in ["", *MODULES.split(), *GAMES.split()]:
        module = import_module(f"hexwidgets.{name}".rstrip("."))
        things += [(each, getattr(module, each)) for each in module.__all__]
    for _, kind in list(things):
        if inspect.isclass(kind):
            things += inspect.getmembers_static(kind, inspect.isfunction)
    found = defaultdict(list)
    for name, thing in things:
        if getattr(thing, "__module__", "").startswith("hexwidgets") and callable(thing):
            try:
                found[name].append(inspect.signature(thing).parameters)
            except ValueError:
                continue
    return found


def listed(text):
    """`{name: its default as text, or None}`. A bare `name=` stands for any default."""
    try:
        call = ast.parse(f"f({re.sub(r'=(?=,|$)', '=...', text)})".replace("*, ", "")).body[0].value
    except SyntaxError:
        return {}
    names = {each.id: None for each in call.args if isinstance(each, ast.Name)}
    return names | {each.arg: ast.unparse(each.value) for each in call.keywords if each.arg}


def is_signature(arguments, parameters):
    """As opposed to an example of a call, which gives other values than the defaults."""
    return len(arguments) > 1 and all(
        name in parameters and default in (None, "...", repr(parameters[name].default))
        for name, default in arguments.items()
    )


def wrong_stars(text, known):
    """Each signature whose `*` is not before its first keyword-only name, and that name."""
    for span in SPAN.finditer(text):
        inside = " ".join(span[2].split())
        arguments = listed(inside)
        firsts = {
            next((n for n in arguments if each[n].kind is inspect.Parameter.KEYWORD_ONLY), None)
            for each in known[span[1]]
            if is_signature(arguments, each)
        }
        starred = re.search(r"\*\w*, (\w+)", inside)
        if firsts and (starred and starred[1]) not in firsts:
            yield span[0], firsts.pop()


@pytest.fixture(scope="module")
def known():
    return public_parameters()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_signature_shows_which_arguments_are_keyword_only(page, known):
    assert list(wrong_stars(page.read_text("utf-8"), known)) == []


def test_a_missing_star_is_found(known):
    span = "`find_path(start, goal, cells, cost=None, straight=False)`"
    assert list(wrong_stars(span, known)) == [(span, "straight")]
    assert list(wrong_stars(span.replace("straight", "*, straight"), known)) == []


@pytest.mark.parametrize("page", ["README.md", "docs/build/README.md", "docs/internals/README.md"])
def test_a_guides_code_runs_from_the_top(page, monkeypatch):
    monkeypatch.setattr(games, "_registry", dict(games._registry))
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {"__name__": "__main__"})
