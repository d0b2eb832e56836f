"""Challenge codes and dailies open the same deals."""

import pytest

import hexwidgets as hw
from hexwidgets import arcade
from tests.stored_data import facts

DEALS = facts.recorded("codes/fe48531/deals.json")
RESULTS = facts.recorded("codes/fe48531/results.json")
DAILIES = facts.recorded("dailies/fe48531.json")


@pytest.mark.parametrize("code", DEALS)
def test_a_code_opens_its_deal(code):
    challenge = arcade.Challenge(code)
    assert facts.kept_of(DEALS[code], facts.dealt(challenge.new_game())) == DEALS[code]
    assert challenge.to_beat is None


@pytest.mark.parametrize("code", RESULTS)
def test_a_code_carries_the_result_of_the_game_that_made_it(code):
    challenge, expected = arcade.Challenge(code), RESULTS[code]
    found = {
        "value": challenge.to_beat.value,
        "assisted": challenge.to_beat.assisted,
        "deal": facts.dealt(challenge.new_game()),
    }
    assert facts.kept_of(expected, found) == expected
    assert challenge.verdict(hw.load(facts.HERE / f"codes/fe48531/{code}.json")) == "tied"


@pytest.mark.parametrize(
    ("game", "date"), [(game, date) for game in DAILIES for date in DAILIES[game]]
)
def test_a_date_deals_the_same_daily(game, date):
    expected = DAILIES[game][date]
    assert facts.kept_of(expected, facts.dealt(arcade.daily(game, date))) == expected
