"""`hexwidgets play`: the arcade, in Voilà."""

import argparse
import os

from hexwidgets._common.checks import one_of
from hexwidgets._common.folder import SharedFolder
from hexwidgets.cli import serving
from hexwidgets.games import spec_names


def add_to(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    play = commands.add_parser(
        "play",
        help="open the games in a browser",
        description="Open the arcade at an address with a secret token. Without --share, only "
        "this computer can reach it.",
        epilog="Other options go to Voila, such as --port 9000 or --no-browser.",
    )
    play.add_argument("game", nargs="?", help=f"the game to show first: {', '.join(spec_names())}")
    play.add_argument(
        "--share",
        action="store_true",
        help="let other devices on your network play, and print the address and a QR code",
    )
    play.add_argument(
        "--visitors", metavar="N", help="how many pages other devices may have open (30)"
    )
    play.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    serving.require("voila")
    if "--share" in options.words:
        serving.require("segno")
    from hexwidgets.cli.arcade_server import ArcadeServer

    # An option that is also an alias, as --token is, may take a value.
    flags = ArcadeServer.flags.keys() - ArcadeServer.aliases.keys()
    game, server_options = serving.take_name(options.words, flags)
    if game is not None:
        os.environ["HEXWIDGETS_GAME"] = one_of("game", game, spec_names())
    if tables := os.environ.get("HEXWIDGETS_TABLES"):  # Before we leave the folder it starts from.
        os.environ["HEXWIDGETS_TABLES"] = str(SharedFolder(tables).path)
    serving.enter(serving.notebooks())
    ArcadeServer.launch_instance(["arcade.ipynb", *server_options])
    return 0
