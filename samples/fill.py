"""Fill a coding sheet drawn from the samples: python -m samples.fill sheet.xlsx coded.xlsx

It stands in for a coder in the tutorial. The codes are the model-labelled ones of `reports.toml`.
"""

import re
import sys

import openpyxl

from samples.source import CODE, reports

_CODED_SENTENCE = re.compile(rf"(?P<sentence>[^.\n\]]+)\.{CODE.pattern}")


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text)


def fill(blank: str, filled: str) -> None:
    codes = {
        _letters(found["sentence"]): (found["goals"].split(), int(found["depth"]))
        for report in reports()
        for found in _CODED_SENTENCE.finditer("\n".join(report.coded_pages))
    }
    book = openpyxl.load_workbook(blank)
    for _, text, goals_cell, *depth_cells in book.worksheets[0].iter_rows(min_row=2):
        letters = _letters(str(text.value))
        own = [code for sentence, code in codes.items() if sentence in letters]
        goals = sorted({goal for goals, _ in own for goal in goals}, key=int)
        goals_cell.value = "; ".join(goals) or "none"
        for cell in depth_cells:  # a sheet of passages has none
            cell.value = max((depth for _, depth in own), default=None)
    book.save(filled)


if __name__ == "__main__":
    fill(*sys.argv[1:])
