import asyncio
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from types import SimpleNamespace as Fake
from unittest.mock import Mock

import psutil
import pytest
from voila.configuration import VoilaConfiguration

from hexwidgets.cli.arcade_server import ArcadeHandler, ArcadeServer, qr_text
from hexwidgets.cli.sharing_server import local_addresses
from hexwidgets.online.invitation import ADDRESS


def run_apart(coroutine):
    """On a thread of its own: after a browser test, Playwright's event loop runs on this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


def test_a_kernel_outlives_a_long_think_but_not_its_page(tmp_path):
    server = ArcadeServer(connection_dir=str(tmp_path))
    server.voila_configuration = VoilaConfiguration(parent=server)
    kernels = server.init_settings()["kernel_manager"]
    pings = server.tornado_settings["ws_ping_interval"] + server.tornado_settings["ws_ping_timeout"]
    # What is left of three minutes once a silent page has been noticed and the culler has woken.
    allowed = 180 - pings / 1000 - kernels.cull_interval

    async def survives(kernel, seconds):
        kernels.get_kernel(kernel).last_activity -= timedelta(seconds=seconds)
        await kernels.cull_kernels()
        return kernel in kernels

    async def play():
        kernel = await kernels.start_kernel()
        # Stop the kernel's own start-up messages from counting as activity.
        kernels.stop_watching_activity(kernel)
        try:
            kernels.notify_connect(kernel)
            assert await survives(kernel, 600)
            kernels.notify_disconnect(kernel)
            assert await survives(kernel, 30)
            kernels.get_kernel(kernel).execution_state = "busy"
            assert not await survives(kernel, allowed - 30)
        finally:
            await kernels.shutdown_all(now=True)

    run_apart(play())


def started(*words):
    """A server that has read its options, and does not listen."""
    server = ArcadeServer()
    server.initialize(list(words))
    return server


@pytest.fixture
def adapters(monkeypatch):
    """This computer's network adapters, made up. Servers leave signals alone."""
    addresses = {"lo": "127.0.0.1"}
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(
        psutil,
        "net_if_addrs",
        lambda: {n: [Fake(family=socket.AF_INET, address=a)] for n, a in addresses.items()},
    )
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {n: Fake(isup=n != "eth0") for n in addresses}
    )
    return addresses


def test_only_share_opens_the_arcade_to_the_network(adapters):
    with pytest.raises(ValueError, match="on no network"):
        started("--share")
    adapters.update(docker0="172.17.0.1", eth0="10.0.0.7", usb0="169.254.3.4", wlan0="192.168.1.20")
    assert local_addresses() == ["192.168.1.20", "172.17.0.1"]
    assert started().ip == "localhost"
    shared, other = started("--share"), started("--share", "--ip", "127.0.0.1", "--visitors", "4")
    assert (shared.ip, shared.visitors, other.ip, other.visitors) == ("0.0.0.0", 30, "127.0.0.1", 4)
    assert len(shared.token) == 12 and shared.token != other.token
    with pytest.raises(ValueError, match="needs a token"):
        started("--share", "--token=")


def test_the_terminals_qr_code_is_dark_on_light():
    import segno

    link = "http://127.0.0.1:8866/?token=sample"
    lines = qr_text(link).splitlines()
    rows = [[sign not in lit for sign in line] for line in lines for lit in ("█▀", "█▄")]
    expected = [list(map(bool, row)) for row in segno.make_qr(link).matrix_iter(border=2)]
    assert rows[: len(expected)] == expected


def test_another_device_cannot_pass_for_the_host(monkeypatch):
    monkeypatch.setenv(ADDRESS, "sample")
    page = Mock(current_user="visitor", request=Fake(host_name="localhost", remote_ip="192.0.2.7"))
    run_apart(ArcadeHandler.get(page))
    page.set_status.assert_called_once_with(403)
