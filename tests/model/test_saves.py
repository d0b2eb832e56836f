import copy
import json
import os
import random

import numpy as np
import pytest

import hexwidgets as hw
from hexwidgets.games import stack, unscramble, vertex
from hexwidgets.model import saves
from tests.engine.examples import Count, Lights

PHOTO = np.random.default_rng(0).integers(0, 256, (24, 32, 3), dtype=np.uint8)
GAMES = {
    "picture": lambda: unscramble.new(
        "koi", 4, 5, seed=1, operators=["ring", "triad"], tile_size=60
    ),
    "photo": lambda: unscramble.new(PHOTO, level=1, seed=1),
    "mixed": lambda: unscramble.new(width=3, height=3, scramble="mixed", seed=1),
    "explore": lambda: unscramble.new(width=3, height=3, scramble=0),
    "tiles": lambda: unscramble.new(width=3, height=3, tiles={(0, 0): ((0, 0), 1)}),
    "stack": lambda: stack.new("easy", 1, {(0, 3): 4}, ["wild", 3, "bomb", 9], gravity="inward"),
    "vertex": lambda: vertex.new("hex", markers={(5, 5): 1, (0, 0): 0}, row=6, move_limit=90),
    "opponent": lambda: vertex.new(opponent="easy", computer=0, seed=3, row=9),
}


def played(kind):
    game, rng = GAMES[kind](), random.Random(1)
    for _ in range(4):
        game.play(rng.choice(game.legal_moves()))
    game.undo()
    return game


def assert_same(loaded, game):
    assert type(loaded) is type(game) and loaded.state == game.state
    assert (loaded.history, loaded.undone) == (game.history, game.undone)
    assert loaded.to_json() == game.to_json()


@pytest.mark.parametrize("kind", GAMES)
def test_a_save_opens_whole(kind, tmp_path):
    game = played(kind)
    game.save(tmp_path / "game.json")
    loaded = hw.load(tmp_path / "game.json")
    assert_same(loaded, game)
    assert loaded.assisted and loaded.picture().to_svg() == game.picture().to_svg()
    for each in game, loaded:
        each.redo()
        each.play(each.legal_moves()[0])
    assert_same(loaded, game)


def test_a_students_game_is_loaded_by_passing_its_start(tmp_path):
    game = hw.Game(Lights())
    game.play((1, 0))
    game.save(path := tmp_path / "lights.json")
    assert_same(hw.load(path, Lights()), game)
    with pytest.raises(hw.BadSave, match="pass its starting state"):
        hw.load(path)
    with pytest.raises(hw.BadSave, match="different starting state"):
        hw.load(path, Lights(frozenset([(0, 0)])))
    with pytest.raises(hw.BadSave, match="'Lights', not of 'Count'"):
        hw.load(path, Count())


def test_an_opponent_that_is_a_function_is_taken_from_where_it_is_at_hand():
    def last_node(state):
        return max(state.nodes)

    game = vertex.new(opponent=last_node)
    game.play((0, 0))
    game.seek(np.int64(2))
    game.open(text := game.to_json())
    assert game.setup.opponent is hw.load(text, opponent=last_node).setup.opponent is last_node
    assert hw.load(text).setup.opponent is None


def test_prepared_positions_have_steady_autosave_slots_of_their_own():
    slots = [
        stack.new(board=board).setup.slot for board in ({(0, 3): 6}, {(0, 3): 6}, {(0, 3): 7}, {})
    ]
    assert slots[0] == slots[1] != slots[2] != slots[3] == "stack"


def retyped(data):
    moves = [f"  {move.upper().replace(',', ', ')} " for move in data["moves"]]
    return json.dumps({**data, "moves": moves}).encode()


RESAVED = {
    "byte-order mark": lambda data: json.dumps(data).encode("utf-8-sig"),
    "UTF-16": lambda data: json.dumps(data).encode("utf-16"),
    "UTF-16 with no mark": lambda data: json.dumps(data).encode("utf-16-be"),
    "CRLF and tabs": lambda data: json.dumps(data, indent="\t").replace("\n", "\r\n").encode(),
    "sorted keys": lambda data: json.dumps(data, sort_keys=True).encode(),
    "blank lines": lambda data: f"\n\n{json.dumps(data)}\n\n ".encode(),
    "UTF-32": lambda data: json.dumps(data).encode("utf-32"),
    "retyped moves": retyped,
}


@pytest.mark.parametrize("kind", ["photo", "stack", "vertex"])
def test_a_file_that_went_through_an_editor_loads_as_the_clean_one(kind):
    game = played(kind)
    for resave in RESAVED.values():
        assert_same(hw.load(resave(json.loads(game.to_json()))), game)


