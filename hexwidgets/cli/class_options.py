"""The options for reading a class list, which every command with `--students` has."""

import argparse
from typing import Any

NAMES = "name_columns", "id_column", "encoding", "sheet"


def add_to(command: argparse.ArgumentParser) -> None:
    """Add the options to a command."""
    group = command.add_argument_group(
        "if the class list is unclear", argument_default=argparse.SUPPRESS
    )
    group.add_argument(
        "--name-columns", metavar="COLUMNS", help="the names' columns, first name first, as B,A"
    )
    group.add_argument("--id-column", metavar="COLUMN", help="the column with the students' IDs")
    group.add_argument(
        "--encoding", help="the encoding of files that are not UTF-8, such as cp1252"
    )
    group.add_argument("--sheet", help="the sheet of a spreadsheet that has the list")


def chosen(options: argparse.Namespace) -> dict[str, Any]:
    """Return the options that were typed, as keywords for `ClassList.read`."""
    return {name: value for name, value in vars(options).items() if name in NAMES}
