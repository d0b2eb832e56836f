"""How clicks and buttons make the moves of a game that has no view of its own.

The form of a move decides: a place is clicked, and a word is a button or a tool.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from functools import cached_property
from itertools import permutations
from numbers import Integral
from typing import Any, NamedTuple

from hexwidgets._common.checks import short_repr
from hexwidgets.drawing import Picture
from hexwidgets.model.errors import Refusal
from hexwidgets.model.notation import Place, as_place, read_cell

MOST_BUTTONS = 24
_LARGEST_SET = 4


class Gesture(NamedTuple):
    """The input that makes a move: places to click in turn, and a word that names the tool.

    With no places, the word is the label of a button.
    """

    word: str
    places: tuple[Place, ...]


def gestures_for(move: Any) -> list[Gesture]:
    """Each way to make a move: one, or for a set of places every order, or none.

    >>> gestures_for(("flag", (1, 0)))
    [Gesture(word='flag', places=(Hex(1, 0),))]
    """
    is_set = isinstance(move, frozenset)
    parts = move if is_set else _parts(move)
    words, places = [], []
    for part in parts:
        if (place := _place_in(part)) is not None:
            places.append(place)
        elif isinstance(part, Enum | str | Integral) and not is_set:
            words.append(part.name if isinstance(part, Enum) else str(part))
        else:
            return []
    word = " ".join(words).strip()
    if not (word or places) or (is_set and len(places) > _LARGEST_SET):
        return []
    if is_set:
        return [Gesture(word, order) for order in permutations(places)]
    return [Gesture(word, tuple(places))]


def usual_gesture(move: Any) -> Gesture | None:
    """The way to make a move that a board points out."""
    return next(iter(gestures_for(move)), None)


def with_places(move: Any, places: Sequence[Place]) -> Any:
    """The same kind of move, made somewhere else."""
    remaining = iter(places)

    def moved(part: Any) -> Any:
        if _place_in(part) is not None:
            return next(remaining)
        return tuple(map(moved, part)) if isinstance(part, tuple) else part

    return frozenset(places) if isinstance(move, frozenset) else moved(move)


def out_of_reach(moves: Sequence[Any], picture: Picture) -> str | None:
    """Why one of these moves cannot be made on a board that shows this picture; or None."""
    made: dict[Gesture, Any] = {}
    window = picture.bounds
    for move in moves:
        if not (gestures := gestures_for(move)):
            return (
                f"No click or button can make the move {short_repr(move)}. Make a move a cell, an "
                "Edge, a Corner, a word or a tuple of these; or check a Game that has a view of "
                "its own."
            )
        other = made.setdefault(gestures[0], move)
        if other != move:
            return f"No input can tell the moves {short_repr(other)} and {short_repr(move)} apart."
        for x, y in map(picture.layout.to_pixel, gestures[0].places):
            if not (window.left <= x <= window.right and window.top <= y <= window.bottom):
                return (
                    f"No click can make the move {short_repr(move)}: it lies outside what is drawn."
                )
    for on_board in True, False:
        if (count := len({word for word, at in made if bool(at) == on_board})) > MOST_BUTTONS:
            return (
                f"These moves need {count} buttons, and no input can make those after the first "
                f"{MOST_BUTTONS}. Use places for moves, or check a Game with a view of its own."
            )
    return None


def _place_in(part: Any) -> Place | None:
    """The place that part of a move names, either directly or as text such as "1,0"; or None."""
    if isinstance(part, str) and re.fullmatch(r"-?[0-9]{1,9}, ?-?[0-9]{1,9}", part):
        return read_cell(part)
    return as_place(part)


def _parts(move: Any) -> Iterator[Any]:
    if isinstance(move, tuple) and as_place(move) is None:
        for part in move:
            yield from _parts(part)
    else:
        yield move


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
    """Turns one board's clicks into moves, and remembers a move that is half made.

    `picked` holds the places chosen so far, and `tool` the word that a left click stands for.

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
        """The move along a path. If none is legal, one like it, for the rules to refuse."""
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
