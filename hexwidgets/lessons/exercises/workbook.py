"""`Workbook`: one student's questions and results, with the widgets that show them."""

from functools import cached_property

from hexwidgets._common.files import FilePath, write_atomically
from hexwidgets.lessons.exercises.contents import Contents
from hexwidgets.lessons.exercises.hand_in import RESULTS_SHEET, HandIn
from hexwidgets.lessons.exercises.markbook import Markbook
from hexwidgets.lessons.exercises.quiz import Quiz
from hexwidgets.lessons.exercises.reruns import on_rerun
from hexwidgets.lessons.exercises.summary import Summary
from hexwidgets.lessons.exercises.workbook_view import WorkbookView


class Workbook(Markbook):
    """The exercises of a topic, with numbers that depend on `student` and `seed`.

    `contents` is one of `TOPICS`, the name of one exercise, an exercise of your own, a `Drill`,
    or a list of these. An exercise is a function from `Dice` to a question, and is known by its
    name. With a limit on `tries` it is a test, which says only whether an answer is right.
    With a `hand_in` folder, the results sheet is written there after every answer.

    >>> work = Workbook("coordinates", student="Ada")
    >>> def neighbors(cell):
    ...     return cell.neighbors()
    >>> work.check(neighbors).passed, work.score
    (True, 1)
    """

    def __init__(
        self,
        contents: Contents,
        student: str = "",
        seed: int = 0,
        *,
        title: str | None = None,
        tries: int | None = None,
        hand_in: FilePath | None = None,
    ) -> None:
        super().__init__(contents, student, seed, title=title, tries=tries)
        self._hand_in = None if hand_in is None else HandIn(self, hand_in)
        on_rerun(self._retire)

    @cached_property
    def quiz(self) -> Quiz:
        """The widget in which to click and type answers."""
        return Quiz(self, self._hand_in)

    @cached_property
    def summary(self) -> Summary:
        """The widget that shows every result, and downloads the results sheet."""
        return Summary(self, self._hand_in)

    def save(self, path: FilePath) -> None:
        """Write the results sheet."""
        write_atomically(path, self.to_csv().encode(errors="replace"), RESULTS_SHEET)

    def _retire(self) -> None:
        """Answers given on the old boards would never reach the new results sheet."""
        for view in vars(self).values():
            if isinstance(view, WorkbookView):
                view.retire()
