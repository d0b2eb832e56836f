"""The `lab` command, which opens the notebooks in JupyterLab."""

import argparse
import os
from pathlib import Path

from hexwidgets._common.files import NEW_FILE, write_atomically
from hexwidgets.cli import serving

# Simple mode, in a workspace of its own, has no file browser open to crowd the page off a phone.
_START_PAGE = "--LabApp.default_url=/doc/workspaces/hexwidgets/tree/start.ipynb"


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    lab = commands.add_parser(
        "lab",
        help="open the notebooks in JupyterLab",
        description="Copy the notebooks to a folder, and open the start page. Notebooks that are "
        "already there are kept.",
        epilog="Other options go to JupyterLab, such as --port 9000 or --no-browser.",
    )
    lab.add_argument(
        "folder", nargs="?", default="hexwidgets-notebooks", help="where to copy them (%(default)s)"
    )
    lab.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    serving.require("jupyterlab")
    from jupyter_server import serverapp
    from jupyterlab.labapp import LabApp

    name, server_options = serving.take_name(options.words, [*serverapp.flags, *LabApp.flags])
    folder = Path(name or options.folder).expanduser()
    _copy_missing(serving.notebooks(), folder)
    serving.enter(folder)
    LabApp.launch_instance([_START_PAGE, *server_options])  # type: ignore[no-untyped-call]
    return 0


def _copy_missing(originals: Path, folder: Path) -> None:
    for source in sorted(originals.rglob("*")):
        name = source.relative_to(originals)
        hidden = any(part.startswith((".", "__")) for part in name.parts)
        if source.is_file() and not hidden and not os.path.lexists(folder / name):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            # Half a notebook would pass for a student's work, and never be copied again.
            write_atomically(folder / name, source.read_bytes(), NEW_FILE)
