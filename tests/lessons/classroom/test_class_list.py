import csv
import io
import re
from pathlib import Path

import openpyxl
import pytest

from hexwidgets import lessons
from hexwidgets.cli import main
from hexwidgets.lessons import ClassList
from tests.reading.test_tables import as_ods

SAMPLES = Path(__file__).parent / "class_lists"
NAMES = ["Ada Quill", "Bo Reed", "Zoë Sample García"]
IDS, LOGINS = ["101", "102", "103"], ["aquill", "breed", "zsample"]
EMAILS, NONE = [f"{login}@example.org" for login in LOGINS], [""] * 3
EXPORTS = {
    "blackboard": (IDS, NONE, LOGINS),
    "brightspace": (IDS, EMAILS, LOGINS),
    "canvas": (IDS, NONE, LOGINS),
    "classroom": (NONE, EMAILS, NONE),
    "gradescope": (IDS, EMAILS, NONE),
    "moodle": (IDS, EMAILS, NONE),
    "moodle-worksheet": (NONE, EMAILS, NONE),
    "nbgrader": (LOGINS, EMAILS, NONE),
}


def sample(system):
    return list(csv.reader(io.StringIO((SAMPLES / f"{system}.csv").read_text("utf-8"))))


def as_text(rows, separator=",", encoding="utf-8", line_end="\r\n"):
    file = io.StringIO()
    csv.writer(file, delimiter=separator, lineterminator=line_end).writerows(rows)
    return file.getvalue().encode(encoding)


