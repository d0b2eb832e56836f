import csv
import html
import io

import openpyxl
import pytest

from hexwidgets.lessons import ClassList
from hexwidgets.lessons.classroom.students import Student
from hexwidgets.lessons.classroom.table_files import table_bytes
from tests.lessons.classroom.test_class_list import (
    EXPORTS,
    SAMPLES,
    SAVINGS,
    as_text,
    as_xlsx,
    sample,
)


def filled(source, scores, out_of=8, **options):
    class_list = ClassList.read(source, **options)
    columns = {
        title: dict(zip(class_list.students, its, strict=False)) for title, its in scores.items()
    }
    return class_list.filled_in(columns, dict.fromkeys(scores, out_of))


def exported(text, title="Paths", comment="", **options):
    """Export 6 out of 8 for the first student."""
    class_list = ClassList.read(text.encode() if isinstance(text, str) else text)
    first = class_list.students[0]
    comments = {title: {first: comment}}
    return class_list.export({title: {first: 6}}, {title: 8}, comments=comments, **options)


def rows_of(data, encoding="utf-8", separator=","):
    return list(csv.reader(io.StringIO(data.decode(encoding), newline=""), delimiter=separator))


def sheet_of(data, title=None):
    book = openpyxl.load_workbook(io.BytesIO(data))
    return book[title] if title else book.active


@pytest.mark.parametrize(
    ("system", "row", "column"),
    [
        ("blackboard", 1, 7),
        ("brightspace", 1, 5),
        ("canvas", 3, 6),
        ("classroom", 3, 4),
        ("gradescope", 1, 5),
        ("moodle", 1, 6),
        ("moodle-worksheet", 1, 4),
    ],
)
def test_an_assignments_own_column_is_filled_in_and_nothing_else_changes(system, row, column):
    wanted = sample(system)
    wanted[row][column] = "6.5"
    assert rows_of(filled(SAMPLES / f"{system}.csv", {"paths": [6.5, None]})) == wanted


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("system", sorted(EXPORTS.keys() - {"moodle-worksheet"}))
def test_a_filled_in_export_reads_again_and_filling_twice_changes_nothing(system, saving):
    data, scores = SAVINGS[saving](sample(system)), {"Symmetry": [1.5, 0, None], "Paths": [2]}
    once = filled(data, scores)
    assert ClassList.read(once).students == ClassList.read(data).students
    twice = filled(once, scores)
    if once.startswith(b"PK"):
        assert list(sheet_of(twice).values) == list(sheet_of(once).values)
    else:
        assert twice == once


def test_a_new_column_has_its_points_where_the_system_keeps_them():
    canvas = rows_of(filled(SAMPLES / "canvas.csv", {"Symmetry": [6, 0]}))
    assert [row[:-1] for row in canvas] == sample("canvas")
    assert [row[-1] for row in canvas] == ["Symmetry", "", "8", "6", "0", "", ""]
    gradescope = rows_of(filled(SAMPLES / "gradescope.csv", {"Symmetry": [6]}))
    assert [row[-2:] for row in gradescope[:2]] == [
        ["Symmetry", "Symmetry - Max Points"],
        ["6", "8"],
    ]


def test_scores_are_scaled_to_the_columns_points_and_an_excused_student_stays_so():
    rows = rows_of(filled(SAMPLES / "canvas.csv", {"Paths": [3, 3, 2]}, out_of=3))
    assert [row[6] for row in rows[2:6]] == ["8.00", "8", "EX", "5.33"]
    assert ClassList.read(SAMPLES / "blackboard.csv").filling_notes({"Paths": 3, "Lines": 8}) == [
        "Paths: filled in 'Paths [Total Pts: 8 Score] |502', scaled from 3 to 8",
        "Lines: added as a new column",
    ]


