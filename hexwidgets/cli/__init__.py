"""The `hexwidgets` command. Each of its commands is a file with `add_to` and `run`."""

import argparse
import io
import sys
from collections.abc import Sequence

from hexwidgets import __version__
from hexwidgets.cli import grade, hand_out, lab, play, refresh, teach, tournament, worksheet
from hexwidgets.reading import visible

_INTERRUPTED = 130  # What shells report after Ctrl+C.


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    options = _parse(list(sys.argv[1:] if arguments is None else arguments))
    if isinstance(sys.stdout, io.TextIOWrapper):  # Not every console can show every name.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return int(options.run(options))
    except (ValueError, OSError) as error:
        print(f"hexwidgets: {visible(str(error))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser("hexwidgets", description="Hex games and lessons for Jupyter.")
    parser.add_argument("--version", action="version", version=f"hexwidgets {__version__}")
    commands = parser.add_subparsers(required=True, metavar="command")
    for command in lab, play, teach, worksheet, hand_out, grade, tournament, refresh:
        command.add_to(commands)
    if arguments[:1] in (["lab"], ["play"], ["teach"]) and not {"-h", "--help"} & set(arguments):
        # These sort out their own words: argparse would take the 9000 of `--port 9000` for a name.
        return parser.parse_args(arguments[:1], argparse.Namespace(words=arguments[1:]))
    return parser.parse_args(arguments)
