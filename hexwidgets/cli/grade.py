"""`hexwidgets grade`: from a folder of results sheets to a table of scores and a report."""

import argparse
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING

from hexwidgets._common.files import as_path, check_writable
from hexwidgets.cli import class_options
from hexwidgets.lessons.classroom.report import CLASS_REPORT, Report
from hexwidgets.reading import visible

if TYPE_CHECKING:  # The lessons take a while to import, and --help does without them.
    from hexwidgets.lessons import Gradebook

_SECONDS_BETWEEN_LOOKS = 2


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    grade = commands.add_parser(
        "grade",
        help="turn a folder or zip of results sheets into a gradebook",
        description="Match results sheets to the class, mark them again, and write the scores "
        "and a report. No student's code is run.",
    )
    grade.add_argument("folder", help="a folder or a zip of results sheets")
    grade.add_argument("--students", metavar="FILE", help="the school's class list")
    several = {
        ("-o", "--output"): (
            "FILE",
            "the table as .csv or .xlsx, or the report as .html; "
            "default: gradebook.csv and gradebook.html",
        ),
        ("--due",): ("[LESSON=]DATE", "such as 2027-03-05, or 'distance=2027-03-05 17:00'"),
        ("--lesson",): ("LESSON", "grade only this topic or title"),
        ("--match",): ("NAME=STUDENT", "whose a name or a file is; leave STUDENT out for nobody's"),
        ("--column",): ("LESSON=HEADING", "the school's name for a lesson, with --fill-in"),
    }
    for flags, (metavar, text) in several.items():
        grade.add_argument(*flags, metavar=metavar, help=text, action="append", default=[])
    grade.add_argument("--fill-in", metavar="FILE", help="a copy of the class list, with scores")
    grade.add_argument("--ask", action="store_true", help="ask about each doubtful name")
    grade.add_argument("--hide-names", action="store_true", help="in the report, for a projector")
    grade.add_argument("--watch", action="store_true", help="keep the files up to date")
    class_options.add_to(grade)
    grade.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from hexwidgets.lessons.classroom.gradebook import kind_for

    outputs = list(map(as_path, options.output or ["gradebook.csv", "gradebook.html"]))
    for file in outputs:
        check_writable(file, kind_for(file))
    if options.column and not options.fill_in:
        raise ValueError("--column goes with --fill-in")
    book = _open(options)
    for written, student in (_pair("--match", text) for text in options.match):
        book.match(written, student or None)
    if options.ask:
        _ask(book)
    print(book)
    if not (book.lessons or book.unmatched or options.watch):
        raise ValueError(f"there is no results sheet in {options.folder!r}, so nothing was written")
    if options.lesson and not (options.watch or book.unmatched or any(book.scores.values())):
        raise ValueError(f"no sheet is for {' or '.join(options.lesson)}, so nothing was written")
    if book.unmatched:
        print('To settle those, add --ask or --match "NAME OR FILE=STUDENT". It is remembered.')
    print(*_write(book, outputs, options), sep="\n")
    if options.watch:
        _watch(book, outputs, options)
    return 0


def _open(options: argparse.Namespace) -> "Gradebook":
    from hexwidgets import lessons

    how = class_options.chosen(options)
    for_the_list = [name for name in how if name != "encoding"]  # That is for the sheets too.
    if options.students is None and (for_the_list or options.fill_in):
        option = next(iter(for_the_list), "fill_in").replace("_", "-")
        raise ValueError(f"--{option} goes with --students")
    due = dict(_pair("--due", text if "=" in text else f"={text}") for text in options.due)
    book = lessons.Gradebook(
        options.folder, options.students, due=due, lessons=options.lesson, **how
    )
    if book.class_list:
        print(book.class_list.report)
    return book


def _pair(option: str, text: str) -> tuple[str, str]:
    left, sign, right = text.rpartition("=")
    if not sign:
        raise ValueError(f"{option} needs an = between its two parts, and {text!r} has none")
    return left.strip(), right.strip()


def _ask(book: "Gradebook") -> None:
    for sheet in list(book.unmatched):
        if sheet not in book.unmatched or not (offers := book.offers(sheet)):
            continue
        choices = {str(number): label for number, label in enumerate(offers, 1)}
        print(visible(f"{sheet.file} is signed {sheet.student!r}. Whose is it?"))
        print(*(f"  {key}  {label}" for key, label in choices.items()), sep="\n")
        try:
            reply = input("A number, n for nobody's, or Enter to leave it: ").strip().lower()
        except EOFError:
            return
        if reply in (*choices, "n"):
            book.match(sheet, choices.get(reply))


def _write(book: "Gradebook", outputs: list[Path], options: argparse.Namespace) -> list[str]:
    from hexwidgets.lessons.classroom.gradebook import kind_for

    notes = []
    names = list(map(str, outputs))
    if options.fill_in:
        notes = book.fill_in(options.fill_in, dict(_pair("--column", c) for c in options.column))
        names.append(options.fill_in)
    for file in outputs:
        if kind_for(file) is CLASS_REPORT:
            Report(book, options.hide_names).save(file, reloading=options.watch)
        else:
            book.save(file)
    return [*notes, f"Wrote {' and '.join(names)}"]


def _watch(book: "Gradebook", outputs: list[Path], options: argparse.Namespace) -> None:
    print("Watching the folder. The report reloads by itself, and Ctrl+C stops.", flush=True)
    trouble = ""
    try:
        while True:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
            try:
                if book.refresh() or trouble:
                    _write(book, outputs, options)
                trouble = ""
            except (OSError, ValueError) as error:
                if str(error) != trouble:
                    print(f"hexwidgets: {error}. Trying again.", file=sys.stderr)
                trouble = str(error)
    except KeyboardInterrupt:
        options.watch = False  # So that the report stops reloading.
        _write(book, outputs, options)
