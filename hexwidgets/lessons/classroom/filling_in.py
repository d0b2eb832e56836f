"""Writing a class's grades into the school's export, and remembering which marks there are ours."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from hexwidgets._common.files import Kind, check_closed, write_atomically
from hexwidgets._common.words import first_few
from hexwidgets.lessons.classroom.class_list import ClassList
from hexwidgets.lessons.classroom.enrollment import Enrollment, pair_up, share_in_common
from hexwidgets.lessons.classroom.grades import Assignment
from hexwidgets.lessons.classroom.record import ClassRecord

_MOST_NAMES = 8


def fill_in(
    file: Path,
    class_list: ClassList,
    members: Sequence[Enrollment],
    assignments: Iterable[Assignment],
    record: ClassRecord,
    *,
    columns: Mapping[str, str],
    replace: bool,
    list_options: Mapping[str, Any],
) -> list[str]:
    """Fill in a copy of the class list, or the export that is at `file`. Returns notes on it."""
    check_closed(file)
    old = file.read_bytes() if file.is_file() else b""
    digest = hashlib.sha256(old).hexdigest()
    # Our own copy of the list has nothing that the list lacks, and the list may be newer.
    is_copy = not old.strip() or (record.class_id, digest, "copy") in record.versions_of(file)
    base = class_list if is_copy else _export_of(members, file, list_options)
    as_csv = file.suffix.lower() != ".xlsx"
    if not as_csv and base.suffix != ".xlsx":
        raise ValueError(f"the class list is {base.suffix}, so {file.name!r} must be too")

    listed = pair_up(base.students, members)
    by_key = {member.key: student for student, member in listed.items()}
    graded = {each.title: each for each in assignments if each.grades}
    grades = {
        title: {
            s: each.grades[m.student.label]
            for s, m in listed.items()
            if m.student.label in each.grades
        }
        for title, each in graded.items()
    }
    titles = {each.outline.id: title for title, each in graded.items()}
    ours = defaultdict(list)
    for assignment, key, text in record.rows("exported"):
        if assignment in titles and key in by_key:
            ours[titles[assignment], by_key[key]].append(text)
    export = base.export(
        {t: {s: g.score for s, g in each.items() if not g.waiting} for t, each in grades.items()},
        {title: each.out_of for title, each in graded.items()},
        columns=columns,
        comments={
            t: {s: g.comment for s, g in each.items() if g.comment} for t, each in grades.items()
        },
        ours=ours,
        replace=replace,
        as_csv=as_csv,
    )
    # Recorded first, so that no mark of ours can be in the file without the record knowing.
    written = export.written.items()
    record.write(exported=[(graded[t].outline.id, listed[s].key, text) for (t, s), text in written])
    kind = Kind("an export of this class", lambda data: old.startswith(data), private=True)
    with record.writing(file, hashlib.sha256(export.data).hexdigest(), "copy" if is_copy else ""):
        write_atomically(file, export.data, kind)

    left_out = {
        f"{title}: left out until you mark their answers in words": [
            student.label for student, grade in each.items() if grade.waiting
        ]
        for title, each in grades.items()
    }
    left_out["Not in that file"] = [m.student.label for m in members if m.key not in by_key]
    notes = [f"{why}: {first_few(who, _MOST_NAMES)}" for why, who in left_out.items() if who]
    return [*export.notes, *notes]


def _export_of(members: Sequence[Enrollment], file: Path, options: Mapping[str, Any]) -> ClassList:
    """Read a file that is in the way, which must be another export of the class."""
    for how in options, {"encoding": options.get("encoding")}:
        with suppress(ValueError):
            export = ClassList.read(file, **how)
            if share_in_common(export.students, members) > 0.5:
                return export
    raise ValueError(
        f"{str(file)!r} exists and is not an export of this class; choose another name"
    )
