"""Noticing when the cell that made a workbook has been run again."""

import sys
from typing import Any

# For each cell: its latest run, what that run made, and what the run before it made.
_runs: dict[str, tuple[str, list[Any], list[Any]]] = {}


def made_by_last_run(workbook: Any) -> list[Any]:
    """Note that the running cell has made a workbook, and return those of its previous run."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    request = shell.get_parent() if shell and hasattr(shell, "get_parent") else {}
    cell, run = request.get("metadata", {}).get("cellId"), request.get("msg_id", "")
    if not cell:
        return []
    latest_run, made, earlier = _runs.get(cell, (run, [], []))
    if latest_run != run:
        made, earlier = [], made
    _runs[cell] = run, [*made, workbook], earlier
    return list(earlier)
