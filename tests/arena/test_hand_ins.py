"""Bots in the forms in which a school hands them over."""

import io
import zipfile

import pytest

from hexwidgets import lessons
from hexwidgets.arena.hand_ins import bots_in
from hexwidgets.cli import main

ADA, BO = "def bot(state): return 'Ada'", "def bot(state): return 'Bo'"
CLASS = 'Student,ID,Username\n"Quill, Ada",101,aq1\n"Reed, Bo",102,br2\n'
BLACKBOARD = "Bots_{}_attempt_2027-03-05-10-00-00{}"


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def handed_in(folder, files, as_zip=True):
    if as_zip:
        (folder / "download.zip").write_bytes(zipped(files))
        return folder / "download.zip"
    zipfile.ZipFile(io.BytesIO(zipped(files))).extractall(folder / "bots")
    return folder / "bots"


def texts(bots):
    return {name: file.read_text() for name, file in bots.items()}


@pytest.mark.parametrize("as_zip", [True, False])
@pytest.mark.parametrize(
    "files",
    [
        {"week 9/Ada Quill.py": ADA, "week 9/Bo Reed.py": BO, "week 9/_shared.py": ""},
        {"Ada Quill/bot.py": ADA, "Ada Quill/results.csv": "", "Bo Reed/work/mine.py": BO},
        {"Ada Quill.zip": zipped({"bot.py": ADA, "notes.py": ""}), "Bo Reed/a.py": BO},
        {
            "Ada Quill_7_assignsubmission_file/bot.py": ADA,
            "Bo Reed_8_assignsubmission_file_bot.py": BO,
        },
        {"quillada_101_7_Ada Quill.py": ADA, "reedbo_LATE_102_8_Bo Reed.py": BO},
        {
            BLACKBOARD.format("aq1", "_Ada Quill.py"): ADA,
            BLACKBOARD.format("aq1", ".txt"): "Name: Ada Quill",
            BLACKBOARD.format("br2", "_Bo Reed.py"): BO,
        },
    ],
)
def test_each_student_has_a_bot_under_their_name(tmp_path, files, as_zip):
    assert texts(bots_in(handed_in(tmp_path, files, as_zip))) == {"Ada Quill": ADA, "Bo Reed": BO}


def test_logins_become_names_with_a_class_list(tmp_path):
    path = handed_in(
        tmp_path, {"quillada_101_7_bot.py": ADA, BLACKBOARD.format("br2", "_bot.py"): BO}
    )
    with pytest.warns(UserWarning, match="is a login"):
        assert set(bots_in(path)) == {"quillada", "br2"}
    (tmp_path / "class.csv").write_text(CLASS)
    assert texts(lessons.read_bots(path, tmp_path / "class.csv")) == {
        "Ada Quill": ADA,
        "Bo Reed": BO,
    }


def test_what_does_not_play_is_named_and_nothing_is_written_elsewhere(tmp_path):
    files = {"Ada/a.py": BO, "Ada/b.py": ADA, "Bo/work.ipynb": "", "Cy/work.zip": "half"}
    files[f"Ada/../../../../../../{'/'.join(tmp_path.parts[1:])}/stray.py"] = ADA
    with pytest.warns(UserWarning) as notes:
        assert texts(bots_in(handed_in(tmp_path, files))) == {"Ada": ADA}
    said = " ".join(str(note.message) for note in notes)
    assert all(
        words in said for words in ("b.py plays", "Bo/work.ipynb", "Cy/work.zip", "stray.py")
    )
    assert not (tmp_path / "stray.py").exists()


def test_the_command_plays_lesson_9_from_a_canvas_download(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "quillada_101_7_bot.py": "from plan import pick\nbot = lambda state: pick(state)",
        "quillada_101_8_plan.py": "pick = lambda s: s.legal_moves()[int(open('book.txt').read())]",
        "quillada_101_9_book.txt": "0",
        "reedbo_102_10_bot.py": BO,
    }
    handed_in(tmp_path, files)
    (tmp_path / "class.csv").write_text(CLASS)
    command = "tournament connect download.zip --students class.csv --seconds 30"
    assert main(command.split()) == 0
    rows = [line.split()[:4] for line in capsys.readouterr().out.splitlines()[3:5]]
    assert rows == [["1", "Ada", "Quill", "2"], ["2", "Bo", "Reed", "0"]]
