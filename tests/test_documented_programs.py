"""Programs that follow the docs on views and set-ups, as users write them."""

from dataclasses import dataclass

import hexwidgets as hw
from hexwidgets.drawing import Animation
from hexwidgets.engine import Chance, GameView, Setup
from hexwidgets.games import stack
from hexwidgets.widget import Backup, Button, Entry, Hotspot, Refusal, Slider, View

BOARD = hw.hexagon(1)


@dataclass(frozen=True)
class Claim(hw.State):
    taken: tuple = ()
    turn: int = 0

    def legal_moves(self):
        return [cell for cell in BOARD if cell not in self.taken]

    def after(self, cell):
        return Claim((*self.taken, cell), 1 - self.turn)

    def draw(self, picture):
        picture.cells(BOARD).cells(self.taken, "gold")


def test_a_view_that_overrides_every_hook():
    heard = []

    class Numbered(GameView):
        title = "Numbered"

        def __init__(self, game):
            super().__init__(game)
            self.armed = False

        def picture(self, state):
            return hw.Picture().cells(BOARD, label=len(state.taken))

        def animate(self, before, move, after):
            return [Animation(0.1, lambda t: self.picture(after))]

        def hotspots(self):
            place = hw.Layout().to_pixel
            return [Hotspot(BOARD.index(c), place(c), 0.8) for c in self.game.legal_moves()]

        def move_at(self, pointer):
            if not self.armed:
                raise Refusal("arm it first")
            return BOARD[pointer.target]

        def mark(self, move):
            return hw.Picture().cells([move])

        def describe_hint(self, move):
            return f"go for {move}"

        def tools(self):
            return [Button("Arm", lambda: setattr(self, "armed", True), key="a")]

        def follow(self, steps, backward):
            heard.append(([step.move for step in steps], backward))
            super().follow(steps, backward)

    game = hw.Game(Claim(), opponent=lambda state: state.legal_moves()[-1], view=Numbered)
    game.widget.click((0, 0))
    assert game.widget.message.lower() == "arm it first"
    game.widget.press("a")
    game.widget.click((0, 0))
    pair = [(0, 0), BOARD[-1]]
    assert list(game.history) == pair and game.view.game is game
    game.widget.press("Hint")
    assert f"go for {BOARD[-2]}" in game.widget.status and game.assisted and not game.thinking
    game.widget.press("Watch")
    assert game.watching
    with game.lock:
        game.widget.press("Undo")
    assert heard == [(pair[:1], False), (pair[1:], False), (pair, True)] and not game.watching
    assert "Numbered" in repr(game) and game.widget.error == ""


def test_hotspots_whose_targets_are_whole_moves():
    @dataclass(frozen=True)
    class Hop(hw.State):
        at: hw.Hex = BOARD[0]

        def legal_moves(self):
            return [(self.at, cell) for cell in BOARD if cell != self.at]

        def after(self, move):
            return Hop(move[1])

        def draw(self, picture):
            picture.cells(BOARD)

    class Hopping(GameView):
        def hotspots(self):
            place = hw.Layout().to_pixel
            return [Hotspot(move, place(move[1]), 0.8) for move in self.game.legal_moves()]

    game = hw.Game(Hop(), view=Hopping)
    game.widget.click(BOARD[3])
    assert game.history == ((BOARD[0], BOARD[3]),)


def test_a_setup_with_deals_of_its_own(tmp_path):
    class Dealt(Setup):
        def __init__(self, seed):
            super().__init__(Claim((BOARD[Chance(seed).below(7)[0]],)))
            self.seed = seed

        def again(self, seed=None):
            return Dealt(self.seed + 1 if seed is None else seed)

        def to_data(self):
            return {}, {"seed": self.seed}

        def from_data(self, options, start, opponent=None):
            return Dealt(start["seed"])

    game, other = hw.Game(Dealt(1)), hw.Game(Dealt(2))
    game.widget.press("Seed", "41")
    game.widget.press("New game")
    game.play(game.legal_moves()[0])
    game.save(tmp_path / "dealt.json")
    other.open(tmp_path / "dealt.json")
    assert (other.seed, other.state) == (42, game.state)
    other.begin(Dealt(5))
    assert (other.seed, other.history) == (5, ())


def test_a_view_that_is_not_a_game():
    class Counter(View):
        title, count = "Counter", 0

        def draw(self):
            return hw.Picture().cells([(0, 0)], label=self.count)

        def click(self, pointer):
            self.count += 1

        def status(self):
            return f"{self.count} so far"

        def controls(self):
            return [
                Slider("Count", lambda count: setattr(self, "count", count), self.count, 0, 9),
                Entry("Typed", lambda text: setattr(self, "count", int(text))),
            ]

        def backup(self):
            return Backup("Counter", str(self.count), self.count > 0, False, self.count)

    counter = Counter()
    counter.widget.press("Count", 50)
    counter.widget.click((0, 0))
    counter.widget.press("Typed", "many")
    assert counter.widget.status == "10 so far" and "'many'" in counter.widget.message


def test_the_built_in_set_ups_deal_again():
    game = stack.new("hard", seed=1)
    game.begin(game.setup.again(5))
    assert game.state == stack.new("hard", seed=5).state
