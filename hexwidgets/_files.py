"""The one writer that every file goes through."""

import os
import secrets
import shutil
from pathlib import Path

from hexwidgets._checks import shown

FilePath = str | os.PathLike[str]


def write_atomically(path: FilePath, data: bytes) -> None:
    """Write a file so that a failure leaves any old one whole."""
    target = as_path(path).resolve()
    if not target.parent.is_dir():
        raise FileNotFoundError(f"there is no folder {str(target.parent)!r} to save in")
    draft = target.with_name(f".{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def as_path(path: FilePath) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise TypeError(f"expected a file name, not {shown(path)}")
    if (file := Path(path).expanduser()).is_dir():
        raise ValueError(f"{str(file)!r} is a folder; give a file name")
    return file
