"""A tenth lesson needs its notebook and its `Lesson`, and no other edit."""

import shutil
from dataclasses import replace
from pathlib import Path
from unittest import mock

import nbformat
import pytest

import hexwidgets as hw
from hexwidgets import lessons
from hexwidgets.cli import main, serving
from hexwidgets.lessons import topics
from hexwidgets.lessons.topics.lesson import Lesson
from tests.lessons import own_lesson
from tests.lessons.hand_ins import edit

FIRST_CELL = 'from hexwidgets import lessons\nwork = lessons.Workbook("tilings", student="")'


def count_tiles(dice):
    rows = dice.number(100, 999)
    return lessons.ShortAnswer(f"How many tiles are in {rows} rows of 2?", 2 * rows)


TENTH = Lesson(
    number=10,
    name="tilings",
    title="All about tilings",
    notebook="10-tiling-the-plane.ipynb",
    thumbnail=hw.Picture,
    exercises=(count_tiles, *own_lesson.LESSON),
)


@pytest.fixture(autouse=True)
def tenth_lesson(tmp_path, monkeypatch):
    notebooks = tmp_path / "notebooks"
    shutil.copytree(serving.notebooks() / "lessons", notebooks / "lessons")
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(FIRST_CELL)])
    nbformat.write(notebook, notebooks / "lessons" / TENTH.notebook)
    monkeypatch.setattr(serving, "notebooks", lambda: notebooks)
    monkeypatch.chdir(tmp_path)
    Path("class.txt").write_text("Ada Quill\n")
    restored = mock.patch.dict
    with restored(topics.LESSONS), restored(topics.TOPICS), restored(topics.EXERCISES):
        topics.register(TENTH)
        yield


def handed_out(*words):
    assert main(["hand-out", *words, "--students", "class.txt"]) == 0
    return list(Path("handouts/Ada Quill").iterdir())


@pytest.mark.parametrize(
    ("word", "notebook"),
    [
        ("tilings", TENTH.notebook),
        ("10", TENTH.notebook),
        ("tiling-the-plane", TENTH.notebook),
        ("1", "1-coordinates.ipynb"),
        ("pixels", "2-pixels.ipynb"),
        ("2", "2-pixels.ipynb"),
        ("bots", "9-write-a-bot.ipynb"),
    ],
)
def test_each_lesson_is_handed_out_by_name_and_by_number(word, notebook):
    assert [file.name for file in handed_out(word)] == [notebook]


def test_it_is_the_last_of_all_the_lessons(capsys):
    assert len(handed_out("all")) == 10
    assert list(lessons.TOPICS.items())[-1] == ("tilings", "All about tilings")
    with pytest.raises(SystemExit):
        main(["worksheet", "--help"])
    assert "tilings" in capsys.readouterr().out


def test_it_is_handed_in_and_marked_again():
    [file] = handed_out("10", "--hand-in", "hand-ins")
    exec(nbformat.read(file, as_version=4).cells[0].source, names := {})
    work = names["work"]
    rows = int(work.questions["count_tiles"].prompt.split()[5])
    work.answer("count_tiles", rows + rows)
    work.answer("price", 12)
    [sheet] = Path("hand-ins").iterdir()
    edit(sheet, "price", score=1)
    book = lessons.Gradebook("hand-ins", "class.txt")
    assert book.scores == {"Ada Quill": {"All about tilings": 1}}
    assert len(book.flagged) == 1


def test_it_has_a_worksheet_and_a_simulated_class():
    assert main(["worksheet", "tilings"]) == 0
    assert "How many tiles" in Path("tilings.html").read_text("utf-8")
    students, folder = lessons.simulate_class(".", 12, "tilings", untidy=False)
    book = lessons.Gradebook(folder, students)
    assert (list(book.lessons), book.missing, book.flagged) == (["All about tilings"], [], [])


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"number": 12}, "next lesson is number 11"),
        ({"name": "paths"}, "is taken"),
        ({"title": "Paths"}, "is taken"),
        ({"exercises": (count_tiles,)}, "an exercise called count_tiles"),
    ],
)
def test_a_lesson_that_clashes_is_refused(changes, complaint):
    eleventh = replace(TENTH, number=11, name="more", title="More", exercises=())
    with pytest.raises(ValueError, match=complaint):
        topics.register(replace(eleventh, **changes))
    assert len(lessons.TOPICS) == 10
