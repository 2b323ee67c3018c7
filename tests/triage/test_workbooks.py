"""Lists kept as .xlsx."""

import zipfile
from datetime import date

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from reprocheck.records import InputError
from reprocheck.triage.batch.manifest import read_manifest
from reprocheck.triage.batch.readers import workbooks


def workbook(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


@pytest.fixture
def read(tmp_path):
    def read(book):
        book.save(tmp_path / "spring.xlsx")
        return read_manifest(tmp_path / "spring.xlsx")

    return read


def test_a_workbook_as_a_chair_keeps_it(read, tmp_path):
    book = workbook(
        ["Accepted papers"],
        [],
        [None, "Paper ID", "Title", "PDF", "Code", "Authors", "Year", "Contact Email", "Track"],
        [None, 12.0, "Café\nstudies", "PDF", "here", "First Author; Second Author", 2024, "one@example.org", "Main"],
        [],
        [None, 7, "Two", "open", '=HYPERLINK("https://example.org/b","code")', None, date(2023, 5, 1)],
        [None, 8, "Three", "https://example.org/new.pdf", "#N/A"],
    )
    sheet = book.active
    links = {"D4": "pdfs/a%20b.pdf", "E4": "https://example.org/a", "D6": "https://example.org/b%20c.pdf"}
    for cell, link in (links | {"D7": "https://example.org/old.pdf", "H4": "mailto:one@example.org"}).items():
        sheet[cell].hyperlink = link
    sheet["B6"].number_format = "000"
    sheet.merge_cells("I4:I6")
    sheet["A20000"].font = Font(bold=True)
    manifest = read(book)
    assert manifest.problems == []
    assert [(row.place, row.id, row.paper, row.repo, row.year, row.track) for row in manifest.rows] == [
        ("row 4", "12", str(tmp_path / "pdfs" / "a b.pdf"), "https://example.org/a", 2024, "Main"),
        ("row 6", "007", "https://example.org/b%20c.pdf", "https://example.org/b", 2023, "Main"),
        ("row 7", "8", "https://example.org/new.pdf", None, None, None),
    ]
    first = manifest.rows[0]
    assert (first.title, first.authors) == ("Café studies", ("First Author", "Second Author"))
    assert (first.contact, first.batch) == ("one@example.org", "spring")


def test_every_visible_sheet_is_read_or_named(read):
    book = workbook(["paper"], ["PMC1"])
    for title, rows in {
        "Notes": [["to do"]],
        "Late": [["pdf"], ["PMC2"]],
        "Old": [["pdf"], ["PMC3"]],
        "Blank": [],
    }.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book["Old"].sheet_state = "hidden"
    manifest = read(book)
    assert [(row.place, row.paper) for row in manifest.rows] == [
        ("sheet Sheet, row 2", "PMC1"),
        ("sheet Late, row 2", "PMC2"),
    ]
    assert manifest.problems == ["spring.xlsx, sheet Notes: it has no `paper` or `repo` column; it was left out"]


def test_numbers_and_formulas_are_not_misread(read):
    book = workbook(["paper", "repo"], [2101.1234], [2101.1234], ["PMC1", '="code/"&A4'])
    book.active["A3"].number_format = "0.00000"
    manifest = read(book)
    assert [row.paper for row in manifest.rows] == ["2101.12340"]
    assert "row 2: 2101.1234 is too short" in manifest.problems[0]
    assert "row 4: its `repo` is a formula that was never calculated" in manifest.problems[1]


def test_a_formula_gives_the_value_that_was_saved_with_it(tmp_path):
    workbook(["paper", "repo"], ['="PMC"&1', '=""']).save(tmp_path / "bare.xlsx")
    with zipfile.ZipFile(tmp_path / "bare.xlsx") as bare, zipfile.ZipFile(tmp_path / "saved.xlsx", "w") as saved:
        for name in bare.namelist():
            content = bare.read(name).replace(b'<c r="A2">', b'<c r="A2" t="str">').replace(b'"B2">', b'"B2" t="str">')
            saved.writestr(name, content.replace(b"1</f><v></v>", b"1</f><v>PMC1</v>"))
    assert [(row.paper, row.repo) for row in read_manifest(tmp_path / "saved.xlsx").rows] == [("PMC1", None)]


def test_an_unusable_workbook(read, tmp_path):
    with pytest.raises(InputError, match="no header"):
        read(workbook(["name"], ["Cairn"]))
    path = tmp_path / "spring.xlsx"
    with pytest.raises(InputError, match="unpacks to more than"):
        workbooks.read(path.read_bytes(), path, largest=1000)
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(InputError, match="cut short"):
        read_manifest(path)
    with zipfile.ZipFile(path, "w") as other:
        other.writestr("1.pdf", "")
    with pytest.raises(InputError, match="unpack a ZIP first"):
        read_manifest(path)
