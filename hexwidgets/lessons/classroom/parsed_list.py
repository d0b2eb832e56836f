"""Find the students in a table or a plain list of names, and the rows that each stands in."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from hexwidgets._common.checks import short_repr
from hexwidgets.lessons.classroom import headings as words
from hexwidgets.lessons.classroom.columns import (
    EMAIL,
    Choice,
    ColumnLayout,
    cell,
    find_columns,
    find_header,
)
from hexwidgets.lessons.classroom.headings import has_word, heading_key
from hexwidgets.lessons.classroom.students import Student, given_name_first, labeled
from hexwidgets.reading import name_key, tidy_name
from hexwidgets.reading.tables import ParsedTable

MOST_STUDENTS = 5000
LONGEST_NAME = 200

_MOST_TITLE_LINES = 4
_RULE = re.compile(r"[-=_*~]{3,}|```\w*")  # A line that only sets others apart.
_NUMBERED = re.compile(r"^(?:\d+[.)]|[-*•]) +")
_CODE = re.compile(r'\s*(<(!doctype|\?xml|html|table)|\{\s*["}]|\[\s*[\[{"])', re.IGNORECASE)


@dataclass
class ParsedList:
    """A table, and the rows in which each student stands. `columns` is empty for a plain list."""

    table: ParsedTable
    columns: ColumnLayout = field(default_factory=ColumnLayout)
    rows: dict[Student, list[int]] = field(default_factory=dict)
    points_row: int | None = None
    left_out: list[str] = field(default_factory=list)
    dropped: list[Student] = field(default_factory=list)

    @property
    def header(self) -> int:
        return self.columns.header or 0

    @property
    def headings(self) -> list[str]:
        row = [] if self.columns.header is None else self.table.rows[self.header]
        return [cell(row, column) for column in range(len(row))]

    def cells(self, column: int) -> list[str]:
        """Return each student's cell in a column."""
        return [cell(self.table.rows[rows[0]], column) for rows in self.rows.values()]

    def enroll(self, found: dict[int, Student]) -> None:
        """Add students by row. Rows with the same name and ID, as for sections, are one student."""
        people: dict[object, list[int]] = {}
        for row, student in found.items():
            if len(student.name) > LONGEST_NAME:
                raise ValueError(f"the name in row {row + 1} has over {LONGEST_NAME} characters")
            login = (student.login or student.email or student.id).casefold()
            key = (
                (name_key(student.name).strip("."), student.id.casefold(), login) if login else row
            )
            people.setdefault(key, []).append(row)
        if len(people) > MOST_STUDENTS:
            raise ValueError(f"it has more than {MOST_STUDENTS:,} students")
        firsts = (found[rows[0]] for rows in people.values())
        named = [replace(s, name=s.name or s.login or s.id or s.email, label="") for s in firsts]
        keys = list(map(heading_key, self.headings))
        # Dropped students get labels too, so that a namesake who stays keeps theirs.
        for student, rows in zip(labeled(named), people.values(), strict=True):
            if current := [row for row in rows if not _is_dropped(keys, self.table.rows[row])]:
                self.rows[student] = current
            else:
                self.dropped.append(student)

    def with_header(self) -> "ParsedList":
        """Insert headings above the first student, with which a copy can be read again."""
        rows, top = self.table.rows, min(map(min, self.rows.values()))
        names = self.columns.name or (max(at for at, text in enumerate(rows[top]) if text.strip()),)
        known = dict.fromkeys(self.columns.ids[:1], "ID")
        known |= zip(names, ["First name", "Last name"] if names[1:] else ["Name"], strict=False)
        header = [known.get(column, "") for column in range(max(known) + 1)]
        return ParsedList(
            replace(self.table, rows=[*rows[:top], header, *rows[top:]]),
            replace(self.columns, header=top, name=names),
            {student: [row + 1 for row in its] for student, its in self.rows.items()},
        )


def parse_names(names: Sequence[str]) -> ParsedList:
    """Make a list in which every text is a name, just as it was given."""
    parsed = ParsedList(ParsedTable([[name] for name in names]))
    parsed.enroll({row: Student(name) for row, name in enumerate(map(tidy_name, names)) if name})
    return parsed


