"""Setting up a folder in which students can hand in, and cannot see each other's work."""

import os
import shlex
import stat
import subprocess
from contextlib import suppress
from pathlib import Path

from hexwidgets.lessons.exercises.hand_in import LIVE_NAME

# The sticky bit keeps each file for its owner, and without the read bit nobody else can list them.
_FOR_ANYONE, _FOR_THE_GROUP = 0o1733, 0o1730
# For Windows' icacls. Groups go by number, as their names depend on the language.
_EVERYTHING = "(OI)(CI)F"  # In the folder, and in all that is inside it.
_WINDOWS_RIGHTS = (
    f"*S-1-5-18:{_EVERYTHING}",  # The system
    f"*S-1-5-32-544:{_EVERYTHING}",  # Administrators
    "*S-1-5-11:(WD,X,RA,S)",  # Whoever is signed in may add a file, but not list the folder,
    "*S-1-3-0:(OI)(IO)M",  # and may then read, change and delete that file.
)


def prepare_hand_in_folder(folder: Path) -> list[str]:
    """Make the folder, or make it safe. Returns what the teacher should know about it."""
    is_new = not folder.exists()
    for missing in reversed([each for each in (folder, *folder.parents) if not each.exists()]):
        missing.mkdir()
        missing.chmod(0o755)  # Whatever the umask, students must get through.
    if os.name != "posix":
        return [_restrict_on_windows(folder, is_new)]
    notes, before = [], _mode(folder)
    if before not in (_FOR_ANYONE, _FOR_THE_GROUP):
        wanted = _FOR_THE_GROUP if before & 0o27 == 0o20 else _FOR_ANYONE
        names = [each.name for each in folder.iterdir()]
        # A folder with other files in it has another use, which new permissions could spoil.
        if all(LIVE_NAME.search(name) for name in names):
            with suppress(OSError):
                folder.chmod(wanted | folder.stat().st_mode & stat.S_ISGID)
        if _mode(folder) != wanted:
            raise ValueError(
                f"{str(folder)!r} is not safe for handing in: students must be able to write in "
                "it, and not to list it. Name a new folder, or have its owner run: "
                f"chmod {wanted:o} {shlex.quote(str(folder))}"
            )
        if not is_new:
            notes.append(f"Its mode was {before:o}, and is now {wanted:o}.")
        if names and before & 0o44:
            notes.append("Anyone who noted the name of a sheet there can still read that one.")
    if closed := [each for each in folder.resolve().parents if not _mode(each) & 0o11]:
        path = shlex.quote(str(closed[0]))
        notes.append(f"Other accounts cannot reach it until you run: chmod go+x {path}")
    return notes


def _restrict_on_windows(folder: Path, is_new: bool) -> str:
    """Let students add files to a new folder, and see no others. Return a note for the teacher."""
    import psutil

    advice = "From a student's account, check that it cannot be listed."
    if not is_new:  # Its permissions may be the school's own.
        return f"Its permissions were left as they are. {advice}"
    program = Path(os.environ["SYSTEMROOT"], "System32", "icacls.exe")
    rights = f"{psutil.Process().username()}:{_EVERYTHING}", *_WINDOWS_RIGHTS
    command = [str(program), str(folder), "/inheritance:r", "/grant:r", *rights]
    if subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True).returncode:
        folder.rmdir()
        raise ValueError(
            f"Windows would not make {str(folder)!r} private. Name a folder on another drive, or "
            "have an administrator make one in which students can add files, and not list them"
        )
    return f"Students may add files there, and open only their own. {advice}"


def _mode(folder: Path) -> int:
    return folder.stat().st_mode & 0o1777
