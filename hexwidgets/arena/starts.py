"""Turns a tournament's game, in any of its forms, into each round's start and opening."""

import importlib.util
import inspect
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from hexwidgets import games
from hexwidgets._common.checks import short_repr
from hexwidgets.arena import reasons
from hexwidgets.arena.scripts import read_source, run_source
from hexwidgets.engine import Chance, Game, GameModel, Setup, State, move_text
from hexwidgets.model.fingerprint import fingerprint
from hexwidgets.model.seats import has_winner, seat_count, turn_of
from hexwidgets.model.setup import Deal

_NAMES_IN_A_FILE = ("game", "deal", "start", "new")
_USUAL_OPENING = 2


@dataclass(frozen=True)
class Round:
    """The start that all bots share in one round: a set-up, and the moves made for them."""

    setup: Setup
    opening: tuple[str, ...]


class Source:
    """A tournament's game, given as a name, a file, a state, a `Game` or a function.

    `game` is the `Game` that was given or made, if any, for the sake of its view.
    """

    def __init__(self, start: Any, seed: int) -> None:
        if isinstance(start, str | os.PathLike):
            start = _named(start)
        if isinstance(start, ModuleType):
            start = _game_in(start)
        if isinstance(start, type) and issubclass(start, State):
            start = _instance_of(start)
        self._deal = _by_seed(start) if _is_function(start) else None
        if self._deal:
            start = self._deal(seed)
        elif _is_function(start):
            start = start()
        if not isinstance(start, State | Setup | GameModel):
            raise TypeError(
                "the game must be a state, a Game, or a function from a seed to either, "
                f"not {short_repr(start)}"
            )
        self.game = start if isinstance(start, Game) else None
        self._given = start.setup if isinstance(start, GameModel) else start
        _check(self.setup(seed))

    def setup(self, seed: int) -> Setup:
        """The set-up that a seed deals."""
        start = self._deal(seed) if self._deal else self._given
        if isinstance(start, State):
            if built_in := _built_in_setup(start):
                return built_in
            return Deal(self._deal, seed) if self._deal else Setup(start)
        if isinstance(start, GameModel):
            return start.setup
        setup: Setup = start
        return setup if self._deal or setup.prepared else setup.again(seed)

    def rounds(self, count: int, seed: int, opening: int | None) -> list[Round]:
        """The rounds from `seed` on, each with `opening` random moves.

        By default, only a game for two that always starts alike gets any.
        """
        is_solo = seat_count(self.setup(seed).start) == 1
        rounds = []
        is_dealt = len({fingerprint(self.setup(seed + more).start) for more in range(8)}) > 1
        for number in range(seed, seed + count):
            setup, chance = self.setup(number), Chance(number).stream(2**32)
            length = opening
            if length is None and (is_dealt or is_solo):
                length = 0
            elif length is None:
                # At most a quarter of a game, so that a short one is still the bots' own.
                _, choices = _random_moves(setup.start, 4 * _USUAL_OPENING, chance)
                length = choices // 4
            moves, _ = _random_moves(setup.start, length, chance)
            rounds.append(Round(setup, moves))
        return rounds


def _random_moves(state: State, choices: int, chance: Chance) -> tuple[tuple[str, ...], int]:
    """Random moves that do not end the game, and how many of them were not forced."""
    texts: list[str] = []
    made = 0
    while made < choices and len(texts) < 10 * choices:
        moves = sorted(state.legal_moves(), key=move_text)
        is_choice = len(moves) > 1
        following = None
        while moves and (following is None or following.over):
            index, chance = chance.below(len(moves))
            move = moves.pop(index)
            following = state.after(move)
        if following is None or following.over:
            break
        texts.append(move_text(move))
        state = following
        if is_choice:
            made += 1
    return tuple(texts), made


def _check(setup: Setup) -> None:
    """Refuse a game that bots cannot play, or be ranked at."""
    start, name = setup.start, setup.name
    if setup.opponent is not None:
        raise ValueError("the bots play every side, so give the game without an opponent")
    if (seats := seat_count(start)) > 2:
        raise ValueError(f"a tournament is for one seat or two, and {name} has {seats}")
    if turn_of(start) is None:
        raise TypeError(f"to be played by bots, {name} needs a turn of 0 or 1")
    if not has_winner(start) and not hasattr(start, "score"):
        raise TypeError(f"to rank the bots, the state of {name} needs a `winner` or a `score`")
    if start.over:
        raise ValueError(f"this game of {name} is over before the first move")


def _is_function(start: Any) -> bool:
    return callable(start) and not isinstance(start, State)


def _by_seed(function: Callable[..., Any]) -> Callable[[int], Any] | None:
    """A function that calls `function` with a seed; None if it takes no argument."""
    signature = inspect.signature(function)
    seed = signature.parameters.get("seed")
    if seed is not None and seed.kind is not seed.POSITIONAL_ONLY:
        return partial(_with_seed, function)
    with suppress(TypeError):
        signature.bind(0)
        return function
    return None


def _with_seed(function: Callable[..., Any], seed: int) -> Any:
    return function(seed=seed)


def _instance_of(kind: type[State]) -> State:
    try:
        inspect.signature(kind).bind()
    except TypeError as error:
        raise TypeError(f"give the starting state, {kind.__name__}(...): {error}") from None
    return kind()


def built_in_name(value: object) -> str:
    """The name of the built-in game that a position belongs to; empty if none."""
    module = type(value).__module__
    return module.split(".")[2] if module.startswith("hexwidgets.games.") else ""


def _built_in_setup(start: State) -> Setup | None:
    """The set-up behind a bare position of a built-in game, so that `load` opens its saves."""
    spec = games.find_spec(built_in_name(start))
    with suppress(ValueError):
        if spec and (setup := spec.setup_from_state(start)) and setup.start == start:
            return setup
    return None


def _named(name: "str | os.PathLike[str]") -> Callable[..., Game] | ModuleType:
    """The `new` of the game with this name, or else the module in this file."""
    if isinstance(name, str) and (game := games.find_spec(name.strip())):
        return game.new
    file = Path(name).expanduser().absolute()
    if not file.is_file():
        names = " or ".join(each.name for each in games.all_specs() if each.has_tournaments)
        raise FileNotFoundError(f"{str(name)!r} is not {names}, nor a file with a game")
    # Under its own name, if that is free, so that a bot which imports it gets the same classes.
    taken = sys.modules.get(file.stem)
    if taken is None and file.stem.isidentifier():
        spec = importlib.util.find_spec(file.stem)
        is_free = spec is None or spec.origin == str(file)
    else:
        is_free = getattr(taken, "__file__", None) == str(file)
    try:
        return run_source(read_source(file), str(file), file.stem if is_free else "__game__")
    except (Exception, SystemExit) as error:
        raise ValueError(f"{file.name} {reasons.for_error(error)}") from error


def _game_in(module: ModuleType) -> Any:
    """The game that a module defines, in any of its forms."""
    if module.__name__.startswith("hexwidgets.games."):
        return module.new
    members = vars(module)
    for name in _NAMES_IN_A_FILE:
        found = members.get(name, members.get(name.upper()))
        if isinstance(found, State | GameModel) or callable(found):
            return found
    classes = [
        each
        for each in members.values()
        if isinstance(each, type) and issubclass(each, State) and not inspect.isabstract(each)
    ]
    if len(classes) != 1:
        raise ValueError(
            f"{Path(module.__file__ or module.__name__).name} must define `start`, a state; "
            f"`deal(seed)`; `game`; or just one State class (it has {len(classes)})"
        )
    return classes[0]
