import random
from itertools import combinations

import pytest
from PIL import Image

import hexwidgets as hw
from hexwidgets import arcade
from hexwidgets.arcade import letters
from hexwidgets.arcade.challenge import ChallengeDeal, ChallengeResult, read_code, write_code
from hexwidgets.games import stack, unscramble, vertex
from tests.arcade.browser import way_home
from tests.engine.examples import Count

CODE = "GXWD-76PP-WNC4"


def finish(game, pick=0):
    while not game.over:
        game.play(game.legal_moves()[pick])
    return game


@pytest.mark.parametrize(
    ("code", "words", "seed"),
    [
        ("GXWD-76PP-WNC4", "Hexa Stack 10: Normal rules. To beat: 1,240 points.", 123456),
        (
            "W6MK-YT7T-47F2",
            "Vertex: Against Medium, hex board, moving second. To beat: a win in 9 (assisted).",
            None,
        ),
        ("0Q0P-R0D7-P9YQ", "Vertex puzzle: Win in 2. To beat: no wrong try.", 77),
        (
            "6X3P-PHJ5-PHHH",
            "Hex Tile Unscramble: 7 × 7, scrambled in 9. To beat: 11 moves.",
            20260314,
        ),
        ("5VGP-KC65-67XQ-CGGY-KVFK", "Hex Tile Unscramble: 6 × 3, scrambled in 22.", 1099511627776),
    ],
)
def test_codes_that_people_hold_keep_their_meaning(code, words, seed):
    challenge = arcade.Challenge(code)
    assert (repr(challenge), challenge.deal.seed, challenge.code) == (words, seed, code)


@pytest.mark.parametrize(
    ("new", "letter_count"),
    [
        *((lambda preset=preset: stack.new(preset), 12) for preset in stack.PRESETS),
        *((lambda level=n + 1: unscramble.new("koi", level=level), 12) for n in range(7)),
        *((lambda name=name: unscramble.new(name, level=1), 12) for name in unscramble.PICTURES),
        *((lambda level=level: vertex.new("hex", level), 12) for level in vertex.LEVELS),
        (lambda: vertex.new(opponent="easy", computer=0, seed=5), 12),
        (lambda: vertex.puzzle("easy", 4, "hex"), 12),
        (lambda: unscramble.new(None, 6, 3, "rectangle", 22, operators=["triad", "ring"]), 20),
        (lambda: stack.new(seed=2**64 - 1), 20),
        (lambda: arcade.daily("unscramble", "2099-12-31"), 12),
    ],
)
def test_a_code_deals_the_same_game(new, letter_count):
    game = new()
    code = arcade.code(game)
    assert len(code.replace("-", "")) <= letter_count
    assert arcade.Challenge(code).new_game().to_json() == game.to_json()


def test_any_result_survives_and_a_likely_one_keeps_the_code_short():
    deal = ChallengeDeal.of(stack.new("classic", seed=999_999))
    for value in 0, 1, -1, -35, 325, 9_999, 10**12:
        for assisted in False, True:
            code = write_code(deal, ChallengeResult(value, assisted))
            assert read_code(code) == (deal, (value, assisted))
            assert len(code) == 14 or value > 9_999


def test_a_result_is_carried_and_judged():
    first = finish(stack.new("hard", seed=3))
    challenge = arcade.Challenge(arcade.code(first))
    assert challenge.to_beat == (first.state.score, False)
    assert challenge.verdict(challenge.new_game()) is None
    games = [finish(challenge.new_game(), pick) for pick in (0, -1)]
    expected = "won" if games[1].state.score > first.state.score else "lost"
    assert list(map(challenge.verdict, games)) == ["tied", expected]
    with pytest.raises(ValueError, match="not this challenge's deal"):
        challenge.verdict(stack.new("hard", seed=4))


def test_fewer_moves_win_and_help_is_marked():
    slow = unscramble.new(level=1, seed=8)
    detour = slow.legal_moves()[0]
    slow.hint()
    for move in detour, detour.inverse, *way_home(slow):
        slow.play(move)
    challenge = arcade.Challenge(arcade.code(slow))
    assert repr(challenge).endswith("To beat: 5 moves (assisted).")
    quick = challenge.new_game()
    for move in way_home(quick):
        quick.play(move)
    assert challenge.verdict(quick) == "won"
    bot = stack.new("hard", seed=1, players=[lambda state: state.legal_moves()[0]])
    while not bot.over:
        bot.step()
    assert arcade.Challenge(arcade.code(bot)).to_beat.assisted


