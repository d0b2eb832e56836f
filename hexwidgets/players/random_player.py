"""A player that moves at random."""

import random
from typing import Any

from hexwidgets.model.chance import choose_seed
from hexwidgets.model.state import State
from hexwidgets.players.positions import visible_position


class Random:
    """A player that picks any legal move. Two with the same `seed` make the same choices."""

    def __init__(self, seed: int | None = None) -> None:
        self.seed = seed
        self._rng = random.Random(None if seed is None else choose_seed(seed))

    def __call__(self, state: State) -> Any:
        state, _ = visible_position(state)
        return self._rng.choice(state.legal_moves())

    def __repr__(self) -> str:
        return f"Random(seed={self.seed})"
