"""A teacher's text as HTML: LaTeX between dollar signs becomes MathML, and the rest stays text."""

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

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


@lru_cache(maxsize=512)
def to_html(text: str) -> str:
    r"""HTML that is safe to show, whatever the text holds.

    >>> to_html("Is $5 < $6?")
    'Is $5 &lt; $6?'
    >>> to_html(r"$\sqrt{3}$")
    '<math displaystyle="true"><msqrt><mrow><mn>3</mn></mrow></msqrt></math>'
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
    return "".join([*pieces, _words(text[done:])])


def _words(text: str) -> str:
    """No line breaks inside coordinates or at an equals sign."""
    text = re.sub(r"\([^()]{,16}\)| = ", lambda found: found[0].replace(" ", "\u00a0"), text)
    return html.escape(text).replace("\n", "<br>")


def _formula(latex: str, block: bool) -> str | None:
    """None if it is not LaTeX that can be set; then it is shown as it was typed."""
    if len(latex) > _LONGEST_FORMULA or _MACRO.search(latex):
        return None
    # In a prompt, 50% is far likelier than a comment, which would swallow the rest.
    latex = re.sub(r"(?<!\\)%", r"\\%", latex)
    try:
        [row] = convert_to_element(latex, display="block" if block else "inline")
        lines = ["".join(map(_serialized, line)) for line in _lines(row)]
    except Exception:  # The converter's errors have no common class.
        return None
    # Display style throughout, or the fractions are too small to read.
    formula = "<wbr>".join(f'<math displaystyle="true">{line}</math>' for line in lines if line)
    if block:
        return f'<span style="display:block;margin:0.4em 0;text-align:center">{formula}</span>'
    return formula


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


def _serialized(element: Element) -> str:
    """The converter's own output leaves `\\text{<script>}` and `\\href` live."""
    text = html.unescape(element.text or "")
    if re.match(r"\\[a-zA-Z]", text) or len(element) != _ARITY.get(element.tag, len(element)):
        raise ValueError("the converter lets an unknown command, or half a fraction, pass")
    if text in ("|", "/"):  # Browsers space these widely, and TeX does not.
        element.attrib |= {"lspace": "0", "rspace": "0"}
    attributes = "".join(
        f' {name}="{html.escape(value)}"'
        for name, value in element.attrib.items()
        if _ATTRIBUTES.fullmatch(name)
    )
    inside = html.escape(text) + "".join(map(_serialized, element))
    return f"<{element.tag}{attributes}>{inside}</{element.tag}>"
