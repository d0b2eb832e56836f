"""From a class list, through a real JupyterHub with two students in it, to the gradebook."""

import csv
import subprocess
import sys
import sysconfig
from contextlib import contextmanager

import nbformat
import pytest
from playwright.sync_api import expect

from hexwidgets import lessons
from hexwidgets.cli import main
from tests.browser.pages import Notebook, at, eventually
from tests.browser.servers import free_port, running

pytestmark = pytest.mark.integration

EXPORT = """Student,ID,SIS Login ID,Coordinates (7)
    Points Possible,,,9
"Quill, Ada",101,ada,
"Reed, Bo",102,bo,
"Sample, Cy",103,cy,
"""
CONFIG = """
c.JupyterHub.bind_url = "http://127.0.0.1:{0}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{1}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{2}"
c.ConfigurableHTTPProxy.command = [{proxy!r}]
c.JupyterHub.authenticator_class = "dummy"
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = {homes!r}
c.Spawner.cmd = [{python!r}, "-m", "jupyterhub.singleuser"]
c.Spawner.env_keep = ["PATH", "PYTHONPATH", "JUPYTERLAB_SETTINGS_DIR"]
c.Spawner.http_timeout = 120
c.Spawner.args = [
    "--allow-root",
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
"""
NEIGHBORS = "def neighbors(cell):\n    return [cell + step for step in hw.DIRECTIONS]"


@pytest.fixture
def hub(browser, tmp_path, monkeypatch):
    """The address of a hub on loopback, whose users' folders are in `homes`."""
    tools = tmp_path / "tools"
    # With a prefix, pip adds only what this environment lacks, and leaves it as it was.
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "-q",
        "--no-compile",
        "--no-warn-script-location",
    ]
    npm = ["npm", "install", "--silent", "--no-audit", "--no-fund", "--prefix", tools]
    with subprocess.Popen([*npm, "configurable-http-proxy@5"]) as proxy:
        subprocess.run([*pip, "--prefix", tools, "jupyterhub~=5.0"], check=True)
    assert proxy.returncode == 0
    monkeypatch.setenv("PYTHONPATH", sysconfig.get_path("purelib", "venv", {"base": tools}))
    ports = free_port(), free_port(), free_port()
    (tmp_path / "hub.py").write_text(
        CONFIG.format(
            *ports,
            proxy=str(tools / "node_modules" / ".bin" / "configurable-http-proxy"),
            homes=str(tmp_path / "homes" / "{username}"),
            python=sys.executable,
        )
    )
    with running([sys.executable, "-m", "jupyterhub", "-f", "hub.py"], tmp_path, ports[0]):
        eventually(lambda: "is now running" in (tmp_path / "server.log").read_text())
        yield f"http://127.0.0.1:{ports[0]}"


class Account:
    """Stands in for a `Server`: the hub starts the user's server, and sends them on."""

    def __init__(self, hub, root):
        self.hub, self.root = hub, root

    def url(self, path):
        return f"{self.hub}/hub/spawn?next=/user/{self.root.name}/{path}"


class HubNotebook(Notebook):
    def wait_for_kernel(self):
        if "/hub/login" in self.page.url:
            self.page.fill("[name=username]", self.server.root.name)
            self.page.fill("[name=password]", "sample")
            self.page.keyboard.press("Enter")
        super().wait_for_kernel()


@contextmanager
def at_the_quiz(browser, hub, home):
    """A student runs the first cell of their handed-out lesson, and then the quiz's."""
    [file] = home.glob("**/1-coordinates.ipynb")
    notebook = HubNotebook(browser, Account(hub, home), str(file.relative_to(home)))
    sources = [cell.source for cell in nbformat.read(file, as_version=4).cells]
    notebook.run_cell(next(n for n, source in enumerate(sources) if "Workbook(" in source))
    notebook.run_cell(sources.index("work.quiz"))
    yield notebook, notebook.board()
    notebook.close()
    assert not notebook.board_errors()


def test_two_students_answer_on_a_hub_and_are_graded(browser, hub, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class.csv").write_text(EXPORT)
    students = ["--students", "class.csv"]
    places = ["-o", "homes", "--folders", "login", "--hand-in", "hand-ins"]
    assert main(["hand-out", "coordinates", *students, "--seed", "4", *places]) == 0
    book = lessons.Gradebook("hand-ins", "class.csv")
    ada, bo = (lessons.Workbook("coordinates", n, 4).questions for n in ("Ada Quill", "Bo Reed"))

    with at_the_quiz(browser, hub, tmp_path / "homes" / "ada") as (notebook, board):
        for cell in ada["find_cells"].answer:
            board.click(at(cell))
        board.use("Check").use("Next")
        board.root.get_by_label("Answer 2").fill("{}, {}".format(*ada["name_the_cell"].answer))
        board.press("Enter")
        expect(board.status).to_have_text("Right! That makes 2 of 6.")
        expect(board.root).to_contain_text("Handed in to your teacher.")
        assert book.refresh() and book.scores["Ada Quill"] == {"Coordinates": 2}
        notebook.run(f"{NEIGHBORS}\nwork.check(neighbors)")

    with at_the_quiz(browser, hub, tmp_path / "homes" / "bo") as (notebook, board):
        (tmp_path / "hand-ins").rename(tmp_path / "away")
        first, *others = bo["find_cells"].answer
        board.click(at(first)).use("Check")
        expect(board.root).to_contain_text("Not handed in yet.")
        for cell in others:
            board.click(at(cell))
        expect(board.use("Check").status).to_have_text("Right! That makes 1 of 6.")
        (tmp_path / "away").rename(tmp_path / "hand-ins")
        expect(board.root).to_contain_text("Handed in to your teacher.")

    assert main(["grade", "hand-ins", *students, "--fill-in", "upload.csv"]) == 0
    with (tmp_path / "upload.csv").open(encoding="utf-8-sig") as file:
        assert [row["Coordinates (7)"] for row in csv.DictReader(file)] == ["9", "3", "1", ""]
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((tmp_path / "gradebook.html").as_uri())
        page.get_by_role("link", name="Ada Quill").first.click()
        expect(page.locator("pre:visible")).to_have_text(NEIGHBORS)
        page.get_by_role("link", name="Coordinates").click()
        expect(page.locator(".hexr-mistakes:visible")).to_contain_text("Some cells are left out.")
