"""`ReplayMode`: plays a tournament's games on the game's own board, one after another."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from hexwidgets._common.templates import render
from hexwidgets._common.words import count_of
from hexwidgets.arena.folder import file_name, save_text
from hexwidgets.arena.judge import Played
from hexwidgets.arena.standings import points_of
from hexwidgets.arena.starts import Round
from hexwidgets.arena.summary import figure, halves, score_of
from hexwidgets.engine import Game, GameView, panel
from hexwidgets.games import spec_of
from hexwidgets.model.seats import scores_of, turn_of
from hexwidgets.widget import (
    Banner,
    Button,
    Choice,
    Control,
    Download,
    Effects,
    Pointer,
    Refusal,
    Row,
)
from hexwidgets.widget.mode import Mode

_BETWEEN_GAMES = 4.0  # Seconds.


class ReplayMode(Mode):
    """A mode in which a game plays itself. The moves still to come wait in it as undone ones.

    `given` is the game that the tournament was given, which may have a view of its own.
    """

    temporary = False
    view: GameView[Any, Any]

    def __init__(
        self, games: Sequence[Played], rounds: Sequence[Round], given: Game | None
    ) -> None:
        setup = rounds[0].setup
        players = [_no_more_moves] * len(games[0].names)
        if spec := spec_of(setup):
            self.game = spec.game_class(setup, players=players)
        else:
            self.game = Game(setup, players=players, view=given.make_view if given else GameView)
        super().__init__(self.game.view)
        self._games, self._rounds, self._list = games, rounds, games[:1]
        self._index, self._is_final = 0, False
        if len(players) == 1:  # These games are long.
            self.view.pace = "Quick"
        self.enter()

    def show(self, numbers: Sequence[int], is_final: bool = False) -> None:
        """Play the first of these games. A final goes on through the rest, and keeps the score."""
        self._list = [self._games[number] for number in numbers]
        self._is_final = is_final
        self._play_game(0)

    @property
    def played(self) -> Played:
        return self._list[self._index]

    @property
    def ended(self) -> bool:
        """Whether every move has been shown. After a forfeit, the game itself is not over."""
        return not self.game.undone

    def click(self, pointer: Pointer) -> None:
        raise Refusal("This is a replay.")

    def backup(self) -> None:
        return None

    def status(self) -> str:
        if self.ended:
            return f"{self._verdict()}. {self._cause()}"
        number = len(self.game.history)
        opening = self._rounds[self.played.round].opening
        whose = ", from the random opening" if number <= len(opening) else ""
        return f"Move {number:,}{whose}. {super().status()}" if number else super().status()

    def banner(self) -> Banner | None:
        if not self.ended:
            return None
        if self._index + 1 < len(self._list):
            button = Button("Next game", partial(self._play_game, self._index + 1), style="primary")
            return Banner(self._verdict(), self._cause(), [button])
        if not self._is_final:
            return Banner(self._verdict(), self._cause())
        again = Button("Watch again", partial(self._play_game, 0), style="primary")
        has_champion = len(set(self._tally().values())) > 1
        text = f"Last game: {self._verdict()}."
        return Banner(self._final_verdict(), text, [again], confetti=has_champion)

    def effects(self) -> Effects:
        effects = replace(super().effects(), sparks=None)
        if self.ended:
            return replace(effects, tick=_BETWEEN_GAMES if self._is_between_games else None)
        return effects

    def tick(self) -> None:
        if self._is_between_games:
            self._play_game(self._index + 1)
        elif not self.ended:
            super().tick()

    def prompt_html(self) -> str:
        """The names, large enough for a projector. The one to move is underlined."""
        names, middle = self.played.names, "v"
        mover = None if self.ended else names[turn_of(self.game.state) or 0]
        if self._is_final:
            show = figure if len(names) == 1 else halves
            names = tuple(self._tally())
            middle = " – ".join(map(show, self._tally().values()))
        return render(
            "arena/scoreboard.html",
            names=names,
            middle=middle,
            mover=mover,
            caption=self._caption(),
        )

    def controls(self) -> Sequence[Control]:
        """The game's own readouts, without its menus, and then the controls of a replay."""
        own = [each for each in self.view.tools() if not isinstance(each, Choice)]
        restart = Button("Restart", partial(self._play_game, self._index), icon="restart")
        watch = [] if self.ended else self.view.watch_controls()
        footer = [row for row in panel.footer_rows(self.game, [restart], watch) if row.controls]
        return [*self._game_menu(), *own, *footer, Row(self._download(), footer=True)]

    def _game_menu(self) -> list[Choice]:
        labels = [f"{n}. {' v '.join(game.names)}" for n, game in enumerate(self._list, 1)]
        menu = Choice(
            "Game", lambda label: self._play_game(labels.index(label)), labels, labels[self._index]
        )
        return [menu] if len(labels) > 1 else []

    def _download(self) -> Download:
        game = self.played
        text = save_text(game, self._rounds[game.round].setup)
        name = file_name(game.names, game.round)
        return Download("Download", name, text, tip="Download this game")

    @property
    def _is_between_games(self) -> bool:
        return self._is_final and self.ended and self._index + 1 < len(self._list)

    def _play_game(self, index: int) -> None:
        with self.lock:
            self._index = index
            game, setup = self.played, self._rounds[self.played.round].setup
            self.game.begin(setup)
            self.game.open(save_text(game, setup, moves=[], undone=game.moves).encode())
            self.game.watching = True

    def _tally(self) -> dict[str, float]:
        """The finalists' points or, with one seat, their scores, as far as has been shown."""
        tally = {name: 0.0 for game in self._list for name in game.names}
        if len(self.played.names) == 1 and not self.ended:
            tally[self.played.names[0]] = (scores_of(self.game.state) or [0])[0]
        finished = self._index + 1 if self.ended else self._index
        for game in self._list[:finished]:
            gains = points_of(game) if len(game.names) == 2 else [score_of(game) or 0]
            for name, gain in zip(game.names, gains, strict=True):
                tally[name] += gain
        return tally

    def _caption(self) -> str:
        names = self.played.names
        number = self._index + 1
        total = len(self._list)
        if self.ended:
            news = self._final_verdict() if self._is_final and number == total else self._verdict()
        elif len(names) == 1:
            news = f"{names[0]} plays deal {self.played.round + 1}"
        elif (spec := spec_of(self.game.setup)) and spec.side_names:
            news = f"{names[0]} is {spec.side_names[0]}, and {names[1]} is {spec.side_names[1]}"
        else:
            news = f"{names[turn_of(self.game.setup.start) or 0]} has the first move"
        stage = "Final, game" if self._is_final else "Game"
        return f"{stage} {number} of {total} · {news}" if total > 1 else news

    def _final_verdict(self) -> str:
        (one, ours), (other, theirs) = self._tally().items()
        if ours == theirs:
            return "The final is drawn"
        return f"{one if ours > theirs else other} wins the final!"

    def _verdict(self) -> str:
        game = self.played
        if len(game.names) == 1 and game.forfeits[0]:
            return "Forfeit"
        if len(game.names) == 1:
            return f"{game.names[0]} scores {figure(score_of(game))}"
        if game.winner is None:
            return "Both forfeit" if any(game.forfeits) else "A draw"
        return f"{game.names[game.winner]} wins{' by forfeit' if any(game.forfeits) else ''}"

    def _cause(self) -> str:
        game = self.played
        faults = [f"{n} {why}" for n, why in zip(game.names, game.forfeits, strict=True) if why]
        if faults:
            return "\n".join(faults)
        moves = count_of(len(game.moves), "move")
        return f"Stopped at {moves}." if game.stopped else f"The game took {moves}."


def _no_more_moves(state: object) -> None:
    raise Refusal("The game ended here.")
