"""Share files between kernels through a folder. Each writer has its own, and readers poll."""

import os
import stat
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from hexwidgets._common.checks import short_repr
from hexwidgets._common.files import FileInUse, FilePath, Kind, when_closed, write_atomically

# Seconds. A network drive that has gone can keep a writer waiting for minutes.
_PATIENCE = 2.0
_MAX_DEPTH = 20
_HIDDEN = ".", "~$"  # Excel keeps a file with the second prefix beside each that is open.
_SECONDS_TO_SETTLE = 10  # A disk's clock may tick every two seconds, and differ from ours.


class FileVersion(NamedTuple):
    """The metadata that shows whether a file has changed. An atomic write changes the inode.

    On a disk with no inodes or a coarse clock, such as a USB stick, a second change may leave no
    trace. So there a version changes once more when it has `settled`, and the file is read again.
    """

    size: int
    modified: float
    inode: int
    mode: int
    settled: bool

    @classmethod
    def of(cls, facts: os.stat_result) -> "FileVersion":
        is_exact = facts.st_ino != 0 and not facts.st_mtime.is_integer()
        settled = is_exact or time.time() > facts.st_mtime + _SECONDS_TO_SETTLE
        return cls(facts.st_size, facts.st_mtime, facts.st_ino, facts.st_mode, settled)


class SharedFolder:
    """A folder in which other people may write too.

    It is never created here: a missing folder is most often a drive that is not connected.
    """

    def __init__(self, path: FilePath) -> None:
        if not isinstance(path, str | os.PathLike):
            raise TypeError(f"expected a folder's name, not {short_repr(path)}")
        if not os.fspath(path).strip():
            raise ValueError("the folder's name is empty")
        self.path = Path(os.path.expanduser(path)).absolute()  # noqa: PTH111

    def look(self) -> dict[str, FileVersion]:
        """List the files here and in the folders below. Hidden files are left out."""
        return dict(sorted(self._entries(self.path, "")))

    def read(self, name: str, most_bytes: int) -> bytes:
        """Read a regular file. Anyone may have put it there, so links and pipes are refused."""
        with when_closed(self.path / name, _open_regular) as opened:
            if os.fstat(opened.fileno()).st_size > most_bytes:
                raise ValueError(f"it is larger than {most_bytes // 2**20:,} MB")
            return opened.read()

    def write(self, name: str, data: bytes, kind: Kind) -> None:
        """Write a file that all may read. They see the old file or the new one, never half."""
        if (self.path / name).is_symlink():  # Anyone may have put it there, to lead anywhere.
            raise ValueError(f"{name} is a link, not a file")
        write_atomically(self.path / name, data, kind)
        self._let_all_read(name)

    def claim(self, name: str, data: bytes) -> bool:
        """Make a file unless it exists. Of writers who race for a name, just one gets True."""
        try:
            file = (self.path / name).open("xb")
        except FileExistsError:
            return False
        try:
            with file:
                self._let_all_read(name)
                file.write(data)
        except OSError:
            self.delete(name)
            raise
        return True

    def delete(self, name: str) -> None:
        """Delete a file, which others may be reading."""
        when_closed(self.path / name, Path.unlink)

    def _let_all_read(self, name: str) -> None:
        # Whatever the writer's umask, it is the folder's permissions that say who may read.
        with suppress(OSError):
            (self.path / name).chmod(0o644)

    def _entries(self, folder: Path, prefix: str) -> Iterator[tuple[str, FileVersion]]:
        with os.scandir(folder) as found:
            entries = [entry for entry in found if not entry.name.startswith(_HIDDEN)]
        for entry in entries:
            name = prefix + entry.name
            with suppress(FileNotFoundError):  # It was deleted during the listing.
                if entry.is_dir(follow_symlinks=False) and name.count("/") < _MAX_DEPTH:
                    with suppress(OSError):
                        yield from self._entries(Path(entry.path), f"{name}/")
                        continue
                # On Windows, `entry.stat` has no inode, and its size and time may be out of date.
                yield name, FileVersion.of(when_closed(folder / entry.name, Path.lstat))


def _open_regular(file: Path) -> BinaryIO:
    mode = file.lstat().st_mode
    if stat.S_ISDIR(mode):
        raise ValueError("it is a folder that cannot be opened")
    if not stat.S_ISREG(mode):
        raise ValueError("it is a link or a device, not a file")
    careful = getattr(os, "O_NOFOLLOW", 0) | getattr(os, "O_NONBLOCK", 0)
    return open(file, "rb", opener=lambda path, flags: os.open(path, flags | careful))


class OwnFile:
    """One writer's file in a shared folder. Writing it never raises, and never waits long.

    `trouble` says why the latest data is not in the folder, and is empty when it is.
    """

    def __init__(self, folder: SharedFolder, name: str, kind: Kind) -> None:
        self.folder, self.name, self._kind = folder, name, kind
        self.trouble = ""
        self._lock = threading.Lock()
        self._waiting: bytes | None = None
        self._written: bytes | None = None
        self._writer: threading.Thread | None = None

    def post(self, data: bytes) -> None:
        """Write the file if it is changed or gone. After a stuck write, only the newest follows."""
        with self._lock:
            self._waiting = data
            if self._writer is not None:
                return
            writer = self._writer = threading.Thread(target=self._write_all, daemon=True)
        try:
            writer.start()
        except RuntimeError:  # There are no threads, as under Pyodide, or none to spare.
            self._write_all()
            return
        writer.join(_PATIENCE)
        with self._lock:
            if self._writer is writer:
                self.trouble = "it does not answer"

    def _write_all(self) -> None:
        trouble = ""
        while True:
            with self._lock:
                data, self._waiting = self._waiting, None
                if data is None:
                    self.trouble, self._writer = trouble, None
                    return
            trouble = self._try(data)

    def _try(self, data: bytes) -> str:
        try:
            if data != self._written or not (self.folder.path / self.name).exists():
                self.folder.write(self.name, data, self._kind)
                self._written = data
        except (OSError, ValueError) as error:
            return folder_trouble(error)
        return ""


def folder_trouble(error: Exception) -> str:
    """Describe an error about a folder, in a clause to follow the folder's name."""
    if isinstance(error, FileNotFoundError):
        return "it is not there"
    if isinstance(error, FileInUse):
        return f"{error.files[0].name} in it is open in another program"
    if isinstance(error, PermissionError):
        return "you may not write in it"
    return str(getattr(error, "strerror", None) or error)
