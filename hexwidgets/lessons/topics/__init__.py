"""The course. Each lesson is a module that ends in a `Lesson`, and is registered here."""

from pathlib import Path

from hexwidgets.lessons.exercises.exercise import Exercise
from hexwidgets.lessons.topics import (
    bots,
    coordinates,
    distance,
    games,
    lines,
    paths,
    permutations,
    pixels,
    symmetry,
)
from hexwidgets.lessons.topics.lesson import Lesson

# Each is by name, in the order of the course. Only `register` changes them.
LESSONS: dict[str, Lesson] = {}
TOPICS: dict[str, str] = {}  # The lessons' titles.
EXERCISES: dict[str, Exercise] = {}


def register(lesson: Lesson) -> None:
    """Add a lesson to the end of the course."""
    if lesson.number != len(LESSONS) + 1:
        raise ValueError(f"the next lesson is number {len(LESSONS) + 1}, not {lesson.number}")
    # The gradebook knows a lesson by its title, and an exercise by its name alone.
    if lesson.name in TOPICS or lesson.title in TOPICS.values():
        raise ValueError(f"the name or title of the lesson {lesson.name} is taken")
    exercises = {exercise.__name__: exercise for exercise in lesson.exercises}
    if taken := exercises.keys() & EXERCISES.keys():
        raise ValueError(f"another lesson has an exercise called {min(taken)}")
    LESSONS[lesson.name], TOPICS[lesson.name] = lesson, lesson.title
    EXERCISES.update(exercises)


def lessons_called(word: str) -> list[Lesson]:
    """The lessons that a typed word stands for: a name, a number, a notebook's name, or "all"."""
    key = word.strip().lower()
    found = []
    for lesson in LESSONS.values():
        stem = Path(lesson.notebook).stem
        names = lesson.name, str(lesson.number), f"{stem}.ipynb", stem, stem.partition("-")[2]
        if key == "all" or key in names:
            found.append(lesson)
    return found


for _topic in coordinates, pixels, distance, lines, paths, symmetry, permutations, games, bots:
    register(_topic.LESSON)
