"""The reasons for a forfeit, as text that follows the bot's name and holds no timing."""

import os
import re
import site
import sysconfig
import traceback
from contextlib import suppress
from pathlib import Path

from hexwidgets._common.words import shortened

OUT_OF_MEMORY = "ran out of memory"

_LIBRARY_FOLDERS = (
    sysconfig.get_path("stdlib"),
    *site.getsitepackages(),
    site.getusersitepackages(),  # None under Pyodide.
    str(Path(__file__).parent.parent),
)
_LIBRARIES = ("<frozen", *(folder + os.sep for folder in _LIBRARY_FOLDERS if folder))


class Forfeit(Exception):
    """Raised when a bot loses its game by breaking a rule. The message is the reason."""


def is_library(filename: str) -> bool:
    """Whether a file is Python's, an installed package's or ours, and so not a user's own."""
    return filename.startswith(_LIBRARIES)


def is_cell(filename: str) -> bool:
    """Whether code comes from a notebook's cell, which is a file whose name is a number."""
    return Path(filename).stem.isdecimal() or filename.startswith("<")


def for_error(error: BaseException) -> str:
    """The reason for an exception, with the last line of the bot's own code in its traceback."""
    if isinstance(error, Forfeit):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.line and not is_library(frame.filename)]
    place = _place(own[-1].filename, own[-1].lineno, own[-1].line, own[-1].name) if own else ""
    if isinstance(error, SyntaxError) and error.filename:
        place = _place(error.filename, error.lineno, error.text, "")
        return tidy(f"raised {type(error).__name__}: {error.msg}") + place
    if isinstance(error, SystemExit):
        return f"called exit(){place}"
    if isinstance(error, EOFError) and "reading a line" in str(error):
        return f"asked for input(), which nobody can type in a tournament{place}"
    detail = ""
    with suppress(Exception):  # An exception's own __str__ can fail.
        detail = f": {error}" if str(error) else ""
    return tidy(f"raised {type(error).__name__}{detail}") + place


def for_exit(code: int | None) -> str:
    """The reason for a process that ended with this exit code."""
    if code is not None and not 0 <= code < 256:
        return f"crashed Python, or was killed (code {code})"
    return "exited" if code is None else f"exited with code {code}"


def tidy(text: str, longest: int = 300) -> str:
    """Text as one short, printable line, without memory addresses, which differ between runs."""
    text = re.sub(r"(?: at 0x|(?<=\.\.\.))[0-9a-fA-Fx]{6,}(?=>)", "", text[: 4 * longest])
    text = "".join(c if c.isprintable() else "?" for c in " ".join(text.split()))
    return shortened(text, longest)


def _place(filename: str, number: int | None, line: str | None, function: str) -> str:
    name = f"in {function}" if is_cell(filename) else Path(filename).name
    code = f": {tidy(line, 100)}" if line and line.strip() else ""
    return f" ({tidy(name)}, line {number}{code})"
