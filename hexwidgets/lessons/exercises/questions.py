"""The questions that are answered on a board or on paper: all but functions to write."""

import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from itertools import cycle, islice
from numbers import Integral, Real
from typing import Any, cast

from hexwidgets._common.checks import check_kind, flag, real_number, short_repr
from hexwidgets._common.words import count_of
from hexwidgets.drawing import Picture
from hexwidgets.grid import Hex, as_hex
from hexwidgets.lessons import style
from hexwidgets.lessons.exercises.formulas import Letters, Values, difference, values_of
from hexwidgets.lessons.exercises.result import UNANSWERED, Result
from hexwidgets.reading import (
    Ambiguous,
    Expected,
    Marks,
    Unreadable,
    letters_in,
    plain,
    read_formula,
    read_numbers,
    read_pairs,
    units_in,
    visible,
)

Numbers = tuple[Fraction, ...]

_LONGEST_ANSWER = 5000
_WORDS = {"y": "yes", "true": "yes", "n": "no", "false": "no"}
_ORDINALS = ("first", "second", "third")

# Numbers that differ by no more than this are the same.
_SLACK = Fraction(1, 10**9)
_MOST_NUMBERS = 1000
_USUAL_NAMES = ("q", "r"), ("x", "y"), ("col", "row"), ("q", "r", "s"), ("x", "y", "z")
# A key must have a value at this many points.
_FEWEST_VALUES = 4

# Options take the first run in which no label is itself an option, as cells A and B might be.
_LABELS = "A B C D E F G H", "P Q R S T U V W", "i ii iii iv v vi vii viii"
_OPTION_SEPARATOR = " | "


class QuizQuestion(ABC):
    """The base of every question that is not a function to write.

    `hint` is shown when asked for, and `working` after a right answer and in the answer key.
    These and the prompt may hold LaTeX. `points` is what the question is worth. With 0 it is an
    extra, such as a prediction or a challenge, which gets feedback and changes no score.
    """

    answer: Any
    # Whether the computer marks it, and how many guesses are sure to get it right.
    marked = True
    guesses: int | None = None

    def __init__(
        self,
        prompt: str,
        picture: Picture | None,
        hint: str,
        working: str,
        mistakes: Mapping[Any, str] | None = None,
        *,
        points: float = 1,
    ) -> None:
        if not isinstance(picture, Picture | None):
            raise TypeError(f"picture must be a Picture, not {short_repr(picture)}")
        self.prompt, self.picture, self.hint, self.working = prompt, picture, hint, working
        self.mistakes = dict(mistakes or {})
        self.points = check_points(points)

    @property
    @abstractmethod
    def form(self) -> str:
        """The kind of answer to give, in words."""

    def check(self, given: Any) -> Result:
        """Mark a value, or text as it was typed. Raises `ValueError` if it cannot be read."""
        if given is None or given is Ellipsis:
            return UNANSWERED
        with self._explaining_unreadable(given):
            return self._mark(given)

    def recheck(self, stored: str) -> Result:
        """Mark the `answer` of an earlier result, from a results sheet or a backup."""
        return self.check(stored)

    @abstractmethod
    def _mark(self, given: Any) -> Result: ...

    @contextmanager
    def _explaining_unreadable(self, given: Any) -> Iterator[None]:
        try:
            yield
        except Ambiguous:
            raise
        except Unreadable as reason:
            problem = f"the answer should be {self.form}, not {short_repr(given)}"
            raise ValueError(f"{problem}. {reason}" if str(reason) else problem) from None


