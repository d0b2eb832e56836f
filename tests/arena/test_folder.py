"""Saving games, carrying on, and the command."""

import csv
import json
import shutil
from functools import partial

import pytest

import hexwidgets as hw
from hexwidgets import players
from hexwidgets.arena import folder
from hexwidgets.arena.digest import digest
from hexwidgets.arena.runner import workers
from hexwidgets.cli import main
from hexwidgets.games import stack, vertex
from tests.arena import bots
from tests.arena.bots import Pile
from tests.arena.helpers import play, reasons

BOTS = {"a/b": bots.dice, "a?b": bots.counting, "../c": bots.raises}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    path = tmp_path_factory.mktemp("games")
    return path, play(Pile(20), BOTS, folder=path)


@pytest.fixture
def copied(finished, tmp_path):
    return shutil.copytree(finished[0], tmp_path / "copy")


def test_an_interrupted_tournament_carries_on(finished, tmp_path, monkeypatch):
    write, written = folder.TournamentFolder.write, []

    def write_and_interrupt(self, game):
        write(self, game)
        written.append(game)
        if len(written) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(folder.TournamentFolder, "write", write_and_interrupt)
    with pytest.raises(KeyboardInterrupt, match=r"of 6 games\. Run the same again"):
        play(Pile(20), BOTS, folder=tmp_path)
    assert len(list(tmp_path.iterdir())) == 2
    result = play(Pile(20), BOTS, folder=tmp_path)
    assert len(written) == 6 and (result.games, repr(result)) == (
        finished[1].games,
        repr(finished[1]),
    )


def test_a_finished_folder_starts_no_process(finished, copied, monkeypatch):
    monkeypatch.delattr(workers, "BotPool")
    (copied / "notes.json").write_text("[1]")
    assert play(Pile(20), BOTS, folder=copied).standings == finished[1].standings


def test_a_damaged_game_is_played_again_and_a_late_bot_plays_only_its_own(finished, copied):
    damaged = next(copied.iterdir())
    damaged.write_bytes(damaged.read_bytes()[:150])
    result = play(Pile(20), {"late": bots.one, **BOTS}, folder=copied)
    assert set(finished[1].games) < set(result.games)
    assert sum(bool(game.seconds) for game in result.games) == 1 + 6


def test_mending_a_helper_replays_the_games_of_the_bots_that_use_it(tmp_path):
    (tmp_path / "ada.py").write_text("from _plan import bot")
    (tmp_path / "_plan.py").write_text("import _deep\nbot = lambda state: _deep.MOVE")
    (tmp_path / "_deep.py").write_text("MOVE = (")
    (tmp_path / "bo.py").write_text("bot = lambda state: open('book.txt').read()")
    (tmp_path / "cy.py").write_text("bot = lambda state: 'four'")

    def run():
        result = play(bots.deal_cards, tmp_path, games=1, folder=tmp_path / "games")
        return sorted(reasons(result)), [game.names[0] for game in result.games if game.seconds]

    assert run() == (["ada", "bo"], ["ada", "bo", "cy"])
    (tmp_path / "_deep.py").write_text("MOVE = 'four'")
    (tmp_path / "book.txt").write_text("card")
    assert run() == ([], ["ada", "bo"])
    assert run() == ([], [])


def test_another_python_compares_the_source(finished, copied):
    for file in copied.iterdir():
        save = json.loads(file.read_bytes())
        save["tournament"] |= {"python": "3.0", "bots": ["other", "bytecode"]}
        file.write_text(json.dumps(save))
    assert not any(game.seconds for game in play(Pile(20), BOTS, folder=copied).games)
    with pytest.raises(ValueError, match="the bot 'a/b' has changed"):
        play(Pile(20), BOTS | {"a/b": bots.one}, folder=copied)
    with pytest.raises(ValueError, match="the rules have changed"):
        play(Misere(20), BOTS, folder=copied)


class Misere(Pile):
    def winner(self):
        return self.turn if self.over else None


