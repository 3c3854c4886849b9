import zipfile

import openpyxl
import pytest

ROWS = [("Word", "Count"), ("cold", 900), ("café", 850.0), (True, 800), ("zarf", 1)]
ODS = "application/vnd.oasis.opendocument.spreadsheet"


def excel(*sheets):
    book = openpyxl.Workbook()  # Its first sheet stays empty.
    for cells in sheets:
        sheet = book.create_sheet("Club")
        for (row, column), value in cells.items():
            sheet.cell(row, column, value)
    book.save("list")
    return "list"


def cells_of(rows):
    return {(y, x): cell for y, row in enumerate(rows, 2) for x, cell in enumerate(row, 2)}


def open_document(rows, claimed_size=None):
    def cell(value):
        text = f"<text:p>{value}</text:p>"
        return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    with zipfile.ZipFile("list", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", ODS, zipfile.ZIP_STORED)
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        table = f'<table:table table:name="Club">{body}</table:table>'
        archive.writestr("content.xml", table)
        if claimed_size:
            archive.getinfo("content.xml").file_size = claimed_size
    return "list"


def test_an_excel_workbook_is_read_like_its_first_filled_sheet(doublets):
    path = excel(cells_of(ROWS), cells_of([["warm"]]))
    assert doublets("dictionary", "words", path, "--common").out.split() == ["café", "cold", "true"]
    assert "Only the sheet “Club” was read" in doublets("dictionary", "inspect", path).out


def test_an_opendocument_workbook_is_read(doublets):
    path = open_document([*ROWS[:3], ("zarf", 1)])
    assert doublets("dictionary", "words", path).out.split() == ["café", "cold", "zarf"]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: open_document(ROWS, claimed_size=2**30), "too large once unpacked"),
        (lambda: excel({(1, 1): "cold", (1_000_000, 16_000): "warm"}), "too large once unpacked"),
        (lambda: excel({(1, 1): "cold", (1_000_000, 90): "warm"}), "too large once unpacked"),
        (excel, "empty"),
    ],
)
def test_refusals_name_the_cause(doublets, make, cause):
    refused = doublets("dictionary", "words", make())
    assert refused.status == 2 and cause in refused.err
