"""Writes the tables of messages as TypeScript: python -m scripts.message_types"""

from collections.abc import Sequence
from pathlib import Path
from types import ModuleType, NoneType
from typing import Any, Literal, get_args, get_origin, get_type_hints, is_typeddict

from hexwidgets.arcade import messages as arcade_messages
from hexwidgets.drawing import Picture
from hexwidgets.widget import controls, messages

TABLES = messages, arcade_messages
PLAIN = {
    str: "string",
    bool: "boolean",
    int: "number",
    float: "number",
    NoneType: "null",
    Any: "any",
}
ALIASES = [
    (messages.XY, "XY"),
    (messages.CueData, "CueData"),
    (messages.ControlData, "ControlData"),
]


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
            optional = "?" if name in getattr(kind, "__optional_keys__", ()) else ""
            lines.append(f"{name}{optional}: {spelled(hint)}")
    if kind is controls.Row:
        lines += ["controls: ControlData[]", "footer: boolean", "extra: boolean"]
    return f"export interface {kind.__name__} {{ {'; '.join(lines)} }}"


def union(name: str, hint: Any, tag: str) -> list[str]:
    return [
        *(interface(kind, tag) for kind in get_args(hint)),
        f"export type {name} = {spelled(hint)};",
    ]


def declarations(table: ModuleType) -> str:
    sections = [
        ["// Written from messages.py by `python -m scripts.message_types`."],
        union("ToKernel", table.ToKernel, "type"),
        union("ToBrowser", table.ToBrowser, "type"),
        [interface(kind) for kind in vars(table).values() if is_typeddict(kind)],
    ]
    if table is messages:
        sections.append(
            ["export type XY = [number, number];", "export type CueData = [string, number];"]
        )
        sections.append(union("ControlData", controls.Control, "kind"))
    return "\n\n".join("\n".join(section) for section in sections) + "\n"


def file_for(table: ModuleType) -> Path:
    return Path(str(table.__file__)).parent / "web" / "messages.d.ts"


if __name__ == "__main__":
    for each in TABLES:
        file_for(each).write_text(declarations(each), "utf-8")
