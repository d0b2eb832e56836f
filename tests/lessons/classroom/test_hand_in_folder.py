"""The hand-in folder's permissions. As root, they are tried from real accounts."""

import multiprocessing
import os
import secrets
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from hexwidgets import lessons
from hexwidgets.cli import main
from tests.lessons.hand_ins import QUIZ, TITLE, hand_out, opened, worked, write_list

pwd = pytest.importorskip("pwd")


@pytest.mark.parametrize(
    ("before", "after"), [(0o755, 0o1733), (0o777, 0o1733), (0o2770, 0o3730), (0o1730, 0o1730)]
)
def test_an_existing_folder_is_made_safe(folder, before, after):
    write_list("Ada Quill,1")
    worked("Ada Quill", hand_in=folder)
    folder.chmod(before)
    hand_out("1")
    assert folder.stat().st_mode & 0o7777 == after


def test_a_folder_with_another_use_is_left_alone(folder, capsys):
    write_list("Ada Quill,1")
    (folder / "notes.txt").touch()
    folder.chmod(0o775)
    assert main(["hand-out", "1", "--students", "class.csv", "--hand-in", "in"]) == 1
    assert f"chmod 1733 {folder}" in capsys.readouterr().err
    assert folder.stat().st_mode & 0o7777 == 0o775 and not Path("handouts").exists()


@pytest.fixture
def accounts(monkeypatch):
    """Three new accounts, and a working folder that belongs to the first."""
    if os.getuid() or not shutil.which("useradd"):
        pytest.skip("only root can make accounts")
    made = []
    try:
        for role in "teacher", "ada", "bo":
            login = f"hex-{role}-{secrets.token_hex(3)}"
            subprocess.run(["useradd", "--no-create-home", login], check=True)
            made.append(login)
        with tempfile.TemporaryDirectory() as school, monkeypatch.context() as patch:
            shutil.chown(school, made[0])
            Path(school).chmod(0o755)
            patch.chdir(school)
            yield made
    finally:
        for login in made:
            subprocess.run(["userdel", login], check=True)


def run_as(login, function):
    """Return what a function returns in another account, or else the class of its error."""

    def run():
        account = pwd.getpwnam(login)
        os.setgroups([])
        os.setgid(account.pw_gid)
        os.setuid(account.pw_uid)
        try:
            results.put(function())
        except Exception as error:
            results.put(type(error))

    forks = multiprocessing.get_context("fork")
    results = forks.Queue()
    (process := forks.Process(target=run)).start()
    result = results.get(timeout=60)
    process.join()
    return result


def test_students_can_hand_in_and_reach_nothing_else(accounts):
    teacher, ada, bo = accounts
    Path("class.csv").write_text(f"Name,Login\nAda Quill,{ada}\nBo Reed,{bo}\n")
    assert run_as(teacher, lambda: hand_out("3")) is None
    assert run_as(ada, lambda: opened("handouts/Ada Quill", QUIZ[:2]).score) == 2
    [sheet] = Path("in").iterdir()
    assert run_as(bo, lambda: opened("handouts/Bo Reed", QUIZ[:3]).score) == 3
    assert run_as(bo, lambda: opened("handouts/Ada Quill", QUIZ).score) == 6

    def grade():
        main(["grade", "in", "--students", "class.csv", "--fill-in", "upload.csv"])
        book = lessons.Gradebook("in", "class.csv")
        return book.scores, len(book.flagged)

    assert run_as(teacher, grade) == ({"Ada Quill": {TITLE: 2}, "Bo Reed": {TITLE: 3}}, 1)
    private = "gradebook.csv", "gradebook.html", "upload.csv", "class-record.sqlite"
    for forbidden in [
        lambda: list(Path("in").iterdir()),
        sheet.unlink,
        lambda: sheet.write_text(""),
        lambda: sheet.rename("in/mine.csv"),
        *(Path(name).read_bytes for name in private),
    ]:
        assert run_as(bo, forbidden) is PermissionError
    with pytest.raises(PermissionError, match="belongs to another account"):
        lessons.Gradebook("in", "class.csv")
