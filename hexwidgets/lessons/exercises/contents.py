"""Dealing a workbook's questions from its contents: topics, single exercises and drills."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import count, islice, tee
from typing import Any, NamedTuple

from hexwidgets._common.checks import short_repr, whole_number
from hexwidgets.lessons.exercises.dice import Dice
from hexwidgets.lessons.exercises.exercise import Exercise, Question
from hexwidgets.lessons.exercises.functions import WriteFunction
from hexwidgets.lessons.exercises.questions import QuizQuestion
from hexwidgets.lessons.topics import EXERCISES, LESSONS

MOST_DRAWS = 60
MOST_ROUNDS = 30
# So many repeats in a row mean that an exercise has nothing new to give.
_MOST_REPEATS = 40


@dataclass(frozen=True)
class Drill:
    """Several different draws of one exercise, named like `far_apart_1`, `far_apart_2`."""

    exercise: str | Exercise
    count: int

    def __post_init__(self) -> None:
        whole_number("count", self.count, 1, MOST_DRAWS)


Contents = str | Exercise | Drill | Iterable[str | Exercise | Drill]


class DealtQuestions(NamedTuple):
    """A workbook's questions by name, and their title.

    `sources` holds each one's exercise, and its place in a `Drill` or else 0.
    """

    questions: dict[str, Question]
    title: str
    sources: dict[str, tuple[Exercise, int]]


def deal(contents: Contents, key: str, python: bool = True) -> DealtQuestions:
    """Make the questions, with the numbers that `key` gives. Only `python` has the functions."""
    questions: dict[str, Question] = {}
    titles, sources = [], {}
    for item in items_of(contents):
        if isinstance(item, Drill):
            exercises, title = _look_up(item.exercise)
            dealt = _drill(exercises, item.count, key)
        else:
            exercises, title = _look_up(item)
            # A function's cases take longer to deal than all the other questions.
            wanted = (each for each in exercises if python or not _declares_function(each))
            dealt = [(each, 0, _draw(each, key)) for each in wanted]
        titles.append(title)
        for exercise, draw, question in dealt:
            name = f"{exercise.__name__}_{draw}" if draw else exercise.__name__
            if name in questions:
                raise ValueError(f"two exercises are called {name}")
            if python or isinstance(question, QuizQuestion):
                questions[name], sources[name] = question, (exercise, draw)
    if not questions:
        kind = "" if python else " that is not a function to write"
        raise ValueError(f"there must be at least one exercise{kind}")
    return DealtQuestions(questions, _join_titles(titles), sources)


def deal_round(exercise: Exercise, key: str, round: int, draw: int = 0) -> Question | None:
    """Deal one exercise as a student had it in this `round`, or None if there is no such round.

    Round 0 is the question that `deal` gives, and each later one has fresh numbers. `draw` is its
    place in a `Drill`, from 1, or else 0.
    """
    if draw:
        first = _drill([exercise], draw, key)[-1][2]
        key = f"draw {draw} {key}"
    else:
        first = _draw(exercise, key)
    return next(islice(_rounds(exercise, first, key), round, None), None)


def _declares_function(exercise: Exercise) -> bool:
    return getattr(exercise, "__annotations__", {}).get("return") is WriteFunction


def items_of(contents: Contents) -> list[Any]:
    """Return the contents as a list."""
    if isinstance(contents, str) or not isinstance(contents, Iterable):
        return [contents]
    return list(contents)


def _join_titles(titles: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(filter(None, titles))) or "Exercises"


def _look_up(item: object) -> tuple[list[Exercise], str]:
    """Return the exercises that an item stands for, and their title if they are built in."""
    if not isinstance(item, str):
        if not callable(item) or not hasattr(item, "__name__"):
            raise TypeError(f"an exercise is a function of the dice, not {short_repr(item)}")
        return [item], ""
    name = item.strip().lower()
    if lesson := LESSONS.get(name):
        return list(lesson.exercises), lesson.title
    known = EXERCISES | {
        f"{lesson.name}.{exercise.__name__}": exercise
        for lesson in LESSONS.values()
        for exercise in lesson.exercises
    }
    if name not in known:
        guess = get_close_matches(name[:100], [*LESSONS, *known], 1, cutoff=0.7)
        raise ValueError(
            f"topic must be one of {', '.join(map(repr, LESSONS))}, or the name of an exercise, "
            f"not {short_repr(item)}" + (f"; did you mean {guess[0]!r}?" if guess else "")
        )
    return [known[name]], known[name].__name__.replace("_", " ").capitalize()


def _draw(exercise: Exercise, key: str) -> Question:
    # Each exercise has its own dice, so that adding one changes no other.
    question = exercise(Dice(f"{exercise.__name__} {key}"))
    if not isinstance(question, Question):
        kinds = "a PickCells, ShortAnswer, Formula, MultipleChoice, OpenAnswer or WriteFunction"
        raise TypeError(
            f"the exercise {exercise.__name__} must return {kinds}, not {short_repr(question)}"
        )
    return question


def _drill(exercises: list[Exercise], draws: int, key: str) -> list[tuple[Exercise, int, Question]]:
    dealt: list[tuple[Exercise, int, Question]] = [
        (exercise, number, question)
        for exercise in exercises
        for number, question in zip(
            range(1, draws + 1), _distinct_draws(exercise, key), strict=False
        )
        if question.points or len(exercises) == 1  # A topic's extras are not for drilling.
    ]
    if not dealt:
        raise ValueError(f"{exercises[0].__name__} is a function to write, so it makes no drill")
    return dealt


def _distinct_draws(exercise: Exercise, key: str) -> Iterator[QuizQuestion]:
    """Yield draws without end, repeating none while a new one can be found."""
    seen: list[object] = []
    repeats = 0
    for number in count(1):
        question = _draw(exercise, f"draw {number} {key}")
        if isinstance(question, WriteFunction):
            return
        if (look := _look(question)) in seen:
            repeats += 1
            if repeats < _MOST_REPEATS:
                continue
            seen.clear()
        seen.append(look)
        repeats = 0
        yield question


def _rounds(exercise: Exercise, first: Question, key: str) -> Iterator[Question]:
    """Yield the first question, and then new ones whose answers cannot be copied from the last."""
    yield first
    if not isinstance(first, QuizQuestion) or not first.marked:
        return
    draws, sample = tee(_draw(exercise, f"round {number} {key}") for number in count(1))
    if all(_takes_answer_of(each, first) for each in islice(sample, _MOST_REPEATS)):
        return
    last, seen = first, [_look(first)]
    while len(seen) <= MOST_ROUNDS:
        for question in islice(draws, _MOST_REPEATS):
            if not isinstance(question, QuizQuestion) or _look(question) in seen:
                continue
            # Among a few options, to know that the answer has changed would be a clue.
            if question.guesses or not _takes_answer_of(question, last):
                break
        else:
            return
        last = question
        seen.append(_look(question))
        yield question


def _takes_answer_of(question: Question, other: QuizQuestion) -> bool:
    try:
        return question.check(other.answer).passed
    except (TypeError, ValueError):
        return False


def _look(question: QuizQuestion) -> object:
    """Return what a student sees of a question, but for the order of its options."""
    shapes = question.picture.shapes if question.picture else None
    return question.prompt, shapes, sorted(getattr(question, "options", {}).values())
