"""Keeping text from being run as a formula when a CSV file is opened in a spreadsheet."""

import re

_NUMBER = r"-[.,]?\d+(?:[.,]\d+)*(?:[eE][-+]?\d+)?%?"
_FORMULA = re.compile(rf"(?!{_NUMBER}\Z)'*[=+\-@\t\r]")


def guard(cell: str) -> str:
    """Put an apostrophe before what a spreadsheet would run."""
    return "'" + cell if _FORMULA.match(cell) else cell


def unguard(cell: str) -> str:
    """The exact inverse of `guard`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell
