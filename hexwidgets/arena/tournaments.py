"""`tournament` and `match`: checking the options, and scheduling the games."""

import itertools
import math
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from typing import Any

from hexwidgets._common.checks import flag, real_number, short_repr, whole_number
from hexwidgets._common.files import FilePath
from hexwidgets._common.words import count_of
from hexwidgets.arena.entrants import Bot, Bots, Entrant, enter, named_bots
from hexwidgets.arena.folder import TournamentFolder
from hexwidgets.arena.judge import BotLimits, Fixture, Played
from hexwidgets.arena.result import Result
from hexwidgets.arena.runner.in_process import play_in_process
from hexwidgets.arena.starts import Source
from hexwidgets.model.saves import MAX_MOVES
from hexwidgets.model.seats import seat_count

MOST_GAMES = 100_000
_MOVE_LIMITS = {1: 2000, 2: 500}  # By the number of seats.


class TournamentInterrupted(KeyboardInterrupt):
    """An interrupt that a notebook shows as its message, without a traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def tournament(
    start_or_deal: Any,
    bots: Bots,
    games: int = 2,
    seconds: float = 0.5,
    seed: int = 0,
    executor: Executor | None = None,
    folder: FilePath | None = None,
    *,
    opening: int | None = None,
    move_limit: int | None = None,
    memory: int = 512,
    startup: float = 20,
    workers: int | None = None,
    progress: bool = True,
) -> Result:
    """Play `games` between each pair of bots or, in a game for one, that many deals for each.

    `start_or_deal` is a state, a `Game`, or a function from a seed to either. `bots` maps names to
    functions or `.py` files, or is a folder of files. Each runs in a process of its own, with
    `seconds` for a move, `startup` seconds to load, and `memory` megabytes. That guards against
    accidents, and is no sandbox. With `folder`, games are saved, and those found there are kept.
    docs/teach/tournaments.md has the rest.
    """
    if "HEXWIDGETS_BOT" in os.environ:  # A match on import would start processes without end.
        raise RuntimeError(
            "a bot cannot start a match; put that under `if __name__ == '__main__':`"
        )
    games = whole_number("games", games, 1, MOST_GAMES)
    seed = whole_number("seed", seed, 0, 2**63)
    limits = BotLimits(
        real_number("seconds", seconds, 0.001, 86_400),
        real_number("startup", startup, 0.1, 86_400),
        whole_number("memory", memory, 16, 2**24),
    )
    if opening is not None:
        opening = whole_number("opening", opening, 0, 1000)
    progress = flag("progress", progress)
    if executor is not None and not isinstance(executor, Executor):
        raise TypeError(
            f"executor must be a concurrent.futures.Executor, not {short_repr(executor)}. "
            "For Dask, give client.get_executor()."
        )
    if executor is not None and workers is not None:
        raise TypeError("give executor or workers, not both")
    if workers is not None:
        workers = whole_number("workers", workers, 1, 1024)
    source, named = Source(start_or_deal, seed), named_bots(bots)
    start = source.setup(seed).start
    seats = seat_count(start)
    if move_limit is None:
        move_limit = _MOVE_LIMITS[seats]
    move_limit = whole_number("move_limit", move_limit, 1, MAX_MOVES)
    if len(named) < seats:
        raise ValueError(f"this game needs at least {'one bot' if seats == 1 else 'two bots'}")
    entrants = [enter(name, bot) for name, bot in named.items()]
    if (total := games * math.comb(len(entrants), seats)) > MOST_GAMES:
        raise ValueError(f"that is {total:,} games, and the limit is {MOST_GAMES:,}")

    rounds = source.rounds(math.ceil(games / seats), seed, opening)
    fixtures = [
        Fixture(seated, n, rounds[n].setup.start, rounds[n].opening, seed, move_limit)
        for seated, n in _schedule(entrants, seats, games)
    ]
    store = None
    if folder is not None:
        settings = {"game": rounds[0].setup.name, "games": games, "seed": seed, **vars(limits)}
        settings |= {"opening": opening, "move_limit": move_limit}
        store = TournamentFolder(folder, rounds, settings, entrants, named)
    played = {(game.names, game.round): game for game in (store.read() if store else ())}

    if waiting := [each for each in fixtures if (each.names, each.round) not in played]:
        bar = _progress_bar(total, total - len(waiting), progress)

        def report(game: Played) -> None:
            if store:
                store.write(game)
            played[game.names, game.round] = game
            bar.update()

        try:
            with bar:
                _play_all(waiting, named, limits, executor, workers, report)
        except KeyboardInterrupt:
            advice = (
                "Run the same again to carry on from there."
                if store
                else "To be able to carry on next time, give a folder to save the games in."
            )
            stopped = f"Stopped after {len(played):,} of {count_of(total, 'game')}."
            raise TournamentInterrupted(f"{stopped} {advice}") from None
    in_order = [played[each.names, each.round] for each in fixtures]
    return Result(source, rounds, list(named), in_order, limits.seconds)


def match(start_or_deal: Any, bots: Bots, *arguments: Any, **options: Any) -> Result:
    """A `tournament` of two bots, with the same options."""
    named = named_bots(bots)
    if len(named) != 2:
        raise ValueError(f"a match is for two bots, not {len(named)}; use tournament")
    return tournament(start_or_deal, named, *arguments, **options)


def _play_all(
    fixtures: Sequence[Fixture],
    bots: Mapping[str, Bot],
    limits: BotLimits,
    executor: Executor | None,
    workers: int | None,
    report: Callable[[Played], None],
) -> None:
    try:
        from hexwidgets.arena.runner.workers import play_here, play_on
    except ImportError:  # Pyodide has no processes, and so no psutil.
        return play_in_process(fixtures, bots, report)
    if executor is None:
        return play_here(fixtures, limits, workers, report)
    return play_on(executor, fixtures, limits, report)


def _schedule(
    entrants: Sequence[Entrant], seats: int, games: int
) -> Iterator[tuple[tuple[Entrant, ...], int]]:
    """The bots by seat, and the round, of each game. First seats are shared out evenly."""
    for game in range(games):
        for numbers in itertools.combinations(range(len(entrants)), seats):
            seated = tuple(entrants[number] for number in numbers)
            in_order = (game + sum(numbers)) % 2 == 1
            yield (seated if in_order else seated[::-1]), game // seats


def _progress_bar(total: int, done: int, is_shown: bool) -> Any:
    from hexwidgets.arena.progress import ProgressBar

    return ProgressBar(total=total, initial=done, unit="game", leave=False, disable=not is_shown)
