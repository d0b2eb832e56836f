"""The server of `hexwidgets play`: Voilà with a token, a limit on visitors, and invitations."""

import asyncio
import io
import os
import re
import secrets
import sys
from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import UTC, datetime
from ipaddress import ip_address
from typing import Any, ClassVar
from urllib.parse import urlencode

from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.web import HTTPError
from traitlets import Integer
from traitlets.config import Config
from voila.tornado.handler import TornadoVoilaHandler  # type: ignore[import-untyped]

from hexwidgets._common.templates import render
from hexwidgets.cli.sharing_server import SharingServer
from hexwidgets.online.invitation import ADDRESS, VISITOR

# In seconds. A browser that has not answered pings for SILENCE is cut off, and a kernel that has
# had no page for GRACE is stopped. Each is looked at every CHECK, so together they take under 180.
SILENCE, GRACE, CHECK = 40, 90, 10
# A page that reloads asks for its new kernel just before the old one is freed.
_WAIT_FOR_ROOM = 3
_TOKEN_LETTERS = "abcdefghjkmnpqrstuvwxyz"
# Voilà's page asks a CDN for an icon font, and is blank until a firewall has answered.
_REMOTE_STYLES = re.compile(r'<link rel="stylesheet" href="https://[^>]*>')

_NO_TOKEN = (
    "To play, open the whole address that `hexwidgets play` printed, with its ?token=...\n"
    "The token is new each time that the command starts.\n"
)
_SHARED = """
{qr}

Friends on this network can scan that, or open
    {addresses}
Whoever has the address can play on this computer, up to {most} pages at once. They get no way to
run code or open your files, but they use its memory and time, and nothing is encrypted: share
only on a network that you trust. Ctrl+C stops the arcade.
"""


class ArcadeFull(Exception):
    """Raised when there is no place for another visitor."""


class ArcadeKernels(AsyncMappingKernelManager):
    """Starts a kernel for each page, up to a limit that does not count the host's own."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self._visitors: set[str] = set()
        self._departed: set[str] = set()
        self._arriving = 0

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        server: Any = self.parent
        # Voilà passes on the name under which the page was asked for; see `ArcadeHandler`.
        if not server.share or options.get("env", {}).get("SERVER_NAME") == "localhost":
            return await super().start_kernel(**options)
        await self._make_room(server.visitors)
        self._arriving += 1
        try:
            options["env"] = {**options.get("env", os.environ), VISITOR: "1"}
            self._visitors.add(kernel_id := await super().start_kernel(**options))
        finally:
            self._arriving -= 1
        return kernel_id

    def notify_connect(self, kernel_id: str) -> None:
        self._departed.discard(kernel_id)
        super().notify_connect(kernel_id)  # type: ignore[no-untyped-call]

    def notify_disconnect(self, kernel_id: str) -> None:
        # Count from now and not from the last move, so that a long think survives a hiccup.
        if kernel_id in self:
            kernel: Any = self.get_kernel(kernel_id)
            kernel.last_activity = datetime.now(UTC)
        super().notify_disconnect(kernel_id)  # type: ignore[no-untyped-call]
        # Jupyter has no public count of a kernel's connections.
        if kernel_id in self._visitors and not self._kernel_connections.get(kernel_id):
            self._departed.add(kernel_id)

    async def _make_room(self, most: int) -> None:
        """Wait for a free place, or raise `ArcadeFull`.

        A disconnected visitor's kernel is stopped at once, as phones do not report a closed page.
        """
        for _ in range(10 * _WAIT_FOR_ROOM):
            self._visitors &= set(self.list_kernel_ids())
            self._departed &= self._visitors
            if len(self._visitors) + self._arriving < most:
                return
            if self._departed:
                with suppress(HTTPError, KeyError):  # It may be stopping already.
                    await self.shutdown_kernel(self._departed.pop(), now=True)  # type: ignore[no-untyped-call]
            await asyncio.sleep(0.1)
        raise ArcadeFull


class ArcadeHandler(TornadoVoilaHandler):  # type: ignore[misc]
    """Serves the arcade's page, or says why it cannot."""

    @allow_unauthenticated  # To explain, in place of Jupyter's login form.
    async def get(self, path: str | None = None) -> None:
        claims_to_be_host = self.request.host_name == "localhost"
        is_here = ip_address(self.request.remote_ip).is_loopback
        if not self.current_user or (claims_to_be_host and ADDRESS in os.environ and not is_here):
            self.set_status(403)
            self.set_header("Content-Type", "text/plain; charset=utf-8")
            self.write(_NO_TOKEN)
            return
        # A page that closes asks for its kernel to be stopped, and is refused without this.
        self.set_cookie("_xsrf", self.xsrf_token)
        try:
            await super().get(path)
        except ArcadeFull:
            self.set_status(503)
            self.set_header("Content-Type", "text/html; charset=utf-8")
            self.write(render("cli/arcade_full.html"))

    async def get_generator(self, path: str | None = None) -> AsyncIterator[str]:
        async for html in super().get_generator(path):
            yield _REMOTE_STYLES.sub("", html)


