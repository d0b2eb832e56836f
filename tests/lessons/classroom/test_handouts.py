import json
import os
import re
from pathlib import Path

import nbformat
import pytest

from hexwidgets import lessons
from hexwidgets.cli import main
from tests.lessons.hand_ins import edit


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("class.txt").write_text("Ada Quill\n")
    return tmp_path


def hand_out(*words, students="class.txt"):
    return main(["hand-out", *words, "--students", str(students)])


def write_notebook(*sources, name="own.ipynb"):
    cells = [nbformat.v4.new_code_cell(source, execution_count=1) for source in sources]
    cells[-1].outputs = [nbformat.v4.new_output("stream", text="The answer is 42.")]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), name)


def code_in(file):
    nbformat.validate(notebook := nbformat.read(file, as_version=4))
    return [cell.source for cell in notebook.cells if cell.cell_type == "code"]


def workbook_of(file):
    exec(code_in(file)[0], names := {})
    return names["work"]


def test_each_student_gets_each_lesson_with_the_numbers_of_their_worksheet(capsys):
    Path("class.csv").write_text('Student,ID\n"Quill, Ada",1\n"Reed, Bo",2\n"Vane, Cy",3\n')
    assert hand_out("3", "Lines", "distance", "--seed", "7", students="class.csv") == 0
    assert "Read 3 students" in (printed := capsys.readouterr().out)
    assert "Wrote 6 notebooks in handouts" in printed
    file = Path("handouts/Bo Reed/3-distance.ipynb")
    work = workbook_of(file)
    assert (work.student, work.seed, work.title) == ("Bo Reed", 7, "Distance and ranges")
    sheet, _ = lessons.worksheet("distance", "a.html", students="class.csv", seed=7)
    page = sheet.read_text("utf-8").split("Name: Bo Reed")[1].replace("\xa0", " ")
    assert work.questions["far_apart"].prompt in page
    assert re.findall(r"\]\((.*?\.ipynb)\)", file.read_text("utf-8")) == ["4-lines.ipynb"]


@pytest.mark.parametrize(("number", "topic"), list(enumerate(lessons.TOPICS, 1)))
def test_a_topic_names_its_own_lesson_which_no_longer_asks_for_a_name(number, topic):
    assert hand_out(topic) == 0
    [file] = Path("handouts/Ada Quill").glob(f"{number}-*.ipynb")
    assert workbook_of(file).title == lessons.TOPICS[topic]
    assert "empty quotes" not in file.read_text("utf-8")


def test_work_is_never_overwritten_and_a_newcomer_is_added(capsys):
    hand_out("1", "2", "3")
    work, empty, link = sorted(Path("handouts/Ada Quill").iterdir())
    work.write_text("my work")
    empty.write_text("")
    if os.name == "posix":  # On Windows, a link takes special rights.
        link.unlink()
        link.symlink_to("elsewhere")
    Path("class.txt").write_text("Ada Quill\nBo Reed\n")
    assert hand_out("all", "--seed", "2") == 0
    assert (work.read_text(), empty.read_text()) == ("my work", "")
    assert link.exists() == (os.name != "posix")
    assert re.search("Wrote 15 notebooks.*\nKept 3 notebooks", capsys.readouterr().out)


def test_names_stay_text_and_inside_their_own_folders(folder):
    names = ['A"); print("B', "C\\", "../D", "..", "a/b", "a:b", "CON", "-rf", "{x}", "李" * 150]
    Path("class.csv").write_text("\n".join(["Name|ID", *(f"{name}|" for name in names)]), "utf-8")
    assert hand_out("1", students="class.csv") == 0
    files = list(folder.rglob("*.ipynb"))
    assert sorted(workbook_of(file).student for file in files) == sorted(names)
    for file in files:
        assert file.parent.parent == folder / "handouts"
        assert not re.search(r'^[-.]|[\\:"]|^CON$', file.parent.name)


def test_namesakes_get_their_own_folders_and_numbers():
    Path("class.csv").write_text("Name,ID,Login\nBo Reed,1,br1\nBo Reed,2,br2")
    assert hand_out("3", "--folders", "login", students="class.csv") == 0
    one, other = (workbook_of(f"handouts/{login}/3-distance.ipynb") for login in ("br1", "br2"))
    assert (one.student, other.student) == ("Bo Reed (1)", "Bo Reed (2)")
    assert one.questions["far_apart"].prompt != other.questions["far_apart"].prompt


