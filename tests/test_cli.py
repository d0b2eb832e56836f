import os

import pytest

from hexwidgets import cli


@pytest.fixture
def served(monkeypatch):
    """The servers that would have been started."""
    calls = []
    monkeypatch.setattr(cli, "_serve", lambda command, folder: calls.append((command, folder)) or 0)
    monkeypatch.setenv("HEXWIDGETS_GAME", "")
    return calls


def test_lab_copies_the_notebooks_but_never_over_an_edit(tmp_path, served):
    assert cli.main(["lab", str(tmp_path), "--port", "9000"]) == 0
    assert served == [(["jupyterlab", cli._START_PAGE, "--port", "9000"], tmp_path)]
    (tmp_path / "stack.ipynb").write_text("my work")
    (tmp_path / "vertex.ipynb").unlink()
    cli.main(["lab", str(tmp_path)])
    assert (tmp_path / "stack.ipynb").read_text() == "my work"
    assert (tmp_path / "vertex.ipynb").exists() and list((tmp_path / "lessons").glob("*.ipynb"))


def test_an_options_value_is_not_taken_for_the_folder(tmp_path, served, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli.main(["lab", "--port", "9000"])
    assert [path.name for path in tmp_path.iterdir()] == ["hexwidgets-notebooks"]


def test_play_names_its_game(served, capsys):
    assert cli.main(["play", "Stack", "--no-browser"]) == 0
    assert os.environ["HEXWIDGETS_GAME"] == "stack" and served[0][0][-1] == "--no-browser"
    assert cli.main(["play", "chess"]) == 1
    assert "'unscramble', 'stack', 'vertex'" in capsys.readouterr().err


@pytest.mark.parametrize("command", ["lab", "play"])
def test_a_missing_extra_is_named_and_help_needs_none(command, served, monkeypatch, capsys):
    monkeypatch.setattr(cli, "find_spec", lambda name: None)
    assert cli.main([command]) == 1 and not served
    assert "'app' extra" in capsys.readouterr().err
    with pytest.raises(SystemExit, match="0"):
        cli.main([command, "--help"])
    assert "--port" in capsys.readouterr().out
