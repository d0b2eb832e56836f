"""`hexwidgets play --share`, kept on loopback, with a browser context for each person.

The host's page is asked for as localhost, and a visitor's as 127.0.0.1.
"""

import json
import re
import sys
from contextlib import ExitStack
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import psutil
import pytest
from playwright.sync_api import expect

from hexwidgets.games.vertex.art import PLAYER_COLORS
from hexwidgets.games.vertex.lattice import LATTICES
from hexwidgets.grid import Hex
from tests.browser.pages import LAPTOP, PATIENCE, PHONE, Board, eventually, near
from tests.browser.servers import free_port, running

pytestmark = pytest.mark.integration

ADA = "Ada <img src=x>"
# Sends requests on a socket of its own, in one of Jupyter's two formats. The last is one that
# Voilà allows, so by its reply the others would have been carried out.
ASK_THE_KERNEL = """([address, binary, requests]) => new Promise(resolve => {
    const socket = new WebSocket(address, binary ? ["v1.kernel.websocket.jupyter.org"] : []);
    socket.binaryType = "arraybuffer";
    const packed = (...texts) => {
        const parts = texts.map(text => new TextEncoder().encode(text));
        const offsets = [8 * (parts.length + 2)];
        for (const part of parts) offsets.push(offsets.at(-1) + part.length);
        return new Blob([new BigUint64Array([offsets.length, ...offsets].map(BigInt)), ...parts]);
    };
    socket.onopen = () => requests.forEach(([channel, msg_type, content], n) => {
        const header = { msg_id: `asked-${n}`, msg_type, session: "s", version: "5.3" };
        const parts = { header, parent_header: {}, metadata: {}, content };
        const texts = Object.values(parts).map(part => JSON.stringify(part));
        socket.send(binary ? packed(channel, ...texts) : JSON.stringify({ channel, ...parts }));
    });
    const replies = [];
    socket.onmessage = ({ data }) => {
        const text = typeof data === "string" ? data : new TextDecoder().decode(data);
        if (text.includes("asked-")) replies.push(...(text.match(/\\w+_reply/) ?? []));
        if (replies.includes("comm_info_reply")) resolve(replies), socket.close();
    };
})"""


class Arcade:
    def __init__(self, browser, home, port, server, contexts):
        self.browser, self.home, self.server, self.contexts = browser, home, server, contexts
        printed = r"or open\s+(http://127.0.0.1:\d+/\?token=\w{12})\n"
        log = home / "server.log"
        self.address = eventually(lambda: re.search(printed, log.read_text()))[1]
        self.root = f"http://127.0.0.1:{port}"

    def visit(self, screen="friend", host=False, device=LAPTOP):
        context = self.contexts.enter_context(self.browser.new_context(**device))
        context.set_default_timeout(PATIENCE * 1000)
        page = context.new_page()
        address = self.address.replace("127.0.0.1", "localhost") if host else self.address
        page.goto(f"{address}#{screen}")
        return Board(page)

    def kernels(self):
        children = psutil.Process(self.server.pid).children()
        return {child.pid for child in children if child.name().startswith("python")}


@pytest.fixture
def arcade(browser, tmp_path):
    port = free_port()
    play = [sys.executable, "-m", "hexwidgets", "play", "--share", "--ip", "127.0.0.1"]
    play += ["--visitors", "2", "--port", str(port), "--no-browser"]
    with running(play, tmp_path, port) as server, ExitStack() as contexts:
        yield Arcade(browser, tmp_path, port, server, contexts)


def place(cell):
    return LATTICES["hex"].to_point(Hex(*cell))


def move(board, cell):
    expect(board.status).to_contain_text("Your turn")
    board.page.wait_for_timeout(500)  # Sooner, on the same spot, it would be a double click.
    board.settle().click(place(cell))
    board.page.mouse.move(0, 0)  # Or its sparks would keep the browser busy.


def enter(board, name, button):
    board.settle().root.get_by_label("Name").fill(name)
    board.button(button).click()
    return board


