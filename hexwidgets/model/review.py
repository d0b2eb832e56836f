"""What a review says about one move."""

from bisect import bisect_right
from dataclasses import dataclass, field
from typing import Any

from hexwidgets._common.checks import check_kind, real_number

VERDICTS = "good", "inaccuracy", "mistake", "blunder"


@dataclass(frozen=True)
class MoveNote:
    """A review's judgement of one move.

    The first move is `number` 1. `better` is None if nothing better was found.

    `loss` is what the move gave away, and `value` how the game stood after it, both in the game's
    own measure. `threat` is the answer that punishes it, if there is one to show.
    `margin` is the least loss that could be told from luck, in a review by random playouts.
    """

    number: int
    played: Any
    better: Any
    verdict: str
    loss: float
    value: float
    threat: Any = None
    margin: float = field(default=0.0, repr=False)


def verdict_for(loss: float, limits: tuple[float, float, float]) -> str:
    """The verdict on a move that lost this much.

    `limits` are the least losses that make an inaccuracy, a mistake and a blunder.

    >>> verdict_for(0.25, (0.1, 0.2, 0.3))
    'mistake'
    """
    check_kind("limits", limits, tuple | list, "three losses")
    return VERDICTS[bisect_right(limits, real_number("loss", loss))]
