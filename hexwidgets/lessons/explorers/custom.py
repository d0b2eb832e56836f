"""`explore`, which makes an explorer from a function of a cell."""

import inspect
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from functools import partial
from itertools import takewhile
from numbers import Integral, Real
from typing import Any

from hexwidgets._common.checks import check_kind, real_number, short_repr
from hexwidgets._common.words import count_of
from hexwidgets.drawing import Picture
from hexwidgets.drawing.colors import GOLD, INK, PAPER
from hexwidgets.grid import FractionalHex, Hex, as_hex
from hexwidgets.lessons import style
from hexwidgets.lessons.explorers import signs
from hexwidgets.lessons.explorers.base import AnchoredExplorer, Cell, Explorer, SceneCheck
from hexwidgets.widget import Choice, Control, Slider

_MOST_LABELED = 61
_LONGEST_LINE = 30
MOST_VALUES = 10_001
_TOUR_FRAMES = 60


def explore(
    function: Callable[..., Any],
    orientation: str = "flat",
    radius: int = 4,
    *,
    cells: Iterable[Cell] | None = None,
    fill: Any = None,
    cell: Cell | None = None,
    anchor: Cell | None = None,
    sliders: Mapping[str, Any] | None = None,
) -> Explorer:
    """Make an explorer that shows `function(cell)` for the cell under the pointer.

    The function may return a cell, several cells, a mapping from cells to numbers or labels,
    or text for the panel. If it needs a second argument, that is the picture, to draw on.

    With `anchor`, there is a second point, A, and the call is `function(anchor, cell)`.
    `sliders` gives arguments by name: each from `(low, high)`, `(low, high, step)` or a list.
    `cells` and `fill`, as in `HexBoard`, give a map of your own in place of the hexagon.

    >>> def opposite(cell):
    ...     return -cell
    >>> explore(opposite)
    Opposite
    opposite(Hex(2, -1))
    = (-2, 1)
    >>> def stride(a, b, n):
    ...     return a + (b - a) * n
    >>> explore(stride, anchor=(1, 0), sliders={"n": (0, 4)})
    Stride
    stride(
      Hex(1, 0),
      Hex(2, -1),
      n=2)
    = (3, -2)
    """
    if not callable(function):
        raise TypeError(f"explore needs a function of a cell, not {short_repr(function)}")
    sliders = {} if sliders is None else sliders
    check_kind("sliders", sliders, Mapping, "a dict such as {'n': (0, 5)}")
    names = set(_required_arguments(inspect.signature(function)))
    two_points = anchor is not None or {"anchor", "cell"} <= names
    kind = _TwoPointExplorer if two_points else _FunctionExplorer
    explorer = kind(function, sliders, orientation, radius, cells, fill)
    points = {"cell": cell, "anchor": anchor}
    explorer.set_scene(**{name: point for name, point in points.items() if point is not None})
    return explorer


def _required_arguments(signature: inspect.Signature) -> list[str]:
    parameters = signature.parameters.values()
    return [p.name for p in parameters if p.default is p.empty and p.kind < p.VAR_POSITIONAL]


class _SliderArgument:
    """An argument of the explored function, with the slider or list that sets it.

    `values` is `(low, high)`, `(low, high, step)`, a range, or a list of options. It starts at the
    function's `default` if that is among them; otherwise numbers start in the middle, and a list
    at its first.

    >>> _SliderArgument("t", (0, 1, 0.25), None).values
    [0.0, 0.25, 0.5, 0.75, 1.0]
    """

    def __init__(self, name: str, values: Any, default: Any) -> None:
        self.name, self._step = name, None
        self.values: list[Any]
        if isinstance(values, range) and values:
            values = values[0], values[-1], values.step
        if _is_range(values):
            self.values, self._step = _slider_values(name, *values)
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
        """Accept any number within the limits, so that a recording may be finer than the slider."""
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