def test_the_hand_in_folder_is_made_and_named_in_full(folder):
    name = 'the "in" tray' if os.name == "posix" else "the 'in' tray"
    assert hand_out("1", "--hand-in", name) == 0
    exec_names = {"lessons": type("Fake", (), {"Workbook": lambda *_, **given: given})}
    call = code_in("handouts/Ada Quill/1-coordinates.ipynb")[0].partition("work = ")[2]
    assert eval(call, exec_names)["hand_in"] == str(folder / name)
    assert (folder / name).is_dir()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Workbook(x)", 'Workbook(x, student="Ada Quill", seed=0)'),
        ("Workbook('é', name, 4)", "Workbook('é', \"Ada Quill\", 4)"),
        ("Workbook(seed=S, contents=(x))", 'Workbook(seed=S, contents=(x), student="Ada Quill")'),
        ("Workbook(\n  x,  # a, )\n)", 'Workbook(\n  x, student="Ada Quill", seed=0,  # a, )\n)'),
        ("Workbook(x for x in y)", 'Workbook((x for x in y), student="Ada Quill", seed=0)'),
        ("%time 1\n!ls\nWorkbook(x, '', 1)", '%time 1\n!ls\nWorkbook(x, "Ada Quill", 1)'),
        (
            "from a import Workbook as W\nW(x, '', 1); a.Workbook(y, '', 2)",
            'from a import Workbook as W\nW(x, "Ada Quill", 1); a.Workbook(y, "Ada Quill", 2)',
        ),
    ],
)
def test_a_teachers_own_notebook_changes_only_in_its_workbooks(before, after):
    others = ["# Workbook(x)\nfill in ___ here", "print('Workbook(x)')\nopenpyxl.Workbook(True)"]
    write_notebook(before, *others)
    original = Path("own.ipynb").read_bytes()
    assert hand_out("own.ipynb") == 0
    file = Path("handouts/Ada Quill/own.ipynb")
    identities = r' student_id="\w+", assignment="\w+",|, student_id="\w+", assignment="\w+"(?=\))'
    assert [re.sub(identities, "", code) for code in code_in(file)] == [after, *others]
    assert not any(cell["outputs"] for cell in json.loads(file.read_text())["cells"])
    assert Path("own.ipynb").read_bytes() == original


OWN = """%config Completer.greedy = True
from hexwidgets import lessons
SECRET = 4000 + 321  # So the answer is 4321 more than the number.

def add(dice):
    number = dice.number(1, 99)
    return lessons.ShortAnswer(f"What follows from {number}?", number + SECRET, points=3)

contents = []
contents.append(add)
'Stays in sight'"""


def add(dice):
    return lessons.ShortAnswer("The same exercise, with another key.", 1)


def test_own_exercises_are_hidden_on_the_page_and_marked_again(folder):
    start = 'work = lessons.Workbook([*contents, lessons.Drill(add, 2)], title="Sums")'
    write_notebook(OWN, "number = open('not run', 'w')", start)
    assert hand_out("own.ipynb", "--hand-in", "in") == 0
    Path("own.ipynb").unlink()
    definitions, other, start = code_in("handouts/Ada Quill/own.ipynb")
    assert not re.search(r"\b(4321|SECRET|ShortAnswer)\b", definitions + start)
    assert definitions.startswith("%config") and definitions.endswith("'Stays in sight'")
    assert other == "number = open('not run', 'w')"
    exec(definitions.partition("\n")[2] + "\n" + start, names := {})
    work = names["work"]
    for name, error in ("add", 0), ("add_1", 0), ("add_2", 1):
        work.answer(name, int(re.search(r"\d+", work.questions[name].prompt)[0]) + 4321 + error)
    edit(next(Path("in").iterdir()), "add_2", score="1", points="50")
    corrected = lessons.Gradebook("in", "class.txt", exercises=[add])
    assert corrected.scores == {"Ada Quill": {"Sums": 0}}
    for students in "class.txt", None:
        book = lessons.Gradebook("in", students)
        assert (book.scores, len(book.flagged)) == ({"Ada Quill": {"Sums": 6}}, 1)
    assert book.lessons["Sums"].out_of == 9 and not Path("not run").exists()


def test_workbooks_made_in_a_loop_are_not_one_assignment():
    write_notebook(
        "from hexwidgets import lessons\n"
        "works = [lessons.Workbook(name) for name in ('far_apart', 'same_s')]"
    )
    assert hand_out("own.ipynb", "--hand-in", "in") == 0
    exec(code_in("handouts/Ada Quill/own.ipynb")[0], names := {})
    for work in names["works"]:
        [(name, question)] = work.questions.items()
        work.answer(name, question.answer)
    scores = lessons.Gradebook("in", "class.txt").scores
    assert scores == {"Ada Quill": {"Far apart": 1, "Same s": 1}}


@pytest.mark.parametrize(
    ("words", "code", "complaint"),
    [
        ("1 algebra", "", "a lesson is one of"),
        ("1 absent.ipynb", "", "no notebook 'absent.ipynb'"),
        ("1 own.ipynb", "print(1)", "own.ipynb: no cell makes a Workbook"),
        ("own.ipynb", "Workbook(x", "cell 1: line 1 is not valid Python"),
        ("own.ipynb", "Workbook(x, **options)", "write the arguments out"),
        ("own.ipynb --seed 3", "Workbook(x, seed=1), Workbook(x, seed=2)", "different seeds"),
        ("own.ipynb --seed 3", "Workbook(x), Workbook(x, seed=2)", "different seeds"),
        ("broken.ipynb", "", "not a notebook"),
        ("1 --seed -1", "", "seed must be at least 0"),
        ("1 --folders login", "", "no login for Ada Quill"),
        ("1 --hand-in class.txt", "", "--hand-in needs a folder"),
    ],
)
def test_a_bad_command_names_the_cause_and_writes_nothing(words, code, complaint, capsys):
    write_notebook(code)
    Path("broken.ipynb").write_text('{"cells": [1]}')
    assert hand_out(*words.split()) == 1
    assert complaint in capsys.readouterr().err
    assert not Path("handouts").exists()
