"""`TableRecord`: one player's file of a table, and what the other player accepts from it.

Each player's file is trusted only for that player's moves and requests.
"""

import json
from dataclasses import asdict, dataclass, field, replace
from itertools import takewhile
from typing import Any, Self

from hexwidgets._common.checks import flag, short_repr, whole_number
from hexwidgets.model import saves
from hexwidgets.model.chance import Chance
from hexwidgets.model.errors import BadSave, Refusal
from hexwidgets.model.saves import Save
from hexwidgets.model.seats import turn_of
from hexwidgets.model.setup import Setup
from hexwidgets.reading import tidy_name

HOST, GUEST = 0, 1
VERSION = 1
LONGEST_NAME = 40


@dataclass(frozen=True)
class Requests:
    """One side's open requests. The other side accepts one by doing what it asks."""

    # The number of moves to go back to, and how often this side has asked and has said no.
    undo: int | None = None
    asked: int = 0
    refused: int = 0
    again: bool = False
    left: bool = False


@dataclass(frozen=True)
class TableRecord:
    """The table as one side knows it.

    On disk it is a saved game with one more key, "table". The host is side 0.

    `names`, `keys` and `resigned` go by side, not by seat. A key tells who may come back to a
    side, and is empty while nobody has joined. The screen with the highest `sitting` has the side,
    and counts up `beat` to show that somebody is there.
    """

    save: Save
    side: int
    names: tuple[str, ...]
    keys: tuple[str, ...]
    round: int = 0
    takebacks: int = 0
    resigned: tuple[int, ...] = ()
    requests: Requests = Requests()
    sitting: int = field(default=0, compare=False)
    beat: int = field(default=0, compare=False)

    @property
    def seat(self) -> int:
        """The host has the first seat in the first round, and then they alternate."""
        return (self.side + self.round) % 2

    @property
    def name(self) -> str:
        return self.names[self.side]

    @property
    def moves(self) -> list[str]:
        return list(self.save.moves)

    @property
    def progress(self) -> tuple[int, int, int]:
        """How far the game has got. It grows with everything that happens, even an undo."""
        return self.round, self.takebacks, len(self.moves)

    @property
    def game(self) -> Save:
        """The save, with the names in the order of the seats."""
        return replace(self.save, names=self.names[::-1] if self.round % 2 else self.names)

    def with_moves(self, moves: list[str]) -> Self:
        return replace(self, save=replace(self.save, moves=moves))

    def requesting(self, **requests: Any) -> Self:
        return replace(self, requests=replace(self.requests, **requests))

    def taken_back(self, count: int) -> Self:
        earlier = self.with_moves(self.moves[:count]).requesting(undo=None)
        return replace(earlier, takebacks=self.takebacks + 1)

    def next_round(self, setup: Setup) -> Self:
        """The record of the next game. Both sides work out the same deal, so neither waits."""
        if setup.seed is not None and not setup.prepared:
            setup = setup.again(Chance(setup.seed).below(1_000_000)[0])
        options, start = json.loads(json.dumps(setup.to_data()))  # As a file would give them.
        save = Save(setup.name, options, start, [], [], False)
        fresh = self.requesting(undo=None, again=False)
        return replace(fresh, save=save, round=self.round + 1, takebacks=0, resigned=())

    def resigned_by(self, side: int) -> Self:
        return replace(self, resigned=tuple(sorted({*self.resigned, side})))

    def for_the_other_side(self) -> Self:
        """The record that the other side starts from, if it has just come or has lost its own."""
        return replace(self, side=1 - self.side, requests=Requests(asked=self.requests.refused))

    def to_bytes(self) -> bytes:
        table = {**vars(self), "wishes": asdict(self.requests), "version": VERSION}
        del table["save"], table["side"], table["requests"]
        whole = {"format": saves.FORMAT, "version": saves.VERSION, **vars(self.game)}
        return json.dumps({**whole, "table": table}).encode()

    @classmethod
    def read(cls, data: bytes, side: int) -> Self:
        """Read a side's file, or raise `BadSave`. Its moves are checked later, by `accept`."""
        save = Save.read(data)
        with saves.blaming_the_file():
            table = json.loads(data)["table"]
            if table["version"] != VERSION:
                raise BadSave("it was written by another version of hexwidgets")
            if not all(isinstance(move, str) for move in save.moves):
                raise TypeError("a move must be text in quotes")
            counts = "round", "takebacks", "sitting", "beat"
            return cls(
                Save(save.game, save.options, save.start, save.moves, [], False),
                side,
                tuple(map(read_name, _two_texts(table["names"]))),
                _two_texts(table["keys"]),
                resigned=tuple(side for side in (HOST, GUEST) if side in table["resigned"]),
                requests=_read_requests(table["wishes"]),
                **{name: whole_number(name, table[name], 0) for name in counts},
            )


