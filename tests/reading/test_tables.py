import csv
import io
import random
import zipfile
from html import escape

import openpyxl
import pytest

from hexwidgets.reading.tables import MOST_BYTES, MOST_ROWS, naming, read_tables, read_text

RESULTS = [
    ["student", "workbook", "seed", "exercise", "score", "attempts", "answer"],
    ["Quill, Zoë", "Paths", "0", "flood", "1", "2", 'def f():\r\n\tsay("a;b|c")\n\t\tpass\n\t\t1'],
    ["Quill, Zoë", "Paths", "0", "ring", "0", "1", "(1, 0); (2, -1)"],
]


def rows_of(source, **options):
    return read_tables(source, **options)[0].filled_rows


def saved(rows, separator=",", **options):
    csv.writer(file := io.StringIO(), delimiter=separator, **options).writerows(rows)
    return file.getvalue()


def zipped(name, data):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return file.getvalue()


def as_ods(rows, gap=1):
    """The least that makes a LibreOffice spreadsheet, with `gap` empty rows above the table."""

    def cell(text):
        if text.isdecimal() and text[0] != "0":
            return f'<table:table-cell office:value-type="float" office:value="{text}"/>'
        paragraph = f"<text:p>{escape(text)}</text:p>"
        return f'<table:table-cell office:value-type="string">{paragraph}</table:table-cell>'

    row = "<table:table-row{}>{}</table:table-row>".format
    body = row(f' table:number-rows-repeated="{gap}"', "<table:table-cell/>")
    body += "".join(row("", "".join(map(cell, texts))) for texts in rows)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f'<a><table:table table:name="A">{body}</table:table></a>')
    return file.getvalue()


def sparse_xlsx():
    book = openpyxl.Workbook()
    for row in range(1, 200):
        book.active[f"XFD{row * 5000}"] = "x"
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("separator", ",;\t|")
def test_a_results_sheet_reads_the_same_however_it_was_saved(separator, encoding):
    assert rows_of(f"\ufeff{saved(RESULTS, separator)}".encode(encoding)) == RESULTS


def test_a_sheet_that_excel_took_for_one_column_is_spread_out_again():
    rows = [RESULTS[0], [*RESULTS[2][:-1], "(1, 0)"]]
    lines = [[line] for line in saved(rows).splitlines()]
    assert rows_of(saved(lines, ";").encode()) == rows
    assert rows_of(saved(lines, ",").encode()) == rows


def test_any_cells_come_back_under_a_plain_header():
    dice = random.Random(1)
    for _ in range(300):
        cells = [
            "x" + "".join(dice.choices('a1é ,;|\t"\n', k=dice.randrange(5))) for _ in range(12)
        ]
        rows = [["a", "b", "c"], *(cells[at : at + 3] for at in range(0, 12, 3))]
        assert rows_of(saved(rows, dice.choice(",;\t")).encode()) == rows


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1252", "Muñoz"),
        ("windows-1250", "Jiří Dvořák"),
        ("cp850", "Zoë"),
        ("mac-roman", "Zoë Müller"),
        ("cp932", "山田 さくら"),
        ("utf-16-le", "Ada"),
        ("utf-32-be", "Иван"),
    ],
)
def test_any_other_encoding_is_refused_until_it_is_given(encoding, name):
    data = f"{name}\r\n".encode(encoding)
    with pytest.raises(
        ValueError, match=r'not UTF-8.*"CSV UTF-8" or \.xlsx.*--encoding.*encoding='
    ):
        rows_of(data)
    assert rows_of(data, encoding=encoding) == [[name]]


@pytest.mark.parametrize("saved_as", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_is_read_whatever_encoding_is_given(saved_as):
    assert rows_of("Zoë".encode(saved_as), encoding="cp1252") == [["Zoë"]]


@pytest.mark.parametrize(
    ("encoding", "complaint"),
    [
        ("runes", "no encoding called 'runes'"),
        ("zip", "no encoding called 'zip'"),
        ("ascii", "neither UTF-8 nor ascii"),
    ],
)
def test_a_wrong_encoding_is_refused(encoding, complaint):
    with pytest.raises(ValueError, match=complaint):
        rows_of("Zoë".encode("cp1252"), encoding=encoding)


def test_a_text_file_is_offered_only_the_remedy_that_it_has(tmp_path):
    (file := tmp_path / "a.ipynb").write_text("Zoë", "utf-16")
    assert read_text(file) == "Zoë"
    file.write_text("Zoë", "cp1252")
    with pytest.raises(ValueError, match=r"^a\.ipynb: it is not UTF-8 text\. Save it as UTF-8$"):
        read_text(file)


def test_an_xlsx_gives_what_its_cells_show():
    book = openpyxl.Workbook()
    book.active.append([7, 101.0, 2.5, None, "a_x000D_b"])
    book.active["A1"].number_format = "000"
    book.active["A9000"].number_format = "0"
    book.save(file := io.BytesIO())
    assert rows_of(file.getvalue()) == [["007", "101", "2.5", "", "a\rb"]]


def test_an_ods_keeps_its_ids_and_the_places_of_its_rows():
    [table] = read_tables(as_ods([["007", "101", "<Zoë>"]], gap=2))
    assert table.rows == [[""] * 3, [""] * 3, ["007", "101", "<Zoë>"]]


BAD_FILES = {
    "larger than 10 MB": lambda: b"a" * (MOST_BYTES + 1),
    "more than 100,000 rows": lambda: b"a\n" * (MOST_ROWS + 1),
    "more than 2,000 columns": lambda: b"a," * 2001,
    "a cell from line 2 has over": lambda: b"a\n" + b"b" * 200_000,
    "unpacks to more than 50 MB": lambda: zipped("xl/a.xml", bytes(51 * 2**20)),
    "line 2 is never closed": lambda: b'a,b\n"c,d\ne,f\n',
    "more than 2,000,000 cells": sparse_xlsx,
    "2,000,000 cells": lambda: as_ods([["a"] * 3], gap=700_000),
    "damaged": lambda: "Zoë\n".encode("utf-8-sig") + "René".encode("cp1252"),
    "not UTF-8 text": lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0",
    "a zero byte": lambda: b"Ada\0\nBo",
    "a PDF": lambda: b"%PDF-1.7",
    "cannot be read as a spreadsheet": lambda: b"\xd0\xcf\x11\xe0\xa1",
    "Cannot detect file format": lambda: zipped("word/document.xml", ""),
    "as a spreadsheet": lambda: zipped("xl/workbook.xml", "<"),
    "not a zip file": lambda: b"PK\x03\x04 cut short",
}


@pytest.mark.parametrize("complaint", BAD_FILES)
def test_a_bad_file_is_named_with_the_cause(complaint, tmp_path):
    (file := tmp_path / "bad.csv").write_bytes(BAD_FILES[complaint]())
    with pytest.raises(ValueError, match=rf"^bad\.csv: .*{complaint}"), naming(file):
        rows_of(file)
