"""`hexwidgets teach` from outside: what a teacher can do, and what a student can and cannot."""

import csv
import io
import json
import re
import secrets
import signal
import socket
import sqlite3
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from ipaddress import ip_address

import psutil
import pytest
import websocket
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1
from PIL import Image

import hexwidgets as hw
from hexwidgets.cli.teach_server import TeachServer
from hexwidgets.games import unscramble
from hexwidgets.lessons import Workbook
from hexwidgets.teach.handlers import STUDENT_COOKIE as COOKIE
from hexwidgets.teach.school import School
from hexwidgets.teach.student_pages import CodeQueue
from tests.arena.helpers import eventually, running
from tests.browser.servers import free_port
from tests.teach.clients import TOKEN, Client, StudentClient, TeacherClient, notebook, teach

OWN = notebook(
    "# Sums",
    """from hexwidgets import lessons
def riddle(dice):  # SOURCE
    return lessons.ShortAnswer("Which number?", 918273, hint="HINT", working="WORKING")
work = lessons.Workbook([riddle], title="Sums")
work.quiz""",
    "work.summary",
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
    assert "Traceback" not in (home / "server.log").read_text(errors="replace")


@pytest.fixture
def teacher(port, home):
    teacher = TeacherClient(port, f"Class {secrets.token_hex(3)}")
    teacher.folder = home / "classes" / teacher.name
    yield teacher
    if teacher.page("lesson").select("[value=closed]"):
        teacher.set_state("closed")


def scores(teacher, column=1):
    table = teacher.get(f"/teacher/download?{teacher.query}&file=gradebook.csv")
    rows = csv.reader(io.StringIO(table.content.decode("utf-8-sig")))
    return {row[0]: row[column] for row in rows}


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
        *(f"/voila/labextensions/{home / 'server.log'}", "/api/terminals", "/api/sessions"),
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
    ada.tell({"type": "Unknown"})
    ada.join()
    assert not made.exists() and set(ada.widgets) == before and "1 try left" in ada.panel()
    everything = ada.everything
    assert "Which number?" in everything and "had an error (ValueError)" in everything
    for secret in "918273", "SOURCE", "HINT", "WORKING", "getpid", "Bo Reed", home.name:
        assert secret not in everything
    for secret in '"type": "StoreBackup"', "board.py", "Download results", str(teacher.seed):
        assert secret not in everything


@pytest.mark.integration
def test_a_game_opens_no_file_that_a_student_names(port, home, teacher):
    [code] = teacher.add_class("Ada Quill").values()
    unscramble.new(seed=918273).save(save := home / "private.json")
    Image.new("RGB", (300, 300)).save(photo := home / "private.png")
    start = "from hexwidgets import lessons\nlessons.Workbook('far_apart').quiz;"
    teacher.start(
        notebook(start, "from hexwidgets.games import unscramble\nunscramble.new(seed=1)")
    )
    ada = StudentClient(port, code).join()
    before = ada.panel()
    for control, file in ("game.open", save), ("Upload Use my photo", photo):
        assert control in before
        ada.tell({"type": "Use", "id": control, "value": str(file)})
        assert ada.controls == before


@pytest.mark.integration
def test_practice_sends_a_hint_and_an_answer_only_when_asked(port, teacher):
    [code] = teacher.add_class("Ada Quill").values()
    teacher.start(OWN)
    ada = StudentClient(port, code).join()
    ada.panel()
    ada.answer(1)
    ada.html += ada.get("/?feedback").text
    assert not re.search("HINT|918273|WORKING", ada.everything)
    ada.use("Hint")
    assert "HINT" in ada.everything and not re.search("918273|WORKING", ada.everything)
    ada.use("Show me, for no point")
    assert "918273" in ada.controls and "WORKING" in ada.controls


@pytest.mark.integration
def test_what_a_page_is_sent_in_a_test_does_not_depend_on_the_keys(port, teacher):
    """A key that is a cell or an option has no text to look for, so two runs are compared."""
    [code] = teacher.add_class("Ada Quill").values()
    points = [list(hw.Layout("flat", 1).to_pixel(cell)) for cell in hw.hexagon(1)]

    def sent_for(cell, option):
        exercises = f"""import hexwidgets as hw
from hexwidgets.lessons import *
def cells(dice):
    return PickCells("Which cell?", [{cell}], hw.Picture().cells(hw.hexagon(1)))
def choice(dice):
    return MultipleChoice("Which word?", {option!r}, ["one", "two", "three", "four"])
work = Workbook([cells, choice])"""
        teacher.start(
            notebook(exercises, "# A", "work.ask('cells')", "# B", "work.ask('choice')"), 2
        )
        ada = StudentClient(port, code).join()
        ada.received.clear()
        for step, keys in enumerate([["Enter", "Enter", "c"], ["a"]]):
            if step:
                ada.go_to(step)
            ada.panel()
            ada.tell({"type": "Prefetch", "points": points, "token": "sample"})
            for point in points:
                ada.tell({"type": "Hover", "point": point, "button": None})
            ada.tell({"type": "Hover", "point": None, "button": None})
            for key in keys:
                ada.tell({"type": "Key", "key": key, "render_id": 0})
            if step:
                ada.use("Check")
            assert "1 try left" in ada.controls
        parts = []
        for frame in ada.received:
            content, *buffers = deserialize_msg_from_ws_v1(frame)[1][3:]
            if "comm_id" in (data := json.loads(content)):
                parts.append(json.dumps(data, sort_keys=True).encode())
                parts += [zlib.decompress(each) if each[:1] == b"x" else each for each in buffers]
        return [re.sub(rb"[0-9a-f]{12,}", b"an id", part) for part in parts]

    assert sent_for((1, 0), "two") == sent_for((0, -1), "four")


@pytest.mark.integration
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
    ada.open_socket(ada.page_id)  # A lid was closed, and the server has yet to notice.
    eventually(lambda: "go" in ada.act())
    ada.join().go_to(1)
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
    assert steps[1:-1] == [f"Question {n + 1}" for n in range(7)]
    ada = StudentClient(port, code).join()
    ada.go_to(2)
    ada.answer(work.questions["far_apart"].answer, box=re.search(r"Answer \d+", ada.panel())[0])
    assert scores(teacher)["Ada Quill"] == "1"
    assert "My marks" not in (page := ada.get("/?feedback").text) and "kernelId" in page
    paper = teacher.get(f"/teacher/download?{teacher.query}&file=sheets&seed={teacher.seed}")
    assert "Ada Quill" in paper.text and str(teacher.seed) not in paper.text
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
        (
            notebook("from hexwidgets.lessons import *", "Workbook('far_apart')"),
            "No step asks far_apart",
        ),
        pytest.param(
            notebook(
                "from hexwidgets.lessons import *", "Workbook('far_apart').quiz", "## Two", "1 / 0"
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


@pytest.mark.integration
@pytest.mark.parametrize(
    ("asked", "is_warned"), [("'count_steps'", True), ("*w.questions", False), ("", False)]
)
def test_the_teacher_is_told_of_a_question_that_no_step_asks(teacher, asked, is_warned):
    teacher.add_class("Ada Quill")
    start = "from hexwidgets.lessons import *\nw = Workbook(['count_steps', 'far_apart'])"
    notice = teacher.start(notebook(start, f"w.ask({asked})"))["notice"]
    assert "own is set" in notice and ("No step asks far_apart." in notice) == is_warned


def test_codes_last_until_they_are_replaced(port, teacher):
    school_list = "Surname,First name,ID\nQuill,Zoë,1\n<b>Reed</b>,Bo,2\n".encode("cp1252")
    fields = {"files": {"list": ("9b.csv", school_list)}, "new_class": teacher.name}
    assert "encoding" in teacher.act(**fields)["notice"]
    teacher.act(**fields, encoding="cp1252")
    codes = teacher.codes()
    assert list(codes) == ["Zoë Quill", "Bo <b>Reed</b>"]
    assert teacher.act(new_class=teacher.name.upper(), typed="Cy")["refused"]
    assert teacher.act(new_class="..", typed="Cy")["refused"]

    teacher.act(typed="zoë quill\nMarsh, Cy")
    assert teacher.codes().items() > codes.items() and list(teacher.codes())[2:] == ["Cy Marsh"]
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


def test_a_student_keeps_their_code_when_a_namesake_leaves(teacher):
    first, second, _ = teacher.add_class("Bo Reed", "Bo Reed", "Ada Quill").values()
    teacher.act(remove=teacher.page("students").select_one("[name=remove]")["value"])
    assert second in teacher.codes().values() and first not in teacher.codes().values()


def test_signing_out_makes_the_cookie_useless(port, teacher):
    ada = StudentClient(port, teacher.add_class("Ada Quill")["Ada Quill"])
    cookies = ada.http.cookies.get_dict()
    assert ada.get("/").headers["Cache-Control"] == "no-store"
    assert "Ada" in Client(port).get("/", cookies=cookies).text
    ada.act(sign_out="yes")
    assert "Ada" not in Client(port).get("/", cookies=cookies).text


def test_forms_from_other_sites_are_refused(port, teacher):
    [code] = teacher.add_class("Ada Quill").values()
    for path in "/", "/sign-in", f"/teacher?{teacher.query}":
        for origin in "null", "http://127.0.0.1:1":
            fields = {"code": code, "typed": "Bo Reed"}
            assert teacher.post(path, fields, origin=origin).status_code == 403
    assert list(teacher.codes()) == ["Ada Quill"]
    assert TOKEN not in Client(port).get(f"/teacher?token={TOKEN}").url


@pytest.mark.integration
def test_wrong_codes_take_turns_and_lock_nobody_out(port, teacher):
    [code] = teacher.add_class("Ada Quill").values()
    began = time.monotonic()
    with ThreadPoolExecutor(8) as threads:
        guesses = list(threads.map(lambda n: StudentClient(port, f"WRONG{n}"), range(8)))
    assert time.monotonic() - began >= 0.05 * sum(range(9))
    assert all("nobody's code" in guess.html for guess in guesses)

    # Holding Enter down sends a form and gives up on it, many times. These must not wait.
    form = f"POST /sign-in HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nOrigin: {teacher.origin}\r\n\r\n"
    for _ in range(120):
        with socket.create_connection(("127.0.0.1", port)) as connection:
            connection.sendall(form.encode())
    assert "Ada Quill" in StudentClient(port, code).html


@pytest.mark.integration
def test_a_preview_records_nothing(port, teacher):
    teacher.add_class("Ada Quill")
    assert teacher.start(OWN, when="preview") == {"go": "/"}
    preview = StudentClient(port, "")
    preview.http.cookies.update(teacher.http.cookies)
    preview.join().answer(918273)
    assert "Right" in preview.panel() and "Close the preview" in preview.html
    assert not [*teacher.folder.glob("hand-ins/*"), *teacher.folder.glob("lessons/*")]
    assert "Choose a lesson" in teacher.page("lesson").text


def test_a_lesson_and_a_class_can_be_removed(port, home, teacher):
    [code] = teacher.add_class("Ada Quill").values()
    teacher.start("distance", when="later")
    ada = StudentClient(port, code)
    assert "You are in" in ada.html
    teacher.set_state("removed")
    assert not teacher.page("lesson").select("[name=seed]")
    teacher.act(remove_class="yes")
    assert ada.act() == {"go": "/"} and "Ada" not in StudentClient(port, code).html
    assert list(home.glob(f"classes/removed classes/{teacher.name}*/class-record.sqlite"))


@pytest.mark.integration
def test_two_classes_go_on_a_month_later_from_a_folder_that_has_moved(tmp_path):
    with teach(tmp_path, port := free_port()) as server:
        teacher, other = TeacherClient(port, "9B"), TeacherClient(port, "9C")
        [code], [others] = (each.add_class("Ada Quill").values() for each in (teacher, other))
        teacher.start(OWN, tries=3)
        first_seed, ada = teacher.seed, StudentClient(port, code).join()
        ada.answer(1)
        ada.go_to(1)
        teacher.set_state("closed")
        assert "Which number?" in ada.get("/").text
        assert "Which number?" not in StudentClient(port, others).html
        assert teacher.act(seed=first_seed, state="removed")["refused"]
        processes = [server.pid, *(each.pid for each in psutil.Process(server.pid).children(True))]
        server.kill()
        eventually(lambda: not running(processes))

    moved = (tmp_path / "classes").rename(tmp_path / "Zoë's term")
    with closing(sqlite3.connect(moved / "9B" / "class-record.sqlite")) as record, record:
        record.execute("UPDATE codes SET cookie = '2020-01-01-old'")
    with teach(tmp_path, port := free_port(), moved.name, sharing=()) as server:
        listening = [
            each for each in psutil.Process(server.pid).net_connections() if not each.raddr
        ]
        assert listening and all(ip_address(each.laddr.ip).is_loopback for each in listening)
        assert "Ada" not in Client(port).get("/", cookies={COOKIE: "2020-01-01-old"}).text
        teacher = TeacherClient(port, "9B")
        teacher.start(OWN)
        StudentClient(port, code).join().answer(918273)
        teacher.act(typed="Bo Reed")
        teacher.act(seed=first_seed, state="open")
        ada = StudentClient(port, code).join()
        assert "LATER" in str(ada.widgets["lesson"]["outputs"])
        ada.go_to(0)
        assert "2 tries left" in ada.panel()
        assert {scores(teacher, column)["Ada Quill"] for column in (1, 2)} == {"0", "1"}
        assert "Bo Reed" in scores(teacher)


def test_only_share_lets_other_computers_in(monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    with pytest.raises(ValueError, match="needs --share"):
        TeachServer().initialize(["--ip", "127.0.0.2"])


def test_a_folder_has_one_server(port, home):
    with pytest.raises(ValueError, match="running for"):
        School(home / "classes", None, 1)


def test_a_few_wrong_codes_cost_little_and_many_cost_two_seconds_each():
    queue = CodeQueue()
    waits = [queue.note_wrong_code(second) for second in range(100)]
    assert sum(waits[:10]) < 3 and waits[40:] == [2] * 60
    assert queue.note_wrong_code(1000) == waits[0] > 0
