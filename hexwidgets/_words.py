"""Numbers of things, in English."""


def plural(noun: str, number: float) -> str:
    """The noun as it goes with this number. Only for regular nouns.

    >>> plural("tile", 1), plural("tile", 0), plural("try", 2), plural("day", 2)
    ('tile', 'tiles', 'tries', 'days')
    """
    if number == 1:
        return noun
    if noun.endswith("y") and noun[-2] not in "aeiou":
        return f"{noun[:-1]}ies"
    return f"{noun}s"


def count_of(number: int, noun: str) -> str:
    """The number and its noun.

    >>> count_of(3, "move")
    '3 moves'
    """
    return f"{number} {plural(noun, number)}"
