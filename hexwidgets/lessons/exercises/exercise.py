"""What an exercise is: a function that takes `Dice` and returns a question."""

from collections.abc import Callable

from hexwidgets.lessons.exercises.dice import Dice
from hexwidgets.lessons.exercises.functions import WriteFunction
from hexwidgets.lessons.exercises.questions import QuizQuestion

Question = QuizQuestion | WriteFunction
Exercise = Callable[[Dice], Question]
