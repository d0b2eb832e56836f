"""`Submissions`: the files that a class has handed in, in a folder or a zip."""

import io
import re
import zipfile
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import Generic, NamedTuple, TypeVar

from tqdm import tqdm

from hexwidgets._common.files import FilePath
from hexwidgets._common.folder import FileVersion, SharedFolder

Item = TypeVar("Item")

_MEGABYTE = 2**20
_LARGEST_FILE, _LARGEST_ZIP = 8 * _MEGABYTE, 1024 * _MEGABYTE
_DEEPEST_ZIP = 2  # The school's download, and in it a student's own.
_MANY = 200
# How each system puts the sender in a download's name, before the file's own name.
# Moodle's number is no student's ID.
_DOWNLOAD_NAMES = [
    re.compile(r"(.+)_\d+_(?:assignsubmission_)?(?:file|onlinetext)_?(.*)"),  # Moodle
    re.compile(r"([^\s_]+)_(?:LATE_)?(\d+)_\d+_(.+)"),  # Canvas: "quillada", and then the ID
    re.compile(r".+_([^_]+)_attempt_\d{4}-[^_]+_?(.*)"),  # Blackboard
]


@dataclass(frozen=True)
class Submission:
    """Where a handed-in file came from.

    `name` is its path in the folder, through any zips. `account` is the login of its owner on the
    disk, if the system has one. A zip keeps no owner, and gives `modified` in an unknown time zone.
    """

    name: str
    modified: float
    account: str = ""
    is_zipped: bool = False

    @property
    def senders(self) -> list[str]:
        """The texts that may say who sent it. `NameMatcher.senders` turns them into students.

        >>> Submission("week 1/quillada_101_77_bot.py", 0).senders
        ['week 1', 'quillada', '101']
        """
        found = [self.account] if self.account else []
        parts = re.split(r"[/\\]", self.name)
        for depth, part in enumerate(parts, 1):
            if match := _as_download(part):
                # A student chooses the names inside their upload, so those prove nothing.
                return [*found, *match.groups()[:-1]]
            # A folder called "2" is more likely a week's than a student's.
            if depth < len(parts) and not re.fullmatch(r"\d\d?", part):
                found.append(part.removesuffix(".zip"))
        return found

    @property
    def uploaded_name(self) -> str | None:
        """The path that the student gave the file, or None if no school's system has named it.

        >>> Submission("week 1/quillada_101_77_work.zip/bot.py", 0).uploaded_name
        'work.zip/bot.py'
        """
        parts = re.split(r"[/\\]", self.name)
        for depth, part in enumerate(parts, 1):
            if match := _as_download(part):
                return "/".join(filter(None, [match.groups()[-1], *parts[depth:]]))
        return None


class SkippedFile(NamedTuple):
    """A file that was not used, and why."""

    file: str
    why: str


class Submissions(Generic[Item]):
    """What is in the files of a folder, the folders below it and any zips, or of one file.

    `read(submission, data)` returns the items in one file, or raises `ValueError` to have it listed
    in `skipped`. Nothing is read until `refresh` is called, and nothing is unpacked to the disk.
    """

    def __init__(self, path: FilePath, read: Callable[[Submission, bytes], Iterable[Item]]) -> None:
        self.path = SharedFolder(path).path.resolve()
        if not self.path.exists():
            raise FileNotFoundError(f"there is no folder or zip file {str(path)!r}")
        self._read, self._is_file = read, self.path.is_file()
        self._folder = SharedFolder(self.path.parent if self._is_file else self.path)
        self._versions: dict[str, FileVersion] = {}
        self._found: dict[str, list[Item | SkippedFile]] = {}
        self.items: list[Item] = []
        self.skipped: list[SkippedFile] = []

    def refresh(self) -> bool:
        """Read the files that are new or changed, and return whether anything has changed."""
        versions = self._look()
        found = {name: self._found.get(name, []) for name in versions}
        fresh = [name for name, version in versions.items() if self._versions.get(name) != version]
        for name in with_progress(fresh, "Reading"):
            shown = name.encode(errors="replace").decode()  # A disk's names need not be Unicode.
            try:
                data = self._folder.read(name, _limit(name))
            except ValueError as problem:
                found[name] = [SkippedFile(shown, str(problem))]
            except OSError as problem:
                found[name] = [SkippedFile(shown, f"it cannot be read: {problem.strerror}")]
                del versions[name]  # The trouble may pass, so the next look tries again.
            else:
                submission = Submission(shown, versions[name].modified, self._owner(name))
                prefix = "" if self._is_file else f"{shown}/"
                found[name] = list(self._unpack(submission, data, 0, prefix))
        changed = found != self._found
        self._versions, self._found = versions, found
        everything = [each for results in found.values() for each in results]
        self.items = [each for each in everything if not isinstance(each, SkippedFile)]
        self.skipped = [each for each in everything if isinstance(each, SkippedFile)]
        return changed

    def _look(self) -> dict[str, FileVersion]:
        try:
            if self._is_file:
                return {self.path.name: FileVersion.of(self.path.stat())}
            return self._folder.look()
        except FileNotFoundError:
            problem = "is no longer there. Was it moved, or is its drive not connected?"
            raise FileNotFoundError(f"{str(self.path)!r} {problem}") from None
        except OSError as error:
            raise OSError(f"{str(self.path)!r} cannot be listed: {error.strerror}") from None

    def _owner(self, name: str) -> str:
        """Return the login of a file's owner. Windows has none, and nor has a deleted account."""
        with suppress(KeyError, NotImplementedError, OSError):
            return (self._folder.path / name).owner()
        return ""

    def _unpack(
        self, submission: Submission, data: bytes, depth: int, prefix: str
    ) -> Iterator[Item | SkippedFile]:
        """Yield what is in a file, which may be a zip."""
        try:
            archive = _as_archive(data, submission.name)
            if archive is None:
                yield from self._read(submission, data)
                return
            if depth >= _DEEPEST_ZIP:
                raise ValueError("it is a zip inside two others; unpack it yourself")
            members = [member for member in archive.infolist() if _is_visible_file(member)]
            size = sum(min(member.file_size, _limit(member.filename)) for member in members)
            if size > _LARGEST_ZIP >> (4 * depth):
                raise ValueError("it would unpack to too much; unpack it yourself")
        except ValueError as problem:
            yield SkippedFile(submission.name, str(problem))
            return
        for member in with_progress(sorted(members, key=lambda each: each.filename), "Unpacking"):
            inner = Submission(prefix + member.filename, _date_of(member), submission.account, True)
            try:
                contents = _extract(archive, member)
            except ValueError as problem:
                yield SkippedFile(inner.name, str(problem))
            else:
                yield from self._unpack(inner, contents, depth + 1, f"{inner.name}/")


def with_progress(items: Collection[Item], doing: str) -> Iterable[Item]:
    """Return the items, with a progress bar if they are many."""
    bar: Iterable[Item] = tqdm(items, doing, unit=" files", leave=False, disable=len(items) < _MANY)
    return bar


def _as_download(name: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.fullmatch(name) for pattern in _DOWNLOAD_NAMES)), None)


def _as_archive(data: bytes, name: str) -> zipfile.ZipFile | None:
    """Open a zip. Returns None for other files, and for office documents, which are zips too."""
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
    return _LARGEST_ZIP if Path(name).suffix.lower() == ".zip" else _LARGEST_FILE


def _date_of(member: zipfile.ZipInfo) -> float:
    with suppress(ValueError, OSError):
        return datetime(*member.date_time).timestamp()
    return 0
