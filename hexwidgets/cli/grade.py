"""`hexwidgets grade`: from a folder of results sheets to a table of scores and a report."""

import argparse
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from hexwidgets._common.files import (
    FileInUse,
    as_path,
    check_not_shared,
    check_writable,
    noting_in_use,
)
from hexwidgets._common.words import count_of
from hexwidgets.cli import class_options

if TYPE_CHECKING:  # The lessons take a while to import, and the other commands do without them.
    from hexwidgets.lessons import Gradebook

_SECONDS_BETWEEN_LOOKS = 2


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    grade = commands.add_parser(
        "grade",
        help="turn a folder or zip of results sheets into a gradebook",
        description="Match results sheets to the class, mark them again, and write the scores "
        "and a report. No student's code is run.",
        epilog="You can repeat -o, --due, --lesson, --match and --column.",
    )
    grade.add_argument("folder", help="a folder or a zip of results sheets")
    grade.add_argument("--students", metavar="FILE", help="the school's class list")
    several = {
        ("-o", "--output"): (
            "FILE",
            "write the table to a .csv or .xlsx file, or the report to an .html file "
            "(gradebook.csv and gradebook.html)",
        ),
        ("--due",): ("[LESSON=]DATE", "a deadline, as 2027-03-05 or 'paths=2027-03-05 17:00'"),
        ("--lesson",): ("LESSON", "grade only this topic or title"),
        ("--match",): ("NAME=STUDENT", "give the sheet with this name to STUDENT, or to nobody"),
        ("--column",): ("LESSON=HEADING", "the column in which --fill-in puts a lesson's scores"),
    }
    for flags, (metavar, text) in several.items():
        grade.add_argument(*flags, metavar=metavar, help=text, action="append", default=[])
    grade.add_argument("--timezone", metavar="ZONE", help="the deadlines' zone, as Europe/Berlin")
    grade.add_argument(
        "--fill-in", metavar="FILE", help="write the scores to a file for the school's system"
    )
    grade.add_argument("--replace", action="store_true", help="let --fill-in overwrite other marks")
    grade.add_argument("--by-exercise", action="store_true", help="add a column for each exercise")
    grade.add_argument("--feedback", metavar="FOLDER", help="write each student's feedback here")
    grade.add_argument(
        "--record", metavar="FILE", help="where your marks are kept (class-record.sqlite)"
    )
    grade.add_argument("--ask", action="store_true", help="ask about each doubtful name")
    grade.add_argument("--hide-names", action="store_true", help="leave names out of the report")
    grade.add_argument("--watch", action="store_true", help="update the files as new sheets arrive")
    class_options.add_to(grade)
    grade.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from hexwidgets.lessons.classroom.gradebook import kind_for

    outputs = list(map(as_path, options.output or ["gradebook.csv", "gradebook.html"]))
    for file in outputs:
        check_not_shared(file, Path(options.folder).expanduser())
        with suppress(FileInUse):  # That is said at the end, when the others have been written.
            check_writable(file, kind_for(file))
    if (options.column or options.replace) and not options.fill_in:
        raise ValueError(f"--{'column' if options.column else 'replace'} needs --fill-in")
    book = _open(options)
    for written, student in (_pair("--match", text) for text in options.match):
        book.match(written, student or None)
    if options.ask:
        _ask(book)
    print(book)
    if not (book.lessons or book.unmatched or options.watch):
        raise ValueError(f"there is no results sheet in {options.folder!r}, so nothing was written")
    if options.lesson and not (
        options.watch or book.unmatched or any(lesson.grades for lesson in book.lessons.values())
    ):
        raise ValueError(f"no sheet is for {' or '.join(options.lesson)}, so nothing was written")
    if book.unmatched:
        print('To settle those, add --ask or --match "NAME OR FILE=STUDENT". It is remembered.')
    notes, in_use = _write(book, outputs, options)
    _say(*notes)
    if options.watch:
        in_use = _watch(book, outputs, options, in_use)
    if in_use:
        raise FileInUse(in_use)
    return 0


def _open(options: argparse.Namespace) -> "Gradebook":
    from hexwidgets import lessons

    how = class_options.chosen(options)
    for_the_list = [name for name in how if name != "encoding"]  # That is for the sheets too.
    if options.students is None and (for_the_list or options.fill_in):
        option = next(iter(for_the_list), "fill_in").replace("_", "-")
        raise ValueError(f"--{option} needs --students")
    due = dict(_pair("--due", text if "=" in text else f"={text}") for text in options.due)
    how |= {"timezone": options.timezone, "lessons": options.lesson, "record": options.record}
    book = lessons.Gradebook(options.folder, options.students, due=due, **how)
    if book.class_list:
        _say(book.class_list.report)
    return book


def _say(*lines: str) -> None:
    from hexwidgets.lessons.classroom.findings import for_terminal

    print(*map(for_terminal, lines), sep="\n", flush=True)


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
        _say(f"{sheet.file} is signed {sheet.student!r}. Whose is it?")
        _say(*(f"  {key}  {label}" for key, label in choices.items()))
        try:
            reply = input("A number, n for nobody's, or Enter to leave it: ").strip().lower()
        except EOFError:
            return
        if reply in (*choices, "n"):
            book.match(sheet, choices.get(reply))


def _write(
    book: "Gradebook", outputs: list[Path], options: argparse.Namespace
) -> tuple[list[str], list[Path]]:
    """Write what can be written. Return what to say, and the files that are open elsewhere."""
    from hexwidgets.lessons.classroom.gradebook import kind_for
    from hexwidgets.lessons.classroom.report import CLASS_REPORT, Report

    notes, written = [], []
    in_use: list[Path] = []
    tables = [file for file in outputs if kind_for(file) is not CLASS_REPORT]
    for file in tables:
        with suppress(FileInUse):  # Saving it will fail too.
            book.take_marks_from(file)
    if options.fill_in:
        columns = dict(_pair("--column", text) for text in options.column)
        with noting_in_use(in_use):
            notes = book.fill_in(options.fill_in, columns, replace=options.replace)
            written.append(options.fill_in)
    for file in outputs:
        with noting_in_use(in_use):
            if file in tables:
                book.save(file, by_exercise=options.by_exercise)
            else:
                Report(book, options.hide_names).save(file, reloading=options.watch)
            written.append(str(file))
    if options.feedback:
        with noting_in_use(in_use):
            pages = count_of(len(book.save_feedback(options.feedback)), "page")
            written.append(f"{pages} in {options.feedback}")
    return [*notes, f"Wrote {', '.join(written) or 'nothing'}"], in_use


def _watch(
    book: "Gradebook", outputs: list[Path], options: argparse.Namespace, in_use: list[Path]
) -> list[Path]:
    """Keep the files up to date until Ctrl+C. Return those that are then open elsewhere."""
    print("Watching the folder. The report reloads by itself, and Ctrl+C stops.", flush=True)
    trouble = ""
    try:
        while True:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
            try:
                if book.refresh() or trouble or in_use:
                    _, in_use = _write(book, outputs, options)
                problem = str(FileInUse(in_use)) if in_use else ""
            except (OSError, ValueError) as error:
                problem = str(error)
            if problem != trouble:
                _say(f"hexwidgets: {problem}. Still watching." if problem else "All is up to date.")
            trouble = problem
    except KeyboardInterrupt:
        options.watch = False  # So that the report stops reloading.
        return _write(book, outputs, options)[1]
