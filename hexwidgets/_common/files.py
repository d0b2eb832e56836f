"""Write files atomically, and never over a file of another kind.

Every file that the package writes goes through here. See docs/internals/saves.md.
"""

import errno
import json
import os
import re
import secrets
import shutil
import stat
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from hexwidgets._common.checks import short_repr

FilePath = str | os.PathLike[str]
Returned = TypeVar("Returned")

_MOST_BYTES_READ = 16 * 2**20  # As large as a saved game can be.
_IS_WINDOWS = sys.platform == "win32"
_SECONDS_TO_WAIT = 1.5  # For a reader, a virus scanner or a backup program to close a file.
_SHARING_VIOLATION = 32
_LONG_PATH = 240  # Windows' usual limit is 260 characters, and a temporary name needs some.
_WINDOWS_FORBIDS = re.compile(r'[<>:"|?*]|^(con|prn|aux|nul|com\d|lpt\d) *(\.|$)', re.IGNORECASE)


class FileInUse(OSError):
    """An error for files that Windows will not let us touch while another program has them open."""

    def __init__(self, files: list[Path]) -> None:
        super().__init__(files)
        self.files, self.strerror = files, "it is open in another program"

    def __str__(self) -> str:
        names = " and ".join(repr(str(file)) for file in self.files)
        are, them = ("is", "it") if len(self.files) == 1 else ("are", "them")
        return f"{names} {are} open in another program, such as Excel. Close {them} first"


@dataclass(frozen=True)
class Kind:
    """A kind of file that a writer may replace. It is recognized by its contents, not its name."""

    name: str
    recognizes: Callable[[bytes], bool]
    suffix: str = ""  # What a new file's name must end in, if that matters.
    private: bool = False  # Whether only its owner may read it.


def starts_like(pattern: str) -> Callable[[bytes], bool]:
    """Make a test of whether a file's text starts with this regular expression, in any case."""

    def matches(data: bytes) -> bool:
        text = data.decode(json.detect_encoding(data), errors="replace").lstrip()
        return bool(re.match(pattern, text, re.IGNORECASE | re.DOTALL))

    return matches


NEW_FILE = Kind("a new file", lambda data: False)


def as_path(path: FilePath) -> Path:
    """Check that `path` can be the name of a file, and return it with ~ expanded."""
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"expected a file name, not {short_repr(path)}")
    # Path would drop the slash of "saves/", and fail on a name such as "~draft.json".
    name = os.path.expanduser(path)  # noqa: PTH111
    if not name:
        raise ValueError("the file name is empty")
    if os.path.basename(name) in ("", ".", "..") or Path(name).is_dir():  # noqa: PTH119
        raise ValueError(f"{name!r} is a folder; give a file name")
    return Path(name)


def check_writable(path: FilePath, kind: Kind) -> Path:
    """Check that a file of this kind may be written at `path`. Call this before slow work."""
    file = as_path(path)
    if not file.name.lower().endswith(kind.suffix):
        raise ValueError(f"{str(file)!r} must end in {kind.suffix}")
    if _IS_WINDOWS and _WINDOWS_FORBIDS.search(file.name):
        raise ValueError(f"Windows does not allow the name {file.name!r}; choose another")
    if not file.parent.is_dir():
        raise FileNotFoundError(f"there is no folder {str(file.parent)!r} to save {file.name!r} in")
    if kind.private:
        check_not_shared(file)
    with _naming(file), suppress(FileNotFoundError):
        _check_replaceable(file, kind)
    # Only trying tells whether a folder takes new files.
    with _naming(file), _temporary_name(_resolved(file)) as probe:
        probe.touch()
    return file


def check_not_shared(file: Path, hand_in: Path | None = None) -> None:
    """Check that a private file is not inside `hand_in`, or any other folder with such permissions.

    Those let others write in a folder and not list it.
    """
    for folder in filter(Path.exists, _resolved(file).parents):
        mode = folder.stat().st_mode
        if (hand_in and folder == _resolved(hand_in)) or mode & 0o7 == 0o3 or mode & 0o70 == 0o30:
            raise ValueError(
                f"{file.name!r} is private, so it cannot go in the hand-in folder {str(folder)!r}; "
                "choose another place"
            )


