import json
import re
from dataclasses import dataclass

import pytest

import hexwidgets as hw
from hexwidgets import players
from hexwidgets.engine import GameView
from hexwidgets.games import stack, vertex
from tests.engine.examples import Count, Hands, Lights
from tests.widget.page import Page


@dataclass(frozen=True)
class Round(Count):
    seats = 3

    def after(self, move):
        return Round(self.total + move, (self.turn + 1) % 3, self.goal)


def one(state):
    return 1


def two(state):
    return 2


def test_players_answer_in_their_seats_and_undo_returns_to_a_person():
    game = hw.Game(Round(), players=[two, None, one])
    game.play(2)
    assert game.history == (2, 2, 1, 2)
    assert [seat.name for seat in game.seats] == ["two", "Player 2", "one"]
    game.undo()
    assert game.history == (2,) and not game.can_undo


@pytest.mark.parametrize(
    ("start", "given", "complaint"),
    [
        (Count(), [None], "lists 1, but Count has 2 seats"),
        (Count(), [None, one, two], "needs `seats` = 3"),
        (Lights(), [None, one], "needs a `turn`"),
        (Count(), ["Ada", one], "To give names"),
        (Count(), [None, players.Random], r"Random\(\), with brackets"),
        (Count(), one, "must be a list"),
        (Count(), {"": None, "Bo": one}, "a name is text"),
        (Count(turn=5), [None, one], "a turn from 0 to 1"),
    ],
)
def test_seats_that_do_not_fit_are_refused(start, given, complaint):
    with pytest.raises((TypeError, ValueError), match=complaint):
        hw.Game(start, players=given)


def test_a_players_illegal_move_is_blamed_on_it_by_name():
    game = hw.Game(Count(), players={"Ada": None, "Bo": lambda state: 7})
    with pytest.raises(ValueError, match="Bo chose 7"):
        game.play(1)


def test_players_play_each_other_one_move_a_tick_however_many_boards_tick():
    game = hw.Game(Count(goal=6), players={"Ada": one, "Bo": two})
    first, second = Page(game.widget), Page(game.widget_for(None))
    assert game.history == () and first.overlay.scene["tick"] >= 0.5
    stale = second.render_id
    first.tick()
    second.send(type="Tick", render_id=stale)
    assert game.history == (1,) and game.widget.status == "Bo to move."
    game.widget.press("Pause")
    second.tick()
    assert game.history == (1,) and second.overlay.scene["tick"] is None
    game.undo()
    game.widget.press("Play")
    for _ in range(9):
        second.tick()
    assert game.history == (1, 2, 1, 2) and game.widget.error == ""


def test_a_seats_board_moves_only_for_that_seat():
    game = hw.Game(Hands(), players={"Ada": None, "Bo": None})
    ada, bo, onlooker = map(game.widget_for, (0, 1, None))
    bo.click((0, 0))
    onlooker.click((0, 0))
    assert (bo.message, onlooker.message) == (
        "It is Ada's turn, not yours.",
        "This board only watches.",
    )
    assert bo.status == "Waiting for Ada." and game.history == ()
    ada.click((0, 0))
    ada.click((1, 0))
    bo.click((0, 1))
    assert game.history == ((0, 0), (0, 1)) and game.widget_for(0) is ada
    with pytest.raises(ValueError, match="not a key or a control"):
        ada.press("Undo")
    with pytest.raises(ValueError, match="seat must be at most 1"):
        game.widget_for(2)


def test_a_views_own_buttons_cannot_act_for_another_seat():
    class Meddling(GameView):
        def tools(self):
            game, button = self.game, hw.widget.Button
            return [button("Add", lambda: game.play(1)), button("Back", game.undo)]

    game = hw.Game(Count(), view=Meddling)
    board = game.widget_for(0)
    for label in "Add", "Add", "Back":
        board.press(label)
    assert game.history == (1,) and "Others are playing" in board.message


@pytest.mark.parametrize(("seat", "known"), [(0, {"ace"}), (1, {"king"}), (None, set())])
def test_nothing_that_reaches_a_seats_browser_holds_anothers_card(seat, known):
    animated = []

    class Spying(GameView):
        def animate(self, before, move, after):
            animated.extend([*before.cards, *after.cards, *self.game.state.cards])
            animated.extend(self.game.setup.start.cards)
            return ()

    game = hw.Game(lambda seed: Hands(), seed=987654, view=Spying)
    page = Page(game.widget_for(seat))
    game.play((0, 0))
    game.play((1, 0))
    game.undo()
    drawn = b"".join(bytes(buffer) for batch in page.batches for buffer in batch).decode()
    sent = drawn + json.dumps([page.messages, page.overlay.scene, page.overlay.controls])
    assert set(re.findall(r"\b(ace|king|987654)\b", sent)) == known
    assert set(animated) == known | {"?"}


def test_the_main_board_shows_the_one_persons_view_or_the_movers():
    assert "? king" in hw.Game(Hands(), players=[players.Random(), None]).picture().to_svg()
    shared = hw.Game(Hands())
    assert "ace ?" in shared.picture().to_svg()
    shared.play((0, 0))
    assert "? king" in shared.picture().to_svg()


def test_players_and_advisers_get_only_what_their_seat_may_know():
    seen = []

    def spy(state):
        seen.append(state.cards)
        return state.legal_moves()[0]

    game = hw.Game(Hands(), players=[None, spy])
    game.play(game.hint())
    assert seen == [("ace", "?"), ("?", "king")]


def test_what_a_stack_player_gets_is_the_same_for_every_seed():
    seen = []

    def spy(state):
        seen.append(state)
        return state.legal_moves()[0]

    for seed in 1, 2:
        stack.new(seed=seed, queue=[1, 2, 3, 4 + seed], adviser=spy).hint()
        stack.new(seed=seed, queue=[1, 2, 3, 4 + seed], players=[spy]).step()
    assert len(seen) == 4 and len(set(seen)) == 1
    assert "Seed" not in json.dumps(Page(stack.new(seed=1).widget_for(0)).overlay.controls)


def test_a_seated_stack_board_animates_the_real_drops():
    game = stack.new(seed=3, meter_size=1)
    pages = Page(game.widget), Page(game.widget_for(0))
    game.play((0, 0))
    assert game.state.last_drops
    own, seated = (
        [re.sub(rb"IPY_MODEL_\w+", b"", batch[0]) for batch in page.batches[1:]] for page in pages
    )
    assert own == seated and len(own) > 1


def test_names_are_saved_and_players_can_take_their_seats_again():
    game = vertex.new(players={"Zoë": None, "Easy": vertex.easy})
    game.play((0, 0))
    again = hw.load(game.to_json(), players=[None, vertex.medium])
    assert [(seat.name, seat.player) for seat in again.seats] == [
        ("Zoë", None),
        ("Easy", vertex.medium),
    ]
    assert again.state == game.state and again.widget.status == "Amber to move."
    with pytest.raises(hw.BadSave, match="names 1 players for 2 seats"):
        hw.load(game.to_json().replace(', "Easy"', ""))


def test_vertex_takes_an_adviser_and_its_levels_are_players():
    assert vertex.new(markers={(0, 0): 0}, adviser=lambda state: "1,1").hint() == (1, 1)
    four = vertex.new(markers={(q, r): r for q in range(4) for r in (0, 1)}).state
    assert {four.after(level(four)).winner for level in (vertex.easy, vertex.medium)} == {0}
