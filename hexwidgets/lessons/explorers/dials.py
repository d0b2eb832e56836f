"""`Dial`: an argument of an explored function, and the control that sets it."""

import math
from collections.abc import Callable, Sequence
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

from hexwidgets._common.checks import real_number, short_repr
from hexwidgets.widget import Choice, Control, Slider

MOST_VALUES = 10_001
_TOUR_FRAMES = 60


class Dial:
    """Numbers from `(low, high)`, `(low, high, step)` or a range; or the options in a list.

    It starts at the function's `default` if that is among them. Otherwise numbers start in the
    middle, and a list at its first.

    >>> Dial("t", (0, 1, 0.25), None).values
    [0.0, 0.25, 0.5, 0.75, 1.0]
    """

    def __init__(self, name: str, values: Any, default: Any) -> None:
        self.name, self._step = name, None
        self.values: list[Any]
        if isinstance(values, range) and values:
            values = values[0], values[-1], values.step
        if _are_limits(values):
            self.values, self._step = _numbers(name, *values)
            self.first = self.values[(len(self.values) - 1) // 2]
        elif isinstance(values, list | tuple) and values:
            self.values, self.first = list(values), values[0]
            if len(set(map(_label, values))) < len(values):
                raise ValueError(f"the options for {name} must look different from each other")
        else:
            raise TypeError(
                f"the slider {name} needs (low, high), (low, high, step) or a list of options, "
                f"not {short_repr(values)}"
            )
        if default in self.values:
            self.first = self.values[self.values.index(default)]

    @property
    def tour(self) -> Sequence[Any]:
        """The values for a recording: all, or some that are evenly spread from first to last."""
        last = len(self.values) - 1
        gaps = min(len(self.values) - 1, _TOUR_FRAMES)
        return [self.values[round(last * frame / (gaps or 1))] for frame in range(gaps + 1)]

    def check(self, name: str, value: Any) -> Any:
        """Any number within the limits, so that a recording may be finer than the slider."""
        if value in self.values:
            return value
        if self._step is None or isinstance(self.values[0], int):
            raise ValueError(
                f"{name} must be one of {short_repr(self.values)}, not {short_repr(value)}"
            )
        return real_number(name, value, self.values[0], self.values[-1])

    def control(self, action: Callable[[Any], object], value: Any) -> Control:
        if self._step is not None:
            # With steps of one, the slider's own number is the value.
            low = self.values[0] if self._step == 1 and isinstance(self.values[0], int) else 0
            return Slider(
                self.name,
                lambda number: action(self.values[number - low]),
                low + self.values.index(value),
                low,
                low + len(self.values) - 1,
                readings=list(map(_label, self.values)),
            )
        options = {_label(option): option for option in self.values}
        return Choice(self.name, lambda text: action(options[text]), list(options), _label(value))


def _are_limits(values: Any) -> bool:
    return (
        isinstance(values, tuple)
        and len(values) in (2, 3)
        and all(isinstance(value, Real) and not isinstance(value, bool) for value in values)
    )


def _numbers(name: str, *limits: Any) -> tuple[list[Any], Decimal]:
    """The values and their step. Decimals keep three tenths from being 0.30000000000000004."""
    whole = all(isinstance(limit, Integral) for limit in limits)
    low, high, *given = (
        Decimal(str(real_number(f"a limit of {name}", limit))).normalize() for limit in limits
    )
    if high <= low or (given and given[0] <= 0):
        raise ValueError(f"the slider {name} must run upwards, not as {short_repr(limits)}")
    tenth_or_less = Decimal(10) ** (math.floor((high - low).log10()) - 1)
    usual_step = Decimal(1) if whole else tenth_or_less
    step = given[0] if given else usual_step
    if (count := int((high - low) / step) + 1) > MOST_VALUES:
        raise ValueError(f"the slider {name} has more than {MOST_VALUES:,} values")
    kind = int if whole else float
    return [kind(low + step * place) for place in range(count)], step


def _label(option: Any) -> str:
    return str(getattr(option, "__name__", option))
