"""`Workbook`: one student's questions and results, with the widgets that show them."""

from functools import cached_property

from hexwidgets._files import RESULTS_SHEET, FilePath, write_atomically
from hexwidgets.lessons.exercises.markbook import Markbook
from hexwidgets.lessons.exercises.quiz import Quiz
from hexwidgets.lessons.exercises.summary import Summary


class Workbook(Markbook):
    """The exercises of a topic, with numbers that depend on `student` and `seed`.

    `contents` is one of `TOPICS`, the name of one exercise, an exercise of your own, a `Drill`,
    or a list of these. An exercise is a function from `Dice` to a question, and is known by its
    name. With a limit on `tries` it is a test, which says only whether an answer is right.

    >>> work = Workbook("coordinates", student="Ada")
    >>> def neighbors(cell):
    ...     return cell.neighbors()
    >>> work.check(neighbors).passed, work.score
    (True, 1)
    """

    @cached_property
    def quiz(self) -> Quiz:
        """The widget in which to click and type answers."""
        return Quiz(self)

    @cached_property
    def summary(self) -> Summary:
        """The widget that shows every result, and downloads the results sheet."""
        return Summary(self)

    def save(self, path: FilePath) -> None:
        """Write the results sheet."""
        write_atomically(path, self.to_csv().encode(errors="replace"), RESULTS_SHEET)
