"""The moves of a game, played and undone, and the positions between them."""

import copy
from typing import Any, Self

from hexwidgets.model.events import Step
from hexwidgets.model.notation import move_text
from hexwidgets.model.state import State

# A Vertex position grows with every move, so keeping all would take quadratic memory.
_CHECKPOINT = 128


def work_out(before: State, move: Any) -> Step:
    """Put a move or its text through the rules."""
    move = before.read_move(move)
    after = before.after(move)
    if not isinstance(after, State):
        raise TypeError(f"after() must return the next state, not {type(after).__name__}")
    return Step(before, move, after)


class Timeline:
    """`moves[:played]` lead to `state`, the present position; the rest can be redone."""

    def __init__(self, start: State) -> None:
        self.moves: list[Any] = []
        self.texts: list[str] = []
        self.played = 0
        self.state = start
        self._checkpoints = [start]
        self._recent: dict[int, State] = {}

    def add(self, step: Step) -> None:
        """Take a step from the present position, dropping what was undone."""
        text = move_text(step.move)
        del self.moves[self.played :], self.texts[self.played :]
        del self._checkpoints[self.played // _CHECKPOINT + 1 :]
        self._recent = {n: state for n, state in self._recent.items() if n <= self.played}
        self.moves.append(step.move)
        self.texts.append(text)
        self.played, self.state = self.played + 1, step.after
        self._remember(self.played, step.after)

    def seek(self, count: int) -> None:
        self.played, self.state = count, self.position(count)

    def step(self, number: int) -> Step:
        """The move with this number, from 0."""
        return Step(self.position(number), self.moves[number], self.position(number + 1))

    def position(self, count: int) -> State:
        """The position after `count` moves, replayed from a checkpoint if need be."""
        if count in self._recent:
            return self._recent[count]
        known = count
        while known % _CHECKPOINT and known not in self._recent:
            known -= 1
        state = (
            self._recent[known] if known % _CHECKPOINT else self._checkpoints[known // _CHECKPOINT]
        )
        for number in range(known, count):
            state = state.after(self.moves[number])
            self._remember(number + 1, state)
        return state

    def copy(self) -> Self:
        """One that can go its own way. Positions never change, so they are shared."""
        twin = copy.copy(self)
        twin.moves, twin.texts = self.moves.copy(), self.texts.copy()
        twin._checkpoints, twin._recent = self._checkpoints.copy(), self._recent.copy()
        return twin

    def _remember(self, count: int, state: State) -> None:
        if count == len(self._checkpoints) * _CHECKPOINT:
            self._checkpoints.append(state)
        self._recent[count] = state
        if len(self._recent) > _CHECKPOINT // 4:
            del self._recent[next(iter(self._recent))]
