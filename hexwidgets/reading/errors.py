"""The reader's two ways of saying no."""


class Unreadable(ValueError):
    """Text that cannot be read whole. Any message is a sentence for whoever typed it."""


class Ambiguous(Unreadable):
    """Text that can be read in two ways. The message asks which."""