def as_xlsx(rows=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, its_rows in (sheets or {"Class": rows}).items():
        sheet = book.create_sheet(title)
        for row in its_rows:
            sheet.append([int(text) if text.isdecimal() else text or None for text in row])
    book.save(file := io.BytesIO())
    return file.getvalue()


def untidy(rows):
    spaced = [["", row[0], "", *row[1:], ""] for row in rows]
    return [["Students"], ["Term:", "2026"], [], spaced[0], [""] * 4, *spaced[1:], [], ["Page 1"]]


def labels(text, **options):
    data = text.encode() if isinstance(text, str) else text
    return [student.label for student in ClassList.read(data, **options).students]


SAVINGS = {
    "as it came": as_text,
    "semicolons": lambda rows: as_text(rows, ";"),
    "unicode text": lambda rows: as_text(rows, "\t", "utf-16"),
    "bars": lambda rows: as_text(rows, "|", "utf-8-sig", "\r"),
    "xlsx": as_xlsx,
    "ods": as_ods,
    "untidy": lambda rows: as_text(untidy(rows), ";"),
    "untidy xlsx": lambda rows: as_xlsx(untidy(rows)),
    "backwards": lambda rows: as_text(row[::-1] for row in rows),
    "in one column": lambda rows: as_xlsx([[line] for line in as_text(rows).decode().splitlines()]),
}


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("system", EXPORTS)
def test_an_export_gives_the_same_students_however_it_was_saved(system, saving):
    students = ClassList.read(SAVINGS[saving](sample(system))).students
    found = [(each.name, each.id, each.email, each.login) for each in students]
    assert found == list(zip(NAMES, *EXPORTS[system], strict=True))


@pytest.mark.parametrize(
    "text",
    [
        "Name;Vorname\nQuill;Ada",
        "Nr.;Nachname;Vorname;Klasse\n1;Quill;Ada;7b",
        "NOM;Prénom(s)\nQuill;Ada",
        "Apellido(s),Nombre\nQuill,Ada",
        "Cognome\tNome\nQuill\tAda",
        "Nazwisko;Imię\nQuill;Ada",
        "Příjmení;Jméno\nQuill;Ada",
        "Фамилия;Имя\nQuill;Ada",
        "ΕΠΩΝΥΜΟ;ΟΝΟΜΑ\nQuill;Ada",
        "SOYADI;ADI\nQuill;Ada",
        "Perm #,Grade,Student Last,Student First Middle\n101,,Quill,Ada",
        'Full name,Sortable name,SIS Id\nAda Quill,"Quill, Ada",101',
        'Sortable name,SIS Id\n"Quill, Ada",101',
        "Name,Surname\nAda,Quill",
        "Name,First name\nAda Quill,Ada",
        "Student,Name\n101,Ada Quill",
        "LastName,FirstName,ID\n    Points Possible,,\nQuill,Ada,101",
        "Name\nQuill, Ada",
        "Class 7B\nName:\nAda Quill",
        'Name, ID\n"Quill, Ada", 101',
        "Name       ID\nAda Quill  101",
        "Name,Role\nAda Quill,Student\nSample Teacher,Instructor",
        "Name,ID,Mark\nAda Quill,101,4\nName,ID,Mark\nTotal,101,4",
        "ID,Name,Mark\n101,Ada Quill,4\nTotal,,4",
        "```csv\nID,Name\n101,Ada Quill\n```",
        "```csv\nName,ID\nAda Quill,101\n```",
        "1,Ada Quill,aquill@example.org,4",
        "Ada Quill, 101",
        "Ada Quill,,",
        "1. Ada Quill",
        '"Ada Quill" <aquill@example.org>',
    ],
)
def test_a_name_is_found(text):
    assert labels(text) == ["Ada Quill"]


def test_an_old_excel_file_gives_the_same_students():
    old, text = (ClassList.read(SAMPLES / name) for name in ("moodle.xls", "moodle.csv"))
    assert old.students == text.students


def test_a_name_in_three_columns_is_put_in_order():
    assert labels("Achternaam;Tussenvoegsel;Voornaam\nProef;van de;Ada") == ["Ada van de Proef"]
    assert labels("Primer apellido;Segundo apellido;Nombre\nUno;Dos;Ada") == ["Ada Uno Dos"]


def test_a_plain_list_is_taken_as_it_was_typed():
    names = ["Quill, Ada", "Ime", "Sample 2", "Bo Reed, Jr.", "Test Student", "Mean", 'A "B" C']
    assert labels("\n\n".join(names)) == names
    assert labels("Ada\nBo\nStudent\nCy") == ["Ada", "Bo", "Student", "Cy"]
    assert labels("Ada\n\nBo\nCy\nDi") == ["Ada", "Bo", "Cy", "Di"]
    assert labels(as_xlsx([["", name] for name in names])) == names


@pytest.mark.parametrize(
    "title",
    [
        "Class 7B\n",
        "Class list\n",
        "Maths\nAutumn 2026\n\n",
        "# Samples\n---\n",
        "Samples:\n",
        "The sample class\n",
        "Our class\nAutumn term\n\n",
    ],
)
def test_a_title_above_a_plain_list_is_left_out_and_reported(title):
    class_list = ClassList.read(f"{title}Ada\nBo".encode())
    assert [student.name for student in class_list.students] == ["Ada", "Bo"]
    assert f"Left out: {title.splitlines()[0]!r}" in class_list.report


def test_any_title_set_apart_above_surnames_with_commas_is_left_out():
    assert labels("Autumn samples\n\nQuill, Ada\nReed, Bo") == ["Quill, Ada", "Reed, Bo"]
    assert labels("Cy\nQuill, Ada\nReed, Bo") == ["Cy", "Quill, Ada", "Reed, Bo"]


def test_a_title_that_could_be_a_name_is_shown_in_the_report():
    class_list = ClassList.read(b"Autumn samples\nAda\nBo")
    assert len(class_list.students) == 3
    assert "The first is 'Autumn samples'" in class_list.report
    assert labels("Autumn samples\n1. Ada\n2. Bo") == ["Ada", "Bo"]
    assert labels("Klas Sample\nAda\nBo") == ["Klas Sample", "Ada", "Bo"]
    assert labels("Ada class A\nBo class B") == ["Ada class A", "Bo class B"]


@pytest.mark.parametrize(
    ("heading", "stays", "leaves"),
    [
        ("Status", "Enrolled", "Dropped"),
        ("Enrollment Status", "", "withdrawn on 12 May"),
        ("Reg Status", "Not dropped", "Drop/Delete"),
        ("Status", "No submission", "Not enrolled"),
        ("Dropped", "No", "Yes"),
    ],
)
def test_a_dropped_student_is_left_out_and_reported(heading, stays, leaves):
    class_list = ClassList.read(f"Name,{heading}\nAda,{stays}\nBo,{leaves}".encode())
    assert [student.name for student in class_list.students] == ["Ada"]
    assert "Left out as dropped: Bo" in class_list.report


def test_dropping_changes_nobody_else():
    assert labels("Name,ID,Status\nBo,1,Dropped\nBo,2,") == ["Bo (2)"]
    assert labels("Name,Remark\nBo,Dropped") == ["Bo"]
    moved = ClassList.read(b"Name,ID,Section,Status\nBo,1,A,Dropped\nBo,1,B,Enrolled")
    assert (len(moved.students), moved.dropped) == (1, ())


def test_a_student_is_not_lost_for_want_of_an_id_or_a_name():
    assert labels("Name,ID\nAda,101\nBo,\nMean,103\nCy,104") == ["Ada", "Bo", "Mean", "Cy"]
    assert labels("Name\nAda\nBody\nMean") == ["Ada", "Body", "Mean"]
    assert labels("Name,ID\nSample 1,\nSample 2,5") == ["Sample 1", "Sample 2"]
    class_list = ClassList.read(b"assignment,student_id,last_name,first_name\nPaths,aquill,,")
    assert class_list.students[0].name == "aquill"
    assert "With no name: aquill" in class_list.report


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Name,ID\nBo,1\nBO,2\nAda,3\nBo,1", ["Bo (1)", "BO (2)", "Ada"]),
        ("Name,ID,Login\nBo,-,b1\nBo,-,b2", ["Bo (b1)", "Bo (b2)"]),
        ("Name,ID,Login\nBo,0,b1\nBo,0,b2", ["Bo (b1)", "Bo (b2)"]),
        ("Name,ID\nBo,1.23E+11\nBo,1.23E+11", ["Bo", "Bo (2)"]),
        ("Name,ID\nBo,1.01E+02\nBo,102.0", ["Bo (101)", "Bo (102)"]),
        ("ID,Name\nTeilnehmer/in7,Bo\nTeilnehmer/in8,Bo", ["Bo", "Bo (2)"]),
        (
            "Login,Name\nparticipant7,Bo\nb8,Bo\nparticipant9,Cy",
            ["Bo (participant7)", "Bo (b8)", "Cy"],
        ),
        ("Identifiant,Nom\nParticipant 7,Bo\nParticipant 8,Bo", ["Bo", "Bo (2)"]),
        ("ID,Name\n#7,Bo\n#8,Bo", ["Bo (#7)", "Bo (#8)"]),
        ("No,Name\n1,Bo\n2,Bo", ["Bo", "Bo (2)"]),
        ("Bo\nBo\nBo (2)", ["Bo", "Bo (2) (2)", "Bo (2)"]),
    ],
)
def test_namesakes_are_kept_apart(text, wanted):
    assert labels(text) == wanted