@pytest.mark.parametrize(
    ("header", "before", "after"),
    [
        (
            "Identifier,Full name,Status,Grade,Maximum Grade",
            "Participant 101,Ada,,,20.00",
            "Participant 101,Ada,,15,20.00",
        ),
        (
            "ID;Vollständiger Name;Status;Bewertung;Bestwertung",
            "Teilnehmer/in7;Ada;;;10,00",
            "Teilnehmer/in7;Ada;;7,5;10,00",
        ),
        ("Name,Assignment: Paths (Real),Assignment: Paths (Feedback)", "Ada,-,", "Ada,6,"),
        ("Name,Aufgabe: Paths (Prozentsatz),Aufgabe: Paths (Punkte)", "Ada,-,-", "Ada,-,6"),
        ("Nom,Devoir\u00a0: Paths (Brut),Devoir\u00a0: Paths (Feedback)", "Ada,-,", "Ada,6,"),
        ("Name,課題:Paths (実データ),課題:Paths (フィードバック)", "Ada,-,", "Ada,6,"),
        ("Name,Paths (Real),Paths (Letter)", "Ada,-,-", "Ada,6,-"),
        ("Name,Paths [Total Pts: 20 Score] |7", "Ada,Needs Grading", "Ada,15"),
        ("Name,Paths [Total Pts: 20 Percentage] |7", "Ada,", "Ada,75"),
        (
            "Name,Paths Points Grade <Numeric MaxPoints:20>,End-of-Line Indicator",
            "Ada,,#",
            "Ada,15,#",
        ),
    ],
)
def test_six_out_of_eight_goes_where_the_system_reads_it(header, before, after):
    assert exported(f"{header}\n{before}\n").data.decode() == f"{header}\n{after}\n"


@pytest.mark.parametrize("heading", ["Lab 3", "Lab 3 [Total Pts: 20 Score]"])
def test_a_chosen_column_is_scaled_however_it_is_named(heading):
    export = exported("Name,Lab 3 [Total Pts: 20 Score]\nAda,", columns={"Paths": heading})
    assert rows_of(export.data)[1] == ["Ada", "15"]


@pytest.mark.parametrize("heading", ["Paths (retake)", "Quiz: Paths (Percentage)"])
def test_a_column_that_only_starts_alike_is_not_filled_in(heading):
    assert rows_of(exported(f"Name,{heading}\nAda,").data)[1] == ["Ada", "", "6"]


def test_a_mistyped_column_names_the_near_heading_and_the_next_number_is_new():
    text = "Name,Quiz: Lab 3 (Real),Quiz: Lab 3 (Feedback)\nAda,-,"
    with pytest.raises(ValueError, match=r"did you mean 'Quiz: Lab 3 \(Real\)'"):
        exported(text, columns={"Paths": "Lba 3"})
    export = exported(text, columns={"Paths": "Lab 4"})
    assert rows_of(export.data)[0][-1] == "Lab 4" and "Lab 3 (Real)" in export.notes[0]


@pytest.mark.parametrize("heading", ["Quiz 1", "Something new"])
def test_two_assignments_cannot_share_a_column(heading):
    class_list = ClassList.read(SAMPLES / "canvas.csv")
    with pytest.raises(ValueError, match="A and B cannot go in one column"):
        class_list.export({"A": {}, "B": {}}, {}, columns={"A": heading, "B": heading})


@pytest.mark.parametrize("save", [as_text, as_xlsx])
def test_brightspace_gets_new_columns_before_its_last(save):
    data = filled(save(sample("brightspace")), {"A": [6], "B": [None, 2]})
    rows = rows_of(data) if save is as_text else sheet_of(data).values
    assert [[str(value or "") for value in row[7:]] for row in rows] == [
        [
            *(f"{title} Points Grade <Numeric MaxPoints:8>" for title in "AB"),
            "End-of-Line Indicator",
        ],
        ["6", "", "#"],
        ["", "2", "#"],
        ["", "", "#"],
    ]


def test_moodles_worksheet_takes_the_one_assignment_that_is_chosen():
    class_list = ClassList.read(SAMPLES / "moodle-worksheet.csv")
    ada = class_list.students[0]
    scores, out_of = {"A": {ada: 1}, "B": {ada: 3}}, {"A": 4, "B": 4}
    with pytest.raises(ValueError, match="--column 'A=Grade'"):
        class_list.export(scores, out_of)
    wanted = sample("moodle-worksheet")
    wanted[1][4] = "6"
    assert rows_of(class_list.export(scores, out_of, columns={"B": "grade"}).data) == wanted


