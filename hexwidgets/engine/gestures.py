"""How clicks and buttons make the moves of a game that has no view of its own.

The form of a move decides: a place is clicked, and a word is a button or a tool.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from enum import Enum
from functools import cached_property
from itertools import chain, permutations
from numbers import Integral
from operator import itemgetter
from typing import Any, NamedTuple

from hexwidgets._common.checks import short_repr
from hexwidgets.drawing import Picture
from hexwidgets.grid import Hex
from hexwidgets.model.errors import Refusal
from hexwidgets.model.notation import Place, as_place, read_cell

MOST_BUTTONS = 24
_LARGEST_SET = 4
MORE = ""  # No word is empty.

Words = tuple[str, ...]
Path = tuple[Place, ...]


class Gesture(NamedTuple):
    """The input that makes a move: words to choose, and then places to click, each in turn.

    With places, the words name a tool. With none, the last word plays the move.
    """

    words: Words
    places: Path


def gestures_for(move: Any) -> list[Gesture]:
    """Each way to make a move: one, or for a set of places every order, or none.

    >>> gestures_for(("flag", (1, 0)))
    [Gesture(words=('flag',), places=(Hex(1, 0),))]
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
    phrase = tuple(filter(None, map(str.strip, words)))
    if not (phrase or places) or (is_set and len(places) > _LARGEST_SET):
        return []
    if is_set:
        return [Gesture(phrase, order) for order in permutations(places)]
    return [Gesture(phrase, tuple(places))]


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
        phrases = {words for words, places in made if bool(places) == on_board}
        buttons = {
            (words[:depth], button)
            for words in phrases
            for depth in range(len(words) or 1)
            for button in next_words([words], words[:depth])
        }
        count = max(Counter(said for said, _ in buttons).values(), default=0)
        if count > MOST_BUTTONS:
            return (
                f"These moves need {count} buttons at once, and there is room for {MOST_BUTTONS}. "
                "Use places or several words for a move, or check a Game with a view of its own."
            )
    return None


def next_words(phrases: Iterable[Words], said: Words) -> list[Words]:
    """The ways to go on from `said` by one word. Those that need still more end in `MORE`.

    >>> next_words([("buy", "ore", "2"), ("buy", "ore", "3"), ("buy", "wood"), ("pass",)], ("buy",))
    [('buy', 'ore', ''), ('buy', 'wood')]
    """
    length = len(said) + 1
    longer = (words for words in phrases if not said or words[: length - 1] == said != words)
    steps = (words if len(words) <= length else (*words[:length], MORE) for words in longer)
    return list(dict.fromkeys(steps))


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


# A left click never does these unless that tool is chosen.
_SIDE_WORDS = "flag", "mark"


class Choices:
    """The legal moves of one position, by gesture. A move that is `keyed` counts as one word.

    Most moves were legal in the `previous` position too, so their gestures are taken from there.
    """

    def __init__(
        self, moves: Sequence[Any], keyed: Collection[str], previous: "Choices | None" = None
    ) -> None:
        self.moves: dict[Gesture, Any] = {}
        self.gestures: dict[Any, list[Gesture]] = {}
        known = previous.gestures if previous else {}
        for move in moves:
            try:
                gestures = self.gestures[move] = known.get(move) or _keyed_gestures(move, keyed)
            except TypeError:  # It cannot be hashed.
                gestures = _keyed_gestures(move, keyed)
            for gesture in gestures:
                self.moves.setdefault(gesture, move)
        self.buttons = [words for words, places in self.moves if not places]
        tools = dict.fromkeys(words for words, places in self.moves if places)
        self.tools = sorted(tools, key=_is_side_tool)

    @cached_property
    def words_at(self) -> dict[Path, tuple[Words, ...]]:
        """For each complete path, the words that it can be played with."""
        if len(self.tools) == 1:
            return dict.fromkeys(filter(None, map(itemgetter(1), self.moves)), (self.tools[0],))
        found: dict[Path, tuple[Words, ...]] = {}
        for words, places in self.moves:
            if places:
                found[places] = (*found.get(places, ()), words)
        return found

    @cached_property
    def words_on_cells(self) -> dict[Hex, tuple[Words, ...]] | None:
        """The same by cell, if every path is one cell; otherwise None."""
        places: list[Any] = list(chain.from_iterable(self.words_at))
        if len(places) > len(self.words_at) or set(map(type, places)) - {Hex}:
            return None
        return dict(zip(places, self.words_at.values(), strict=True))

    @cached_property
    def _following(self) -> dict[Path, dict[Place, None]]:
        found: dict[Path, dict[Place, None]] = {}
        for path in self.words_at:
            for length, place in enumerate(path):
                found.setdefault(path[:length], {})[place] = None
        return found

    def after(self, path: Path) -> list[Place]:
        """The places that can be clicked next."""
        if path and self.words_on_cells is not None:
            return []
        return list(self._following.get(path, ()))