def accept(mine: TableRecord, theirs: TableRecord, setup: Setup) -> TableRecord:
    """Our record, updated with what the other side had the right to do.

    Raises `BadSave` if they did more than that. `setup` is that of `mine`.
    """
    if not mine.keys[GUEST]:
        mine = replace(
            mine, names=(mine.names[HOST], theirs.name), keys=(mine.keys[HOST], theirs.keys[GUEST])
        )
    if mine.keys != theirs.keys and theirs.keys[GUEST]:
        raise BadSave("it belongs to somebody else")
    if theirs.progress[:2] < mine.progress[:2]:
        return mine  # They have yet to catch up.

    if mine.requests.again and (theirs.round > mine.round or theirs.requests.again):
        mine = mine.next_round(setup)
        if theirs.round < mine.round:
            return mine
        setup = mine.save.setup_like(setup)
    if mine.requests.undo is not None and theirs.takebacks > mine.takebacks:
        mine = mine.taken_back(mine.requests.undo)
    if theirs.progress[:2] != mine.progress[:2]:
        raise BadSave(f"it goes back or starts again, and {mine.name} has not agreed to that")
    if replace(theirs.save, moves=[]) != replace(mine.save, moves=[]):
        raise BadSave("it starts from another position")

    if theirs.side in theirs.resigned:
        mine = mine.resigned_by(theirs.side)
    if theirs.requests.refused >= mine.requests.asked:
        mine = mine.requesting(undo=None)
    known = common_length(mine.moves, theirs.moves)
    if known == len(theirs.moves):
        return mine
    if known < len(mine.moves):
        raise BadSave(f"it changes move {known + 1}, which has been played")
    timeline = theirs.save.replay(setup)
    for number in range(known, timeline.played):
        if turn_of(timeline.position(number)) != theirs.seat:
            raise BadSave(f"it plays move {number + 1} for {mine.name}")
    return mine.with_moves(theirs.moves).requesting(undo=None)  # To play on is to say no.


def read_name(name: str) -> str:
    """A person's name as it is shown."""
    if not isinstance(name, str):
        raise TypeError(f"a name is text, not {short_repr(name)}")
    tidy = tidy_name(name[: 10 * LONGEST_NAME]).encode(errors="replace").decode()
    if not 0 < len(tidy) <= LONGEST_NAME:
        raise Refusal(f"Give a name of 1 to {LONGEST_NAME} letters, so that your friend knows you.")
    return tidy


def common_length(first: list[str], second: list[str]) -> int:
    """How many moves two games begin with alike."""
    pairs = zip(first, second, strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _two_texts(value: object) -> tuple[str, str]:
    match value:
        case [str(first), str(second)]:
            return first, second
    raise TypeError(f"expected a text for each side, not {short_repr(value)}")


def _read_requests(data: Any) -> Requests:
    return Requests(
        None if data["undo"] is None else whole_number("undo", data["undo"], 0),
        whole_number("asked", data["asked"], 0),
        whole_number("refused", data["refused"], 0),
        flag("again", data["again"]),
        flag("left", data["left"]),
    )
