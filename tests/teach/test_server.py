"""`hexwidgets teach` from outside: what a teacher can do, and what a student can and cannot."""

import csv
import io
import json
import re
import secrets
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import requests
import websocket

from hexwidgets.cli.teach_server import TeachServer
from hexwidgets.lessons import Workbook
from hexwidgets.teach.school import School
from tests.browser.pages import eventually
from tests.browser.servers import free_port
from tests.teach.clients import TOKEN, Client, StudentClient, TeacherClient, notebook, teach

OWN = notebook(
    "# Sums",
    """from hexwidgets import lessons
def riddle(dice):  # SOURCE
    return lessons.ShortAnswer("Which number?", 918273, hint="HINT", working="WORKING")
work = lessons.Workbook([riddle], title="Sums")
work.quiz""",
    "## LATER",
    "import os; print('process', os.getpid())",
)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("teach")


@pytest.fixture(scope="module")
def port(home):
    with teach(home, port := free_port(), "--students", "2"):
        yield port
    assert "Traceback" not in (home / "server.log").read_text()


@pytest.fixture
def teacher(port, home):
    teacher = TeacherClient(port, f"Class {secrets.token_hex(3)}")
    teacher.folder = home / "classes" / teacher.name
    yield teacher
    if teacher.page("lesson").select("[value=closed]"):
        teacher.set_state("closed")


def scores(teacher):
    table = teacher.get(f"/teacher/download?{teacher.query}&file=gradebook.csv")
    return {row[0]: row[1] for row in csv.reader(io.StringIO(table.content.decode()))}


def test_a_student_reaches_only_their_own_page_and_widgets(port, home, teacher):
    codes = teacher.add_class("Ada Quill", "Bo Reed")
    teacher.start(OWN, tries=2)
    ada, bo = StudentClient(port, codes["Ada Quill"]).join(), StudentClient(port, codes["Bo Reed"])
    assert "2 tries left" in ada.panel()

    for path in (
        *("/teacher", "/teacher?token=", f"/teacher/download?{teacher.query}&file=gradebook.csv"),
        *(f"/api/kernels/{bo.page_id}", "/api/kernels", "/api/contents", "/login", "/voila/tree"),
        *("/voila/render/own.ipynb", "/voila/files/server.log", "/static/teach/school.py"),
        *("/voila/static/" + "..%2f" * 12 + str(home / "server.log"), "/pictures/..%2fstart.ipynb"),
        f"/voila/labextensions/{home / 'server.log'}",
    ):
        assert ada.get(path).status_code in (403, 404), path
    assert ada.post(f"/teacher?{teacher.query}", {"typed": "Cy"}).status_code == 403
    for client, page, origin in (ada, bo.page_id, None), (bo, bo.page_id, "http://other.invalid"):
        with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
            client.open_socket(page, origin)

    made, before = home / "made", set(ada.widgets)
    ada.send("execute_request", {"code": f"open({str(made)!r}, 'w')", "silent": False})
    for kind in "history_request", "inspect_request", "complete_request", "shutdown_request":
        ada.send(kind, {"code": "riddle", "cursor_pos": 6, "detail_level": 1})
    state = {key: value for key, value in ada.widgets["lesson"].items() if key[0] == "_"}
    ada.send(
        "comm_open", {"comm_id": "x", "target_name": "jupyter.widget", "data": {"state": state}}
    )
    ada.send("comm_close", {"comm_id": "lesson"})
    ada.socket.send_binary(b"nonsense")
    ada.settle()
    ada.answer(5)
    ada.join()
    assert not made.exists() and set(ada.widgets) == before and "1 try left" in ada.panel()
    everything = b"".join(ada.received).decode(errors="replace") + ada.html + str(ada.act())
    assert "Which number?" in everything
    for secret in "918273", "SOURCE", "HINT", "WORKING", "getpid", "Bo Reed", str(home):
        assert secret not in everything
    assert '"type": "StoreBackup"' not in everything and str(teacher.seed) not in everything


