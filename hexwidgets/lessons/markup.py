"""A teacher's text as HTML: LaTeX between dollar signs becomes MathML, and the rest stays text."""

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import Element, tostring

from markupsafe import Markup, escape

_LONGEST_FORMULA = 2000
_PARTS = re.compile(
    r"""
    \\\$
    | \$\$(?P<block>[^$]+)\$\$ | \\\[(?P<bracketed>.+?)\\\]
    | \\\((?P<inline>.+?)\\\)
    # As in Pandoc: no space just inside either sign, and no digit after the second.
    | (?<![\w$])\$(?!\s)(?P<dollars>(?:\\.|[^$\\])+)(?<![\s(/-])\$(?![\d$])
    """,
    re.VERBOSE | re.DOTALL,
)
# What may lie between two signs that mean money: "5 in US", or " or ".
_PROSE = re.compile(r"\d[^\\^_=]*\s[^\W\d]{2,}[^\\^_=]*|\s+[^\W\d_]{2,}[\w\s,]*\s|[\s,]+")
# A macro can grow without bound.
_MACRO = re.compile(r"\\(?:def|newcommand|newenvironment)")
_ATTRIBUTES = re.compile(
    "accent|accentunder|columnalign|depth|displaystyle|fence|form|height|largeop|linethickness|"
    "[lr]space|math(?:color|size|variant)|m(?:ax|in)size|movablelimits|scriptlevel|stretchy|width"
)
_ARITY = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "msubsup": 3}
_BREAK_AFTER = frozenset("=+−<>≤≥≈≡→⇒×,")
_BLOCK = Markup('<span style="display:block;margin:0.4em 0;text-align:center">{}</span>')


@lru_cache(maxsize=512)
def to_html(text: str) -> Markup:
    r"""The text as HTML, with its formulas typeset. It is safe to show, whatever the text holds.

    >>> to_html("Is $5 < $6?")
    Markup('Is $5 &lt; $6?')
    >>> to_html(r"$\sqrt{3}$")
    Markup('<math displaystyle="true"><msqrt><mrow><mn>3</mn></mrow></msqrt></math>')
    """
    pieces, done, start = [], 0, 0
    while found := _PARTS.search(text, start):
        kind = found.lastgroup
        if kind in ("block", "dollars") and _PROSE.fullmatch(found[kind]):
            start = found.start() + 1
            continue
        formula = _formula(found[kind], kind in ("block", "bracketed")) if kind else "$"
        pieces += [_words(text[done : found.start()]), formula or _words(found[0])]
        done = start = found.end()
    return Markup().join([*pieces, _words(text[done:])])


def _words(text: str) -> Markup:
    """Plain text as HTML, which does not wrap inside coordinates or at an equals sign."""
    text = re.sub(r"\([^()]{,16}\)| [=≤≥] ", lambda found: found[0].replace(" ", "\u00a0"), text)
    return escape(text).replace("\n", Markup("<br>"))


def _formula(latex: str, block: bool) -> Markup | None:
    """LaTeX as MathML, or None if it cannot be typeset."""
    from latex2mathml.converter import convert_to_element  # Slow to import, and seldom needed.

    if len(latex) > _LONGEST_FORMULA or _MACRO.search(latex):
        return None
    # In a prompt, 50% is far likelier than a comment, which would swallow the rest.
    latex = re.sub(r"(?<!\\)%", r"\\%", latex)
    try:
        [row] = convert_to_element(latex, display="block" if block else "inline")
        lines = [_math(line) for line in _lines(row) if line]
    except Exception:  # The converter's errors have no common class.
        return None
    formula = Markup("<wbr>").join(lines)
    return _BLOCK.format(formula) if block else formula


def _lines(row: Element) -> list[list[Element]]:
    """A formula in pieces, since browsers never wrap MathML and a column or a phone is narrow."""
    lines: list[list[Element]] = [[]]
    length = depth = 0
    sign = ""
    for element in row:
        lines[-1].append(element)
        unary = sign in _BREAK_AFTER
        sign = html.unescape("".join(element.itertext()))
        length += len(sign)
        if sign in ("(", "[", "{"):
            depth += 1
        elif sign in (")", "]", "}"):
            depth -= 1
        if sign in _BREAK_AFTER and not unary and length > (20 if depth > 0 else 8):
            element.set("form", "infix")
            lines.append([])
            length = 0
    return lines


def _math(elements: list[Element]) -> Markup:
    """Elements as safe MathML. The converter's own leaves `\\text{<script>}` and `\\href` live."""
    # Display style throughout, or the fractions are too small to read.
    math = Element("math", displaystyle="true")
    math.extend(elements)
    for element in math.iter():
        element.text = text = html.unescape(element.text or "")
        if re.match(r"\\[a-zA-Z]", text) or len(element) != _ARITY.get(element.tag, len(element)):
            raise ValueError("the converter lets an unknown command, or half a fraction, pass")
        element.attrib = {k: v for k, v in element.attrib.items() if _ATTRIBUTES.fullmatch(k)}
        if text in ("|", "/"):  # Browsers space these widely, and TeX does not.
            element.attrib |= {"lspace": "0", "rspace": "0"}
    return Markup(tostring(math, encoding="unicode", short_empty_elements=False))
