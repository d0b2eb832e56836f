"""A user's `.py` file: reading it as Python would, and running it."""

import ast
import importlib.util
import linecache
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from hexwidgets.arena.reasons import Forfeit

MOST_BYTES = 16 * 2**20


def read_source(file: Path) -> str:
    """The text of a Python file, which is in UTF-8 unless it declares another encoding."""
    if file.stat().st_size > MOST_BYTES:
        raise Forfeit(f"is larger than {MOST_BYTES >> 20} MB")
    try:
        text = importlib.util.decode_source(file.read_bytes())
    except (UnicodeDecodeError, SyntaxError):
        raise Forfeit("is not UTF-8 text: save it again as UTF-8") from None
    return text.rstrip("\x00\x1a \t\n") + "\n"  # Stored digests are of the text in this form.


def files_used(source: str | bytes, folder: Path) -> list[Path]:
    """The modules in `folder` that code imports, the files there that it names, and so on."""
    found: set[Path] = set()
    sources = [source]
    while sources:
        new = set(_files_named(sources.pop(), folder)) - found
        found |= new
        sources += [file.read_bytes() for file in new if file.suffix == ".py"]
    return sorted(found)


def _files_named(source: str | bytes, folder: Path) -> Iterator[Path]:
    try:
        nodes = ast.walk(ast.parse(source))
    except (SyntaxError, ValueError, RecursionError):
        return
    for node in nodes:
        files = []
        match node:
            case ast.alias(name=str(module)) | ast.ImportFrom(module=str(module)):
                package = module.partition(".")[0]
                if package != "hexwidgets" and package not in sys.stdlib_module_names:
                    files = [folder / f"{package}.py", *(folder / package).rglob("*.py")]
            case ast.Constant(str(text)) if not Path(text).anchor and ".." not in text:
                files = [folder / text]
        yield from filter(os.path.isfile, files)  # Path.is_file raises if the text is long.


def run_source(source: str, filename: str, name: str) -> ModuleType:
    """Run text as the module `name`, which can import the files beside it."""
    # Last, so that a student's random.py hides nobody's random.
    if (folder := str(Path(filename).parent)) not in sys.path:
        sys.path.append(folder)
    linecache.cache[filename] = len(source), None, source.splitlines(keepends=True), filename
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = filename
    exec(compile(source, filename, "exec", dont_inherit=True), vars(module))
    return module
