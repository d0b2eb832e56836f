"""`check_rules`: plays random games, and stops at the first sign of a slip in the rules."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple, cast

from hexwidgets._common.checks import short_repr, whole_number
from hexwidgets.drawing import Picture
from hexwidgets.engine.game import Game
from hexwidgets.engine.game_view import GameView
from hexwidgets.engine.gestures import out_of_reach
from hexwidgets.model.chance import Chance, choose_seed
from hexwidgets.model.notation import move_text, tokens
from hexwidgets.model.seats import has_secrets, seat_count, seen_by, turn_of
from hexwidgets.model.setup import Start, setup_for
from hexwidgets.model.state import State

_DEEPEST = 8


class BrokenRules(ValueError):
    """A fault in the rules. The message says how to mend it, and which moves lead to it."""


def check_rules(start: Start[Any] | Game, *, games: int = 5, moves: int = 60, seed: int = 0) -> str:
    """Play `games` random games of up to `moves` moves, and say what was checked.

    `start` is a state or a deal; or a `Game`, if it has a view of its own. Raises `ValueError` at
    the first slip, such as an `after` that changes its position, or a move that no input can make.
    """
    subject = _subject(start)
    whole_number("moves", moves, 1)
    chance = Chance(choose_seed(seed))
    played = 0
    ended = 0
    for number in range(whole_number("games", games, 1)):
        trial = _Trial(subject, number)
        if trial.play(moves, chance.stream(number)):
            ended += 1
        trial.replay()
        played += len(trial.texts)
    if not played:
        raise BrokenRules("The start has no legal moves, so the game is over before it begins.")
    report = f"No problems in {played} moves; {ended} of {games} random games came to an end."
    return report if subject.draw else f"{report} Nothing was drawn, as there is no draw method."


class _Subject(NamedTuple):
    """The game being checked. With `plain_input`, the default view has to make its moves."""

    deal: Callable[[int], State]
    draw: Callable[[Any], Picture] | None
    plain_input: bool


def _subject(start: Start[Any] | Game) -> _Subject:
    if isinstance(start, Game):
        game = start
        hooks = ("hotspots", "move_at", "click", "tools", "controls")
        plain = all(getattr(type(game.view), name) is getattr(GameView, name) for name in hooks)
        return _Subject(lambda _: game.state, game.view.picture, plain)
    if isinstance(start, type) and issubclass(start, State):
        raise TypeError(f"check_rules needs a position: write {start.__name__}(), with brackets")
    if not isinstance(start, State) and not callable(start):
        raise TypeError(f"check_rules needs a State, a deal or a Game, not {short_repr(start)}")
    deal = partial(_same_each_time, start)
    draws = type(deal(0)).draw is not State.draw
    return _Subject(deal, _draw if draws else None, draws)


def _same_each_time(start: Start[Any], seed: int) -> State:
    if isinstance(start, State):
        return start
    first, second = (setup_for(start, seed, None, 1).start for _ in range(2))
    if _contents(first) != _contents(second):
        raise BrokenRules(
            f"The seed {seed} dealt two different starts, so a save would not open. Use "
            "random.Random(seed) or hexwidgets.engine.Chance(seed), not the random module."
        )
    return cast(State, first)


def _draw(state: State) -> Picture:
    picture = Picture()
    state.draw(picture)
    return picture


class _Trial:
    """One random game, and then its replay from the moves' texts, as loading a save would do."""

    def __init__(self, subject: _Subject, seed: int) -> None:
        self.texts: list[str] = []
        self._positions = [subject.deal(seed)]
        self._subject = subject

    def play(self, limit: int, chance: Chance) -> bool:
        """Play up to `limit` random moves, and return whether the game ended."""
        while (legal := self._inspect(self._positions[-1])) and len(self.texts) < limit:
            index, chance = chance.below(len(legal))
            self._positions.append(self._step(self._positions[-1], legal[index]))
            self.texts.append(move_text(legal[index]))
        return not legal

    def replay(self) -> None:
        state, texts = self._positions[0], self.texts
        self.texts = []
        for text, expected in zip(texts, self._positions[1:], strict=True):
            with self._running(f"replaying the move {text}", state):
                state = state.after(state.read_move(text))
            self.texts.append(text)
            if state != expected:
                raise self._broken(
                    "A replay of the same moves gave another position. The rules must depend "
                    "only on the state: not on a global variable, the time or `random`."
                )

    def _inspect(self, state: State) -> Sequence[Any]:
        with self._running("legal_moves()", state):
            legal, again = state.legal_moves(), state.legal_moves()
        if not isinstance(legal, Sequence):
            raise self._broken(
                f"legal_moves() must return a list or tuple, not {type(legal).__name__}. "
                "For a set, return sorted(moves); when the game is over, return []."
            )
        self._check_texts(legal)
        if list(map(move_text, legal)) != list(map(move_text, again)):
            raise self._broken("legal_moves() gave two different lists for one position.")
        with self._running("over", state):
            if state.over:
                legal = ()
        self._check_shown(state, () if has_secrets(state) else legal)
        for seat in [*range(seat_count(state)), None] if has_secrets(state) else ():
            with self._running("seen_by()", state):
                seen = seen_by(state, seat)
                moves = seen.legal_moves() if legal and seat == turn_of(state) else ()
            if seat == turn_of(state) and set(map(move_text, moves)) != set(map(move_text, legal)):
                raise self._broken(f"seen_by({seat}) must keep that seat's own legal moves.")
            self._check_shown(seen, moves)
        return legal

    def _check_shown(self, state: State, moves: Sequence[Any]) -> None:
        """Check that a board can show this position, and make these moves there."""
        with self._running("describe()", state):
            state.describe()
        if self._subject.draw:
            with self._running("drawing", state):
                picture = self._subject.draw(state)
                picture.to_svg()
            if not picture.shapes and not self.texts:
                raise self._broken("draw() drew nothing. Add to the picture that it is given.")
            if self._subject.plain_input and (problem := out_of_reach(moves, picture)):
                raise self._broken(problem)

    def _check_texts(self, legal: Sequence[Any]) -> None:
        known: dict[tuple[int | str, ...], Any] = {}
        for move in legal:
            text = move_text(move)
            if " at 0x" in text:
                raise self._broken(
                    f"A {type(move).__name__} move has no text of its own. Give it a __str__."
                )
            with self._running(f"reading the move {short_repr(text)}"):
                other = known.setdefault(tuple(tokens(text)), move)
            if other is not move and other != move:
                raise self._broken(
                    f"The moves {short_repr(other)} and {short_repr(move)} both read as "
                    f"{short_repr(text)}, so a save could not tell them apart. "
                    "Case, brackets and commas do not count."
                )

    def _step(self, state: State, move: Any) -> State:
        call = f"after({short_repr(move)})"
        with self._running(call, state):
            after = state.after(move)
        if not isinstance(after, State):
            raise self._broken(f"{call} must return the next state, not {short_repr(after)}.")
        with self._running(call, state):
            again = state.after(move)
            same = after == again
        if not same and _contents(after) == _contents(again):
            raise self._broken(
                "Two positions with the same contents are not equal. "
                "Put @dataclass(frozen=True) above the class."
            )
        if not same:
            raise self._broken(
                f"{call} gave two different positions, so a replay would differ. For chance, "
                "keep a hexwidgets.engine.Chance in the state instead of using `random`."
            )
        if type(after) is not type(state):
            own, other = type(state).__name__, type(after).__name__
            raise self._broken(
                f"{call} returned a {other}, not a {own}, so play would go on by the rules of "
                f"another class. Return {own}(...), or dataclasses.replace(self, ...)."
            )
        return after

    @contextmanager
    def _running(self, what: str, state: State | None = None) -> Iterator[None]:
        """Run some of the author's code, which must neither raise nor change `state`."""
        before = _contents(state)
        try:
            yield
        except Exception as error:
            raise self._broken(f"{what} raised {type(error).__name__}: {error}") from error
        if _contents(state) != before:
            raise self._broken(
                f"{what} changed the position that it was called on, which breaks undo. Build a "
                "new state: write `self.cells | {cell}`, not `self.cells.add(cell)`."
            )

    def _broken(self, problem: str) -> BrokenRules:
        where = f"after the moves {'; '.join(self.texts)}" if self.texts else "at the start"
        return BrokenRules(f"{problem}\nThis happened {where}.")


def _contents(value: Any, depth: int = 0) -> Any:
    """A copy of all that a value holds, which later changes to it cannot reach."""
    if value is None or isinstance(value, int | str | bytes | frozenset):
        return value
    if isinstance(value, set):
        return frozenset(value)
    if depth > _DEEPEST or callable(value):
        return None
    if isinstance(value, Mapping):
        return {key: _contents(item, depth + 1) for key, item in value.items()}
    if isinstance(value, Sequence):
        return [_contents(item, depth + 1) for item in value]
    if hasattr(value, "tobytes"):
        return value.tobytes()
    if is_dataclass(value):
        names = [field.name for field in fields(value) if field.compare]
    elif hasattr(value, "__dict__"):
        kind = type(value)
        names = [n for n in vars(value) if not isinstance(getattr(kind, n, 0), cached_property)]
    else:
        return repr(value)
    return {name: _contents(getattr(value, name), depth + 1) for name in names}
