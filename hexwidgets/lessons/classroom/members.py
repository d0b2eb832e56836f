"""`ClassMembers`: a class's students, present and past, and which of them each sheet belongs to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from hexwidgets._common.checks import short_repr
from hexwidgets.lessons.classroom.enrollment import Enrollment
from hexwidgets.lessons.classroom.matches_file import MatchesFile
from hexwidgets.lessons.classroom.matching import NameMatcher, words_of
from hexwidgets.lessons.classroom.record import RecordedFacts
from hexwidgets.lessons.classroom.sheets import ResultsSheet
from hexwidgets.lessons.classroom.students import Student, given_name_first
from hexwidgets.reading import name_key, tidy_name
from hexwidgets.reading.submissions import SkippedFile

NOBODY = ""  # In place of a student's key, for a sheet that the teacher has set aside.


@dataclass
class SortedSheets:
    """Sheets, sorted by whose they are. `by_name` are the `owners` that only a name gave.

    A `disputed` sheet is unmatched because it was sent by one student and signed by another. It
    has the label of the one who seems to have signed, and a sentence for the teacher.
    """

    owners: dict[ResultsSheet, Enrollment] = field(default_factory=dict)
    by_name: dict[ResultsSheet, Enrollment] = field(default_factory=dict)
    unmatched: list[ResultsSheet] = field(default_factory=list)
    disputed: dict[ResultsSheet, tuple[str, str]] = field(default_factory=dict)
    set_aside: list[SkippedFile] = field(default_factory=list)


class ClassMembers:
    """The students of a class. Those who have left stay known, so nobody inherits their sheets."""

    def __init__(self, enrolled: Sequence[Enrollment]) -> None:
        self.present = {each.student.label: each for each in enrolled if not each.left}
        self._by_label = {each.student.label: each for each in enrolled}
        self._by_key = {each.key: each for each in enrolled}
        former = [replace(e.student, name=old) for e in enrolled for old in e.labels[:-1]]
        self._matcher = NameMatcher([*(each.student for each in enrolled), *former])

    @classmethod
    def of_signers(
        cls, sheets: Iterable[ResultsSheet], facts: RecordedFacts, matches: MatchesFile
    ) -> "ClassMembers":
        """Make a class of those who signed, each under their commonest spelling."""
        spellings: dict[str, Counter[str]] = defaultdict(Counter)
        for sheet in sheets:
            is_decided = sheet.digest in facts.decisions or matches.student_for(sheet) is not None
            decided_for = facts.decisions.get(sheet.digest, {}).values()
            words = words_of(sheet.student)
            if words and (not is_decided or " ".join(words) in decided_for):
                spellings[" ".join(words)][given_name_first(tidy_name(sheet.student))] += 1
        enrolled = []
        for key, counts in spellings.items():
            name = max(counts, key=lambda each: (counts[each], each.istitle(), each))
            enrolled.append(Enrollment(key, Student(name), (name,)))
        return cls(sorted(enrolled, key=lambda each: name_key(each.student.name)))

    def find(self, student: str) -> Enrollment:
        """Return the student whom the teacher means by a label, name, ID, login or email."""
        if not isinstance(student, str):
            raise TypeError(f"student must be a name in quotes, not {short_repr(student)}")
        fitting = self._present_of(self._matcher.fitting(student))
        if student in self.present or len(fitting) == 1:
            return self.present.get(student) or self.present[fitting[0]]
        guesses = " or ".join(map(repr, self._present_of(self._matcher.offers(student))))
        problem = f"no one student of the class is called {short_repr(student)}"
        raise ValueError(problem + (f"; did you mean {guesses}?" if guesses else ""))

    def offers(self, sheet: ResultsSheet) -> list[str]:
        """Return the students whose sheet an unmatched one may be, likeliest first."""
        by_name = self._matcher.offers(sheet.student, sheet.file)
        return self._present_of([*self._senders(sheet), *by_name])

    def is_copied(self, sheet: ResultsSheet, owner: Enrollment) -> bool:
        """Whether a sheet's numbers came from a name that is not its owner's, even misspelled."""
        if not sheet.dealt_to or sheet.dealt_to in owner.labels:
            return False
        if sheet.dealt_to == sheet.student and sheet.student_id in ("", owner.key):
            return False
        return owner.student.label not in self._matcher.offers(sheet.dealt_to)

    def sort(
        self, sheets: Iterable[ResultsSheet], facts: RecordedFacts, matches: MatchesFile
    ) -> SortedSheets:
        """Find each sheet's owner: by the teacher's decision, or else by what is known of it."""
        result = SortedSheets()
        for sheet in sheets:
            key = self._decision(sheet, facts, matches)
            if key == NOBODY:
                why = "you said that it is nobody's in this class"
                result.set_aside.append(SkippedFile(sheet.file, why))
            elif key is None and sheet.student_id in facts.strangers:
                result.set_aside.append(SkippedFile(sheet.file, "it is from another class"))
            elif key is None and (dispute := self._dispute(sheet)):
                result.disputed[sheet] = dispute
                result.unmatched.append(sheet)
            elif owner := self._by_key.get(key) if key else self._owner(sheet, facts):
                if not key and sheet.student_id != owner.key:
                    result.by_name[sheet] = owner
                if owner.left:
                    why = f"it belongs to {owner.student.label}, who is no longer in the class"
                    result.set_aside.append(SkippedFile(sheet.file, why))
                else:
                    result.owners[sheet] = owner
            else:
                result.unmatched.append(sheet)
        return result

    def _decision(
        self, sheet: ResultsSheet, facts: RecordedFacts, matches: MatchesFile
    ) -> str | None:
        """Return the key of the student whom the teacher gave a sheet to, `NOBODY`, or None."""
        by_file = facts.decisions.get(sheet.digest, {})
        if sheet.file in by_file:
            return by_file[sheet.file]
        # It may have been moved. Its times tell it from other sheets, but not from a copy of it.
        if len(by_file) == 1 and sheet.last_answered and not self._senders(sheet):
            return next(iter(by_file.values()))
        if label := matches.student_for(sheet):
            owner = self._by_label.get(label) or self._only_fit(label)
            return owner.key if owner else label
        return label

    def _owner(self, sheet: ResultsSheet, facts: RecordedFacts) -> Enrollment | None:
        for key in sheet.student_id, facts.owners.get(sheet.digest):
            if key in self._by_key:
                return self._by_key[key]
        if sheet.is_older and sheet.live and sheet.student in self._by_label:
            return self._by_label[sheet.student]  # Older hand-outs had only the label.
        return self._only_fit(sheet.student)

    def _dispute(self, sheet: ResultsSheet) -> tuple[str, str] | None:
        """Compare who sent a sheet with whom it was handed out to, and with who signed it."""
        senders, signers = self._senders(sheet), self._matcher.fitting(sheet.student)
        recipient = self._by_key.get(sheet.student_id)
        for labels in [recipient.student.label] if recipient else [], signers:
            if senders and labels and set(senders).isdisjoint(labels):
                why = f"{sheet.file} came from {senders[0]}, but has the name of {labels[0]}."
                return labels[0], f"{why} It does not count until you say whose it is."
        return None

    def _senders(self, sheet: ResultsSheet) -> list[str]:
        """Return whose account or folder a sheet came from, or else whose notebook."""
        recipient = self._by_key.get(sheet.student_id)
        senders = self._matcher.senders(sheet.submission)
        return senders or ([recipient.student.label] if recipient else [])

    def _only_fit(self, name: str) -> Enrollment | None:
        fitting = self._matcher.fitting(name)
        return self._by_label[fitting[0]] if len(fitting) == 1 else None

    def _present_of(self, labels: Iterable[str]) -> list[str]:
        return [label for label in dict.fromkeys(labels) if label in self.present]
