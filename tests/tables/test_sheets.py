import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from sds.errors import SdsError
from sds.tables import read_table, read_tables
from sds.tables.number_formats import shown

DATA = Path(__file__).parents[1] / "data" / "tables"
SHOWN = [["Golden Wok", "north", "02134", "£12.50"], ["Curry Garden", "north", "02139", "£9.00"]]


def cells(path):
    return [row for _, row in read_table(path).rows]


@pytest.mark.parametrize(
    ("number", "number_format", "text"),
    [
        (2134, "00000", "02134"),
        (1223350688, r"00000\ 000000", "01223 350688"),
        (5550101, r"[<=9999999]###\-####;\(###\)\ ###\-####", "555-0101"),
        (6175550101, r"[<=9999999]###\-####;\(###\)\ ###\-####", "(617) 555-0101"),
        (4.3333333, "0.0", "4.3"),
        (2.5, "0", "3"),
        (0.07, "0%", "7%"),
        (1250.5, "[$£-809]#,##0.00", "£1,250.50"),
        (12.5, r"#,##0.00\ [$€-407]", "12.50 €"),
        (-3, '_("$"* #,##0_);[Red](#,##0)', "-$3"),
        (40, "[$-809]0", "40"),
        (4.5, '0.## "km"', "4.5 km"),
        (4.5, 'General" km"', "4.5 km"),
        (1.5, "# ?/?", "1.5"),
        (7, "@", "7"),
    ],
)
def test_a_number_is_shown_as_its_format_says(number, number_format, text):
    assert shown(number, number_format) == text


def test_a_merged_cell_holds_for_all_its_rows():
    assert [row[1] for row in cells(DATA / "merged.xlsx")] == ["north", "north", "south", "south"]


def test_cells_are_what_the_sheet_shows():
    assert cells(DATA / "zip.xlsx")[0][3:] == ["02134", "01223 350688", "4.3"]
    assert cells(DATA / "formats.xls") == SHOWN


def test_an_opendocument_sheet_is_read_as_it_is_shown(tmp_path):
    def cell(text, more=""):
        return f"<table:table-cell {more}><text:p>{text}</text:p></table:table-cell>"

    rows = [
        "".join(map(cell, ["Name", "Area", "Zip code", "Price"])),
        cell("Golden Wok") + cell("north", 'table:number-rows-spanned="2"') + cell("02134") + cell("£12.50"),
        cell("Curry<text:s/>Garden") + "<table:covered-table-cell/>" + cell("02139") + cell("£9.00"),
    ]
    body = "".join(f"<table:table-row>{row}</table:table-row>" for row in rows)
    body += '<table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row>'
    spaces = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("table", "text"))
    with zipfile.ZipFile(tmp_path / "food.ods", "w") as book:
        book.writestr("content.xml", f"<document {spaces}><table:table>{body}</table:table></document>")
    assert cells(tmp_path / "food.ods") == SHOWN


def test_a_merged_title_is_no_header_and_a_merged_heading_joins_those_below(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "hotels.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.merge_range("A1:D1", "Where to stay")
        sheet.merge_range("A2:A3", "Name")
        sheet.merge_range("B2:C2", "Price")
        sheet.merge_range("D2:D3", "Lat")
        sheet.write_row("B3", ["Single", "Double"])
        sheet.write_row("A4", ["Ritz", 50, 70])
        sheet.write("D4", 52.20123, book.add_format({"num_format": "0.00"}))
        hidden = book.add_worksheet("Old")
        hidden.write_column("A1", ["Name", "Gone Inn"])
        hidden.hide()
    [table] = read_tables(tmp_path / "hotels.xlsx")
    assert table.header[1] == ["Name", "Price Single", "Price Double", "Lat"]
    assert table.rows == [(4, ["Ritz", "50", "70", "52.20123"])]


@pytest.mark.parametrize("name", ["bad.xlsx", "bad.xls", "bad.ods", "bad.osm", "bad.osm.pbf", "bad.geojson"])
def test_a_damaged_file_is_refused_by_name(tmp_path, name):
    (tmp_path / name).write_bytes(b"PK\3\4 and then nothing")
    with pytest.raises(SdsError, match=name):
        read_tables(tmp_path / name)


def test_too_many_rows_are_refused(tmp_path):
    (tmp_path / "big.csv").write_text("name\n" + "a\n" * 60_000)
    with pytest.raises(SdsError, match="more than 50,000 rows"):
        read_tables(tmp_path / "big.csv")
