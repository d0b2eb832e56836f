"""A pytest plugin that lets nbval test the notebooks that `hexwidgets refresh` saved.

pytest loads it wherever hexwidgets is installed, so it lies outside the package, which is slow to
import. It acts only on the cells that nbval collects.
"""

from collections.abc import Generator, Iterable
from typing import Any

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_setup(item: Any) -> Generator[None]:
    """Start a notebook's kernel in strict mode, if its outputs were saved in that mode."""
    with pytest.MonkeyPatch.context() as patch:
        # nbval starts the kernel while it sets up the first cell.
        if _is_cell(item) and any(map(_was_refreshed, item.parent.nb.cells)):
            patch.setenv("HEXWIDGETS_STRICT", "1")
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item: Any) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """Add to a cell's failure which cells of its board changed, and what to do."""
    report = yield
    if report.when == "call" and report.failed and _is_cell(item) and (advice := _advice(item)):
        report.longrepr = f"{report.longrepr}\n\nhexwidgets: {advice}"
    return report


def _is_cell(item: pytest.Item) -> bool:
    return type(item).__module__ == "nbval.plugin"


def _was_refreshed(cell: Any) -> bool:
    """Whether `refresh` saved this cell's outputs. Running the cell in Jupyter clears the mark."""
    return any("hexwidgets" in output.get("metadata", ()) for output in cell.get("outputs", ()))


def _advice(item: Any) -> str:
    """Explain a difference in a cell's output, if its notebook uses hexwidgets."""
    cells = item.parent.nb.cells
    is_refreshed = any(map(_was_refreshed, cells))
    uses_hexwidgets = is_refreshed or any("hexwidgets" in cell.source for cell in cells)
    # nbval has no comparison for a cell that raised an error or ran out of time.
    if not uses_hexwidgets or not getattr(item, "comparison_traceback", None):
        return ""
    saved, drawn = _text_of(item.cell.outputs), _text_of(item.test_outputs)
    command = f'hexwidgets refresh "{item.path}"'
    if is_refreshed and drawn and not _was_refreshed(item.cell):
        return (
            "This notebook is tested in strict mode, because it was refreshed, but this cell's "
            f"output was cleared or saved from Jupyter since. To save it again, run:\n{command}"
        )
    from hexwidgets.drawing.description import changed_cells_text

    return (
        f"{changed_cells_text(saved, drawn)}If the new output is right, or differs only because "
        f"hexwidgets was upgraded, run:\n{command}"
    )


def _text_of(outputs: Iterable[Any]) -> str:
    return "\n".join(out["data"].get("text/plain", "") for out in outputs if "data" in out)
