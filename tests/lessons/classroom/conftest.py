import pytest


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    """Each test has a working folder, and so a class's record, of its own."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    return tmp_path / "in"
