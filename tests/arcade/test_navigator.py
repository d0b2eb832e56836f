import io
import subprocess

import pytest
from ipywidgets.widgets.widget import _instances as widgets
from PIL import Image

from hexwidgets import arcade, online
from hexwidgets.arcade import Arcade
from hexwidgets.arcade.page import ArcadePage
from hexwidgets.games import stack, unscramble, vertex
from hexwidgets.widget.linker import linked
from tests.arcade.browser import Browser, way_home


def is_introducing(tab):
    return tab.game.widget.status.startswith("How to play")


def finish_unscrambles_introduction(board):
    for cell, button in ((1, 1), "left"), ((1, 1), "right"), ((3, 0), "left"), ((1, 1), "left"):
        board.click(cell, button)
        if cell != (3, 0):
            board.click(cell)  # To go on from the praise.
    board.press("Triad")
    board.click([(1, 1), (2, 0), (2, 1)])


def test_the_joined_scripts_are_one_sound_module(tmp_path):
    (joined := tmp_path / "joined.mjs").write_text(
        linked(ArcadePage.script, ArcadePage.folder), "utf-8"
    )
    subprocess.run(["node", "--check", joined], check=True)


@pytest.mark.parametrize("address", ["stack", "vertex", "puzzles", "daily/unscramble"])
def test_a_first_visit_begins_with_the_introduction(address):
    tab = Browser(records={}).tab(address)
    start = tab.game.to_json()
    assert is_introducing(tab) and tab.bar["share"] is None
    tab.game.widget.press("Skip")
    assert not is_introducing(tab.go("home").go(address)) and tab.game.to_json() == start
    assert not is_introducing(Browser().tab(address))


def test_a_newcomer_meets_something_gentle():
    tab = Browser(records={}).tab()
    assert tab.follow("Play: Vertex").game.setup.level == "easy"
    assert tab.follow("Play: Hexa Stack 10").game.setup.options.name == "easy"
    assert is_introducing(tab.follow("Play: Hex Tile Unscramble"))
    tab.game.widget.press("Skip")
    assert tab.address == "campaign" and tab.game.widget.status != "Choose a level."
    tab.game.widget.press("l")
    tab.game.widget.press("Free play")
    assert (tab.address, tab.game.setup.level) == ("unscramble", unscramble.LEVELS[0])
    assert tab.go("campaign").game.widget.status == "Choose a level."


def test_the_introduction_of_free_play_can_lead_to_the_campaigns_own_page():
    tab = Browser(records={}).tab("unscramble")
    free_play = tab.game
    finish_unscrambles_introduction(free_play.widget)
    free_play.widget.press("Start the campaign")
    assert tab.address == "campaign" and tab.game is not free_play
    assert tab.go("unscramble").game is free_play and tab.bar["share"] is not None


def test_a_game_opened_on_the_campaigns_board_is_free_play():
    tab, saved = Browser().tab("campaign"), unscramble.new(level=2, seed=1)
    tab.game.open(saved.to_json().encode())
    assert (tab.address, tab.bar["title"]) == ("unscramble", "Hex Tile Unscramble")
    assert tab.reload().game.state == saved.state
    assert tab.browser.tab("campaign").game.widget.status == "Choose a level."


def test_how_to_play_keeps_the_game_in_play():
    tab = Browser().tab("stack").play((0, 0)).reload().go("home")
    tab = tab.reload().go("intro/stack")
    assert is_introducing(tab) and tab.address == "stack"
    tab.game.widget.press("Skip")
    assert len(tab.game.history) == 1


def test_the_last_choice_and_the_records_come_back():
    browser = Browser()
    browser.records |= {"chosen/stack": "hard", "best/stack/hard": 1240}
    browser.records |= {"wins/vertex/easy": ["a", "b"], "wins/vertex/hard/assisted": ["c"]}
    tab = browser.tab("stack", first="stack")
    assert tab.game.setup.options.name == "hard"
    assert tab.progress() == [
        [],
        ["Best 1,240 on Hard"],
        ["2 wins against Easy", "1 win against Hard (1 assisted)"],
    ]