class PickCells(QuizQuestion):
    """A question that is answered by marking cells. Any cell of `picture` can be clicked.

    If several answers are right, `answer` is one of them, and `judge(cells)` says what is wrong
    with a set of cells, or "" if nothing is.
    """

    picture: Picture

    def __init__(
        self,
        prompt: str,
        answer: Iterable[tuple[int, int]],
        picture: Picture,
        *,
        hint: str = "",
        working: str = "",
        judge: Callable[[set[Hex]], str | bool] | None = None,
        points: float = 1,
    ) -> None:
        if not isinstance(picture, Picture):
            raise TypeError(f"picture must be a Picture of the board, not {short_repr(picture)}")
        if judge is not None and not callable(judge):
            raise TypeError(
                f"judge must be a function of the marked cells, not {short_repr(judge)}"
            )
        super().__init__(prompt, picture, hint, working, points=points)
        self.answer, self.judge = frozenset(read_cells(answer)), judge
        if hidden := self.answer - set(picture.drawn_cells):
            raise ValueError(f"the answer holds {min(hidden)}, which the picture does not show")
        if judge and (complaint := self._complaint(judge, set(self.answer))):
            raise ValueError(f"the judge turns down the question's own answer: {complaint}")

    @property
    def form(self) -> str:
        return "cells, such as (1, 0) (2, -1)"

    def _mark(self, given: Any) -> Result:
        cells = read_cells(given)
        text = " ".join(map(_cell_text, sorted(cells)))
        missing, extra = tuple(sorted(self.answer - cells)), tuple(sorted(cells - self.answer))
        if self.judge:
            # The question's own answer is only an example, so nothing is missing or extra.
            missing = extra = ()
            message = mistake = self._complaint(self.judge, cells)
        else:
            message, mistake = self._diagnose(len(cells), len(missing), len(extra))
        if not message:
            picture = style.compare(self.picture, cells, cells)
            return Result(True, self.working, text, picture=picture)
        picture = style.picked(self.picture, cells & set(self.picture.drawn_cells))
        return Result(False, message, text, missing, extra, picture=picture, mistake=mistake)

    def _diagnose(self, marked: int, missing: int, extra: int) -> tuple[str, str]:
        """Return a message that counts the right cells without naming any, and the mistake."""
        if not missing and not extra:
            return "", ""
        if marked > 2 * len(self.answer):  # A count would say which half of the board to look in.
            return "That is far too many cells.", "Too many cells are marked."
        if not extra:
            message = f"{count_of(marked, 'cell')} right so far, and more to find."
            return message, "Some cells are left out."
        right = marked - extra
        message = f"{right or 'None'} of your {marked} cells {'is' if right < 2 else 'are'} right."
        if missing:
            return "That is not a right cell." if marked == 1 else message, ""
        return f"{message} Nothing is missing.", "Too many cells are marked."

    def _complaint(self, judge: Callable[[set[Hex]], str | bool], cells: set[Hex]) -> str:
        """Return what the judge finds wrong with the cells, or ""."""
        if outside := cells - set(self.picture.drawn_cells):
            return f"{_cell_text(min(outside))} is not on the board."
        if self.answer and not cells:
            return "No cell is marked."
        said: Any = judge(set(cells))
        match said.item() if hasattr(said, "item") else said:  # NumPy has a bool of its own.
            case bool(right):
                return "" if right else "Have another look."
            case str(complaint):
                return complaint
        raise TypeError(f'a judge must return what is wrong, or "", not {short_repr(said)}')


