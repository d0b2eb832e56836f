"""Vertex on screen: the menu, the growing board, and the win."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from hexwidgets.drawing import Animation, Picture, Point
from hexwidgets.drawing.animation import Cue, between, overshoot, smooth
from hexwidgets.drawing.colors import PAPER, mix
from hexwidgets.engine import HINT_COLOR, Game, GameView, MoveNote, Step, panel, read_cell, results
from hexwidgets.games.vertex import art, progress
from hexwidgets.games.vertex.art import MARKER_RADIUS, NODE, NODE_RADIUS, PLAYER_COLORS
from hexwidgets.games.vertex.lattice import LATTICES
from hexwidgets.games.vertex.player import LEVELS
from hexwidgets.games.vertex.rules import PLAYER_NAMES, Position
from hexwidgets.grid import Hex
from hexwidgets.widget import (
    Banner,
    Button,
    Choice,
    Control,
    Effects,
    Hotspot,
    Note,
    Pointer,
    Readout,
    Records,
    Row,
)
from hexwidgets.widget.controls import toggle

_TWO_PLAYERS = "Two players"
_USUAL_ROW = 5
_HELP = (
    "Take turns to put a marker on a node. New nodes grow around each marker, and the board has no "
    "edge.\n\nThe first to have {row} or more in an unbroken line wins. On the square board a line "
    "runs across, down or diagonally; on the hex board, along any of its three axes."
)
_SIDES = ("Second", "First")  # By the side that the computer takes.


class VertexView(GameView[Position, Hex]):
    """The view of Vertex. It shows a menu first, unless code has chosen the game."""

    title = "Vertex"
    keys_help = "N numbers the moves. Z undoes and H hints."
    audible = True
    large = False
    # The camera may have slid another node under the finger by the time of a second tap.
    double_click_seconds = 0.45
    prefetches_clicks = True
    review_graph = f"{PLAYER_NAMES[0]}'s chance", (0, 1)
    game: Any

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._update_texts()
        self.numbered = False
        self.in_menu = self._has_menu and not (game.setup.prepared or game.history or game.undone)

    def picture(self, state: Position) -> Picture:
        picture = art.draw_board(state, self.numbered)
        place = state.lattice.to_point
        if state.winner is not None:
            for cell in state.winning_line:
                picture.circle(place(cell), MARKER_RADIUS + 0.02, PAPER + "30", PAPER, width=0.05)
        if len(state.markers) > len(self.game.setup.start.markers):
            last = place(next(reversed(dict(state.markers))))
            picture.circle(last, MARKER_RADIUS + 0.085, None, PAPER + "d0", width=0.035)
        return picture

    def animate(self, before: Position, move: Hex, after: Position) -> Sequence[Animation]:
        place, player = before.lattice.to_point, before.turn
        backdrop = art.draw_board(before, self.numbered)
        start, end = backdrop.bounds, art.window(after)
        grown = [near for near in after.lattice.neighbors(move) if near in after.nodes]
        grown = [near for near in grown if near not in before.nodes]

        def frame(t: float) -> Picture:
            picture = Picture(window=start.toward(end, smooth(t)))
            for node in grown:
                picture.circle(place(node), NODE_RADIUS, NODE, opacity=between(t, 0.2, 0.9))
            radius = NODE_RADIUS + (MARKER_RADIUS - NODE_RADIUS) * overshoot(t, 3.2)
            picture.circle(place(move), radius * 0.98, mix(NODE, PLAYER_COLORS[player], t / 0.4))
            face = art.marker_image(player, end)
            return picture.sprite(face, place(move), 2 * radius, opacity=between(t, 0.15, 0.5))

        return [Animation(0.4, frame, backdrop, Cue("place", pitch=2 * player))]

    def hotspots(self) -> Sequence[Hotspot]:
        state = self.game.state
        color, place = PLAYER_COLORS[state.turn], state.lattice.to_point
        tint = Picture().circle((0, 0), MARKER_RADIUS * 0.9, color + "59", color + "b0", width=0.03)
        nodes, alt = self.game.legal_moves(), partial(_surroundings, state)
        return [Hotspot(node, place(node), 0.56, tint, str(node), True, alt=alt) for node in nodes]

    def locate(self, target: Any) -> Point:
        return self.shown_state.lattice.to_point(read_cell(target))

    def move_at(self, pointer: Pointer) -> Hex | None:
        if pointer.button == "right":
            return None
        return pointer.target or self.shown_state.lattice.cell_at(*pointer.point)

    def mark(self, move: Hex, color: str = HINT_COLOR) -> Picture:
        return Picture().circle(self.locate(move), 0.36, color + "50", color, width=0.08)

    def describe_loss(self, note: MoveNote) -> str:
        turn = self.game.setup.start.turn if note.number % 2 else 1 - self.game.setup.start.turn
        kept = 1 - note.value if turn else note.value
        return f"{PLAYER_NAMES[turn]}'s chance fell from {kept + note.loss:.0%} to {kept:.0%}."

    def effects(self) -> Effects:
        state, effects = self.game.state, super().effects()
        if state.winner is not None:
            glow = Picture()
            for cell in state.winning_line:
                art.draw_glow(glow, self.locate(cell), state.winner)
            return replace(effects, pulse=glow)
        playing = not self.in_menu and self.game.legal_moves() and not self.game.computers_turn
        return replace(effects, sparks=PLAYER_COLORS[state.turn] if playing else None)

    def status(self) -> str:
        return "Choose a board, and start." if self.in_menu else super().status()

    def banner(self) -> Banner | None:
        if self.in_menu:
            start = Button("Start Game", self._start, style="primary")
            motto = f"{self.game.state.options.row} in a row, on a board that grows"
            return Banner(
                self.title, motto, [start, self._menu_choices(), *self._menu_foot()], cover=True
            )
        state, banner = self.shown_state, super().banner()
        if banner is None or self.game.has_quit:
            return banner
        restart = Button("Restart", self.game.restart, icon="restart", style="primary")
        title = "A draw" if state.winner is None else state.describe()
        confetti = state.winner is not None and state.winner in self.game.table.people
        buttons = self.ending_row(restart)
        lines = [f"after {len(state.markers)} markers"]
        if level := self._beaten_level():
            lines = [
                lines[0] + results.mark(self.game.assisted),
                progress.wins_against(self.records, level),
            ]
        return Banner(title, "\n".join(lines).strip(), buttons, confetti=confetti)

    def tools(self) -> Sequence[Control]:
        numbers = toggle("Move numbers", self, "numbered", icon="numbers", key="n")
        return [Row(*map(self._player_card, (0, 1))), Row(numbers, extra=True)]

    def controls(self) -> Sequence[Control]:
        controls = super().controls()
        if not self.in_menu:
            return controls
        return [
            Row(*row.controls, footer=True, extra=True)
            if isinstance(row, Row) and row.footer
            else row
            for row in controls
        ]

    def game_buttons(self) -> Sequence[Button]:
        if not self._has_menu:
            return [self.restart_button()]
        menu = Button("New game", self._open_menu, icon="new", tip="Choose a board and an opponent")
        return [menu] if self.game.over else [self.restart_button(), menu]

    def follow(self, steps: Sequence[Step], backward: bool) -> None:
        self.in_menu = self.in_menu and not (self.game.started or self.game.setup.prepared)
        self._update_texts()
        super().follow(steps, backward)

    def show_hint(self, move: Hex) -> None:
        self.in_menu = False
        super().show_hint(move)

    @property
    def _has_menu(self) -> bool:
        """Whether there is a menu. There is none where code has already filled the seats."""
        return not self.game.table.listed and self.seated is None

    def _update_texts(self) -> None:
        """Word the goal and the help for the present rules."""
        row = self.game.state.options.row
        self.goal = f"Be the first to get {'five' if row == _USUAL_ROW else row} in a row."
        self.help = _HELP.format(row=row)

    def _beaten_level(self) -> str | None:
        """The computer's level, if a person has just beaten it from the usual start."""
        setup, state = self.game.setup, self.game.state
        is_usual = not setup.prepared and state.options.row == _USUAL_ROW
        is_won = state.winner is not None and self.game.table.people == [state.winner]
        return setup.level if is_usual and is_won and not self.game.table.listed else None

    def record_result(self, records: Records) -> None:
        if level := self._beaten_level():
            text = f"{self.game.state.options} {self.game.history}"
            results.count_once(records, progress.wins_name(level), text, self.game.assisted)

    def _player_card(self, player: int) -> Readout:
        state, setup = self.game.state, self.game.setup
        active = (state.winner if state.over else state.turn) == player
        leading, behind = ("has won", "has not won") if state.over else ("to move", "waiting")
        face = art.badge(player, active)
        if self.game.table.listed:
            note = self.game.seats[player].name
        elif not setup.opponent:
            note = "first" if player == 0 else "second"
        elif setup.computer == player:
            note = f"computer, {setup.level}" if setup.level else "computer"
        else:
            note = "you"
        if self.seated and self.seated.seat == player:
            note = f"{note} (you)" if self.game.table.listed else "you"
        return Readout(
            PLAYER_NAMES[player],
            leading if active else behind,
            picture=face,
            large=True,
            note=note,
        )

    def _menu_choices(self) -> Row:
        setup = self.game.setup
        unnamed = "Your code" if setup.opponent else _TWO_PLAYERS
        opponent = setup.level.title() if setup.level else unnamed
        choices = [
            Choice(
                "Board",
                self._choose_board,
                [name.title() for name in LATTICES],
                setup.start.options.lattice.title(),
            ),
            Choice(
                "Opponent", self._choose_opponent, [_TWO_PLAYERS, *map(str.title, LEVELS)], opponent
            ),
        ]
        if setup.opponent:
            choices.append(
                Choice("You move", self._choose_side, _SIDES[::-1], _SIDES[setup.computer])
            )
        return Row(*choices)

    def _menu_foot(self) -> list[Control]:
        """The menu's last row: a shortcut to the last choices or to the computer, and the wins."""
        foot: list[Control] = []
        last = progress.remembered(self.records)
        if last and last != self._choices():
            name = f"{(last['opponent'] or _TWO_PLAYERS).capitalize()}, on {last['lattice']}"
            foot.append(panel.back_button(name, partial(self._start_as, **last)))
        elif not last and not self.game.setup.opponent:
            against_easy = partial(self._start_as, **{**self._choices(), "opponent": LEVELS[0]})
            foot.append(Button("Play the computer", against_easy, icon="play"))
        wins = [progress.wins_against(self.records, level) for level in LEVELS]
        if any(wins):
            foot.append(Note(" · ".join(filter(None, wins))))
        return [Row(*foot)] if foot else []

    def _choices(self) -> dict[str, Any]:
        setup = self.game.setup
        return {
            "lattice": setup.options.lattice,
            "opponent": setup.level,
            "computer": setup.computer,
        }

    def _start(self) -> None:
        self.in_menu = False
        self._remember_choices()

    def _remember_choices(self) -> None:
        if self.game.setup.level or not self.game.setup.opponent:  # A function cannot be kept.
            self.remember_choice(progress.CHOSEN, self._choices())

    def _start_as(self, lattice: str, opponent: str | None, computer: int) -> None:
        options = replace(self.game.state.options, lattice=lattice)
        self._change(options=options, opponent=opponent, computer=computer)
        self._start()
        self.refresh()

    def _open_menu(self) -> None:
        self.game.new_game()
        self.in_menu = True
        self.refresh()

    def _choose_board(self, name: str) -> None:
        self._change(options=replace(self.game.state.options, lattice=name))

    def _choose_opponent(self, name: str) -> None:
        self._change(opponent=None if name == _TWO_PLAYERS else name)

    def _choose_side(self, side: str) -> None:
        self._change(computer=_SIDES.index(side))

    def _change(self, **changes: Any) -> None:
        self.game.begin(self.game.setup.again(**changes))
        self._remember_choices()


def _surroundings(state: Position, node: Hex) -> str:
    """Name the markers beside an empty node, because the keyboard's cursor never lands on one."""
    markers, cells = state.markers, state.lattice.neighbors(node)
    beside = [f"{PLAYER_NAMES[markers[cell]]} at {cell}" for cell in cells if cell in markers]
    return f"empty, beside {' and '.join(beside)}" if beside else "empty"
