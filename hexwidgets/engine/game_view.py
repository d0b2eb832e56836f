"""`GameView`: shows any game, with the controls that every game gets."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, Generic, cast

from hexwidgets.drawing import Animation, Picture, Point
from hexwidgets.drawing.animation import rewound
from hexwidgets.engine import marks, panel, wording
from hexwidgets.engine.gestures import Picker, usual_gesture
from hexwidgets.engine.modes.review import ReviewMode
from hexwidgets.engine.seated import HotSeat, SeatedGame
from hexwidgets.grid import Corner, Edge
from hexwidgets.model import events
from hexwidgets.model.errors import IllegalMove, Refusal
from hexwidgets.model.events import Step
from hexwidgets.model.game import GameModel
from hexwidgets.model.notation import as_place, read_cell
from hexwidgets.model.review import MoveNote
from hexwidgets.model.seats import has_private_seats, has_secrets, seen_by, turn_of
from hexwidgets.model.state import MoveT, StateT
from hexwidgets.players.positions import counts_points
from hexwidgets.widget import (
    Backup,
    Banner,
    Button,
    Choice,
    Control,
    Effects,
    Hotspot,
    Pointer,
    Records,
    Row,
    View,
)
from hexwidgets.widget.controls import toggle
from hexwidgets.widget.view import PrefetchKind

HINT_COLOR = "#12c98a"
# Seconds between moves when players play each other.
_PACES = {"Slow": 2.0, "Steady": 0.8, "Quick": 0.1}


class GameView(View, Generic[StateT, MoveT]):
    """How a game looks and takes input. A game may have several, each with its own selection.

    As it stands, this plays any state that draws itself and whose moves are places, words or
    tuples of them. For more, override `picture`, `animate`, `hotspots`, `move_at`, `mark` and
    `tools`.
    """

    # What the player is trying to do, in one line above the board.
    goal = ""
    # Seconds between moves when the computer plays on for a person.
    watch_pause = 0.25
    # Whether `first_animation` never depends on chance, so that it may be sent before the click.
    prefetches_clicks = False
    # Whether the game's own board has autosave, Download and the seed if they give secrets away.
    saves_secrets = False
    # The game locks for itself, and not while anyone thinks.
    locks_input = False

    def __init__(self, game: GameModel[StateT, MoveT]) -> None:
        super().__init__()
        self._whole: GameModel[StateT, MoveT] = game.whole if isinstance(game, SeatedGame) else game
        if game is self._whole and game.table.people and has_private_seats(game.state):
            game = cast(Any, HotSeat(game))
        self.game = game
        self.lock = game.lock
        self.title = self.title or game.setup.name
        self.help = self.help or wording.help_for(game.state)
        self.hinted: Any = None
        # The same object as `game`, if that is a stand-in for one seat; otherwise None.
        self.seated = game if isinstance(game, SeatedGame) else None
        self._word_keys: dict[str, str] = getattr(game, "word_keys", {})
        self._picker = Picker(self._own_moves, self._word_keys)
        # How fast players play each other.
        self.pace = "Steady"
        self._last_reply = 0
        self._was_over = game.over
        # The results of games that code finished. They show on this board, and are not stored.
        self.scripted_records = Records()
        game.subscribe(self._hear)

    @property
    def shown_state(self) -> StateT:
        """The present position, as this board may know it."""
        return self.as_shown(self._whole.state)

    def as_shown(self, state: StateT) -> StateT:
        """A true position, as this board may know it. With no person and no seat, all shows."""
        return seen_by(state, self._own_seat()) if self.seated or self.game.table.people else state

    @property
    def in_charge(self) -> bool:
        """Whether this board may undo, restart and so on: a seat's may not, if others play."""
        return self.seated is None or self.seated.in_charge

    @property
    def watching(self) -> bool:
        """Whether the computer is playing on by itself."""
        return self.game.watching

    @watching.setter
    def watching(self, watching: bool) -> None:
        if watching != self.watching:
            self.hinted = None
        self.game.watching = watching

    def picture(self, state: StateT) -> Picture:
        """A position at rest."""
        picture = Picture()
        state.draw(picture)
        return picture

    def animate(self, before: StateT, move: MoveT, after: StateT) -> Sequence[Animation]:
        """A move, as animations played in turn. Undo plays them backwards."""
        return ()

    def hotspots(self) -> Sequence[Hotspot]:
        return marks.hotspots(self._picker, self.drawing().layout)

    def move_at(self, pointer: Pointer) -> Any:
        """The move that a click asks for, or None to ignore it. The rules judge it afterwards."""
        choices, layout = self._picker.choices, self.drawing().layout
        place = as_place(pointer.target)
        if pointer.target and place is None:
            return pointer.target
        if not choices.words_at:
            return self._move_on_a_bare_board(pointer.target or layout.to_hex(*pointer.point))
        if place is None:
            kinds = {type(each) for path in choices.words_at for each in path}
            place = marks.place_at(layout, pointer.point, kinds)
            if isinstance(place, Edge | Corner) and place in choices.after(self._picker.picked):
                raise Refusal(f"Click nearer the {type(place).__name__.lower()}.")
        return self._picker.click(place, pointer.button)

    def mark(self, move: MoveT, color: str = HINT_COLOR) -> Picture:
        """A picture that points out a move, for a hint or in a review."""
        picture = Picture(self.drawing().layout)
        if gesture := usual_gesture(move):
            marks.draw_route(picture, gesture.places, color, 0.18)
        return picture

    def tools(self) -> Sequence[Control]:
        """This game's own controls, which go above the common ones."""
        table, hinted, controls = self.game.table, usual_gesture(self.hinted), []
        if table.people:
            words = hinted.words if hinted and not hinted.places else ()
            controls = panel.move_buttons(self._picker, self._play, self._word_keys, words)
        if len(table.seats) > 1 and (table.listed or self.seated):
            return [*panel.seat_cards(self._whole, self._own_seat()), *controls]
        return controls

    def game_buttons(self) -> Sequence[Button]:
        """The buttons that start the game over."""
        new = Button("New game", self.game.new_game, icon="new", id="game.new")
        return [self.restart_button(), new]

    def restart_button(self) -> Button:
        tip = "Play this game from its start"
        return Button("Restart", self.game.restart, icon="restart", tip=tip, id="game.restart")

    def adapt_undo(self, undo: Button) -> Button:
        """This Undo button or, while a move is half made, one that only takes that back."""
        if not (self._picker.picked or self._picker.said):
            return undo
        return replace(undo, action=self._picker.put_back, enabled=True, tip="Start this move anew")

    def describe(self) -> str:
        """The position in a sentence."""
        if self.game.has_quit:
            return "You quit."
        return wording.position(
            self._whole.state, self.shown_state, self.game.table, self._own_seat()
        )

    def describe_hint(self, move: MoveT) -> str:
        """A hinted move in words."""
        gesture, text = usual_gesture(move), marks.in_words(move)
        if gesture and not gesture.places:
            return f"choose {text}."
        return f"play the marked move ({text})."

    @property
    def review_graph(self) -> tuple[str, tuple[float, float] | None]:
        """The name of a review's graph, and its lowest and highest values if they are fixed."""
        first, *others = self.game.seats
        if counts_points(self._whole.state):
            return f"{first.name}'s likely lead" if others else "Likely score", None
        return f"{first.name}'s chance" if others else "Chance", (0, 1)

    def describe_loss(self, note: MoveNote) -> str:
        """What a poor move cost, and for an estimate, how far it can be trusted."""
        amount = "{:.3g} in score" if counts_points(self._whole.state) else "{:.0%} in chances"
        cost = f"That costs about {amount.format(note.loss)}. " if note.loss else ""
        doubt = "This is an estimate, by random play from what the mover could see, and blind to "
        return cost + (f"{doubt}a loss under {amount.format(note.margin)}." if note.margin else "")

    def show_hint(self, move: MoveT) -> None:
        """Point out a move until the position changes."""
        self.hinted = move

    def follow(self, steps: Sequence[Step], backward: bool) -> None:
        """Show a change of the game: these steps, or with none, a jump."""
        self.view_version += 1
        self.hinted = None
        if steps and not backward and not self._moves_for(turn_of(steps[-1].before)):
            self._last_reply = self.view_version

        def motion() -> list[Animation]:
            animations = [animation for step in steps for animation in self.animate(*step)]
            return rewound(animations) if backward else animations

        self.refresh(motion)

    def draw(self) -> Picture:
        return self.picture(self.shown_state)

    def locate(self, target: Any) -> Point:
        return super().locate(target if isinstance(target, Edge | Corner) else read_cell(target))

    def click(self, pointer: Pointer) -> None:
        if not self.game.table.people:
            raise Refusal("The computer plays every seat of this game.")
        if self.seated:
            self.seated.check_turn()
        if self.watching:
            self.watching = False
            raise Refusal("The computer was playing, and has stopped. It is your move.")
        if pointer.seen < self._last_reply:
            whose = "the computer's" if self.in_charge else "another player's"
            raise Refusal(f"That click came during {whose} turn.")
        if (move := self.move_at(pointer)) is not None:
            self.game.play(move)

    def headline(self) -> str:
        return self.goal

    def status(self) -> str:
        game = self.game
        if not game.table.people:
            return (
                self.describe() if self.watching or self.game.over else f"Paused. {self.describe()}"
            )
        if self.watching:
            return f"The computer is playing. {self.describe()}"
        if game.thinking:
            return "The computer is thinking…"
        if game.computers_turn:
            return "It is the computer's turn. Redo lets it move."
        if isinstance(self.seated, HotSeat) and self.seated.awaited:
            return f"Pass the screen to {self.seated.awaited}, and look away."
        if self.hinted is not None:
            return f"Hint: {self.describe_hint(self.hinted)}"
        turn = turn_of(self._whole.state)
        if self._own_seat() is not None and not self.game.over and not self._moves_for(turn):
            return f"Waiting for {game.seats[turn or 0].name}."
        return self.describe()

    def banner(self) -> Banner | None:
        if not self.game.over:
            return None
        title = wording.result(self._whole.state, self.game.table, self._own_seat()) or "Game over"
        controls = self.ending_row(Button("Play again", self.game.new_game, style="primary"))
        if self.game.has_quit and self.in_charge:
            controls.append(Button("Keep playing", self.game.keep_playing))
        return Banner(title, "" if self.describe() == title else self.describe(), controls)

    def ending_row(self, again: Button) -> list[Control]:
        """A banner's buttons: this one, unless the board only watches, and any Review button."""
        buttons = [again] if self.in_charge or self._own_seat() is not None else []
        buttons += panel.review_button(self.game, self._review)
        return [Row(*buttons)] if buttons else []

    def effects(self) -> Effects:
        game = self.game
        show_hint = self.hinted is not None and not self.watching
        pause = self.watch_pause if game.table.people else _PACES[self.pace]
        return Effects(
            pulse=self.mark(self.hinted) if show_hint else None,
            busy=game.thinking,
            tick=pause if self.watching and not game.thinking else None,
            marks=marks.marks_for(game, self._own_seat(), self._picker, self.drawing),
        )

    def controls(self) -> Sequence[Control]:
        game, rows = self.game, []
        if isinstance(self.seated, HotSeat) and self.seated.awaited:
            label, sit = f"I am {self.seated.awaited}", partial(self._change_seat, ready=True)
            # At the foot, where a double click on a move's button cannot land on it.
            rows.append(Row(Button(label, sit, key="i", style="primary"), footer=True))
        if self.in_charge:
            watch = self.watch_controls()
            rows += panel.footer_rows(game, self.game_buttons(), watch, self.adapt_undo)
        if self._keeps_saves():
            files = panel.files_row(game, self.open_save, self._deal_is_secret())
            rows.append(Row(*files, footer=True, extra=True))
        return [*self.tools(), *(row for row in rows if row.controls)]

    def backup(self) -> Backup | None:
        if not self._keeps_saves():
            return None
        game = self._whole
        if self._deal_is_secret():  # Nothing is stored, but what was stored earlier is on offer.
            return None if game.started else Backup(game.setup.slot, "", started=False)
        return Backup(
            game.setup.slot,
            game.to_json(),
            started=game.worth_keeping,
            finished=game.over,
            progress=len(game.history) + len(game.undone),
            identity=game.identity.game,
            branch=game.identity.branch,
            replaces=game.identity.source,
            unchanged=game.only_looked_at,
            kind=game.setup.name,
        )

    def resume(self, text: str) -> None:
        self.open_save(text.encode())

    def tick(self) -> None:
        if not self.watching or self.game.thinking:
            return
        try:
            self.game.step()
        except BaseException:
            self.watching = False
            raise

    def board_text(self) -> str:
        """The position as text: the state's own, or else a summary of the picture."""
        state = self.shown_state
        has_text = any("__str__" in vars(kind) for kind in type(state).__mro__[:-1])
        return str(state) if has_text else repr(self.draw())

    def __repr__(self) -> str:
        return f"{self.title}\n{self.board_text()}\n{self.describe()}"

    def prefetch_kind(self) -> PrefetchKind | None:
        waiting = self.watching or self.game.over or not self._moves_for(turn_of(self.game.state))
        return "click" if self.prefetches_clicks and not waiting else None

    def prefetch_click(self, pointer: Pointer) -> Animation | None:
        move = self.move_at(pointer)
        return None if move is None else self.first_animation(self.shown_state, move)

    def first_animation(self, state: StateT, move: MoveT) -> Animation:
        """The animation with which a move starts."""
        return self.animate(state, move, state.after(state.read_move(move)))[0]

    def record_result(self, records: Records) -> None:
        """Write down the result of a game that has just ended, not one that was opened finished."""

    def remember_choice(self, name: str, value: Any) -> None:
        """Keep a choice for the next visit, unless a script made it."""
        if self.view_stack.by_hand:
            self.records.set(name, value)

    @property
    def is_untouched(self) -> bool:
        """Whether another game could take this one's place, and nothing be lost."""
        game = self.game
        return bool(game.table.people) and not (
            game.started or game.setup.prepared or self.game.over
        )

    def _notice_ending(self, event: events.Event) -> None:
        was_over, self._was_over = self._was_over, self.game.over
        is_jump = isinstance(event, events.Change) and not event.steps
        if self.game.over and not was_over and not is_jump:
            self.record_result(self.records if self.view_stack.by_hand else self.scripted_records)

    def _hear(self, event: events.Event) -> None:
        self._notice_ending(event)
        match event:
            case events.Change(steps, backward):
                self.view_stack.pop_temporary()
                # A script needs no time to pass the screen on.
                self._change_seat(ready=not self.view_stack.by_hand, is_jump=not steps)
                shown = self.as_shown
                self.follow([Step(shown(a), move, shown(b)) for a, move, b in steps], backward)
            case events.Hint(move):
                if not self.seated or self.seated.to_move:
                    self.show_hint(move)
            case events.Activity():
                self._picker.forget_choices()
                if self.game.over:
                    self.hinted = None
                self.refresh()
            case events.Failure(error):
                self.report(error)

    def _change_seat(self, ready: bool, is_jump: bool = False) -> None:
        if isinstance(self.seated, HotSeat):
            self.seated.change_seat(ready)
        self._picker.reset(fully=is_jump or has_private_seats(self._whole.state))

    def _own_moves(self) -> Sequence[MoveT]:
        game = self.game
        return () if game.table.people and game.computers_turn else game.legal_moves()

    def _own_seat(self) -> int | None:
        """The one seat that this board belongs to, if there is just one."""
        if self.seated:
            return self.seated.seat
        people = self.game.table.people
        return people[0] if len(people) == 1 else None

    def _moves_for(self, seat: int | None) -> bool:
        seats = self.seated.own_seats if self.seated else self.game.table.people
        return seat is None or seat in seats

    def _keeps_saves(self) -> bool:
        is_own_board = self.seated is None or isinstance(self.seated, HotSeat)
        return is_own_board or (self.in_charge and not has_secrets(self._whole.state))

    def _deal_is_secret(self) -> bool:
        """Whether a save, which has the seed and every move, would tell a person too much."""
        return isinstance(self.seated, HotSeat) and not self.saves_secrets

    def _move_on_a_bare_board(self, cell: Any) -> Any:
        """The move for a click where no legal move is a place. The rules may still read a cell."""
        if self._picker.choices.buttons:
            with suppress(IllegalMove):
                return self.game.state.read_move(cell)
            raise Refusal("This move is made with the buttons.")
        return cell

    def _play(self, move: Any) -> None:
        self.watching = False
        self.game.play(move)

    def watch_controls(self) -> list[Control]:
        """The controls that let the computer play on."""
        if self.game.adviser is None or self.game.over:
            return []
        watch = toggle("Watch", self, "watching", key="w", id="game.watch")
        if self.game.table.people:
            tip = "Stop the computer" if self.watching else "Let the computer play on"
            return [replace(watch, icon="stop" if self.watching else "play", tip=tip)]
        label = "Pause" if self.watching else "Play"
        pace = Choice("Pace", partial(setattr, self, "pace"), list(_PACES), self.pace)
        return [replace(watch, label=label, icon=label.lower(), selected=None), pace]

    def _review(self) -> None:
        ReviewMode(self, may_retry=self.in_charge).enter()

    def open_save(self, data: bytes) -> None:
        """Switch to a saved game, and let the computer move if it was about to."""
        self.game.open(data, version=self.view_stack.resuming)
        if not self.game.undone and self.game.table.people:
            self.game.redo()
