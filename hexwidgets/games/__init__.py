"""The built-in games. Each is one folder, and one line in `GAMES`."""

from importlib import import_module
from typing import Any

from hexwidgets._checks import shown
from hexwidgets._files import FilePath
from hexwidgets.engine import BadSave, Game, State
from hexwidgets.model.saves import Save, blaming_the_file

__all__ = ["GAMES", "load"]

# Folder and title. Each folder has `new()`, a `Setup` class whose
# `from_data` is a class method, and a `Game` class.
GAMES = {
    "unscramble": "Hex Tile Unscramble",
    "stack": "Hexa Stack 10",
    "vertex": "Vertex",
}


def load(path: FilePath | bytes, start: State | None = None, **options: Any) -> Game:
    """Open a saved game by replaying its moves. Raises `BadSave` if that cannot be done.

    For a game of your own, pass its starting state, and any `options` that you gave to `Game`.
    For Vertex against a function, pass it as `opponent`.
    """
    save = Save.read(path)
    if start is not None:
        return Game(start, save=save, **options)
    if others := options.keys() - {"opponent"}:
        raise TypeError(f"{', '.join(others)} can be given only with a starting state")
    if save.game.lower() not in GAMES or "fingerprint" in save.start:
        raise BadSave(
            f"{shown(save.game)} is not a built-in game; if it is your own, pass its starting "
            "state: load(path, start)"
        )
    module = import_module(f"{__name__}.{save.game.lower()}")  # Only a name in the table.
    with blaming_the_file():
        setup = module.Setup.from_data(save.options, save.start, options.get("opponent"))
    game: Game = module.Game(setup, save=save)
    return game