class ShortAnswer(QuizQuestion):
    """A question whose answer is a number, a few numbers such as a cell, or a word.

    Numbers may be out by `tolerance`. `mistakes` maps likely wrong answers to advice. A cell that
    is given is picked out in the picture, unless that is only a `legend`.

    >>> question = ShortAnswer("Where is the third step from (0, 0) along -r?", (0, -3))
    >>> question.check("r = -3, q = 0").passed, question.check("0, 3")
    (True, Not yet. The first number is right, but not the second.)
    """

    def __init__(
        self,
        prompt: str,
        answer: float | str | tuple[float, ...],
        picture: Picture | None = None,
        *,
        hint: str = "",
        working: str = "",
        tolerance: float = 0,
        mistakes: Mapping[Any, str] | None = None,
        legend: bool = False,
        points: float = 1,
    ) -> None:
        super().__init__(prompt, picture, hint, working, mistakes, points=points)
        if hasattr(answer, "__next__"):  # It is needed more than once.
            answer = tuple(cast(Iterator[float], answer))
        if isinstance(answer, bool):
            answer = "yes" if answer else "no"
        self.answer = answer
        self._tolerance = _exact_numbers(real_number("tolerance", tolerance, 0))[0]
        self._legend = flag("legend", legend)
        self._wanted = _word(answer) if isinstance(self.answer, str) else _exact_numbers(answer)
        self._expected = _expected_form(
            str(prompt), () if isinstance(self._wanted, str) else answer
        )
        self.guesses = 2 if self._wanted in ("yes", "no") else None
        self._advice = {}
        for wrong, advice in self.mistakes.items():
            with self._explaining_unreadable(wrong):
                self._advice[self._read(wrong)[0]] = advice

    @property
    def form(self) -> str:
        if isinstance(self._wanted, str):
            return "yes or no" if self._wanted in ("yes", "no") else "a word"
        size = len(self._wanted)
        example = ", ".join(islice(cycle(["4", "-1", "7"]), size))
        return "one number" if size == 1 else f"{size} numbers, such as {example}"

    def recheck(self, stored: str) -> Result:
        if isinstance(self._wanted, str):
            return self.check(stored)
        with self._explaining_unreadable(stored):  # A point that was stored is a decimal point.
            numbers = read_numbers(stored, replace(self._expected, marks=Marks()))
        return self.check(
            _numbers_text(tuple(each.value() for each in numbers), self._expected.marks)
        )

    def _mark(self, given: Any) -> Result:
        value, text, understood = self._read(given)
        passed = self._same(value, self._wanted)
        message, mistake = (self.working, "") if passed else self._diagnose(value, text)
        picture = self._picture_with(value, passed)
        return Result(
            passed, message, text, picture=picture, understood=understood, mistake=mistake
        )

    def _read(self, given: Any) -> tuple[str | Numbers, str, str]:
        """Return the answer's value, the text to store, and how it was understood."""
        if isinstance(self._wanted, str):
            word = _word(given)
            if not word or (self._wanted in ("yes", "no") and word not in ("yes", "no")):
                raise Unreadable
            return word, word, word
        typed = read_numbers(given, self._expected) if isinstance(given, str) else []
        numbers = tuple(each.value() for each in typed) or _exact_numbers(given)
        if len(numbers) != len(self._wanted):
            raise Unreadable
        text = understood = _numbers_text(numbers, self._expected.marks)
        if not all(each.is_numeral for each in typed):
            spelled = ", ".join(each.text for each in typed)
            understood = f"{spelled if len(typed) == 1 else f'({spelled})'} = {text}"
        # What is marked is what is stored, so that it will mark the same when it is read again.
        return tuple(map(Fraction, text.strip("()").split(", "))), text, understood

    def _same(self, given: str | Numbers, wanted: str | Numbers) -> bool:
        if isinstance(given, str) or isinstance(wanted, str):
            return given == wanted
        return all(map(self._close, given, wanted))

    def _close(self, given: Fraction, wanted: Fraction) -> bool:
        # A float has only so many digits; but a whole number is exact.
        noise = _SLACK + (0 if wanted.denominator == 1 else abs(wanted) / 10**14)
        if abs(given - wanted) <= self._tolerance + noise:
            return True
        # √3/2 is right where the teacher wrote 0.866.
        places = next((n for n in range(10) if round(wanted, n) == wanted), 0)
        rounded = places >= 3 and abs(wanted) * 10**places >= 100
        return rounded and round(given, 9) != given and round(given, places) == wanted

    def _diagnose(self, value: str | Numbers, text: str) -> tuple[str, str]:
        """Return the message for a wrong answer, and the mistake in it if that is a known one."""
        wanted = self._wanted
        for wrong, advice in self._advice.items():
            if advice and self._same(value, wrong):
                return advice, advice
        if isinstance(value, str) or isinstance(wanted, str):
            return "Have another look.", ""
        if len(wanted) == 1:
            return f"{text} is too {'small' if value < wanted else 'large'}.", ""
        if self._same(tuple(sorted(value)), tuple(sorted(wanted))):
            message = "Those are the right numbers, in the wrong order."
            return message, "The right numbers, in the wrong order."
        right = list(map(self._close, value, wanted))
        if not any(right) or len(right) > len(_ORDINALS):
            return f"It is not {text}.", ""
        good, bad = (_ORDINALS[right.index(state)] for state in (True, False))
        return f"The {good} number is right, but not the {bad}.", ""

    def _picture_with(self, value: str | Numbers, passed: bool) -> Picture | None:
        """Return the picture, with the cell that was named ticked or crossed."""
        if self.picture is None or self._legend or not isinstance(self.answer, Hex):
            return self.picture
        named = [cell for cell in self.picture.drawn_cells if tuple(map(Fraction, cell)) == value]
        return style.compare(self.picture, named, named if passed else [])


