"""A notebook as a sequence of steps, each of which should fit one screen."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

# The tags of cells in the part "In Python", and of those that make sense only in Jupyter.
PYTHON, JUPYTER = "python", "jupyter"

_HEADING = re.compile(r"\s*#{1,2}[ \t]+(.+)")


class LessonStep(NamedTuple):
    """A heading's text, and the cells from that heading to the next."""

    title: str
    cells: list[dict[str, Any]]


def split_into_steps(cells: Iterable[dict[str, Any]]) -> list[LessonStep]:
    """Start a step at each Markdown cell that begins with a `#` or `##` heading.

    Cells before the first heading join the first step. With no heading, its title is empty.
    """
    steps = [LessonStep("", [])]
    for cell in cells:
        if cell["cell_type"] == "markdown" and (found := _HEADING.match("".join(cell["source"]))):
            untitled = [] if steps[-1].title else steps.pop().cells
            steps.append(LessonStep(found[1].strip(), untitled))
        steps[-1].cells.append(cell)
    return steps
