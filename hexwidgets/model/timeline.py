"""The moves of a game, played and undone, and the positions between them."""

import copy
from collections.abc import Sequence
from typing import Any, Self

from hexwidgets.model.errors import IllegalMove
from hexwidgets.model.events import Step
from hexwidgets.model.notation import move_text
from hexwidgets.model.seats import has_secrets, seen_by, turn_of
from hexwidgets.model.state import State

# A Vertex position grows with every move, so keeping all would take quadratic memory.
_CHECKPOINT = 128
_RECENT = 32


def work_out(before: State, move: Any) -> Step:
    """Put a move or its text through the rules."""
    try:
        move = before.read_move(move)
    except IllegalMove:
        if has_secrets(before) and not before.over:  # Give a reason that the mover may know.
            seen_by(before, turn_of(before)).read_move(move)
        raise
    after = before.after(move)
    if not isinstance(after, State):
        raise TypeError(f"after() must return the next state, not {type(after).__name__}")
    return Step(before, move, after)


class Timeline:
    """A game's moves, and the positions between them.

    `moves[:played]` lead to `state`, the present position; the rest can be redone.
    """

    def __init__(self, start: State) -> None:
        self.moves: list[Any] = []
        self.texts: list[str] = []
        self.played = 0
        self.state = start
        # Positions by their number of moves: one in every `_CHECKPOINT`, and the latest few.
        self.checkpoints = {0: start}
        self.recent: dict[int, State] = {}

    def add(self, step: Step) -> None:
        """Take a step from the present position, dropping what was undone."""
        text = move_text(step.move)
        if self.played < len(self.moves):
            del self.moves[self.played :], self.texts[self.played :]
            self.checkpoints = _up_to(self.played, self.checkpoints)
            self.recent = _up_to(self.played, self.recent)
        self.moves.append(step.move)
        self.texts.append(text)
        self.played, self.state = self.played + 1, step.after
        self._remember(self.played, step.after)

    @classmethod
    def fast_forwarded(cls, start: State, texts: Sequence[str]) -> Self:
        """A timeline that has played as many of these moves as the rules can take in one call.

        The last few are always left, since undo will want their positions.
        """
        timeline = cls(start)
        timeline.moves, timeline.state = _fast_forward(start, texts[:-_RECENT])
        timeline.texts = [move_text(move) for move in timeline.moves]
        timeline.played = len(timeline.moves)
        timeline.checkpoints[timeline.played] = timeline.state
        return timeline

    def seek(self, count: int) -> None:
        self.played, self.state = count, self.position(count)

    def step(self, number: int) -> Step:
        """The move with this number, from 0."""
        return Step(self.position(number), self.moves[number], self.position(number + 1))

    def position(self, count: int) -> State:
        """The position after `count` moves, replayed from a checkpoint if need be."""
        if count in self.recent:
            return self.recent[count]
        kept = self.checkpoints | self.recent
        known = max(number for number in kept if number <= count)
        state = kept[known]
        if count - known > _CHECKPOINT:
            skipped, state = _fast_forward(state, self.moves[known : count - _RECENT])
            known += len(skipped)
            self.checkpoints[known] = state
        for number in range(known, count):
            state = state.after(self.moves[number])
            self._remember(number + 1, state)
        return state

    def copy(self) -> Self:
        """An independent copy. Positions never change, so they are shared."""
        twin = copy.copy(self)
        twin.moves, twin.texts = self.moves.copy(), self.texts.copy()
        twin.checkpoints, twin.recent = self.checkpoints.copy(), self.recent.copy()
        return twin

    def _remember(self, count: int, state: State) -> None:
        if count % _CHECKPOINT == 0:
            self.checkpoints[count] = state
        self.recent[count] = state
        if len(self.recent) > _RECENT:
            del self.recent[next(iter(self.recent))]


def _fast_forward(state: State, moves: Sequence[Any]) -> tuple[list[Any], State]:
    """Play as many of these moves as the rules can in one call, and return them and the result.

    Rules offer that as `after_many`. A subclass does not inherit it, as its `after` may differ.
    """
    after_many = vars(type(state)).get("after_many")
    return after_many(state, moves) if after_many and moves else ([], state)


def _up_to(count: int, positions: dict[int, State]) -> dict[int, State]:
    return {number: state for number, state in positions.items() if number <= count}
