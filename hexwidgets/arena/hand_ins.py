"""Finds each student's bot in a folder, a folder of folders, or the school's zip."""

import atexit
import shutil
import tempfile
import warnings
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import takewhile
from pathlib import Path

from hexwidgets._common.files import FilePath
from hexwidgets.arena.scripts import files_used
from hexwidgets.reading.submissions import Submission, Submissions


def bots_in(
    path: FilePath, name_of: Callable[[Submission], str | None] = lambda _: None
) -> dict[str, Path]:
    """The bots' files by name. `name_of` gives the student who sent a file, if it knows."""
    folder = Path(path).expanduser()
    if not folder.exists():
        raise FileNotFoundError(f"there is no folder {str(folder)!r} of bots")
    loose = _python_files(folder) if folder.is_dir() else []
    senders: dict[Submission, Path] = {}
    if not loose or any(Submission(file.name, 0).uploaded_name for file in loose):
        loose, senders = _unpack(folder)
    elif others := {file.parent.name for file in folder.glob("[!._]*/[!._]*.py")}:
        _warn(f"Only the .py files play. These folders were left out: {', '.join(sorted(others))}")
    bots: dict[str, Path] = {}
    for file in loose:
        name = name_of(Submission(f"{file.stem}/", 0)) or file.stem
        bots[file.name if name in bots else name] = file
    stems = Counter(file.stem.casefold() for file in senders.values())
    for sender, file in senders.items():
        name = name_of(sender) or _unlisted_name(sender, file, stems[file.stem.casefold()] == 1)
        bots[f"{name} ({len(bots) + 1})" if name in bots else name] = file
    if not bots:
        raise ValueError(f"{str(folder)!r} holds no .py files")
    return bots


def _python_files(folder: Path) -> list[Path]:
    """A folder's `.py` files, except those that begin with a dot or an underscore."""
    files = []
    for file in sorted(folder.glob("[!._]*"), key=lambda file: (file.name.casefold(), file.name)):
        if file.suffix.lower() == ".py" and file.is_file():
            files.append(file)
        elif file.name.lower().endswith((".py.txt", ".ipynb")):
            _warn(f"{file.name} is not a .py file, so it does not play")
    return files


def _unpack(path: Path) -> tuple[list[Path], dict[Submission, Path]]:
    """Copy each student's files, as they named them, to a folder that lasts until Python exits.

    Returns the bots that lay in nobody's folder, and each sender's bot.
    """
    submissions = Submissions(path, lambda file, data: [(file.name.replace("\\", "/"), data)])
    submissions.refresh()
    for name, why in submissions.skipped:
        _warn(f"{name} was left out: {why}")
    root = Path(tempfile.mkdtemp(prefix="hexwidgets-bots-"))
    atexit.register(shutil.rmtree, root, ignore_errors=True)
    depth = _wrapper_depth([name for name, _ in submissions.items])
    folders: dict[tuple[str, ...], Path] = defaultdict(lambda: root / str(len(folders)))
    senders: dict[Path, Submission] = {}
    for name, data in submissions.items:
        parts = name.split("/")[depth:]
        sender = Submission("/".join(parts), 0)
        if (own_name := sender.uploaded_name) is not None:
            folder = folders[tuple(sender.senders)]
        elif len(parts) > 1:
            folder, own_name = folders[parts[0],], "/".join(parts[1:])
        else:
            folder, own_name = root, parts[0]
        file = (folder / own_name).resolve()
        if folder.resolve() in file.parents:  # A name in a zip may lead anywhere.
            try:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(data)
            except OSError as error:
                _warn(f"{name} was left out: {error.strerror}")
            senders[folder] = sender
        elif own_name:  # Blackboard's receipt has none.
            _warn(f"{name} was left out: its name cannot be used here")
    senders.pop(root, None)
    bots = {sender: _main_file(folder, sender) for folder, sender in senders.items()}
    return _python_files(root), {sender: file for sender, file in bots.items() if file}


def _wrapper_depth(names: list[str]) -> int:
    """The number of folders, such as "week 9", that are around all the files and are nobody's."""
    levels = zip(*(name.split("/")[:-1] for name in names), strict=False)
    shared = takewhile(lambda level: len(set(level)) == 1, levels)
    return len(list(takewhile(lambda level: Submission(level[0], 0).uploaded_name is None, shared)))


def _main_file(folder: Path, sender: Submission) -> Path | None:
    """The one of a student's files that is their bot: one that the others do not import."""
    files = sorted(file for file in folder.rglob("[!._]*.[pP][yY]") if file.is_file())
    used = {each for file in files for each in files_used(file.read_bytes(), file.parent)}
    mains = [file for file in files if file not in used] or files
    mains = [file for file in mains if b"def bot(" in file.read_bytes()] or mains
    if len(mains) != 1:
        outcome = f"several bots, and {mains[-1].name} plays" if mains else "no .py file"
        _warn(f"The hand-in with {sender.name} has {outcome}")
    return mains[-1] if mains else None


def _unlisted_name(sender: Submission, file: Path, is_unique: bool) -> str:
    """A student's name without a class list. Moodle's download has it; the others have logins."""
    if sender.uploaded_name is None:
        return sender.name.split("/")[0].removesuffix(".zip")
    if " " in (given := sender.senders[0]):
        return given
    if is_unique and file.stem.casefold() != "bot":  # BotFile names a file after its student.
        return file.stem
    _warn(f"{given} is a login. For students' names, give a class list that has them")
    return given


def _warn(message: str) -> None:
    warnings.warn(message, stacklevel=1)
