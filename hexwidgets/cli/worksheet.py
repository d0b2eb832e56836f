"""The `worksheet` command, which writes sheets, answer keys and hex paper to print."""

import argparse
from collections.abc import Iterable
from typing import Any

from hexwidgets.cli import class_options


class _HelpWithTopics(argparse.Action):
    """Prints the help with the list of topics, which is too slow to import for every command."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        from hexwidgets.lessons import TOPICS

        parser.epilog = f"The topics are {', '.join(TOPICS)}."
        parser.print_help()
        parser.exit()


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    sheet = commands.add_parser(
        "worksheet",
        help="write a worksheet and its answer key, or hex paper, to print",
        description="Write HTML files to print from a browser, on A4 or Letter.",
        add_help=False,
    )
    sheet.add_argument("-h", "--help", action=_HelpWithTopics, nargs=0, help="show this help")
    sheet.add_argument(
        "topics",
        nargs="+",
        metavar="topic",
        help="a topic or its number, an exercise's name, 'all', or 'paper' for hex paper",
    )
    sheet.add_argument("-o", "--output", metavar="FILE", help="the file to write (TOPIC.html)")
    # Only the options that were typed are passed on, so the defaults stand in one place.
    questions = sheet.add_argument_group("worksheets", argument_default=argparse.SUPPRESS)
    questions.add_argument("--variants", type=int, metavar="N", help="make N different sheets")
    questions.add_argument("--students", metavar="FILE", help="make a sheet for each in this list")
    questions.add_argument("--seed", type=int, help="give another number to get other questions")
    questions.add_argument("--title", help="the heading of each sheet")
    class_options.add_to(sheet)
    paper = sheet.add_argument_group("hex paper", argument_default=argparse.SUPPRESS)
    paper.add_argument("--size", type=float, metavar="MM", help="the length of a cell's side (8)")
    paper.add_argument("--orientation", help="the cells' tops: flat or pointy")
    paper.add_argument("--labels", help="the coordinates to print: none, axial, cube or offset")
    sheet.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from hexwidgets import lessons

    topics = list(dict.fromkeys(topic for word in options.topics for topic in _named_by(word)))
    if "paper" in topics and len(topics) > 1:
        raise ValueError("'paper' cannot be combined with a topic; run the command for each")
    path = options.output or f"{'all' if topics == _named_by('all') else '-'.join(topics)}.html"
    for_paper = _typed(options, "size", "orientation", "labels")
    for_sheets = _typed(options, "variants", "students", "seed", "title")
    for_list = class_options.chosen(options)
    unused = (for_sheets | for_list) if topics == ["paper"] else for_paper
    if unused:
        raise ValueError(f"{_flag(unused)} does not apply to {' and '.join(topics)}")
    if topics == ["paper"]:
        print(f"Wrote {lessons.hex_paper(path, **for_paper)}")
        return 0
    if "students" in for_sheets:
        for_sheets["students"] = class_list = lessons.ClassList.read(options.students, **for_list)
        print(class_list.report)
    elif for_list:
        raise ValueError(f"{_flag(for_list)} needs --students")
    print("Wrote {} and {}".format(*lessons.worksheet(topics, path, **for_sheets)))
    return 0


def _named_by(word: str) -> list[str]:
    """Return the topics that a word stands for. As for `hand-out`, it may be a number or "all"."""
    from hexwidgets.lessons.topics import LESSONS, lessons_called

    key, found = word.strip().lower(), [lesson.name for lesson in lessons_called(word)]
    if key.isdecimal() and not found:
        raise ValueError(f"the lessons are numbered from 1 to {len(LESSONS)}, not {key}")
    return found or [key]


def _typed(options: argparse.Namespace, *names: str) -> dict[str, Any]:
    return {name: value for name, value in vars(options).items() if name in names}


def _flag(options: Iterable[str]) -> str:
    """Return the first of the options, as it is typed."""
    return f"--{next(iter(options)).replace('_', '-')}"
