"""Play a friend on another screen, through a folder that both can write. See docs/online.md."""

from hexwidgets.online.codes import is_table_code
from hexwidgets.online.menus import lobby, projector
from hexwidgets.online.tables import SharedTable, join, start, watch

__all__ = ["SharedTable", "is_table_code", "join", "lobby", "projector", "start", "watch"]
