"""A hash of a bot or of rules, which changes when they do, and not when Python restarts.

A pickle would not do: it holds the names of a notebook's cells, and sets in any order.
"""

import hashlib
import inspect
import random
import sys
from collections.abc import Callable, Iterator, Mapping, Set
from contextlib import suppress
from functools import cached_property
from numbers import Number
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy.random

from hexwidgets._common.code import global_names
from hexwidgets.arena.reasons import is_library
from hexwidgets.arena.runner.pickling import is_installed

_DEEPEST = 40


def digest(value: object, portable: bool = False) -> str:
    """A hash of a value. It covers a user's own functions and classes, and what they refer to.

    A `portable` one is of their source and not their bytecode, so another version of Python gets
    the same. It is the less exact: a comment changes it, and code with no source does not.
    """
    return _Hasher(_portable_parts if portable else _parts).digest(value, 0)


class _Hasher:
    """Hashes a value and its parts, without going round cycles."""

    def __init__(self, parts_of: Callable[[Any], list[Any]]) -> None:
        self._parts_of = parts_of
        self._code_seen: dict[object, str] = {}
        self._open: set[int] = set()

    def digest(self, value: Any, depth: int) -> str:
        if value is None or isinstance(value, str | bytes | Number):
            return _hashed(hex(value) if isinstance(value, int) else repr(value))
        if id(value) in self._open or depth > _DEEPEST:
            return ""
        is_code = isinstance(value, type | FunctionType)
        if is_code and value in self._code_seen:
            return self._code_seen[value]
        self._open.add(id(value))
        parts = [self.digest(part, depth + 1) for part in self._parts_of(value)]
        self._open.remove(id(value))
        code = _hashed(" ".join(sorted(parts) if isinstance(value, Set | Mapping) else parts))
        if is_code:
            self._code_seen[value] = code
        return code


def _parts(value: Any) -> list[Any]:
    if isinstance(value, Mapping):
        return list(value.items())
    if isinstance(value, tuple | list | Set):
        return list(value)
    if isinstance(value, CodeType):
        return [value.co_code, value.co_consts, value.co_names]
    if isinstance(value, ModuleType):
        own = {} if is_installed(value) else vars(value)
        return [value.__name__, {k: v for k, v in own.items() if not k.startswith("__")}]
    if isinstance(value, type | FunctionType):
        module = sys.modules.get(value.__module__)
        if module is not None and is_installed(module):
            return [value.__qualname__, *_captured(value)]
        return _class_parts(value) if isinstance(value, type) else _function_parts(value)
    if isinstance(value, property | cached_property | staticmethod | classmethod):
        return [getattr(value, name, None) for name in ("fget", "func", "__func__")]
    if hasattr(value, "__wrapped__"):
        return [value.__wrapped__]
    # An unseeded generator is another at each start, but the bot that holds it is the same.
    if not isinstance(value, random.Random | numpy.random.Generator | numpy.random.RandomState):
        with suppress(Exception):
            recipe = value.__reduce_ex__(4)
            return [list(each) if isinstance(each, Iterator) else each for each in recipe]
    return [type(value)]


def _portable_parts(value: Any) -> list[Any]:
    if not isinstance(value, FunctionType) or is_library(value.__code__.co_filename):
        return _parts(value)
    try:
        source = inspect.getsource(value.__code__)
    except OSError:  # Such as the `__init__` that Python writes for a dataclass.
        return [value.__name__]
    names = set(global_names(value.__code__))
    named = {name: each for name, each in value.__globals__.items() if name in names}
    return [source, value.__defaults__, value.__kwdefaults__, _captured(value), named]


def _class_parts(kind: type) -> list[Any]:
    members = {
        name: member
        for name, member in vars(kind).items()
        if not name.startswith(("__", "_abc_")) or name in ("__init__", "__call__", "__post_init__")
    }
    return [kind.__name__, kind.__bases__, members]


def _function_parts(function: FunctionType) -> list[Any]:
    scope = function.__globals__
    named = [scope[name] for name in global_names(function.__code__) if name in scope]
    defaults = function.__defaults__, function.__kwdefaults__
    return [function.__code__, defaults, _captured(function), named]


def _captured(function: Any) -> list[Any]:
    values = []
    for cell in getattr(function, "__closure__", None) or ():
        with suppress(ValueError):
            values.append(cell.cell_contents)
    return values


def _hashed(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()
