"""The save format: JSON with a game's options, start and moves. See docs/internals/saves.md."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from hexwidgets._common.checks import flag, short_repr, whole_number
from hexwidgets._common.files import FilePath, Kind, as_path, starts_like
from hexwidgets.model.errors import BadSave, IllegalMove
from hexwidgets.model.seats import read_names
from hexwidgets.model.setup import Setup
from hexwidgets.model.state import StateT
from hexwidgets.model.timeline import Timeline, work_out

FORMAT, VERSION = "hexwidgets", 1
MAX_BYTES = 16 * 2**20
MAX_DEPTH = 16
MAX_MOVES = 50_000

# Parsing 16 MB of empty lists would take hundreds of megabytes.
_MOST_BRACKETS = 8 * MAX_MOVES
_LONGEST_PATH = 1024

_starts_like_json = starts_like(r"\{")


def _is_saved_game(data: bytes) -> bool:
    try:
        parsed = json.loads(data)
    except (ValueError, RecursionError):  # A damaged save is still known by its start.
        return starts_like(r'\{\s*"format"\s*:\s*"hexwidgets"')(data)
    return isinstance(parsed, dict) and parsed.get("format") == FORMAT


SAVED_GAME = Kind("a saved game", _is_saved_game)


@dataclass(frozen=True)
class Save:
    """A save whose outer form has been checked. Its moves are checked by replaying them."""

    game: str
    options: dict[str, Any]
    start: dict[str, Any]
    moves: Sequence[str]
    undone: Sequence[str]
    assisted: bool
    quit: bool = False
    names: Sequence[str] = ()

    def __post_init__(self) -> None:
        if (count := len(self.moves) + len(self.undone)) > MAX_MOVES:
            raise BadSave(f"a save holds at most {MAX_MOVES:,} moves, and this has {count:,}")

    @classmethod
    def read(cls, source: FilePath | bytes) -> Save:
        """Read a save from a file's name, its bytes in any Unicode encoding, or its text."""
        if isinstance(source, str) and _is_content(source):
            source = source.encode(errors="replace")
        if not isinstance(source, bytes):
            with as_path(source).open("rb") as file:
                source = file.read(MAX_BYTES + 1)
        data = _parse(source)
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise BadSave("this file is JSON, but not a saved hexwidgets game")
        with blaming_the_file():
            if (version := whole_number("version", data.get("version"), 1)) > VERSION:
                raise BadSave(
                    f"this game was saved in the newer format {short_repr(version)}, and this "
                    f"hexwidgets reads up to format {VERSION}; upgrade it to open the game"
                )
            return cls(
                _field(data, "game", str).strip(),
                _field(data, "options", dict),
                _field(data, "start", dict),
                _field(data, "moves", list),
                _field(data, "undone", list) if "undone" in data else [],
                flag("assisted", data.get("assisted", False)),
                flag("quit", data.get("quit", False)),
                read_names(_field(data, "names", list) if "names" in data else []),
            )

    def check_game(self, name: str) -> None:
        """Refuse a save of any other game."""
        if self.game.lower() != name.lower():
            raise BadSave(f"this is a saved game of {short_repr(self.game)}, not of {name!r}")

    def setup_like(self, setup: Setup[StateT]) -> Setup[StateT]:
        """Rebuild the saved game's set-up, with the help of any set-up of the same game."""
        self.check_game(setup.name)
        with blaming_the_file():
            return setup.from_data(self.options, self.start, setup.opponent)

    def replay(self, setup: Setup) -> Timeline:
        """Play every move through the rules, and wind back those that were undone."""
        self.check_game(setup.name)
        texts = [*self.moves, *self.undone]
        readable = list(takewhile(lambda text: isinstance(text, str), texts))
        timeline = Timeline.fast_forwarded(setup.start, readable)
        for number, text in enumerate(texts[timeline.played :], timeline.played + 1):
            try:
                if not isinstance(text, str):
                    raise IllegalMove("A move must be text in quotes.")
                timeline.add(work_out(timeline.state, text))
            except ValueError as error:
                message = f"move {number} of this save, {short_repr(text)}, is illegal. {error}"
                raise BadSave(message) from error
        timeline.seek(len(self.moves))
        return timeline


