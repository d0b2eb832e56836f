"""Class lists with no header and no columns: a name on each line, kept as it was typed."""

import re
from collections.abc import Sequence

from hexwidgets._common.checks import short_repr
from hexwidgets.lessons.classroom.columns import EMAIL
from hexwidgets.lessons.classroom.headings import CLASS_WORDS, heading_key
from hexwidgets.lessons.classroom.students import Student
from hexwidgets.reading import tidy_name
from hexwidgets.reading.tables import ParsedTable

RULE = re.compile(r"[-=_*~]{3,}|```\w*")  # A line that only sets others apart.

_MOST_TITLE_LINES = 4
_NUMBERED = re.compile(r"^(?:\d+[.)]|[-*•]) +")
_CODE = re.compile(r'\s*(<(!doctype|\?xml|html|table)|\{\s*["}]|\[\s*[\[{"])', re.IGNORECASE)


def lines_of(table: ParsedTable) -> list[str] | None:
    """The lines of a table that has nothing but names in it; None for any other."""
    if _CODE.match(table.text):
        raise ValueError("it is a web page, a notebook or other code, and not a class list")
    filled = [[text.strip() for text in row if text.strip()] for row in table.rows]
    wide = [texts for texts in filled if len(texts) > 1]
    if not wide:
        return ["".join(texts) for texts in filled]
    if table.sheet or table.separator != ",":
        return None
    lines = [line.strip().rstrip(",").strip('"') for line in table.text.splitlines()]
    # "Quill, Ada" is a name, but "Quill,Ada" and "Ada, 101" are two columns.
    columned = [line for line in lines if re.search(r",\S|,.*[\d@]", line)]
    if 2 * len(columned) > sum(map(bool, lines)) or any("@" in line for line in columned):
        return None
    if crowded := [texts for texts in wide if len(texts) > 3]:
        raise ValueError(
            f"{short_repr(', '.join(crowded[0]))} is not one name. Put one on each line"
        )
    return lines


def students_in(lines: Sequence[str]) -> tuple[dict[int, Student], list[str]]:
    """The students by line, and the titles and remarks that were left out."""
    texts = {row: tidy_name(line) for row, line in enumerate(lines)}
    names = {row: text for row, text in texts.items() if text and not RULE.fullmatch(text)}
    left_out = [names.pop(row) for row in list(names) if names[row].startswith("# ")]
    left_out += [names.pop(row) for row in _title_rows(names)]
    if all(map(_NUMBERED.match, names.values())):
        names = {row: _NUMBERED.sub("", name) for row, name in names.items()}
    return {row: _student(name) for row, name in names.items()}, left_out


def _title_rows(names: dict[int, str]) -> list[int]:
    """The first lines, if they speak of a class or a date, as none of the names below does."""
    rows = list(names)
    marked = {row for row in rows if re.search(r"[\d:]", _NUMBERED.sub("", names[row]))}
    for count in range(1, min(_MOST_TITLE_LINES + 1, len(rows) - 1)):
        title = rows[:count]
        text = " ".join(names[row] for row in rows[:count])
        set_apart = rows[count] > title[-1] + 1
        words = set(map(heading_key, text.split()))
        of_a_class = words & CLASS_WORDS
        # Above names such as "Quill, Ada", a line with no comma is not one of them.
        unlike = "," not in text and all("," in names[row] for row in rows[count:])
        if marked <= set(title) and (
            (set_apart and (of_a_class or unlike or re.search(r"\d{4}|:|\b\d+[A-Za-z]\b", text)))
            or (of_a_class and title[-1] in marked)
            or len(of_a_class) == len(words) > 1
        ):
            return title
        if set_apart:
            break
    return []


def _student(line: str) -> Student:
    """A line from an email program has the address after the name."""
    name, _, last = line.rpartition(" ")
    if name and EMAIL.fullmatch(address := last.strip("<>(),;")):
        return Student(name.strip('",;- ') or address, email=address)
    return Student(line)