def test_a_spreadsheet_becomes_csv_on_request():
    wanted, data = sample("moodle"), as_xlsx(sample("moodle"))
    wanted[1][6] = "6"
    export = exported(data, as_csv=True)
    assert (export.suffix, rows_of(export.data)) == (".csv", wanted)
    assert exported(data).suffix == ".xlsx" and ".csv" in exported(data).notes[-1]


@pytest.mark.parametrize(
    ("system", "column"), [("classroom", "E"), ("gradescope", "F"), ("nbgrader", "L")]
)
def test_a_system_with_no_import_gets_a_column_to_copy(system, column):
    note = exported(SAMPLES / f"{system}.csv").notes[-1]
    assert "imports no scores" in note and note.endswith(f"column {column}")


def test_nbgrader_keeps_its_own_scores_beside_the_new_column():
    rows = rows_of(filled(SAMPLES / "nbgrader.csv", {"Paths": [6, None, 2]}))
    assert [row[:-1] for row in rows] == sample("nbgrader")
    assert [row[-1] for row in rows[:4]] == ["Paths", "6", "", "2"]


@pytest.mark.parametrize("save", [as_text, as_xlsx])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Ada,101,4 Bo,102,5", "Name,ID,,A Ada,101,4,6 Bo,102,5"),
        ("Samples: Ada Bo", "Samples: Name,A Ada,6 Bo"),
    ],
)
def test_a_list_with_no_header_gets_one_and_loses_nothing(save, before, after):
    data = filled(save(line.split(",") for line in before.split()), {"A": [6]})
    rows = rows_of(data) if save is as_text else sheet_of(data).values
    lines = [",".join(str(value or "") for value in row).rstrip(",") for row in rows]
    assert lines == after.split()
    assert [student.name for student in ClassList.read(data).students] == ["Ada", "Bo"]


@pytest.mark.parametrize(
    ("old", "options", "new"),
    [
        ("4.00", {}, "4.00"),
        ("0", {}, "0"),
        ("(absent)", {}, "(absent)"),
        ("4.00", {"ours": ["5"]}, "4.00"),
        ("4.00", {"ours": ["5", "4"]}, "6"),
        ("4,50", {"ours": ["4.5"]}, "6"),
        ("6.00", {}, "6"),
        ("4.00", {"replace": True}, "6"),
        ("EX", {"replace": True}, "EX"),
    ],
)
def test_a_different_mark_is_kept_and_listed_unless_it_is_ours(old, options, new):
    key = "Paths", Student("Ada")
    ours, replace = {key: options.get("ours", [])}, "replace" in options
    export = exported(as_text([["Name", "Paths"], ["Ada", old]]), ours=ours, replace=replace)
    assert rows_of(export.data)[1] == ["Ada", new]
    assert (export.written, export.kept) == (({}, {key: old}) if new == old else ({key: "6"}, {}))
    assert any(f"kept {old} for Ada" in note for note in export.notes) == (new == old)


def test_a_dropped_students_row_stays_as_it_was():
    export = exported("Name,ID,Status,Paths\nAda,1,Dropped,\nBo,2,Dropped,3\nAda,1,Enrolled,")
    assert [row[-1] for row in rows_of(export.data)[1:]] == ["", "3", "6"]


@pytest.mark.parametrize(
    "text",
    [
        "Identifier,Full name,Grade,Maximum Grade,Feedback comments\nParticipant 1,Ada,,8.00,",
        "Name,Quiz: Paths (Real),Quiz: Paths (Letter),Quiz: Paths (Feedback)\nAda,-,-,",
        "Name,Paths [Total Pts: 8 Score] |7,Grading Notes,Feedback to Learner\nAda,,,",
    ],
)
def test_a_comment_is_imported_as_text_and_the_schools_own_is_kept(text):
    comment = "-2 <= x<y & <b>so</b>"
    written = rows_of(exported(text, comment=comment).data)[1][-1]
    assert html.unescape(written) == comment and "<" not in written and written[0] != "-"
    export = exported(f"{text}Theirs", comment=comment)
    assert rows_of(export.data)[1][-1] == "Theirs" and "kept the school's" in export.notes[1]


