"""The record outlasts a kill, a full disk and other writers, and refuses what is not one."""

import multiprocessing
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from hexwidgets import lessons
from tests.lessons.hand_ins import TITLE, worked

resource = pytest.importorskip("resource")
forks = multiprocessing.get_context("fork")

NAMES = [f"Sample {letter}" for letter in "ABCDEFGH"]
RECORD = Path("class-record.sqlite")


@pytest.fixture(autouse=True)
def handed_in(folder):
    worked(NAMES[0], hand_in=folder)


def graded():
    return lessons.Gradebook("in", NAMES)


def comment_of(name):
    return graded().lessons[TITLE].grades[name].comment


def test_a_kill_loses_no_mark_that_was_given():
    def mark_for_ever(done, writing):
        book, connect = graded(), sqlite3.connect

        def slow_connect(*given, **options):
            opened = connect(*given, **options)
            opened.execute("PRAGMA cache_size = 1")  # So that pages reach the file uncommitted.
            opened.set_trace_callback(pause)
            return opened

        def pause(statement):
            statements.append(statement[:6])
            if done.value == 3 and statements[-2:] == ["INSERT", "COMMIT"]:
                writing.set()
                forks.Event().wait()

        statements, sqlite3.connect = [], slow_connect
        for number in count(1):
            book.set_mark(NAMES[1], TITLE, number, comment=str(number) * 200_000)
            done.value = number

    done, writing = forks.Value("i", 0, lock=False), forks.Event()
    (writer := forks.Process(target=mark_for_ever, args=(done, writing))).start()
    was_writing = writing.wait(60)
    writer.kill()
    writer.join()
    assert was_writing and Path(f"{RECORD}-journal").exists()
    assert (graded().scores[NAMES[1]], comment_of(NAMES[1])) == ({TITLE: 3}, "3" * 200_000)


def test_a_full_disk_is_told_of_and_loses_nothing():
    book = graded()
    book.set_mark(NAMES[1], TITLE, 4, comment="Kept.")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (RECORD.stat().st_size, limits[1]))
    try:
        with pytest.raises(OSError, match=r"class-record\.sqlite' cannot be used"):
            book.set_mark(NAMES[1], TITLE, 5, comment="Long. " * 50_000)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (graded().scores[NAMES[1]], comment_of(NAMES[1])) == ({TITLE: 4}, "Kept.")
    book.set_mark(NAMES[1], TITLE, 5)
    assert graded().scores[NAMES[1]] == {TITLE: 5}


def test_writers_who_start_at_once_make_one_class_and_keep_every_mark():
    def mark(names):
        start.wait()
        book = graded()
        for score in range(1, 6):
            for name in names:
                book.set_mark(name, TITLE, score)

    start = forks.Barrier(4)
    writers = [forks.Process(target=mark, args=(NAMES[n::4],)) for n in range(4)]
    for step in "start", "join":
        for writer in writers:
            getattr(writer, step)()
    assert graded().scores == {name: {TITLE: 5} for name in NAMES}


def test_an_open_gradebook_sees_what_another_has_recorded():
    first, second = graded(), graded()
    second.set_mark(NAMES[2], TITLE, 1, comment="'); DROP TABLE marks; --")
    assert first.refresh() and first.scores[NAMES[2]] == {TITLE: 1} and not first.refresh()


@pytest.mark.parametrize(
    ("statement", "complaint"),
    [
        ("PRAGMA user_version = 99", "newer hexwidgets"),
        ("PRAGMA application_id = 0", "not a class"),
    ],
)
def test_another_database_is_refused_and_left_alone(statement, complaint):
    graded()
    with closing(sqlite3.connect(RECORD)) as database:
        database.execute(statement)
    before = RECORD.read_bytes()
    with pytest.raises(ValueError, match=complaint):
        graded()
    assert RECORD.read_bytes() == before


def test_a_damaged_record_is_named_and_left_alone():
    RECORD.write_text("My notes. " * 100)
    with pytest.raises(OSError, match=r"class-record\.sqlite' cannot be used"):
        graded()
    assert RECORD.read_text() == "My notes. " * 100


def test_with_no_class_list_it_is_made_only_for_a_decision():
    book = lessons.Gradebook("in")
    assert not RECORD.exists()
    book.set_mark(NAMES[0], TITLE, 1)
    assert lessons.Gradebook("in").scores == {NAMES[0]: {TITLE: 1}}
