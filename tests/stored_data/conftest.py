import shutil

import pytest

from tests.stored_data.facts import HERE


@pytest.fixture
def copy_of(tmp_path, monkeypatch):
    """Copies a stored folder, so that whatever is written in or beside it is thrown away."""
    monkeypatch.chdir(tmp_path)

    def copy(folder):
        # With today's dates, or a table would be cleared away as too old.
        return shutil.copytree(HERE / folder, tmp_path / "copy", copy_function=shutil.copyfile)

    return copy
