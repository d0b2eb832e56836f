"""The one reader of what people type: numbers, formulas, cells and names.

Text is read whole or refused; no part of it is skipped. docs/answers.md has the rules.
"""

from hexwidgets.reading.arithmetic import Expression
from hexwidgets.reading.characters import plain, visible
from hexwidgets.reading.errors import Ambiguous, Unreadable
from hexwidgets.reading.names import name_key, tidy_name
from hexwidgets.reading.numerals import Marks
from hexwidgets.reading.values import (
    Expected,
    read_formula,
    read_numbers,
    read_pair,
    read_pairs,
    read_whole_number,
)

__all__ = [
    "Ambiguous",
    "Expected",
    "Expression",
    "Marks",
    "Unreadable",
    "name_key",
    "plain",
    "read_formula",
    "read_numbers",
    "read_pair",
    "read_pairs",
    "read_whole_number",
    "tidy_name",
    "visible",
]
