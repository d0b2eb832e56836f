"""`TableFolder`: the shared folder, as two files for each table.

They lie side by side, because a subfolder that one user makes may be closed to the next.
"""

import os
import re
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import product
from pathlib import Path

from hexwidgets._common.files import FilePath
from hexwidgets._common.folder import SharedFolder, folder_trouble
from hexwidgets.model.errors import BadSave, Refusal
from hexwidgets.model.saves import SAVED_GAME
from hexwidgets.online.record import GUEST, HOST, TableRecord

DAYS_KEPT = 7
_SIDES = "host", "guest"
_NAME = re.compile(r"table-([0-9]{5})-(?:host|guest)\.json")
_MOST_BYTES = 2**20


class Unreachable(Refusal):
    """An error for a folder that cannot be used. The message names it, and says why."""


class TableFolder:
    """The folder of tables: `path`, the one in HEXWIDGETS_TABLES, or else this user's own."""

    def __init__(self, path: FilePath | None = None) -> None:
        if path is None:
            path = os.environ.get("HEXWIDGETS_TABLES") or None
        self.private = path is None
        self._folder = SharedFolder(_own_folder() if path is None else path)
        self.path = self._folder.path

    def read(self, code: str, side: int) -> bytes | None:
        """The bytes of a side's file, or None if there is none. Raises `BadSave` if unreadable."""
        with self.reaching():
            try:
                return self._folder.read(_name(code, side), _MOST_BYTES)
            except FileNotFoundError:
                self.path.stat()  # Raises if it is the folder that has gone.
                return None
            except PermissionError as error:
                raise BadSave("you may not read it") from error
            except ValueError as error:
                raise BadSave(str(error)) from error

    def records(self, code: str) -> dict[int, TableRecord]:
        """The records that can be read, by side. Raises `Refusal` if there are none."""
        found, fault = {}, None
        for side in HOST, GUEST:
            try:
                if (data := self.read(code, side)) is not None:
                    found[side] = TableRecord.read(data, side)
            except BadSave as error:
                fault = error
        if found:
            return found
        if fault:
            raise Refusal(f"Table {code} cannot be opened: {fault}.")
        raise self.no_table(code)

    def no_table(self, code: str) -> Refusal:
        return Refusal(
            f"There is no table {code}{'' if self.private else f' in {self.path}'}. Check the "
            f"code. A table is cleared away once nobody has come to it for {DAYS_KEPT} days."
        )

    def has(self, code: str, side: int) -> bool:
        """Whether anything has the name of a side's file."""
        return os.path.lexists(self.path / _name(code, side))

    def claim(self, code: str, record: TableRecord) -> bool:
        """Take a side, and return whether it was free."""
        with self.reaching():
            return self._folder.claim(_name(code, record.side), record.to_bytes())

    def write(self, code: str, record: TableRecord) -> None:
        with self.reaching():
            try:
                self._folder.write(_name(code, record.side), record.to_bytes(), SAVED_GAME)
            except ValueError:  # What has the name is too damaged to be known as ours.
                self._folder.delete(_name(code, record.side))
                self.claim(code, record)

    def tidy(self) -> list[str]:
        """Clear old tables away, and give the codes of the rest, newest first.

        Where the folder protects each user's files, those of others stay until they come.
        """
        with self.reaching():
            stamps = self._folder.look()
        ages: dict[str, float] = {}
        for name, stamp in sorted(stamps.items(), key=lambda entry: -entry[1].modified):
            if match := _NAME.fullmatch(name):
                ages.setdefault(match[1], time.time() - stamp.modified)
        old = {code for code, age in ages.items() if age > DAYS_KEPT * 24 * 3600}
        for code, side in product(old, (HOST, GUEST)):
            with suppress(OSError):
                (self.path / _name(code, side)).unlink()
        return [code for code in ages if code not in old]

    @contextmanager
    def reaching(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise Unreachable(self.trouble(folder_trouble(error))) from error

    def trouble(self, reason: str) -> str:
        return f"The tables' folder is {self.path}, and {reason}."


def _name(code: str, side: int) -> str:
    return f"table-{code}-{_SIDES[side]}.json"


def _own_folder() -> Path:
    folder = Path.home() / ".hexwidgets" / "tables"
    folder.mkdir(0o700, parents=True, exist_ok=True)
    return folder
