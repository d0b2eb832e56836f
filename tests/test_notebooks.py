"""What nbval cannot see: it passes a notebook that was saved without outputs."""

import re
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).parent.parent
NOTEBOOKS = [p for p in sorted(ROOT.glob("notebooks/**/*.ipynb")) if ".ipynb_" not in str(p)]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_a_notebook_is_stored_executed_and_without_widget_state(path):
    notebook = nbformat.read(path, as_version=4)
    counts = [cell.execution_count for cell in notebook.cells if cell.cell_type == "code"]
    assert counts == list(range(1, len(counts) + 1)), "run scripts/refresh-notebooks"
    outputs = [out for cell in notebook.cells for out in cell.get("outputs", ()) if "data" in out]
    assert all("hexwidgets" in out.metadata for out in outputs), "run scripts/refresh-notebooks"
    assert "vnd.jupyter.widget" not in path.read_text("utf-8"), "run scripts/refresh-notebooks"


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_keys_to_press_are_said_to_be_jupyters_since_an_exported_page_has_none(path):
    cells = nbformat.read(path, as_version=4).cells
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    assert all("Jupyter" in line for line in re.findall(r".*(?:Shift\+Enter|▶).*", text))


@pytest.mark.parametrize("path", NOTEBOOKS + PAGES, ids=lambda path: path.name)
def test_links_lead_to_files(path):
    text = path.read_text("utf-8")
    targets = re.findall(r"\]\(([\w./-]+\.\w+)(?:#[\w-]+)?\)", text)
    targets += re.findall(r'(?:href|src)=\\"([\w./-]+\.\w+)', text)
    assert [target for target in targets if not (path.parent / target).exists()] == []


@pytest.mark.parametrize("path", [ROOT / "CHANGELOG.md", *PAGES], ids=lambda path: path.name)
def test_links_lead_to_headings(path):
    for file, anchor in re.findall(r"\]\(([\w./-]*)#([\w-]+)\)", path.read_text("utf-8")):
        target = path.parent / (file or path.name)
        headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
        assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
