"""Joins the overlay's JavaScript modules into the one that anywidget wants, with no build step."""

import re
from importlib.resources import files
from importlib.resources.abc import Traversable

FOLDER = files("hexwidgets.widget") / "web"

_IMPORT = re.compile(
    r'^import \{[\w\s,]+\} from "\.(/|\./\.\./widget/web/)([\w-]+\.js)";\n', re.MULTILINE
)
_EXPORT = re.compile(r"^export (?!default )", re.MULTILINE)


def linked(entry: str, folder: Traversable = FOLDER) -> str:
    """`entry` and the modules that it imports, as one script. Their top-level names must differ.

    A script in another `folder` may import the overlay's, as "../../widget/web/NAME.js".
    """
    joined: dict[str, str] = {}

    def add(folder: Traversable, name: str) -> None:
        if str(file := folder / name) not in joined:
            source = file.read_text("utf-8")
            for place, needed in _IMPORT.findall(source):
                add(folder if place == "/" else FOLDER, needed)
            joined[str(file)] = _EXPORT.sub("", _IMPORT.sub("", source))

    add(folder, entry)
    return "\n".join(joined.values())
