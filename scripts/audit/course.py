"""Reading the lessons' notebooks and their worked solutions."""

import re
from pathlib import Path

import nbformat

from hexwidgets import lessons
from hexwidgets.lessons.topics import LESSONS

ROOT = Path(__file__).parents[2]
NOTEBOOKS = {name: ROOT / "notebooks/lessons" / each.notebook for name, each in LESSONS.items()}


def sources(topic, kind="code"):
    cells = nbformat.read(NOTEBOOKS[topic], as_version=4).cells
    return [cell.source for cell in cells if cell.cell_type == kind]


def solution_code(topic):
    page = ROOT / "docs" / "teach" / "solutions" / f"{NOTEBOOKS[topic].stem}.md"
    return "\n".join(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL))


def define(topic, code):
    """Run code after the notebook's first cell, so that it has only what a student has."""
    names = {"__name__": __name__}
    exec(f"{sources(topic)[0]}\n{code}", names)
    return names


def functions_of(work):
    return {n: q for n, q in work.questions.items() if isinstance(q, lessons.WriteFunction)}
