"""The base of the servers of `play` and `teach`: Voilà, for this computer or the local network."""

import signal
import socket
import sys
import threading
import webbrowser
from ipaddress import IPv4Address
from pathlib import Path
from typing import ClassVar

import psutil
from markupsafe import Markup
from tornado.ioloop import IOLoop, PeriodicCallback
from traitlets import Bool
from voila.app import Voila  # type: ignore[import-untyped]

from hexwidgets._common.files import NEW_FILE, write_atomically

LOOPBACK = "localhost", "127.0.0.1"
_OPEN_FILES = 4096  # Each kernel takes a dozen or more, and macOS allows 256 unless asked.
_EVERYWHERE = "0.0.0.0"
# Adapters of containers, virtual machines and tunnels, which a phone in the room cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vmware", "utun", "tun", "wg", "bri")
_REDIRECT = Markup(
    '<!doctype html><meta charset="utf-8"><meta http-equiv="refresh" content="0;url={0}">'
    '<a href="{0}">Open hexwidgets</a>'
)


class SharingServer(Voila):  # type: ignore[misc]
    """Voilà with `--share`, which lets the local network in. It opens its `display_url`."""

    ip: str
    token: str | None
    share = Bool(False, config=True, help="Let the local network in.")
    flags: ClassVar = {**Voila.flags, "share": ({"SharingServer": {"share": True}}, share.help)}
    aliases: ClassVar = {**Voila.aliases, "ip": "Voila.ip"}

    def initialize(self, argv: list[str] | None = None) -> None:
        super().initialize(argv)
        if not self.share:
            return
        if "ip" not in self.config.Voila and "ip" not in self.config[type(self).__name__]:
            self.ip = _EVERYWHERE
        if not self.links():
            raise ValueError("this computer is on no network, so there is nobody to share with")

    def links(self) -> list[str]:
        """The server's addresses for other devices, the likeliest first."""
        addresses = local_addresses() if self.ip in ("", _EVERYWHERE) else [self.ip]
        return [self._url(address) for address in addresses]

    def announce(self) -> None:
        """Print how to reach the server. It is called once the port is settled."""

    def launch_browser(self) -> None:
        """Open the page in a browser, with the token that Voilà's own method leaves out."""
        try:
            browser = webbrowser.get(self.browser or None)
        except webbrowser.Error:
            self.log.warning("No web browser was found. Open the printed address in one.")
            return
        # By way of a file in a private folder, as other users can read a command line.
        page = Path(self.connection_dir, "open.html")
        write_atomically(page, _REDIRECT.format(self.display_url).encode(), NEW_FILE)
        arguments = page.absolute().as_uri(), self.webbrowser_open_new
        threading.Thread(target=browser.open, args=arguments, daemon=True).start()

    def listen(self) -> None:
        if sys.platform != "win32":
            import resource

            soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
            if 0 <= soft < _OPEN_FILES and not 0 <= hard < _OPEN_FILES:  # No limit may be -1.
                resource.setrlimit(resource.RLIMIT_NOFILE, (_OPEN_FILES, hard))
        # On Windows, Ctrl+C is noticed only when the event loop wakes.
        PeriodicCallback(lambda: None, 1000).start()
        IOLoop.current().add_callback(self._listening)
        super().listen()

    def stop(self) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # A second Ctrl+C would strand kernels.
        super().stop()

    def _listening(self) -> None:
        if self.share and self.ip not in ("", _EVERYWHERE, *LOOPBACK):
            self.app.listen(self.port, "localhost")  # For the host's own page.
        self.announce()


def local_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest first. No other computer is asked."""
    states = psutil.net_if_stats()
    ranked = []
    for adapter, addresses in psutil.net_if_addrs().items():
        if adapter not in states or not states[adapter].isup:
            continue
        for each in (IPv4Address(a.address) for a in addresses if a.family == socket.AF_INET):
            if not (each.is_loopback or each.is_link_local):
                ranked.append((adapter.lower().startswith(_VIRTUAL), not each.is_private, each))
    return [str(address) for *_, address in sorted(ranked)]
