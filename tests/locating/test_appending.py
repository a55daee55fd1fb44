"""Adding rows to a pages file as its user saved it."""

import zipfile

import openpyxl
import pytest
from openpyxl.styles import Font
from openpyxl.worksheet.table import Table

from sdgcount.locating.appending import add_rows
from sdgcount.study.pages_file import read_pages_table


def parts(path):
    with zipfile.ZipFile(path) as book:
        return {name: book.read(name) for name in book.namelist()}


def test_rows_join_the_excel_table_and_other_parts_stay(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["company", "file", "start", "end"])
    book.active.append(["A", "a.pdf", 1, 2])
    book.active["A3"].font = book.active["A9"].font = Font(bold=True)
    book.active.add_table(Table(displayName="Reports", ref="A1:D2"))
    book.save(path := tmp_path / "pages.xlsx")
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("xl/threadedComments/threadedComment1.xml", "<kept/>")
    before = parts(path)
    rows = [{"company": name, "file": "b.pdf", "start": 3, "end": 4} for name in ("=B & C", "D")]
    add_rows(path, read_pages_table(path), rows)

    after = parts(path)
    changed = {name for name in before if before[name] != after[name]}
    assert changed == {"xl/worksheets/sheet1.xml", "xl/tables/table1.xml"}
    sheet = openpyxl.load_workbook(path).active
    assert [cell.value for cell in sheet[3]] == ["=B & C", "b.pdf", 3, 4, "pdf"]
    assert (sheet["A3"].data_type, sheet["A3"].font.b) == ("s", True)
    assert sheet.tables["Reports"].ref == "A1:E4"
    assert sheet.tables["Reports"].column_names[-1] == "numbering"


def test_a_new_workbook_takes_any_name_as_text(tmp_path):
    rows = [{"company": "=A\x01", "file": "a.pdf", "start": 3, "end": 4}]
    add_rows(path := tmp_path / "pages.xlsx", None, rows)
    sheet = openpyxl.load_workbook(path).active
    assert list(sheet.values) == [("company", "file", "start", "end"), ("=A\ufffd", "a.pdf", 3, 4)]
    assert sheet["A2"].data_type == "s"


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        ("青山钢铁股份有限公司", "gbk", "gbk"),
        ("青山钢铁股份有限公司", "utf-8", "utf-8"),
        ("青山钢铁股份有限公司", "utf-16-be", "utf-16-be"),
        ("Café Ipoh", "cp1252", "utf-8-sig"),
        ("Ipoh", "ascii", "utf-8-sig"),
    ],
)
def test_a_text_keeps_its_encoding_if_that_has_the_new_letters(tmp_path, name, before, after):
    text = f"company,file,start,end,evidence\n{name},a.pdf,1,2,\n"
    (path := tmp_path / "pages.csv").write_bytes(text.encode(before))
    add_rows(path, read_pages_table(path), [{"company": "青山", "file": "b.pdf"}])
    assert path.read_bytes() == f"{text}青山,b.pdf,,,\n".encode(after)
