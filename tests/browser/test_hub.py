"""Two students on a real JupyterHub: from a class list to the gradebook, and at a table."""

import csv
import re
import subprocess
import sys
import sysconfig
from contextlib import contextmanager

import nbformat
import pytest
from playwright.sync_api import expect

from hexwidgets import lessons
from hexwidgets.cli import main
from tests.browser.pages import Notebook, at, eventually, near
from tests.browser.servers import free_port, running

pytestmark = pytest.mark.integration

EXPORT = """Student,ID,SIS Login ID,Coordinates (7)
    Points Possible,,,10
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
c.Spawner.env_keep = ["PATH", "PYTHONPATH", "JUPYTERLAB_SETTINGS_DIR", "HEXWIDGETS_TABLES"]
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
OWN_GAME = """
from dataclasses import dataclass, replace
from hexwidgets import online

@dataclass(frozen=True)
class Claim(hw.State):
    secrets: tuple = ("owl", "fox")
    taken: tuple = ()
    turn: int = 0

    def legal_moves(self):
        return [cell for cell in hw.hexagon(1) if cell not in self.taken]

    def after(self, cell):
        return replace(self, taken=(*self.taken, cell), turn=1 - self.turn)

    def seen_by(self, seat):
        secrets = tuple(word if n == seat else "?" for n, word in enumerate(self.secrets))
        return replace(self, secrets=secrets)

    def describe(self):
        return f"{len(self.taken)} taken: {' '.join(self.secrets)}"

    def draw(self, picture):
        picture.cells(hw.hexagon(1)).cells(self.taken, "gold")
"""


@pytest.fixture(scope="module")
def school(tmp_path_factory):
    return tmp_path_factory.mktemp("school")


@pytest.fixture(scope="module")
def hub(browser, school):
    """The address of a hub on loopback, whose users' folders are in `homes`."""
    tools = school / "tools"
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
    path = f"PYTHONPATH={sysconfig.get_path('purelib', 'venv', {'base': tools})}"
    ports = free_port(), free_port(), free_port()
    (school / "hub.py").write_text(
        CONFIG.format(
            *ports,
            proxy=str(tools / "node_modules" / ".bin" / "configurable-http-proxy"),
            homes=str(school / "homes" / "{username}"),
            python=sys.executable,
        )
    )
    command = ["env", path, sys.executable, "-m", "jupyterhub", "-f", "hub.py"]
    with running(command, school, ports[0]):
        eventually(lambda: "is now running" in (school / "server.log").read_text())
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
    notebook.run_cell(next(n for n, source in enumerate(sources) if "find_cells" in source))
    yield notebook, notebook.board()
    notebook.close()
    assert not notebook.board_errors()


def test_two_students_answer_on_a_hub_and_are_graded(browser, hub, school, monkeypatch):
    monkeypatch.chdir(school)
    (school / "class.csv").write_text(EXPORT)
    students = ["--students", "class.csv"]
    places = ["-o", "homes", "--folders", "login", "--hand-in", "hand-ins"]
    assert main(["hand-out", "coordinates", *students, "--seed", "4", *places]) == 0
    book = lessons.Gradebook("hand-ins", "class.csv")
    ada, bo = (lessons.Workbook("coordinates", n, 4).questions for n in ("Ada Quill", "Bo Reed"))

    with at_the_quiz(browser, hub, school / "homes" / "ada") as (notebook, board):
        for cell in ada["find_cells"].answer:
            board.click(at(cell))
        board.use("Check").use("Next")
        board.root.get_by_label("Answer 3").fill("{}, {}".format(*ada["name_the_cell"].answer))
        board.press("Enter")
        expect(board.status).to_have_text("Both are right. Well done!")
        expect(board.root).to_contain_text("Handed in to your teacher.")
        assert book.refresh() and book.scores["Ada Quill"] == {"Coordinates": 2}
        notebook.run(f"{NEIGHBORS}\nwork.check(neighbors)")

    with at_the_quiz(browser, hub, school / "homes" / "bo") as (notebook, board):
        (school / "hand-ins").rename(school / "away")
        first, *others = bo["find_cells"].answer
        board.click(at(first)).use("Check")
        expect(board.root).to_contain_text("Not handed in yet.")
        for cell in others:
            board.click(at(cell))
        expect(board.use("Check").status).to_have_text("Right! That makes 1 of 2.")
        (school / "away").rename(school / "hand-ins")
        expect(board.root).to_contain_text("Handed in to your teacher.")

    assert main(["grade", "hand-ins", *students, "--fill-in", "upload.csv"]) == 0
    with (school / "upload.csv").open(encoding="utf-8-sig") as file:
        assert [row["Coordinates (7)"] for row in csv.DictReader(file)] == ["10", "3", "1", ""]
    with browser.new_context() as context:
        page = context.new_page()
        page.goto((school / "gradebook.html").as_uri())
        page.get_by_role("link", name="Ada Quill").first.click()
        expect(page.locator("pre:visible")).to_have_text(NEIGHBORS)
        page.get_by_role("link", name="Coordinates").click()
        expect(page.locator(".hexr-mistakes:visible")).to_contain_text("Some cells are left out.")


def test_two_students_play_their_own_game_on_a_hub(browser, hub, school):
    homes = [school / "homes" / name for name in ("ada", "bo")]
    for home in homes:
        home.mkdir(parents=True, exist_ok=True)
    ada, bo = (HubNotebook(browser, Account(hub, home)) for home in homes)
    first = ada.show(OWN_GAME, 'online.start(Claim(), "Ada")')
    code = re.search(r"\d{5}", first.status.inner_text())[0]
    second = bo.show(OWN_GAME, f'online.join({code}, "Bo", game=Claim())')
    expect(first.status).to_have_text("Your turn. 0 taken: owl ?")
    first.click(at((0, 0)))
    expect(second.status).to_have_text("Your turn. 1 taken: ? fox")

    # Bo moves while Ada has no kernel, and she runs the same cells again.
    ada.restart_kernel()
    second.click(at((1, 0)))
    ada.command("notebook:run-all-cells")
    expect(first.status).to_have_text("Your turn. 2 taken: owl ?")
    assert near(first.settle().frame().color_at(at((1, 0))), "gold")

    (school / "tables").rename(school / "unplugged")
    expect(first.part("banner-text")).to_contain_text("it is not there. Nothing is lost")
    first.click(at((0, 1)))
    (school / "unplugged").rename(school / "tables")
    expect(second.status).to_have_text("Your turn. 3 taken: ? fox")
    for notebook in ada, bo:
        notebook.close()
        assert not notebook.board_errors()
