"""Put scores into a copy of the school's export, in the form that its system can import."""

import html
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from difflib import get_close_matches

from hexwidgets.lessons.classroom import headings as words
from hexwidgets.lessons.classroom.columns import cell, letter
from hexwidgets.lessons.classroom.parsed_list import ParsedList
from hexwidgets.lessons.classroom.students import Student
from hexwidgets.lessons.classroom.table_files import CellChanges, changed_csv, changed_xlsx
from hexwidgets.reading import name_key

MarkKey = tuple[str, Student]  # An assignment's title, and the student.

_POINTS = r"\D*(?P<points>\d[\d.,]*)?"
_UNMARKED = {"", "-", "needs grading", "in progress"}
_NOT_POINTS = words.PERCENTAGE | words.LETTER | words.FEEDBACK
_MAX_POINTS = " - Max Points"  # Gradescope's second column for each assignment.


@dataclass(frozen=True)
class GradeExport:
    """A copy of the school's file with scores in it, and `notes` for the teacher.

    `written` has the marks that were put in, and `kept` the different ones that were left alone.
    """

    data: bytes
    suffix: str
    notes: list[str]
    written: dict[MarkKey, str]
    kept: dict[MarkKey, str]


@dataclass(frozen=True)
class SchoolSystem:
    """What a school system exports and imports. The patterns are for lowercase headings."""

    name: str
    signature: str  # Found in the header, which has one heading a line.
    heading: str = rf"(?P<title>.*) (\(\d+\)|\[{_POINTS}(?P<unit>.*)\]( ?\|\d+)?)"
    new_heading: str = "{title}"
    imports: bool = True
    imports_comments: bool = False
    last_heading: str | None = None  # A column that must stay last.
    advice: str = ""


_WORKSHEET = SchoolSystem("Moodle", "", imports_comments=True)  # Known by its participants.
_MOODLE = SchoolSystem(
    "Moodle",
    r"^.+:.+ \([^\d\n]+\)$|\((real|punkte|brut|reale|echt)\)$",
    heading=r"(?P<item>([^:]+: ?)?(?P<title>.+)) \((?P<unit>\D+)\)",
    imports_comments=True,
    advice="Moodle's file does not say what an item is worth, so give the item the same points",
)
_GRADESCOPE = SchoolSystem("Gradescope", f"{_MAX_POINTS.lower()}$", imports=False)
_SYSTEMS = (  # The first that fits is taken.
    SchoolSystem("nbgrader", "^raw_score$", imports=False),
    _GRADESCOPE,
    SchoolSystem(
        "Brightspace",
        r"^end-of-line indicator$| points grade <",
        heading=rf"(?P<title>.*) points grade( <{_POINTS}.*>)?",
        new_heading="{title} Points Grade <Numeric MaxPoints:{points:g}>",
        last_heading="end-of-line indicator",
    ),
    SchoolSystem("Blackboard", r"\[total pts|\] ?\|\d+$", imports_comments=True),
    SchoolSystem("Canvas", r"^sis (user|login) id$|\Astudent\nid\nsection$"),
    _MOODLE,
    SchoolSystem("Google Classroom", r"\Alast name\nfirst name\nemail address$", imports=False),
    SchoolSystem("", "", imports=False),
)


