"""The puzzle on screen: its picture, its pivots and its tools."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, cast

from hexwidgets._common.words import count_of
from hexwidgets.drawing import Animation, Picture, Point
from hexwidgets.drawing.animation import Cue, smooth
from hexwidgets.drawing.colors import GOLD, PAPER
from hexwidgets.engine import HINT_COLOR, Game, GameView, MoveNote, Step, panel, read_cell, results
from hexwidgets.games.unscramble import art, gallery, progress
from hexwidgets.games.unscramble.artwork import LAYOUT, Photo
from hexwidgets.games.unscramble.moves import OPERATORS, Move
from hexwidgets.games.unscramble.rules import Position
from hexwidgets.games.unscramble.setup import LEVELS, Setup
from hexwidgets.grid import Corner, Hex, Layout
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
    Upload,
)
from hexwidgets.widget.controls import toggle

# The circle that fits in a tile, so that a pivot never responds from the tile next door.
_REACH = math.sqrt(3) / 2
_MARGIN = 0.45
_YOUR_PHOTO = "Your photo"
_PHOTOS = "image/*,.heic,.heif"
_TIPS = {
    "ring": "Turn the six tiles around a tile by 60°",
    "even": "Turn three of the tiles around a tile by 120°",
    "odd": "Turn the other three tiles around a tile by 120°",
    "triad": "Turn the three tiles at a corner by 120°",
}


class UnscrambleView(GameView[Position, Move]):
    """The view of Hex Tile Unscramble. It holds the chosen operator and the aids that are on."""

    title = "Hex Tile Unscramble"
    goal = "Click to turn groups of tiles, until the picture is whole."
    help = (
        "Turn groups of tiles until every tile is home and upright.\n\n"
        "Choose an operator, then point at the board to see which tiles would turn. "
        "Click to turn them clockwise; right-click to turn them back. Ring, Even and Odd turn "
        "about a tile, and Triad about a corner.\n\n"
        "Tiles that look alike carry a number and a mark that belongs at the top. Par or better "
        "earns three stars, and twice par two."
    )
    keys_help = (
        "1 to 4 choose an operator. P peeks at the goal, N numbers the tiles and X shows "
        "the wrong ones. Z undoes and H hints."
    )
    audible = True
    large = False
    watch_pause = 0.12
    prefetches_clicks = True
    review_graph = "Moves from home", None

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.operator = ""
        self.peeking = False
        self.showing_wrong = False
        self.numbered = False
        self._look: object = None
        self._photo: Photo | None = None  # The last one used, which stays in the list.
        self._suit_setup()

    @property
    def _setup(self) -> Setup:
        return cast(Setup, self.game.setup)

    def picture(self, state: Position) -> Picture:
        picture = self._board(state)
        if state.over:
            picture.cells(state.board.cells, None, GOLD, width=0.035)
        return picture

    def draw(self) -> Picture:
        return self.picture(Position.goal(self._setup.board) if self.peeking else self.game.state)

    def animate(self, before: Position, move: Move, after: Position) -> Sequence[Animation]:
        pivot, tiles = art.pivot_point(move), before.tiles

        def turn(t: float) -> Picture:
            picture, swing = Picture(), (pivot, 60 * move.steps * smooth(t))
            for cell in move.cells:
                number = self._number(tiles[cell].home)
                art.draw_tile(picture, self._setup.artwork, cell, tiles[cell], number, swing)
            return picture

        seconds = 0.22 if move.operator == "ring" else 0.26
        cue = Cue("turn", pitch=0 if move.clockwise else -1)
        turning = Animation(seconds, turn, self._board(before, move.cells), cue)
        return [turning, self._gleam(after)] if after.over else [turning]

    def hotspots(self) -> Sequence[Hotspot]:
        if self.peeking:
            return ()
        highlights: dict[Any, Picture] = {}
        hotspots = []
        alt = partial(_tiles_in_words, self.shown_state)
        for move in self.game.legal_moves():
            if move.clockwise and move.operator == self.operator:
                x, y = art.pivot_point(move)
                shape = move.cells[1] - move.cells[0]
                if shape not in highlights:
                    about_pivot = Picture(Layout("flat", size=1, origin=(-x, -y)))
                    highlights[shape] = art.draw_turn(about_pivot, move, GOLD)
                caption = str(move).removesuffix(" cw")
                ring = highlights[shape]
                hotspots.append(Hotspot(move, (x, y), _REACH, ring, caption, True, alt=alt))
        return hotspots

    def locate(self, target: Any) -> Point:
        """The point of a pivot: a cell or, for a triad, a `Corner` or its three cells."""
        if isinstance(target, Corner):
            return LAYOUT.to_pixel(target)
        if isinstance(target, tuple | list | set | frozenset) and len(target) == 3:
            return art.pivot_point(Move("triad", tuple(map(read_cell, target))))
        return LAYOUT.to_pixel(read_cell(target))

    def move_at(self, pointer: Pointer) -> Move | None:
        if self.peeking:
            self.peeking = False
            return None
        if pointer.target:
            return pointer.target if pointer.button == "left" else pointer.target.inverse  # type: ignore[no-any-return]
        cell = LAYOUT.to_hex(*pointer.point)
        if self.operator == "triad" and not self.game.over:
            raise Refusal("A triad turns about a corner where three tiles meet.")
        self.game.state.read_move(
            Move(self.operator if self.operator != "triad" else "ring", (cell,))
        )
        raise Refusal("Click nearer the middle of the tile.")

    def show_hint(self, move: Move) -> None:
        super().show_hint(move)
        self.operator, self.peeking = move.operator, False

    def mark(self, move: Move, color: str = HINT_COLOR) -> Picture:
        return art.draw_turn(Picture(), move, color)

    def describe_loss(self, note: MoveNote) -> str:
        return f"The shortest way home that was found grew to {note.value:g} moves."

    def describe_hint(self, move: Move) -> str:
        return f"{'click' if move.clockwise else 'right-click'} the marked pivot ({move})."

    def describe(self) -> str:
        if self.game.over:
            return f"Solved in {self._moves()}!"
        return f"{self.game.state.describe()} {self._moves()}."

    def status(self) -> str:
        return "This is the goal. Click to go back." if self.peeking else super().status()

    def banner(self) -> Banner | None:
        if not self.game.over:
            return None
        level, par = self._setup.level, progress.par(self._setup)
        text = f"in {self._moves()}{results.mark(self.game.assisted)}"
        button = Button("Play again", self.game.new_game, style="primary")
        if level and level != LEVELS[-1]:
            harder = LEVELS[LEVELS.index(level) + 1].name
            button = Button("Next level", partial(self._choose_level, harder), style="primary")
        if par is None:
            return Banner("Solved!", text, self.ending_row(button), confetti=True)
        stars = results.stars(len(self.game.history), par)
        text += f"\nPar is {par}."
        return Banner("Solved!", text, self.ending_row(button), confetti=True, stars=stars)

    def tools(self) -> Sequence[Control]:
        puzzles = self._puzzle_choices() if self.in_charge else []
        if self.game.over:
            return puzzles
        peek, *aids = self._aids()
        standing = Row(*self._standing(), replace(peek, style="tile"))
        return [self.operator_row(), standing, Row(*aids, extra=True), *puzzles]

    def operator_row(self) -> Row:
        return Row(*map(self._operator_button, self._setup.board.operators))

    def aid_row(self) -> Row:
        """The row of buttons for Peek, Numbers and Wrong."""
        return Row(*(replace(aid, style="tile") for aid in self._aids()))

    def follow(self, steps: Sequence[Step], backward: bool) -> None:
        self.peeking = False
        self._suit_setup()
        super().follow(steps, backward)

    def _suit_setup(self) -> None:
        look, operators = self._setup.look, self._setup.board.operators
        if isinstance(self._setup.source, Photo):
            self._photo = self._setup.source
        if look != self._look:
            self._look, self.numbered = look, look.numbers
        self.scale = look.tile_size and look.tile_size / 2
        self.hit_radius = look.hit_radius
        self.operator = self.operator if self.operator in operators else operators[0]

    def _board(self, state: Position, lifted: Collection[Hex] = ()) -> Picture:
        artwork = self._setup.artwork
        picture = Picture(window=artwork.bounds.padded(_MARGIN))
        if self._setup.look.background:
            middle, frame = artwork.bounds.center, artwork.bounds.corners
            picture.sprite(artwork.image, middle, artwork.width, opacity=0.22, clip=frame)
        picture.cells(lifted, art.BORDER, art.BORDER)
        resting = {cell: tile for cell, tile in state.tiles.items() if cell not in lifted}
        for cell, tile in resting.items():
            art.draw_tile(
                picture, artwork, cell, tile, None if state.over else self._number(tile.home)
            )
        if self.showing_wrong and not state.solved:
            wrong = [cell for cell in state.wrong if cell in resting]
            picture.cells(resting.keys() - wrong, art.BORDER + "a0", None)
            art.outline_cells(picture, wrong, art.WRONG, 0.09)
        return picture

    def _number(self, home: Hex) -> int | None:
        shown = self.numbered or home in self._setup.artwork.lookalikes
        return self._setup.board.index[home] + 1 if shown else None

    def _gleam(self, solved: Position) -> Animation:
        """A band of light that crosses the finished picture."""
        heights = {cell: sum(LAYOUT.to_pixel(cell)) for cell in solved.board.cells}
        last = max(heights.values())

        def frame(t: float) -> Picture:
            picture = Picture()
            for cell, height in heights.items():
                if (glow := 1 - abs(height / last - (t * 1.4 - 0.2)) * 6) > 0:
                    picture.polygon(LAYOUT.polygon(cell), PAPER, opacity=0.75 * glow)
            return picture

        return Animation(0.55, frame, self.picture(solved))

    def _moves(self) -> str:
        return count_of(len(self.game.history), "move")

    def _operator_button(self, operator: str) -> Button:
        return Button(
            operator.title(),
            partial(setattr, self, "operator", operator),
            icon=art.operator_icon(operator),
            key=str(OPERATORS.index(operator) + 1),
            tip=_TIPS[operator],
            selected=operator == self.operator,
            style="tile",
        )

    def _aids(self) -> list[Button]:
        return [
            toggle("Peek", self, "peeking", icon="eye", key="p", tip="Look at the goal"),
            toggle("Numbers", self, "numbered", icon="numbers", key="n", tip="Number the tiles"),
            toggle("Wrong", self, "showing_wrong", icon="cross", key="x", tip="Mark wrong tiles"),
        ]

    def _standing(self) -> list[Control]:
        """Readouts for par, and for the most stars that this level has earned."""
        par = progress.par(self._setup)
        level = progress.ranked_level(self._setup)
        if par is None:
            return []
        figures: list[Control] = [Readout("Par", str(par))]
        if level and (best := results.best(self.records, progress.stars_name(level))):
            label = "Assisted" if best.assisted else "Best"
            figures.append(Readout(label, results.star_text(best.value)))
        return figures

    def record_result(self, records: Records) -> None:
        par = progress.par(self._setup)
        level = progress.ranked_level(self._setup)
        if par and level and self.game.state.over and self.game.table.people:
            stars = results.stars(len(self.game.history), par)
            results.keep_best(records, progress.stars_name(level), stars, self.game.assisted)

    def _puzzle_choices(self) -> list[Control]:
        setup, level = self._setup, self._setup.level
        levels = [each.name for each in LEVELS]
        name = _YOUR_PHOTO if isinstance(setup.source, Photo) else setup.source.title()
        pictures = [*([_YOUR_PHOTO] if self._photo else []), *map(str.title, gallery.NAMES)]
        choice = Choice("Level", self._choose_level, levels, level.name if level else "Custom")
        photo = Upload("Use my photo", self._use_photo, accept=_PHOTOS, icon="photo")
        return [
            self._with_last_level(choice),
            Row(Choice("Picture", self._choose_picture, pictures, name), photo),
        ]

    def _with_last_level(self, choice: Choice) -> Control:
        number = progress.remembered(self.records).get("level")
        if number is None or LEVELS[number - 1] == self._setup.level or not self.is_untouched:
            return choice
        name = LEVELS[number - 1].name
        return Row(choice, panel.back_button(name, partial(self._choose_level, name)))

    def _choose_level(self, name: str) -> None:
        level = next(each for each in LEVELS if each.name == name)
        self.game.begin(self._setup.at_level(level))
        self.remember_choice(progress.CHOSEN_LEVEL, progress.number(level))

    def _choose_picture(self, name: str) -> None:
        photo = self._photo if name == _YOUR_PHOTO else None
        setup = self._setup.with_picture(photo or name.lower())
        self.game.begin(setup, keep_moves=setup.start == self._setup.start)
        if photo is None:
            self.remember_choice(progress.CHOSEN_PICTURE, name.lower())

    def _use_photo(self, data: bytes) -> None:
        self.game.begin(self._setup.with_picture(Photo.read(data)))


def _tiles_in_words(state: Position, move: Move) -> str:
    """Say where each tile that a move would turn belongs."""
    words = []
    for cell in move.cells:
        home, rot = state.tiles[cell]
        place = "is home" if home == cell else f"belongs at {home}"
        words.append(f"{cell} {place}" + (f", turned {60 * rot} degrees" if rot else ""))
    return "; ".join(words)