def test_only_a_win_at_vertex_is_a_result():
    lost = finish(vertex.new(opponent="medium", seed=1))
    assert lost.state.winner == 1 and arcade.Challenge(arcade.code(lost)).to_beat is None
    won = vertex.new(opponent="easy", seed=1)
    while not won.over:
        won.play(vertex.best_move(won.state, work=300))
    challenge = arcade.Challenge(arcade.code(won))
    assert challenge.to_beat == ((len(won.history) + 1) // 2, False)
    assert challenge.verdict(finish(challenge.new_game())) == "lost"


def test_a_photos_scramble_travels_without_the_photo():
    game = unscramble.new(Image.radial_gradient("L"), level=2)
    assert arcade.Challenge(arcade.code(game)).new_game().state == game.state


@pytest.mark.parametrize(
    ("new", "reason"),
    [
        (lambda: stack.new(queue=[4]), "laid out by hand"),
        (lambda: stack.new(rescues=9), "presets"),
        (lambda: stack.new().state, "made from a game"),
        (lambda: vertex.new(), "levels as opponent"),
        (lambda: vertex.new(opponent="easy", row=4), "only five in a row"),
        (lambda: hw.Game(Count()), "only the built-in games"),
        (lambda: hw.Game(type("Stack", (Count,), {})()), "only the built-in games"),
    ],
)
def test_a_game_that_a_code_would_not_bring_back_is_refused(new, reason):
    with pytest.raises((TypeError, ValueError), match=reason):
        arcade.code(new())


@pytest.mark.parametrize(
    "typed",
    [
        CODE.lower(),
        CODE.replace("-", ""),
        " ".join(CODE.replace("-", "")),
        CODE.replace("-", " \u2013 "),
        CODE.replace("-", "\u2011\u200b"),
        CODE.replace("-", "-\n", 1),
        f"\ufeff \u201c{CODE}\u201d.\r\n",
        f"Code: {CODE.replace('-', ' ')}",
        "".join(chr(ord(letter) + 0xFEE0) for letter in CODE),
        f"http://localhost:8866/?token={'0123abcd' * 6}#code/{CODE}",
        f"Stack daily, 2026-03-10\n🟦🟨 1,240 points\n3-day streak\nBeat it: {CODE} Good luck",
        f"Pasted twice: {CODE} {CODE}",
    ],
)
def test_a_code_is_read_as_people_type_and_paste_it(typed):
    assert arcade.Challenge(typed).code == CODE


def test_look_alike_letters_are_the_same():
    for number in range(40):
        code = letters.spell(number * 10**9)
        for alike in "OIZSBU", "olzsbu":
            assert letters.read(code.translate(str.maketrans("01258V", alike))) == number * 10**9


@pytest.mark.parametrize("number", [0, random.Random(1).getrandbits(40), 2**55 + 9])
def test_every_single_slip_is_refused(number):
    bare = letters.spell(number).replace("-", "")
    slips = {bare[:at] + bare[at + 1 :] for at in range(len(bare))}
    slips |= {bare[:at] + bare[at + 4 :] for at in range(0, len(bare), 4)}
    for at in range(len(bare)):
        for letter in letters.ALPHABET + "AE":
            slips |= {bare[:at] + letter + bare[at + cut :] for cut in (0, 1)}
    for a, b in combinations(range(len(bare)), 2):
        slips.add(bare[:a] + bare[b] + bare[a + 1 : b] + bare[a] + bare[b + 1 :])
    for slip in slips - {bare}:
        with pytest.raises(letters.BadCode):
            letters.read(slip)


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (" ", "Type or paste"),
        ("hello", "no code in that"),
        (CODE[:-1], "11 letters and digits: some are missing"),
        ("A" + CODE[1:], "No code has “A”"),
        (f"Beat it in hexwidgets: {CODE[1] + CODE[0] + CODE[2:]}", "has a mistake"),
        (f"{CODE} or {letters.spell(0)}", "more than one"),
        (letters.spell(7), "newer version"),
        ("X" * 10**6, "too long"),
    ],
    ids=range(8),
)
def test_a_refusal_says_what_is_wrong(typed, reason):
    with pytest.raises(ValueError, match=reason):
        arcade.Challenge(typed)
