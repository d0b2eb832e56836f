"""`Result`: what a tournament returns."""

from collections.abc import Sequence

from hexwidgets.arena.judge import Played
from hexwidgets.arena.standings import meetings, standings
from hexwidgets.arena.starts import Round, Source
from hexwidgets.model.fingerprint import fingerprint


class Result:
    def __init__(
        self, source: Source, rounds: Sequence[Round], names: Sequence[str], games: Sequence[Played]
    ) -> None:
        self.games = tuple(games)
        met = list(meetings(games, [fingerprint(each.setup.start) for each in rounds]))
        self.standings = standings(names, games, met)

    def __repr__(self) -> str:
        return "\n".join(f"{row.name} {row.points:g}" for row in self.standings)
