import threading

import pytest

from hexwidgets.online import connection
from tests.online.room import Room


@pytest.fixture
def room(tmp_path, monkeypatch):
    """Tables that look at their folder only when told to, by a clock that moves only when told."""
    room = Room(tmp_path / "tables")
    opened, sit_down = [], connection.Connection.sit_down

    def note(table):
        opened.append(table)
        sit_down(table)

    monkeypatch.setattr(connection.Connection, "sit_down", note)
    monkeypatch.setattr(connection, "POLL", threading.TIMEOUT_MAX / 2)
    monkeypatch.setattr(connection, "PATIENCE", 60)
    monkeypatch.setattr(connection, "monotonic", lambda: room.time)
    monkeypatch.setenv("HEXWIDGETS_TABLES", str(room.folder))
    room.tables = opened
    yield room
    for table in opened:
        table.close()
