"""Finding the code of a teacher's own exercises in their notebook, to hide it and to run it."""

import ast
import base64
import io
import symtable
import textwrap
import zlib
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from typing import Any

from hexwidgets.lessons.classroom.workbook_calls import MAGIC
from hexwidgets.lessons.exercises.contents import DealtQuestions, deal
from hexwidgets.lessons.exercises.exercise import Exercise
from hexwidgets.lessons.topics import EXERCISES

_PACKED = '''# Your teacher's exercises. Run this cell, and leave it as it is.
import base64, zlib
exec(zlib.decompress(base64.b64decode("""
{}
""")).decode())
'''


def statements_behind(expression: ast.expr, earlier: Sequence[ast.stmt]) -> list[ast.stmt]:
    """Return those of the earlier statements that give an expression its value."""
    imported = {name for each in earlier if is_import(each) for name in _bound(each)}
    affected = {each: _bound(each) | (_changed(each) - imported) for each in earlier}
    names = {"*", *_used(_symbols(expression))}
    needed: list[ast.stmt] = []
    while more := [each for each in earlier if each not in needed and affected[each] & names]:
        needed += more
        names.update(name for each in more for name in _used(_symbols(each)))
    return [each for each in earlier if each in needed]


def is_import(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Import | ast.ImportFrom)


def defines_function(statement: ast.stmt) -> bool:
    return any(isinstance(node, ast.FunctionDef | ast.Lambda) for node in ast.walk(statement))


def packed(cell: str, line_count: int) -> str:
    """Replace a cell's first lines with code that does the same, and cannot be read at sight."""
    lines = cell.split("\n")
    hidden, magics = "\n".join(lines[:line_count]), ""
    try:
        ast.parse(hidden)
    except SyntaxError:  # IPython's own lines work only in a cell.
        magics = "".join(f"{found[0].strip()}\n" for found in MAGIC.finditer(hidden))
        hidden = MAGIC.sub(r"\1pass", hidden)
    text = base64.b64encode(zlib.compress(hidden.encode(errors="replace"))).decode()
    return magics + _PACKED.format(textwrap.fill(text, 96)) + "\n".join(lines[line_count:])


def evaluate(source: str) -> tuple[dict[str, Any], DealtQuestions]:
    """Run a teacher's code, whose last line gives a workbook's arguments, and deal it."""
    statements, _, expression = source.rpartition("\n")
    names = {"__name__": "teacher"}
    try:
        with redirect_stdout(io.StringIO()):
            exec(statements, names)
            arguments = eval(expression, names)
            return arguments, deal(arguments["contents"], "", arguments.get("python", True))
    except Exception as error:  # Their code may raise anything.
        raise ValueError(f"{type(error).__name__}: {error}") from None


def own_exercises(dealt: DealtQuestions) -> dict[str, Exercise]:
    """Return the exercise behind each question that is not built in, by the question's name."""
    exercises = {name: exercise for name, (exercise, _) in dealt.sources.items()}
    return {name: e for name, e in exercises.items() if EXERCISES.get(e.__name__) is not e}


def _symbols(node: ast.AST) -> symtable.SymbolTable:
    try:
        return symtable.symtable(ast.unparse(node), "cell", "exec")
    except SyntaxError:  # Only a notebook allows it, as with a bare `await`.
        return symtable.symtable("", "cell", "exec")


def _used(table: symtable.SymbolTable) -> Iterator[str]:
    """Yield the global names that some code reads, at any depth."""
    yield from (s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced())
    for child in table.get_children():
        yield from _used(child)


def _bound(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.ImportFrom) and statement.names[0].name == "*":
        return {"*"}
    symbols = _symbols(statement).get_symbols()
    return {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}


def _changed(statement: ast.stmt) -> set[str]:
    """Return the names whose values a statement may change in place, as `items.append(1)` does."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return set()
    names = set()
    for node in ast.walk(statement):
        match node:
            case (
                ast.Expr(ast.Call(ast.Attribute(ast.Name(name))))
                | ast.Subscript(ast.Name(name), ctx=ast.Store())
                | ast.Attribute(ast.Name(name), ctx=ast.Store())
            ):
                names.add(name)
    return names
