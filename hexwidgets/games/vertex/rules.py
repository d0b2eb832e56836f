"""The options and the positions of Vertex."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, replace
from functools import cached_property
from types import MappingProxyType
from typing import Any, Self

from hexwidgets._common.checks import check_kind, one_of, short_repr, whole_number
from hexwidgets._common.words import plural
from hexwidgets.engine import IllegalMove, State, read_cell
from hexwidgets.games.vertex.lattice import LATTICES, Lattice
from hexwidgets.grid import Hex

PLAYER_NAMES = ("Amber", "Azure")
MIN_ROW, MAX_ROW = 3, 12
# The limits of a set-up, which may come from a file. Play itself has no edge and no end.
MAX_MARKERS = 20_000
MAX_COORDINATE = 1_000_000_000

_SIGNS = "XO"
_MAX_TEXT_SPAN = 25


@dataclass(frozen=True)
class Options:
    """What is fixed for a whole game.

    `row` markers in a line win. The game is drawn when `move_limit` markers are down, those of a
    set-up included.
    """

    lattice: str = "square"
    row: int = 5
    move_limit: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "lattice", one_of("lattice", self.lattice, LATTICES))
        object.__setattr__(self, "row", whole_number("row", self.row, MIN_ROW, MAX_ROW))
        if self.move_limit is not None:
            object.__setattr__(self, "move_limit", whole_number("move_limit", self.move_limit, 1))


@dataclass(frozen=True, repr=False)
class Position(State[Hex]):
    """The markers, the nodes around them, and whose turn it is. Make one with `start`.

    Positions are equal whatever the order in which their markers were placed.

    >>> Position.start(Options()).after((0, 0)).after("1,-1")
        -1   0   1   2
    -2       .   .   .
    -1   .   .   O   .
     0   .   X   .   .
     1   .   .   .
    Amber to move.
    """

    options: Options
    _markers: dict[Hex, int]
    nodes: frozenset[Hex]
    turn: int
    winning_line: tuple[Hex, ...]

    @classmethod
    def start(cls, options: Options, markers: Mapping[Any, Any] | None = None) -> Self:
        """The empty board, or the set-up `{cell: player}`, which need not be connected.

        The player with fewer markers moves first, and player 0 on a tie.
        """
        check_kind("options", options, Options, "an Options")
        placed = _read_markers({} if markers is None else markers)
        lattice = LATTICES[options.lattice]
        nodes = {near for cell in placed for near in lattice.neighbors(cell)} - placed.keys()
        winning_line = _full_rows(placed, placed, options)
        if len({placed[cell] for cell in winning_line}) > 1:
            raise ValueError(f"markers gives both players {options.row} in a row")
        owners = list(placed.values())
        turn = 1 if owners.count(1) < owners.count(0) else 0
        return cls(options, placed, frozenset(nodes or [Hex(0, 0)]), turn, winning_line)

    @property
    def lattice(self) -> Lattice:
        """The board's geometry."""
        return LATTICES[self.options.lattice]

    @property
    def markers(self) -> Mapping[Hex, int]:
        """`{cell: player}`, in the order placed."""
        return MappingProxyType(self._markers)

    @property
    def winner(self) -> int | None:
        """The player who has a full row, if either has."""
        return self._markers[self.winning_line[0]] if self.winning_line else None

    @property
    def over(self) -> bool:
        limit = self.options.move_limit
        return bool(self.winning_line) or (limit is not None and len(self._markers) >= limit)

    def legal_moves(self) -> tuple[Hex, ...]:
        return () if self.over else self._sorted_nodes

    @cached_property
    def _sorted_nodes(self) -> tuple[Hex, ...]:
        return tuple(sorted(self.nodes))

    def read_move(self, move: Any) -> Hex:
        cell = read_cell(move)
        if self.over:
            raise IllegalMove(f"The game is over. {self.describe()}")
        if cell in self._markers:
            raise IllegalMove(f"{PLAYER_NAMES[self._markers[cell]]} already has {cell}.")
        if not self._markers and cell not in self.nodes:
            raise IllegalMove("The first marker goes on the only node, at 0,0.")
        if cell not in self.nodes:
            name = f"{short_repr(cell.q)},{short_repr(cell.r)}"
            raise IllegalMove(f"There is no node at {name}. Play next to a marker.")
        return cell

    def after(self, move: Any) -> Self:
        _, after = self.after_many([self.read_move(move)])
        return after

    def after_many(self, moves: Iterable[Any]) -> tuple[list[Hex], Self]:
        """Play moves up to the first illegal one, and return them and the position after them.

        The board is copied only once, so that a long save is quick to open.
        """
        markers = self._markers.copy()
        nodes = set(self.nodes)
        played = []
        turn, winning_line, limit = self.turn, self.winning_line, self.options.move_limit
        for move in moves:
            try:
                cell = read_cell(move)
            except ValueError:
                break
            if cell not in nodes or winning_line or (limit is not None and len(markers) >= limit):
                break
            played.append(cell)
            markers[cell], turn = turn, 1 - turn
            nodes.remove(cell)
            nodes.update(near for near in self.lattice.neighbors(cell) if near not in markers)
            winning_line = _full_rows(markers, [cell], self.options)
        return played, replace(
            self, _markers=markers, nodes=frozenset(nodes), turn=turn, winning_line=winning_line
        )

    def completes_row(self, cell: Hex, player: int) -> bool:
        """Whether a marker of `player` on this free cell would win."""
        return bool(_full_rows({**self._markers, cell: player}, [cell], self.options))

    def describe(self) -> str:
        if self.winner is not None:
            return f"{PLAYER_NAMES[self.winner]} wins!"
        if self.over:
            return f"It is a draw at the move limit of {self.options.move_limit:,}."
        return f"{PLAYER_NAMES[self.turn]} to move."

    def __hash__(self) -> int:
        return hash((self.options, self.turn, frozenset(self._markers.items())))

    def __str__(self) -> str:
        """The board as text: X for player 0, O for player 1 and a dot for a node."""
        return _board_text(self._markers, self.nodes, slanted=self.options.lattice == "hex")

    def __repr__(self) -> str:
        return f"{self}\n{self.describe()}"


