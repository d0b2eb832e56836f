"""`hexwidgets tournament`: play a folder of bots."""

import argparse
import sys
import warnings
from pathlib import Path

from hexwidgets._common.files import check_closed, check_writable
from hexwidgets.cli import class_options

_NUMBERS = {
    "games": (int, "N", "games for each pair, or for each bot in a game for one (2)"),
    "seconds": (float, "S", "the time allowed for a move (0.5)"),
    "seed": (int, "N", "give another number to get other openings"),
    "opening": (int, "N", "how many random moves to make before the bots take over"),
    "move_limit": (int, "N", "stop a game after N moves (500, or 2000 in a game for one)"),
    "memory": (int, "MB", "the memory allowed for each bot (512)"),
    "startup": (float, "S", "the seconds allowed for a bot to load (20)"),
    "workers": (int, "N", "how many games to play at a time (one for each core)"),
}


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "tournament",
        help="play a folder of bots against each other",
        description="Play bots against each other. A bot is a .py file with `def bot(state)`.",
        epilog="Bots run under your account and can change your files, so read them first.",
    )
    parser.add_argument("game", help="vertex, stack, connect (lesson 9), or a .py file of rules")
    parser.add_argument("bots", nargs="+", help="a folder, the school's zip, or .py files")
    parser.add_argument("--students", metavar="FILE", help="the class list, for students' names")
    # Only the options that were typed are passed on, so the defaults stand in one place.
    for name, (kind, metavar, words) in _NUMBERS.items():
        parser.add_argument(f"--{name.replace('_', '-')}", type=kind, metavar=metavar, help=words)
    parser.add_argument("--folder", help="save each game here, and skip those already saved")
    parser.add_argument("--csv", metavar="FILE", help="write the standings for a spreadsheet")
    parser.add_argument("--html", metavar="FILE", help="write the tables as a web page")
    class_options.add_to(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from hexwidgets import arena, lessons
    from hexwidgets.arena.result import STANDINGS, TOURNAMENT_PAGE

    for path, kind in (options.csv, STANDINGS), (options.html, TOURNAMENT_PAGE):
        if path is not None:
            check_closed(check_writable(path, kind))
    numbers = {name: value for name in _NUMBERS if (value := getattr(options, name)) is not None}
    try:
        result = arena.tournament(
            lessons.Connect() if options.game.lower() == "connect" else options.game,
            _bots(options),
            folder=options.folder,
            **numbers,
        )
    except TypeError as error:
        raise ValueError(error) from error
    except KeyboardInterrupt as interrupt:
        print(interrupt, file=sys.stderr)
        raise
    print(result)
    result.to_html(options.html)
    result.to_csv(options.csv)  # Last, because Excel may have opened it meanwhile.
    return 0


def _bots(options: argparse.Namespace) -> dict[str, Path]:
    """The bots' files by name, leaving out the game's own file, which may lie among them."""
    from hexwidgets.lessons import ClassList, read_bots

    students = options.students and ClassList.read(
        options.students, **class_options.chosen(options)
    )
    bots: dict[str, Path] = {}
    for path in (Path(each).expanduser() for each in options.bots):
        is_file = path.suffix.lower() == ".py" or (path.is_file() and path.suffix.lower() != ".zip")
        with warnings.catch_warnings(record=True) as notes:
            found = {path.stem: path} if is_file else read_bots(path, students)
        for note in notes:
            print(note.message, file=sys.stderr)
        for name, file in found.items():
            if file.resolve() == Path(options.game).expanduser().resolve():
                continue
            if bots.setdefault(name, file).resolve() != file.resolve():
                raise ValueError(f"{str(bots[name])!r} and {str(file)!r} have the same name")
    return bots
