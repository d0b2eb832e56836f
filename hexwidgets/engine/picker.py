"""`Picker`: turns one board's clicks into moves, and remembers what is half chosen."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from hexwidgets.engine.gestures import MOST_BUTTONS, Gesture, gestures_for, with_places
from hexwidgets.model.errors import Refusal
from hexwidgets.model.places import Place

Path = tuple[Place, ...]

# A left click never does these unless that tool is chosen.
_SIDE_WORDS = "flag", "mark"


class Choices:
    """The legal moves of one position, by gesture."""

    def __init__(self, moves: Sequence[Any]) -> None:
        self.moves: dict[Gesture, Any] = {}
        for move in moves:
            for gesture in gestures_for(move):
                self.moves.setdefault(gesture, move)
        self.buttons = [word for word, places in self.moves if not places]
        self.tools = list(dict.fromkeys(word for word, places in self.moves if places))

    @cached_property
    def words_at(self) -> dict[Path, list[str]]:
        """For each complete path, the words that it can be played with."""
        found: dict[Path, list[str]] = {}
        for word, places in self.moves:
            if places:
                found.setdefault(places, []).append(word)
        return found

    @cached_property
    def _following(self) -> dict[Path, dict[Place, None]]:
        found: dict[Path, dict[Place, None]] = {}
        for path in self.words_at:
            for length, place in enumerate(path):
                found.setdefault(path[:length], {})[place] = None
        return found

    def after(self, path: Path) -> list[Place]:
        """The places that can be clicked next."""
        return list(self._following.get(path, ()))


class Picker:
    """`picked` holds the places chosen so far, and `tool` the word that a left click stands for.

    `buttons` and `tools` keep the words of earlier positions, so that no button moves about.
    """

    def __init__(self, legal_moves: Callable[[], Sequence[Any]], buttons: Sequence[str]) -> None:
        self.picked: Path = ()
        self.tool: str | None = None
        self.buttons: list[str] = list(buttons)
        self.tools: list[str] = []
        self._legal_moves = legal_moves
        self._choices: Choices | None = None

    @property
    def choices(self) -> Choices:
        choices = self._choices
        if choices is None:
            choices = self._choices = Choices(self._legal_moves())
            self._learn_words(choices)
        return choices

    def forget_choices(self) -> None:
        self._choices = None

    def words_for(self, path: Path) -> tuple[str | None, str | None]:
        """What a left and a right click would play along this path."""
        words = self.choices.words_at.get(path, [])
        if not self.tools:
            return (words[0], words[0]) if words else (None, None)
        others = sorted((w for w in words if w != self.tool), key=_is_side_word, reverse=True)
        on_left = self.tool if self.tool in words else None
        return on_left, next(iter(others), None)

    def click(self, place: Place, button: str | None) -> Any:
        """The move that this click completes, legal or not; None if it only picks or drops."""
        choices, picked = self.choices, self.picked
        if button == "drag":
            self.picked = (place,) if choices.after((place,)) else ()
            return None
        if picked and button == "right" and not self.tools:
            self.picked = ()
            return None
        if picked and place not in choices.after(picked):
            if place == picked[-1]:  # Again: stop here if that is a move, or else let go.
                self.picked = ()
                return self._move(picked, button) if picked in choices.words_at else None
            if place in choices.after(()):
                picked = ()
        path = (*picked, place)
        if choices.after(path):
            self.picked = path
            return None
        return self._move(path, button)

    def _move(self, path: Path, button: str | None) -> Any:
        """The move along a path; if there is none, a likeness for the rules to refuse."""
        moves = self.choices.moves
        on_left, on_right = self.words_for(path)
        word = on_right if button == "right" else on_left
        if word is not None:
            return moves[Gesture(word, path)]
        examples = [gesture for gesture in moves if len(gesture.places) == len(path)]
        if self.tools:
            examples = [
                each for each in examples if (each.word == self.tool) != (button == "right")
            ]
        if examples:
            return with_places(moves[examples[0]], path)
        raise Refusal("That is not possible there." if self.tools else "No move starts there.")

    def _learn_words(self, choices: Choices) -> None:
        self.buttons = _merged(self.buttons, choices.buttons)
        words_matter = any(map(_is_side_word, choices.tools)) or any(
            len(words) > 1 for words in choices.words_at.values()
        )
        if self.tools or words_matter:
            self.tools = sorted(_merged(self.tools, choices.tools), key=_is_side_word)
            if self.tool not in self.tools:
                self.tool = self.tools[0]


def _merged(known: list[str], present: list[str]) -> list[str]:
    both = list(dict.fromkeys(known + present))
    return both if len(both) <= MOST_BUTTONS else present[:MOST_BUTTONS]


def _is_side_word(word: str) -> bool:
    return any(side in word.lower() for side in _SIDE_WORDS)