class ArcadeServer(SharingServer):
    """Voilà, serving the arcade to this computer or, with `--share`, to the local network."""

    token: str | None
    visitors = Integer(30, min=1, config=True, help="The most pages open on other devices.")
    aliases: ClassVar = {**SharingServer.aliases, "visitors": "ArcadeServer.visitors"}

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        pings = {"ws_ping_interval": CHECK * 1000, "ws_ping_timeout": SILENCE * 1000}
        culling = {"cull_idle_timeout": GRACE, "cull_interval": CHECK, "cull_busy": True}
        defaults = {
            "Voila": {"auto_token": True, "tornado_settings": pings},
            "VoilaConfiguration": {
                "multi_kernel_manager_class": ArcadeKernels,
                "file_allowlist": [],  # Voilà would serve the folder's pictures with no token.
                "allow_template_override": "NO",
            },
            "MappingKernelManager": culling,
        }
        self.update_config(Config(defaults))

    @property
    def display_url(self) -> str:
        """The address with its token, which Voilà would hide if the user had chosen it."""
        usual = super().display_url.partition("?")[0]
        return self._with_token(self._url("localhost") if self.share else usual)

    def initialize(self, argv: list[str] | None = None) -> None:
        super().initialize(argv)
        if not self.share:
            return
        if self.token is None:  # Short enough to copy from a projector, and still 54 bits.
            self.token = "".join(secrets.choice(_TOKEN_LETTERS) for _ in range(12))
        if not self.token:
            raise ValueError("--share needs a token. Leave out --token to get a random one")

    def init_handlers(self) -> list[tuple[Any, ...]]:
        return [
            (route, ArcadeHandler if handler is TornadoVoilaHandler else handler, *settings)
            for route, handler, *settings in super().init_handlers()
        ]

    def announce(self) -> None:
        """Print the addresses for other devices, and pass the first on to the kernels."""
        if not self.share:
            return
        links = list(map(self._with_token, self.links()))
        os.environ[ADDRESS] = links[0]
        addresses = "\nor, if that is not found,\n    ".join(links)
        text = _SHARED.format(qr=qr_text(links[0]), addresses=addresses, most=self.visitors)
        print(text, flush=True)

    def _with_token(self, address: str) -> str:
        token = self.identity_provider.token
        return f"{address}?{urlencode({'token': token})}" if token else address


def qr_text(link: str) -> str:
    """A QR code for a terminal: black on white whatever its colors, as scanners expect."""
    import segno

    code, text = segno.make_qr(link), io.StringIO()
    code.terminal(text, compact=True, border=2)  # It draws the light squares, in half blocks.
    with suppress(UnicodeEncodeError):
        text.getvalue().encode(sys.stdout.encoding or "ascii")
        colors = "\x1b[97;40m{}\x1b[0m" if sys.stdout.isatty() else "{}"
        return "\n".join(map(colors.format, text.getvalue().splitlines()))
    return "This terminal cannot show a QR code. There is one under Play a friend."
