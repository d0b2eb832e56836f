"""`Result`: what a tournament returns."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from hexwidgets._common.checks import whole_number
from hexwidgets._common.files import FilePath, Kind, starts_like, write_atomically
from hexwidgets._common.templates import document, style
from hexwidgets.arena.judge import Played
from hexwidgets.arena.replay import ReplayMode
from hexwidgets.arena.standings import comparisons, standings
from hexwidgets.arena.starts import Round, Source, built_in_name
from hexwidgets.arena.summary import TournamentSummary, as_csv, as_html, as_text, score_of
from hexwidgets.engine import Game
from hexwidgets.games import find_spec
from hexwidgets.model.fingerprint import fingerprint

STANDINGS = Kind("a tournament's standings", starts_like(r"(sep=.)?\W*rank\W+bot\W+points\W"))
TOURNAMENT_PAGE = Kind("a tournament's page", starts_like(r'<!doctype html>.*class="hexa '))
_STYLESHEET = "arena/summary.css"

if TYPE_CHECKING:  # It imports ipywidgets, which scripted play does without.
    from hexwidgets.arena.result_widget import ResultWidget


class Result:
    """The result of a tournament. Displaying it in a notebook shows its tables.

    `standings` is best first, and `games` has every game, in the same order on every run.
    `cross_table[a][b]` is the points that a took from b.
    """

    def __init__(
        self,
        source: Source,
        rounds: Sequence[Round],
        names: Sequence[str],
        games: Sequence[Played],
        seconds: float,
    ) -> None:
        self.games = tuple(games)
        compared = list(comparisons(games, [fingerprint(each.setup.start) for each in rounds]))
        self.standings = standings(names, games, compared)
        ranked = [row.name for row in self.standings]
        self.cross_table = {a: {b: 0.0 for b in ranked if b != a} for a in ranked}
        for (one, other), (ours, theirs), _ in compared:
            self.cross_table[one][other] += ours
            self.cross_table[other][one] += theirs
        self._rounds, self._given = rounds, source.game
        setup = rounds[0].setup
        if self._given:
            self.title = self._given.view.title
        else:
            spec = find_spec(built_in_name(setup.start))
            self.title = spec.title if spec else setup.name
        self._summary = TournamentSummary(
            self.title, self.games, self.standings, self.cross_table, seconds
        )

    def replay(self, game: int | Played = 0) -> Game:
        """A game that replays one of `games` when it is shown. Give that one, or its number."""
        number = self.games.index(game) if isinstance(game, Played) else game
        number = whole_number("game", number, -len(self.games), len(self.games) - 1)
        return self._on_a_board([number], is_final=False)

    def final(self) -> Game:
        """A game that replays the best two bots' games in turn, under the running score."""
        if len(self.standings) < 2:
            raise ValueError("a final needs two bots")
        return self._on_a_board(self._final_games(), is_final=True)

    def to_csv(self, path: FilePath | None = None) -> str:
        """The standings, the cross table and the forfeits as CSV; written to `path`, if given."""
        csv = as_csv(self._summary)
        if path is not None:
            write_atomically(path, csv.encode(), STANDINGS)
        return csv.removeprefix("\ufeff")

    def to_html(self, path: FilePath | None = None) -> str:
        """The tables as a page that needs no Jupyter; written to `path`, if given."""
        title = f"{self.title} tournament"
        html = document(title, [as_html(self._summary)], _STYLESHEET, "hexa-file")
        if path is not None:
            write_atomically(path, html.encode(), TOURNAMENT_PAGE)
        return html

    @cached_property
    def widget(self) -> "ResultWidget":
        """The tables as an ipywidgets widget. A click on a result brings up a board."""
        from hexwidgets.arena.result_widget import ResultWidget

        final = self._final_games() if len(self.standings) > 1 else []
        html = style(_STYLESHEET) + as_html(self._summary, interactive=True)
        return ResultWidget(html, self._new_replay, final)

    def __repr__(self) -> str:
        return as_text(self._summary)

    def _repr_mimebundle_(self, **_: Any) -> Any:
        """The live tables; still ones for readers with no kernel; and text for nbval."""
        from hexwidgets.widget.fallback import widget_output

        still = style(_STYLESHEET) + as_html(self._summary)
        return widget_output(self.widget, {"text/plain": repr(self), "text/html": still})

    def _new_replay(self) -> ReplayMode:
        return ReplayMode(self.games, self._rounds, self._given)

    def _on_a_board(self, numbers: Sequence[int], is_final: bool) -> Game:
        view = self._new_replay()
        view.show(numbers, is_final)
        return view.game

    def _final_games(self) -> list[int]:
        """The best two bots' games. With one seat, those of the winner's best deal, winner last."""
        first, second = (row.name for row in self.standings[:2])
        if not self._summary.is_solo:
            return self._summary.games_of(first, second)
        pairs = zip(self._summary.games_of(second), self._summary.games_of(first), strict=True)
        return list(max(pairs, key=lambda pair: score_of(self.games[pair[1]]) or 0))
