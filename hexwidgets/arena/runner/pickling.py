"""Pickles of functions, rules and positions, even of those defined in a notebook."""

import io
import linecache
import marshal
import pickle
import random
import sys
import threading
from functools import cached_property, lru_cache, partial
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
    """A pickler that copies what the other process could not import, and names the rest."""

    def __init__(self) -> None:
        self._file = io.BytesIO()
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


def pack(value: object) -> bytes:
    """A pickle with a copy of whatever another process could not import."""
    return _ValuePickler().pack(value)


class StatePickler:
    """Pickles the positions of one game. The game's classes are sent only once, in `example`."""

    def __init__(self, state: object) -> None:
        pickler = _ValuePickler()
        pickler.pack(state)
        classes = [each for each in pickler.classes if not _is_installed(each)]
        self.example = pack((classes, state))
        self._numbers = {each: number for number, each in enumerate(classes)}

    def pack(self, state: object) -> bytes:
        file = io.BytesIO()
        pickler = _QuickPickler(file, pickle.HIGHEST_PROTOCOL)
        pickler.numbers = self._numbers
        try:
            pickler.dump(state)
        except pickle.PicklingError:
            return pack(state)
        return file.getvalue()


class _QuickPickler(pickle.Pickler):
    """A fast pickler for positions, which writes a number in place of each of a game's classes."""

    numbers: dict[type, int]

    def reducer_override(self, value: Any) -> Any:
        if type(value) is Hex:  # Most of a position, and slow by the usual route.
            return tuple.__new__, (Hex, value[:])
        if isinstance(value, type) and value in self.numbers:
            return _class_numbered, (self.numbers[value],)
        if isinstance(value, type | FunctionType) and not _is_installed(value):
            raise pickle.PicklingError("the other process may not have this")
        return NotImplemented


def register_classes(example: bytes) -> None:
    """In a bot's process, load the classes that a `StatePickler` refers to by number."""
    _classes[:] = pickle.loads(example)[0]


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


def _is_installed(value: Any) -> bool:
    module = sys.modules.get(value.__module__)
    return module is not None and "<" not in value.__qualname__ and is_installed(module)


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
    parts = module.__name__.split(".")
    folders = None
    spec = None
    for count in range(1, len(parts) + 1):
        name = ".".join(parts[:count])
        found = (finder.find_spec(name, folders) for finder in sys.meta_path)
        if (spec := next(filter(None, found), None)) is None:
            return False
        folders = list(spec.submodule_search_locations or ())
    return spec is not None and spec.origin == getattr(module, "__file__", "")
