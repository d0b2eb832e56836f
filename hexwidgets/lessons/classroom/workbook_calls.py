"""Setting arguments in the `Workbook(...)` calls of a cell. The code is read, and never run."""

import ast
import json
import re
import warnings
from collections.abc import Collection, Mapping
from itertools import accumulate

_POSITIONS = {"student": 1, "seed": 2}
_OTHER_LIBRARIES = ("openpyxl", "xlsxwriter", "xlwt")  # Each has a Workbook of its own.
_MAGIC = re.compile(r"^([ \t]*)(?:[%!?].*|[\w.]+\?+[ \t]*|\w+ *= *[%!].*)$", re.MULTILINE)


def names_for_workbook(code: str) -> set[str]:
    """What this code may call the class."""
    return {"Workbook", *re.findall(r"\bWorkbook\s+as\s+(\w+)", code)}


class WorkbookCalls:
    """A cell's code, and the places in it where a workbook is made."""

    def __init__(self, code: str, names: Collection[str] = ("Workbook",)) -> None:
        self._code = code.encode(errors="replace")  # Python's parser counts bytes.
        lengths = map(len, self._code.splitlines(keepends=True))
        self._line_starts = [0, *accumulate(lengths)]
        self._calls: list[ast.Call] = []
        if re.search(rf"^[^#\n]*\b({'|'.join(names)})\s*\(", code, re.MULTILINE):
            nodes = ast.walk(_parsed(self._code.decode()))
            self._calls = [n for n in nodes if isinstance(n, ast.Call) and _is_ours(n, names)]
        for call in self._calls:
            starred = any(isinstance(argument, ast.Starred) for argument in call.args)
            if starred or any(keyword.arg is None for keyword in call.keywords):
                raise ValueError("its Workbook(...) has * or **; write the arguments out")

    def __bool__(self) -> bool:
        return bool(self._calls)

    @property
    def seeds(self) -> set[str]:
        """The different seeds that the calls have, as code."""
        return {ast.unparse(_argument(call, "seed") or ast.Constant(0)) for call in self._calls}

    def filled_in(self, values: Mapping[str, str | int]) -> str:
        """The code with these arguments. A call that has no seed gets the usual one.

        >>> WorkbookCalls('Workbook("lines", "")').filled_in({"student": 'A "B"'})
        'Workbook("lines", "A \\\\"B\\\\"", seed=0)'
        """
        edits = []
        for call in self._calls:
            added = []
            for name, value in {"student": "", "seed": 0, **values}.items():
                if (node := _argument(call, name)) is None:
                    added.append(f"{name}={_literal(value)}")
                elif name in values:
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
    """IPython's own lines, such as `%pip install`, are passed over."""
    problem = ""
    for python in code, _MAGIC.sub(r"\1pass", code):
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


def _argument(call: ast.Call, name: str) -> ast.expr | None:
    if _POSITIONS.get(name, len(call.args)) < len(call.args):
        return call.args[_POSITIONS[name]]
    return next((keyword.value for keyword in call.keywords if keyword.arg == name), None)


def _literal(value: str | int) -> str:
    """In double quotes, as the lessons have them."""
    return json.dumps(value, ensure_ascii=False) if str(value).isprintable() else repr(value)