class ExportBuilder:
    """Collects the changes to a class list's table, one assignment at a time."""

    def __init__(
        self, parsed: ParsedList, ours: Mapping[MarkKey, Collection[str]], replace: bool
    ) -> None:
        self._grade, self._maximum = _worksheet_columns(parsed)
        header = "\n".join(map(name_key, parsed.headings))
        fitting = (each for each in _SYSTEMS if re.search(each.signature, header, re.MULTILINE))
        self._system = _WORKSHEET if self._grade is not None else next(fitting)
        self._had_header = bool(parsed.headings)
        parsed = parsed if self._had_header else parsed.with_header()
        self._parsed, self._ours, self._replace = parsed, ours, replace
        self._rows, self._headings = parsed.table.rows, parsed.headings
        self._keys = [name_key(heading) for heading in self._headings]
        self._parts = [_parts(self._system, key) for key in self._keys]
        self._last = max(at for row in self._rows for at, text in enumerate(row) if text)
        self._added: dict[str, int] = {}  # By heading.
        self._changes: CellChanges = {}
        self._titles: dict[int, str] = {}  # By the column that each went in.
        self._placements: list[str] = []
        self._warnings: list[str] = []
        self._written: dict[MarkKey, str] = {}
        self._kept: dict[MarkKey, str] = {}

    def choose_titles(self, titles: Collection[str], columns: Mapping[str, str]) -> list[str]:
        """Return the titles that the file has room for. Moodle's worksheet has room for one."""
        if self._grade is None or len(titles) < 2:
            return list(titles)
        grade = self._headings[self._grade]
        chosen = [each for each in titles if name_key(columns.get(each, each)) == name_key(grade)]
        if not chosen:
            raise ValueError(
                "Moodle's grading worksheet is for one assignment. Say which, as in "
                f"--column '{min(titles)}={grade}' (columns= in Python)"
            )
        self._warnings.append(f"Moodle's worksheet has room only for {chosen[0]}")
        return chosen

    def add(
        self,
        title: str,
        heading: str,
        scores: Mapping[Student, float],
        out_of: float | None,
        comments: Mapping[Student, str],
    ) -> None:
        """Put in one assignment's scores and comments, under the school's `heading` for it."""
        column = self._find_column(heading) if self._grade is None else self._grade
        scale = 1.0
        if column is None:
            column = self._add_column(title, heading, out_of)
        else:
            note = f"{title}: filled in {self._headings[column]!r}"
            worth = self._worth(column, out_of)
            if worth and out_of and worth != out_of:
                scale = worth / out_of
                note += f", scaled from {out_of:g} to {worth:g}"
            self._placements.append(note)
        if (other := self._titles.setdefault(column, title)) != title:
            raise ValueError(f"{other} and {title} cannot go in one column")
        for student, score in scores.items():
            self._put_mark((title, student), column, round(score * scale, 2))
        if self._system.imports_comments and any(comments.values()):
            self._put_comments(title, column, comments)

    def finish(self, as_csv: bool) -> GradeExport:
        """Make the file, and say how to get its scores into the school's system."""
        system, parsed = self._system, self._parsed
        is_xlsx = bool(parsed.table.sheet) and not as_csv
        notes = [*self._placements, *self._warnings, system.advice]
        if not system.imports and self._titles:
            places = " and ".join(f"column {letter(at)}" for at in self._titles)
            reason = f"{system.name} imports no scores. " if system.name else ""
            notes.append(f"{reason}The scores are in the list's order, to copy from {places}")
        elif system.imports and is_xlsx:
            notes.append(f"To import this into {system.name}, ask for a .csv file and not an .xlsx")
        if is_xlsx:
            new_row = None if self._had_header else parsed.header
            data, suffix = changed_xlsx(parsed.table, self._changes, new_row), ".xlsx"
        else:
            data, suffix = changed_csv(parsed.table, self._changes, parsed.header), ".csv"
        return GradeExport(data, suffix, list(filter(None, notes)), self._written, self._kept)

    def _find_column(self, heading: str) -> int | None:
        """Find a column by its whole heading, or else by the assignment's title within it."""
        key = name_key(heading)
        found = [at for at, whole in enumerate(self._keys) if whole == key]
        if not found:
            items: dict[object, int] = {}
            for at, parts in enumerate(self._parts):
                if key in (parts.get("title"), parts.get("item")) and self._takes_scores(at):
                    items.setdefault(parts.get("item", at), at)  # Moodle puts the points first.
            found = list(items.values())
        if len(found) > 1:
            listed = " and ".join(repr(self._headings[at]) for at in found)
            raise ValueError(
                f"{heading!r} fits the columns {listed}. Give one's whole heading with --column"
            )
        if found and not self._takes_scores(found[0]):
            raise ValueError(f"the column {heading!r} is not for points, so scores cannot go in it")
        return found[0] if found else None

    def _takes_scores(self, column: int) -> bool:
        """Whether a column is for points. Moodle exports other units too, but imports none."""
        layout, unit = self._parsed.columns, self._parts[column].get("unit", "")
        if self._system is _MOODLE and words.has_word(unit, _NOT_POINTS):
            return False
        return column not in (*layout.name, *layout.ids, layout.email, layout.login)

    def _worth(self, column: int, out_of: float | None) -> float | None:
        """Return a column's full marks, if the file says. An empty row of points gets `out_of`."""
        parts, points_row = self._parts[column], self._parsed.points_row
        if words.has_word(parts.get("unit", ""), words.PERCENTAGE):
            return 100
        if points_row is not None:
            points = cell(self._rows[points_row], column)
            if not points and out_of:
                self._changes[points_row, column] = out_of
            return _number(points)
        beside = self._keys[column] + _MAX_POINTS.lower()
        maximum = self._keys.index(beside) if beside in self._keys else self._maximum
        texts = [parts.get("points", "")] if maximum is None else self._parsed.cells(maximum)
        return next(filter(None, map(_number, texts)), None)

    def _add_column(self, title: str, heading: str, out_of: float | None) -> int:
        names = {
            name: self._headings[at]
            for at in filter(self._takes_scores, range(len(self._keys)))
            for name in (self._keys[at], self._parts[at].get("title", ""))
        }
        note = f"{title}: added as a new column"
        for near in get_close_matches(name_key(heading), names, 1, cutoff=0.75):
            # "Quiz 2" beside "Quiz 1" is the next quiz, and no slip.
            if heading != title and re.findall(r"\d+", heading) == re.findall(r"\d+", near):
                raise ValueError(f"there is no column {heading!r}; did you mean {names[near]!r}?")
            note += f". If {names[near]!r} was meant, give that with --column"
        self._placements.append(note)
        column = self._append(self._system.new_heading.format(title=heading, points=out_of or 100))
        if out_of and self._parsed.points_row is not None:
            self._changes[self._parsed.points_row, column] = out_of
        elif out_of and self._system is _GRADESCOPE:
            beside = self._append(heading + _MAX_POINTS)
            for rows in self._parsed.rows.values():
                self._changes |= {(row, beside): out_of for row in rows}
        return column

    def _append(self, heading: str) -> int:
        """Add a column at the right, but before one that must stay last. Return its place."""
        if name_key(heading) in self._added:
            return self._added[name_key(heading)]
        column = self._last + len(self._added) + 1
        if name_key(cell(self._headings, self._last)) == self._system.last_heading:
            column -= 1
            for place, row in enumerate(self._rows):
                if end := cell(row, self._last):
                    self._changes |= {(place, column): "", (place, column + 1): end}
        self._changes[self._parsed.header, column] = heading
        self._added[name_key(heading)] = column
        return column

    def _put_mark(self, key: MarkKey, column: int, mark: float) -> None:
        title, student = key
        ours = {mark, *map(_number, self._ours.get(key, ()))} - {None}
        for row in self._parsed.rows[student]:
            old = "" if column in self._added.values() else cell(self._rows[row], column)
            is_free = old.lower() in _UNMARKED or _number(old) in ours
            if is_free or (self._replace and old.upper() != "EX"):  # Canvas's "excused".
                self._changes[row, column], self._written[key] = mark, f"{mark:.10g}"
            else:
                self._kept[key] = old
        if kept := self._kept.get(key):
            self._warnings.append(f"{title}: kept {kept} for {student.label}, in place of {mark:g}")

    def _put_comments(self, title: str, column: int, comments: Mapping[Student, str]) -> None:
        """Fill in the feedback column between this assignment's scores and the next one's."""
        for at in range(column + 1, len(self._keys)):
            parts = self._parts[at]
            if parts and parts.get("item", at) != self._parts[column].get("item"):
                break
            if words.has_word(parts.get("unit", self._keys[at]), words.FEEDBACK):
                for student, comment in comments.items():
                    self._put_comment((title, student), at, _as_html(comment))
                return
        self._warnings.append(f"{title}: the file has no feedback column, so comments are left out")

    def _put_comment(self, key: MarkKey, column: int, comment: str) -> None:
        title, student = key
        for row in self._parsed.rows[student] if comment else ():
            if self._replace or cell(self._rows[row], column) in ("", "-", cell([comment], 0)):
                self._changes[row, column] = comment
            else:
                self._warnings.append(f"{title}: kept the school's comment for {student.label}")


