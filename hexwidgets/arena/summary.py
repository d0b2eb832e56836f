"""What the text, the page and the CSV of a tournament all say."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from hexwidgets._common.words import count_of
from hexwidgets.arena.judge import Played
from hexwidgets.arena.standings import Standing


class Fault(NamedTuple):
    """One reason of one bot, with the numbers of the games that it cost."""

    name: str
    reason: str
    games: list[int]


class Cell(NamedTuple):
    """In the cross table. `share` is from 0, the worst, to 1."""

    value: float | None
    share: float
    games: list[int]
    forfeited: bool


@dataclass(frozen=True)
class Summary:
    title: str
    games: Sequence[Played]
    standings: Sequence[Standing]
    points: dict[str, dict[str, float]]
    seconds: float

    @property
    def is_solo(self) -> bool:
        return len(self.games[0].names) == 1

    @property
    def facts(self) -> str:
        bots, games = count_of(len(self.standings), "bot"), count_of(len(self.games), "game")
        return f"{bots}, {games}, {self.seconds:g} s a move"

    @property
    def limit_note(self) -> str:
        stopped = [game for game in self.games if game.stopped]
        if not stopped:
            return ""
        verdict = "where the score stands" if self.is_solo else "which makes a draw"
        limit = count_of(min(len(game.moves) for game in stopped), "move")
        return f"{count_of(len(stopped), 'game')} reached the limit of {limit}, {verdict}."

    @cached_property
    def columns(self) -> list[str]:
        """Of the cross table: the rivals or, with one seat, the deals."""
        if self.is_solo:
            return [f"deal {number + 1}" for number in range(self.games[-1].round + 1)]
        return [row.name for row in self.standings]

    @cached_property
    def cells(self) -> list[list[Cell | None]]:
        """A row for each bot, best first: its points from each rival, or its score on each deal."""
        if self.is_solo:
            return self._scores()
        names = self.columns
        return [[None if a == b else self._meeting(a, b) for b in names] for a in names]

    @cached_property
    def faults(self) -> list[Fault]:
        found: dict[str, dict[str, list[int]]] = {row.name: {} for row in self.standings}
        for number, game in enumerate(self.games):
            for name, reason in zip(game.names, game.forfeits, strict=True):
                if reason:
                    found[name].setdefault(reason, []).append(number)
        return [Fault(name, *each) for name in found for each in found[name].items()]

    def games_of(self, *names: str) -> list[int]:
        """The numbers of the games of just these bots."""
        return self._by_bots[frozenset(names)]

    @cached_property
    def _by_bots(self) -> dict[frozenset[str], list[int]]:
        numbers = defaultdict(list)
        for number, game in enumerate(self.games):
            numbers[frozenset(game.names)].append(number)
        return numbers

    def _meeting(self, name: str, rival: str) -> Cell:
        numbers = self.games_of(name, rival)
        points = self.points[name][rival]
        games = [self.games[number] for number in numbers]
        forfeited = any(game.forfeits[game.names.index(name)] for game in games)
        return Cell(points, points / len(games), numbers, forfeited)

    def _scores(self) -> list[list[Cell | None]]:
        scores = [score_of(game) for game in self.games]
        deals: dict[int, list[float]] = defaultdict(list)
        for game, score in zip(self.games, scores, strict=True):
            if score is not None:
                deals[game.round].append(score)

        def cell(number: int) -> Cell:
            game, score = self.games[number], scores[number]
            if score is None:
                return Cell(None, 0, [number], bool(game.forfeits[0]))
            low, high = min(deals[game.round]), max(deals[game.round])
            return Cell(score, (score - low) / (high - low) if high > low else 0.5, [number], False)

        return [[cell(number) for number in self.games_of(row.name)] for row in self.standings]


def score_of(game: Played) -> float | None:
    """In a game for one. A forfeit has none."""
    return game.scores[0] if game.scores and not game.forfeits[0] else None


def figure(number: float | None) -> str:
    """
    >>> figure(1204.0), figure(2.5), figure(1 / 3), figure(1204.26), figure(None)
    ('1,204', '2.5', '0.33', '1,204.3', '-')
    """
    if number is None:
        return "-"
    return f"{number:z,.{2 if abs(number) < 100 else 1}f}".rstrip("0").rstrip(".")


def halves(points: float) -> str:
    """
    >>> halves(0), halves(0.5), halves(12.5)
    ('0', '½', '12½')
    """
    return f"{int(points) or ''}½" if points % 1 else f"{points:.0f}"
