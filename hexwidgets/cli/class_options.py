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
        "--name-columns", metavar="COLUMNS", help="headings or letters, given name first: B,A"
    )
    group.add_argument("--id-column", metavar="COLUMN", help="what tells namesakes apart")
    group.add_argument("--encoding", help="of any file that is not UTF-8, such as cp1252")
    group.add_argument("--sheet", help="which sheet of a spreadsheet")


def chosen(options: argparse.Namespace) -> dict[str, Any]:
    """Return the options that were typed, as keywords for `ClassList.read`."""
    return {name: value for name, value in vars(options).items() if name in NAMES}