def parse_list(
    table: ParsedTable, name_columns: Sequence[Choice], id_column: Choice | None
) -> ParsedList:
    """Find the students of a table, or of a plain list that was read as one."""
    unlabeled = not name_columns and id_column is None and find_header(table.rows) is None
    if unlabeled and (lines := _plain_lines(table)) is not None:
        return _parse_plain_list(table, lines)
    columns = find_columns(table.rows, name_columns, id_column)
    headings = [] if columns.header is None else table.rows[columns.header]
    has_commas = table.separator == "," and not table.sheet
    if len(headings) == 1 and has_commas:
        table = replace(table, rows=[[",".join(row)] for row in table.rows])  # As in "Quill, Ada".
    parsed = ParsedList(table, columns)
    titles = (" ".join(" ".join(row).split()) for row in table.rows[: parsed.header])
    parsed.left_out = [title for title in titles if title and not _RULE.fullmatch(title)]
    # Brightspace puts this before IDs and logins.
    prefix = "#" if {"orgdefinedid", "endoflineindicator"} & set(map(heading_key, headings)) else ""
    found = {
        place: _student_in_row(row, columns, prefix)
        for place, row in enumerate(table.rows)
        if place >= parsed.header and row != headings and any(map(str.strip, row))
    }
    has_identifiers = any(map(_identifiers, found.values()))
    last = max((place for place, student in found.items() if student.name), default=0)
    # Where few names look so, "Page 1" or "Printed: Monday" alone in its row is a remark.
    odd = {place for place, student in found.items() if re.search(r"\d|:\B", student.name)}
    has_remarks = len(headings) > 1 and 2 * len(odd) < len(found)
    students = {}
    for place, student in found.items():
        row = table.rows[place]
        texts = [text.strip() for text in row if text.strip()]
        # A row of points or averages has no ID where students do, or else has numbers in it.
        has_numbers = any(map(str.isdigit, "".join(texts)))
        bare = not _identifiers(student) and (has_identifiers or has_numbers)
        start = student.name or texts[0]
        label = heading_key(start) if start[0].isalpha() else ""
        ends_the_list = place == last and student.id and not student.email
        is_summary = label in words.SUMMARY_ROWS and (bare or ends_the_list or not student.name)
        is_remark = has_remarks and place in odd and len(texts) == 1
        is_too_long = has_commas and columns.name and len(row) > len(headings) > 0
        if bare and label in words.POINTS_ROWS and parsed.points_row is None:
            parsed.points_row = place
        elif not (student.name or _identifiers(student)) or _RULE.fullmatch(start):
            continue
        elif is_summary or is_remark or _is_staff(student, cell(row, columns.role)):
            parsed.left_out.append(start)
        elif is_too_long and row[columns.name[0] + 1].startswith(" "):
            raise ValueError(
                f"row {place + 1} has more cells than the header. If a name has a comma in it, "
                "put the name in quotation marks"
            )
        else:
            students[place] = student
    parsed.enroll(students)
    return parsed


def _student_in_row(row: Sequence[str], columns: ColumnLayout, prefix: str) -> Student:
    parts = [part for column in columns.name if (part := cell(row, column))]
    name = given_name_first(parts[0]) if parts and len(columns.name) == 1 else " ".join(parts)
    ids = (_restored_id(cell(row, column).removeprefix(prefix)) for column in columns.ids)
    email, login = cell(row, columns.email), cell(row, columns.login).removeprefix(prefix)
    return Student(name, next(filter(None, ids), ""), email if "@" in email else "", login)


def _restored_id(text: str) -> str:
    """Undo what a spreadsheet did to an ID. One that it has rounded is lost."""
    if power := re.fullmatch(r"(\d)[.,](\d+)e\+(\d{1,2})", text, re.IGNORECASE):
        return power[1] + power[2] if len(power[2]) == int(power[3]) else ""
    return re.sub(r"^(-|n/?a|none|null)$|(?<=\d)[.,]0{1,2}$", "", text, flags=re.IGNORECASE)


