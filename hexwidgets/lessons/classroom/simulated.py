"""A simulated class, for trying the gradebook without any students. Nobody in it exists."""

import random
from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import product
from pathlib import Path
from typing import Any

from hexwidgets._common.checks import flag, one_of, whole_number
from hexwidgets._common.files import FilePath
from hexwidgets._common.folder import SharedFolder
from hexwidgets.lessons.exercises.exercise import Question
from hexwidgets.lessons.exercises.functions import WriteFunction
from hexwidgets.lessons.exercises.hand_in import COLUMNS
from hexwidgets.lessons.exercises.questions import Formula, MultipleChoice, PickCells, QuizQuestion
from hexwidgets.lessons.exercises.workbook import Workbook
from hexwidgets.lessons.topics import TOPICS
from hexwidgets.reading.csv_writer import csv_text

_GIVEN = "Ada Bo Cy Dara Eli Fen Gus Hana Ines José Kit Léa Mo Nia Oz Pia Quin Rui Sol Tam Uma Zoë"
_FAMILY = "Sample Muster Exemple Ejemplo Esempio Exemplo Voorbeeld Przykład Örnek Minta Malli Dæmi"
_FIRST_LESSON = datetime(2026, 9, 7, 9, 0)
_CODE = 'def {name}(*arguments):\n    """Simulated. A real student\'s code is shown here."""'
# Each kind of trouble has its place in a cycle of so many sheets.
_TROUBLE_CYCLE = 28
_TROUBLES = {
    3: "no capitals",
    5: "missing",
    8: "family name first",
    10: "misspelled",
    13: "late",
    16: "edited",
    20: "twice",
}
_SAMPLE_NAMES = [f"{given} {family}" for family, given in product(_FAMILY.split(), _GIVEN.split())]


def simulate_class(
    folder: FilePath,
    students: int = 28,
    topics: Iterable[str] = ("coordinates", "pixels", "distance"),
    *,
    seed: int = 0,
    untidy: bool = True,
) -> tuple[Path, Path]:
    """Write a class list and a folder of results sheets, a lesson a week, and return both.

    If `untidy`, some sheets are missing, late, misspelled, sent twice or edited, as real ones are.
    """
    count = whole_number("students", students, 1, 5000)
    topics = [topics] if isinstance(topics, str) else topics
    topics = [one_of("topic", each, TOPICS) for each in topics]
    untidy = flag("untidy", untidy)
    place = SharedFolder(folder).path
    class_list, hand_ins = place / "simulated-class.csv", place / "simulated-hand-ins"
    if class_list.exists() or hand_ins.exists():
        raise FileExistsError(f"there is a simulated class in {str(folder)!r} already")
    hand_ins.mkdir(parents=True)
    chance = random.Random(whole_number("seed", seed, 0))
    names = _names(count, chance)
    listed = [(", ".join(name.rsplit(" ", 1)[::-1]), 1001 + n) for n, name in enumerate(names)]
    class_list.write_bytes(csv_text([("Student", "ID"), *listed]).encode())
    skills = [0.35 + 0.65 * chance.random() ** 0.6 for _ in names]
    for week, topic in enumerate(topics):
        for number, (name, skill) in enumerate(zip(names, skills, strict=True)):
            trouble = _TROUBLES.get((number + 11 * week) % _TROUBLE_CYCLE) if untidy else None
            began = _FIRST_LESSON + timedelta(weeks=week, days=6 if trouble == "late" else 0)
            rows = _answered(topic, _signed(name, trouble, week), skill, began, chance)
            if trouble == "edited" and week == 1:
                rows[1][COLUMNS.index("score")], rows[1][COLUMNS.index("answer")] = 1, ""
            file = hand_ins / f"{topic}-{1001 + number}.csv"
            if trouble != "missing":
                file.write_bytes(csv_text([COLUMNS, *rows]).encode())
            if trouble == "twice":
                draft = _answered(topic, name, 0.1, began - timedelta(hours=1), chance)
                file.with_stem(f"{file.stem} (1)").write_bytes(csv_text([COLUMNS, *draft]).encode())
    if untidy:
        (hand_ins / "holiday.txt").write_text("A simulated stray file.\n")
    return class_list, hand_ins