def _exact_numbers(given: Any) -> Numbers:
    """Turn a number from code, or several, into fractions. A float is taken as it prints."""
    if isinstance(given, Set | Mapping | bytes):
        raise TypeError(f"an answer must be a number, or numbers in order, not {short_repr(given)}")
    if isinstance(given, Real) or not isinstance(given, Iterable):
        given = [given]
    numbers = []
    for number in islice(given, _MOST_NUMBERS):
        near = real_number("an answer", number)
        numbers.append(Fraction(int(number) if isinstance(number, Integral) else repr(near)))
    return tuple(numbers)


def _expected_form(prompt: str, answer: Any) -> Expected:
    """Work out how to read what is typed, from a question's prompt and answer."""
    prompt, wanted = prompt.casefold(), _exact_numbers(answer)
    parts = answer if isinstance(answer, Iterable) else [answer]
    whole = all(isinstance(part, Integral) for part in parts)
    # 13.800 and 1,261 can be read in two ways. A mark has its usual meaning where that suits the
    # size of the answer, and otherwise the student is asked.
    if any(abs(number) >= 1000 for number in wanted):
        marks = Marks(decimal="", thousands=",")
    else:
        marks = Marks(decimal="." if whole else ".,")
    listed = [tuple(re.split(r", ?", each)) for each in re.findall(r"\(([a-z, ]+)\)", prompt)]
    # A prompt names the form that it wants last.
    named = [names for names in listed if len(set(names)) == len(wanted)][-1:]
    usual = [names for names in _USUAL_NAMES if len(names) == len(wanted)]
    return Expected(
        len(wanted),
        marks,
        whole,
        names=usual[:1] if isinstance(answer, Hex) else named or usual,
        words={"answer", *re.findall(r"[^\W\d]+", prompt)},
        units=units_in(prompt, whole),
    )


def _numbers_text(numbers: Numbers, marks: Marks) -> str:
    """Write text that reads back as the same numbers, to ten decimal places or better."""
    text = ", ".join(_number_text(number, marks) for number in numbers)
    return text if len(numbers) == 1 else f"({text})"


def _number_text(number: Fraction, marks: Marks) -> str:
    if number.denominator == 1 and abs(number.numerator) < 10**12:  # Most are, and it is quicker.
        return str(number.numerator)
    text = f"{float(number):z.12g}"
    if abs(Fraction(text) - number) > _SLACK / 20:
        whole, decimals = divmod(round(abs(number) * 10**10), 10**10)
        text = f"{'-' if number < 0 else ''}{whole}.{decimals:010}".rstrip("0").rstrip(".")
    doubtful = "." not in marks.decimal and re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text)
    return text + "0" if doubtful else text


class Formula(QuizQuestion):
    """A question whose answer is a formula. Any that is equal to `answer` is right.

    `letters` are those that the student may use; by default, those in `answer`. Each stands for
    any number, unless it is among those that are `positive` or `whole`.

    >>> question = Formula("How many cells are in ring $n$?", "6n")
    >>> [question.check(text).passed for text in ("6*n", "6 n", "2(n + 2n)", "n + 6")]
    [True, True, True, False]
    """

    def __init__(
        self,
        prompt: str,
        answer: str,
        picture: Picture | None = None,
        *,
        hint: str = "",
        working: str = "",
        mistakes: Mapping[str, str] | None = None,
        letters: str | None = None,
        positive: str = "",
        whole: str = "",
        points: float = 1,
    ) -> None:
        super().__init__(prompt, picture, hint, working, mistakes, points=points)
        if not isinstance(answer, str):
            raise TypeError(
                f'answer must be a formula in quotes, such as "6n", not {short_repr(answer)}'
            )
        self.answer = answer
        self._letters = _formula_letters(answer, letters, positive, whole)
        self._wanted = self._key_values(answer)
        self._advice = [(self._key_values(text), advice) for text, advice in self.mistakes.items()]

    @property
    def form(self) -> str:
        *most, last = list(self._letters.names)
        return f"a formula in {', '.join(most)} and {last}" if most else f"a formula in {last}"

    def _mark(self, given: Any) -> Result:
        if isinstance(given, bool) or not isinstance(given, str | Real):
            raise TypeError(f"the answer should be {self.form} in quotes, not {short_repr(given)}")
        formula = read_formula(str(given), self._letters.names)
        values = values_of(str(given), self._letters)
        point = difference(values, self._wanted, self._letters) or {}
        passed = not point
        known = (
            advice for wrong, advice in self._advice if not difference(values, wrong, self._letters)
        )
        mistake = "" if passed else next(known, "")
        general = f"Try it with {', '.join(f'{name} = {point[name]}' for name in point)}."
        message = self.working if passed else mistake or general
        text = " ".join(plain(str(given)).split())
        return Result(
            passed, message, text, picture=self.picture, understood=formula.text, mistake=mistake
        )

    def _key_values(self, text: str) -> Values:
        with self._explaining_unreadable(text):
            values = values_of(str(text), self._letters)
        if sum(isinstance(value, Fraction) for value in values) < _FEWEST_VALUES:
            raise ValueError(f"{short_repr(text)} is undefined for too many values to be checked")
        return values


