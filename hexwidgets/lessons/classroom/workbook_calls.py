"""Setting arguments in the `Workbook(...)` calls of a cell. The code is read, and never run."""

import ast
import json
import re
import warnings
from collections.abc import Collection, Mapping
from itertools import accumulate

_POSITIONS = {"contents": 0, "student": 1, "seed": 2}
_OTHER_LIBRARIES = ("openpyxl", "xlsxwriter", "xlwt")  # Each has a Workbook of its own.
MAGIC = re.compile(r"^([ \t]*)(?:[%!?].*|[\w.]+\?+[ \t]*|\w+ *= *[%!].*)$", re.MULTILINE)


def names_for_workbook(code: str) -> set[str]:
    """Return the names by which this code may call `Workbook`."""
    return {"Workbook", *re.findall(r"\bWorkbook\s+as\s+(\w+)", code)}


class WorkbookCalls:
    """A cell's code, and the places in it where a workbook is made."""

    def __init__(self, code: str, names: Collection[str] = ("Workbook",)) -> None:
        self._code = code.encode(errors="replace")  # Python's parser counts bytes.
        lengths = map(len, self._code.splitlines(keepends=True))
        self._line_starts = [0, *accumulate(lengths)]
        self.statements: list[ast.stmt] = []
        try:
            self.statements = _parsed(self._code.decode()).body
        except ValueError:  # A cell for students to complete need not be Python yet.
            if re.search(rf"^[^#\n]*\b({'|'.join(names)})\s*\(", code, re.MULTILINE):
                raise
        # Each call, with the statement that it is in.
        self.calls = {
            node: statement
            for statement in self.statements
            for node in ast.walk(statement)
            if isinstance(node, ast.Call) and _is_ours(node, names)
        }
        for call in self.calls:
            starred = any(isinstance(argument, ast.Starred) for argument in call.args)
            if starred or any(keyword.arg is None for keyword in call.keywords):
                raise ValueError("its Workbook(...) has * or **; write the arguments out")

    @property
    def seeds(self) -> set[str]:
        """The different seeds that the calls have, as code."""
        return {ast.unparse(argument_of(call, "seed") or ast.Constant(0)) for call in self.calls}

    def filled_in(self, values: Mapping[str, str | int], ids: Mapping[ast.Call, str]) -> str:
        """Return the code with these arguments, and with each call's assignment from `ids`.

        >>> WorkbookCalls('Workbook("lines", "")').filled_in({"student": 'A "B"'}, {})
        'Workbook("lines", "A \\\\"B\\\\"", seed=0)'
        """
        edits = []
        for call in self.calls:
            added = []
            given = {**values, "assignment": ids[call]} if call in ids else values
            for name, value in {"student": "", "seed": 0, **given}.items():
                if (node := argument_of(call, name)) is None:
                    added.append(f"{name}={_literal(value)}")
                elif name in given:
                    edits.append((*self._span(node), _literal(value)))
            if added:
                edits += self._appending(call, ", ".join(added))
        code = self._code
        for start, end, text in sorted(edits, reverse=True):
            code = code[:start] + text.encode() + code[end:]
        return code.decode()

    def _appending(self, call: ast.Call, arguments: str) -> list[tuple[int, int, str]]:
        nodes: list[ast.expr | ast.keyword] = [*call.args, *call.keywords]
        start, end = max(map(self._span, nodes))
        close = self._span(call)[1]
        if end == close:  # A generator that is the only argument shares the call's brackets.
            return [(start, start, "("), (end, end, f", {arguments})")]
        # Only brackets, a comma and comments can follow the last argument.
        rest = re.sub(rb"#.*", lambda comment: b" " * len(comment[0]), self._code[end : close - 1])
        place = end + len(rest.rstrip())
        return [(place, place, f" {arguments}," if b"," in rest else f", {arguments}")]

    def _span(self, node: ast.expr | ast.keyword) -> tuple[int, int]:
        start = self._line_starts[node.lineno - 1] + node.col_offset
        end = self._line_starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)
        return start, end


def _parsed(code: str) -> ast.Module:
    """Parse a cell. IPython's own lines, such as `%pip install`, are passed over."""
    problem = ""
    for python in code, MAGIC.sub(r"\1pass", code):
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(python)
        except SyntaxError as error:
            problem = f"line {error.lineno} is not valid Python ({error.msg})"
    raise ValueError(f"{problem}, so its Workbook(...) cannot be filled in")


def _is_ours(call: ast.Call, names: Collection[str]) -> bool:
    match call.func:
        case ast.Name(name) | ast.Attribute(attr=name) if name in names:
            foreign = ast.unparse(call.func).startswith(_OTHER_LIBRARIES)
            return not foreign and bool(call.args or call.keywords)
    return False


def argument_of(call: ast.Call, name: str) -> ast.expr | None:
    """Return the code of one of a workbook's arguments, or None if it is left out."""
    if _POSITIONS.get(name, len(call.args)) < len(call.args):
        return call.args[_POSITIONS[name]]
    return next((keyword.value for keyword in call.keywords if keyword.arg == name), None)


def _literal(value: str | int) -> str:
    """Write a value as code, with text in double quotes as in the lessons."""
    is_plain_text = isinstance(value, str) and value.isprintable()
    return json.dumps(value, ensure_ascii=False) if is_plain_text else repr(value)