@pytest.mark.parametrize("title", ["Paths", "A new one"])
def test_a_comment_never_goes_to_another_assignment(title):
    text = "Name,Quiz: Paths (Real),Quiz: Lines (Real),Quiz: Lines (Feedback)\nAda,-,-,"
    export = exported(text, title, comment="Good.")
    assert b"Good" not in export.data and "no feedback column" in export.notes[1]


@pytest.mark.parametrize(
    ("before", "after", "encoding"),
    [
        ("Name;Q\r\nŁukasz;1,5\r\n", "Name;Q;A\r\nŁukasz;1,5;2,5\r\n", "cp1250"),
        ("sep=;\nName;Q\nAda;1.5\n", "sep=;\nName;Q;A\nAda;1.5;2.5\n", "utf-8-sig"),
        ('"Name"\t"ID"\n"Zoë"\t"007"\n', '"Name"\t"ID"\t"A"\n"Zoë"\t"007"\t"2.5"\n', "utf-16"),
        ("Quill, Ada\nBo\n", 'Name,A\n"Quill, Ada",2.5\nBo,\n', "utf-8"),
    ],
)
def test_text_keeps_its_separator_encoding_quotes_and_decimal_mark(before, after, encoding):
    data = filled(before.encode(encoding), {"A": [2.5]}, encoding=encoding)
    assert data == after.encode(encoding)


def test_an_old_excel_file_is_filled_in_as_an_xlsx():
    wanted = sample("moodle")
    wanted[1][6] = 6.5
    sheet = sheet_of(filled(SAMPLES / "moodle.xls", {"Paths": [6.5]}))
    assert [[value or "" for value in row] for row in sheet.values] == wanted


def test_an_xlsx_keeps_its_other_sheets_formulas_and_places():
    rows = [[], ["", "Name", "ID", "Twice"], [], ["", "Ada", "101", "=2*C4"]]
    data = filled(as_xlsx(Notes=[["Hello"]], Marks=rows), {"=Paths": [6]})
    marks = sheet_of(data, "Marks")
    assert [marks[place].value for place in ("C4", "D4", "E2", "E4")] == [101, "=2*C4", "=Paths", 6]
    assert marks["E2"].data_type == "s"
    assert sheet_of(data, "Notes")["A1"].value == "Hello"


def test_text_stays_text_in_an_export():
    data = as_text(
        [["Name", "Phone", "Q"], ["=SUM(A1)", "+1 (555) 0100", "-"], ["-2+3", "-2+3", "+A1"]]
    )
    once = filled(data, {"@A": [1]})
    assert rows_of(once) == [
        ["Name", "Phone", "Q", "'@A"],
        ["'=SUM(A1)", "+1 (555) 0100", "-", "1"],
        ["'-2+3", "'-2+3", "'+A1", ""],
    ]
    assert filled(once, {"@A": [1]}) == once
    assert ClassList.read(once).students == ClassList.read(data).students


@pytest.mark.parametrize(
    ("data", "title", "complaint"),
    [
        (b"Name,A (1),A (2)\nAda,,", "A", "fits the columns"),
        (b"Name,ID\nAda,1", "ID", "not for points"),
        ("Name\nZoë".encode("cp1252"), "Путь", "cp1252, has no 'П'"),
    ],
)
def test_what_cannot_be_filled_in_is_refused(data, title, complaint):
    with pytest.raises(ValueError, match=complaint):
        filled(data, {title: [1]}, encoding="cp1252")


def test_a_table_has_numbers_as_numbers_and_text_as_text():
    rows = [["Student", "Score"], ["=1+1", 6], ["#N/A", 2.5], ["007\x01", None]]
    sheet = sheet_of(table_bytes(rows, ".XLSX"))
    assert list(sheet.values)[1:] == [("=1+1", 6), ("#N/A", 2.5), ("007", None)]
    assert {cell.data_type for cell in sheet["A"]} == {"s"}
    assert rows_of(table_bytes(rows, ".csv"), "utf-8-sig")[1] == ["'=1+1", "6"]
    with pytest.raises(ValueError, match=r"'\.csv', '\.xlsx'"):
        table_bytes(rows, ".ods")
