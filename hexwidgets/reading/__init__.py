"""Read what people type, and the tables that they bring.

Typed numbers, formulas, cells and names are read whole or refused. See docs/teach/answers.md.
`tables` reads text files and spreadsheets, and `csv_writer` writes CSV that is safe to open.
"""

from hexwidgets.reading.arithmetic import Ambiguous, Expression, Marks, NotReal, Unreadable
from hexwidgets.reading.characters import plain, visible
from hexwidgets.reading.names import name_key, tidy_name
from hexwidgets.reading.units import units_in
from hexwidgets.reading.values import (
    Expected,
    letters_in,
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
    "NotReal",
    "Unreadable",
    "letters_in",
    "name_key",
    "plain",
    "read_formula",
    "read_numbers",
    "read_pair",
    "read_pairs",
    "read_whole_number",
    "tidy_name",
    "units_in",
    "visible",
]
