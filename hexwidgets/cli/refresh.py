"""The `refresh` command, which runs notebooks and saves their outputs for nbval to compare."""

import argparse
import os
import re
import sys
from pathlib import Path
from typing import Any

from hexwidgets._common.files import Kind, check_writable, starts_like, write_atomically
from hexwidgets.cli import serving

_NOTEBOOK = Kind("a notebook", starts_like(r'\{.*"cells"'), ".ipynb")


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    refresh = commands.add_parser(
        "refresh",
        help="run notebooks, and save their outputs for pytest --nbval",
        description="Run each notebook from the top and replace its saved outputs. Each board is "
        "saved as a picture, and as text that pytest --nbval compares. A notebook in which a cell "
        "fails is left as it was.",
    )
    refresh.add_argument("paths", nargs="+", type=Path, help="notebooks, or folders of them")
    refresh.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    serving.require("nbclient")
    status = 0
    for file in [file for path in options.paths for file in _notebooks_in(path)]:
        try:
            _refresh(file)
            print(f"Refreshed {file}", flush=True)
        except (OSError, RuntimeError, ValueError) as error:
            print(f"hexwidgets: {file} was not changed: {error}", file=sys.stderr)
            status = 1
    return status


def _notebooks_in(path: Path) -> list[Path]:
    """List the notebooks at a path, but not those in hidden folders such as the checkpoints."""
    found = [path] if path.is_file() else sorted(path.rglob("*.ipynb"))
    files = [f for f in found if not any(p.startswith(".") for p in f.relative_to(path).parts)]
    if not files:
        raise ValueError(f"there is no notebook at {str(path)!r}")
    return files


def _refresh(file: Path) -> None:
    import nbformat
    from jupyter_client.kernelspec import NoSuchKernel
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError

    stored = check_writable(file, _NOTEBOOK).read_bytes()
    try:
        notebook = nbformat.reads(stored.decode("utf-8-sig"), 4)  # type: ignore[no-untyped-call]
    except (ValueError, nbformat.ValidationError):
        raise ValueError("it is not a notebook, or it is damaged") from None
    # Running adds this machine's version of Python to the metadata.
    metadata = {key: value for key, value in notebook.metadata.items() if key != "widgets"}
    client = NotebookClient(
        notebook, extra_arguments=["--log-level=ERROR"], record_timing=False, coalesce_streams=True
    )
    try:
        with client.setup_kernel(cwd=file.parent, env=os.environ | {"HEXWIDGETS_STRICT": "1"}):
            for index, cell in enumerate(notebook.cells):
                client.allow_errors = _has_marker(cell, "nbval-raises-exception")
                if not _has_marker(cell, "nbval-skip"):
                    client.execute_cell(cell, index, client.code_cells_executed + 1)
    except NoSuchKernel as error:
        raise ValueError(f"its kernel, {error.name!r}, is not installed") from None
    except CellExecutionError as error:
        raise ValueError(f"cell {index + 1} raised {error.ename}: {error.evalue}") from None
    notebook.metadata = metadata
    for output in (out for cell in notebook.cells for out in cell.get("outputs", ())):
        if "data" in output:
            # With the widget's view left in, a fresh JupyterLab would say "model not found".
            output.data.pop("application/vnd.jupyter.widget-view+json", None)
            output.metadata["hexwidgets"] = {"strict": True}  # Our pytest plugin reads this.
    if file.read_bytes() != stored:
        raise ValueError("another program saved it while it ran")
    text = nbformat.writes(notebook)  # type: ignore[no-untyped-call]
    write_atomically(file, f"{text}\n".encode(), _NOTEBOOK)


def _has_marker(cell: Any, tag: str) -> bool:
    """Whether a cell has one of nbval's tags, or the comment that means the same."""
    comment = rf"(?m)^\s*#+\s*{tag.upper().replace('-', '_')}\s*$"
    return tag in cell.metadata.get("tags", ()) or bool(re.search(comment, cell.source))