def test_a_tests_tries_outlast_tabs_kernels_pauses_and_forged_backups(port, teacher):
    [code] = teacher.add_class("Ada Quill").values()
    teacher.start(OWN, tries=2)
    first = StudentClient(port, code).join()
    first.answer(1)
    ada = StudentClient(port, code).join()
    assert "somewhere else" in first.act()["html"] and "1 try left" in ada.panel()
    with pytest.raises(websocket.WebSocketBadStatusException, match="403"):
        first.open_socket(first.page_id)

    board = ada.board
    teacher.set_state("paused")
    ada.answer(918273, board)
    ada.read_until(lambda: not ada.widgets["lesson"]["outputs"])
    assert "Paused" in ada.act(step=1)["html"]
    teacher.set_state("open")
    ada.read_until(lambda: ada.widgets["lesson"]["outputs"])
    assert "1 try left" in ada.panel()

    ada.answer(2)
    ada.go_to(1)
    printed = ada.widgets["lesson"]["outputs"][-1]["data"]["text/plain"]
    ada.go_to(0)
    psutil.Process(int(printed.split()[1])).kill()
    eventually(lambda: "go" in ada.act())
    ada.widgets = {}
    assert "No tries left" in ada.join().panel()

    [kept] = (teacher.folder / "lessons").glob("*/*.json")
    forged = json.loads(kept.read_text())
    forged["answers"] = {"riddle": [{"when": 1, "answer": "918273"}]}
    piece = {"type": "Piece", "purpose": "resume", "id": "", "first": True, "last": True}
    ada.tell(piece, json.dumps(forged).encode())
    ada.answer(918273)
    assert "No tries left" in ada.panel() and scores(teacher)["Ada Quill"] == "0"


@pytest.mark.integration
def test_a_test_of_the_course_has_only_questions_and_the_students_own_numbers(port, teacher):
    [code] = teacher.add_class("Ada Quill").values()
    teacher.start("distance", tries=1)
    steps = [each["title"].split(": ")[1] for each in teacher.page("lesson").select("[name=bring]")]
    work = Workbook("distance", "Ada Quill", teacher.seed, python=False)
    assert steps[1:-1] == [f"Question {n + 1}" for n in range(len(work.questions))]
    ada = StudentClient(port, code).join()
    ada.go_to(1 + list(work.questions).index("far_apart"))
    ada.answer(work.questions["far_apart"].answer, box=re.search(r"Answer \d+", ada.panel())[0])
    assert scores(teacher)["Ada Quill"] == "1"
    assert "My marks" not in (page := ada.get("/?feedback").text) and "kernelId" in page
    paper = teacher.get(f"/teacher/download?{teacher.query}&file=sheets&seed={teacher.seed}")
    assert "Ada Quill" in paper.text
    assert "Ada" not in str(teacher.page("projector"))


@pytest.mark.integration
def test_the_student_past_the_limit_waits_for_a_place(port, teacher):
    codes = teacher.add_class("Ada Quill", "Bo Reed", "Cy Marsh")
    teacher.start("distance")
    ada, _, cy = (StudentClient(port, code) for code in codes.values())
    assert "every place is taken" in cy.html and "kernelId" not in cy.html
    assert "JupyterHub" in teacher.page("lesson").text
    ada.act(sign_out="yes")
    assert cy.act() == {"go": "/"} and cy.join().widgets["lesson"]["outputs"]


@pytest.mark.parametrize(
    ("file", "reason"),
    [
        (("own.ipynb", "not JSON"), "not a notebook"),
        (notebook("print(1)"), "no cell makes a Workbook"),
        pytest.param(
            notebook(
                "from hexwidgets.lessons import *", "Workbook('far_apart')", "## Two", "1 / 0"
            ),
            "Step 1, “Two”: ZeroDivisionError",
            marks=pytest.mark.integration,
        ),
    ],
)
def test_a_faulty_notebook_is_shown_to_the_teacher_and_not_set(port, teacher, file, reason):
    [code] = teacher.add_class("Ada Quill").values()
    assert reason in teacher.start(file)["notice"]
    assert "kernelId" not in StudentClient(port, code).html
    assert not list(teacher.folder.glob("lessons/*"))


