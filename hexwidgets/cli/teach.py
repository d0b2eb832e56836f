"""`hexwidgets teach`: lessons for a class that has only browsers."""

import argparse
from pathlib import Path

from hexwidgets.cli import serving


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    teach = commands.add_parser(
        "teach",
        help="teach a class that has only browsers, from a page on this computer",
        description="Open the teacher's page, where you add classes, run lessons and mark them. "
        "Without --share, only this computer can connect.",
        epilog="Other options go to Voila, such as --port 9000 or --no-browser.",
    )
    teach.add_argument("folder", nargs="?", help="where your classes are kept (classes)")
    teach.add_argument("--share", action="store_true", help="let students' devices connect")
    teach.add_argument("--students", metavar="N", help="how many students may work at once (35)")
    teach.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    serving.require("voila")
    serving.require("segno")
    from hexwidgets.cli.teach_server import TeachServer

    flags = TeachServer.flags.keys() - TeachServer.aliases.keys()
    folder, server_options = serving.take_name(options.words, flags)
    TeachServer.launch_instance(server_options, folder=str(Path(folder or "classes").expanduser()))
    return 0
