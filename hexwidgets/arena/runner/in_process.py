"""Plays games in this very process, where there can be no others, as under Pyodide."""

import copy
import io
import random
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager, nullcontext, redirect_stdout

import numpy.random

from hexwidgets.arena import reasons
from hexwidgets.arena.entrants import Bot, Entrant
from hexwidgets.arena.judge import Answer, Fixture, Played, answer_of, play, seed_generators
from hexwidgets.engine import State


def play_in_process(
    fixtures: Sequence[Fixture], bots: Mapping[str, Bot], report: Callable[[Played], None]
) -> None:
    """Play games one after another, with no limits."""
    warnings.warn(
        "This Python cannot start processes, so the limits on time and memory are not enforced.",
        stacklevel=4,
    )
    for fixture in fixtures:
        report(play(fixture, lambda each: nullcontext(_LocalBot(each, bots[each.name]).ask)))


class _LocalBot:
    """A bot for one game in this process. `given` is the function or file that was entered."""

    def __init__(self, entrant: Entrant, given: Bot) -> None:
        self._folder = entrant.folder
        self._luck = random.getstate(), numpy.random.get_state()
        with self._running("failed to import: it "):
            seed_generators(0)
            # Unpickling a function here would alter a notebook's own classes.
            self._bot = copy.deepcopy(given) if callable(given) else entrant.load()

    def ask(self, state: State, seed: int | None) -> Answer:
        with self._running():
            return answer_of(self._bot, copy.deepcopy(state), seed)

    @contextmanager
    def _running(self, prefix: str = "") -> Iterator[None]:
        """Run the bot quietly, with its own folder and luck, and turn its errors into forfeits."""
        self._swap_luck()
        try:
            with chdir(self._folder), redirect_stdout(io.StringIO()):
                yield
        except (Exception, SystemExit) as error:
            raise reasons.Forfeit(prefix + reasons.for_error(error)) from None
        finally:
            self._swap_luck()

    def _swap_luck(self) -> None:
        luck, self._luck = self._luck, (random.getstate(), numpy.random.get_state())
        random.setstate(luck[0])
        numpy.random.set_state(luck[1])
