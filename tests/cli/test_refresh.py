"""`hexwidgets refresh`, and what nbval then makes of the notebook in a folder of the user's own."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from hexwidgets.cli import main
from tests.testing.test_nbval import nbval

SOURCES = [
    "import os, hexwidgets as hw\nwall = (3, -7) if 'CHANGED' in os.environ else (9, 9)",
    "hw.Picture().cells(hw.hexagon(8), lambda c: 'red' if c == wall or c.q * c.r % 7 else 'tan')",
    "hw.HexBoard(hw.hexagon(1))",
    "hw.Picture().cells([(0, 0)])",
    "# NBVAL_RAISES_EXCEPTION\n1 / 0",
    "open('skipped', 'w')",
]


def write(path, *sources):
    notebook = new_notebook(cells=[*map(new_code_cell, sources)])
    notebook.metadata = {"title": "Mine", "widgets": {}}
    nbformat.write(notebook, path)
    return notebook


def test_a_refreshed_notebook_passes_and_its_failures_say_what_to_do(tmp_path):
    notebook = write(path := tmp_path / "mine.ipynb", *SOURCES)
    notebook.cells[-1].metadata.tags = ["nbval-skip"]
    nbformat.write(notebook, path)
    (tmp_path / ".ipynb_checkpoints").mkdir()
    (tmp_path / ".ipynb_checkpoints" / "old.ipynb").write_text("not run")

    assert main(["refresh", str(tmp_path)]) == 0
    refreshed = nbformat.read(path, 4)
    assert refreshed.metadata == {"title": "Mine"} and not (tmp_path / "skipped").exists()
    assert [(c.id, c.source) for c in refreshed.cells] == [(c.id, c.source) for c in notebook.cells]
    assert set(refreshed.cells[2].outputs[0].data) == {"text/plain", "image/png"}

    # What Jupyter saves when that one cell is run again.
    refreshed.cells[3].outputs[0].update(data={"text/plain": "."}, metadata={})
    nbformat.write(refreshed, path)
    _, changed, same, rerun, raising, _ = nbval(path, CHANGED="yes")
    assert same == raising == ""
    assert "The board changed at (3, -7)." in changed
    assert "strict mode" in rerun and f'hexwidgets refresh "{path}"' in rerun


def test_a_notebook_that_fails_is_left_as_it_was(tmp_path, capsys):
    write(tmp_path / "broken.ipynb", "1", "1 / 0")
    (tmp_path / "cut.ipynb").write_text('{"cells": [')
    elsewhere = write(tmp_path / "elsewhere.ipynb", "1")
    elsewhere.metadata.kernelspec = {"name": "sample-kernel", "display_name": "Sample"}
    nbformat.write(elsewhere, tmp_path / "elsewhere.ipynb")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    assert main(["refresh", str(tmp_path)]) == 1
    assert before == {file: file.read_bytes() for file in tmp_path.iterdir()}
    said = capsys.readouterr().err
    assert "cell 2 raised ZeroDivisionError" in said and "damaged" in said
    assert "'sample-kernel', is not installed" in said


@pytest.mark.parametrize("name", ["missing.ipynb", "."])
def test_a_path_without_notebooks_is_refused(tmp_path, capsys, name):
    assert main(["refresh", str(tmp_path / name)]) == 1
    assert "there is no notebook" in capsys.readouterr().err
