import csv
import io

import openpyxl
import pytest

from hexwidgets.lessons import ClassList
from hexwidgets.lessons.classroom.table_files import table_bytes
from tests.lessons.test_class_lists import EXPORTS, SAMPLES, SAVINGS, as_text, as_xlsx, sample


def filled(source, scores, out_of=8, **options):
    class_list = ClassList.read(source, **options)
    columns = {
        title: dict(zip(class_list.students, its, strict=False)) for title, its in scores.items()
    }
    return class_list.filled_in(columns, dict.fromkeys(scores, out_of))


def rows_of(data, encoding="utf-8", separator=","):
    return list(csv.reader(io.StringIO(data.decode(encoding), newline=""), delimiter=separator))


def sheet_of(data, title=None):
    book = openpyxl.load_workbook(io.BytesIO(data))
    return book[title] if title else book.active


@pytest.mark.parametrize(
    ("system", "row", "column"),
    [
        ("blackboard", 1, 7),
        ("canvas", 3, 6),
        ("classroom", 3, 4),
        ("gradescope", 1, 5),
        ("moodle", 1, 6),
    ],
)
def test_an_assignments_own_column_is_filled_in_and_nothing_else_changes(system, row, column):
    wanted = sample(system)
    wanted[row][column] = "6.5"
    assert rows_of(filled(SAMPLES / f"{system}.csv", {"paths": [6.5, None]})) == wanted


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("system", EXPORTS)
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


def test_nbgrader_gets_rows_and_keeps_its_penalties():
    data = filled(SAMPLES / "nbgrader.csv", {"Paths": [6], "Lines": [None, 7]})
    rows = list(csv.DictReader(io.StringIO(data.decode())))
    shown = ["assignment", "student_id", "last_name", "raw_score", "score", "max_score"]
    assert [rows[3][key] for key in shown] == ["Paths", "aquill", "Quill", "6", "5", "8.0"]
    assert [[row[key] for key in shown] for row in rows[6:]] == [
        ["Lines", "breed", "Reed", "7", "7", "8"]
    ]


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
    data = as_text([["Name", "Phone", "Q"], ["=SUM(A1)", "+1 (555) 0100", "-"], ["-2+3", "", ""]])
    once = filled(data, {"@A": [1]})
    assert rows_of(once) == [
        ["Name", "Phone", "Q", "'@A"],
        ["'=SUM(A1)", "+1 (555) 0100", "-", "1"],
        ["'-2+3", "", "", ""],
    ]
    assert filled(once, {"@A": [1]}) == once
    assert ClassList.read(once).students == ClassList.read(data).students


@pytest.mark.parametrize(
    ("data", "title", "complaint"),
    [
        (b"Name,A (1),A (2)\nAda,,", "A", "fits the columns"),
        (b"Name,ID\nAda,1", "ID", "would replace"),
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


def test_a_different_mark_is_kept_unless_it_is_ours():
    class_list = ClassList.read(SAMPLES / "canvas.csv")
    ada, bo, _ = class_list.students
    scores, ours = {"Quiz 1": {ada: 5, bo: 6}}, {("Quiz 1", ada): ["4"]}
    export = class_list.export(scores, {"Quiz 1": 10}, ours=ours)
    assert [row[5] for row in rows_of(export.data)[3:5]] == ["5", "9.00"]
    assert (export.written, export.kept) == ({("Quiz 1", ada): "5"}, {("Quiz 1", bo): "9.00"})
