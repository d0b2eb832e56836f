"""Runs the lessons without the things that Pyodide lacks. Start it in an empty folder.

Pyodide itself cannot be used, because numpy and Pillow for it are not on PyPI.
"""

import json
import os
import site
import subprocess
import sys
import threading
import time
from pathlib import Path

LESSONS = Path(__file__).parents[1] / "notebooks" / "lessons"
MISSING = """
    psutil pillow_heif python_calamine PIL._imagingcms
    sqlite3 _sqlite3 ssl _ssl lzma _lzma _hashlib _multiprocessing pwd grp resource
"""


def refusing(error):
    def refuse(*_, **__):
        raise error

    return refuse


def take_away():
    for name in MISSING.split():
        sys.modules[name] = None
    threading.Thread.start = refusing(RuntimeError("can't start new thread"))
    os.fork = subprocess.Popen.__init__ = refusing(OSError("no processes"))
    site.getusersitepackages = lambda: None
    del time.thread_time


def run_lesson(shell, file):
    """Run each cell, show each board on a page, and hand in an answer."""
    from ipywidgets.widgets.widget import _instances

    from hexwidgets import lessons
    from hexwidgets.widget.board import BoardWidget
    from tests.widget.page import Page

    for cell in json.loads(file.read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            source = "".join(cell["source"]).replace('student=""', 'student="Sample", hand_in="."')
            shell.run_cell(source, store_history=True).raise_error()
            assert not hasattr(sys, "last_value"), "a display failed"
    for board in [each for each in _instances.values() if isinstance(each, BoardWidget)]:
        Page(board)
        assert not board.error, board.error
        board.close()
    work = shell.user_ns["work"]
    name, question = next(
        each for each in work.questions.items() if not isinstance(each[1], lessons.WriteFunction)
    )
    work.answer(name, question.answer)


def main():
    take_away()
    from IPython.core.interactiveshell import InteractiveShell

    shell = InteractiveShell.instance()
    shell.display_formatter.active_types = shell.display_formatter.format_types
    for file in sorted(LESSONS.glob("*.ipynb")):
        run_lesson(shell, file)
        shell.reset()


if __name__ == "__main__":
    main()
