"""Results that stay: what a game played by hand leaves in the browser's records."""

import json

import pytest

import hexwidgets as hw
from hexwidgets.games import get_spec, stack, unscramble, vertex
from hexwidgets.games.vertex.game import Setup as VertexSetup
from hexwidgets.widget import Records
from tests.widget.page import Page


class Visit(Page):
    """A game on a board, in a browser whose store is `records`."""

    def __init__(self, game, records):
        self.game = game
        super().__init__(game.widget, records)

    def find(self, label):
        banner = self.overlay.scene["banner"] or {"controls": []}
        rows = [*banner["controls"], *self.overlay.controls]
        found = (each for row in rows for each in row.get("controls", [row]))
        return next((each for each in found if each.get("label") == label), None)

    def press(self, label, value=None):
        self.use(self.find(label), value)
        self.store()

    def play(self, target, button="left"):
        self.click(self.game.view.locate(target), button)
        self.store()
        assert not self.board.error and not self.board.message

    @property
    def banner(self):
        return self.overlay.scene["banner"]

    @property
    def best(self):
        return self.find("Best")["value"], self.find("Best")["note"]


def progress(name, records):
    """What the game's card in the arcade says."""
    return ", ".join(filter(None, get_spec(name).progress(records)))


def quit_after(moves, records, hint=False):
    """The same deal each time, in which each tile placed apart scores 1."""
    visit = Visit(stack.new("classic", seed=1), records)
    if hint:
        visit.press("Hint")
    for cell in [(-2, 3), (2, 1), (0, 3)][:moves]:
        visit.play(cell)
    visit.press("Quit")
    assert visit.game.state.score == moves
    return visit


def test_stacks_best_is_the_final_score_and_not_a_peak_on_the_way():
    visit = Visit(stack.new(board={(0, 3): 8, (-2, 3): 6}, queue=[4, 7], meter_size=None), {})
    visit.play((-2, 3))
    assert visit.game.state.score == 11 and visit.best == ("0", "")
    visit.play((0, 3))
    visit.press("Quit")
    assert visit.banner["text"] == "Final score 6\nA new best!" and visit.best == ("6", "")


def test_only_a_higher_score_is_a_new_best_on_a_later_visit():
    records = {}
    texts = [quit_after(moves, records).banner["text"] for moves in (2, 1, 2, 3)]
    assert ["new best" in text for text in texts] == [True, False, False, True]
    assert Visit(stack.new("classic"), records).best == ("3", "")
    assert Visit(stack.new("hard"), records).best == ("0", "")
    assert progress("stack", records) == "Best 3 on Classic"


@pytest.mark.parametrize("way_on", ["Keep playing", "Undo"])
@pytest.mark.parametrize("on_a_later_visit", [False, True])
def test_a_score_is_no_best_once_its_game_goes_on_after_quit(way_on, on_a_later_visit):
    records = {}
    quit_after(1, records).press("Play again")
    visit = quit_after(3, records)
    assert visit.best == ("3", "")
    if on_a_later_visit:
        visit = Visit(hw.load(visit.game.to_json()), records)
    visit.press(way_on)
    assert visit.best == ("1", "") and progress("stack", records) == "Best 1 on Classic"


def test_a_scripts_best_counts_a_game_that_was_quit_unless_it_goes_on():
    game = stack.new("classic", queue=[1, 1, 2, 1, 3, 1])
    game.play((0, 3))
    game.quit()
    assert game.best == (1, False)
    game.keep_playing()
    assert game.best == (0, False)
    game.quit()
    game.restart()
    assert game.best == (1, False)


@pytest.mark.parametrize("again", [("Restart",), ("Seed", "1")])
def test_hints_that_are_replayed_from_the_start_are_still_help(again):
    visit = Visit(unscramble.new(level=1, seed=1), {})
    visit.press("Hint")
    visit.press(*again)
    solve(visit)
    assert progress("unscramble", visit.records) == "Levels: 3 of 21 stars (3 assisted)"


def test_an_assisted_score_stays_marked_and_hides_no_unaided_one():
    records = {}
    assert quit_after(3, records, hint=True).best == ("3", "assisted")
    assert progress("stack", records) == "Best 3 on Classic (assisted)"
    unaided = quit_after(1, records)
    assert "new best" in unaided.banner["text"] and unaided.best == ("1", "3 assisted")


def test_a_game_that_code_ends_or_that_is_opened_finished_is_not_stored():
    finished, records = quit_after(2, {}).game.to_json(), {}
    visit = Visit(stack.new("classic", seed=1), records)
    visit.use(visit.find("Hint"))
    visit.send(finished.encode(), type="Piece", purpose="resume", id="", first=True, last=True)
    assert visit.banner["text"] == "Final score 2"
    visit.game.restart()
    visit.game.widget.click((0, 3))
    visit.game.quit()
    visit.store()
    assert records == {} and visit.best == ("1", "")


