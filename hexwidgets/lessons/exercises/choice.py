"""`MultipleChoice`: one option to choose, or all that apply."""

import re
from collections.abc import Iterable, Mapping, Set
from typing import Any

from hexwidgets._common.checks import short_repr
from hexwidgets.drawing import Picture
from hexwidgets.lessons.exercises.questions import QuizQuestion, folded
from hexwidgets.lessons.exercises.result import Result
from hexwidgets.reading import Unreadable, plain

# The first of these in which no label is also an option, as when the options are cells A and B.
_LABELS = "A B C D E F G H", "P Q R S T U V W", "i ii iii iv v vi vii viii"
_BETWEEN = " | "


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
    ) -> None:
        super().__init__(prompt, picture, hint, working, mistakes)
        self.answer, self.several = answer, isinstance(answer, Set | list)
        self.options = _labeled(options)
        self.guesses = 2 ** len(self.options) - 1 if self.several else len(self.options)
        self._wanted = {self._own(option) for option in (answer if self.several else [answer])}
        if not self._wanted:
            raise ValueError('answer must hold at least one option; add "None of these"')
        self._advice = {self._own(wrong): advice for wrong, advice in self.mistakes.items()}

    @property
    def form(self) -> str:
        return f"{'any' if self.several else 'one'} of {', '.join(self.options)}"

    def chosen(self, given: Any) -> list[str]:
        """The labels of the options that are named, by their text or their labels."""
        if isinstance(given, Set | list):
            parts = list(given)
        elif isinstance(given, str) and self._label(given) is None:
            separator = re.escape(_BETWEEN) if _BETWEEN in given else r"(?:[,;\s]|\band\b)+"
            parts = re.split(separator, given.strip())
        else:
            parts = [given]
        labels = set(map(self._label, parts))
        if not labels or None in labels or (len(labels) > 1 and not self.several):
            raise Unreadable
        return [label for label in self.options if label in labels]

    def _mark(self, given: Any) -> Result:
        labels = self.chosen(given)
        passed = set(labels) == self._wanted
        known = (self._advice[label] for label in labels if label in self._advice)
        mistake = "" if passed else next(known, "")
        message = self.working if passed else mistake or "Have another look."
        text = _BETWEEN.join(self.options[label] for label in labels)
        understood = ", ".join(labels)
        return Result(
            passed, message, text, picture=self.picture, understood=understood, mistake=mistake
        )

    def _label(self, given: Any) -> str | None:
        """The option with just this text; or else the only one like it; or else by its label."""
        text, options = _text(given), self.options.items()
        bare = folded(text).strip("()")
        for matches in (
            # The results sheet puts an apostrophe before what looks like a formula.
            [label for label, option in options if text in (option, f"'{option}")],
            [label for label, option in options if _loose(option) == _loose(text) != ""],
            [label for label in self.options if label.casefold() == bare],
        ):
            if len(matches) == 1:
                return matches[0]
        return None

    def _own(self, option: Any) -> str:
        for label, text in self.options.items():
            if text == _text(option):
                return label
        raise ValueError(f"{short_repr(option)} is not one of the options")


def _labeled(options: Iterable[Any]) -> dict[str, str]:
    if isinstance(options, str | Set) or not isinstance(options, Iterable):
        raise TypeError(f"options must be a list, not {short_repr(options)}")
    texts = list(map(_text, options))
    if not 2 <= len(texts) <= 8:
        raise ValueError(f"there must be 2 to 8 options, not {len(texts)}")
    for text in texts:
        if texts.count(text) > 1:
            raise ValueError(f"two options are both {short_repr(text)}")
        if not text or _BETWEEN in f" {text} ":
            raise ValueError(
                rf"an option must not be empty, nor hold a lone | (write \mid): {text!r}"
            )
    taken = set(map(_loose, texts))
    for run in _LABELS:
        labels = run.split()[: len(texts)]
        if taken.isdisjoint(map(_loose, labels)):
            return dict(zip(labels, texts, strict=True))
    raise ValueError("these options look too much like their labels; put a word before each")


def _text(option: Any) -> str:
    if isinstance(option, tuple):
        return f"({', '.join(map(str, option))})"
    return str(option).strip()


def _loose(text: str) -> str:
    """Without its case, or the spaces and dollar signs round its parts."""
    return re.sub(r"(?<!\w) | (?!\w)", "", " ".join(plain(text).casefold().split()).strip("$"))
