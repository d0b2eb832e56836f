"""`lab` and `play`, up to the moment when they would start their servers."""

import os
from pathlib import Path

import pytest
from jupyterlab.labapp import LabApp

from hexwidgets import cli
from hexwidgets.cli.arcade_server import ArcadeServer


@pytest.fixture
def served(monkeypatch, tmp_path):
    """The folder and options of each server that would have been started."""
    calls = []
    for server in LabApp, ArcadeServer:
        monkeypatch.setattr(
            server, "launch_instance", lambda words: calls.append((Path.cwd(), words[1:]))
        )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", os.environ["PATH"])
    monkeypatch.setenv("HEXWIDGETS_GAME", "")
    return calls


def test_lab_copies_the_notebooks_but_never_over_an_edit(tmp_path, served):
    assert cli.main(["lab", str(tmp_path), "--port", "9000"]) == 0
    assert served == [(tmp_path, ["--port", "9000"])]
    (tmp_path / "stack.ipynb").write_text("my work")
    (tmp_path / "vertex.ipynb").unlink()
    cli.main(["lab", str(tmp_path)])
    assert (tmp_path / "stack.ipynb").read_text() == "my work"
    assert (tmp_path / "vertex.ipynb").exists() and list((tmp_path / "lessons").glob("*.ipynb"))


@pytest.mark.parametrize(
    ("words", "folder", "passed_on"),
    [
        ("--port 9000", "hexwidgets-notebooks", "--port 9000"),
        ("--port 9000 7b", "7b", "--port 9000"),
        ("--no-browser 7b --ServerApp.port 1", "7b", "--no-browser --ServerApp.port 1"),
        ("-y --port=9000 7b", "7b", "-y --port=9000"),
        ("--no-browser stack.ipynb", "hexwidgets-notebooks", "--no-browser stack.ipynb"),
        ("7b -- lessons --debug", "7b", "lessons --debug"),
        ("-- lessons", "hexwidgets-notebooks", "lessons"),
    ],
)
def test_the_folder_may_stand_among_the_options(tmp_path, served, words, folder, passed_on):
    cli.main(["lab", *words.split()])
    assert served == [(tmp_path / folder, passed_on.split())]
    assert [path.name for path in tmp_path.iterdir()] == [folder]


@pytest.mark.parametrize(
    ("words", "game"),
    [
        ("Stack --no-browser", "stack"),
        ("--port 9000 Stack", "stack"),
        ("--no-browser Stack --port 9000", "stack"),
        ("--share Stack --visitors 4", "stack"),
        ("--token vertex", ""),
    ],
)
def test_the_game_may_stand_among_the_options(served, words, game):
    assert cli.main(["play", *words.split()]) == 0
    assert os.environ["HEXWIDGETS_GAME"] == game
    assert served[0][1] == words.replace("Stack", "").split()


@pytest.mark.parametrize("words", ["chess", "--port 9000 chess"])
def test_an_unknown_game_is_refused(served, words, capsys):
    assert cli.main(["play", *words.split()]) == 1 and not served
    assert "'unscramble', 'stack', 'vertex'" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["lab", "play"])
def test_a_missing_extra_is_named_and_help_needs_none(command, served, monkeypatch, capsys):
    monkeypatch.setattr(cli.serving, "find_spec", lambda name: None)
    assert cli.main([command]) == 1 and not served
    assert "'app' extra" in capsys.readouterr().err
    with pytest.raises(SystemExit, match="0"):
        cli.main([command, "--help"])
    assert "--port" in capsys.readouterr().out
