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

_START_PAGE = "--LabApp.default_url=/lab/tree/start.ipynb"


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
    _add_worksheet(commands)
    return parser


def _add_worksheet(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    sheet = commands.add_parser(
        "worksheet",
        help="write a worksheet and its answer key, or hex paper, to print",
        description="Write HTML files to print from a browser, on A4 or Letter.",
    )
    sheet.add_argument(
        "topics",
        nargs="+",
        metavar="topic",
        help="coordinates, pixels, distance, lines, paths, symmetry, permutations or games; "
        "or paper, for hex paper",
    )
    sheet.add_argument("-o", "--output", metavar="FILE", help="default: TOPIC.html")
    # Only the options that were typed are passed on, so the defaults stand in one place.
    questions = sheet.add_argument_group("worksheets", argument_default=argparse.SUPPRESS)
    questions.add_argument("--variants", type=int, metavar="N", help="how many different sheets")
    questions.add_argument("--students", metavar="FILE", help="names, one a line: a sheet each")
    questions.add_argument("--seed", type=int, help="another number gives other questions")
    questions.add_argument("--title", help="the heading")
    paper = sheet.add_argument_group("hex paper", argument_default=argparse.SUPPRESS)
    paper.add_argument("--size", type=float, metavar="MM", help="a cell's side; default: 8")
    paper.add_argument("--orientation", help="flat or pointy")
    paper.add_argument("--labels", help="none, axial, cube or offset")
    sheet.set_defaults(run=_worksheet)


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
    return _serve(["jupyterlab", _START_PAGE, *options.server_options], folder)


def _play(options: argparse.Namespace) -> int:
    if options.game is not None:
        os.environ["HEXWIDGETS_GAME"] = one_of("game", options.game, GAMES)
    _require("voila")
    return _serve(["voila", "arcade.ipynb", *options.server_options], _notebooks())


def _worksheet(options: argparse.Namespace) -> int:
    from hexwidgets import lessons

    topics = [one_of("topic", topic, [*lessons.TOPICS, "paper"]) for topic in options.topics]
    if "paper" in topics and len(topics) > 1:
        raise ValueError("ask for paper by itself, with no topic")
    path = options.output or f"{'-'.join(topics)}.html"
    for_paper, for_sheets = (
        {name: value for name, value in vars(options).items() if name in names}
        for names in (("size", "orientation", "labels"), ("variants", "students", "seed", "title"))
    )
    if unused := for_sheets if topics == ["paper"] else for_paper:
        raise ValueError(f"--{next(iter(unused))} does not apply to {' and '.join(topics)}")
    if topics == ["paper"]:
        print(f"Wrote {lessons.hex_paper(path, **for_paper)}")
        return 0
    if "students" in for_sheets:
        for_sheets["students"] = _lines_of(Path(options.students).expanduser())
    print("Wrote {} and {}".format(*lessons.worksheet(topics, path, **for_sheets)))
    return 0


def _lines_of(file: Path) -> list[str]:
    """A class list, as any editor or spreadsheet may have saved it."""
    data = file.read_bytes()
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    return [line.strip().strip('"') for line in text.splitlines()]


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