class Picker:
    """Turns one board's clicks into moves, and remembers a move that is half made.

    `picked` holds the places chosen so far, and `said` the words.
    """

    def __init__(self, legal_moves: Callable[[], Sequence[Any]], keyed: Collection[str]) -> None:
        self._legal_moves, self._keyed = legal_moves, keyed
        self._uses_tools = False
        self._previous: Choices | None = None
        self.reset(fully=True)

    def reset(self, fully: bool) -> None:
        """Start on a new position. Unless `fully`, the tool is kept, and no button moves about."""
        self.forget_choices()
        self.put_back()
        if fully:
            self._tool: Words = ()
            self._first_words: list[Words] = [(word,) for word in self._keyed]

    def forget_choices(self) -> None:
        self._choices: Choices | None = None

    def put_back(self) -> None:
        """Drop the move that is half made."""
        self.picked: Path = ()
        self.said: Words = ()

    @property
    def choices(self) -> Choices:
        choices = self._choices
        if choices is None:
            choices = self._choices = Choices(self._legal_moves(), self._keyed, self._previous)
            self._previous = choices
            present = next_words(choices.buttons, ())
            known = list(dict.fromkeys(self._first_words + present))
            self._first_words = known if len(known) <= MOST_BUTTONS else present
            self._uses_tools |= any(map(_is_side_tool, choices.tools)) or (
                max(map(len, choices.words_at.values()), default=0) > 1
            )
        return choices

    @property
    def tools(self) -> list[Words]:
        """The tools of the legal moves; none in a game where the places settle every move."""
        tools = self.choices.tools
        return tools if self._uses_tools else []

    @property
    def tool(self) -> Words | None:
        """What a left click stands for: the chosen tool while it has a move, or else the first."""
        tools = self.tools
        return self._tool if self._tool in tools else next(iter(tools), None)

    def menu(self) -> tuple[Words, list[Words], list[Words]]:
        """The words settled so far, and the `next_words` of tools and of other moves."""
        said, buttons = self.said, self.choices.buttons
        while True:
            tools = next_words(self.tools, said)
            moves = next_words(buttons, said) if said else self._first_words
            moves = [w for w in moves if w not in tools or (w[-1] != MORE and w in buttons)]
            match tools + moves:
                case [(*words, last)] if last == MORE and (tools or buttons):  # No choice to make.
                    said = tuple(words)
                case _:
                    return said, tools[:MOST_BUTTONS], moves[:MOST_BUTTONS]

    def choose(self, words: Words) -> None:
        """Take up a tool, or go on to the words that follow these."""
        if words[-1:] == (MORE,):
            self.said = words[:-1]
            words = next((w for w in self.tools if w[: len(self.said)] == self.said), self._tool)
        self._tool = words

    def words_for(self, here: Sequence[Words]) -> tuple[Words | None, Words | None]:
        """What a left and a right click would play, along a path that has these words."""
        tool = self.tool
        if tool is None:
            return (here[0], here[0]) if here else (None, None)
        others = sorted((words for words in here if words != tool), key=_is_side_tool, reverse=True)
        return tool if tool in here else None, next(iter(others), None)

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
        on_left, on_right = self.words_for(self.choices.words_at.get(path, ()))
        words = on_right if button == "right" else on_left
        if words is not None:
            return moves[Gesture(words, path)]
        examples = [gesture for gesture in moves if len(gesture.places) == len(path)]
        if (tool := self.tool) is not None:
            examples = [each for each in examples if (each.words == tool) != (button == "right")]
        if examples:
            return with_places(moves[examples[0]], path)
        raise Refusal("That is not possible there." if self.tools else "No move starts there.")


def _keyed_gestures(move: Any, keyed: Collection[str]) -> list[Gesture]:
    return [
        Gesture((" ".join(words),) if not places and " ".join(words) in keyed else words, places)
        for words, places in gestures_for(move)
    ]


def _is_side_tool(words: Words) -> bool:
    return any(side in word.lower() for word in words for side in _SIDE_WORDS)
