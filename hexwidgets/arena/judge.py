"""The judge, which plays one game between bots. Only the judge holds the real position."""

import random
import time
import zlib
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy.random

from hexwidgets._common.checks import short_repr
from hexwidgets.arena import reasons
from hexwidgets.arena.entrants import Entrant
from hexwidgets.arena.reasons import Forfeit
from hexwidgets.engine import State, move_text
from hexwidgets.grid import Hex
from hexwidgets.model.notation import MAX_MOVE_LENGTH
from hexwidgets.model.seats import (
    Player,
    has_winner,
    scores_of,
    seen_by,
    turn_of,
    value_of,
    winner_of,
)


@dataclass(frozen=True)
class Played:
    """A finished game. `names`, `forfeits` and `scores` have an entry for each seat.

    `round` counts the deals or openings from 0, and `moves` are text, the opening's included.
    `forfeits` has a reason or None. `stopped` is whether the move limit ended the game. `seconds`
    is how long each seat took over each move, and is empty for a game read from a folder.
    """

    names: tuple[str, ...]
    round: int
    moves: tuple[str, ...]
    winner: int | None
    scores: tuple[float, ...] | None
    forfeits: tuple[str | None, ...]
    stopped: bool
    seconds: tuple[tuple[float, ...], ...] = field(default=(), compare=False, repr=False)


@dataclass(frozen=True)
class Fixture:
    """A game to be played."""

    entrants: tuple[Entrant, ...]
    round: int
    start: State
    opening: Sequence[str]
    seed: int
    move_limit: int

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(entrant.name for entrant in self.entrants)


@dataclass(frozen=True)
class BotLimits:
    """What a bot may use: `seconds` for a move, `startup` seconds to load, `memory` megabytes."""

    seconds: float
    startup: float
    memory: int


class Answer(NamedTuple):
    """A bot's move as JSON data, its repr for a forfeit's reason, and the time that it took."""

    move: Any
    shown: str
    processor_seconds: float
    clock_seconds: float


# Asks a bot about a position, with a seed if it is the bot's first move. Raises `Forfeit`.
Ask = Callable[[State, int | None], Answer]


def play(fixture: Fixture, seat_bot: Callable[[Entrant], AbstractContextManager[Ask]]) -> Played:
    """Play a game to its end, a forfeit or the move limit."""
    state = fixture.start
    moves = list(fixture.opening)
    names = fixture.names
    for text in moves:
        state = state.after(state.read_move(text))
    forfeits: list[str | None] = [None] * len(names)
    times: list[list[float]] = [[] for _ in names]
    with ExitStack() as stack:
        ask = {}
        for seat, entrant in enumerate(fixture.entrants):
            try:
                ask[seat] = stack.enter_context(seat_bot(entrant))
            except Forfeit as forfeit:
                forfeits[seat] = str(forfeit)
        while not any(forfeits) and not state.over and len(moves) < fixture.move_limit:
            seat = _turn(state)
            seed = None if times[seat] else _seed_for(fixture, seat)
            try:
                answer = ask[seat](seen_by(state, seat), seed)
                move = _legal_move(answer, state)
            except Forfeit as forfeit:
                forfeits[seat] = str(forfeit)
            else:
                moves.append(move_text(move))
                times[seat].append(answer.clock_seconds)
                state = state.after(move)
    if any(forfeits):
        winner = forfeits.index(None) if None in forfeits else None
    else:
        winner = winner_of(state)
    stopped = not any(forfeits) and not state.over
    scores = _scores(state, len(names), finished=not any(forfeits) and not stopped)
    seconds = tuple(map(tuple, times))
    return Played(
        names, fixture.round, tuple(moves), winner, scores, tuple(forfeits), stopped, seconds
    )


def answer_of(bot: Player, state: State, seed: int | None) -> Answer:
    """Call a bot and time it. This runs in the bot's process."""
    if seed is not None:
        seed_generators(seed)
    processor, clock = time.process_time(), time.perf_counter()
    move = bot(state)
    times = time.process_time() - processor, time.perf_counter() - clock
    return Answer(_plain(move), short_repr(move), *times)


def seed_generators(seed: int) -> None:
    random.seed(seed)
    numpy.random.seed(seed)


def _legal_move(answer: Answer, state: State) -> Any:
    try:
        return state.read_move(_restored(answer.move))
    except (ValueError, TypeError) as error:
        why = "Is a `return` missing?" if answer.move is None else error
        raise Forfeit(reasons.tidy(f"returned {answer.shown}, an illegal move. {why}")) from None


def _plain(move: Any) -> Any:
    """A move as JSON data. Numbers, cells and sequences keep their form, and the rest is text."""
    if isinstance(move, numpy.generic | numpy.ndarray):
        move = move.tolist()
    if move is None or type(move) in (bool, float) or (type(move) is int and abs(move) < 2**63):
        return move
    if type(move) is Hex and move.q.bit_length() + move.r.bit_length() < 128:
        return move._asdict()  # Quicker to read than its text.
    if type(move) in (tuple, list) and len(move) <= 8:
        return list(map(_plain, move))
    return move_text(move)[: MAX_MOVE_LENGTH + 1]


def _restored(answer: Any) -> Any:
    """A move with its cells and tuples again, which JSON made into dicts and lists."""
    if isinstance(answer, dict):
        return Hex(**answer)
    return tuple(map(_restored, answer)) if isinstance(answer, list) else answer


def _turn(state: State) -> int:
    if (turn := turn_of(state)) is None:
        raise ValueError(f"turn must be 0 or 1, not {short_repr(getattr(state, 'turn', None))}")
    return turn


def _seed_for(fixture: Fixture, seat: int) -> int:
    """The seed of a bot's `random`. It depends on the game, and not on when that is played."""
    return zlib.crc32(ascii((fixture.seed, fixture.round, fixture.names, seat)).encode())


def _scores(state: State, seats: int, finished: bool) -> tuple[float, ...] | None:
    """Each seat's score, if the game has one. With one seat and no score, a win counts 1."""
    scores = scores_of(state)
    if scores is not None and all(abs(score) < float("inf") for score in scores):
        return tuple(scores)
    if seats == 1 and has_winner(state):
        return (float(winner_of(state) == 0),)
    if finished and not has_winner(state):
        raise ValueError(
            f"at the end, the score of {type(state).__name__} must be a number for each seat, "
            f"not {short_repr(value_of(state, 'score'))}"
        )
    return None