def _formula_letters(answer: str, letters: str | None, positive: str, whole: str) -> Letters:
    """Check the letters that a teacher gave for a formula."""
    names = set(letters_in(answer))
    if letters is not None:
        # R must never be read as r in a key that has both.
        both_cases = {name for name in names if name.swapcase() in names - {name}}
        names = both_cases.union(filter(str.isalpha, "".join(letters)))
    if not names:
        raise ValueError(f"{short_repr(answer)} has no letter; use a ShortAnswer, or give letters")
    for keyword, given in ("positive", positive), ("whole", whole):
        check_kind(keyword, given, str, 'some letters in quotes, such as "n"')
        if unknown := set(filter(str.isalpha, given)) - names:
            raise ValueError(
                f"{keyword} holds {min(unknown)}, which is not a letter of the formula"
            )
    return Letters("".join(sorted(names)), positive, whole)


class MultipleChoice(QuizQuestion):
    """A question with two to eight `options`, shown in the order given.

    `answer` is the right option, or a set or list of them for "choose all that apply".
    `mistakes` maps wrong options to advice. `options` then holds each one's text by its label.

    >>> question = MultipleChoice("How many corners has a cell?", 6, [4, 6, 8])
    >>> question.check("b").passed, question.check(8).passed
    (True, False)
    """

    def __init__(
        self,
        prompt: str,
        answer: Any,
        options: Iterable[Any],
        picture: Picture | None = None,
        *,
        hint: str = "",
        working: str = "",
        mistakes: Mapping[Any, str] | None = None,
        points: float = 1,
    ) -> None:
        super().__init__(prompt, picture, hint, working, mistakes, points=points)
        self.answer, self.several = answer, isinstance(answer, Set | list)
        self.options = _labeled(options)
        self.guesses = 2 ** len(self.options) - 1 if self.several else len(self.options)
        self._wanted = {
            self._label_of_option(option) for option in (answer if self.several else [answer])
        }
        if not self._wanted:
            raise ValueError('answer must hold at least one option; add "None of these"')
        self._advice = {
            self._label_of_option(wrong): advice for wrong, advice in self.mistakes.items()
        }

    @property
    def form(self) -> str:
        return f"{'any' if self.several else 'one'} of {', '.join(self.options)}"

    def chosen(self, given: Any) -> list[str]:
        """Return the labels of the options that an answer names, by their text or their labels."""
        if isinstance(given, Set | list):
            parts = list(given)
        elif isinstance(given, str) and self._find_label(given) is None:
            separator = (
                re.escape(_OPTION_SEPARATOR)
                if _OPTION_SEPARATOR in given
                else r"(?:[,;\s]|\band\b)+"
            )
            parts = re.split(separator, given.strip())
        else:
            parts = [given]
        labels = set(map(self._find_label, parts))
        if not labels or None in labels or (len(labels) > 1 and not self.several):
            raise Unreadable
        return [label for label in self.options if label in labels]

    def _mark(self, given: Any) -> Result:
        labels = self.chosen(given)
        passed = set(labels) == self._wanted
        known = (self._advice[label] for label in labels if label in self._advice)
        mistake = "" if passed else next(known, "")
        message = self.working if passed else mistake or "Have another look."
        text = _OPTION_SEPARATOR.join(self.options[label] for label in labels)
        understood = ", ".join(labels)
        return Result(
            passed, message, text, picture=self.picture, understood=understood, mistake=mistake
        )

    def _find_label(self, given: Any) -> str | None:
        """Find an option by its exact text, or else by similar text, or else by its label."""
        text, options = _option_text(given), self.options.items()
        bare = _normalized(text).strip("()")
        for matches in (
            # The results sheet puts an apostrophe before what looks like a formula.
            [label for label, option in options if text in (option, f"'{option}")],
            [label for label, option in options if _loose_text(option) == _loose_text(text) != ""],
            [label for label in self.options if label.casefold() == bare],
        ):
            if len(matches) == 1:
                return matches[0]
        return None

    def _label_of_option(self, option: Any) -> str:
        for label, text in self.options.items():
            if text == _option_text(option):
                return label
        raise ValueError(f"{short_repr(option)} is not one of the options")


