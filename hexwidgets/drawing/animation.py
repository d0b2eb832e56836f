"""A picture that changes with time, and a few curves for shaping that time."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from hexwidgets.drawing.picture import Picture


@dataclass(frozen=True)
class Animation:
    """`frame(t)` draws what moves, for `t` from 0 to 1, over a `backdrop` that is sent once."""

    seconds: float
    frame: Callable[[float], Picture]
    backdrop: Picture | None = None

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
        """The same in reverse, and brisker, for undo."""
        return replace(self, seconds=self.seconds * 0.7, frame=lambda t: self.frame(1 - t))


def between(t: float, start: float, end: float) -> float:
    """How far `t` is from `start` to `end`, held within 0 to 1."""
    return min(max((t - start) / (end - start), 0), 1)


def smooth(t: float) -> float:
    """Start and stop gently."""
    return t * t * (3 - 2 * t)


def ease_out(t: float) -> float:
    """Start fast and stop gently."""
    return 1 - (1 - t) ** 3


def overshoot(t: float, spring: float = 2.6) -> float:
    """Pass 1 a little, and settle on it."""
    return 1 + (spring + 1) * (t - 1) ** 3 + spring * (t - 1) ** 2