def test_puzzles_are_counted_once_and_keep_their_kind():
    tab = Browser().tab("puzzles")
    tab.game.widget.press("Board", "Hex")
    while not tab.game.over:
        tab.play(tab.game.hint())
    assert tab.reload().progress()[2] == ["1 puzzle solved (1 assisted)"]
    assert tab.browser.tab("puzzles").game.setup.options.lattice == "hex"


@pytest.mark.parametrize("moves", [0, 2])
@pytest.mark.parametrize("address", ["unscramble", "stack", "vertex", "puzzles"])
def test_a_reload_returns_to_the_game_in_play(address, moves):
    tab = Browser().tab(address)
    for _ in range(moves):
        tab.play(tab.game.legal_moves()[0])
    before = tab.game.to_json()
    tab = tab.reload().reload()
    assert (tab.address, tab.game.to_json()) == (address, before)
    assert len(tab.browser.games) == bool(moves)


def test_each_tab_returns_to_its_own_game_and_a_new_one_only_offers():
    browser = Browser()
    one, two = browser.tab("stack").play((0, 0)), browser.tab("stack").play((1, 0), (2, 0))
    assert [len(tab.reload().game.history) for tab in (one, two)] == [1, 2]
    fresh = browser.tab("stack")
    assert not fresh.game.history
    assert fresh.resumes() == ["Resume Stack 10: 2 moves", "Resume Stack 10: 1 move"]
    assert len(fresh.follow("Resume Stack 10: 2 moves").game.history) == 2


@pytest.mark.parametrize("address", ["stack", "daily/stack"])
def test_a_tab_that_only_looked_catches_up(address):
    browser = Browser()
    one = browser.tab(address).play((0, 0), (1, 0))
    two = browser.tab().go(address, browser.stored()[0]["id"])
    one.play((2, 0), (0, 1), (0, 2))
    assert len(two.game.history) == 2 and len(two.go("home").go(address).game.history) == 5
    one.play((1, 1))
    assert len(two.reload().game.history) == 6 and len(browser.games) == 1


def test_games_that_were_left_are_offered_but_not_attempts_that_were_given_up():
    tab = Browser().tab("unscramble")
    detour = tab.game.legal_moves()[0]
    tab.play(detour, detour.inverse, detour, detour.inverse).game.new_game()
    for address in "unscramble", "daily/unscramble/2026-03-09":
        way = way_home(tab.go(address).game)
        tab.play(way[0]).game.restart()
        tab = tab.reload() if address == "unscramble" else tab
        assert tab.play(*way).game.over
    assert tab.resumes() == ["Resume Unscramble: 4 moves"] and len(tab.browser.games) == 5


def test_a_photo_is_kept_before_the_first_move_and_its_deals_share_one_entry():
    tab, photo = Browser().tab("unscramble"), io.BytesIO()
    Image.effect_noise((900, 600), 80).convert("RGB").save(photo, "PNG")
    tab.game.widget.press("Use my photo", photo.getvalue())
    for _ in range(2):
        assert tab.game.view.backup().started
        before = tab.autosave().game.to_json()
        tab = tab.reload()
        assert tab.game.to_json() == before and len(tab.browser.games) == 1
        tab.game.new_game()


@pytest.mark.parametrize("level", ["Easy", "Hard"])
def test_a_vertex_challenge_gets_the_same_replies(level):
    tab = Browser().tab("vertex")
    tab.game.widget.press("Opponent", level)
    tab = tab.reload()
    first_seed = tab.game.seed
    tab.game.new_game()
    friend = arcade.Challenge(tab.bar["share"]["text"]).new_game()
    for _ in range(2):
        friend.play(move := tab.game.legal_moves()[-1])
        tab.play(move)
    assert friend.history == tab.game.history and friend.seed not in (None, first_seed)


def test_a_table_is_offered_while_it_is_in_play(monkeypatch, tmp_path):
    monkeypatch.setenv("HEXWIDGETS_TABLES", str(tmp_path))
    tab = Browser().tab()
    host = online.start(vertex.new(), "Ada")
    guest = online.join(host.code, "Bo")
    tab.browser.records["online/table"] = {"code": host.code, "name": "Bo", "link": ""}
    assert tab.follow(f"Resume Vertex: Table {host.code}").bar["title"] == "Play a friend"
    guest.resign()
    assert tab.resumes() == []
    for each in host, guest, tab.arcade:
        each.close()


