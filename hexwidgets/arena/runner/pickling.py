"""Pickles of functions, rules and positions, even of those defined in a notebook."""

import io
import linecache
import marshal
import pickle
import random
import sys
import threading
from collections.abc import Sequence
from functools import cached_property, lru_cache, partial
from importlib.machinery import PathFinder
from types import CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle

from hexwidgets.arena.reasons import is_library
from hexwidgets.grid import Hex
from hexwidgets.players import Random

_CachedFunction: Any = type(lru_cache(len))
# cloudpickle keeps one list of the modules to copy, for all its users.
_registry_lock = threading.RLock()
# In a bot's process: the classes of the game, in the order in which the judge numbers them.
_classes: list[type] = []


class _ValuePickler(cloudpickle.Pickler):  # type: ignore[misc]
    """A pickler that copies what the other process could not import, and names the rest.

    For a class in `known`, which the other process has already, it writes only its number.
    """

    def __init__(self, known: Sequence[type] = ()) -> None:
        self._file, self._known = io.BytesIO(), known
        self._copied: list[ModuleType] = []
        self.classes: list[type] = []
        super().__init__(self._file)

    def pack(self, value: object) -> bytes:
        with _registry_lock:
            try:
                self.dump(value)
            finally:
                for module in self._copied:
                    cloudpickle.unregister_pickle_by_value(module)
        return self._file.getvalue()

    def reducer_override(self, value: Any) -> Any:
        if type(value) is Hex:  # Most of a position, and slow by the usual route.
            return tuple.__new__, (Hex, value[:])
        if isinstance(value, type) and value in self._known:
            return _class_numbered, (self._known.index(value),)
        if type(value) is Random and value.seed is None:  # A copy would repeat itself every game.
            return partial, (_any_move,)
        if isinstance(value, CodeType):  # cloudpickle drops what a forfeit's reason quotes.
            return _code_with_lines, (marshal.dumps(value), linecache.getlines(value.co_filename))
        # cloudpickle cannot copy either of these, and a search in a notebook often has them.
        if isinstance(value, cached_property):
            return cached_property, (value.func,), {"attrname": value.attrname}
        if isinstance(value, _CachedFunction) and not _can_be_named(value):
            return _cached, (value.__wrapped__, value.cache_parameters())
        if isinstance(value, type):
            self.classes.append(value)
        if isinstance(value, type | FunctionType):
            module = sys.modules.get(value.__module__)
            listed = cloudpickle.list_registry_pickle_by_value()
            if module and module.__name__ not in listed and not _is_importable(module):
                cloudpickle.register_pickle_by_value(module)
                self._copied.append(module)
        return super().reducer_override(value)


def pack(value: object, known: Sequence[type] = ()) -> bytes:
    """A pickle with a copy of whatever another process could not import, or does not know."""
    return _ValuePickler(known).pack(value)


def classes_in(state: object) -> list[type]:
    """The classes of a position. They are sent to a bot once, and not with every move."""
    pickler = _ValuePickler()
    try:
        pickler.pack(state)
    except (pickle.PicklingError, TypeError) as error:
        raise TypeError(f"{type(state).__name__} cannot be sent to a bot: {error}") from error
    return pickler.classes


def register_classes(packed: bytes) -> None:
    """In a bot's process, load the classes that positions will refer to by number."""
    _classes[:] = pickle.loads(packed)


def _cached(function: Any, parameters: dict[str, Any]) -> Any:
    return lru_cache(**parameters)(function)


def _any_move(state: Any) -> Any:
    return random.choice(state.legal_moves())


def _code_with_lines(data: bytes, lines: list[str]) -> CodeType:
    code: CodeType = marshal.loads(data)
    linecache.cache.setdefault(code.co_filename, (0, None, lines, code.co_filename))
    return code


def _class_numbered(number: int) -> type:
    return _classes[number]


def _can_be_named(function: Any) -> bool:
    module = sys.modules.get(function.__module__)
    if module is None or module.__name__ == "__main__" or "<" in function.__qualname__:
        return False
    return _is_importable(module)


def is_installed(module: ModuleType) -> bool:
    """Whether a module is a library, and not a user's own code."""
    if module.__name__ == "__main__":
        return False
    if module.__name__.partition(".")[0] in sys.builtin_module_names:
        return True
    return is_library(getattr(module, "__file__", None) or "")


def _is_importable(module: ModuleType) -> bool:
    """Whether a new Python with our path would find this same file under its name."""
    if module.__name__ == "__main__" or is_installed(module):
        return True  # cloudpickle knows that it must copy from the first.
    package, dot, _ = module.__name__.partition(".")
    spec = PathFinder.find_spec(package)
    return spec is not None and (bool(dot) or spec.origin == getattr(module, "__file__", ""))
