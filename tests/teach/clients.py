"""`hexwidgets teach` on the loopback address, and clients that send what its pages would."""

import json
import re
import secrets
import socket
import sys
from urllib.parse import urlencode

import requests
import websocket
from bs4 import BeautifulSoup
from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)

from tests.browser.servers import running

TOKEN = "sample-token"
PATIENCE = 120  # Seconds. Only a failing test waits this long.
SHARED = "--share", "--ip", "127.0.0.1"


def teach(home, port, *options, sharing=SHARED):
    """Run the command until the block ends."""
    command = [sys.executable, "-m", "hexwidgets", "teach", *sharing]
    command += [f"--port={port}", f"--token={TOKEN}", "--no-browser", *options]
    return running(command, home, port)


def notebook(*cells):
    """A notebook's file. A cell that starts with a heading is Markdown."""
    kinds = ("markdown" if text.startswith("#") else "code" for text in cells)
    listed = [{"cell_type": kind, "source": text} for kind, text in zip(kinds, cells, strict=True)]
    return "own.ipynb", json.dumps({"cells": listed})


class Client:
    def __init__(self, port):
        self.origin, self.http = f"http://127.0.0.1:{port}", requests.Session()
        self.port, self.http.trust_env = port, False

    def get(self, path, **options):
        return self.http.get(self.origin + path, timeout=PATIENCE, **options)

    def post(self, path, fields=(), files=None, origin=None):
        headers = {"Origin": origin or self.origin}
        url = self.origin + path
        return self.http.post(url, fields, files=files, headers=headers, timeout=PATIENCE)


class TeacherClient(Client):
    """A teacher, at the page of one class."""

    def __init__(self, port, name):
        super().__init__(port)
        self.name, self.query = name, urlencode({"class": name})
        self.get(f"/teacher?token={TOKEN}")

    def act(self, files=None, **fields):
        return self.post(f"/teacher?{self.query}", fields, files).json()

    def page(self, tab):
        return BeautifulSoup(self.get(f"/teacher?{self.query}&tab={tab}").text, "html.parser")

    def add_class(self, *students):
        assert "go" in self.act(new_class=self.name, typed="\n".join(students))
        return self.codes()

    def codes(self):
        slips = self.page("slips").select(".hext-slip")
        return {slip.bdi.text: slip.select_one(".hext-code").text for slip in slips}

    def start(self, topic, tries=0, when="now"):
        """Start a lesson of the course, or a `notebook`."""
        files = None if isinstance(topic, str) else {"notebook": topic}
        kind = "test" if tries else "practice"
        return self.act(files, topic="own" if files else topic, kind=kind, tries=tries, when=when)

    @property
    def seed(self):
        return int(self.page("lesson").select_one("[name=seed]")["value"])

    def set_state(self, state):
        return self.act(seed=self.seed, state=state)


class StudentClient(Client):
    """A student's page. `received` is all that its kernel has sent, and `widgets` their state."""

    def __init__(self, port, code):
        super().__init__(port)
        self.html = self.post("/sign-in", {"code": code}).text
        self.received, self.widgets = [], {}

    @property
    def page_id(self):
        return re.search(r'"kernelId": "(\w+)"', self.html)[1]

    def act(self, **fields):
        stamp = re.search(r'data-stamp="([^"]*)"', self.html)[1]
        return self.post("/", {"stamp": stamp, **fields}).json()

    def open_socket(self, page_id, origin=None):
        return websocket.create_connection(
            f"ws{self.origin[4:]}/api/kernels/{page_id}/channels",
            PATIENCE,
            origin=origin or self.origin,
            cookie="; ".join(map("=".join, self.http.cookies.items())),
            subprotocols=["v1.kernel.websocket.jupyter.org"],
            # Its own would have options that Wine lacks.
            socket=socket.create_connection(("127.0.0.1", self.port), PATIENCE),
        )

    def join(self):
        """Load the page, connect to its kernel, and fetch the widgets."""
        self.html = self.get("/").text
        self.get(f"/api/kernels/{self.page_id}").raise_for_status()
        self.socket = self.open_socket(self.page_id)
        control = secrets.token_hex(8)
        opening = {"comm_id": control, "target_name": "jupyter.widget.control", "data": {}}
        self.send("comm_open", opening)
        self.send("comm_msg", {"comm_id": control, "data": {"method": "request_states"}})
        self.read_until(lambda: "lesson" in self.widgets)
        return self

    def send(self, kind, content, *buffers):
        header = {"msg_id": secrets.token_hex(8), "msg_type": kind, "session": "sample"}
        parts = [json.dumps(part).encode() for part in (header, {}, {"version": "1.0.0"}, content)]
        self.socket.send_binary(serialize_msg_to_ws_v1([*parts, *buffers], "shell"))
        return header["msg_id"]

    def read_until(self, check):
        while not check():
            self.received.append(frame := self.socket.recv())
            header, cause, _, content = map(json.loads, deserialize_msg_from_ws_v1(frame)[1][:4])
            id, data = content.get("comm_id"), content.get("data", {})
            self.widgets |= {key: each["state"] for key, each in data.get("states", {}).items()}
            if "state" in data:
                self.widgets.setdefault(id, {}).update(data["state"])
            if header["msg_type"] == "comm_close":
                self.widgets.pop(id, None)
            if content.get("execution_state") == "idle":
                self._finished = cause.get("msg_id")

    def settle(self):
        """Wait until the kernel has dealt with all that was sent."""
        self._finished, last = None, self.send("kernel_info_request", {})
        self.read_until(lambda: self._finished == last)

    def go_to(self, step):
        before = self.widgets["lesson"]["outputs"]
        self.act(step=step)
        self.read_until(lambda: self.widgets["lesson"]["outputs"] != before)

    @property
    def board(self):
        """The id of the overlay of the board on show."""
        return next(id for id, state in self.widgets.items() if "canvas_id" in state)

    def tell(self, message, *buffers, board=None):
        data = {"method": "custom", "content": message}
        self.send("comm_msg", {"comm_id": board or self.board, "data": data}, *buffers)
        self.settle()

    def panel(self):
        """Give the board its size, as a page does, and return its controls as text."""
        self.tell({"type": "Stage", "size": [700, 580], "density": 1, "fresh": True})
        return self.controls

    @property
    def controls(self):
        return json.dumps(self.widgets[self.board]["controls"], ensure_ascii=False)

    @property
    def everything(self):
        """All that this page has been sent, as text."""
        return b"".join(self.received).decode(errors="replace") + self.html + str(self.act())

    def use(self, button):
        self.tell({"type": "Use", "id": f"Button {button}", "value": None})

    def answer(self, text, board=None, box="Answer 1"):
        self.tell({"type": "Use", "id": box, "value": str(text)}, board=board)
