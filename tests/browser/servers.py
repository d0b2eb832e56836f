"""A private Jupyter server and a Chromium to point at it."""

import json
import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
# Headless Chromium would emulate a graphics card, which is far slower than drawing without one.
SOFTWARE = ["--disable-gpu", "--disable-software-rasterizer"]
NO_NEWS = {"@jupyterlab/apputils-extension/notification": {"fetchNews": "false"}}


def find_chromium(playwright):
    """The browser named by $CHROMIUM, one on PATH, or Playwright's own; else None."""
    candidates = [os.environ.get("CHROMIUM", ""), *BROWSERS, playwright.chromium.executable_path]
    return next(filter(None, map(shutil.which, candidates)), None)


def launch_chromium(playwright):
    return playwright.chromium.launch(
        executable_path=find_chromium(playwright), args=QUIET + SOFTWARE
    )


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def private_environment(home):
    """Variables that keep a server away from the user's own Jupyter settings."""
    for plugin, settings in NO_NEWS.items():
        file = home / "settings" / f"{plugin}.jupyterlab-settings"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps(settings))
    folders = {
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "IPYTHONDIR": "ipython",
        "HEXWIDGETS_TABLES": "tables",
    }
    (home / "tables").mkdir(exist_ok=True)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return {**os.environ, "PATH": path, **{name: str(home / to) for name, to in folders.items()}}


@contextmanager
def running(command, home, port):
    """Run a server until the block ends, once it listens on `port`."""
    log = home / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            command,
            cwd=home,
            env=private_environment(home),
            stdout=output,
            stderr=output,
            # A shell makes background jobs ignore Ctrl+C, and their children with them.
            preexec_fn=None if os.name == "nt" else _heed_interrupts,
        )
    try:
        deadline = time.monotonic() + 120
        while not _listens(port):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield process
    finally:
        process.terminate()
        try:
            process.wait(30)
        except subprocess.TimeoutExpired:
            process.kill()


class Server:
    """JupyterLab and Notebook 7 on the loopback address, serving `root`."""

    def __init__(self, home):
        self.home, self.root = home, home / "work"
        self.root.mkdir()
        self.port, self.token = free_port(), secrets.token_hex(16)

    def url(self, path):
        return f"http://127.0.0.1:{self.port}/{path}{'&' if '?' in path else '?'}token={self.token}"

    def run(self, *options, program=(sys.executable, "-m", "jupyterlab")):
        command = [
            *program,
            "--no-browser",
            "--allow-root",
            "--ip=127.0.0.1",
            f"--port={self.port}",
            f"--IdentityProvider.token={self.token}",
            f"--ServerApp.root_dir={self.root}",
            "--LabApp.expose_app_in_browser=True",
            "--JupyterNotebookApp.expose_app_in_browser=True",
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
            *options,
        ]
        return running(command, self.home, self.port)


def _heed_interrupts():
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
