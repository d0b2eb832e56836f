"""The course's notebooks, as `hexwidgets teach` splits them into steps."""

import pytest

from hexwidgets.cli.serving import notebooks
from hexwidgets.lessons.topics import LESSONS
from hexwidgets.teach.set_lesson import SetLesson, course_notebook


@pytest.mark.parametrize("lesson", list(LESSONS.values())[:7], ids=lambda lesson: lesson.name)
def test_each_question_has_a_step_and_no_step_speaks_of_code(lesson, tmp_path):
    chosen = SetLesson(tmp_path, 1, "lesson.ipynb", lesson.title, False, 0, 0)
    chosen.home.mkdir(parents=True)
    notebook = course_notebook(lesson, notebooks() / "lessons" / lesson.notebook, 0)
    (chosen.home / chosen.file).write_bytes(notebook)
    assert len(chosen.questions) > 7 and all(chosen.questions.values())
    cells = [cell for step in chosen.steps for cell in step.cells]
    words = " ".join(cell["source"] for cell in cells if cell["cell_type"] == "markdown")
    for unwanted in "`", "Python", "Download", ".ipynb", "Shift+Enter":
        assert unwanted not in words
    assert not chosen.handout.notes