def when_closed(file: Path, action: Callable[[Path], Returned]) -> Returned:
    """Call `action(file)`. On Windows, wait a moment if another program has the file open.

    There, a file cannot be replaced or deleted while it is read, nor read while it is replaced.
    """
    deadline = time.monotonic() + _SECONDS_TO_WAIT
    while _IS_WINDOWS and time.monotonic() < deadline:
        with suppress(PermissionError):
            return action(file)
        time.sleep(0.002)
    try:
        return action(file)
    except PermissionError:
        check_closed(file)
        raise


def check_closed(file: Path) -> None:
    """Raise `FileInUse` if a file cannot be replaced now, because another program has it open."""
    try:
        if _IS_WINDOWS:  # Other operations give the same error as for a lack of permission.
            file.rename(file)
    except OSError as error:
        if getattr(error, "winerror", None) == _SHARING_VIOLATION:
            raise FileInUse([file]) from None


@contextmanager
def noting_in_use(files: list[Path]) -> Iterator[None]:
    """Catch `FileInUse` and add its files to the list, so that the caller can write the others."""
    try:
        yield
    except FileInUse as error:
        files += error.files


def write_atomically(path: FilePath, data: bytes, kind: Kind) -> None:
    """Write a file, in place of one of the same kind. A failure leaves the old one whole."""
    write_together({as_path(path): data}, kind)


def write_together(contents: Mapping[Path, bytes], kind: Kind) -> None:
    """Write files that belong together: all of them, or none."""
    for file in contents:
        check_writable(file, kind)
    with ExitStack() as temporaries:
        drafts, backups = {}, {}
        for file, data in contents.items():
            with _naming(file):
                drafts[file] = temporaries.enter_context(_temporary_name(_resolved(file)))
                _write_draft(drafts[file], data, _resolved(file), kind.private)
        # The last rename completes the job, so only those before it may need to be undone.
        *earlier, last = contents
        for file in filter(Path.exists, earlier):
            with _naming(file):
                backups[file] = temporaries.enter_context(_temporary_name(_resolved(file)))
                shutil.copy2(file, backups[file])
        try:
            for file, draft in drafts.items():
                with _naming(file):
                    when_closed(_resolved(file), draft.replace)
        finally:
            if drafts[last].exists():
                for file in earlier:
                    if not drafts[file].exists():
                        undo = backups[file].replace if file in backups else Path.unlink
                        when_closed(_resolved(file), undo)


def _check_replaceable(file: Path, kind: Kind) -> None:
    mode, name = file.stat().st_mode, repr(str(file))
    if not stat.S_ISREG(mode):
        raise ValueError(f"{name} is a device, a pipe or a socket; give a file name")
    # A rename ignores the file's permissions, and os.access lets an administrator write anything.
    if not mode & 0o222 or not os.access(file, os.W_OK):
        raise PermissionError(f"{name} is read-only; choose another name")
    with when_closed(file, lambda path: path.open("rb")) as old:
        data = old.read(_MOST_BYTES_READ)
    if data.strip() and not kind.recognizes(data):
        raise ValueError(
            f"{name} exists and is not {kind.name}; choose another name, or delete it first"
        )


def _write_draft(draft: Path, data: bytes, target: Path, private: bool) -> None:
    mode = 0o600 if private else 0o666
    with open(draft, "xb", opener=lambda path, flags: os.open(path, flags, mode)) as file:
        # Permissions go first, as the data may be private. Not every disk keeps them.
        with suppress(OSError):
            old = target.stat()
            draft.chmod(mode if private else stat.S_IMODE(old.st_mode))
            if hasattr(os, "chown"):
                os.chown(draft, old.st_uid, old.st_gid)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _resolved(file: Path) -> Path:
    """Follow symbolic links, so that writing replaces the file and keeps the link."""
    return Path(os.path.realpath(file))


@contextmanager
def _temporary_name(target: Path) -> Iterator[Path]:
    """Give an unused name in the folder of `target`, and afterwards delete any file that has it."""
    temporary = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        yield temporary
    finally:
        with suppress(OSError):
            when_closed(temporary, Path.unlink)


@contextmanager
def _naming(file: Path) -> Iterator[None]:
    """Make the system's errors name the user's file, and not a temporary one."""
    try:
        yield
    except OSError as error:
        if error.errno is None:
            raise
        number, why = error.errno, error.strerror
        if _IS_WINDOWS and number == errno.ENOENT and len(str(file.absolute())) >= _LONG_PATH:
            number, why = errno.ENAMETOOLONG, "The path is too long for Windows"
        raise OSError(number, f"{why}, so nothing was saved", str(file)) from None