class _FunctionExplorer(Explorer):
    """An explorer that calls a user's function, and draws what it returns."""

    shows_code = True
    _POINTS: tuple[str, ...] = ("cell",)  # The attributes that the function is given, in order.

    def __init__(
        self, function: Callable[..., Any], sliders: Mapping[str, Any], *board: Any
    ) -> None:
        super().__init__(*board)
        self._function = function
        self._signature = inspect.signature(function)
        self._name = getattr(function, "__name__", "f").replace("<lambda>", "f")
        self.title = self._name.replace("_", " ").capitalize()
        self.help = inspect.getdoc(function) or ""
        parameters = self._signature.parameters.values()
        self._positional = [p.name for p in parameters if p.kind <= p.VAR_POSITIONAL]
        self._sliders = {name: self._slider(name, values) for name, values in sliders.items()}
        self.settings = {name: slider.first for name, slider in self._sliders.items()}
        self._roles = self._assign_roles()
        self._draws = "picture" in self._roles.values()

    @property
    def value(self) -> Any:
        """What the function gives for `cell`."""
        value = self._call(Picture(self.layout))
        return tuple(value) if isinstance(value, FractionalHex) else value

    def paint(self, picture: Picture) -> None:
        if not self._draws and len(self.board) <= _MOST_LABELED:
            style.paint(picture, self.board, None, style.small_label)
        self._paint_points(picture)
        value = self._call(picture)
        if isinstance(value, Mapping):
            shown_values = {cell: value[cell] for cell in self.board if cell in value}
            if all(isinstance(item, Real) for item in shown_values.values()):
                picture.heatmap({cell: float(item) for cell, item in shown_values.items()})
            else:
                style.paint(picture, shown_values, style.CHOSEN, shown_values)
        elif isinstance(value, list):
            self._paint_result(picture, value)
        elif isinstance(value, tuple) and value in self._map:
            self._paint_result(picture, [as_hex(value)])
        if isinstance(value, FractionalHex):
            self._paint_result(picture, [value.round()])
            picture.circle(self.layout.to_pixel(value), 0.22, INK, PAPER)
        style.outline(picture, self.cell)

    def tools(self) -> Sequence[Control]:
        return [
            slider.control(partial(self.set_part, name), self.settings[name])
            for name, slider in self._sliders.items()
        ]

    def formula(self) -> str:
        value, call = self.value, self._call_text()
        if isinstance(value, str):
            return value
        if isinstance(value, Mapping | list):
            return f"{call}\ngives {count_of(len(value), 'cell')}"
        if value is None:
            return call if self._draws else f"{call}\n= None"
        return f"{call}\n= {style.pair(value) if isinstance(value, tuple) else short_repr(value)}"

    def _paint_points(self, picture: Picture) -> None:
        style.paint(picture, [self.cell], GOLD)

    def _paint_result(self, picture: Picture, cells: list[Hex]) -> None:
        shown = {cell for cell in cells if cell in self._map}
        signs.mark(picture, shown, style.CHOSEN, "result", sign=signs.DOT)

    def _slider(self, name: str, values: Any) -> _SliderArgument:
        if name in (*super().scene_checks(), "anchor"):
            raise ValueError(f"a slider cannot be called {name!r}, which is part of the scene")
        if name not in self._signature.parameters:
            raise TypeError(f"{self._name} has no argument {short_repr(name)} for a slider to set")
        return _SliderArgument(name, values, self._signature.parameters[name].default)

    def _assign_roles(self) -> dict[str, str]:
        """Decide what to pass for each argument that no slider sets: a point, or the picture."""
        names = [name for name in self._signature.parameters if name not in self._sliders]
        needed = [name for name in _required_arguments(self._signature) if name in names]
        roles = [*self._POINTS, "picture"]
        no_room_for_anchor = "anchor" in roles and "picture" in names[:2]
        if len(needed) > len(roles) or len(names) < len(self._POINTS) or no_room_for_anchor:
            points = "a cell" if len(self._POINTS) == 1 else "two cells"
            raise TypeError(
                f"{self._name} must take {points}, or {points} and a picture; give any other "
                "argument a default, or name it in sliders"
            )
        if "anchor" in roles and names[1:2] == ["anchor"]:
            roles[:2] = "cell", "anchor"
        return dict(zip(names, roles[: max(len(needed), len(self._POINTS))], strict=False))

    def scene_checks(self) -> dict[str, SceneCheck]:
        return super().scene_checks() | {
            name: slider.check for name, slider in self._sliders.items()
        }

    def set_part(self, name: str, value: Any) -> None:
        if name in self._sliders:
            self.settings = {**self.settings, name: value}  # Copies share the old dict.
        else:
            super().set_part(name, value)

    def default_tour(self) -> dict[str, Iterable[Any]]:
        first = next(iter(self._sliders.values()), None)
        return {first.name: first.tour} if first else super().default_tour()

    def _call_text(self) -> str:
        points = [repr(getattr(self, role)) for role in self._roles.values() if role != "picture"]
        words = [*points, *(f"{name}={short_repr(value)}" for name, value in self.settings.items())]
        text = f"{self._name}({', '.join(words)})"
        if len(words) == 1 or len(text) <= _LONGEST_LINE:
            return text
        return f"{self._name}(\n  " + ",\n  ".join(words) + ")"

    def _call(self, picture: Picture) -> Any:
        """Call the function, and turn any collection of cells that it returns into a list."""
        given = {role: getattr(self, role) for role in self._POINTS} | {"picture": picture}
        arguments = {name: given[role] for name, role in self._roles.items()} | self.settings
        # By position as far as possible, as not every function takes names.
        leading = list(takewhile(arguments.__contains__, self._positional))
        value = self._function(*[arguments.pop(name) for name in leading], **arguments)
        if isinstance(value, Picture):
            if value is not picture:
                raise TypeError(f"to draw, write {self._name}(cell, picture) and add to that")
            return None
        if isinstance(value, str | Mapping | FractionalHex) or not isinstance(value, Iterable):
            return value
        items = list(value)
        if items and all(isinstance(item, Real) for item in items):
            return tuple(items)
        return list(map(as_hex, items))


class _TwoPointExplorer(_FunctionExplorer, AnchoredExplorer):
    """An explorer of a function that takes the anchor as well as the cell."""

    _POINTS = ("anchor", "cell")

    def paint(self, picture: Picture) -> None:
        super().paint(picture)
        style.outline(picture, self.anchor, style.MISSED)

    def _paint_points(self, picture: Picture) -> None:
        self._paint_ends(picture)


def _is_range(values: Any) -> bool:
    return (
        isinstance(values, tuple)
        and len(values) in (2, 3)
        and all(isinstance(value, Real) and not isinstance(value, bool) for value in values)
    )


def _slider_values(name: str, *limits: Any) -> tuple[list[Any], Decimal]:
    """Return the values and their step. Decimals keep 0.3 from being 0.30000000000000004."""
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
