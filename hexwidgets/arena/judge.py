"""The judge, which plays one game between bots. Only the judge holds the real position."""

import zlib
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any

from hexwidgets._common.checks import short_repr
from hexwidgets.arena import reasons
from hexwidgets.arena.entrants import Entrant
from hexwidgets.arena.reasons import Forfeit
from hexwidgets.arena.runner.pickling import StatePickler
from hexwidgets.arena.runner.pool import BotLimits, BotPool, BotProcess, TimeLimitExceeded
from hexwidgets.engine import State, move_text
from hexwidgets.grid import Hex
from hexwidgets.model.seats import has_winner, scores_of, seen_by, turn_of, value_of, winner_of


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


def play(fixture: Fixture, pool: BotPool, pickler: StatePickler) -> Played:
    """Play a game to its end, a forfeit or the move limit."""
    state = fixture.start
    moves = list(fixture.opening)
    names = fixture.names
    for text in moves:
        state = state.after(state.read_move(text))
    forfeits: list[str | None] = [None] * len(names)
    times: list[list[float]] = [[] for _ in names]
    with ExitStack() as stack:
        processes = {}
        for seat, entrant in enumerate(fixture.entrants):
            try:
                processes[seat] = stack.enter_context(pool.process_for(entrant))
            except Forfeit as forfeit:
                forfeits[seat] = str(forfeit)
        while not any(forfeits) and not state.over and len(moves) < fixture.move_limit:
            seat = _turn(state)
            seed = None if times[seat] else _seed_for(fixture, seat)
            question = pickler.pack(seen_by(state, seat))
            try:
                move, took = _ask(processes[seat], question, seed, state, pool.limits)
            except Forfeit as forfeit:
                forfeits[seat] = str(forfeit)
            else:
                moves.append(move_text(move))
                times[seat].append(took)
                state = state.after(move)
    if any(forfeits):
        pool.check_running()
        winner = forfeits.index(None) if None in forfeits else None
    else:
        winner = winner_of(state)
    stopped = not any(forfeits) and not state.over
    scores = _scores(state, len(names), finished=not any(forfeits) and not stopped)
    seconds = tuple(map(tuple, times))
    return Played(
        names, fixture.round, tuple(moves), winner, scores, tuple(forfeits), stopped, seconds
    )


def _ask(
    process: BotProcess, question: bytes, seed: int | None, state: State, limits: BotLimits
) -> tuple[Any, float]:
    """Ask a bot for a legal move, and return it with the seconds that it took."""
    # A search that is told to take the whole time always runs a little over.
    allowed = limits.seconds * 1.1 + 0.05
    try:
        answer, looks, worked, took = process.ask(
            "move", question, seed, seconds=allowed, memory=limits.memory
        )
        if worked > allowed:
            raise TimeLimitExceeded
    except TimeLimitExceeded:
        raise Forfeit(f"ran out of time: a move may take {limits.seconds:g} s") from None
    try:
        return state.read_move(_restored(answer)), took
    except (ValueError, TypeError) as error:
        why = "Is a `return` missing?" if answer is None else error
        raise Forfeit(reasons.tidy(f"returned {looks}, an illegal move. {why}")) from None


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