def test_codes_last_until_they_are_replaced(port, teacher):
    school_list = "Surname,First name,ID\nQuill,Zoë,1\n<b>Reed</b>,Bo,2\n".encode("cp1252")
    fields = {"files": {"list": ("9b.csv", school_list)}, "new_class": teacher.name}
    assert "encoding" in teacher.act(**fields)["notice"]
    teacher.act(**fields, encoding="cp1252")
    codes = teacher.codes()
    assert list(codes) == ["Zoë Quill", "Bo <b>Reed</b>"]
    assert teacher.act(new_class=teacher.name.upper(), typed="Cy")["refused"]
    assert teacher.act(new_class="..", typed="Cy")["refused"]

    teacher.act(typed="Marsh, Cy")
    assert teacher.codes().items() > codes.items() and "Cy Marsh" in teacher.codes()
    zoe = StudentClient(port, f" {'-'.join(codes['Zoë Quill'].lower())} ")
    assert "Zoë Quill" in zoe.html
    keys = [each["value"] for each in teacher.page("students").select("[name=remove]")]
    teacher.act(remove=keys[0])
    assert zoe.act() == {"go": "/"} and "Zoë" not in zoe.get("/").text
    teacher.act(typed="Zoë Quill")
    zoe = StudentClient(port, codes["Zoë Quill"])
    assert "Zoë Quill" in zoe.html
    teacher.act(new_code=keys[0])
    assert zoe.act() == {"go": "/"} and teacher.codes()["Zoë Quill"] != codes["Zoë Quill"]


def test_signing_out_makes_the_cookie_useless(port, teacher):
    ada = StudentClient(port, teacher.add_class("Ada Quill")["Ada Quill"])
    cookies = ada.http.cookies.get_dict()
    assert ada.get("/").headers["Cache-Control"] == "no-store"
    assert "Ada" in Client(port).get("/", cookies=cookies).text
    ada.act(sign_out="yes")
    assert not ada.http.cookies and "Ada" not in Client(port).get("/", cookies=cookies).text


def test_forms_from_other_sites_are_refused(port, teacher):
    [code] = teacher.add_class("Ada Quill").values()
    for path in "/", "/sign-in", f"/teacher?{teacher.query}":
        for origin in "null", "http://127.0.0.1:1":
            fields = {"code": code, "typed": "Bo Reed"}
            assert teacher.post(path, fields, origin=origin).status_code == 403
    assert list(teacher.codes()) == ["Ada Quill"]
    assert TOKEN not in Client(port).get(f"/teacher?token={TOKEN}").url


@pytest.mark.integration
def test_wrong_codes_wait_their_turn_and_hold_up_no_other_computer(port, teacher):
    [code] = teacher.add_class("Ada Quill").values()
    neighbor, adapter = Client(port), requests.adapters.HTTPAdapter()
    adapter.init_poolmanager(1, 1, source_address=("127.0.0.2", 0))
    neighbor.http.mount("http://", adapter)
    began = time.monotonic()
    with ThreadPoolExecutor() as threads:
        guesses = [threads.submit(StudentClient, port, f"WRONG{n}") for n in range(3)]
        eventually(lambda: any(guess.done() for guess in guesses))
        assert "Ada Quill" in neighbor.post("/sign-in", {"code": code}).text
        assert not all(guess.done() for guess in guesses)
    assert time.monotonic() - began >= 6
    assert all("nobody's code" in guess.result().html for guess in guesses)


def test_only_share_lets_other_computers_in(monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    (server := TeachServer()).initialize([])
    assert server.ip == "localhost"
    with pytest.raises(ValueError, match="needs --share"):
        TeachServer().initialize(["--ip", "127.0.0.2"])


def test_a_folder_has_one_server(port, home):
    with pytest.raises(ValueError, match="running for"):
        School(home / "classes", None, 1)
