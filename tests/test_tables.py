import csv
import io
import random
import sys
import zipfile

import openpyxl
import pytest

from hexwidgets.reading.tables import MOST_BYTES, MOST_ROWS, read_table, read_text

RESULTS = [
    ["student", "workbook", "seed", "exercise", "score", "attempts", "answer"],
    ["Quill, Zoë", "Paths", "0", "flood", "1", "2", 'def f():\r\n\tsay("a;b|c")\n\t\tpass\n\t\t1'],
    ["Quill, Zoë", "Paths", "0", "ring", "0", "1", "(1, 0); (2, -1)"],
]


def saved(rows, separator=",", **options):
    csv.writer(file := io.StringIO(), delimiter=separator, **options).writerows(rows)
    return file.getvalue()


def zipped(name, data):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, data)
    return file.getvalue()


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("separator", ",;\t|")
def test_a_results_sheet_reads_the_same_however_it_was_saved(separator, encoding):
    assert read_table(saved(RESULTS, separator).encode(encoding)) == RESULTS


def test_a_sheet_that_excel_took_for_one_column_is_spread_out_again():
    rows = [RESULTS[0], [*RESULTS[2][:-1], "(1, 0)"]]
    lines = [[line] for line in saved(rows).splitlines()]
    assert read_table(saved(lines, ";").encode()) == rows
    assert read_table(saved(lines, ",").encode()) == rows


def test_any_cells_come_back_under_a_plain_header():
    dice = random.Random(1)
    for _ in range(300):
        cells = [
            "x" + "".join(dice.choices('a1é ,;|\t"\n', k=dice.randrange(5))) for _ in range(12)
        ]
        rows = [["a", "b", "c"], *(cells[at : at + 3] for at in range(0, 12, 3))]
        assert read_table(saved(rows, dice.choice(",;\t")).encode()) == rows


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "Muñoz"),
        ("cp1252", "Hélène, João, Søren, Daniël, Niccolò, Müller, Guðrún, O’Neil"),
        ("cp1252", "It’s 60° – “twice” 3 × 4… so é"),
        ("cp1250", "Kamiński"),
        ("cp1250", "Kovač"),
        ("cp1250", "Jiří Dvořák"),
        ("cp1250", "Erdős Gergő"),
        ("cp1250", "Ştefan Mărgărit"),
        ("cp1251", "Иван Проба"),
        ("cp1251", "ОЛЕНА ЇЖАК"),
        ("cp1253", "Γιώργος Δείγμας"),
        ("cp1254", "Ayşe Yılmaz"),
        ("cp1257", "Jānis Bērziņš"),
        ("cp1255", "שרה כהן"),
        ("iso8859-2", "Łukasz Wiśniewski Wąs"),
        ("mac-roman", "Zoë Müller García"),
        ("koi8-r", "Иван Проба Анна"),
        ("cp932", "山田 さくら"),
    ],
)
def test_an_old_encoding_is_known_by_its_spelling(encoding, text):
    assert read_text(f"{text}\r\n".encode(encoding)) == f"{text}\n"


def test_an_unclear_encoding_is_asked_about():
    data = "Codruţ".encode("cp1250")
    with pytest.raises(ValueError, match=r"'Codruţ' in cp1250, and 'Codruş' in cp1254.*--encoding"):
        read_text(data)
    assert read_text(data, encoding="windows-1250") == "Codruţ"
    with pytest.raises(ValueError, match="no encoding called 'runes'"):
        read_text(data, encoding="runes")


def test_an_xlsx_gives_what_its_cells_show():
    book = openpyxl.Workbook()
    book.active.append([7, 101.0, 2.5, None, "a_x000D_b"])
    book.active["A1"].number_format = "000"
    book.active["A9000"].number_format = "0"
    book.save(file := io.BytesIO())
    assert read_table(file.getvalue()) == [["007", "101", "2.5", "", "a\rb"]]


def test_without_openpyxl_the_error_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with pytest.raises(ValueError, match="pip install openpyxl"):
        read_table(zipped("xl/workbook.xml", ""))


BAD_FILES = {
    "larger than 10 MB": lambda: b"a" * (MOST_BYTES + 1),
    "more than 100,000 rows": lambda: b"a\n" * (MOST_ROWS + 1),
    "more than 2,000 columns": lambda: b"a," * 2001,
    "a cell from line 2 has over": lambda: b"a\n" + b"b" * 200_000,
    "unpacks to more than 50 MB": lambda: zipped("xl/a.xml", bytes(51 * 2**20)),
    "line 2 is never closed": lambda: b'a,b\n"c,d\ne,f\n',
    "line 2 is not in UTF-8": lambda: "Zoë\n".encode() + "René".encode("cp1252"),
    "not text": lambda: b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0",
    "a PDF": lambda: b"%PDF-1.7",
    "old Office file": lambda: b"\xd0\xcf\x11\xe0\xa1",
    "not a table": lambda: zipped("content.xml", ""),
    "damaged .xlsx": lambda: zipped("xl/workbook.xml", "<"),
    "damaged .xlsx or zip": lambda: b"PK\x03\x04 cut short",
}


@pytest.mark.parametrize("complaint", BAD_FILES)
def test_a_bad_file_is_named_with_the_cause(complaint, tmp_path):
    (file := tmp_path / "bad.csv").write_bytes(BAD_FILES[complaint]())
    with pytest.raises(ValueError, match=rf"^bad\.csv: .*{complaint}"):
        read_table(file)