def test_a_notebook_takes_up_nothing_unasked():
    tab = Browser().tab("stack", app=False).play((0, 0))
    assert not tab.reload().game.history


def test_resuming_the_game_on_show_keeps_its_board():
    tab = Browser().tab("stack").play((0, 0))
    board = tab.arcade.children[1]
    assert tab.follow("Resume Stack 10: 1 move").arcade.children[1] is board


def test_a_challenge_keeps_its_target_through_resume_and_another_try():
    first = unscramble.new(level=1, seed=2)
    detour = first.legal_moves()[0]
    moves = [detour, detour.inverse, *way_home(first)]
    for move in moves:
        first.play(move)
    browser = Browser()
    browser.tab(f"code/{arcade.code(first).lower()}").play(moves[0])
    tab = browser.tab()
    assert tab.follow("Resume Unscramble: Challenge, 1 move").bar["text"] == "To beat: 5 moves"
    tied = tab.play(*moves[1:]).bar["share"]
    won = tab.go(tied["link"][1]).play(*moves[2:]).bar["share"]
    assert (tied["title"], won["title"]) == ("A tie!", "You beat it!")
    assert arcade.Challenge(won["text"]).to_beat == (3, False) and not tab.resumes()


@pytest.mark.parametrize(
    ("address", "refusal"),
    [
        ("", "no page called ''"),
        ("chess", "no page called 'chess'"),
        ("code/1234-5678-9012", "has a mistake"),
        ("daily/chess", "no daily challenge called"),
        ("daily/stack/2026-03-12", "12 Mar 2026 is not out yet"),
        ("daily/stack/soon", "Date must be"),
    ],
)
def test_a_bad_address_is_refused_on_the_front_page(address, refusal):
    tab = Browser().tab(address)
    assert tab.address == "home" and refusal in tab.refusal
    assert tab.go("stack").refusal == ""


def test_damaged_records_and_saves_stop_nothing():
    browser = Browser()
    browser.records |= {"daily/stack/2026-03-10": "?", "arcade/daily/stack/x": 3}
    browser.records["attempts/daily/stack/2026-03-10"] = 7
    tab = browser.tab("stack").play((0, 0))
    assert not tab.daily_card("stack").done and tab.go("daily/stack").bar["share"] is None
    [(entry, (facts, save))] = browser.games.items()
    browser.games[entry] = facts, save[:-20]
    tab = tab.go("stack").reload()
    assert tab.address == "home" and "save" in tab.refusal
    assert not tab.go("stack").game.history and len(browser.games) == 1


def test_a_tables_code_leads_to_the_lobby(monkeypatch, tmp_path):
    monkeypatch.setenv("HEXWIDGETS_TABLES", str(tmp_path))
    tab = Browser().tab("code/48 213")
    assert (tab.address, tab.bar["title"], tab.game) == ("friend/48213", "Play a friend", None)
    assert tab.go("home").go("friend").address == "friend/48213"
    tab.arcade.close()
    (tmp_path / "file").touch()
    monkeypatch.delenv("HEXWIDGETS_TABLES")
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path / "file"))
    assert "file" in Browser().tab("friend").refusal


@pytest.mark.parametrize("name", ["Stack", "vertex puzzle"])
def test_a_notebook_opens_the_game_that_is_named(name):
    assert Arcade(name).game.setup.name == name.lower()


def test_a_notebook_opens_a_code_and_closes_cleanly():
    before, game = set(widgets), stack.new("hard", seed=5)
    shown = Arcade(code=arcade.code(game))
    assert shown.game.state == game.state
    shown.close()
    assert set(widgets) == before
    with pytest.raises(ValueError, match="has a mistake"):
        Arcade(code="1234-5678-9012")
    with pytest.raises(ValueError, match="game must be one of"):
        Arcade("chess")
