import datetime

import pytest

from hexwidgets import arcade
from tests.arcade.browser import Browser, way_home

DAILY = "daily/unscramble"  # On Tuesday 10 March 2026 it is five moves from home.


def solve(tab):
    return tab.play(*way_home(tab.game))


def test_a_daily_is_the_same_for_everyone_and_follows_the_browsers_date():
    for name in "unscramble", "stack", "vertex":
        here, there = (Browser().tab(f"daily/{name}").game for _ in range(2))
        assert here.to_json() == there.to_json() == arcade.daily(name, "2026-03-10").to_json()
        assert here.state != Browser("2026-03-11").tab(f"daily/{name}").game.state
    assert arcade.daily(" Stack", datetime.datetime(2026, 3, 10, 23, 59)).seed == 20260310
    with pytest.raises(ValueError, match="like '2026-03-14'"):
        arcade.daily("stack", "10/3/2026")


def test_the_result_to_copy_carries_the_deal():
    tab = solve(Browser().tab(DAILY))
    heading, result, streak, call = tab.bar["share"]["text"].splitlines()
    assert heading == "hexwidgets daily, 10 Mar 2026"
    assert (result, streak) == ("Unscramble: 5 moves ★★★", "1-day streak")
    challenge = arcade.Challenge(tab.bar["share"]["text"])
    assert call.endswith(challenge.code) and challenge.to_beat == (5, False)
    assert challenge.new_game().state == tab.game.setup.start
    assert tab.bar["share"]["link"] == ("Next: Stack 10", "daily/stack/2026-03-10")
    assert tab.daily_card("unscramble").text == "5 moves"
    assert tab.browser.records["daily/unscramble/2026-03-10"] == [5, False, 1, "★★★"]


def test_a_streak_grows_waits_for_today_and_breaks():
    browser = Browser()
    for browser.today in "2026-02-27", "2026-02-28", "2026-03-01":
        solve(browser.tab(DAILY))
    cards = {}
    for browser.today in "2026-03-01", "2026-03-02", "2026-03-03":
        cards[browser.today[-1]] = browser.tab().daily_card("unscramble")
    assert [card.streak for card in cards.values()] == ["3-day streak", "3-day streak", ""]
    assert cards["3"].days_done == ["F", "S", "S"]
    assert browser.tab().daily_card("stack").streak == ""


@pytest.mark.parametrize(("later", "counts"), [("2026-03-11", True), ("2026-03-12", False)])
def test_a_game_that_runs_past_midnight_counts_for_its_own_date(later, counts):
    tab = Browser().tab(DAILY)
    first, *rest = way_home(tab.game)
    tab.play(first).browser.today = later
    tab = tab.reload().play(*rest)
    assert tab.game.over and ("Practice" in tab.bar["text"]) != counts
    card = tab.daily_card("unscramble")
    assert not card.done and card.link.address == f"{DAILY}/{later}"
    assert card.streak == ("1-day streak" if counts else "")


def test_a_replay_changes_nothing():
    tab = Browser().tab(DAILY)
    detour = tab.game.legal_moves()[0]
    solve(tab.play(detour, detour.inverse)).game.restart()
    assert tab.bar["text"] == "Your result stands: 7 moves"
    assert "7 moves ★★☆" in solve(tab).reload().bar["share"]["text"]


@pytest.mark.parametrize("reloads", [False, True])
def test_restart_does_not_wash_off_a_hint(reloads):
    tab = Browser().tab(DAILY)
    tab.game.hint(work=1)
    tab.game.restart()
    share = solve(tab.reload() if reloads else tab).bar["share"]
    assert "5 moves (assisted) ★★★\n1-day streak (1 assisted)" in share["text"]
    assert arcade.Challenge(share["text"]).to_beat.assisted


def test_a_second_attempt_is_marked_but_a_reload_is_none():
    tab = Browser().tab(DAILY)
    first, *rest = way_home(tab.game)
    assert tab.play(first).reload().play(*rest).bar["text"] == "Your result: 5 moves"
    tab = Browser().tab(DAILY).play(first)
    tab.game.restart()
    assert tab.bar["text"] == "Attempt 2"
    assert solve(tab).bar["text"] == "Your result: 5 moves, attempt 2"
    assert arcade.Challenge(tab.bar["share"]["text"]).to_beat.assisted


def test_two_tabs_share_one_result():
    browser = Browser()
    one, two = browser.tab(DAILY), browser.tab(DAILY)
    detour = one.game.legal_moves()[0]
    one.play(detour, detour.inverse)
    solve(two)
    assert solve(one).bar["text"] == two.bar["text"] == "Your result: 5 moves, attempt 2"


def test_another_tab_goes_on_with_the_same_attempt():
    browser = Browser()
    one = browser.tab(DAILY)
    first, *rest = way_home(one.game)
    one.play(first)
    assert browser.tab().daily_card("unscramble").label == "Resume"
    assert browser.tab(DAILY).play(*rest).bar["text"] == "Your result: 5 moves"


def test_a_daily_is_known_by_its_deal_but_a_finished_file_is_no_result():
    played = solve(Browser().tab(DAILY)).game
    tab = Browser().tab("unscramble")
    tab.game.open(played.to_json().encode())
    assert tab.bar["title"] == "Daily Unscramble, 10 Mar" and tab.bar["share"] is None
    tab = Browser().tab("unscramble")
    tab.game.open(arcade.daily("unscramble", "2026-03-10").to_json().encode())
    tab.game.widget.press("Picture", "Koi")
    assert solve(tab).daily_card("unscramble").done


def test_quitting_stack_is_no_finish():
    tab = Browser().tab("daily/stack").play((0, 0))
    tab.game.quit()
    assert tab.bar["text"] == "It counts only if you play to the end"
    tab.game.keep_playing()
    while not tab.game.over:
        tab.play(tab.game.legal_moves()[0])
    score = tab.game.state.score
    assert [len(row) for row in tab.shared(".arcade-symbols")] == [8]
    assert tab.daily_card("stack").text == f"{score} points"


def test_a_puzzles_wrong_tries_outlast_a_reload():
    solved = arcade.daily("vertex", "2026-03-10")
    while not solved.over:
        solved.play(solved.hint())
    tab = Browser().tab("daily/vertex")
    wrong = next(move for move in tab.game.legal_moves() if tab.game.state.after(move).misses)
    tab = tab.play(wrong).reload().play(*solved.history[::2])
    assert "1 wrong try ✗✓✓\n" in tab.bar["share"]["text"] and not tab.game.endless


def test_new_game_on_a_dailys_board_is_free_play():
    tab = Browser().tab("daily/stack").play((0, 0))
    tab.game.new_game()
    assert (tab.address, tab.bar["title"]) == ("stack", "Hexa Stack 10")
    assert len(tab.go(*tab.daily_card("stack").link).game.history) == 1


def test_a_friends_code_for_a_daily_meets_the_result_that_counts():
    friend = solve(Browser().tab(DAILY)).bar["share"]["text"]
    tab = Browser().tab(DAILY)
    detour = tab.game.legal_moves()[0]
    share = solve(tab.play(detour, detour.inverse)).go(f"code/{friend}").bar["share"]
    assert share["title"] == "Not this time"
    assert tab.shared(".arcade-lines p:not([class])") == ["Your daily: 7 moves", "To beat: 5 moves"]
    newcomer = solve(Browser().tab(f"code/{friend}"))
    assert newcomer.bar["share"]["title"] == "A tie!" and newcomer.daily_card("unscramble").done
