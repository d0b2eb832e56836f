"""A game needs only a spec: a toy is registered here, and nothing else knows of it."""

import subprocess
import sys
from dataclasses import dataclass, replace
from typing import ClassVar

import pytest

import hexwidgets as hw
from hexwidgets import arcade, arena, games
from hexwidgets.cli import main
from hexwidgets.games.spec import GameSpec
from tests.arcade.browser import Browser, link_of, texts


@dataclass(frozen=True)
class Harvest(hw.State):
    """Pick two of seven cells, and score their crops."""

    crops: tuple
    picked: tuple = ()

    def legal_moves(self):
        cells = [cell for cell, _ in self.crops if cell not in self.picked]
        return cells if len(self.picked) < 2 else []

    def after(self, move):
        return replace(self, picked=(*self.picked, move))

    @property
    def score(self):
        return sum(crop for cell, crop in self.crops if cell in self.picked)

    def draw(self, picture):
        crops = dict(self.crops)
        picture.cells(crops, "gold", label=crops).cells(self.picked, "green")


def deal(seed):
    """The crops are the seed's last seven digits."""
    return Harvest(tuple(zip(hw.hexagon(1), map(int, f"{seed:07}"[-7:]), strict=True)))


class HarvestSpec(GameSpec):
    name = "Harvest"
    title = "Harvest <Moon>"
    goal = "Pick the two best crops."
    code_layouts: ClassVar = {6: {}}

    def new(self, seed=None):
        return hw.Game(deal, seed=seed)


def best(state):
    return max(state.legal_moves(), key=dict(state.crops).get)


def worst(state):
    return min(state.legal_moves(), key=dict(state.crops).get)


def played(game, player):
    while not game.over:
        game.play(player(game.state))
    return game


@pytest.fixture
def registry(monkeypatch):
    """Forgets what a test registers."""
    monkeypatch.setattr(games, "_registry", dict(games._registry))


@pytest.fixture
def toy(registry):
    games.register(spec := HarvestSpec())
    return spec


def test_it_has_a_card_that_leads_to_it(toy):
    tab = Browser().tab()
    card = tab.front().select(".arcade-game")[-1]
    assert texts(card, "h2, .arcade-goal") == ["Harvest <Moon>", "Pick the two best crops."]
    tab.send("DrawCovers")
    assert dict(tab.page.covers)[card.img["data-name"]].startswith("data:image/jpeg")
    [play] = card.select("a")
    state = tab.go(*link_of(play)).game.state
    tab = tab.play(best(state)).reload()
    assert tab.game.state == state.after(best(state))
    assert tab.resumes() == ["Resume Harvest <Moon>: 1 move"] and "Harvest" in tab.page.kinds


def test_its_daily_deals_it_and_keeps_a_streak(toy):
    assert arcade.daily("harvest", "2026-03-10").state == deal(20260310)
    tab = Browser("2026-03-10").tab()
    played(tab.go(*tab.daily_card("Harvest").link).game, best)
    card = tab.daily_card("Harvest")
    assert (card.text, card.streak) == ("9 points", "1-day streak")  # The 6 and the 3.
    assert not tab.daily_card("unscramble").done


def test_its_code_brings_back_the_deal_and_the_result(toy):
    challenge = arcade.Challenge(arcade.code(played(toy.new(seed=145), best)))
    assert challenge.new_game().state == deal(145) and challenge.to_beat == (9, False)
    assert challenge.verdict(played(challenge.new_game(), worst)) == "lost"
    assert Browser().tab(f"code/{challenge.code}").bar["text"] == "To beat: 9 points"


def test_its_code_does_not_depend_on_the_order_of_the_games(toy, monkeypatch):
    dealt = [toy.new(seed=1), games.get_spec("stack").new(seed=1)]
    codes = list(map(arcade.code, dealt))
    monkeypatch.setattr(games, "_registry", dict(reversed(games._registry.items())))
    assert list(map(arcade.code, dealt)) == codes
    assert [arcade.Challenge(code).new_game().state for code in codes] == [
        game.state for game in dealt
    ]


def test_load_opens_its_save_only_once_it_is_registered(registry, tmp_path):
    game = played(HarvestSpec().new(seed=145), best)
    game.save(file := tmp_path / "harvest.json")
    with pytest.raises(hw.BadSave, match="not a built-in game"):
        hw.load(file)
    games.register(HarvestSpec())
    assert (hw.load(file).history, hw.load(file).state) == (game.history, game.state)


def test_it_has_a_tournament(toy):
    result = arena.tournament("harvest", {"worst": worst, "best": best}, seconds=30, seed=144)
    assert [row.name for row in result.standings] == ["best", "worst"]
    assert result.replay(0).setup.start == deal(144)


def test_the_commands_name_it(toy, capsys):
    with pytest.raises(SystemExit):
        main(["play", "--help"])
    assert "harvest" in capsys.readouterr().out
    with pytest.raises(FileNotFoundError, match="Harvest"):
        arena.tournament("chess", {"worst": worst, "best": best})


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"name": "Stack"}, "already a game called"),
        ({"name": "Reap"}, "saves call this game 'Harvest'"),
        ({"code_layouts": {1: {}}}, r"numbers are free: \[5, 6\]"),
        ({"code_layouts": {8: {}}}, "numbers are free"),
        ({"code_layouts": {}}, "needs code_layouts"),
    ],
)
def test_a_spec_that_would_clash_is_refused(registry, changes, reason):
    spec = HarvestSpec()
    vars(spec).update(changes)
    with pytest.raises(ValueError, match=reason):
        games.register(spec)
    assert games.find_spec("harvest") is None


def test_the_built_in_specs_agree_with_their_games_and_share_no_code_number():
    specs = games.all_specs()
    assert [spec.new().setup.name.lower() for spec in specs] == games.spec_names()
    assert [games.spec_of(spec.new().setup) for spec in specs] == specs
    numbers = [number for spec in specs for number in spec.code_layouts]
    assert len(set(numbers)) == len(numbers)


def test_a_game_is_imported_only_when_it_is_needed():
    program = (
        "import sys, hexwidgets as hw\n"
        "def imported(): print(*(n for n in hw.games.spec_names() if 'hexwidgets.games.' + n "
        "in sys.modules))\n"
        "imported(); hw.load(sys.argv[1]); imported()"
    )
    save = games.get_spec("vertex puzzle").new("easy", seed=1).to_json()
    done = subprocess.run([sys.executable, "-c", program, save], capture_output=True, text=True)
    assert done.stdout.splitlines() == ["", "vertex"], done.stderr
