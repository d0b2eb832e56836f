"""`GameView`: shows any game, with the controls that every game gets."""

from __future__ import annotations

from collections.abc import Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any, NamedTuple

from hexwidgets._checks import shown
from hexwidgets.drawing import Animation, Picture, Point
from hexwidgets.drawing.colors import ACCENT
from hexwidgets.grid import Layout
from hexwidgets.model.notation import move_text, read_cell
from hexwidgets.widget import (
    Backup,
    Banner,
    Button,
    Control,
    Download,
    Effects,
    Entry,
    Hotspot,
    Pointer,
    Refusal,
    Row,
    Slider,
    Upload,
    View,
)

if TYPE_CHECKING:
    from hexwidgets.engine.game import Game

HINT_COLOR = "#12c98a"


class Step(NamedTuple):
    """A move, and the positions on either side of it."""

    before: Any
    move: Any
    after: Any


class GameView(View):
    """As it stands, this plays any state that draws itself and whose moves are cells.

    For more, override `picture`, `animate`, `hotspots`, `move_at`, `mark` and `tools`.
    """

    # Seconds between moves when the computer plays on.
    watch_pause = 0.25

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.lock = game.lock
        self.title = self.title or game.setup.name
        # A dataclass with no docstring is given its signature as one.
        story = " ".join((type(game.state).__doc__ or "").split())
        self.help = self.help or ("Click a cell." if story.startswith(f"{self.title}(") else story)
        self.hinted: Any = None
        self.watching = False
        self._last_reply = 0

    @property
    def ended(self) -> bool:
        """Whether there is no more to play on this board."""
        return self.game.over

    def picture(self, state: Any) -> Picture:
        """A position at rest."""
        picture = Picture()
        state.draw(picture)
        return picture

    def animate(self, before: Any, move: Any, after: Any) -> Sequence[Animation]:
        """A move, as animations played in turn. Undo plays them backwards."""
        return ()

    def move_at(self, pointer: Pointer) -> Any:
        """The move that a click asks for, or None to ignore it. The rules judge it afterwards."""
        return pointer.target or self.draw().layout.to_hex(*pointer.point)

    def mark(self, move: Any) -> Picture:
        """A picture that points out a hinted move."""
        picture = Picture(self.draw().layout)
        unit = min(picture.layout.size)
        return picture.cells([move] if _is_cell(move) else [], None, HINT_COLOR, width=unit * 0.18)

    def tools(self) -> Sequence[Control]:
        """This game's own controls, which go above the common ones."""
        return ()

    def game_buttons(self) -> Sequence[Button]:
        """The row for starting over."""
        return [self.restart_button(), Button("New game", self.game.new_game, icon="new")]

    def restart_button(self) -> Button:
        return Button(
            "Restart", self.game.restart, icon="restart", tip="Play this game from its start"
        )

    def describe(self) -> str:
        """The position in a sentence."""
        return str(self.game.state.describe())

    def draw(self) -> Picture:
        return self.picture(self.game.state)

    def locate(self, target: Any) -> Point:
        return super().locate(read_cell(target))

    def hotspots(self) -> Sequence[Hotspot]:
        layout = self.draw().layout
        unit = min(layout.size)
        ring = Picture(Layout(layout.orientation, layout.size))
        ring.cells([(0, 0)], ACCENT + "30", ACCENT, width=unit * 0.1)
        cells = filter(_is_cell, self.game.legal_moves())
        return [
            Hotspot(cell, layout.to_pixel(cell), unit * 0.87, ring, move_text(cell), centered=True)
            for cell in cells
        ]

    def click(self, pointer: Pointer) -> None:
        if self.watching:
            self.watching = False
            raise Refusal("The computer was playing, and has stopped. It is your move.")
        if pointer.seen < self._last_reply:
            raise Refusal("That click came during the computer's turn.")
        if (move := self.move_at(pointer)) is not None:
            self.game.play(move)

    def status(self) -> str:
        if self.watching:
            return f"The computer is playing. {self.describe()}"
        if self.game.thinking:
            return "The computer is thinking…"
        if self.game.computers_turn:
            return "It is the computer's turn. Redo lets it move."
        if self.hinted is not None:
            return f"Hint: {self.describe_hint(self.hinted)}"
        return self.describe()

    def show_hint(self, move: Any) -> None:
        """Point out a move until the position changes."""
        self.hinted = move

    def describe_hint(self, move: Any) -> str:
        """A hinted move in words."""
        return f"play the marked move ({move_text(move)})."

    def banner(self) -> Banner | None:
        if not self.ended:
            return None
        again = Button("Play again", self.game.new_game, style="primary")
        return Banner("Game over", self.describe(), [again])

    def effects(self) -> Effects:
        show_hint = self.hinted is not None and not self.watching
        return Effects(
            pulse=self.mark(self.hinted) if show_hint else None,
            busy=self.game.thinking,
            tick=self.watch_pause if self.watching and not self.game.thinking else None,
        )

    def controls(self) -> Sequence[Control]:
        game, played = self.game, len(self.game.history)
        history: list[Control] = [
            Button("Undo", game.undo, icon="undo", key="z", enabled=game.can_undo, style="icon"),
            Slider("History", self._seek, played, 0, played + len(game.undone), labeled=False),
            Button("Redo", game.redo, icon="redo", key="y", enabled=game.can_redo, style="icon"),
        ]
        filename, style = (
            f"{game.setup.name.lower()}.json",
            "plain" if game.seed is None else "icon",
        )
        files: list[Control] = [
            Download("Download", filename, style=style, tip="Download this game"),
            Upload("Open", self._open, style=style, tip="Open a saved game"),
        ]
        if game.seed is not None:
            tip = "Type a seed and press Enter to play that deal"
            files.insert(0, Entry("Seed", self._deal, str(game.seed), tip=tip))
        rows: list[Sequence[Control]] = [self._helpers(), self.game_buttons(), history, files]
        return [*self.tools(), *(Row(*row, footer=True) for row in rows if row)]

    def backup(self) -> Backup:
        game = self.game
        started = game.can_undo or bool(game.undone)
        return Backup(game.setup.slot, game.to_json(), started, game.over, len(game.history))

    def resume(self, text: str) -> None:
        self._open(text.encode())

    def tick(self) -> None:
        if not self.watching:
            return
        try:
            if self.game.computers_turn:
                self.game.redo()
            else:
                self.game.play(self.game.hint())
        except BaseException:
            self.watching = False
            self.refresh()
            raise

    def follow(self, steps: Sequence[Step], backward: bool) -> None:
        """Show a change of the game: these steps, or with none, a jump."""
        self.stamp += 1
        self.hinted = None
        self.watching = self.watching and bool(steps) and not backward and not self.game.over
        setup = self.game.setup
        if steps and not backward and setup.opponent and steps[-1].before.turn == setup.computer:
            self._last_reply = self.stamp

        def motion() -> list[Animation]:
            animations = [animation for step in steps for animation in self.animate(*step)]
            return [each.backward() for each in reversed(animations)] if backward else animations

        self.refresh(motion)

    def __repr__(self) -> str:
        state = self.game.state
        has_text = any("__str__" in vars(kind) for kind in type(state).__mro__[:-1])
        board = str(state) if has_text else repr(self.draw())
        return f"{self.title}\n{board}\n{self.describe()}"

    def _helpers(self) -> list[Control]:
        if self.game.adviser is None or self.ended:
            return []
        icon = "stop" if self.watching else "play"
        tip = "Stop the computer" if self.watching else "Let the computer play on"
        return [
            Button("Hint", self.game.hint, icon="hint", key="h", tip="Show a good move"),
            Button(
                "Watch", self._toggle_watch, icon=icon, key="w", tip=tip, selected=self.watching
            ),
        ]

    def _toggle_watch(self) -> None:
        self.watching = not self.watching
        self.hinted = None

    def _seek(self, count: int) -> None:
        self.watching = False
        self.game.seek(count)

    def _open(self, data: bytes) -> None:
        self.game.open(data)
        if not self.game.undone:
            self.game.redo()  # The computer may have been thinking when the game was saved.

    def _deal(self, text: str) -> None:
        digits = "".join(text.replace(",", " ").split())
        if not digits.isdecimal() or len(digits) > 20:
            raise Refusal(f"A seed is a whole number, not {shown(text)}.")
        self.game.new_game(int(digits))


def _is_cell(move: Any) -> bool:
    return isinstance(move, tuple) and len(move) == 2 and all(isinstance(n, Integral) for n in move)
