"""Helpers for `lab`, `play` and `teach`, the commands that start a server.

Their servers run in this process, so that on every system Ctrl+C goes to the server alone.
"""

import os
import sys
import sysconfig
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from pathlib import Path


def notebooks() -> Path:
    """The folder of notebooks: inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parents[1]
    inside = package / "notebooks"
    return inside if inside.is_dir() else package.parent / "notebooks"


def require(module: str) -> None:
    """Make sure that the server can be imported."""
    # `python -m` looks here first, where a student's queue.py would stand in for Python's.
    if sys.path[0] == str(Path.cwd()):
        del sys.path[0]
    if find_spec(module) is None:
        raise ValueError(
            f"this needs {module}, which comes with the 'app' extra. In a checkout, run "
            'pip install ".[app]"; anywhere else, pip install jupyterlab voila matplotlib segno'
        )


def take_name(words: Sequence[str], flags: Iterable[object]) -> tuple[str | None, list[str]]:
    """Split off the first word that is not for the server, whose `flags` take no value.

    >>> take_name(["--port", "9000", "--no-browser", "stack", "--debug"], ["no-browser", "debug"])
    ('stack', ['--port', '9000', '--no-browser', '--debug'])
    """
    name = None
    rest = list(words)
    flags = set(flags)
    for place, (before, word) in enumerate(zip(["", *words], words, strict=False)):
        if word == "--":
            break
        is_value = before.startswith("-") and "=" not in before and before.lstrip("-") not in flags
        is_file_to_open = place > 0 and word.endswith(".ipynb")
        if not (word.startswith("-") or is_value or is_file_to_open):
            name = rest.pop(place)
            break
    return name, [word for word in rest if word != "--"]


def enter(folder: Path) -> None:
    """Make this process ready to serve the folder."""
    # Kernels and extensions are found on PATH, which lacks this environment unless it is active.
    os.environ["PATH"] = os.pathsep.join(
        [sysconfig.get_path("scripts"), os.environ.get("PATH", "")]
    )
    os.chdir(folder)
