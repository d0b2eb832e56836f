"""The built-in games. Each is one folder, and one line in `GAMES`."""

from importlib import import_module
from typing import Any

from hexwidgets._common.checks import short_repr
from hexwidgets._common.files import FilePath
from hexwidgets.engine import BadSave, Game
from hexwidgets.model.saves import Save, blaming_the_file
from hexwidgets.model.setup import Start

__all__ = ["GAMES", "load"]

# Folder and title. Each folder has `new()`, a `Setup` class whose
# `from_data` is a class method, and a `Game` class.
GAMES = {
    "unscramble": "Hex Tile Unscramble",
    "stack": "Hexa Stack 10",
    "vertex": "Vertex",
}
# What a save calls its game, and the package that opens it.
_PACKAGES = {name: name for name in GAMES} | {"vertex puzzle": "vertex.puzzles"}


def load(path: FilePath | bytes, start: Start[Any] | None = None, **options: Any) -> Game:
    """Open a saved game by replaying its moves. Raises `BadSave` if that cannot be done.

    For a game of your own, pass its starting state or its deal, and any `options` that you gave
    to `Game`. A built-in game takes the functions that it had: `opponent`, `players`, `adviser`.
    """
    save = Save.read(path)
    if start is not None:
        return Game(start, save=save, **options)
    if others := options.keys() - {"opponent", "players", "adviser"}:
        raise TypeError(f"{', '.join(others)} can be given only with a starting state")
    if save.game.lower() not in _PACKAGES or "fingerprint" in save.start:
        what = (
            "deal: load(path, deal)"
            if "seed" in save.start
            else "starting state: load(path, start)"
        )
        raise BadSave(
            f"{short_repr(save.game)} is not a built-in game; if it is your own, pass its {what}"
        )
    module = import_module(f"{__name__}.{_PACKAGES[save.game.lower()]}")
    with blaming_the_file():
        setup = module.Setup.from_data(save.options, save.start, options.pop("opponent", None))
    game: Game = module.Game(setup, save=save, **options)
    return game
