import random
from html.parser import HTMLParser

import pytest

from hexwidgets import lessons
from hexwidgets.lessons.markup import to_html
from tests.lessons.own_lesson import LESSON


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(str(html))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes if tag != "span"}

    def handle_data(self, data):
        self.text += data.replace("\u00a0", " ")


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5, or $6 with grout.",
        "From $5-$10",
        "5$, 6$ or 7$",
        "It is $5 (in US$).",
        "$HOME/$USER",
        "Rated $$ or $$$",
        "<b>a & b</b> < c",
        r"Half a fraction: $\frac{1}$, $x^$ and $\nosuch{x}$",
        r"$\def\a{\a\a}\a$",
    ],
)
def test_prose_and_broken_latex_stay_as_they_were_typed(text):
    page = Page(to_html(text))
    assert (page.tags, page.text) == ([], text)


@pytest.mark.parametrize(
    ("text", "tag", "shown"),
    [
        (r"the $n$th", "mi", "the nth"),
        (r"$\frac{1}{2}$ of \$5", "mfrac", "12 of $5"),
        (r"$5 buys $x^2$", "msup", "$5 buys x2"),
        (r"\(\sqrt{3} < 2\)", "msqrt", "3<2"),
        (r"$$ 3 \times 50% + 1 $$", "span", "3×50%+1"),
        (r"\[a_1\]", "msub", "a1"),
    ],
)
def test_latex_becomes_mathml(text, tag, shown):
    page = Page(to_html(text))
    assert (tag in page.tags, "math" in page.tags, page.text) == (True, True, shown)


def test_nothing_in_a_formula_becomes_a_tag_link_or_style():
    pieces = [
        *"{}^_&x1<>\"' ",
        *[r"\text{<img src=x onerror=a()>}", r"\href{javascript:a()}{x}", r"\style{top:0}{x}"],
        *[r'\color{" onclick="a()}', r"\class{a}{x}", r"\unicode{3c}", r"\verb|<b>|", "&#60;b"],
    ]
    dice, formulas = random.Random(5), 0
    for _ in range(400):
        page = Page(to_html(rf"\({''.join(dice.choices(pieces, k=3))}\)"))
        formulas += "math" in page.tags
        assert all(tag.startswith("m") or tag == "wbr" for tag in page.tags)
        assert not [a for a in page.attributes if a.startswith(("on", "href", "style", "class"))]
    assert formulas > 100


def test_a_result_sets_latex_and_keeps_jupyter_from_doing_so():
    def html(working, typed):
        return lessons.ShortAnswer("?", 1.5, working=working).check(typed)._repr_html_()

    assert "mfrac" in Page(html(r"$\frac{3}{2}$", "1.5")).tags
    assert "mathjax_ignore" in html("$5 or $6", "1.5")


def test_the_quiz_gives_its_question_and_options_as_text_and_paints_none():
    quiz = lessons.Workbook(LESSON).quiz
    assert Page(quiz.prompt_html()).text.split("? ") == [
        "A cell has sides of length s. What is its area",
        "A 6s B 332s2 C πs2 D None of these ",
    ]
    assert "area" not in quiz.draw().to_svg()
