"""`Animation`, a picture that changes with time; its sounds; and easing functions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from hexwidgets.drawing.picture import Picture

CUES = "place", "turn", "ten", "blast", "drop", "miss", "clear", "undo"


@dataclass(frozen=True)
class Cue:
    """A sound to play when an animation's `t` reaches `at`.

    `name` is one of the `CUES`, and `pitch` is in steps of a pentatonic scale.
    """

    name: str
    at: float = 0
    pitch: int = 0

    def __post_init__(self) -> None:
        if self.name not in CUES:
            raise ValueError(f"{self.name!r} is not a cue; there are {', '.join(CUES)}")


@dataclass(frozen=True)
class Animation:
    """A picture that changes over `seconds`.

    `frame(t)` draws what moves, for `t` from 0 to 1, over a `backdrop` that is sent only once.
    """

    seconds: float
    frame: Callable[[float], Picture]
    backdrop: Picture | None = None
    cue: Cue | None = None

    def picture(self, t: float) -> Picture:
        """The backdrop and the frame as one picture."""
        frame = self.frame(t)
        if self.backdrop is None:
            return frame
        whole = Picture(
            frame.layout,
            background=self.backdrop.background,
            window=frame.window or self.backdrop.window,
        )
        return whole.add(self.backdrop).add(frame)

    def backward(self) -> "Animation":
        """This animation in reverse, quicker and without its sound."""
        return replace(
            self, seconds=self.seconds * 0.7, frame=lambda t: self.frame(1 - t), cue=None
        )


def rewound(animations: Sequence[Animation]) -> list[Animation]:
    """Turn the animations of a move into those of its undo."""
    backward = [animation.backward() for animation in reversed(animations)]
    return [replace(first, cue=Cue("undo")) for first in backward[:1]] + backward[1:]


def between(t: float, start: float, end: float) -> float:
    """How far `t` is from `start` to `end`, held within 0 to 1."""
    return min(max((t - start) / (end - start), 0), 1)


def smooth(t: float) -> float:
    """Ease `t` so that motion starts and stops gently."""
    return t * t * (3 - 2 * t)


def ease_out(t: float) -> float:
    """Ease `t` so that motion starts fast and stops gently."""
    return 1 - (1 - t) ** 3


def overshoot(t: float, spring: float = 2.6) -> float:
    """Ease `t` so that motion goes a little past its end, and comes back."""
    return 1 + (spring + 1) * (t - 1) ** 3 + spring * (t - 1) ** 2
