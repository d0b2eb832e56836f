"""The moves of a game, played and undone, and the positions between them."""

from typing import Any

from hexwidgets.model.notation import move_text
from hexwidgets.model.state import State

# A Vertex position grows with every move, so keeping all would take quadratic memory.
_CHECKPOINT = 128


class Timeline:
    """`moves[:played]` lead to the present position; the rest can be redone."""

    def __init__(self, start: State) -> None:
        self.moves: list[Any] = []
        self.texts: list[str] = []
        self.played = 0
        self._checkpoints = [start]
        self._recent: dict[int, State] = {}

    @property
    def state(self) -> State:
        return self.position(self.played)

    def play(self, move: Any) -> None:
        """Play a move or its text, dropping what was undone. A refused move changes nothing."""
        move = self.state.read_move(move)
        after, text = self.state.after(move), move_text(move)
        if not isinstance(after, State):
            raise TypeError(f"after() must return the next state, not {type(after).__name__}")
        del self.moves[self.played :], self.texts[self.played :]
        del self._checkpoints[self.played // _CHECKPOINT + 1 :]
        self._recent = {n: state for n, state in self._recent.items() if n <= self.played}
        self.moves.append(move)
        self.texts.append(text)
        self.played += 1
        self._remember(self.played, after)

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

    def _remember(self, count: int, state: State) -> None:
        if count == len(self._checkpoints) * _CHECKPOINT:
            self._checkpoints.append(state)
        self._recent[count] = state
        if len(self._recent) > _CHECKPOINT // 4:
            del self._recent[next(iter(self._recent))]