def _full_rows(
    markers: Mapping[Hex, int], through: Iterable[Hex], options: Options
) -> tuple[Hex, ...]:
    """The markers, sorted, of every winning row that passes through one of the given cells."""
    winning: set[Hex] = set()
    for dq, dr in LATTICES[options.lattice].axes:
        walked: set[Hex] = set()
        for cell in through:
            if cell in walked:
                continue
            run = [cell]
            for way in 1, -1:
                onward = Hex(cell.q + way * dq, cell.r + way * dr)
                while markers.get(onward) == markers[cell]:
                    run.append(onward)
                    onward = Hex(onward.q + way * dq, onward.r + way * dr)
            walked.update(run)
            if len(run) >= options.row:
                winning.update(run)
    return tuple(sorted(winning))


def _read_markers(markers: Mapping[Any, Any]) -> dict[Hex, int]:
    check_kind("markers", markers, Mapping, "a mapping of cells to players")
    if len(markers) > MAX_MARKERS:
        raise ValueError(f"markers may hold at most {MAX_MARKERS:,} cells, not {len(markers):,}")
    placed: dict[Hex, int] = {}
    for key, player in markers.items():
        cell = read_cell(key)
        for coordinate in cell:
            whole_number("a marker's coordinate", coordinate, -MAX_COORDINATE, MAX_COORDINATE)
        if cell in placed:
            raise ValueError(f"markers names {cell} twice")
        placed[cell] = whole_number(f"the player on {cell}", player, 0, 1)
    return placed


def _board_text(markers: Mapping[Hex, int], nodes: Set[Hex], *, slanted: bool) -> str:
    """A table of markers and nodes: the first coordinate runs across and the second down.

    `slanted` shifts each row by half a column, so that a hex cell sits among its six neighbours.
    A board wider or taller than `_MAX_TEXT_SPAN` is cut to the part around its last marker.
    """
    cells = [*markers, *nodes]
    focus = cells[max(len(markers) - 1, 0)]
    near = [c for c in cells if max(abs(c.q - focus.q), abs(c.r - focus.r)) < _MAX_TEXT_SPAN]
    columns = _text_span([cell.q for cell in near], focus.q)
    rows = _text_span([cell.r for cell in near], focus.r)
    margin = max(len(str(r)) for r in rows)
    half = max(len(str(q)) for q in columns) // 2 + 1

    def sign(cell: Hex) -> str:
        if cell in markers:
            return _SIGNS[markers[cell]]
        return "." if cell in nodes else ""

    def line(number: int, label: object, entries: list[str]) -> str:
        indent = " " * (number * half) if slanted else ""
        return f"{indent}{label:>{margin}}{''.join(e.rjust(2 * half) for e in entries)}".rstrip()

    lines = [line(0, "", [str(q) for q in columns])]
    lines += [line(i, r, [sign(Hex(q, r)) for q in columns]) for i, r in enumerate(rows, 1)]
    if hidden := sum(cell.q not in columns or cell.r not in rows for cell in markers):
        lines.append(f"({hidden:,} more {plural('marker', hidden)} beyond this part)")
    return "\n".join(lines)


def _text_span(coordinates: list[int], focus: int) -> range:
    low, high = min(coordinates), max(coordinates)
    first = max(low, min(focus - _MAX_TEXT_SPAN // 2, high + 1 - _MAX_TEXT_SPAN))
    return range(first, min(high + 1, first + _MAX_TEXT_SPAN))
