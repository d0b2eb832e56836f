"""`Pile`: every results sheet in a folder or a zip, kept up to date at little cost."""

import io
import zipfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import TypeVar

from tqdm import tqdm

from hexwidgets._common.files import FilePath
from hexwidgets._common.folder import FileVersion, SharedFolder
from hexwidgets.lessons.classroom.sheets import ResultsSheet, read_sheets

Item = TypeVar("Item")
# What came of a file: a sheet, or its name and why it was skipped.
Found = ResultsSheet | tuple[str, str]

_MEGABYTE = 2**20
_LARGEST_SHEET, _LARGEST_ZIP = 8 * _MEGABYTE, 1024 * _MEGABYTE
_DEEPEST_ZIP = 2  # The school's download, and in it a student's own.
_MANY = 200


class Pile:
    def __init__(self, path: FilePath, encoding: str | None) -> None:
        self._encoding = encoding
        self.path = SharedFolder(path).path.resolve()
        self._is_file = self.path.is_file()
        if not self.path.exists():
            raise FileNotFoundError(f"there is no folder or zip file {str(path)!r}")
        self._folder = SharedFolder(self.path.parent if self._is_file else self.path)
        self._stamps: dict[str, FileVersion] = {}
        self._found: dict[str, list[Found]] = {}

    @property
    def sheets(self) -> list[ResultsSheet]:
        return [
            each
            for found in self._found.values()
            for each in found
            if isinstance(each, ResultsSheet)
        ]

    @property
    def skipped(self) -> list[tuple[str, str]]:
        return [each for found in self._found.values() for each in found if isinstance(each, tuple)]

    def refresh(self) -> bool:
        """Read the files that are new or changed, and say whether anything is."""
        stamps = self._look()
        found = {name: self._found.get(name, []) for name in stamps}
        fresh = [name for name, stamp in stamps.items() if self._stamps.get(name) != stamp]
        for name in with_progress(fresh, "Reading"):
            shown = name.encode(errors="replace").decode()  # A disk's names need not be Unicode.
            try:
                data = self._folder.read(name, _limit(name))
            except ValueError as problem:
                found[name] = [(shown, str(problem))]
            except OSError as problem:
                found[name] = [(shown, f"it cannot be read: {problem.strerror}")]
                del stamps[name]  # The trouble may pass, so the next look tries again.
            else:
                prefix = "" if self._is_file else f"{shown}/"
                modified = stamps[name].modified
                found[name] = list(_unpack(data, shown, modified, 0, prefix, self._encoding))
        changed = found != self._found
        self._stamps, self._found = stamps, found
        return changed

    def _look(self) -> dict[str, FileVersion]:
        if self._is_file:
            return {self.path.name: FileVersion.of(self.path.stat())}
        return self._folder.look()


def with_progress(items: Collection[Item], doing: str) -> Iterable[Item]:
    """The items, with a progress bar if they are many."""
    bar: Iterable[Item] = tqdm(
        items, doing, unit=" sheets", leave=False, disable=len(items) < _MANY
    )
    return bar


def _unpack(
    data: bytes, name: str, modified: float, depth: int, prefix: str, encoding: str | None
) -> Iterator[Found]:
    """What is in a file, which may be a zip. Nothing is written to the disk."""
    try:
        archive = _as_archive(data, name)
        if archive is None:
            yield from read_sheets(data, name, modified, encoding)
            return
        if depth >= _DEEPEST_ZIP:
            raise ValueError("it is a zip inside too many others")
        members = [member for member in archive.infolist() if _is_visible_file(member)]
        if sum(min(m.file_size, _limit(m.filename)) for m in members) > _LARGEST_ZIP >> (4 * depth):
            raise ValueError("it would unpack to too much; unpack it yourself")
    except ValueError as problem:
        yield name, str(problem)
        return
    for member in with_progress(sorted(members, key=lambda each: each.filename), "Unpacking"):
        inner = prefix + member.filename
        try:
            contents = _extract(archive, member)
        except ValueError as problem:
            yield inner, str(problem)
        else:
            yield from _unpack(contents, inner, _date_of(member), depth + 1, f"{inner}/", encoding)


def _as_archive(data: bytes, name: str) -> zipfile.ZipFile | None:
    """None for all else, and for the documents of office programs, which are zips too."""
    if not data.startswith(b"PK") and not name.lower().endswith(".zip"):
        return None
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except Exception:  # zipfile's errors have no common class.
        raise ValueError("it is damaged, or was not downloaded whole") from None
    return None if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()) else archive


def _extract(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.file_size > (limit := _limit(member.filename)):
        raise ValueError(f"it is larger than {limit // _MEGABYTE:,} MB")
    if member.flag_bits & 1:
        raise ValueError("it is locked with a password")
    try:
        with archive.open(member) as file:
            return file.read(member.file_size)
    except Exception:
        raise ValueError("it is damaged") from None


def _is_visible_file(member: zipfile.ZipInfo) -> bool:
    parts = PurePosixPath(member.filename.replace("\\", "/")).parts
    hidden = any(part == "__MACOSX" or (part[0] == "." and part != "..") for part in parts)
    return bool(parts) and not hidden and not member.filename.endswith(("/", "\\"))


def _limit(name: str) -> int:
    return _LARGEST_ZIP if Path(name).suffix.lower() == ".zip" else _LARGEST_SHEET


def _date_of(member: zipfile.ZipInfo) -> float:
    with suppress(ValueError, OSError):
        return datetime(*member.date_time).timestamp()
    return 0
