"""The shared folder, with writers and readers at work in it at once."""

import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from hexwidgets._common import files, folder
from hexwidgets._common.files import Kind
from hexwidgets._common.folder import OwnFile, SharedFolder
from hexwidgets.reading.submissions import Submissions
from tests.common.open_files import held_open, locks_files

ANYTHING = Kind("anything", lambda data: True)


def test_200_hand_ins_arrive_past_a_fast_reader(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_SECONDS_TO_WAIT", 60)  # However busy this machine is.
    monkeypatch.setattr(folder, "_PATIENCE", 60)
    shared, done = SharedFolder(tmp_path), threading.Event()
    own, sheets = OwnFile(shared, "ada.csv", ANYTHING), [b"%3d" % n * 999 for n in range(201)]
    own.post(sheets[0])

    def poll():
        seen = []
        while not done.wait(0.001):
            seen += [shared.read(name, 2**20) for name in shared.look()]
        return seen

    with ThreadPoolExecutor(1) as thread:
        reader = thread.submit(poll)
        try:
            for sheet in sheets[1:]:
                own.post(sheet)
                assert not own.trouble and (tmp_path / "ada.csv").read_bytes() == sheet
        finally:
            done.set()
    seen = reader.result()
    assert seen == sorted(seen) and set(seen) <= set(sheets) and len(set(seen)) > 1
    assert list(tmp_path.iterdir()) == [tmp_path / "ada.csv"]


@locks_files
def test_a_sheet_that_the_teacher_has_open_arrives_once_it_is_closed(tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "_PATIENCE", 60)
    own = OwnFile(SharedFolder(tmp_path), "ada.csv", ANYTHING)
    own.post(b"first")
    with held_open(tmp_path / "ada.csv"):
        own.post(b"second")
        assert "ada.csv" in own.trouble and "open in another program" in own.trouble
    own.post(b"second")
    assert not own.trouble and (tmp_path / "ada.csv").read_bytes() == b"second"


def watching(path):
    submissions = Submissions(path, lambda _, data: [data])
    submissions.refresh()
    return submissions


def test_a_new_file_of_the_same_size_and_time_is_noticed(tmp_path):
    def hand_in(data):
        SharedFolder(tmp_path).write("ada.csv", data, ANYTHING)
        os.utime(tmp_path / "ada.csv", (10**9, 10**9))

    hand_in(b"1")
    submissions = watching(tmp_path)
    hand_in(b"2")
    assert submissions.refresh() and submissions.items == [b"2"]


def test_a_change_is_noticed_on_a_disk_with_no_inodes_and_a_coarse_clock(tmp_path, monkeypatch):
    def hand_in(data):
        (tmp_path / "ada.csv").write_bytes(data)  # In place, so the inode tells nothing.
        os.utime(tmp_path / "ada.csv", (10**9, 10**9))

    monkeypatch.setattr(time, "time", lambda: 10**9 + 1)
    hand_in(b"1")
    submissions = watching(tmp_path)
    hand_in(b"2")
    monkeypatch.setattr(time, "time", lambda: 10**9 + 11)
    assert submissions.refresh() and submissions.items == [b"2"]


@pytest.mark.parametrize("name", [".draft.tmp", "~$ada.xlsx"])
def test_drafts_and_excels_lock_files_are_not_listed(tmp_path, name):
    (tmp_path / name).touch()
    assert SharedFolder(tmp_path).look() == {}
