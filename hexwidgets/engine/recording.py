"""A game's moves as an animated GIF, from the same pictures as the live board."""

import math
from collections.abc import Iterable, Iterator

from hexwidgets.drawing.gif import MOST_FRAMES, GifFrame, looping_gif
from hexwidgets.engine.game_view import GameView
from hexwidgets.model.events import Step
from hexwidgets.model.state import State

_LONG_GAME = 10
_FRAME, _REST, _ENDS = 40, 300, 1500  # Milliseconds


def record_gif(
    view: GameView, start: State, steps: Iterable[Step], count: int, width: int
) -> bytes:
    """The bytes of a looping GIF of `count` steps."""
    return looping_gif(replay_frames(view, start, steps, count), width)


def replay_frames(
    view: GameView, start: State, steps: Iterable[Step], count: int
) -> Iterator[GifFrame]:
    """The frames of a game. To fit `MOST_FRAMES`, it drops animation first, and then positions."""
    from tqdm.auto import tqdm

    first = view.picture(view.as_shown(start))
    yield GifFrame(first, first.bounds, _ENDS)
    steps = tqdm(steps, "Recording", count, leave=False, unit="move", disable=count < _LONG_GAME)
    spare = MOST_FRAMES // max(count, 1) - 1
    stride = math.ceil(count / MOST_FRAMES)
    for number, step in enumerate(steps, 1):
        if (count - number) % stride:
            continue
        before, after = view.as_shown(step.before), view.as_shown(step.after)
        still = view.picture(after)
        animations = view.animate(before, step.move, after) if spare > 1 else ()
        wanted = sum(animation.seconds for animation in animations) * 1000 / _FRAME
        for animation in animations:
            shots = int(animation.seconds * 1000 / _FRAME * min(spare / (wanted or 1), 1))
            for shot in range(shots):
                picture = animation.picture((shot + 1) / (shots + 1))
                yield GifFrame(picture, picture.window or still.bounds, _FRAME)
        rest = _REST if spare > 1 else 2 * _FRAME
        yield GifFrame(still, still.bounds, _ENDS if number == count else rest)