Misere.__name__ = "Pile"


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"seed": 1}, "seed was 0, not 1"),
        ({"seconds": 2}, "seconds was 30.0, not 2.0"),
        ({"games": 4}, "games was 2, not 4"),
        ({"start": Pile(21)}, "the game started differently"),
        ({"start": Misere(20)}, "the rules have changed"),
        ({"start": vertex.new}, "game was Pile, not vertex"),
        ({"entrants": BOTS | {"../c": bots.one}}, "the bot '../c' has changed"),
        ({"entrants": {"a/b": bots.dice, "z": bots.one}}, "played in it"),
    ],
)
def test_another_tournament_is_not_mixed_in(copied, changes, words):
    before = {file: file.read_bytes() for file in copied.iterdir()}
    options = {"start": Pile(20), "entrants": BOTS, "folder": copied} | changes
    with pytest.raises(ValueError, match=words):
        play(options.pop("start"), options.pop("entrants"), **options)
    assert before == {file: file.read_bytes() for file in copied.iterdir()}


CELL = """
import functools, random
from dataclasses import dataclass
import hexwidgets as hw
WORDS, DEPTH, dice = {"x", "y", "z"}, 2, random.Random()
@dataclass(frozen=True)
class Own(hw.State):
    size: int = 3
    @functools.cached_property
    def area(self): return self.size ** 2
@functools.cache
def search(n): return search(n - 1) if n else [len(WORDS) for _ in "a"]
def bot(state, width=5): return search(DEPTH), dice.random(), Own
"""


def test_a_bots_digest_follows_what_it_uses_and_not_where_it_was_typed():
    def of(text, filename="cell"):
        exec(compile(text, filename, "exec"), cell := {"__name__": "__main__"})
        return digest(cell["bot"])

    assert of(CELL) == of(f"\n# A comment.\nunused = 1{CELL}", "another")
    edits = [("}, 2", "}, 3"), ('"z"', '"w"'), ("n - 1", "n - 2"), ("=5", "=6"), ("** 2", "** 3")]
    assert len({of(CELL), *(of(CELL.replace(*edit)) for edit in edits)}) == 6
    stock = [players.Random(1), players.Random(2), *(partial(vertex.easy, seed=n) for n in (1, 2))]
    assert len(set(map(digest, [*stock, vertex.easy, vertex.medium]))) == 6
    assert digest(players.Random()) == digest(players.Random())


@pytest.mark.parametrize("start", [vertex.new("hex"), stack.new, bots.deal_cards])
def test_games_are_ordinary_saves(tmp_path, start):
    entrants = {"Zoë": players.Random(1), "李": players.Random(2)}
    result = play(start, entrants, folder=tmp_path / "new" / "games", move_limit=12)
    own = [start] if start is bots.deal_cards else []
    loaded = [hw.load(file, *own) for file in (tmp_path / "new" / "games").iterdir()]
    assert sorted(
        (tuple(seat.name for seat in game.seats), tuple(map(str, game.history))) for game in loaded
    ) == sorted((game.names, game.moves) for game in result.games)


GAME = """
from dataclasses import dataclass
import hexwidgets as hw

@dataclass(frozen=True)
class Count(hw.State):
    score: int = 0
    left: int = 2
    def legal_moves(self): return [1, 2] if self.left else []
    def after(self, n): return Count(self.score + n, self.left - 1)
"""


def test_the_command_plays_a_folder_with_a_game_of_ones_own(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path / "nowhere")
    (tmp_path / "count_game.py").write_text(GAME)
    (tmp_path / "bo.py").write_text("def bot(state): return 1")
    (tmp_path / "ada.py").write_text(
        "from count_game import Count\ndef bot(state): return 2 if type(state) is Count else 0"
    )
    command = "tournament count_game.py . --seconds 30 --folder out --csv a.csv --html a.html"
    for _ in range(2):
        assert main(command.split()) == 0
        assert capsys.readouterr().out.startswith("Count: 2 bots, 4 games, 30 s a move")
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as file:
        rows = [(row["bot"], row["points"], row["mean score"]) for row in csv.DictReader(file)]
    assert rows == [("ada", "2", "4"), ("bo", "0", "2")]

    (tmp_path / "bo.py").write_text("def bot(state): return 2")
    (tmp_path / "_bad.py").write_text("\n1 / 0")
    for words, message in [
        (command, "the bot 'bo' has changed"),
        ("tournament vertex . --csv ada.py", "is not a tournament's standings"),
        (
            "tournament _bad.py .",
            "_bad.py raised ZeroDivisionError: division by zero (_bad.py, line 2",
        ),
        ("tournament ada.py bo.py --games 0", "games must be at least 1"),
        ("tournament bo.py ada.py", "must define `start`"),
        ("tournament unscramble .", "needs a `winner` or a `score`"),
    ]:
        assert main(words.split()) == 1 and message in capsys.readouterr().err
