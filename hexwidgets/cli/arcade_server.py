"""Voilà, made to ask for a token and to free the kernels of pages that have gone."""

import signal
import threading
import webbrowser
from datetime import UTC, datetime
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from jupyter_server.auth.decorator import allow_unauthenticated
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.ioloop import PeriodicCallback
from traitlets.config import Config
from voila.app import Voila  # type: ignore[import-untyped]
from voila.tornado.handler import TornadoVoilaHandler  # type: ignore[import-untyped]

from hexwidgets._files import NEW_FILE, write_atomically

# In seconds. A browser that has not answered pings for SILENCE is cut off, and a kernel that has
# had no page for GRACE is stopped. Each is looked at every CHECK, so together they take under 180.
SILENCE, GRACE, CHECK = 40, 90, 10

_NO_TOKEN = (
    "To play, open the whole address that `hexwidgets play` printed, with its ?token=...\n"
    "The token is new each time that the command starts.\n"
)


class ArcadeKernels(AsyncMappingKernelManager):
    def notify_disconnect(self, kernel_id: str) -> None:
        # Count from now and not from the last move, so that a long think survives a hiccup.
        if kernel_id in self:
            kernel: Any = self.get_kernel(kernel_id)
            kernel.last_activity = datetime.now(UTC)
        super().notify_disconnect(kernel_id)  # type: ignore[no-untyped-call]


class ArcadePage(TornadoVoilaHandler):  # type: ignore[misc]
    @allow_unauthenticated  # To explain, in place of Jupyter's login form.
    async def get(self, path: str | None = None) -> None:
        if not self.current_user:
            self.set_status(403)
            self.set_header("Content-Type", "text/plain; charset=utf-8")
            self.write(_NO_TOKEN)
            return
        # A page that closes asks for its kernel to be stopped, and is refused without this.
        self.set_cookie("_xsrf", self.xsrf_token)
        await super().get(path)


class ArcadeServer(Voila):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        pings = {"ws_ping_interval": CHECK * 1000, "ws_ping_timeout": SILENCE * 1000}
        culling = {"cull_idle_timeout": GRACE, "cull_interval": CHECK, "cull_busy": True}
        defaults = {
            "Voila": {"auto_token": True, "tornado_settings": pings},
            "VoilaConfiguration": {"multi_kernel_manager_class": ArcadeKernels},
            "MappingKernelManager": culling,
        }
        self.update_config(Config(defaults))

    @property
    def display_url(self) -> str:
        """The address with its token, which Voilà would hide if the user had chosen it."""
        address, token = super().display_url.partition("?")[0], self.identity_provider.token
        return f"{address}?{urlencode({'token': token})}" if token else str(address)

    def init_handlers(self) -> list[tuple[Any, ...]]:
        return [
            (route, ArcadePage if handler is TornadoVoilaHandler else handler, *settings)
            for route, handler, *settings in super().init_handlers()
        ]

    def launch_browser(self) -> None:
        """Voilà's own leaves the token out."""
        try:
            browser = webbrowser.get(self.browser or None)
        except webbrowser.Error:
            self.log.warning("No web browser was found. Open the address above in one.")
            return
        # By way of a file in a private folder, as other users can read a command line.
        page, address = Path(self.connection_dir, "open.html"), escape(self.display_url)
        redirect = (
            f'<!doctype html><meta charset="utf-8"><meta http-equiv="refresh" '
            f'content="0;url={address}"><a href="{address}">Open the arcade</a>'
        )
        write_atomically(page, redirect.encode(), NEW_FILE)
        arguments = page.absolute().as_uri(), self.webbrowser_open_new
        threading.Thread(target=browser.open, args=arguments, daemon=True).start()

    def listen(self) -> None:
        # On Windows, Ctrl+C is noticed only when the event loop wakes.
        PeriodicCallback(lambda: None, 1000).start()
        super().listen()

    def stop(self) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # A second Ctrl+C would strand kernels.
        super().stop()
