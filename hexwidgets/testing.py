"""Helpers for testing what boards draw: `strict` is for nbval, and the others for pytest."""

import difflib

from hexwidgets._common import strict as strict_mode
from hexwidgets._common.checks import flag, short_repr
from hexwidgets._common.files import NEW_FILE, FilePath, as_path, write_atomically
from hexwidgets.drawing import Picture
from hexwidgets.drawing.description import changed_cells_text
from hexwidgets.widget.description import describe_view
from hexwidgets.widget.view import View, ViewStack

__all__ = ["assert_drawn", "describe", "strict"]


def strict(on: bool = True) -> None:
    """Turn strict mode on or off. In it, every displayed board describes what it draws.

    The description is in the output's plain text, which nbval compares and a reader does not see.
    Scripted input also raises any error that would otherwise only be shown under the board.
    """
    strict_mode.on = flag("on", on)


def describe(thing: object) -> str:
    """Describe what a picture, game, board, explorer or quiz draws, in a few lines of text.

    >>> print(describe(Picture().cells([(0, 0), (0, 1)]).circle((0, 0), 0.5, "red")))
    Drawn from -1.32,-1.19 to 1.33,2.92
    2 hexagons #eef1f6 edge #8792a8 on (0, 0..1) [...]
    1 circle #ff0000 radius 0.5 on (0, 0) [...]
    """
    if isinstance(thing, Picture):
        return "\n".join(thing.description())
    view = _view_of(thing) or _view_of(getattr(thing, "view", None))
    if view is None:
        raise TypeError(
            f"expected a picture, game, board, explorer or quiz, not {short_repr(thing)}"
        )
    with view.lock:
        return "\n".join(describe_view(view.view_stack.top))


def assert_drawn(thing: object, path: FilePath) -> None:
    """Fail, with the lines that differ, unless `describe(thing)` is the text of this file.

    A missing file is written, and fails this once, so that no test passes unread.
    """
    __tracebackhide__ = True
    file, drawn = as_path(path), describe(thing)
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, f"{drawn}\n".encode(), NEW_FILE)
        raise AssertionError(f"{file} was missing, and now holds this. Check it:\n{drawn}")
    try:
        expected = file.read_text("utf-8-sig").strip().splitlines()
    except UnicodeDecodeError:
        raise ValueError(f"{file} is not text in UTF-8; name a .txt file") from None
    lines = difflib.ndiff([line.rstrip() for line in expected], drawn.splitlines())
    if changes := [line for line in lines if line[0] in "+-"]:
        advice = f"The drawing (+) is not as in {file} (-). If it is right, delete that file."
        where = changed_cells_text("\n".join(expected), drawn)
        raise AssertionError("\n".join([where + advice, *changes]))


def _view_of(thing: object) -> View | None:
    """Return the bottom view of a board, given the board or any view on it."""
    stack = getattr(thing, "view_stack", None)
    return stack.base if isinstance(stack, ViewStack) else None
