"""Worksheets as Chromium lays them out."""

import re

import pytest

from hexwidgets import lessons
from tests.lessons.own_lesson import LESSON

LONG_NAME = "Maria de los Ángeles Sample-Villaverde y Sánchez de la Torre Blanca " * 2 + "W" * 60
# Each line of text, formula and picture must lie inside every box round it, and on no other.
ESCAPES = """() => {
    const faults = [];
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 2
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 4;
    for (const section of document.querySelectorAll("section")) {
        const drawn = [...section.querySelectorAll("svg, math")];
        const things = drawn.map(node => [node, node.getBoundingClientRect()]);
        const texts = document.createTreeWalker(section, NodeFilter.SHOW_TEXT);
        for (let text; text = texts.nextNode();) {
            if (text.parentElement.closest("svg, math")) continue;
            const range = new Range();
            range.selectNode(text);
            things.push(...[...range.getClientRects()].map(line => [text, line]));
        }
        for (const [node, inner] of things) {
            for (const kind of ["h1, p, figure", "header, article", "section"]) {
                const outer = node.parentElement.closest(kind).getBoundingClientRect();
                const out = Math.max(outer.left - inner.left, inner.right - outer.right,
                    outer.top - inner.top, inner.bottom - outer.bottom);
                if (out > 2.5) faults.push(`${node.textContent.slice(0, 40)} leaves ${kind}`);
            }
            if (things.some(([other, its]) => other !== node && overlap(inner, its)))
                faults.push(`${node.textContent.slice(0, 40)} is overprinted`);
        }
    }
    return faults;
}"""


def wordy(dice):
    terms = " + ".join(rf"\frac{{{n}}}{{2}} n^{{{n}}}" for n in range(1, 25))
    options = ["A long option, which goes on and on. " * 3, f"${terms}$"]
    prompt = "Read all of this. " * 20 + f"$${terms}$$"
    return lessons.MultipleChoice(prompt, options[0], options, working="x" * 300)


@pytest.fixture
def page(browser):
    page = browser.new_page()
    page.emulate_media(media="print")
    yield page
    page.close()


@pytest.mark.parametrize(
    ("contents", "options", "fits"),
    [
        (["pixels", "distance"], {"students": ["Ada", LONG_NAME]}, True),
        (list(lessons.TOPICS), {"students": [LONG_NAME]}, True),
        (LESSON, {"title": "A title that goes on and on. " * 6}, True),
        ([wordy, *LESSON], {"title": "W" * 400}, False),
    ],
)
def test_nothing_leaves_its_box(page, tmp_path, contents, options, fits):
    for file in lessons.worksheet(contents, tmp_path / "sheet.html", **options):
        page.goto(file.as_uri())
        assert page.evaluate(ESCAPES) == []
        if fits:
            pages = file.read_text("utf-8").count("<section>")
            assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter"))) == pages


def test_a_heading_that_overflows_is_noticed(page, tmp_path):
    sheet, _ = lessons.worksheet("lines", tmp_path / "sheet.html", students=[LONG_NAME])
    page.goto(sheet.as_uri())
    page.add_style_tag(content="header { height: 15mm }")
    assert any("leaves header" in fault for fault in page.evaluate(ESCAPES))
