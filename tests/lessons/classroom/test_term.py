"""A whole term of chance events, against a model that knows each student by their ID."""

import random
from collections import defaultdict
from pathlib import Path

import pytest

from hexwidgets import lessons
from tests.lessons.hand_ins import hand_out, opened, records, write_notebook

# Few enough that there are namesakes, and pairs with the same two names reversed.
NAMES = ["Lee Morgan", "Morgan Lee", "Bo Reed", "Ada Quill", "Zoë Sample", "Zoe Sample"]
EXERCISES = ["far_apart", "size_of_a_range", "count_steps"]


class Term:
    """Does each thing to the real class, and notes in plain dicts what it should come to."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.names = {str(id): self.chance.choice(NAMES) for id in range(101, 106)}
        self.present = list(self.names)
        self.file = Path("class.csv")
        self.weeks = []
        self.folders = {}  # By student.
        self.right = defaultdict(set)  # By student and week, as are the totals.
        self.marks = defaultdict(dict)
        self.totals = {}
        self.export()
        self.set_work()

    def export(self):
        rows = [("Name", "ID"), *((self.names[id], id) for id in self.shuffled(self.present))]
        order, separator = self.chance.choice([1, -1]), self.chance.choice(",;")
        self.file.write_text("\n".join(separator.join(row[::order]) for row in rows), "utf-8")

    def join(self):
        id = str(101 + len(self.names))
        self.names[id] = self.chance.choice(NAMES)
        self.present.append(id)
        self.export()

    def leave(self):
        if len(self.present) > 4:
            self.present.remove(self.chance.choice(self.present))
        self.export()

    def come_back(self):
        self.present = list(dict.fromkeys([*self.present, self.chance.choice(list(self.names))]))
        self.export()

    def rename(self):
        self.names[self.chance.choice(self.present)] = self.chance.choice(NAMES)
        self.export()

    def rename_the_list(self):
        self.file = self.file.rename(f"class {self.chance.randrange(10**6)}.csv")

    def set_work(self):
        self.weeks.append(week := f"Week {len(self.weeks) + 1}")
        write_notebook(f"work = lessons.Workbook({EXERCISES}, title={week!r})", f"{week}.ipynb")

    def sit(self):
        """A student starts a notebook afresh, as after a restart, and gives a few answers."""
        id, week = self.chance.choice(self.present), self.chance.choice(self.weeks)
        hand_out(f"{week}.ipynb", students=str(self.file))
        work = opened(self.folders[id], notebook=week)
        right = self.right[id, week]
        for name in self.shuffled(EXERCISES)[:2]:
            is_right = self.chance.random() < 0.6
            work.answer(name, work.questions[name].answer + (not is_right))
            right.update([name] * is_right)
        if self.chance.random() < 0.3:
            work.save(f"in/{self.chance.random()}.csv")

    def correct(self):
        if choices := [(id, week) for id, week in self.right if id in self.present]:
            id, week = self.chance.choice(choices)
            score, exercise = self.chance.choice([0, 0.5, 1, None]), self.chance.choice(EXERCISES)
            if self.chance.random() < 0.3:
                self.totals[id, week], exercise = score, None
            else:
                self.marks[id, week][exercise] = score
            self.book.set_mark(id, week, score, exercise=exercise)

    def expected(self, id, week):
        if (id, week) not in self.right:
            return ""
        marks = {name: int(name in self.right[id, week]) for name in EXERCISES}
        marks |= {name: s for name, s in self.marks[id, week].items() if s is not None}
        total = self.totals.get((id, week))
        return f"{sum(marks.values()) if total is None else total:g}"

    def check(self):
        self.book = lessons.Gradebook("in", self.file)
        self.book.save("gradebook.csv")
        self.book.fill_in("upload.csv")
        for student in self.book.students:
            assert student.label.startswith(self.names[student.id])
            self.folders.setdefault(student.id, f"handouts/{student.label}")
        assert len(set(self.folders.values())) == len(self.folders)
        assert (self.book.unmatched, self.book.flagged) == ([], [])
        expected = {id: [self.expected(id, week) for week in self.weeks] for id in self.present}
        for file in "gradebook.csv", "upload.csv":
            rows = records(self.read(file))
            assert {r["ID"]: [r.get(week, "") for week in self.weeks] for r in rows} == expected

    def read(self, file):
        text = Path(file).read_text("utf-8")
        return text.replace(",", ".").replace(";", ",") if ";" in text else text

    def shuffled(self, items):
        return self.chance.sample(items, len(items))


EVENTS = {
    Term.sit: 8,
    Term.correct: 4,
    Term.join: 2,
    Term.leave: 2,
    Term.rename: 2,
    Term.come_back: 1,
    Term.export: 1,
    Term.rename_the_list: 1,
    Term.set_work: 1,
}


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.integration) for n in range(1, 6))]
)
def test_every_mark_stays_with_its_student_all_term(folder, seed):
    term = Term(seed)
    for event in term.chance.choices(list(EVENTS), list(EVENTS.values()), k=40):
        term.check()
        event(term)
    term.check()
    assert len(term.right) > 4 and not list(Path().glob("*edited*"))
