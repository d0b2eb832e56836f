"""What a game announces to those who listen."""

from dataclasses import dataclass
from typing import Any, NamedTuple


class Step(NamedTuple):
    """A move, and the positions on either side of it."""

    before: Any
    move: Any
    after: Any


@dataclass(frozen=True)
class Change:
    """The position has changed: by these steps, played or taken back; or with none, by a jump."""

    steps: tuple[Step, ...] = ()
    backward: bool = False


@dataclass(frozen=True)
class Hint:
    """A move is suggested to the seat whose turn it is."""

    move: Any


@dataclass(frozen=True)
class Activity:
    """The position is the same, but `thinking`, `watching` or `has_quit` is not."""


@dataclass(frozen=True)
class Failure:
    """An observer raised this, and the game went on."""

    error: Exception


Event = Change | Hint | Activity | Failure
