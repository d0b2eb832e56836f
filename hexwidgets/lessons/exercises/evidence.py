"""What a teacher wants beside a mark: which mistake was made, and the code that was tried."""

import inspect
import re
import textwrap
from collections.abc import Iterable
from types import FunctionType
from typing import Any

from hexwidgets._common.code import global_names
from hexwidgets.lessons.exercises.choice import MultipleChoice
from hexwidgets.lessons.exercises.contents import Question
from hexwidgets.lessons.exercises.formula import Formula
from hexwidgets.lessons.exercises.functions import WriteFunction
from hexwidgets.lessons.exercises.questions import PickCells, ShortAnswer
from hexwidgets.lessons.exercises.result import Result

# A spreadsheet's cell holds 32,767 characters.
_LONGEST_CODE = 20_000
# Slips that marking finds in any exercise: how its message shows one, and what to call it.
_SLIPS = {
    r"^Those are the right numbers, in the wrong order": "The right numbers, in the wrong order.",
    r"must take these arguments:$": "The function takes the wrong arguments.",
    r"Use return, not print\.$": "It prints, and does not return.",
    r"Is a return missing\?$": "A return is missing.",
    r"Is there a loop that never ends\?$": "A loop never ends.",
    r"^It is right on the smaller inputs, but too slow": "It is right, but too slow.",
    r"Listed more than once:$": "It lists something twice.",
    r"^It should return (.{1,60}?), but it returned$": r"It does not return \1.",
    r"^It raised (\w+)": r"It raises \1.",
}


def diagnosis(question: Question, result: Result) -> str:
    """The mistake behind a wrong answer, in one line; or "" if marking did not recognize one."""
    if result.passed or not result.attempted or not result.marked:
        return ""
    if isinstance(question, PickCells):
        return " ".join(result.message.split()) if question.judge else _cells_slip(result)
    for advice in _known_advice(question):
        if result.message == advice or result.message.endswith(f"\nHint: {advice}"):
            return " ".join(advice.split())
    for pattern, name in _SLIPS.items():
        if found := re.search(pattern, result.message, re.MULTILINE):
            return found.expand(name)
    return ""


def source_code(function: Any) -> str:
    """A function as it was typed, and then the student's other functions that it calls."""
    if not isinstance(function := inspect.unwrap(function), FunctionType):
        return ""
    functions = [function]
    for each in functions:
        for name in global_names(each.__code__):
            other = function.__globals__.get(name)
            if not isinstance(other, FunctionType) or other in functions:
                continue
            if other.__globals__ is function.__globals__:
                functions.append(other)
    code = "\n\n".join(filter(None, map(_source, functions)))
    return code if len(code) <= _LONGEST_CODE else f"{code[:_LONGEST_CODE]}\n# Cut short here."


def _known_advice(question: Question) -> Iterable[str]:
    match question:
        case WriteFunction():
            return question.mistakes.values()
        case ShortAnswer() | MultipleChoice():
            return question._mistakes.values()
        case Formula():
            return (advice for _, advice in question._mistakes)
    return ()


def _cells_slip(result: Result) -> str:
    if result.missing and result.extra:
        return ""
    return "Some cells are left out." if result.missing else "Too many cells are marked."


def _source(function: FunctionType) -> str:
    try:
        return textwrap.dedent(inspect.getsource(function)).rstrip()
    except Exception:  # It was typed at a prompt, or its file has changed into anything at all.
        return ""
