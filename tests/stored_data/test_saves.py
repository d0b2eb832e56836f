"""Saved games open as they were left."""

import json

import pytest
from PIL import Image

import hexwidgets as hw
from tests.stored_data import facts
from tests.stored_data.programs import claim

FOLDER = facts.HERE / "saves" / "1"
SAVES = {
    f"{commit}/{name}": expected
    for commit in ("25e004c", "fe48531")
    for name, expected in facts.recorded(f"saves/1/{commit}.json").items()
}
STARTS = {
    "own-start": claim.Claim(frozenset([hw.Hex(0, 0), hw.Hex(1, 0)])),
    "own-deal": claim.deal,
}


def load(name):
    file = FOLDER / name
    return hw.load(file, STARTS.get(file.stem))


@pytest.mark.parametrize("name", SAVES)
def test_a_save_opens_as_it_was_left(name):
    game = load(name)
    assert facts.kept_of(SAVES[name], facts.opened(game) | facts.seated(game)) == SAVES[name]


@pytest.mark.parametrize("name", SAVES)
def test_saving_it_again_loses_nothing(name):
    old = json.loads((FOLDER / name).read_bytes())
    del old["version"]
    assert facts.kept_of(old, json.loads(load(name).to_json())) == old


@pytest.mark.parametrize("commit", ["25e004c", "fe48531"])
def test_the_photo_is_on_the_tiles(commit, tmp_path):
    load(f"{commit}/unscramble-photo.json").picture().save(tmp_path / "board.png", 200)
    image = Image.open(tmp_path / "board.png").convert("RGB")
    colors = image.getcolors(image.width * image.height)
    for half in (224, 0, 128), (0, 192, 64):  # The photo is half pink and half green.
        near = [
            count
            for count, color in colors
            if all(abs(a - b) < 30 for a, b in zip(color, half, strict=True))
        ]
        assert sum(near) > image.width * image.height / 10
