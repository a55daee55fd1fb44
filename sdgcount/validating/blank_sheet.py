"""The coding sheet as coders get it. Nothing in it depends on a text's stratum or verdict."""

import math
from collections.abc import Sequence
from itertools import chain
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from sdgcount.files.workbooks import workbook_bytes
from sdgcount.goals import COLOURS, NAMES
from sdgcount.study.options import CodingUnit
from sdgcount.validating import instructions
from sdgcount.validating.design import Design
from sdgcount.workspace.measures import DEEPEST

_TEXT = "@"  # in which Excel keeps 7,13 and 7-13 as they are typed
_WIDTHS = {"A": 21, "B": 100, "C": 16, "D": 9}
_LINE_POINTS, _HIGHEST_ROW = 15, 409
_WRAPPED = Alignment(wrap_text=True, vertical="top")
_HEADING = Font(name="Calibri", size=11, bold=True, color="FFFFFF")
_HEADING_FILL = PatternFill("solid", fgColor=COLOURS[17].removeprefix("#"))
_ENTRY_FILL = PatternFill("solid", fgColor="FFF8DC")
_LINE = Side("thin", color="BFBFBF")
_BOX = Border(_LINE, _LINE, _LINE, _LINE)

# An entry is good if the goal numbers that stand alone in it account for all its characters.
_SPACED = 'SUBSTITUTE(SUBSTITUTE(C2,";"," "),","," ")'
_NUMBERS = f'ROW(INDIRECT("1:{len(NAMES)}"))'
_GOALS_RULE = (
    f'OR(LOWER(TRIM(C2))="none",LEN(SUBSTITUTE({_SPACED}," ",""))='
    f'SUMPRODUCT(ISNUMBER(FIND(" "&{_NUMBERS}&" "," "&{_SPACED}&" "))*LEN({_NUMBERS})))'
)


def sheet_rows(design: Design) -> list[list[str]]:
    """With the header."""
    entries = ["goals", *["depth"] * (design.unit == CodingUnit.SENTENCE)]
    blank = [""] * len(entries)
    rows = ([design.id_of(place), item.shown, *blank] for place, item in enumerate(design.items))
    return [["id", "text", *entries], *rows]


def coding_workbook(design: Design) -> bytes:
    """The same design gives the same bytes."""
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Coding"
    _add_coding(sheet, sheet_rows(design))
    _add_instructions(book.create_sheet("Instructions"), design.unit)
    # Not plain `sdgcount`, which marks the workbooks that `report` may replace.
    return workbook_bytes(book, "sdgcount sample")


def _add_row(sheet: Worksheet, line: int, row: Sequence[str], is_heading: bool) -> list[Any]:
    cells = [sheet.cell(line, column, value or None) for column, value in enumerate(row, 1)]
    for cell in cells:
        cell.alignment = _WRAPPED
        if is_heading:
            cell.font, cell.fill = _HEADING, _HEADING_FILL
    lines = math.ceil(len(row[1]) / _WIDTHS["B"]) or 1  # not every program fits a row to its text
    sheet.row_dimensions[line].height = min(_HIGHEST_ROW, _LINE_POINTS * lines + 8)
    return cells


def _add_coding(sheet: Worksheet, rows: list[list[str]]) -> None:
    for line, row in enumerate(rows, 1):
        for cell in _add_row(sheet, line, row, is_heading=line == 1):
            cell.border = _BOX
            if cell.value:
                cell.data_type = "s"  # never a formula, also once someone has edited it
                cell.quotePrefix = cell.value[0] in "=+-@"
            else:
                cell.fill = _ENTRY_FILL
                cell.number_format = _TEXT if cell.column_letter == "C" else "General"
    for letter, width in _WIDTHS.items():
        sheet.column_dimensions[letter].width = width
    sheet.freeze_panes = "A2"
    # Only a warning, as `validate` also reads such entries as "SDG 7 and 13".
    goals = DataValidation("custom", _GOALS_RULE, errorStyle="warning")
    _check(sheet, goals, f"C2:C{len(rows)}", "Goal numbers from 1 to 17, as in 7; 13, or none.")
    if "depth" in rows[0]:
        depth = DataValidation("whole", "0", str(DEEPEST), operator="between")
        _check(sheet, depth, f"D2:D{len(rows)}", f"1 to {DEEPEST}, or empty if there is no goal.")


def _check(sheet: Worksheet, rule: DataValidation, cells: str, advice: str) -> None:
    rule.allow_blank = rule.showErrorMessage = rule.showInputMessage = True
    rule.error, rule.prompt = advice, f"{advice} See the sheet Instructions."
    rule.add(cells)
    sheet.add_data_validation(rule)


def _add_instructions(sheet: Worksheet, unit: str) -> None:
    sections = ([(heading, ""), *entries, ()] for heading, entries in instructions.sections(unit))
    for line, row in enumerate(chain.from_iterable(sections), 1):
        if row:
            _add_row(sheet, line, row, is_heading=not row[1])
    sheet.column_dimensions["A"].width, sheet.column_dimensions["B"].width = 42, _WIDTHS["B"]