@contextmanager
def blaming_the_file() -> Iterator[None]:
    """Turn an error about a value into one about the save that the value came from."""
    try:
        yield
    except BadSave:
        raise
    except KeyError as error:
        raise BadSave(f"this save is damaged: {error} is missing") from error
    except (ValueError, TypeError) as error:
        raise BadSave(f"this save is damaged: {error}") from error


def only_keys(data: Any, *keys: str) -> dict[str, Any]:
    """Return `data` if it has exactly these keys, and raise an error if not.

    An unknown key is refused because it may be a rule, which would otherwise be ignored.
    """
    if not isinstance(data, dict):
        raise TypeError(f"expected the keys {', '.join(keys)}, not {short_repr(data)}")
    if unknown := data.keys() - keys:
        raise ValueError(f"{short_repr(min(unknown))} is not one of {', '.join(keys)}")
    return {key: data[key] for key in keys}


def opening_lines(setup: Setup) -> str:
    """Write the part of a save that no move changes. It is first, so that autosave can reuse it."""
    options, start = setup.to_data()
    parts = {"format": FORMAT, "version": VERSION, "game": setup.name}
    lines = {**parts, "options": options, "start": start}.items()
    return "{\n" + "".join(f'  "{key}": {json.dumps(value)},\n' for key, value in lines)


def closing_lines(timeline: Timeline, assisted: bool, has_quit: bool, names: Sequence[str]) -> str:
    """Write the rest of a save: the moves, and `quit` and `names` if the game has them."""
    parts: dict[str, object] = {
        "moves": timeline.texts[: timeline.played],
        "undone": timeline.texts[timeline.played :],
        "assisted": assisted,
    }
    if has_quit:
        parts["quit"] = True
    if names:
        parts["names"] = names
    return ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in parts.items()) + "\n}\n"


def _is_content(text: str) -> bool:
    """Whether the text is a file's contents, and not a file's name."""
    if os.path.exists(text):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        return False
    body = text.lstrip("\ufeff \xa0\t\r\n")
    looks_like_json = body.startswith(("{", "[")) and not body.lower().endswith(".json")
    return looks_like_json or "\n" in body.rstrip() or len(text) > _LONGEST_PATH


def _parse(data: bytes) -> Any:
    """Parse JSON within the limits of a save."""
    if len(data) > MAX_BYTES:
        raise BadSave(f"this file is too large for a saved game: the limit is {MAX_BYTES >> 20} MB")
    if not data.strip():
        raise BadSave("this file is empty")
    if data.count(b"[") + data.count(b"{") > _MOST_BRACKETS:
        raise BadSave(f"this file has too many parts; a save holds at most {MAX_MOVES:,} moves")
    too_deep = BadSave(f"this file is nested more than {MAX_DEPTH} deep, which no save is")
    try:
        parsed = json.loads(data, object_pairs_hook=_without_repeated_keys)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        if not _starts_like_json(data):
            raise BadSave("this file is not a saved hexwidgets game") from None
        raise BadSave(f"this save is cut off or damaged: {error}") from error
    if _depth(parsed) > MAX_DEPTH:
        raise too_deep
    return parsed


def _depth(value: object) -> int:
    """Count the levels of lists and dicts in parsed JSON."""
    depth, level = 0, [value]
    while containers := [each for each in level if isinstance(each, dict | list)]:
        depth += 1
        level = []
        for each in containers:
            level += each.values() if isinstance(each, dict) else each
    return depth


def _without_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        raise ValueError("one of its keys appears twice")
    return data


def _field(data: dict[str, Any], key: str, kind: type) -> Any:
    if not isinstance(data[key], kind):
        raise TypeError(f"{key!r} must be a {kind.__name__}, not {short_repr(data[key])}")
    return data[key]