def solve(visit, detours=0):
    moves = [move.inverse for move in reversed(visit.game.setup.scramble)]
    spare = next(move for move in visit.game.legal_moves() if move.cells != moves[0].cells)
    for move in [spare, spare.inverse] * detours + moves:
        visit.press(move.operator.title())
        pivot = move.cells if move.operator == "triad" else move.pivot[0]
        visit.play(pivot, "left" if move.clockwise else "right")
    return visit.banner


def test_stars_are_against_par_and_a_worse_try_takes_none_away():
    records = {}
    for detours, stars, kept in (2, 1, 1), (0, 3, 3), (1, 2, 3):
        banner = solve(Visit(unscramble.new(level=1, seed=1), records), detours)
        assert (banner["stars"], banner["text"]) == (
            stars,
            f"in {3 + 2 * detours} moves\nPar is 3.",
        )
        assert progress("unscramble", records) == f"Levels: {kept} of 21 stars"
    assert Visit(unscramble.new(level=1), records).find("Best")["value"] == "★★★"


def test_stars_after_a_hint_are_marked_and_fewer_operators_earn_none():
    records = {}
    solve(Visit(unscramble.new(level=1, seed=1, operators=["ring"]), records))
    assert records == {}
    visit = Visit(unscramble.new(level=1, seed=1), records)
    visit.press("Hint")
    solve(visit)
    assert progress("unscramble", records) == "Levels: 3 of 21 stars (3 assisted)"


def test_a_win_counts_once_however_often_it_is_taken_back(monkeypatch):
    # An opponent that looks the other way.
    monkeypatch.setattr(
        VertexSetup, "_play_at_level", lambda _, state: min(state.nodes, key=lambda n: (n.r, n.q))
    )
    records = {}
    for direction, expected in (1, "1 win against Hard"), (-1, "2 wins against Hard"):
        visit = Visit(vertex.new(opponent="hard"), records)
        visit.press("Start Game")
        for step in range(5):
            visit.play((step * direction, 0))
        assert visit.banner["text"] == f"after 9 markers\n{expected}"
        assert [visit.find(name)["value"] for name in ("Amber", "Azure")] == [
            "has won",
            "has not won",
        ]
        visit.press("Undo")
        visit.press("Redo")
        assert progress("vertex", records) == expected
    monkeypatch.undo()
    loser = Visit(vertex.new(opponent="easy", seed=1), records)
    loser.press("Start Game")
    while not loser.game.over:
        loser.play(loser.game.legal_moves()[-1])
    assert loser.game.state.winner == 1 and progress("vertex", records) == expected


@pytest.mark.parametrize(
    ("name", "label", "option", "offer"),
    [
        ("stack", "Rules", "Hard", "Back to Hard"),
        ("unscramble", "Level", "Warm-up", "Back to Warm-up"),
        ("vertex", "Opponent", "Medium", "Back to Medium, on square"),
    ],
)
def test_the_last_choice_is_remembered_but_never_overrules_code(name, label, option, offer):
    spec, records = get_spec(name), {}
    scripted = Visit(spec.new(), records)
    scripted.board.press(label, option)
    scripted.store()
    assert spec.remembered(records) == {}
    first = Visit(spec.new(), records)
    first.press(label, option)

    def options(game):
        return json.loads(game.to_json())["options"]

    assert options(spec.new(**spec.remembered(records))) == options(first.game)
    later = Visit(spec.new(), records)
    assert options(later.game) == options(spec.new()) != options(first.game)
    later.press(offer)
    assert options(later.game) == options(first.game) and not later.find(offer)


@pytest.mark.parametrize("junk", [None, "x", 99, [[]], {"lattice": []}, 2.5])
@pytest.mark.parametrize("name", ["stack", "unscramble", "vertex", "vertex puzzle"])
def test_a_record_that_makes_no_sense_chooses_nothing(name, junk):
    class Junk:
        def get(self, name):
            return junk

    assert get_spec(name).remembered(Junk()) == {}


@pytest.mark.parametrize(
    ("write", "error"),
    [
        (lambda records: records.set("a", {1, 2}), TypeError),
        (lambda records: records.set(3, 1), TypeError),
        (lambda records: records.raise_to("a", "9"), TypeError),
        (lambda records: records.raise_to("a", float("nan")), ValueError),
        (lambda records: records.set("a", "x" * 100_000), ValueError),
    ],
)
def test_a_record_that_cannot_be_kept_is_refused(write, error):
    records = Records()
    with pytest.raises(error):
        write(records)
    assert records.under("") == {}
