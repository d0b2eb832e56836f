"""A user's `.py` file: reading it however it was saved, and running it."""

import importlib.util
import json
import linecache
import sys
from pathlib import Path
from types import ModuleType

MOST_BYTES = 16 * 2**20


def read_source(file: Path) -> str:
    """The text of a Python file."""
    with file.open("rb") as opened:
        data = opened.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise ValueError(f"{str(file)!r} is too large: the limit is {MOST_BYTES >> 20} MB")
    if (encoding := json.detect_encoding(data)) != "utf-8":
        text = data.decode(encoding, errors="replace")
    else:
        try:
            text = importlib.util.decode_source(data)
        except (UnicodeDecodeError, SyntaxError):
            text = data.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x00\x1a \t\n") + "\n"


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
