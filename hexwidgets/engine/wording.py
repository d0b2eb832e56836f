"""The default help and status lines, for a game that has no view of its own."""

import inspect
import re

from hexwidgets.model.seating import Seating
from hexwidgets.model.seats import has_winner, scores_of, turn_of, winner_of
from hexwidgets.model.state import State

_ITEM = re.compile(r"([-*•]|\d+[.)]) ")


def help_for(state: State) -> str:
    """The help for a game: its class's docstring, with a line for each paragraph or list item."""
    kind = type(state)
    story = inspect.cleandoc(kind.__doc__ or "")
    # A dataclass with no docstring is given its signature as one.
    if not story or story.startswith(f"{kind.__name__}("):
        return "Make a move on the board, or with the buttons beside it."
    paragraphs = []
    for paragraph in re.split(r"\n\s*\n", story):
        lines: list[str] = []
        for line in (" ".join(line.split()) for line in paragraph.splitlines()):
            if lines and not _ITEM.match(line):
                lines[-1] += f" {line}"
            else:
                lines.append(line)
        paragraphs.append("\n".join(lines))
    return "\n\n".join(paragraphs)


def result(state: State, table: Seating) -> str | None:
    """Who has won, by name, if the seats have names and the rules say."""
    if not table.listed or len(table.seats) < 2 or not state.over:
        return None
    if (winner := winner_of(state)) is not None:
        return f"{table.seats[winner].name} wins!"
    return "A draw." if has_winner(state) or scores_of(state) else None


def position(state: State, table: Seating) -> str:
    """The position in a sentence: the rules' own, or else one that names the seats."""
    if type(state).describe is State.describe and table.listed and len(table.seats) > 1:
        if state.over:
            return result(state, table) or state.describe()
        return f"{table.seats[turn_of(state) or 0].name} to move."
    return str(state.describe())
