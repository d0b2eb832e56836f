"""A class's record still gives its students, decisions, marks, deadlines and own exercises."""

from hexwidgets import lessons
from tests.stored_data import facts

FOLDER = "records/1/2a4fef4"


def test_a_record_gives_the_same_grades_and_knows_its_outputs(copy_of, monkeypatch):
    monkeypatch.chdir(folder := copy_of(FOLDER))
    book = lessons.Gradebook("in", "class.csv")
    found = facts.graded(book) | {"waiting": sorted(facts.plain(book.waiting))}
    assert found == facts.recorded(f"{FOLDER}.json")

    # The table is known to be unedited, and the export's marks to be ours to update.
    files = set(folder.iterdir())
    book.set_mark("Cy Sample", "Homework", 5.25)
    book.save("gradebook.csv")
    book.fill_in("upload.csv")
    assert set(folder.iterdir()) == files and "5.25" in (folder / "upload.csv").read_text("utf-8")
