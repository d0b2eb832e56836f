"""Runs our own notebooks in strict mode, as `scripts/refresh-notebooks` does."""

from pathlib import Path

import pytest

NOTEBOOKS = Path(__file__).parent / "notebooks"


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item):
    # nbval starts a notebook's kernel while it sets up the first cell.
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HEXWIDGETS_STRICT", "1" if item.path.is_relative_to(NOTEBOOKS) else "0")
        return (yield)
