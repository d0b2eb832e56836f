"""The built-in games, and the registry of their specs. Each game is one folder."""

from importlib import import_module
from typing import Any

from hexwidgets._common.checks import check_kind, short_repr
from hexwidgets._common.files import FilePath
from hexwidgets.engine import BadSave, Game, Save, Setup
from hexwidgets.games.spec import CODE_NUMBERS, GameSpec
from hexwidgets.model.setup import Start

__all__ = ["load"]

# Each spec by its name in lower case or, so that a game is imported only when it is needed, the
# module whose `SPEC` it is.
_registry: dict[str, GameSpec | str] = {
    "unscramble": "hexwidgets.games.unscramble.spec",
    "stack": "hexwidgets.games.stack.spec",
    "vertex": "hexwidgets.games.vertex.spec",
    "vertex puzzle": "hexwidgets.games.vertex.puzzles.spec",
}


def register(spec: GameSpec) -> None:
    """Add a game to the arcade, `load` and tournaments, for as long as this Python runs."""
    check_kind("spec", spec, GameSpec, "an instance of a GameSpec class")
    if spec.name.lower() in _registry:
        raise ValueError(f"there is already a game called {spec.name!r}")
    if (saved_as := spec.new().setup.name) != spec.name:
        raise ValueError(f"its saves call this game {saved_as!r}, so its spec must have that name")
    taken = {number for other in all_specs() for number in other.code_layouts}
    free = [number for number in CODE_NUMBERS if number not in taken]
    if not spec.code_layouts or not all(number in free for number in spec.code_layouts):
        raise ValueError(f"{spec.name} needs code_layouts whose numbers are free: {free}")
    _registry[spec.name.lower()] = spec


def spec_names() -> list[str]:
    """The names of all games and variants, in lower case. This imports none of them."""
    return list(_registry)


def find_spec(name: str) -> GameSpec | None:
    """The spec with this name, in capitals or not."""
    found = _registry.get(name.lower())
    return import_module(found).SPEC if isinstance(found, str) else found


def get_spec(name: str) -> GameSpec:
    """The spec with this name. Raises `ValueError` if there is none."""
    if (spec := find_spec(name)) is None:
        raise ValueError(f"there is no game called {short_repr(name)}")
    return spec


def all_specs() -> list[GameSpec]:
    """The specs of all games and variants."""
    return [get_spec(name) for name in _registry]


def main_specs() -> dict[str, GameSpec]:
    """The specs that are not variants, by name. Each has a card and a daily in the arcade."""
    return {spec.name: spec for spec in all_specs() if not spec.variant_of}


def main_spec(spec: GameSpec) -> GameSpec:
    """The game that `spec` is a variant of, or else `spec` itself."""
    return get_spec(spec.variant_of) if spec.variant_of else spec


def spec_of(setup: Setup[Any]) -> GameSpec | None:
    """The spec of the game that this sets up; None for a user's own game, whatever its name."""
    spec = find_spec(setup.name)
    return spec if spec and isinstance(setup, spec.setup_class) else None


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
    spec = find_spec(save.game)
    setup = spec.read_setup(save, options.pop("opponent", None)) if spec else None
    if spec is None or setup is None:
        what = (
            "deal: load(path, deal)"
            if "seed" in save.start
            else "starting state: load(path, start)"
        )
        raise BadSave(
            f"{short_repr(save.game)} is not a built-in game; if it is your own, pass its {what}"
        )
    return spec.game_class(setup, save=save, **options)
