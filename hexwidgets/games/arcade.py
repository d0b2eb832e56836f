"""`Arcade` was released under this package."""

from hexwidgets.arcade import Arcade

__all__ = ["Arcade"]
