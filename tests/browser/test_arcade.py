"""The arcade's front page, dailies and codes: in a notebook, and under `hexwidgets play`."""

import datetime
import sys

import pytest
from playwright.sync_api import expect

from hexwidgets import arcade
from hexwidgets.games.stack.art import LAYOUT
from hexwidgets.games.unscramble.art import pivot_point
from tests.arcade.browser import way_home
from tests.browser.pages import LAPTOP, PATIENCE, PHONE, Board, eventually
from tests.browser.servers import free_port, running

pytestmark = pytest.mark.integration

# As on a page that is served over plain http.
NO_CLIPBOARD = "delete Navigator.prototype.clipboard"
STICKING_OUT = """() => [...document.querySelectorAll("a, button, input, h1, .hexw")]
    .filter(node => node.getClientRects().length && !node.closest(".arcade-resumes"))
    .filter(node => node.getBoundingClientRect().right > innerWidth)
    .map(node => node.textContent)"""


def follow(page, name):
    page.bring_to_front()
    page.get_by_role("link", name=name).first.click()
    expect(page.locator(".arcade-page")).to_have_attribute("aria-busy", "false")


def board_of(page, title):
    expect(Board(page).part("title")).to_have_text(title)
    return Board(page).settle()


def turn(board, moves):
    for move in moves:
        board.root.get_by_role("button", name=move.operator.title()).click()
        board.settle().click(pivot_point(move), "left" if move.clockwise else "right")


def test_a_notebooks_arcade_takes_codes_and_keeps_each_games_place(lab):
    page, address = lab.page, lab.page.url
    lab.run_cells("from hexwidgets.arcade import Arcade\narcade = Arcade()\narcade")
    expect(page.locator(".arcade-game img[src^='data:image']")).to_have_count(3)
    for link in page.locator(".arcade-game").first.get_by_role("link").all():
        color = link.evaluate("link => getComputedStyle(link).color")
        link.hover()
        expect(link).to_have_css("color", color)
    follow(page, "Play: Hexa Stack 10")
    board_of(page, "Hexa Stack 10").use("Skip").use("More").button("Watch").click()
    lab.run("game = arcade.game")
    page.get_by_role("button", name="Challenge a friend").click()
    code = page.locator(".arcade-letters").inner_text()
    page.keyboard.press("Escape")
    follow(page, "Arcade")
    expect(page.locator("a:focus")).to_have_attribute("href", "#stack")

    box = page.get_by_label("A friend's code")
    box.press_sequentially(code[:-1].lower() + "\n")
    expect(page.locator(".arcade-refusal")).to_contain_text("11 letters and digits")
    box.press_sequentially(code[-1] + "\n")
    expect(board_of(page, "Hexa Stack 10").stage).to_be_focused()
    assert lab.value("arcade.game is not game and arcade.game.seed == game.seed")

    follow(page, "Arcade")
    played = len(lab.history())
    follow(page, "Resume Stack 10")
    eventually(lambda: len(lab.history()) > played + 1)
    assert page.url == address
    lab.run("arcade.close()")