def _identifiers(student: Student) -> str:
    return student.id + student.email + student.login


def _is_staff(student: Student, role: str) -> bool:
    """Whether this is a teacher, or the preview account that Canvas and Blackboard list."""
    return (
        heading_key(role) in words.STAFF
        or bool(re.fullmatch(r"[0-9a-f]{40}|.*_previewuser", student.login.lower()))
        or (name_key(student.name) == "test student" and not student.email)
    )


def _is_dropped(heading_keys: Sequence[str], row: Sequence[str]) -> bool:
    """Whether the row has a status such as "Dropped 12 May", or a yes under "Dropped"."""
    for key, text in zip(heading_keys, row, strict=False):
        if key in words.DROPPED and heading_key(text) in words.YES:
            return True
        if key in words.STATUS:
            first_word = re.split(r"[ /:]", text.strip())[0]
            if {heading_key(text), heading_key(first_word)} & words.DROPPED:
                return True
    return False


def _plain_lines(table: ParsedTable) -> list[str] | None:
    """Return the lines of a table that has nothing but names in it, or None for any other."""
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
    if crowded := [", ".join(texts) for texts in wide if len(texts) > 3]:
        raise ValueError(f"{short_repr(crowded[0])} is not one name. Put one on each line")
    return lines


def _parse_plain_list(table: ParsedTable, lines: Sequence[str]) -> ParsedList:
    """Take each line as a name, except for titles and remarks."""
    rows = table.rows if table.sheet else [[line] if line else [] for line in lines]
    parsed = ParsedList(replace(table, rows=rows))
    texts = enumerate(map(tidy_name, lines))
    names = {row: text for row, text in texts if text and not _RULE.fullmatch(text)}
    parsed.left_out = [names.pop(row) for row in list(names) if names[row].startswith("# ")]
    parsed.left_out += [names.pop(row) for row in _title_rows(names)]
    if all(map(_NUMBERED.match, names.values())):
        names = {row: _NUMBERED.sub("", name) for row, name in names.items()}
    parsed.enroll({row: _student_in_line(name) for row, name in names.items()})
    return parsed


def _title_rows(names: dict[int, str]) -> list[int]:
    """Return the first lines if they speak of a class or a date, as no name below them does."""
    rows = list(names)
    dated = {row for row in rows if re.search(r"[\d:]", _NUMBERED.sub("", names[row]))}
    for count in range(1, min(_MOST_TITLE_LINES + 1, len(rows) - 1)):
        title, below = rows[:count], [names[row] for row in rows[count:]]
        text = " ".join(names[row] for row in title)
        set_apart = rows[count] > title[-1] + 1
        keys = set(map(heading_key, text.split()))
        of_a_class = keys & words.CLASS_WORDS
        # Above names such as "Quill, Ada", a line with no comma is not one of them.
        unlike = "," not in text and all("," in name for name in below)
        if dated <= set(title) and (
            (set_apart and (of_a_class or unlike or re.search(r"\d{4}|:|\b\d+[A-Za-z]\b", text)))
            or (of_a_class and title[-1] in dated)
            or len(of_a_class) == len(keys) > 1
        ):
            return title
        if set_apart:
            break
    return rows[:1] if len(rows) > 1 and _is_unlike_the_rest(*names.values()) else []


def _is_unlike_the_rest(first: str, *rest: str) -> bool:
    """Whether only the first line ends in a colon, has a word such as "class", or has no number."""
    signs = (
        lambda line: line.endswith(":"),
        lambda line: has_word(line, words.TITLE_WORDS),
        lambda line: not _NUMBERED.match(line),
    )
    return any(sign(first) and not any(map(sign, rest)) for sign in signs)


def _student_in_line(line: str) -> Student:
    """Read a name, and the address that an email program puts after it."""
    name, _, last = line.rpartition(" ")
    if name and EMAIL.fullmatch(address := last.strip("<>(),;")):
        return Student(name.strip('",;- ') or address, email=address)
    return Student(line)
