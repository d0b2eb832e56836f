"""The reader of typed numbers, cells and names."""

import math
import random
from fractions import Fraction

import pytest

import hexwidgets as hw
from hexwidgets.games import stack, unscramble, vertex
from hexwidgets.model.notation import read_cell
from hexwidgets.reading import (
    Ambiguous,
    Expected,
    Unreadable,
    name_key,
    read_formula,
    read_numbers,
    read_pair,
    read_pairs,
    read_whole_number,
    tidy_name,
)

PIECES = [
    *"0123456789 ,.;()[]+-*/^√½²=:'_exnqrπ×·\u200f\u200b\u30fc\0\n①₂",
    *["000", "sqrt", "minus", "1e308", "Hex", " and ", "cells", "**", "99999"],
]


def number(text):
    [expression] = read_numbers(text, Expected(units={"cell"}))
    return expression.value()


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("minus 15", -15),
        ("-(3)", -3),
        ("-2^2", -4),
        ("2^3^2", 512),
        ("2**-1", 0.5),
        ("2⁻²", 0.25),
        ("1½", 1.5),
        ("-1 1/2", -1.5),
        ("1¹⁄₂", 1.5),
        ("11/2", 5.5),
        ("1/⅓", 3),
        ("√3/2", math.sqrt(3) / 2),
        ("24√3", 24 * math.sqrt(3)),
        ("math.sqrt(2 + 7)", 3),
        ("2π", math.tau),
        ("25 x 24 × 23", 13800),
        ("25·24·23", 13800),
        ("3(4 + 1)", 15),
        ("1.234.567", 1234567),
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("13\u202f800", 13800),
        ("1.234e+20", 1.234e20),
        ("'-1e-05", -1e-5),
        ("n = 15 cells.", 15),
        ("\u0664\u0661\u066b\u0666", 41.6),
        ("\uff0d\uff11\uff11", -11),
    ],
)
def test_a_number_as_people_write_it(text, value):
    assert float(number(text)) == pytest.approx(value, rel=1e-15)


