import errno
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

import hexwidgets as hw
from hexwidgets import lessons
from hexwidgets.games import vertex
from tests.common.open_files import held_open, locks_files

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs pipes, links and file limits")
windows_only = pytest.mark.skipif(os.name != "nt", reason="only Windows has this limit")

# Everything that writes, by a file name that suits it.
WRITERS = {
    "a.json": lambda path: vertex.new(seed=1).save(path),
    "a.gif": lambda path: vertex.new(seed=1).record(path, width=64),
    "a.png": lambda path: hw.Picture().cells(hw.hexagon(1)).save(path),
    "a.svg": lambda path: hw.Picture().cells(hw.hexagon(1)).save(path),
    "a.csv": lambda path: lessons.Workbook("coordinates", "Ada").save(path),
    "a.html": lambda path: lessons.worksheet("coordinates", path),
    "a.htm": lambda path: lessons.hex_paper(path, size=40),
}
each_writer = pytest.mark.parametrize(("name", "write"), WRITERS.items(), ids=WRITERS)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def jpeg():
    Image.new("RGB", (4, 4)).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


@each_writer
def test_a_file_replaces_an_empty_one_or_its_own_kind(name, write):
    Path(name).touch()
    write(name)
    whole = contents()
    Path(name).write_bytes(whole[name][:-20])
    write(name)
    assert contents() == whole and len(whole[name]) > 100


@each_writer
def test_a_file_of_another_kind_is_kept_whatever_its_name(name, write):
    save = json.loads(vertex.new().to_json())
    others = [
        jpeg(),
        json.dumps({"cells": [{"outputs": [{"application/json": save}]}], "nbformat": 4}).encode(),
        b"student,email\nAda,\n",
        b"<!doctype html><html><body><svg></svg>My own page</body></html>",
        b"[" * 5000,
        b"<!--" * 5000,
    ]
    for other in others:
        Path(name).write_bytes(other)
        with pytest.raises(ValueError, match=f"'{name}' exists and is not a"):
            write(name)
        assert contents() == {name: other}


def test_saves_and_results_sheets_may_have_any_name_but_do_not_replace_each_other():
    save, sheet = WRITERS["a.json"], WRITERS["a.csv"]
    for write, other, name in (save, sheet, "monday"), (sheet, save, "marks.txt"):
        write(name)
        write(name)
        with pytest.raises(ValueError, match="exists and is not"):
            other(name)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_a_file_that_an_editor_has_saved_again_is_still_its_kind(encoding):
    edits = {
        "a.json": lambda text: json.dumps(dict(reversed(json.loads(text).items())), indent="\t"),
        "a.csv": lambda text: "sep=;\r\n" + text.replace(",", ";").replace("seed", '"Seed"'),
        "a.svg": lambda text: f'<?xml version="1.0"?>\n<!-- a > b -->\n{text}',
    }
    for name, edit in edits.items():
        WRITERS[name](name)
        fresh = Path(name).read_bytes()
        Path(name).write_bytes(edit(fresh.decode("utf-8-sig")).encode(encoding))
        WRITERS[name](name)
        assert Path(name).read_bytes() == fresh


@each_writer
def test_a_read_only_file_is_kept(name, write):
    Path(name).touch(0o444)
    with pytest.raises(PermissionError, match=f"'{name}' is read-only"):
        write(name)
    assert contents() == {name: b""}


@locks_files
@pytest.mark.parametrize("others_may_read", [True, False])
@each_writer
def test_a_file_that_is_open_elsewhere_is_named_and_kept(name, write, others_may_read):
    Path(name).touch()
    said = f"'.*{name}' is open in another program"
    with held_open(name, others_may_read), pytest.raises(OSError, match=said):
        write(name)
    assert contents() == {name: b""}


@windows_only
@pytest.mark.parametrize("name", ["con.json", "LPT1", "week:1.json", "why?.json"])
def test_a_name_that_windows_forbids_is_refused(name):
    with pytest.raises(ValueError, match="Windows does not allow the name"):
        WRITERS["a.json"](name)
    WRITERS["a.json"]("console.json")
    assert list(contents()) == ["console.json"]


