"""A tournament's games on the game's own board, one after another."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from html import escape
from importlib import import_module
from typing import Any

from hexwidgets._common.words import count_of
from hexwidgets.arena.folder import file_name, save_text
from hexwidgets.arena.judge import Played
from hexwidgets.arena.standings import points_of
from hexwidgets.arena.starts import Round, built_in_name
from hexwidgets.arena.summary import figure, halves, score_of
from hexwidgets.engine import Game, GameView, Step
from hexwidgets.model.seats import scores_of, turn_of
from hexwidgets.widget import (
    Banner,
    Button,
    Choice,
    Control,
    Download,
    Effects,
    Note,
    Pointer,
    Refusal,
    Row,
    Upload,
)

_BETWEEN_GAMES = 4.0  # Seconds.
_STYLE = """<style>
.hexa-score { display: grid; grid-template-columns: 1fr auto 1fr; gap: 0 0.7em; align-items: center;
  font-size: 22px; font-weight: 700; }
.hexw-full .hexa-score { font-size: clamp(22px, 6vh, 80px); }
.hexa-score bdi { overflow: hidden; text-overflow: ellipsis; white-space: nowrap;
  text-align: left; }
.hexa-score bdi:first-child { text-align: right; }
.hexa-score u { text-decoration: underline #ffd76a 0.08em; text-underline-offset: 0.18em; }
.hexa-score b { padding: 0 0.5em; border-radius: 0.35em; background: #fff2; color: #ffd76a; }
.hexa-score small { grid-column: 1 / -1; margin-top: 0.3em; font-size: max(12px, 0.42em);
  font-weight: 400; opacity: 0.85; }
.hexw-narrow .hexa-score { font-size: 15px; }
.hexw-narrow .hexa-score bdi { white-space: normal; }
</style>"""


class Replay(GameView[Any, Any]):
    """Goes in front of the game's own view. The moves wait in the game as undone ones."""

    _games: Sequence[Played]
    _rounds: Sequence[Round]
    _list: Sequence[Played]
    _index = 0
    _is_final = False

    @staticmethod
    def of(games: Sequence[Played], rounds: Sequence[Round], given: Game | None) -> "Replay":
        """`given` is the game that the tournament was given, which may have a view of its own."""
        setup = rounds[0].setup
        players = [_no_more_moves] * len(games[0].names)
        if name := built_in_name(setup):
            game = import_module(f"hexwidgets.games.{name}").Game(setup, players=players)
        else:
            game = Game(setup, players=players, view=type(given.view) if given else GameView)
        view: Replay = type("Replay", (Replay, type(game.view)), {})(game)
        view._games, view._rounds, view._list = games, rounds, games[:1]
        if len(players) == 1:  # These games are long.
            view._pace = "Quick"
        game.view = view
        return view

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
        return not self.game.undone

    @property
    def watching(self) -> bool:
        return self.game.watching and not self.ended

    @watching.setter
    def watching(self, watching: bool) -> None:
        self.game.watching = watching

    def follow(self, steps: Sequence[Step], backward: bool) -> None:
        self.game.assisted = False  # Looking back through a replay helps nobody.
        super().follow(steps, backward)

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
        return replace(effects, tick=_BETWEEN_GAMES) if self._is_between_games else effects

    def tick(self) -> None:
        if self._is_between_games:
            self._play_game(self._index + 1)
        else:
            super().tick()

    def prompt_html(self) -> str:
        """The names, large enough for a projector. The one to move is underlined."""
        names, middle = self.played.names, "v"
        mover = None if self.ended else names[turn_of(self.game.state) or 0]
        if self._is_final:
            show = figure if len(names) == 1 else halves
            names = tuple(self._tally())
            middle = " – ".join(map(show, self._tally().values()))
        parts = [
            f"<bdi><u>{escape(name)}</u></bdi>" if name == mover else f"<bdi>{escape(name)}</bdi>"
            for name in names
        ]
        line = f"<b>{middle}</b>".join(parts) if len(parts) == 2 else f"<i></i>{parts[0]}<i></i>"
        small = f"<small>{escape(self._caption())}</small>"
        return f'{_STYLE}<div class="hexa-score">{line}{small}</div>'

    def tools(self) -> Sequence[Control]:
        """The game's own, without those for playing it."""
        labels = [f"{n}. {' v '.join(game.names)}" for n, game in enumerate(self._list, 1)]
        choice = Choice(
            "Game", lambda label: self._play_game(labels.index(label)), labels, labels[self._index]
        )
        own = [each for each in super().tools() if not _is_for_people(each)]
        return [choice, *own] if len(labels) > 1 else own

    def game_buttons(self) -> Sequence[Button]:
        return [Button("Restart", partial(self._play_game, self._index), icon="restart")]

    def controls(self) -> Sequence[Control]:
        """With a download in place of the row that opens other games."""
        game = self.played
        text = save_text(game, self._rounds[game.round].setup)
        download = Download(
            "Download", file_name(game.names, game.round), text, tip="Download this game"
        )
        kept = [each for each in super().controls() if not _opens_files(each)]
        return [*kept, Row(download, footer=True)]

    @property
    def _is_between_games(self) -> bool:
        return self._is_final and self.ended and self._index + 1 < len(self._list)

    def _play_game(self, index: int) -> None:
        with self.lock:
            self._index = index
            game, setup = self.played, self._rounds[self.played.round].setup
            self.game.begin(setup)
            self.game.open(save_text(game, setup, moves=[], undone=game.moves).encode())
            self.watching = True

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
        elif built_in_name(self.game.setup) == "vertex":
            news = f"{names[0]} is Amber, and {names[1]} is Azure"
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


def _is_for_people(control: Control) -> bool:
    is_how_to = isinstance(control, Note) and control.text.startswith("Click")
    return is_how_to or isinstance(control, Choice)


def _opens_files(control: Control) -> bool:
    return isinstance(control, Row) and any(isinstance(each, Upload) for each in control.controls)


def _no_more_moves(state: object) -> None:
    raise Refusal("The game ended here.")
