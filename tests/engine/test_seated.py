"""Hidden information: all that a board shows or sends comes from what its seat may know."""

import re
from dataclasses import replace

import pytest

import hexwidgets as hw
from hexwidgets import online, players
from hexwidgets.engine import GameView
from tests.engine.cards import CLOTH, HANDS, Cards, deal
from tests.widget.page import Page

SEED = 987654
FIRST, SECOND = map(set, HANDS)


def secrets_in(text):
    return set(re.findall(rf"\b({'|'.join([*FIRST, *SECOND, str(SEED)])})\b", text))


class Wiretap(Page):
    """A page that also keeps every value that the overlay's traits have had."""

    def __init__(self, board):
        self.values = [board._overlay.get_state()]
        board._overlay.observe(lambda change: self.values.append(change.new))
        super().__init__(board)

    def heard(self):
        """The secrets that were sent since this was last asked."""
        drawn = [bytes(buffer).decode() for batch in self.batches for buffer in batch]
        text = repr([drawn, self.messages, self.values])
        for kept in self.batches, self.messages, self.values:
            kept.clear()
        return secrets_in(text)

    def labels(self):
        return [each.get("label") for each in self.controls()]

    def lay(self, cell):
        self.click(hw.Layout("flat", size=1).to_pixel(cell))


class Careless(GameView):
    """A view that knows nothing of seats."""

    def headline(self):
        return f"{self.game.state} {self.game.legal_moves()}"


def finish(game, board):
    while not game.over:
        board.click(game.legal_moves()[0][1])
        assert board.message == board.error == ""


@pytest.mark.parametrize("view", [GameView, Careless])
@pytest.mark.parametrize("seated", [False, True])
def test_nothing_of_the_computers_reaches_the_board(view, seated):
    game = hw.Game(deal, seed=SEED, opponent=players.Random(1), view=view)
    board = game.widget_for(0) if seated else game.widget
    page = Wiretap(board)
    for _ in range(2):
        board.click(CLOTH[0])
    assert board.message.startswith("Taken.")
    board.press("Hint")
    board.press("History", 1)
    for label in "Redo", "Undo", "Restart", "New game":
        board.press(label)
    assert page.heard() == FIRST == secrets_in(repr(game) + game.picture().to_svg())
    assert set(page.labels()) >= FIRST and board.error == ""


def test_a_recording_shows_what_the_board_does(tmp_path):
    drawn = []

    class Watched(GameView):
        def picture(self, state):
            drawn.append(state)
            return super().picture(state)

    game = hw.Game(Cards(), opponent=players.Random(1), view=Watched)
    game.play(("ox", CLOTH[0]))
    game.record(tmp_path / "cards.gif", width=80)
    assert len(drawn) == 3 and secrets_in(repr(drawn)) == FIRST


def test_the_seed_and_the_save_stay_in_the_kernel_unless_the_view_asks_for_them():
    game = hw.Game(deal, seed=SEED, opponent=players.Random(1))
    page = Wiretap(game.widget)
    finish(game, game.widget)
    assert page.heard() == FIRST and "Download" not in page.labels()

    class Saving(GameView):
        saves_secrets = True

    saving = hw.Game(deal, seed=SEED, view=Saving)
    saving.play(("ox", CLOTH[0]))
    game.new_game()
    assert game.view.backup().name == saving.view.backup().name
    game.view.resume(saving.view.backup().text)
    assert game.history[0] == ("ox", CLOTH[0]) and game.seed == SEED


def test_people_who_share_a_board_pass_it_on_before_a_hand_shows():
    game = hw.Game(Cards(), players={"Ada": None, "Bo": None})
    page = Wiretap(game.widget)
    page.lay(CLOTH[0])
    page.lay(CLOTH[1])
    assert page.heard() == FIRST and game.widget.message == "Pass the screen to Bo first."
    for key in "z", "y", "h":
        page.key(key)
    assert page.heard() == set() and len(game.history) == 1
    page.key("i")
    assert page.heard() == SECOND
    page.lay(CLOTH[1])
    assert page.heard() == set() and "I am Ada" in page.labels()
    game.play(("owl", CLOTH[2]))
    assert page.heard() == SECOND - {"walrus"}


def test_a_card_that_was_played_is_no_longer_a_tool():
    game = hw.Game(Cards(), opponent=players.Random(1))
    page = Wiretap(game.widget)
    game.widget.press("owl")
    finish(game, game.widget)
    assert [card for card, _ in game.history[::2]] == ["owl", "otter"]
    assert not FIRST & set(page.labels())


@pytest.mark.parametrize("describe", [hw.State.describe, lambda self: f"{self.score}: you won!"])
def test_the_result_comes_from_the_true_position(describe, monkeypatch):
    monkeypatch.setattr(Cards, "describe", describe)
    for computer, title in (1, "Computer wins!"), (0, "You win!"):
        game = hw.Game(Cards(), opponent=players.Random(1), computer=computer)
        finish(game, game.widget)
        banner = game.view.banner()
        assert (banner.title, banner.text, game.widget.status) == (title, "", title)
    game = hw.Game(Cards(), players={"Ada": None, "Bo": None})
    page = Wiretap(game.widget_for(0))
    game.play(("ox", CLOTH[0]))
    assert "win" not in repr(page.board.view_stack.base)
    finish(game, game.widget)
    assert page.board.status == "Bo wins!"
    assert [each["value"] for each in page.controls() if each.get("note") == "won"] == ["Bo"]


def test_a_table_keeps_each_hand_and_names_the_true_winner(tmp_path):
    host = online.start(hw.Game(deal, seed=SEED), "Ada", tmp_path)
    guest = online.join(host.code, "Bo", tmp_path, game=deal)
    tables = host, guest, online.watch(host.code, tmp_path, game=deal)
    try:
        host.sync()
        pages = [Wiretap(table.widget) for table in tables]
        for number, cell in enumerate(CLOTH[:4]):
            for clicked in CLOTH[0], cell:
                tables[number % 2].widget.click(clicked)
            for table in tables:
                table.sync()
        assert [table.view.banner().title for table in tables] == ["Bo wins", "You win!", "Bo wins"]
        assert [page.heard() for page in pages] == [FIRST, SECOND, set()]
    finally:
        for table in tables:
            table.close()


def test_check_rules_looks_at_what_each_seat_sees(monkeypatch):
    assert hw.check_rules(deal).startswith("No problems")
    for seen_by, complaint in [
        (lambda self, seat: replace(self, hands=((), ())), "must keep that seat's own legal moves"),
        (lambda self, seat: self if seat == self.turn else replace(self, laid=None), "raised"),
    ]:
        monkeypatch.setattr(Cards, "seen_by", seen_by)
        with pytest.raises(ValueError, match=complaint):
            hw.check_rules(deal)
