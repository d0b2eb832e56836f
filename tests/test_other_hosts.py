"""Pyodide and Colab, neither of which can be run here, imitated by what they lack and have."""

import os
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import ipywidgets
import pytest
from IPython.core.formatters import DisplayFormatter

import hexwidgets as hw
from hexwidgets import arena, lessons, players
from hexwidgets.arcade import Arcade
from hexwidgets.games import vertex
from hexwidgets.widget import fallback
from tests.lessons.hand_ins import records, worked
from tests.pyodide_like import refusing

VIEW = "application/vnd.jupyter.widget-view+json"
WIDGETS = {
    "a game": lambda: vertex.new(),
    "a board": lambda: hw.HexBoard(hw.hexagon(1)),
    "a quiz": lambda: lessons.Workbook("distance").quiz,
    "a box": lambda: ipywidgets.HBox([vertex.new().widget]),
    "a report": lambda: lessons.Gradebook(".").report(),
    "the arcade": Arcade,
}


@pytest.mark.integration
def test_every_lesson_runs_and_hands_in_without_what_pyodide_lacks(tmp_path):
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}
    command = [sys.executable, "-m", "tests.pyodide_like"]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    sheets = [records(file.read_text("utf-8")) for file in tmp_path.glob("*.live-*.csv")]
    assert [sum(row["score"] == "1" for row in sheet) for sheet in sheets] == [1] * 9


def test_answers_are_handed_in_without_threads(tmp_path, monkeypatch):
    monkeypatch.setattr(threading.Thread, "start", refusing(RuntimeError("can't start new thread")))
    work = worked("Sample", hand_in=tmp_path)
    [file] = tmp_path.iterdir()
    assert records(file.read_text("utf-8")) == records(work.to_csv())


@pytest.fixture
def formatter(tmp_path, monkeypatch):
    shell = SimpleNamespace(display_formatter=DisplayFormatter())
    monkeypatch.setattr(fallback, "get_ipython", lambda: shell)
    monkeypatch.chdir(tmp_path)
    return shell.display_formatter


@pytest.mark.parametrize("name", [*WIDGETS, "a tournament"])
def test_in_colab_an_output_asks_for_the_custom_widget_manager(name, formatter, monkeypatch):
    colab = SimpleNamespace(
        enable_custom_widget_manager=lambda: None,
        _widgets=SimpleNamespace(_installed_url="manager.js"),
    )
    monkeypatch.setitem(sys.modules, "psutil", None)  # Starting processes would only be slower.
    monkeypatch.delitem(sys.modules, "hexwidgets.arena.runner.workers", raising=False)
    if name in WIDGETS:
        thing = WIDGETS[name]()
    else:
        with pytest.warns(UserWarning, match="cannot start processes"):
            thing = arena.match(lessons.Connect(2), {"a": players.Random(), "b": players.Random()})
    assert formatter.format(thing)[1] == {}
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    data, metadata = formatter.format(thing)
    assert VIEW in data
    assert metadata == {VIEW: {"colab": {"custom_widget_manager": {"url": "manager.js"}}}}


@pytest.mark.parametrize("name", WIDGETS)
def test_ipywidgets_7_gets_advice(name, formatter, monkeypatch):
    monkeypatch.setattr(ipywidgets, "__version__", "7.7.1")
    with pytest.raises(RuntimeError, match=r"has 7\.7\.1.*pip install.*restart"):
        WIDGETS[name]()._repr_mimebundle_()


def test_a_box_keeps_its_text_and_gets_a_still_only_if_it_has_boards(formatter):
    slider = ipywidgets.IntSlider()
    box = ipywidgets.VBox([slider, ipywidgets.HBox([vertex.new().widget])])
    data, _ = formatter.format(box)
    assert "image/png" in data and data["text/plain"] == box._repr_mimebundle_()["text/plain"]
    plain = ipywidgets.HBox([slider])
    assert formatter.format(plain) == (plain._repr_mimebundle_(), {})