def _labeled(options: Iterable[Any]) -> dict[str, str]:
    """Check the options, and return each one's text by its label."""
    if isinstance(options, str | Set) or not isinstance(options, Iterable):
        raise TypeError(f"options must be a list, not {short_repr(options)}")
    texts = list(map(_option_text, options))
    if not 2 <= len(texts) <= 8:
        raise ValueError(f"there must be 2 to 8 options, not {len(texts)}")
    for text in texts:
        if texts.count(text) > 1:
            raise ValueError(f"two options are both {short_repr(text)}")
        if not text or _OPTION_SEPARATOR in f" {text} ":
            raise ValueError(
                rf"an option must not be empty, nor hold a lone | (write \mid): {text!r}"
            )
    taken = set(map(_loose_text, texts))
    for run in _LABELS:
        labels = run.split()[: len(texts)]
        if taken.isdisjoint(map(_loose_text, labels)):
            return dict(zip(labels, texts, strict=True))
    raise ValueError("these options look too much like their labels; put a word before each")


def _option_text(option: Any) -> str:
    if isinstance(option, tuple):
        return f"({', '.join(map(str, option))})"
    return str(option).strip()


def _loose_text(text: str) -> str:
    """Return the text without its case, or the spaces and dollar signs round its parts."""
    return re.sub(r"(?<!\w) | (?!\w)", "", " ".join(plain(text).casefold().split()).strip("$"))


class OpenAnswer(QuizQuestion):
    """A question that is answered in words, which go to the teacher unmarked.

    `working` is a model answer. Only the answer key shows it.

    >>> OpenAnswer("Why do the three add up to 0?").check("They lie in a plane.")
    Unmarked. Your teacher will read it.
    """

    marked = False

    def __init__(
        self,
        prompt: str,
        picture: Picture | None = None,
        *,
        hint: str = "",
        working: str = "",
        points: float = 1,
    ) -> None:
        super().__init__(prompt, picture, hint, working, points=points)

    @property
    def form(self) -> str:
        return "a sentence or two"

    def _mark(self, given: Any) -> Result:
        if not isinstance(given, str):
            raise TypeError(f"the answer should be words in quotes, not {short_repr(given)}")
        if not visible(_check_length(given)).strip():
            raise Unreadable("Nothing was typed.")
        text = given.strip()
        return Result(False, "Your teacher will read it.", text, picture=self.picture, marked=False)


def check_points(points: float) -> float:
    """Check what a question is worth, and return it, as an int if it is whole."""
    number = real_number("points", points, 0)
    return int(number) if number.is_integer() else number


def read_cells(given: Any) -> set[Hex]:
    """Read an answer that is some cells, one cell, or their coordinates as text."""
    if isinstance(given, str):
        given = read_pairs(given)
    if not isinstance(given, Iterable):
        raise TypeError(f"the answer should be some cells, not {short_repr(given)}")
    items = list(given)
    one_cell = len(items) == 2 and all(isinstance(item, Real) for item in items)
    return set(map(as_hex, [items] if one_cell else items))


def _normalized(text: str) -> str:
    """Return words without their case, their spacing or the punctuation round them."""
    return " ".join(plain(_check_length(text)).casefold().split()).strip(".!'\" ")


def _word(given: Any) -> str:
    word = _normalized(unicodedata.normalize("NFKC", _normalized(str(given))))
    return _WORDS.get(word, word)


def _check_length(text: str) -> str:
    if len(text) > _LONGEST_ANSWER:
        raise Unreadable(f"That is too long: the limit is {_LONGEST_ANSWER:,} characters.")
    return text


def _cell_text(cell: Hex) -> str:
    return f"({cell.q}, {cell.r})"
