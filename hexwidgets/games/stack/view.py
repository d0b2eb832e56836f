"""Hexa Stack 10 on screen: the board, the HUD and the end of a game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from hexwidgets.drawing import Animation, Picture
from hexwidgets.engine import HINT_COLOR, Game, GameView, MoveNote, Step
from hexwidgets.games.stack import art, preview
from hexwidgets.games.stack.board import CELLS
from hexwidgets.games.stack.motion import Playback
from hexwidgets.games.stack.moves import Move
from hexwidgets.games.stack.options import PRESETS
from hexwidgets.games.stack.rules import Position
from hexwidgets.games.stack.tiles import NUMBERS, WILD
from hexwidgets.grid import Hex
from hexwidgets.widget import (
    Banner,
    Button,
    Choice,
    Control,
    Hotspot,
    Pointer,
    Readout,
    Refusal,
    Row,
)

NEW_BEST = "\nA new best!"
_ASSISTED = {True: "assisted", False: ""}


class StackView(GameView[Position, Move]):
    title = "Hexa Stack 10"
    help = (
        "Click a cell to play the tile in hand. On another tile, the numbers add. Any touching "
        "tiles that make exactly 10 vanish, the rest fall, and each further wave scores more.\n\n"
        "Going over 10 costs a rescue, if you have one. Every move fills the drop meter, and a "
        "full meter drops an extra tile. The game ends when your tile fits nowhere.\n\n"
        "The star is wild: choose its number with 1 to 9. The bomb clears a cell and its "
        "neighbours. Point at a cell, or hold a finger on it, to see what a move would do. "
        "Z undoes and H hints; either marks the score as assisted."
    )
    watch_pause = 0.1
    double_click_seconds = 0.2
    review_graph = "Score", None
    game: Any

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.wild_number = 1
        self._dealt = 0  # The stamp of the last change that was not simply the next move.

    def picture(self, state: Position) -> Picture:
        return art.tray(state.board, state.queue, len(state.queue))

    def draw(self) -> Picture:
        picture = super().draw()
        if self._choosing_number:
            (x, y), _ = art.QUEUE_PLACES[0]
            art.draw_badge(picture, (x, y + 0.95), f"as {self.wild_number}", "#ffffff")
        return picture

    def animate(self, before: Position, move: Move, after: Position) -> Sequence[Animation]:
        return list(Playback(before, move, after).animations())

    def hotspots(self) -> Sequence[Hotspot]:
        if not self.game.legal_moves():
            return ()
        state = self.shown_state
        return [preview.hotspot(state, self._move_on(cell)) for cell in CELLS]

    def move_at(self, pointer: Pointer) -> Move | None:
        if pointer.button == "right":  # A finger that is held down only looks at the preview.
            return None
        if pointer.seen < self._dealt or self.stamp - pointer.seen >= len(self.game.state.queue):
            raise Refusal("That click came before you could see its tile.")
        return self._move_on(pointer.target or art.LAYOUT.to_hex(*pointer.point))

    def show_hint(self, move: Move) -> None:
        super().show_hint(move)
        self.wild_number = move.number or self.wild_number

    def mark(self, move: Move, color: str = HINT_COLOR) -> Picture:
        return Picture().cells([move.cell], color + "40", color, width=0.16)

    def describe_loss(self, note: MoveNote) -> str:
        return f"That costs about {note.loss:.0f} points, whatever happened to drop."

    def describe(self) -> str:
        return (
            f"You quit, with a score of {self.game.state.score:,}."
            if self.quitting
            else super().describe()
        )

    def banner(self) -> Banner | None:
        banner, score = super().banner(), self.game.state.score
        if banner is None:
            return None
        record = score > 0 and self.game.best == (score, self.game.assisted)
        text = f"Final score {score:,}{' (assisted)' if self.game.assisted else ''}"
        return replace(
            banner,
            text=text + NEW_BEST if record else text,
            confetti=record and not self.quitting,
        )

    def tools(self) -> Sequence[Control]:
        state, (best, best_assisted) = self.game.state, self.game.best
        scores = Row(
            Readout("Score", f"{state.score:,}", large=True, note=_ASSISTED[self.game.assisted]),
            Readout("Best", f"{best:,}", large=True, note=_ASSISTED[best_assisted]),
        )
        names = [name.title() for name in PRESETS]
        choice = Choice("Rules", self._choose_preset, names, state.options.name.title())
        rules = [choice] if self.in_charge else []
        if self.ended:
            return [scores, *rules]
        tiles: Control = Readout("Tiles", " · ".join(map(str, state.queue)))
        if self._choosing_number:
            tiles = Row(*map(self._number_button, NUMBERS))
        return [scores, self._gauges(state), tiles, *rules]

    def game_buttons(self) -> Sequence[Button]:
        if self.ended:
            return super().game_buttons()
        buttons = [
            *super().game_buttons(),
            Button("Quit", self.game.quit, icon="quit", tip="End this game"),
        ]
        return [replace(button, style="tile") for button in buttons]

    def follow(self, steps: Sequence[Step], backward: bool) -> None:
        if not steps:
            self._dealt = self.stamp + 1
        super().follow(steps, backward)

    @property
    def quitting(self) -> bool:
        return bool(self.game.has_quit)

    @quitting.setter
    def quitting(self, quitting: bool) -> None:
        (self.game.quit if quitting else self.game.keep_playing)()

    @property
    def _choosing_number(self) -> bool:
        return bool(self.game.state.queue[0] == WILD) and not self.ended

    def _move_on(self, cell: Hex) -> Move:
        return Move(cell, self.wild_number if self._choosing_number else None)

    def _gauges(self, state: Position) -> Row:
        size, meter = state.options.meter_size, Readout("Drops", "none")
        if size:
            words = f"{state.meter} of {size}; {state.drops_due} will drop after this move"
            meter = Readout("Drops", words, picture=art.meter(state.meter, state.level, size))
        return Row(
            Readout("Level", str(state.level)), meter, Readout("Rescues", str(state.rescues))
        )

    def _number_button(self, number: int) -> Button:
        return Button(
            str(number),
            partial(setattr, self, "wild_number", number),
            key=str(number),
            tip=f"Play the wild as {number}",
            selected=number == self.wild_number,
            style="tile",
        )

    def _choose_preset(self, name: str) -> None:
        self.game.begin(self.game.setup.again(options=PRESETS[name.lower()]))
