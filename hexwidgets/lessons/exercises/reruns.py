"""Noticing when the cell that made a workbook has been run again."""

import sys
import weakref
from collections.abc import Callable

# For each cell: its latest run that made a workbook, and the methods to call on a later run.
_runs: dict[str, tuple[str, list[weakref.WeakMethod[Callable[[], None]]]]] = {}


def on_rerun(method: Callable[[], None]) -> None:
    """Call `method` once the cell that is running now calls this function in a later run."""
    cell, run = _running_cell()
    if not cell:
        return
    earlier_run, waiting = _runs.get(cell, (run, []))
    if earlier_run != run:
        for tell in filter(None, [reference() for reference in waiting]):
            tell()
        waiting = []
    waiting.append(weakref.WeakMethod(method))
    _runs[cell] = run, waiting


def _running_cell() -> tuple[str, str]:
    """Return the ids of the cell and of this run of it, or empty ones if they are not known."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    request = shell.get_parent() if shell and hasattr(shell, "get_parent") else {}
    return request.get("metadata", {}).get("cellId", ""), request.get("msg_id", "")