def test_a_daily_through_a_reload_midnight_and_a_friends_phone(browser, tmp_path):
    port = free_port()
    play = [sys.executable, "-m", "hexwidgets", "play", "--no-browser", "--port", str(port)]
    # It is still the 8th in UTC, and the server's own date is another altogether.
    evening = datetime.datetime(2026, 6, 8, 11, 50, tzinfo=datetime.UTC)
    errors = []

    def visit(context):
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error.stack or ""))
        page.goto(f"http://localhost:{port}/?token=sample")
        return page

    with running([*play, "--token=sample"], tmp_path, port):
        with browser.new_context(**LAPTOP, timezone_id="Pacific/Auckland") as context:
            context.clock.set_system_time(evening)
            context.add_init_script(NO_CLIPBOARD)
            page = visit(context)
            follow(page, "Daily Unscramble")
            first, *rest = way_home(arcade.daily("unscramble", "2026-06-08"))
            turn(board_of(page, "Hex Tile Unscramble").use("Skip"), [first])
            context.clock.set_system_time(evening + datetime.timedelta(minutes=20))
            page.reload()
            turn(board_of(page, "Hex Tile Unscramble"), rest)
            expect(page.get_by_role("dialog", name="3 moves")).to_contain_text("1-day streak")
            page.keyboard.press("Enter")
            expect(page.get_by_text("Copied.")).to_be_visible()
            page.go_back()
            expect(page.get_by_text("Tuesday 9 June · new in 23 h")).to_be_visible()
            card = page.get_by_role("link", name="Daily Unscramble")
            expect(card).to_have_accessible_name(
                "Daily Unscramble 5 × 5, scrambled in 5 1-day streak Play"
            )
            page.get_by_label("A friend's code").press("Control+V")
            message = page.get_by_label("A friend's code").input_value()
            assert message.startswith("hexwidgets daily, 8 Jun 2026")

        small = {**PHONE, "viewport": {"width": 320, "height": 568}}
        with browser.new_context(**small, color_scheme="dark") as context:
            page = visit(context)
            page.get_by_label("A friend's code").fill(message)
            expect(page.locator(".arcade-game")).to_have_count(3)
            assert max(Board(page).screenshot().getpixel((2, 2))) < 60
            assert page.evaluate(STICKING_OUT) == []
            page.get_by_role("button", name="Go").tap()
            board = board_of(page, "Hex Tile Unscramble").use("Skip")
            expect(page.get_by_text("To beat: 3 moves")).to_be_visible()
            assert page.evaluate(STICKING_OUT) == []
            page.set_viewport_size({"width": 740, "height": 340})
            expect(board.root).to_be_in_viewport(ratio=1)
            turn(board.settle(), [first, *rest])
            expect(page.get_by_role("dialog", name="A tie!")).to_be_in_viewport(ratio=1)
    assert not [stack for stack in errors if "blob:" in stack]


def test_two_tabs_share_a_game_and_a_deleted_one_comes_back(browser, tmp_path):
    port = free_port()
    play = [sys.executable, "-m", "hexwidgets", "play", "--no-browser", "--port", str(port)]
    home, asked = f"http://localhost:{port}/", []

    def drop(page, *columns):
        for column in columns:
            board_of(page, "Hexa Stack 10").click(LAYOUT.to_pixel((column, 1)))

    with running([*play, "--token=sample"], tmp_path, port), browser.new_context(**LAPTOP) as both:
        both.set_default_timeout(PATIENCE * 1000)
        both.on("request", lambda request: asked.append(request.url))
        one, two = both.new_page(), both.new_page()
        one.goto(f"{home}?token=sample#stack")
        board_of(one, "Hexa Stack 10").use("Skip")
        drop(one, -2, -1)
        two.goto(f"{home}?token=sample")
        follow(two, "Resume Stack 10: 2 moves")
        board_of(two, "Hexa Stack 10").use("Restart").use("Resume")
        drop(one, 0, 1, 2)
        follow(two, "Arcade")
        expect(two.locator(".arcade-resume")).to_have_count(1)
        follow(two, "Resume Stack 10: 5 moves")

        board_of(one, "Hexa Stack 10").use("New game")
        drop(one, 0)
        two.reload()
        board = board_of(two, "Hexa Stack 10").use("Saved games")
        games = board.part("saved-open")
        expect(games).to_contain_text(["1 move", "5 moves"])
        expect(games.last).to_contain_text("On this board")
        board.root.get_by_role("button", name="Delete: 1 move").dblclick(delay=120)
        expect(games).to_contain_text(["5 moves"])
        expect(board.use("Bring back").part("saved-open")).to_contain_text(["1 move", "5 moves"])
    assert not [url for url in asked if url.startswith("http") and not url.startswith(home)]