@windows_only
def test_a_path_that_is_too_long_is_not_called_missing(monkeypatch):
    def replace(draft, target):  # As Windows does it. Wine has no such limit.
        raise FileNotFoundError(errno.ENOENT, "The system cannot find the path specified")

    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(OSError, match="too long for Windows"):
        WRITERS["a.json"]("x" * 240)
    with pytest.raises(FileNotFoundError):
        WRITERS["a.json"]("x")


@posix_only
@each_writer
def test_a_place_that_takes_no_file_is_refused_before_slow_work(name, write, monkeypatch):
    owner, slow = (hw.Picture, "to_svg") if ".htm" in name else (Image, "new")
    monkeypatch.setattr(owner, slow, lambda *_, **__: pytest.fail("too late"))
    os.mkfifo(f"pipe-{name}")
    Path(f"folder-{name}").mkdir()
    Path(f"loop-{name}").symlink_to(f"loop-{name}")
    Path(f"lost-{name}").symlink_to("nowhere/x")
    before = sorted(Path().iterdir())
    for path, error, words in [
        (f"no/{name}", FileNotFoundError, f"no folder 'no' to save '{name}' in"),
        (f"{name}/", ValueError, "is a folder"),
        (f"{name}/.", ValueError, "is a folder"),
        (f"folder-{name}", ValueError, "is a folder"),
        (f"pipe-{name}", ValueError, "a pipe"),
        (f"loop-{name}", OSError, f"'loop-{name}'$"),
        (f"lost-{name}", OSError, f"'lost-{name}'$"),
        ("x" * 300 + name, OSError, f"x{name}'$"),
        ("", ValueError, "empty"),
        (None, TypeError, "file name"),
    ]:
        with pytest.raises(error, match=words):
            write(path)
    assert sorted(Path().iterdir()) == before


@posix_only
def test_a_link_and_permissions_are_kept():
    Path("real").touch(0o600)
    Path("link").symlink_to("real")
    WRITERS["a.json"]("link")
    assert Path("link").is_symlink() and hw.load("real").seed == 1
    assert Path("real").stat().st_mode & 0o777 == 0o600


FULL_DISK = """
import pathlib, resource, sys
from hexwidgets import cli, lessons
from tests.common.test_files import WRITERS

def attempt(limit, write, name):
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, resource.RLIM_INFINITY))
    try:
        write(name)
    except OSError as error:
        print(error.errno, error.filename, ".tmp" in str(error) + str(error.__cause__))

for name, write in WRITERS.items():
    attempt(60, write, name)
attempt(int(sys.argv[1]), lambda name: lessons.worksheet("lines", name, seed=1), "b.html")
attempt(60, lambda folder: cli.lab._copy_missing(cli.serving.notebooks(), folder), pathlib.Path())
"""


@posix_only
def test_a_full_disk_changes_nothing():
    sheet, key = (len(file.read_bytes()) for file in lessons.worksheet("lines", "b.html", seed=1))
    assert sheet < key  # So a limit between them lets the sheet through, and stops the key.
    lessons.worksheet("lines", "b.html", seed=0)
    for name, write in WRITERS.items():
        write(name)
    before = contents()
    said = subprocess.check_output(
        [sys.executable, "-B", "-c", FULL_DISK, str((sheet + key) // 2)],
        env={**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])},
        text=True,
    )
    names = [*WRITERS, "b-key.html", "arcade.ipynb"]
    assert said.splitlines() == [f"{errno.EFBIG} {name} False" for name in names]
    assert contents() == before


@pytest.mark.parametrize("earlier", [False, True])
@pytest.mark.parametrize("trouble", [PermissionError(errno.EACCES, "In use"), KeyboardInterrupt()])
def test_the_sheet_is_put_back_if_the_key_cannot_be_replaced(earlier, trouble, monkeypatch):
    if earlier:
        lessons.worksheet("lines", "a.html", seed=1)
    before, replace = contents(), Path.replace

    def replace_all_but_the_key(draft, target):
        if target.name == "a-key.html":
            raise trouble
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", replace_all_but_the_key)
    with pytest.raises(type(trouble)):
        lessons.worksheet("lines", "a.html", seed=2)
    assert contents() == before


def test_a_key_that_must_not_be_replaced_stops_the_sheet_too():
    Path("a-key.html").write_text("My notes")
    with pytest.raises(ValueError, match=r"'a-key\.html' exists"):
        lessons.worksheet("lines", "a.html")
    assert contents() == {"a-key.html": b"My notes"}