@pytest.mark.parametrize(
    "text",
    [
        *["", "not 15", "15 or 16", "<15", "±15", "15%", "15k", "5!", "15 thousand", "3x+5", "3i"],
        *["1 5", "1,2,3", "1..5", "15-", "(15", "(15]", "|-3|", "2 3/2", "①⑤", "1₅", "\u202e51"],
        *["1/0", "√(-1)", "nan", "inf", "__import__('os')", "9^9^9^9", "1e999999999999999999999"],
        *["(" * 31 + "1" + ")" * 31, "1+" * 100 + "1", "1" * 5001],
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_what_is_not_wholly_a_number_is_refused(text):
    with pytest.raises(Unreadable):
        number(text)


@pytest.mark.parametrize(
    ("text", "question"),
    [("1,261", "1261 or 1.261"), ("41·6", r"41\*6 or 41.6"), ("1/2√3", "brackets")],
)
def test_two_readings_get_a_question_back(text, question):
    with pytest.raises(Ambiguous, match=question):
        number(text)


def random_sum(dice, depth):
    """Text in the grammar, and the same sum in Python, with no more brackets than it is given."""
    if not depth:
        n = dice.randint(1, 30)
        return str(n), f"Fraction({n})"
    (a, x), (b, y) = random_sum(dice, depth - 1), random_sum(dice, dice.randrange(depth))
    return dice.choice(
        [
            (f"{a} + {b}", f"{x} + {y}"),
            (f"{a}\u2212{b}", f"{x} - {y}"),
            (f"{a} × {b}", f"{x} * {y}"),
            (f"{a}÷{b}", f"{x} / {y}"),
            (f"-({a})", f"-({x})"),
            (f"-[{a}]²", f"-({x}) ** 2"),
            (f"(2({a})({b}))", f"(2 * ({x}) * ({y}))"),
        ]
    )


def test_sums_have_the_value_that_python_gives_and_so_does_what_is_shown():
    dice = random.Random(1)
    for _ in range(400):
        text, code = random_sum(dice, 3)
        try:
            value = eval(code, {"Fraction": Fraction})
        except ZeroDivisionError:
            continue
        [expression] = read_numbers(text, Expected())
        assert abs(expression.value() - value) < 1e-30, text
        assert number(expression.text) == expression.value(), text


def test_any_text_is_read_or_refused_and_no_part_is_skipped():
    dice, read = random.Random(2), 0
    readers = [number, read_pair, read_pairs, read_whole_number, lambda t: read_formula(t, "n")]
    for _ in range(2500):
        pieces = dice.choices(PIECES, k=dice.randint(1, 7))
        for reader in readers:
            try:
                reader("".join(pieces))
            except Unreadable:
                continue
            read += 1
            pieces_and_junk = pieces.copy()
            pieces_and_junk.insert(dice.randint(0, len(pieces)), dice.choice("?<%&"))
            with pytest.raises(Unreadable):
                reader("".join(pieces_and_junk))
    assert read > 300


@pytest.mark.parametrize(
    "text",
    ["r=1, q=2", "R = 1 Q = 2", "q:2;r:1", "(r, q) = (1, 2)", "hw.Hex(r=1, q=2)", "A = (4/2, 1)"],
)
def test_labels_put_the_numbers_in_order_for_answers_and_moves(text):
    assert read_pair(text) == read_cell(text) == (2, 1)


@pytest.mark.parametrize(
    "text", ["q=2, q=1", "x=2, y=1", "q=2, 1", "2, r=1", "-q=2, r=1", "2,1,-3", "2.5, 1", "0,05"]
)
def test_what_is_not_a_cell_is_refused(text):
    with pytest.raises(Unreadable):
        read_pair(text)


@pytest.mark.parametrize("text", ["15; 8,7", "15,0, 8,7", "(15,0 8,7)", "15,8.7", "y=8,7, x=15"])
def test_decimal_commas_among_several_numbers(text):
    numbers = read_numbers(text, Expected(2, names=[("x", "y")]))
    assert [each.value() for each in numbers] == [15, Fraction("8.7")]


def test_numbers_that_can_be_parted_in_two_ways_get_a_question_back():
    with pytest.raises(Ambiguous, match="semicolon"):
        read_numbers("1,5 -2", Expected(2))


@pytest.mark.parametrize(
    "text",
    ["(1,0)(2,-1)", "1 0 2 -1", "1,0\n2,-1", "{Hex(1, 0), Hex(2, -1)}", "r=0, q=1; r=-1, q=2"],
)
def test_several_cells(text):
    assert read_pairs(text) == [(1, 0), (2, -1)]


@pytest.mark.parametrize("text", ["(1,0), not (2,-1)", "1,0,-1 2,-1,-1", "1 0 2", "(1,0) 2,-1"])
def test_what_is_not_all_cells_is_refused(text):
    with pytest.raises(Unreadable):
        read_pairs(text)


def test_a_whole_number_is_exact_and_never_read_in_part():
    for text in "1234", " 1,234 ", "1 234", "1.234", "\u200f1234", "\uff11234":
        assert read_whole_number(text) == 1234
    assert read_whole_number("18446744073709551615") == 2**64 - 1
    for text in "1,5", "12 34", "seven", "":
        with pytest.raises(ValueError, match="is not a whole number"):
            read_whole_number(text)


def test_every_game_reads_labelled_cells():
    assert stack.Move.parse("r=3, q=0 as 2") == stack.Move.parse("0,3 as 2")
    assert unscramble.Move.parse("ring (r=4, q=3) cw") == unscramble.Move.parse("ring 3,4 cw")
    game = vertex.new()
    game.play("0,0")
    game.play("r=0, q=-\u200f1")
    assert game.history[1] == (-1, 0)
    assert read_cell("2², 1") == (4, 1)
    for text in "√2, 1", "-r=1, q=2":
        with pytest.raises(hw.IllegalMove):
            read_cell(text)


@pytest.mark.parametrize(
    ("typed", "pasted"),
    [
        ("Ada Quill", "\u200fAda\u00a0Qu\u200bill\ufeff \u202c"),
        ("Ada Quill", "Ada \u200d Qui\u00adll\ufe0f"),
        ("Zoë", "Zoe\u200b\u0308"),
        ("O'Neil", "O\u2019Neil"),
        ("O'Neil", "O\u00b4Neil"),
        ("O'Neil", "O\u02bcNeil"),
        ("Anne-Marie", "Anne\u2011Marie"),
        ("Ada", "\u0410da"),
        ("Мария", "Map\u0438\u044f"),
    ],
)
def test_names_that_look_the_same_are_the_same(typed, pasted):
    assert name_key(pasted) == name_key(tidy_name(pasted)) == typed.casefold()


@pytest.mark.parametrize(
    "name", ["Ада", "Вера", "Νίκος", "ルーシー", "Ştefan", "علی\u200cرضا", "Ivan Петров", "J. R. 2"]
)
def test_a_plainly_typed_name_is_left_alone(name):
    assert (tidy_name(name), name_key(name)) == (name, name.casefold())
