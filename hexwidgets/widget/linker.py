"""Joins the overlay's JavaScript modules into the one that anywidget wants, with no build step."""

import re
from importlib.resources import files

FOLDER = files("hexwidgets.widget") / "web"

_IMPORT = re.compile(r'^import \{[\w\s,]+\} from "\./([\w-]+\.js)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?!default )", re.MULTILINE)


def linked(entry: str) -> str:
    """Each module after those that it imports. They share a scope, so their names must differ."""
    joined: dict[str, str] = {}

    def add(name: str) -> None:
        if name not in joined:
            source = (FOLDER / name).read_text("utf-8")
            for needed in _IMPORT.findall(source):
                add(needed)
            joined[name] = _EXPORT.sub("", _IMPORT.sub("", source))

    add(entry)
    return "\n".join(joined.values())