def edited(**changes):
    return lambda text: json.dumps({**json.loads(text), **changes})


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:90], "cut off"),
        (lambda text: text[:-4], "cut off"),
        (lambda text: "", "empty"),
        (lambda text: "Dear class,", "not a saved hexwidgets game"),
        (lambda text: '{"cells": []}', "not a saved hexwidgets game"),
        (lambda text: text.replace('"moves":', '"moves"'), "line 7"),
        (lambda text: text.replace('"moves":', '"moves": [], "moves":'), "twice"),
        (lambda text: '{"a":' + "[" * 100_000, "nested"),
        (lambda text: text.replace("{", '{"a": ' + "[" * 16 + "]" * 16 + ",", 1), "than 16 deep"),
        (lambda text: '{"a": [' + "[]," * 500_000 + "0]}", "too many parts"),
        (lambda text: " " * saves.MAX_BYTES + text, "too large"),
        (edited(version=2), "newer format 2"),
        (edited(game="vertex"), "'vertex', not of 'unscramble'"),
        (
            edited(moves=["ring 1,1 cw", "ring 9,9 cw"]),
            "move 2 of this save, 'ring 9,9 cw'.*not on",
        ),
        (edited(moves=[[1, 1]]), "move 1"),
        (edited(moves=["ring 1,1 cw"] * 50_001), "at most 50,000 moves"),
        (lambda text: text.replace('"depth"', '"mirror"'), "'mirror' is not one of"),
        (
            lambda text: text.replace('"width": 4', '"width": 4000000000'),
            "width must be at most 40",
        ),
        (edited(start={}), "missing"),
        (edited(start={"scramble": [], "picture": "/etc/hostname"}), "picture must be one of"),
        (edited(start={"scramble": [], "photo": "AAAA"}), "damaged"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_the_open_game_is_untouched(damage, message):
    game = played("picture")
    text = game.to_json()
    with pytest.raises(hw.BadSave, match=message):
        game.open(damage(text).encode())
    assert game.to_json() == text


def test_a_name_in_a_file_is_never_imported():
    with pytest.raises(hw.BadSave, match="not a built-in game"):
        hw.load(edited(game="arcade")(played("stack").to_json()).encode())


def test_a_failed_save_leaves_the_old_file_whole(tmp_path, monkeypatch):
    (path := tmp_path / "game.json").write_text(old := played("vertex").to_json())

    def disk_full(_):
        raise OSError("No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match="No space"):
        played("stack").save(path)
    assert path.read_text() == old and list(tmp_path.iterdir()) == [path]


def test_missing_files_and_folders(tmp_path):
    with pytest.raises(FileNotFoundError):
        hw.load(tmp_path / "none.json")
    with pytest.raises(FileNotFoundError, match="no folder"):
        played("stack").save(tmp_path / "none" / "game.json")


ODD_VALUES = [
    None,
    True,
    -1,
    0,
    2.5,
    10**30,
    float("nan"),
    "",
    "x",
    "0,0",
    [],
    [[]],
    [0, 0],
    {},
    {"": 1},
]


def places(data):
    """Every (container, key) in some JSON data."""
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


@pytest.mark.parametrize("kind", GAMES)
def test_a_fuzzed_save_opens_or_is_refused_as_a_bad_save(kind):
    rng, text, refused = random.Random(kind), played(kind).to_json(), 0
    rounds = int(os.environ.get("FUZZ_ROUNDS", 150))
    for _ in range(rounds):
        data = json.loads(text)
        container, key = rng.choice(list(places(data)))
        if rng.random() < 0.15:
            del container[key]
        else:
            container[key] = copy.deepcopy(rng.choice(ODD_VALUES))
        damaged = bytearray(json.dumps(data).encode())
        if rng.random() < 0.2:
            damaged[rng.randrange(len(damaged))] = rng.randrange(256)
        try:
            game = hw.load(bytes(damaged))
        except hw.BadSave:
            refused += 1
        else:
            assert hw.load(game.to_json().encode()).state == game.state and repr(game)
    assert rounds / 2 < refused < rounds


@pytest.mark.parametrize("kind", ["picture", "stack", "vertex"])
def test_fuzzed_move_text_is_read_or_refused_as_an_illegal_move(kind):
    rng, state, read = random.Random(kind), played(kind).state, 0
    for _ in range(2000):
        letters = list(str(rng.choice(state.legal_moves())))
        for _ in range(rng.randint(1, 3)):
            letters.insert(rng.randint(0, len(letters)), rng.choice(" ,-(9.²٣−\x00\ud800eß"))
        try:
            assert state.read_move("".join(letters)) in state.legal_moves()
            read += 1
        except hw.IllegalMove:
            pass
    assert 0 < read < 2000
