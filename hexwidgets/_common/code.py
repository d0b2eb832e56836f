"""Find the global names that a user's function refers to."""

import dis
from collections.abc import Iterator
from types import CodeType


def global_names(code: CodeType, deferred: bool = True) -> Iterator[str]:
    """Yield the global names that this code reads, also in the functions and classes inside it.

    Without `deferred`, leave out those that are read only when a function is called.
    """
    for step in dis.get_instructions(code):
        if step.opname == "LOAD_NAME" or (deferred and step.opname == "LOAD_GLOBAL"):
            yield step.argval
        elif isinstance(step.argval, CodeType):
            yield from global_names(step.argval, deferred)
