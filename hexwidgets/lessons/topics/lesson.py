"""`Lesson`, the record of one lesson of the course."""

from collections.abc import Callable
from dataclasses import dataclass

from hexwidgets.drawing import Picture
from hexwidgets.lessons.exercises.exercise import Exercise


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """One lesson of the course.

    `name` is the topic that `Workbook` and the commands take. `title` and the exercises' names are
    written on results sheets, so they must never change. `notebook` is a file in notebooks/lessons,
    and `thumbnail` draws the lesson's picture for the start page. `game_task` is the one of its
    exercises that is set on a game's board.
    """

    number: int
    name: str
    title: str
    notebook: str
    thumbnail: Callable[[], Picture]
    exercises: tuple[Exercise, ...]
    game_task: Exercise | None = None
