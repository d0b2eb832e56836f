"""The default help and status lines, for a game that has no view of its own."""

import inspect
import re

from hexwidgets.model.seating import Seating
from hexwidgets.model.seats import has_secrets, has_winner, scores_of, turn_of, value_of, winner_of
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


def result(state: State, table: Seating, own_seat: int | None) -> str | None:
    """Who has won, in a sentence. None if the rules do not say, or have names of their own."""
    if len(table.seats) < 2 or not state.over:
        return None
    if _describes_itself(state) and not (table.listed or table.first_player or has_secrets(state)):
        return None
    if (winner := winner_of(state)) is not None:
        is_you = winner == own_seat and not table.listed
        return "You win!" if is_you else f"{table.seats[winner].name} wins!"
    is_draw = value_of(state, "winner") is None if has_winner(state) else scores_of(state)
    return "A draw." if is_draw else None


def position(state: State, shown: State, table: Seating, own_seat: int | None) -> str:
    """The position in a sentence: the rules' own about what is `shown`, or else a plain one."""
    outcome = result(state, table, own_seat)
    # With something still hidden, the rules' own sentence could name the wrong winner.
    if _describes_itself(state) and not (outcome and has_secrets(state) and shown != state):
        return str(shown.describe())
    if table.listed and len(table.seats) > 1 and not state.over:
        return f"{table.seats[turn_of(state) or 0].name} to move."
    return outcome or state.describe()


def _describes_itself(state: State) -> bool:
    return type(state).describe is not State.describe
