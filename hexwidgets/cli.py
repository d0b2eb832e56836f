"""The `hexwidgets` command."""

import argparse
import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from hexwidgets import __version__
from hexwidgets._checks import one_of
from hexwidgets.games import GAMES


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    parser = _parser()
    ours, server_options = _split(arguments)
    options = parser.parse_args(ours)
    options.server_options = server_options
    try:
        return int(options.run(options))
    except (ValueError, OSError) as error:
        print(f"hexwidgets: {error}", file=sys.stderr)
        return 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("hexwidgets", description="Hex games and lessons for Jupyter.")
    parser.add_argument("--version", action="version", version=f"hexwidgets {__version__}")
    commands = parser.add_subparsers(required=True, metavar="command")

    lab = commands.add_parser(
        "lab",
        help="open the notebooks in JupyterLab",
        description="Copy the notebooks to a folder, never over a file that is there, and open "
        "the start page.",
        epilog="Options after the folder go to JupyterLab, such as --port 9000 or --no-browser.",
    )
    lab.add_argument(
        "folder", nargs="?", default="hexwidgets-notebooks", help="default: %(default)s"
    )
    lab.set_defaults(run=_lab)

    play = commands.add_parser(
        "play",
        help="open the games in a browser, with no code in sight",
        description="Open the arcade on this computer alone.",
        epilog="Options after the game go to Voila, such as --port 9000 or --no-browser.",
    )
    play.add_argument("game", nargs="?", help=f"the game to show first: {', '.join(GAMES)}")
    play.set_defaults(run=_play)
    return parser


def _split(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Our arguments and the server's. argparse would take the 9000 of `--port 9000` for ours."""
    if arguments[:1] not in (["lab"], ["play"]) or {"-h", "--help"} & set(arguments):
        return arguments, []
    first = next((i for i, word in enumerate(arguments) if word.startswith("-")), len(arguments))
    return arguments[:first], [word for word in arguments[first:] if word != "--"]


def _lab(options: argparse.Namespace) -> int:
    _require("jupyterlab")
    folder = Path(options.folder).expanduser()
    for source in sorted(_notebooks().rglob("*")):
        target = folder / source.relative_to(_notebooks())
        hidden = any(
            part.startswith((".", "__")) for part in source.relative_to(_notebooks()).parts
        )
        if source.is_file() and not hidden and not os.path.lexists(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
    return _serve(["jupyterlab", "start.ipynb", *options.server_options], folder)


def _play(options: argparse.Namespace) -> int:
    if options.game is not None:
        os.environ["HEXWIDGETS_GAME"] = one_of("game", options.game, GAMES)
    _require("voila")
    return _serve(["voila", "arcade.ipynb", *options.server_options], _notebooks())


def _notebooks() -> Path:
    """Inside the package in a wheel, and beside it in a checkout."""
    package = Path(__file__).parent
    return (
        package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    )


def _require(module: str) -> None:
    if find_spec(module) is None:
        raise ValueError(
            f"this needs {module}, which comes with the 'app' extra. In a checkout, run "
            'pip install ".[app]"; anywhere else, pip install jupyterlab voila matplotlib'
        )


def _serve(command: list[str], folder: Path) -> int:
    # Kernels and extensions are found on PATH, which lacks this environment unless it is active.
    os.environ["PATH"] = os.pathsep.join(
        [sysconfig.get_path("scripts"), os.environ.get("PATH", "")]
    )
    os.chdir(folder)
    if os.name == "posix":  # Become the server, so that Ctrl+C and kill reach it.
        os.execv(sys.executable, [sys.executable, "-P", "-m", *command])
    return subprocess.call([sys.executable, "-P", "-m", *command])