@pytest.mark.parametrize(
    ("data", "complaint", "options"),
    [
        (b"Quill,Ada", "A ('Quill'), B ('Ada')", {"name_columns": "B,A"}),
        ("Ada Quill".encode("utf-16-le"), "not UTF-8", {"encoding": "utf-16-le"}),
        (b"Quill;Ada;101", "no heading says", {"name_columns": [2, 1]}),
        (b"Kid,Tutor,ID\nAda Quill,Sample,1", "A (Kid), B (Tutor)", {"name_columns": "kid"}),
        (b"Name,Student\nSample,Ada Quill", "B (Student) or A (Name)", {"name_columns": "Student"}),
        (
            as_xlsx(A=[["Name"], ["Bo"]], B=[["Name"], ["Ada Quill"]]),
            "'A' or 'B'",
            {"sheet": "b"},
        ),
    ],
    ids=range(6),
)
def test_an_unclear_list_names_the_option_that_settles_it(data, complaint, options):
    [option] = options
    with pytest.raises(ValueError, match=f"{re.escape(complaint)}.*--{option.replace('_', '-')}"):
        ClassList.read(data)
    assert labels(data, **options) == ["Ada Quill"]


@pytest.mark.parametrize(
    ("text", "options", "complaint"),
    [
        ("", {}, "no students"),
        ("Name,ID\n", {}, "no students"),
        ("Name,Status\nAda,Dropped", {}, "only dropped students"),
        ("Ada, Bo, Cy, Di", {}, "one on each line"),
        ('{"cells": []}', {}, "not a class list"),
        ("ID,Mark\n101,4", {}, "no heading says"),
        ("Name\nAda", {"id_column": "Number"}, "no column 'Number'"),
        ("Name,ID\nQuill, Ada,101", {}, "row 2 has more cells"),
        ("Ada", {"sheet": "A"}, "no sheets"),
        ("x" * 201, {}, "over 200 characters"),
        ("Ada\n" * 5001, {}, "more than 5,000 students"),
    ],
    ids=range(11),
)
def test_what_is_no_class_list_is_refused(text, options, complaint):
    with pytest.raises(ValueError, match=complaint):
        labels(text, **options)


def test_worksheets_from_an_export_have_only_names_and_a_namesakes_id(tmp_path, capsys):
    rows = [*sample("canvas"), ["Reed, Bo", "104", "S0104", "breed2"]]
    (file := tmp_path / "class.xlsx").write_bytes(as_xlsx(Notes=[["Hello"]], Marks=rows))
    sheet = tmp_path / "sheet.html"
    assert main(["worksheet", "distance", "--students", str(file), "-o", str(sheet)]) == 0
    assert capsys.readouterr().out.splitlines()[0] == (
        "Read 4 students from the sheet 'Marks': names from 'Student', IDs from 'ID', logins from "
        "'SIS Login ID'. Namesakes: Bo Reed (102), Bo Reed (104). Left out: 'Test Student'."
    )
    wanted = ["Ada Quill", "Bo Reed (102)", "Zoë Sample García", "Bo Reed (104)"]
    assert re.findall("Name: (.*?)<", sheet.read_text("utf-8"))[::2] == wanted  # Two pages each.
    for students in wanted, file, str(file), ClassList.read(file):
        again, _ = lessons.worksheet("distance", tmp_path / "again.html", students=students)
        assert again.read_bytes() == sheet.read_bytes()


def test_one_name_is_not_taken_for_a_file(tmp_path):
    with pytest.raises(TypeError, match="a list of names or a file"):
        lessons.worksheet("distance", tmp_path / "a.html", students="Ada")


def test_a_console_that_cannot_show_a_name_stops_nothing(tmp_path, monkeypatch):
    (file := tmp_path / "class.csv").write_bytes("Имя\nПроба".encode("cp1251"))
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(io.BytesIO(), "ascii"))
    command = ["worksheet", "lines", "--students", str(file), "-o", f"{tmp_path}/a.html"]
    assert main([*command, "--encoding", "cp1251"]) == 0
    assert "Name: Проба" in (tmp_path / "a.html").read_text("utf-8")
