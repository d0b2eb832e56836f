"""Play a friend on another screen, through a shared folder. See docs/play/online.md."""

from hexwidgets.online.codes import is_table_code
from hexwidgets.online.menus import lobby, projector, tables_in_play
from hexwidgets.online.tables import SharedTable, join, start, watch

__all__ = [
    "SharedTable",
    "is_table_code",
    "join",
    "lobby",
    "projector",
    "start",
    "tables_in_play",
    "watch",
]
