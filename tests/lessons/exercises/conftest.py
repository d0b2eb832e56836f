import sys
from itertools import count
from types import SimpleNamespace

import pytest

from hexwidgets.lessons.exercises import reruns


@pytest.fixture
def run_first_cell(monkeypatch):
    """Makes what follows look like a new run of the same cell of a notebook."""
    monkeypatch.setattr(reruns, "_runs", {})
    runs = count()

    def run():
        request = {"metadata": {"cellId": "first"}, "msg_id": f"run {next(runs)}"}
        shell = SimpleNamespace(get_parent=lambda: request)
        monkeypatch.setitem(sys.modules, "IPython", SimpleNamespace(get_ipython=lambda: shell))

    return run