def test_a_shared_arcade(arcade):
    ada = enter(arcade.visit(), ADA, "Start a table")
    expect(ada.status).to_contain_text("Waiting for a friend")
    expect(ada.part("menu")).to_be_visible()
    code = re.search(r"\d{5}", ada.part("menu").inner_text())[0]
    bo = enter(arcade.visit(f"friend/{code}", device=PHONE), "Bo", "Join")
    expect(bo.status).to_have_text(f"Waiting for {ADA}.")
    expect(bo.settle().click(place((0, 0))).part("toast")).to_contain_text("not yours")
    move(ada, (0, 0))
    move(bo, (0, 1))
    move(ada, (1, 0))
    expect(bo.status).to_contain_text("Your turn")
    assert near(bo.settle().frame().color_at(place((1, 0))), PLAYER_COLORS[0], 45)

    # The arcade is full, except for the host.
    cy = arcade.visit()
    expect(cy.page.get_by_role("heading")).to_have_text("The arcade is full")
    cy.page.context.close()
    assert len(arcade.kernels()) == 2
    teacher = arcade.visit(host=True).settle()
    teacher.button("All tables").click()
    expect(teacher.status).to_have_text("Click a table to watch it.")
    teacher.page.mouse.click(*teacher.settle().on_screen((0, 0)))
    expect(teacher.part("prompt")).to_have_text(f"{ADA} v Bo")

    ada.use("Undo")
    bo.use("Allow")
    move(ada, (-1, 0))

    # A closed lid: the page stops, and its kernel lives on.
    lid = bo.page.context.new_cdp_session(bo.page)
    lid.send("Debugger.enable")
    lid.send("Debugger.pause")
    expect(ada.status).to_have_text("Bo is away. The seat is kept.")
    lid.send("Debugger.disable")
    expect(ada.status).to_have_text("Waiting for Bo.")
    bo.page.reload()
    move(bo, (1, 0))
    expect(ada.status).to_contain_text("Your turn")
    ada.use("Resign")
    ada.part("banner").get_by_role("button", name="Resign").click()
    expect(teacher.part("banner-title")).to_have_text("Bo wins")
    expect(bo.use("Review").status).to_contain_text("Review:")
    ada.use("Play again")
    bo.use("Close the review").use("Play again")
    expect(teacher.part("prompt")).to_have_text(f"Bo v {ADA}")
    expect(bo.status).to_have_text("Your turn. Amber to move.")
    assert not any(each.part("error").is_visible() for each in (ada, bo, teacher))

    check_what_a_visitor_can_do(arcade, ada.page)

    # A page that goes without a word, as a phone's does, gives up its place.
    before = arcade.kernels()
    bo.page.context.close()
    cy = enter(arcade.visit(f"friend/{code}"), "Bo", "Join")
    expect(cy.root).to_contain_text(f"Watching table {code}")
    assert len(arcade.kernels()) == 3 and len(before - arcade.kernels()) == 1


def check_what_a_visitor_can_do(arcade, page):
    """With the token, and a kernel of their own."""
    (secret := arcade.home / "secret.png").write_text("secret")
    kernel = json.loads(page.locator("#jupyter-config-data").text_content())["kernelId"]
    signed = {"Authorization": f"token {arcade.address.partition('=')[2]}"}
    for method, route in [
        ("GET", "api/kernels"),
        ("POST", "api/kernels"),
        ("POST", "api/terminals"),
        ("GET", "api/contents"),
        ("GET", "voila/api/contents"),
        ("GET", "voila/tree"),
        ("GET", "voila/render/teacher.ipynb"),
        ("GET", "voila/files/arcade.ipynb"),
        ("GET", f"voila/files/{'%2e%2e/' * 12}{secret}"),
        ("GET", f"voila/static/{'%2e%2e/' * 12}{secret}"),
        ("GET", f"voila/templates/lab/static/{'%2e%2e/' * 12}{secret}"),
        ("GET", f"voila/labextensions/{'%2e%2e/' * 12}{secret}"),
        ("GET", f"voila/api/themes/{'%2e%2e/' * 12}{secret}"),
    ]:
        with pytest.raises(HTTPError):
            urlopen(Request(f"{arcade.root}/{route}", headers=signed, method=method))

    code = f"open({str(secret)!r}, 'w')"
    requests = [
        ("control", "execute_request", {"code": code, "silent": False}),
        ("control", "debug_request", {"type": "request", "seq": 1, "command": "debugInfo"}),
        ("shell", "execute_request", {"code": code, "silent": False}),
        ("shell", "complete_request", {"code": "open('/", "cursor_pos": 7}),
        ("shell", "inspect_request", {"code": "open", "cursor_pos": 4}),
        ("shell", "comm_info_request", {}),
    ]
    socket = f"{arcade.root.replace('http', 'ws')}/api/kernels/{kernel}/channels"
    for binary in False, True:
        assert page.evaluate(ASK_THE_KERNEL, [socket, binary, requests]) == ["comm_info_reply"]
    assert secret.read_text() == "secret"
