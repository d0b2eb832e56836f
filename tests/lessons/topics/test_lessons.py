"""What holds for each of lessons 1 to 7: maths with no code, and then a part "In Python"."""

import json
import re
import shutil
from pathlib import Path

import pytest

import hexwidgets as hw
from hexwidgets import lessons
from hexwidgets.lessons.classroom.steps import split_into_steps
from hexwidgets.lessons.topics import LESSONS
from scripts.audit.course import NOTEBOOKS, ROOT
from tests.lessons.hand_ins import hand_out, opened, records, write_list

PYTHON_NOTATION = re.compile(r"%|//|\*|`|[<>=!]=|Hex\(|\bhw\.|\b(lcm|abs|sqrt|int|round)\(|Python")
COLORS = re.compile(r"\b(red|green|blue|pink|gold|yellow|orange|purple|brown|grey|white)\b", re.I)

pytestmark = pytest.mark.parametrize("topic", list(LESSONS)[:7])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()


def cells_of(file):
    cells = json.loads(file.read_bytes())["cells"]
    return [cell | {"source": "".join(cell["source"])} for cell in cells]


def maths_part(topic):
    return [cell for cell in cells_of(NOTEBOOKS[topic]) if not cell["metadata"].get("tags")]


def answer_all_that_count(work):
    for name, question in work.quiz_questions.items():
        if question.points or not question.marked:
            work.answer(name, getattr(question, "answer", "Because."))
    return work


def test_the_maths_comes_first_with_its_code_out_of_sight(topic):
    cells = cells_of(NOTEBOOKS[topic])
    in_python = ["python" in cell["metadata"].get("tags", ()) for cell in cells]
    assert in_python == sorted(in_python)
    assert cells[in_python.index(True)]["source"].startswith("## In Python")
    for cell in maths_part(topic):
        if cell["cell_type"] == "code":
            # JupyterLab shows a collapsed cell's first line.
            assert cell["metadata"]["jupyter"]["source_hidden"] and cell["source"].startswith("# ")
        else:
            assert not PYTHON_NOTATION.search(re.sub(r"\*+([^*]+)\*+", r"\1", cell["source"]))
            assert not re.search(r"\.ipynb|Shift\+Enter|Download", cell["source"])
            assert not COLORS.search(cell["source"])


def test_each_step_has_a_few_sentences_and_at_most_one_board(topic):
    steps = split_into_steps(maths_part(topic))
    for title, cells in steps:
        assert sum(cell["cell_type"] == "code" for cell in cells) == 1, title
        words = " ".join(cell["source"] for cell in cells if cell["cell_type"] == "markdown")
        assert len(words.split()) <= 90, title
    titles = [step.title for step in steps]
    assert titles[-2:] == ["Challenge", "Your results"]
    assert sum(title.startswith("Predict") for title in titles) >= 2


def test_every_question_is_asked_once_and_in_order(topic):
    calls = re.findall(r"work\.ask\((.*?)\)", "".join(c["source"] for c in maths_part(topic)), re.S)
    asked = re.findall(r"\w+", " ".join(calls))
    assert asked == list(lessons.Workbook(topic, python=False).questions)


def test_it_has_a_game_a_question_in_words_and_a_challenge(topic):
    questions = lessons.Workbook(topic, "Ada", python=False).questions
    assert questions[LESSONS[topic].game_task.__name__].points == 1
    assert [each.points for each in questions.values() if not each.marked] == [0]
    *_, challenge = questions.values()
    assert challenge.marked and not challenge.points


def test_no_question_speaks_python_or_names_a_color(topic):
    for seed in range(6):
        for question in lessons.Workbook(topic, seed=seed, python=False).questions.values():
            texts = [question.prompt, question.hint, question.working, *question.mistakes.values()]
            text = " ".join([*texts, *getattr(question, "options", {}).values()])
            assert not PYTHON_NOTATION.search(text) and not COLORS.search(text), text


def test_every_cell_that_stands_out_in_a_question_has_words(topic):
    for name, question in lessons.Workbook(topic, "Ada", python=False).questions.items():
        picture = question.picture or hw.Picture()
        for cell in picture.drawn_cells:
            said = picture.text_at(picture.layout.to_pixel(cell))
            assert not COLORS.search(said), (name, cell)


def test_a_screen_reader_hears_each_result(topic):
    work = lessons.Workbook(topic, "Ada", python=False)
    name, first = next(iter(work.questions.items()))
    work.answer(name, first.answer)
    for key in ["ArrowUp"] * 4 + ["ArrowLeft"] * 3:
        work.summary.widget.press(key)
    assert work.summary.widget.spoken.endswith(" 1: right")
    work.summary.widget.press("ArrowRight")
    assert work.summary.widget.spoken.endswith(" 2: to do")


@pytest.mark.parametrize("handed_out", [False, True])
def test_without_python_the_questions_alone_are_full_marks(topic, handed_out):
    write_list("Ada Quill,101")
    if handed_out:
        hand_out(topic, "--no-python")
        [file] = Path("handouts/Ada Quill").iterdir()
        assert "work.check" not in file.read_text("utf-8")
        work = opened("handouts/Ada Quill")
    else:
        work = lessons.Workbook(topic, "Ada Quill", python=False, hand_in="in")
    answer_all_that_count(work)
    assert work.score == work.out_of == 7
    assert work.summary.banner().title == "Full marks"
    book = lessons.Gradebook("in", "class.csv")
    assert book.table()[1][2:5] == [7, 7, 7] and not book.flagged
    book.save("report.html")
    assert "<b>100%</b> right" in Path("report.html").read_text("utf-8")
    Path("export.csv").write_text(
        f"Student,ID,{work.title} (5)\nPoints Possible,,100\nAda Quill,101,"
    )
    book.fill_in("export.csv")
    assert records(Path("export.csv").read_text("utf-8"))[-1][f"{work.title} (5)"] == "100"


@pytest.mark.parametrize("old", ["1/25e004c", "2/fe48531", "3/0371e65"])
def test_an_old_sheet_keeps_its_marks_beside_new_ones(topic, old):
    shutil.copy(ROOT / f"tests/stored_data/sheets/{old}/{topic}-ada.csv", "in")
    alone = lessons.Gradebook("in")
    [(student, scores)], title = alone.scores.items(), LESSONS[topic].title
    for name, python in ("Bo", True), ("Cy", True), ("Di", False):
        answer_all_that_count(lessons.Workbook(topic, name, python=python)).save(f"in/{name}.csv")
    book = lessons.Gradebook("in")
    assert book.flagged == alone.flagged
    found = {
        label: (grade.score, lesson.out_of)
        for lesson in book.lessons.values()
        for label, grade in lesson.grades.items()
    }
    was = 8 if topic in ("lines", "paths") else 9
    new = {"Bo": (7, was + 1), "Cy": (7, was + 1), "Di": (7, 7)}
    assert found == {student: (scores[title], was), **new}


def test_the_part_in_python_still_runs_with_python_false(topic):
    cells = [cell for cell in cells_of(NOTEBOOKS[topic]) if cell["cell_type"] == "code"]
    code = [cell["source"] for cell in cells if cell["metadata"].get("tags") == ["python"]]
    exec(cells[0]["source"].replace('student=""', 'student="", python=False'), names := {})
    exec("\n".join(code), names)
    assert names["work"].out_of == 7
