import itertools
import json

import numpy as np
import pytest

from hexwidgets.games.stack.options import PRESETS, Options


def test_presets():
    def row(o):
        return len(o.bag), o.put_back, o.visible, o.overflow, o.rescues, o.meter_size, o.refill

    assert {name: row(options) for name, options in PRESETS.items()} == {
        "easy": (20, False, 3, "capped", 5, 6, 6),
        "normal": (29, False, 3, "discard", 3, 4, 6),
        "hard": (21, False, 2, "invalid", 0, 4, 6),
        "classic": (9, True, 3, "invalid", 0, None, 0),
    }
    assert list(PRESETS["hard"].to_dict()["bag"].values()) == [2, 2, 2, 3, 3, 3, 2, 2, 2]
    assert [options.name for options in PRESETS.values()] == list(PRESETS)


CUSTOM = Options.preset("easy", bag={"bomb": 1, 5: 2}, gravity="inward", meter_size=None)


@pytest.mark.parametrize("options", [*PRESETS.values(), CUSTOM])
def test_round_trips(options):
    loaded = Options.from_dict(json.loads(json.dumps(options.to_dict())))
    assert (loaded, hash(loaded)) == (options, hash(options))
    assert eval(repr(options)) == options


def test_untidy_input_means_the_same():
    untidy = Options.preset(
        " Easy", bag=["Bomb ", "5", np.int64(5)], gravity="INWARD", meter_size=None
    )
    assert (untidy, untidy.name) == (CUSTOM, "custom")
    assert json.dumps(untidy.to_dict()) == json.dumps(CUSTOM.to_dict())


@pytest.mark.parametrize(
    ("name", "value", "error", "words"),
    [
        ("visible", 0, ValueError, "visible must be at least 1"),
        ("visible", 4, ValueError, "visible must be at most 3"),
        ("visible", True, TypeError, "whole number"),
        ("rescues", -1, ValueError, "rescues"),
        ("meter_size", 0, ValueError, "None for no drops"),
        ("moves_per_level", 0, ValueError, "moves_per_level"),
        ("refill", 10**9, ValueError, "refill must be at most 24"),
        ("ten_points", float("nan"), TypeError, "ten_points"),
        ("overflow", "wrap", ValueError, "'capped', 'discard', 'invalid'"),
        ("gravity", None, TypeError, "gravity"),
        ("put_back", "no", TypeError, "True or False"),
        ("bag", {}, ValueError, "at least one tile"),
        ("bag", {1: 0}, ValueError, "at least one tile"),
        ("bag", {10: 1}, ValueError, "1 to 9"),
        ("bag", {1: -1}, ValueError, "a count in bag"),
        ("bag", {1: 0.5}, TypeError, "a count in bag"),
        ("bag", {1: 10**12}, ValueError, "at most 1,000"),
        ("bag", {1: 600, 2: 600}, ValueError, "at most 1,000 tiles"),
        ("bag", {1: 1, "1": 1}, ValueError, "twice"),
        ("bag", itertools.repeat(1), ValueError, "at most 1,000 tiles"),
        ("bag", [[1]], TypeError, "a tile in bag"),
        ("bag", "123", TypeError, "list of tiles"),
        ("drop_bag", [2, "wild"], ValueError, "only numbers"),
        ("colour", "red", TypeError, "'colour' is not an option"),
    ],
)
def test_bad_options(name, value, error, words):
    with pytest.raises(error, match=words):
        Options.preset("normal", **{name: value})
    with pytest.raises(ValueError, match=words):
        Options.from_dict(Options().to_dict() | {name: value})


@pytest.mark.parametrize(("data", "words"), [(None, "must map"), ({"visible": 2}, "lack bag")])
def test_from_dict_is_strict(data, words):
    with pytest.raises(ValueError, match=words):
        Options.from_dict(data)


def test_unknown_preset():
    with pytest.raises(ValueError, match="preset must be one of 'easy'"):
        Options.preset("expert")
