import pytest

from hexwidgets.lessons.exercises import records


@pytest.fixture(autouse=True)
def restart(monkeypatch):
    """Starts a new kernel, as far as tests can tell."""

    def forget():
        monkeypatch.setattr(records, "_TRIES_IN_TESTS", {})

    forget()
    return forget
