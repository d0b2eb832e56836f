"""Writes the table of messages as TypeScript: python -m scripts.message_types"""

from collections.abc import Sequence
from types import NoneType
from typing import Any, Literal, get_args, get_origin, get_type_hints, is_typeddict

from hexwidgets.drawing import Picture
from hexwidgets.widget import controls, messages
from hexwidgets.widget.linker import FOLDER

FILE = FOLDER / "messages.d.ts"
PLAIN = {str: "string", bool: "boolean", int: "number", float: "number", NoneType: "null"}
ALIASES = [(messages.XY, "XY"), (messages.ControlData, "ControlData")]
STATE = [kind for kind in vars(messages).values() if is_typeddict(kind)]


def spelled(hint: Any) -> str:
    origin, parts = get_origin(hint), get_args(hint)
    if alias := next((name for same, name in ALIASES if hint == same), None):
        return alias
    if origin is Literal:
        return " | ".join(f'"{part}"' for part in parts)
    if origin is tuple:
        return f"[{', '.join(map(spelled, parts))}]"
    if origin in (list, Sequence):
        return f"{spelled(parts[0])}[]"
    if parts:
        return " | ".join(spelled(part) for part in parts if part is not Picture)
    return PLAIN.get(hint) or str(hint.__name__)


def interface(kind: type, tag: str = "") -> str:
    hints = get_type_hints(kind)
    lines = [f'{tag}: "{kind.__name__}"'] if tag else []
    for name, hint in hints.items():
        if Picture in get_args(hint):
            lines.append("svg?: string")
            lines += [f"{name}?: {spelled(hint)}"] if str in get_args(hint) else []
        elif name not in ("action", "_"):
            lines.append(f"{name}: {spelled(hint)}")
    if kind is controls.Row:
        lines += ["controls: ControlData[]", "footer: boolean", "extra: boolean"]
    return f"export interface {kind.__name__} {{ {'; '.join(lines)} }}"


def union(name: str, hint: Any, tag: str) -> list[str]:
    return [
        *(interface(kind, tag) for kind in get_args(hint)),
        f"export type {name} = {spelled(hint)};",
    ]


def declarations() -> str:
    sections = [
        ["// Written from messages.py and controls.py by `python -m scripts.message_types`."],
        ["export type XY = [number, number];"],
        union("ToKernel", messages.ToKernel, "type"),
        union("ToBrowser", messages.ToBrowser, "type"),
        union("ControlData", controls.Control, "kind"),
        list(map(interface, STATE)),
    ]
    return "\n\n".join("\n".join(section) for section in sections) + "\n"


if __name__ == "__main__":
    with open(str(FILE), "w", encoding="utf-8") as file:  # noqa: PTH123
        file.write(declarations())
