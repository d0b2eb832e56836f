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

posix_only = pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
windows_only = pytest.mark.skipif(os.name != "nt", reason="only Windows has icacls")


@windows_only
def test_on_windows_a_new_folder_is_restricted_and_an_old_one_is_left_alone(monkeypatch, capsys):
    """Wine's icacls changes nothing, so this can check only what it is asked to do."""
    commands, run = [], subprocess.run
    monkeypatch.setattr(subprocess, "run", lambda c, **how: commands.append(c) or run(c, **how))
    write_list("Ada Quill,1")
    hand_out("1")
    hand_out("2")
    [(_, folder, *options)] = commands
    assert Path(folder).samefile("in") and options[:2] == ["/inheritance:r", "/grant:r"]
    rights = dict(each.rpartition("\\")[2].split(":") for each in options[2:])
    assert rights[os.environ["USERNAME"]] == "(OI)(CI)F"
    signed_in = set(rights["*S-1-5-11"].strip("()").split(","))
    assert "WD" in signed_in and signed_in <= {"WD", "X", "RA", "S"}  # No listing or inheriting.
    assert capsys.readouterr().out.count("From a student's account") == 2


@windows_only
def test_on_windows_a_folder_that_cannot_be_restricted_is_not_used(monkeypatch, capsys):
    monkeypatch.setattr(subprocess, "run", lambda c, **_: subprocess.CompletedProcess(c, 5))
    write_list("Ada Quill,1")
    assert main(["hand-out", "1", "--students", "class.csv", "--hand-in", "in"]) == 1
    assert "private" in capsys.readouterr().err
    assert not Path("in").exists() and not Path("handouts").exists()


@posix_only
@pytest.mark.parametrize(
    ("before", "after"), [(0o755, 0o1733), (0o777, 0o1733), (0o2770, 0o3730), (0o1730, 0o1730)]
)
def test_an_existing_folder_is_made_safe(folder, before, after):
    write_list("Ada Quill,1")
    worked("Ada Quill", hand_in=folder)
    folder.chmod(before)
    hand_out("1")
    assert folder.stat().st_mode & 0o7777 == after


@posix_only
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
        import pwd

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


@posix_only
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
