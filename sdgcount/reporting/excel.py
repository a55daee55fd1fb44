"""The results as an Excel workbook, in which numbers are numbers and names are never formulas."""

import re
from typing import Any

import pandas as pd
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from sdgcount.files.workbooks import workbook_bytes
from sdgcount.goals import COLOURS
from sdgcount.reporting import views
from sdgcount.reporting.codebook import codebook
from sdgcount.reporting.method import method_paragraph, sample_flow
from sdgcount.workspace.results import KEY, Results, frame_rows

MAX_COLUMNS = 16_384
MAX_ROWS = 1_048_576
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_WIDTHS = 9, 60
_PROSE_WIDTH = 110
_LINE_POINTS = 15
_HEADING = {
    "font": Font(name="Calibri", size=11, bold=True, color="FFFFFF"),
    "fill": PatternFill("solid", fgColor=COLOURS[17].removeprefix("#")),
}
_WRAPPED = Alignment(wrap_text=True, vertical="top")

_NOTES = {
    "Ranking": "Every term of the list, as in ranking.csv. per_10k is mentions per 10,000 words. "
    "A term that serves two goals has a row for each.",
    "Goals": "Mentions of each goal, and the number of reports that address it and claim it.",
    "Panel": "One row for each company-year, as in panel.csv; goal_1 to goal_17 are mentions. "
    "0 is a true zero. The figures are empty where a report is missing, unreadable, cut short "
    "or in another language, and where a measure was not taken.",
    "Company by term": "Mentions of each term that occurs, as in counts.csv. Unlike the panel, it "
    "keeps what was counted in a report that is cut short or in another language: see status.",
    "Reports": "Each report’s status and figures, as in companies.csv.",
    "Sample": "From files supplied to company-years used. A negative number is a loss.",
    "Goals by report": "Each report’s mentions, claims and depth for each goal, as in goals.csv.",
    "Codebook": "What each column of the panel means, as in codebook.csv.",
}


def results_workbook(results: Results) -> bytes:
    """The same results give the same bytes."""
    book = Workbook(write_only=True)
    _add_table(book, "Ranking", views.by_term(results))
    _add_table(book, "Goals", views.by_goal(results))
    _add_table(book, "Panel", views.panel(results))
    _add_table(book, "Company by term", _company_by_term(results))
    _add_table(book, "Reports", results.companies)
    _add_table(book, "Sample", pd.DataFrame(sample_flow(results), columns=["step", "number"]))
    _add_table(book, "Goals by report", results.goals)
    _add_table(book, "Codebook", codebook(results))
    if results.validation is not None:
        _add_table(book, "Validation", results.validation)
    _add_prose(book, "Method", {"Method": method_paragraph(results), **_NOTES})
    return workbook_bytes(book, "sdgcount")


def _company_by_term(results: Results) -> pd.DataFrame:
    """Terms in the order of the ranking. Too many for a sheet stay one to a row."""
    ranking = views.by_term(results)
    titles = _titles(ranking[ranking["mentions"].fillna(0) > 0])
    reports, counts = results.companies[[*KEY, "status"]], results.counts
    if len(reports.columns) + len(titles) > MAX_COLUMNS:
        return reports.merge(counts, on=KEY, how="left")
    placed = counts.merge(reports[KEY].reset_index(names="place"), on=KEY)
    placed["title"] = _titles(placed)
    wide = placed.pivot(index="place", columns="title", values="count")
    counted = reports.index[results.companies["mentions"].notna()]
    wide = wide.astype("float64").reindex(index=counted, columns=titles).fillna(0)
    return reports.join(wide.astype("Int64"))


def _titles(terms: pd.DataFrame) -> list[str]:
    """With the goal, as a term may serve two, or be called `year`."""
    pairs = zip(terms["term"].tolist(), terms["goal"].fillna(0).tolist(), strict=True)
    return [f"{term} (goal {goal})" if goal else f"{term} (no goal)" for term, goal in pairs]


def _add_table(book: Workbook, title: str, frame: pd.DataFrame) -> None:
    """Rows that Excel would drop from one sheet go on in the next, under the same header."""
    room = MAX_ROWS - 1
    for number, start in enumerate(range(0, max(len(frame), 1), room), 1):
        name = title if number == 1 else f"{title} {number}"
        _add_sheet(book, name, frame.iloc[start : start + room])


def _add_sheet(book: Workbook, title: str, frame: pd.DataFrame) -> None:
    sheet = book.create_sheet(title)
    header, *rows = frame_rows(frame)
    for place, name in enumerate(header):
        texts = (len(row[place]) for row in rows if isinstance(row[place], str))
        width = max(_WIDTHS[0], len(name) + 2, *texts) + 2  # with room for the filter's button
        sheet.column_dimensions[get_column_letter(place + 1)].width = min(width, _WIDTHS[1])
    sheet.freeze_panes = "C2" if header[:2] == KEY else "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(header))}{len(rows) + 1}"
    sheet.print_title_rows = "1:1"
    sheet.append([_text(sheet, name, **_HEADING) for name in header])
    for row in rows:
        sheet.append([_cell(sheet, value) for value in row])


def _add_prose(book: Workbook, title: str, texts: dict[str, str]) -> None:
    sheet = book.create_sheet(title)
    sheet.column_dimensions["A"].width = max(map(len, texts)) + 2
    sheet.column_dimensions["B"].width = _PROSE_WIDTH
    sheet.freeze_panes = "A2"
    sheet.append([_text(sheet, name, **_HEADING) for name in ("subject", "text")])
    for number, row in enumerate(texts.items(), 2):
        # Not every spreadsheet program fits a row to its wrapped text on opening.
        sheet.row_dimensions[number].height = _LINE_POINTS * (len(row[1]) // _PROSE_WIDTH + 2)
        sheet.append([_text(sheet, text, alignment=_WRAPPED) for text in row])


def _cell(sheet: Any, value: object) -> object:
    if isinstance(value, str):
        return _text(sheet, value) if value else None
    if isinstance(value, float):
        cell = WriteOnlyCell(sheet, value)
        cell.number_format = "0.00##"
        return cell
    return value


def _text(sheet: Any, text: str, **style: Any) -> Any:
    cell = WriteOnlyCell(sheet, _NOT_IN_XML.sub("\ufffd", text))
    if cell.data_type != "s":  # openpyxl took it for a formula, or an error such as #N/A
        cell.data_type = "s"
        cell.quotePrefix = True  # so that it stays text when someone edits the cell
    for name, value in style.items():
        setattr(cell, name, value)
    return cell
