"""The workbook holds the CSV files' figures, as numbers, and no formula."""

import io
import zipfile

import openpyxl
import pytest

from sdgcount.files.cells import unguard
from sdgcount.reporting import excel
from tests.support.study import parse_csv
from tests.support.varied import FORMULA, MARKUP, results_of, varied_study

TEXT_COLUMNS = ("company", "status", "message", "term", "name", "sector", "code")


@pytest.fixture(scope="module")
def varied(tmp_path_factory):
    study = varied_study(tmp_path_factory.getbasetemp())
    study.cli("report", "--xlsx", "study.xlsx")
    return study


@pytest.fixture(scope="module")
def book(varied):
    return openpyxl.load_workbook(varied.folder / "study.xlsx")


def records(sheet):
    header, *rows = sheet.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def typed(rows):
    """CSV rows with the values that a workbook should hold."""

    def value(column, cell):
        if not cell:
            return None
        return unguard(cell).replace("\x07", "\ufffd") if column in TEXT_COLUMNS else float(cell)

    return [{column: value(column, cell) for column, cell in row.items()} for row in rows]


def find(sheet, company):
    return next(row for row in records(sheet) if row["company"] == company)


@pytest.mark.parametrize(
    ("sheet", "file"),
    [
        ("Ranking", "ranking.csv"),
        ("Panel", "panel.csv"),
        ("Reports", "companies.csv"),
        ("Goals by report", "goals.csv"),
    ],
)
def test_sheet_equals_its_file(varied, book, sheet, file):
    assert records(book[sheet]) == typed(varied.rows(file))


def test_goals_equal_the_report_by_goal(varied, book):
    printed = varied.cli("report", "--by", "goal", "--top", 18, "--format", "csv").stdout
    assert records(book["Goals"]) == typed(parse_csv(printed))


def test_company_by_term_equals_the_counts(varied, book):
    cells = {
        (row["company"], row["year"], title): count
        for row in records(book["Company by term"])
        for title, count in list(row.items())[3:]
        if count
    }
    assert cells == {
        (
            unguard(row["company"]),
            int(row["year"]),
            f"{row['term']} ({'goal ' + row['goal'] if row['goal'] else 'no goal'})",
        ): int(row["count"])
        for row in varied.rows("counts.csv")
    }


def test_zero_is_written_only_where_it_is_true(book):
    panel, by_term = book["Panel"], book["Company by term"]
    assert find(panel, "Quiet")["goal_6"] == find(by_term, "Quiet")["water (goal 6)"] == 0
    assert find(panel, "Short")["goal_6"] is None
    for company in ("Absent", "Broken"):
        assert find(panel, company)["goal_6"] is None
        assert find(by_term, company)["water (goal 6)"] is None


def test_names_stay_text(book):
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert find(book["Panel"], FORMULA)["sector"] == "bell\ufffd"
    assert find(book["Panel"], MARKUP)["sector"] == "#N/A"
    assert find(book["Panel"], "Alpha")["code"] == "007"


def test_headers_are_frozen_and_filterable(book):
    for sheet in book.worksheets[:-1]:
        assert sheet.freeze_panes in ("A2", "C2")
        assert sheet.auto_filter.ref == sheet.dimensions


def test_sample_and_method_are_there(book):
    assert records(book["Sample"])[-1] == {"step": "Company-years used in the panel", "number": 8}
    assert "9 reports of 7 companies" in records(book["Method"])[0]["text"]


def test_same_results_give_the_same_bytes(varied):
    data = excel.results_workbook(results_of(varied))
    assert data == (varied.folder / "study.xlsx").read_bytes()
    assert {part.date_time[0] for part in zipfile.ZipFile(io.BytesIO(data)).infolist()} == {1980}


def test_more_terms_than_columns_go_one_to_a_row(varied, monkeypatch):
    monkeypatch.setattr(excel, "MAX_COLUMNS", 5)
    book = openpyxl.load_workbook(io.BytesIO(excel.results_workbook(results_of(varied))))
    counts = [row["count"] for row in records(book["Company by term"]) if row["term"]]
    assert counts == [int(row["count"]) for row in varied.rows("counts.csv")]


@pytest.mark.parametrize("company", ["Quiet", "Broken"])
def test_selection_without_a_mention(varied, company):
    book = openpyxl.load_workbook(io.BytesIO(excel.results_workbook(results_of(varied, company))))
    assert [list(row) for row in records(book["Company by term"])] == [
        ["company", "year", "status"]
    ]
    assert records(book["Ranking"])[0]["mentions"] == (0 if company == "Quiet" else None)
