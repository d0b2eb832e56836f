"""Read what people type, and the tables that they bring.

Typed numbers, formulas, cells and names are read whole or refused; docs/answers.md has the rules.
`tables` reads text files and spreadsheets, and `csv_writer` writes CSV that is safe to open.
"""

from hexwidgets.reading.arithmetic import Ambiguous, Expression, Marks, Unreadable
from hexwidgets.reading.characters import plain, visible
from hexwidgets.reading.names import name_key, tidy_name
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
