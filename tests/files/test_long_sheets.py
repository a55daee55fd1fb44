"""A table with more rows than an Excel sheet holds."""

import io

import openpyxl
import pandas as pd

from sdgcount.files.workbooks import workbook_bytes
from sdgcount.reporting import excel


def test_rows_past_the_last_of_a_sheet_go_on_in_the_next(monkeypatch):
    monkeypatch.setattr(excel, "MAX_ROWS", 3)
    book = openpyxl.Workbook(write_only=True)
    excel._add_table(book, "Long", pd.DataFrame({"n": [1, 2, 3]}))
    saved = openpyxl.load_workbook(io.BytesIO(workbook_bytes(book, "test")))
    assert {sheet.title: [n for (n,) in sheet.values] for sheet in saved} == {
        "Long": ["n", 1, 2],
        "Long 2": ["n", 3],
    }