def _parts(system: SchoolSystem, heading: str) -> dict[str, str]:
    """Split an assignment's heading into its title, points and unit. Any other gives nothing."""
    match = re.fullmatch(system.heading, heading)
    return match.groupdict("") if match else {}


def _worksheet_columns(parsed: ParsedList) -> tuple[int | None, int | None]:
    """Find the columns "Grade" and "Maximum Grade", if this is Moodle's grading worksheet."""
    keys = [] if parsed.columns.participant is None else list(map(name_key, parsed.headings))
    if "grade" in keys and "maximum grade" in keys:
        return keys.index("grade"), keys.index("maximum grade")
    # In other languages, the maximum is the same number in every row, just after the grades.
    for column in reversed(range(1, len(keys))):
        maximum, *others = set(parsed.cells(column))
        grades = (_number(text or "0") for text in parsed.cells(column - 1))
        if _number(maximum) and not others and any(each is not None for each in grades):
            return column - 1, column
    return None, None


def _number(text: str) -> float | None:
    match = re.fullmatch(r"(-?\d+(?:[.,]\d+)?(?:[eE][-+]?\d\d?)?) ?%?", text)
    return float(match[1].replace(",", ".")) if match else None


def _as_html(comment: str) -> str:
    """Feedback is shown as HTML. As an entity, a sign needs no apostrophe to stop a formula."""
    text = "<br>".join(html.escape(comment.strip(), quote=False).splitlines())
    return re.sub(r"(^|(?<=;))[-+=@]+", lambda run: "".join(f"&#{ord(c)};" for c in run[0]), text)
