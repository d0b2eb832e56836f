"""`hexwidgets play` as a real server, with a real kernel and no browser."""

import asyncio
import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest
from tornado.websocket import websocket_connect

from hexwidgets.arena.runner.host import kill_all
from tests.browser.servers import free_port, private_environment


@pytest.fixture
def address(tmp_path):
    """The host and port of an arcade whose token is "sample"."""
    words = ["play", "--no-browser", "--token=sample", f"--port={free_port()}"]
    with psutil.Popen(
        [sys.executable, "-m", "hexwidgets", *words, "--ip=127.0.0.1"],
        env=private_environment(tmp_path),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as server:
        log = b""
        while not (found := re.search(rb"http://(127.0.0.1:\d+)/", log)):
            line = server.stdout.readline()
            assert line, log
            log += line
        with ThreadPoolExecutor(1) as thread:
            rest = thread.submit(server.stdout.read)
            try:
                yield found[1].decode()
            finally:
                kill_all([*server.children(recursive=True), server])
        print(rest.result().decode(errors="replace"))  # Shown if the test fails.


async def widgets_of(address, kernel):
    """Ask a kernel for the state of its widgets, as a page does."""
    socket = await websocket_connect(f"ws://{address}/api/kernels/{kernel}/channels?token=sample")
    comm = {"comm_id": "test", "target_name": "jupyter.widget.control"}
    for kind, data in ("comm_open", {}), ("comm_msg", {"method": "request_states"}):
        header = {"msg_id": kind, "msg_type": kind, "session": "test", "version": "5.3"}
        message = {"header": header, "parent_header": {}, "content": comm | {"data": data}}
        message |= {"channel": "shell", "metadata": {"version": "1.0.0"}}
        await socket.write_message(json.dumps(message))
    try:
        while "update_states" not in (reply := str(await socket.read_message())):
            assert reply != "None", "the server closed the connection"
        return reply
    finally:
        socket.close()


@pytest.mark.integration
def test_the_page_shows_the_arcade_with_a_live_kernel_behind_it(address):
    with build_opener(ProxyHandler({})).open(f"http://{address}/?token=sample", timeout=240) as got:
        page = got.read().decode()
    [kernel] = set(re.findall(r'"kernelId": "([\w-]+)"', page))
    [shown] = set(re.findall(r'"model_id": "(\w+)"', page))
    with ThreadPoolExecutor(1) as thread:  # Playwright's event loop may be running on this one.
        asking = asyncio.wait_for(widgets_of(address, kernel), 240)
        widgets = thread.submit(asyncio.run, asking).result()
    assert shown in widgets and "hexw-arcade" in widgets and "unscramble" in widgets
