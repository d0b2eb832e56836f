"""Files that another program has open, as Excel has on Windows."""

import sys
from contextlib import contextmanager

import pytest

from hexwidgets._common import files

locks_files = pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks an open file")


@contextmanager
def held_open(path, others_may_read=True):
    """Keep a file open for writing. Meanwhile, hexwidgets does not wait for it to be closed."""
    import _winapi as windows

    access = windows.GENERIC_READ | windows.GENERIC_WRITE
    handle = windows.CreateFile(str(path), access, others_may_read, 0, windows.OPEN_EXISTING, 0, 0)
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(files, "_SECONDS_TO_WAIT", 0)
            yield
    finally:
        windows.CloseHandle(handle)