def _names(count: int, chance: random.Random) -> list[str]:
    """Make up names. Each family name is a word for "sample"; large classes get initials too."""
    initials = ["", *(f"{letter}. " for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ")]
    names = [name.replace(" ", f" {initial}") for initial in initials for name in _SAMPLE_NAMES]
    drawn = sorted(names[: max(count, len(_SAMPLE_NAMES))], key=lambda _: chance.random())[:count]
    return sorted(drawn, key=lambda name: name.split()[::-1])


def _signed(name: str, trouble: str | None, week: int) -> str:
    if trouble == "no capitals":
        return name.lower()
    if trouble == "family name first":
        return ", ".join(name.rsplit(" ", 1)[::-1])
    return name[:-2] + name[-1] if trouble == "misspelled" and week != 1 else name


def _answered(
    topic: str, name: str, skill: float, began: datetime, chance: random.Random
) -> list[list[Any]]:
    """Make up the rows of a sheet. Quiz answers are really marked, but no function is run."""
    work = Workbook(topic, name)
    reached = len(work.questions) * (0.45 + skill * 0.6 + chance.random() * 0.2)
    rows = []
    for place, (exercise, question) in enumerate(work.questions.items()):
        row = work.sheet_row(exercise)
        ease = skill * (0.55 + 0.6 * random.Random(exercise).random())
        mistakes = []
        most_attempts = 3 if place < reached else 0
        for attempt in range(1, most_attempts + 1):
            right = chance.random() < ease
            row["answer"], mistake = _try(exercise, question, right, chance)
            mistakes.append(mistake)
            when = (began + timedelta(minutes=15 + 3 * place + attempt)).astimezone()
            score = int(right) if question.marked else ""
            row |= {"score": score, "attempts": attempt, "when": when.isoformat()}
            row["code"] = _CODE.format(name=exercise) if isinstance(question, WriteFunction) else ""
            if right or chance.random() < 0.35:
                break
        row["mistakes"] = "\n".join(dict.fromkeys(filter(None, mistakes)))
        rows.append([row[column] for column in COLUMNS])
    return rows


def _try(name: str, question: Question, right: bool, chance: random.Random) -> tuple[str, str]:
    """Make up an answer. Returns it as the sheet holds it, with any mistake diagnosed in it."""
    if isinstance(question, WriteFunction):
        if right:
            return f"passes all {len(question.cases)} inputs", ""
        return f"fails on {name}(...)", _favoring_first([*question.mistakes.values(), ""], chance)
    if not question.marked:
        return "Simulated. A real student's words are shown here.", ""
    if right:
        return question.check(question.answer).answer, ""
    results = map(question.check, _likely_answers(question))
    result = _favoring_first([each for each in results if not each.passed], chance)
    return result.answer, result.mistake


def _likely_answers(question: QuizQuestion) -> list[Any]:
    """Return answers that a student might give by mistake, the likeliest first."""
    answer = question.answer
    if isinstance(question, PickCells):
        others = sorted(set(question.picture.drawn_cells) - answer)[:1]
        return [sorted(answer)[1:] or others, [*answer, *others], others]
    if isinstance(question, MultipleChoice):
        return list(question.options)
    if isinstance(question, Formula):
        return [*question.mistakes, f"{answer} + 1"]
    if isinstance(answer, str):
        return ["yes", "no"]
    near = (answer[0] + 2, *answer[1:]) if isinstance(answer, tuple) else answer + 2
    return [*question.mistakes, near]


def _favoring_first(items: list[Any], chance: random.Random) -> Any:
    return items[int(len(items) * chance.random() ** 2)]
