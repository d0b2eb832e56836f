"""Exceptions for illegal moves, refused input and bad saves."""


class Refusal(ValueError):
    """Input that is turned down. A board shows the message, and nothing else happens."""


class IllegalMove(Refusal):
    """A move that cannot be read, or that the rules refuse. The message gives the reason."""


class BadSave(ValueError):
    """A file that cannot be opened as a game. The message says why."""
