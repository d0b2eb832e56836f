"""Who gets which side of which table."""

import copy
import getpass
import hashlib
import os
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import Any, NamedTuple

from hexwidgets import games
from hexwidgets.engine import BadSave, Game
from hexwidgets.model.errors import Refusal
from hexwidgets.model.saves import Save
from hexwidgets.model.seats import seat_count, turn_of
from hexwidgets.model.setup import Start
from hexwidgets.online.codes import new_code, usual_codes
from hexwidgets.online.folder import TableFolder
from hexwidgets.online.record import GUEST, HOST, TableRecord, read_name
from hexwidgets.reading import name_key

Playable = Game[Any, Any] | Start[Any]
_NOBODY_YET = "A friend"


class Person(NamedTuple):
    """Somebody at a table. The same name from the same account or browser is the same person."""

    name: str
    key: str

    @classmethod
    def called(cls, name: str, place: str = "") -> "Person":
        name = read_name(name)
        place = place or os.environ.get("JUPYTERHUB_USER") or getpass.getuser()
        both = f"{place}\n{name_key(name)}".encode(errors="replace")
        return cls(name, hashlib.sha256(both).hexdigest()[:32])


class TablePlace(NamedTuple):
    """A side of a table, or a place to watch from: all that a `Connection` starts with."""

    folder: TableFolder
    code: str
    game: Game[Any, Any]
    record: TableRecord
    side: int | None


def place_to_start(
    folder: TableFolder, playable: Playable, person: Person, *, afresh: bool = False
) -> TablePlace:
    """A new table; or, unless `afresh`, the person's own of this game, if that is still in play."""
    game = _for_two(playable)
    save = replace(Save.read(game.to_json().encode()), undone=[], names=(), quit=False)
    usual = [] if afresh else usual_codes(f"{person.key} {game.setup.slot}")
    for code in usual:
        with suppress(Refusal, BadSave):
            records = folder.records(code)
            own = _own_record(records, person, HOST)
            if own and _is_of(own.save, game) and is_in_play(records, game):
                return TablePlace(folder, code, game, own, HOST)
    record = TableRecord(save, HOST, (person.name, _NOBODY_YET), (person.key, ""))
    for code in chain(usual, (new_code() for _ in range(1000))):
        if not folder.has(code, GUEST) and folder.claim(code, record):
            return TablePlace(folder, code, game, record, HOST)
    raise Refusal(folder.trouble("it has no code left for another table"))


def place_to_join(
    folder: TableFolder, code: str, playable: Playable | None, person: Person | None
) -> TablePlace:
    """The person's own side; or else the free one; or else a place to watch from."""
    if code not in folder.tidy():
        raise folder.no_table(code)
    records = folder.records(code)
    first = next(iter(records.values()))
    game = _game_of(first, code, playable)  # Before any claim: without the rules, take no seat.
    if person is None:
        return TablePlace(folder, code, game, first, None)
    for side in HOST, GUEST:
        if own := _own_record(records, person, side):
            return TablePlace(folder, code, game, own, side)
    if not first.keys[GUEST]:
        if first.requests.left:
            raise Refusal(f"{first.name} has left table {code}. Ask for a new code.")
        names, keys = (first.name, person.name), (first.keys[HOST], person.key)
        own = replace(first.for_the_other_side(), names=names, keys=keys)
        if folder.claim(code, own):
            return TablePlace(folder, code, game, own, GUEST)
    return TablePlace(folder, code, game, first, None)


def is_in_play(records: dict[int, TableRecord], game: Game[Any, Any]) -> bool:
    """Whether nobody has left a table of this game, and its game has not ended."""
    if any(record.requests.left for record in records.values()):
        return False
    latest = max(records.values(), key=lambda record: (record.progress, record.resigned))
    state = latest.save.replay(latest.save.setup_like(game.setup)).state
    return not (latest.resigned or state.over)


def _own_record(records: dict[int, TableRecord], person: Person, side: int) -> TableRecord | None:
    """The person's record of this side. If its file is lost, the other side's has the game too."""
    for record in sorted(records.values(), key=lambda record: record.side != side):
        if record.keys[side] == person.key:
            return record if record.side == side else record.for_the_other_side()
    return None


def _is_of(save: Save, game: Game[Any, Any]) -> bool:
    """Whether it is this game with these options, whatever the deal."""
    setup = save.setup_like(game.setup)
    return (setup.slot, setup.options) == (game.setup.slot, game.setup.options)


def _game_of(record: TableRecord, code: str, playable: Playable | None) -> Game[Any, Any]:
    if playable is None and record.save.game not in games.spec_names():
        raise Refusal(
            f"Table {code} plays {record.save.game!r:.60}, which is not built in. Its rules do "
            "not travel: in a notebook, run the same class and pass it as game=."
        )
    try:
        game = games.load(record.to_bytes()) if playable is None else _for_two(playable)
        game.open(record.to_bytes())
    except BadSave as error:
        raise Refusal(f"Table {code} cannot be opened: {str(error).rstrip('.')}.") from error
    return _for_two(game)


def _for_two(playable: Playable) -> Game[Any, Any]:
    """The table's own copy of a game for two people, so that no other board can move in it."""
    game = copy.copy(playable) if isinstance(playable, Game) else Game(playable)
    start, name = game.setup.start, game.setup.name
    if seat_count(start) != 2 or turn_of(start) is None:
        raise Refusal(f"A table is for two seats, so {name} needs a `turn` that is 0 or 1.")
    if len(game.table.people) != 2:
        raise Refusal("A table is for two people. Leave out the game's opponent or players.")
    game.players_given = None  # The table gives the names.
    return game
