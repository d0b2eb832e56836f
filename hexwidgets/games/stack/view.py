"""Hexa Stack 10 on screen: the board, the HUD and the end of a game."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from hexwidgets.drawing import Animation, Picture, Point
from hexwidgets.engine import HINT_COLOR, Game, GameView, MoveNote, Step, panel, results
from hexwidgets.games.stack import art, preview, progress
from hexwidgets.games.stack.board import CELLS
from hexwidgets.games.stack.motion import Playback, landing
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
    Records,
    Refusal,
    Row,
)

NEW_BEST = "\nA new best!"


class StackView(GameView[Position, Move]):
    """The view of Hexa Stack 10. It holds the number that a wild tile would be played as."""

    title = "Hexa Stack 10"
    goal = "Make touching tiles add up to ten, and they vanish."
    help = (
        "Click a cell to play the tile in hand. On another tile, the numbers add. Any touching "
        "tiles that make exactly 10 vanish, the rest fall, and each further wave scores more.\n\n"
        "Going over 10 costs a rescue, if you have one. Every move fills the drop meter, and a "
        "full meter drops an extra tile. The game ends when your tile fits nowhere.\n\n"
        "The star is wild: click it to change its number. The bomb clears a cell and its "
        "neighbours. Point at a cell to see what a move would do. Undo or a hint marks the score "
        "as assisted."
    )
    keys_help = "1 to 9 choose the wild's number. Z undoes and H hints."
    audible = True
    large = False
    watch_pause = 0.1
    double_click_seconds = 0.2
    prefetches_clicks = True
    review_graph = "Score", None
    game: Any

    def __init__(self, game: Game) -> None:
        game.subscribe(self._notice_quit)  # First, so that Best is right when it is drawn.
        super().__init__(game)
        self.wild_number = 1
        self._is_new_best = False
        self._quit_as, self._branch = self._quit_text(), game.identity.branch
        self._dealt = 0  # The version of the last change that was not simply the next move.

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
        if self._choosing_number and _is_on_the_tile_in_hand(pointer.point):
            self.wild_number = self.wild_number % len(NUMBERS) + 1
            return None
        # A script is better told which cell it named.
        if pointer.target is None and self.view_stack.by_hand and not self.game.over:
            raise Refusal("Click a cell of the board to play the tile in hand.")
        if pointer.seen < self._dealt or self.view_version - pointer.seen >= len(
            self.game.state.queue
        ):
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
            if self.game.has_quit
            else super().describe()
        )

    def banner(self) -> Banner | None:
        banner, score = super().banner(), self.game.state.score
        if banner is None:
            return None
        text = f"Final score {score:,}{results.mark(self.game.assisted)}"
        if not self._is_new_best:
            return replace(banner, text=text)
        return replace(banner, text=text + NEW_BEST, confetti=not self.game.has_quit)

    def tools(self) -> Sequence[Control]:
        state = self.game.state
        note = "assisted" if self.game.assisted else ""
        score = Readout("Score", f"{state.score:,}", large=True, note=note)
        scores = Row(score, self._best_readout())
        names = [name.title() for name in PRESETS]
        choice = Choice("Rules", self._choose_preset, names, state.options.name.title())
        rules = [self._with_last_rules(choice)] if self.in_charge else []
        if self.game.over:
            return [scores, *rules]
        tiles: Control = Readout("Tiles", " · ".join(map(str, state.queue)))
        if self._choosing_number:
            tiles = Row(*map(self._number_button, NUMBERS))
        return [scores, self._gauges(state), tiles, *rules]

    def game_buttons(self) -> Sequence[Button]:
        stop = Button(
            "Quit", self.game.quit, icon="quit", tip="End this game", enabled=not self.game.over
        )
        return [replace(button, style="tile") for button in (*super().game_buttons(), stop)]

    def follow(self, steps: Sequence[Step], backward: bool) -> None:
        if not steps:
            self._dealt = self.view_version + 1
            self._is_new_best = False
        super().follow(steps, backward)

    @property
    def _choosing_number(self) -> bool:
        return bool(self.game.state.queue[0] == WILD) and not self.game.over

    def first_animation(self, state: Position, move: Move) -> Animation:
        return landing(state, state.preview(move).placement)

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
        self.remember_choice(progress.CHOSEN, name.lower())

    def _with_last_rules(self, choice: Choice) -> Control:
        preset = progress.remembered(self.records).get("preset")
        if preset in (None, self.game.state.options.name) or not self.is_untouched:
            return choice
        return Row(choice, panel.back_button(preset.title(), partial(self._choose_preset, preset)))

    @property
    def _best_name(self) -> str:
        setup = self.game.setup
        laid_out = (setup.start.values, setup.queue) if setup.prepared else None
        return progress.best_name(setup.start.options, laid_out)

    def _highest(self, assisted: bool) -> int:
        both = self.records, self.scripted_records
        return max(results.highest(each, self._best_name, assisted) or 0 for each in both)

    def _best_readout(self) -> Readout:
        unaided, assisted = self._highest(False), self._highest(True)
        if assisted and not unaided:
            return Readout("Best", f"{assisted:,}", large=True, note="assisted")
        note = f"{assisted:,} assisted" if assisted > unaided else ""
        return Readout("Best", f"{unaided:,}", large=True, note=note)

    def record_result(self, records: Records) -> None:
        score = self.game.state.score
        assisted = self.game.assisted or not self.game.table.people
        to_beat = max(self._highest(False), self._highest(assisted))
        self._is_new_best = score > to_beat
        if self.game.has_quit:
            results.keep_quit(records, self._best_name, self._quit_text(), score, assisted)
        elif score > 0:
            results.keep_best(records, self._best_name, score, assisted)

    def _quit_text(self) -> str:
        """What tells a game that was quit from any other; empty if it was not quit."""
        return f"{self.game.seed} {self.game.history}" if self.game.has_quit else ""

    def _notice_quit(self, _: object) -> None:
        """Withdraw the score of a game that was quit, if the same game now goes on."""
        if self._quit_as and not self.game.has_quit and self._branch == self.game.identity.branch:
            for records in self.records, self.scripted_records:
                results.withdraw_quit(records, self._best_name, self._quit_as)
        self._quit_as, self._branch = self._quit_text(), self.game.identity.branch


def _is_on_the_tile_in_hand(point: Point) -> bool:
    center, size = art.QUEUE_PLACES[0]
    return math.dist(point, center) <= size * 1.2  # With the badge under it.
