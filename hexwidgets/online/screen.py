"""`Screen`: one place on a page, which shows a menu or the table that it has led to."""

from collections.abc import Callable
from typing import Any

from hexwidgets.online.seating import Place
from hexwidgets.online.tables import SharedTable
from hexwidgets.widget import View


class Screen:
    """Display it, or put its `widget` among others. `table` is None while a menu shows."""

    def __init__(self) -> None:
        import ipywidgets

        self.widget = ipywidgets.VBox(layout={"width": "100%", "align_items": "center"})
        self.table: SharedTable | None = None
        self._menus: list[View] = []

    def push(self, menu: View) -> None:
        self._menus.append(menu)
        self._show(menu)

    def pop(self) -> None:
        self._menus.pop().close()
        self._show(self._menus[-1])

    def sit(self, place: Place, on_leave: Callable[[], object] = lambda: None) -> None:
        """Show a table until it is left, and then the menu again."""

        def left() -> None:
            self._close_table()
            on_leave()
            self._show(self._menus[-1])

        self._close_table()
        self.table = SharedTable(place, left)
        self._show(self.table.view)

    def close(self) -> None:
        self._close_table()
        for part in *self._menus, self.widget.layout, self.widget:
            part.close()

    def __repr__(self) -> str:
        return repr(self.table or self._menus[-1])

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return {**self.widget._repr_mimebundle_(**options), "text/plain": repr(self)}

    def _show(self, view: View) -> None:
        self.widget.children = [view.widget]
        view.refresh()

    def _close_table(self) -> None:
        if self.table is not None:
            self.table.close()
            self.table = None
