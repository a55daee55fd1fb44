"""The pages file, to the reports that it describes."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from pathlib import Path

from sdgcount import languages
from sdgcount.errors import InputError
from sdgcount.files.tables import Row, Table, read_table, whole_number
from sdgcount.pdf.records import Range
from sdgcount.study.options import Numbering


def _bound_names(*words: str) -> tuple[str, ...]:
    """`start page`, `PDF start` and the like. A bare `first` or `last` could be anything."""
    shapes = ("{} page", "page {}", "pdf {}", "{} pdf", "pdf {} page", "pdf page {}", "{} pdf page")
    bare = (word for word in words if word in ("from", "to"))
    return (*bare, *(shape.format(word) for word in words for shape in shapes))


_BOUND = re.compile(languages.any_of("pages_file", "bounds"), re.I)
HEADERS = {
    "company": languages.words("pages_file", "company"),
    "year": languages.words("pages_file", "year"),
    "file": ("file name", "pdf", "pdf file", "pdf name", "pdf file name", "report file", "path"),
    "start": _bound_names("start", "first", "from", "begin", "starting"),
    "end": _bound_names("end", "last", "to", "ending"),
    "pages": ("page", "page range", "page ranges", "page numbers", "range"),
    "numbering": (),
    "coverage": (),
}
NONE = "none"


class Coverage(StrEnum):
    """How much of its section a report's files hold."""

    COMPLETE = ""
    NO_SECTION = "no section"
    ELSEWHERE = "in another part"
    CUT_SHORT = "cut short"
    DOUBTFUL = "doubtful boundary"
    UNREADABLE = "unreadable"
    NOT_A_REPORT = "not a report"


@dataclass(frozen=True, slots=True)
class Section:
    """One row of the pages file."""

    line: int
    file: str
    ranges: tuple[Range, ...] | None
    """None for the whole file, empty where the file has no section."""
    numbering: Numbering | None
    coverage: Coverage


@dataclass(frozen=True, slots=True)
class Report:
    """A company-year."""

    company: str
    year: int | None
    sections: tuple[Section, ...]
    carried: dict[str, str]

    @property
    def coverage(self) -> Coverage:
        with_pages = {s.coverage for s in self.sections if s.ranges != ()}
        if with_pages:
            doubts = (Coverage.CUT_SHORT, Coverage.DOUBTFUL)
            return next((doubt for doubt in doubts if doubt in with_pages), Coverage.COMPLETE)
        stated = {section.coverage for section in self.sections}
        absences = (Coverage.ELSEWHERE, Coverage.DOUBTFUL, Coverage.NOT_A_REPORT)
        return next((why for why in absences if why in stated), Coverage.NO_SECTION)


@dataclass(frozen=True)
class PagesFile:
    reports: list[Report]
    """Sorted by `report_order`. Bad rows are here too, so that their files get checked."""
    problems: list[tuple[int, str]]


def report_order(company: str, year: int | None) -> tuple[str, str, int]:
    return company.casefold(), company, year or 0


def read_year(cell: str) -> int | None:
    """The year in `2024`, `FY2024`, `2023/24` or `30/6/2024`, or None."""
    year = whole_number(re.sub(r"(?i)^FYE? ?", "", cell))
    if span := re.fullmatch(r"(?i)(?:FYE? ?)?(\d{4}) ?[/–-] ?(\d\d|\d{4})", cell):
        year = int(span[1]) + 1  # a financial year goes by its end
        year = year if str(year).endswith(span[2]) else None
    elif date := re.fullmatch(r"(\d{4})-\d\d-\d\d|\d\d?[-/. ]\w+[-/. ](\d{4})", cell):
        year = int(date[1] or date[2])
    return year if year and 1900 <= year <= 2200 else None


def read_pages_table(path: Path) -> Table:
    def has_required(found: set[str]) -> bool:
        return {"company", "file"} <= found and ({"start", "end"} <= found or "pages" in found)

    return read_table(path, HEADERS, has_required, "company, file, start and end (or pages)")


def read_pages(path: Path) -> PagesFile:
    if not path.exists():
        raise InputError(
            f"{path} does not exist: write one with the columns company,file,start,end, "
            "or have `sdgcount locate --reports DIR` write it"
        )
    table = read_pages_table(path)
    if not table.rows:
        raise InputError(f"{path} has a header but no rows: add a row for each report")
    problems = _misread_columns(table)
    groups: dict[tuple[str, int | None], list[tuple[Section, Row]]] = defaultdict(list)
    for row in table.rows:
        parser = _RowParser(row, table.columns[-1] == "pages")
        groups[parser.company(), parser.year()].append((parser.section(), row))
        problems += [(row.line, problem) for problem in parser.problems]

    carried = [column for column in table.columns if column and column not in HEADERS]
    reports = [
        Report(
            company,
            year,
            tuple(section for section, _ in rows),
            {c: "; ".join(dict.fromkeys(row[c] for _, row in rows if row[c])) for c in carried},
        )
        for (company, year), rows in sorted(
            groups.items(), key=lambda group: report_order(*group[0])
        )
    ]
    return PagesFile(reports, problems)


def _misread_columns(table: Table) -> list[tuple[int, str]]:
    """Rows whose range may stand in columns that are not read, or whose `pages` may be a count."""
    unknown = [column for column in table.columns if column and column not in HEADERS]
    has_counts = any(
        row["start"] != row["end"] and whole_number(row["pages"]) for row in table.rows
    )
    problems = []
    for row in table.rows:
        count = whole_number(row["pages"])
        if row["start"] or row["end"] or not count or row.surplus:
            continue
        numbers = {c: n for c in unknown if (n := whole_number(row[c])) and not read_year(row[c])}
        bounds = [column for column in numbers if _BOUND.search(column)]
        for (left, first), (right, last) in pairwise(numbers.items()):
            if count > 1 and last - first + 1 == count:
                bounds = [left, right]
        if bounds or has_counts:
            names = " and ".join(map(repr, bounds))
            fix = f"call {names} `start` and `end`" if bounds else "give start and end"
            problem = f"pages {count} may be a number of pages: {fix}, or write {count}-{count}"
            problems.append((row.line, f"{problem} for that page alone"))
    return problems


class _RowParser:
    """Collects a row's problems rather than stopping at the first."""

    def __init__(self, row: Row, ends_with_pages: bool) -> None:
        self.row = row
        self.problems: list[str] = []
        self.pages = row["pages"]
        if ends_with_pages:  # 24-39, 45 typed without quotes
            self.pages = ", ".join(filter(None, (self.pages, *row.surplus)))
        elif row.surplus:
            self.problems.append(row.surplus_problem())

    def company(self) -> str:
        if not self.row["company"]:
            self.problems.append("the company is empty: name it on every row")
        return " ".join(unicodedata.normalize("NFC", self.row["company"]).split())

    def year(self) -> int | None:
        cell = self.row["year"]
        if not cell:
            return None
        if (year := read_year(cell)) is None:
            self.problems.append(f"year {cell!r} is not a year such as 2024")
        return year

    def section(self) -> Section:
        row = self.row
        if not row["file"]:
            self.problems.append("the file is empty: name the PDF")
        numbering, coverage = row["numbering"].lower(), row["coverage"].lower()
        for column, value, choices in (
            ("numbering", numbering, Numbering),
            ("coverage", coverage, Coverage),
        ):
            if value and value not in list(choices):
                allowed = ", ".join(filter(None, choices))
                self.problems.append(f"{column} {row[column]!r} is not blank or one of: {allowed}")
        ranges = self._ranges()
        if self.problems:
            return Section(row.line, row["file"], ranges, None, Coverage.COMPLETE)
        chosen = Numbering(numbering) if numbering else None
        return Section(row.line, row["file"], ranges, chosen, Coverage(coverage))

    def _ranges(self) -> tuple[Range, ...] | None:
        start, end = self.row["start"], self.row["end"]
        if start.lower() == end.lower() == NONE or (self.pages.lower() == NONE and not start + end):
            return ()
        if not start and not end:
            return None if self.pages.lower() in ("", "all") else self._listed_ranges()
        if not start or not end:
            self.problems.append(
                f"start is {start!r} and end is {end!r}: give both, or neither for the whole file"
            )
            return ()
        ranges = self._range(start, end)
        # Beside start and end, `pages` can only be their length or the same range again.
        is_length = ranges and whole_number(self.pages) == ranges[0][1] - ranges[0][0] + 1
        if ranges and self.pages and not is_length and self._listed_ranges() != ranges:
            self.problems.append(f"pages {self.pages!r} disagrees with start and end: keep one")
        return ranges

    def _listed_ranges(self) -> tuple[Range, ...]:
        cell = re.sub(r"(?i)\b(pp?|pgs?|pages?)\b\.?", "", self.pages)
        if re.search(
            r"(?i)\d{4}-\d\d-\d\d|\d/\d|\b(jan|feb|ma[ry]|apr|ju[nl]|aug|sep|oct|nov|dec)", cell
        ):
            self.problems.append(
                f"pages {self.pages!r} is a date, as Excel makes of 3-12: "
                "format the column as text and type the range again"
            )
            return ()
        cell = re.sub(r"(?i)\s*(?:[-‐‑–—−]+|\bto\b)\s*", "-", re.sub(r"[.,]0+\b", "", cell))
        parts = filter(None, re.split(r"(?i)\s*(?:[,;&\s]|\band\b)\s*", cell))
        bounds = [part.split("-", 1) for part in parts] or [[self.pages]]
        return tuple(found for ends in bounds for found in self._range(ends[0], ends[-1]))

    def _range(self, start: str, end: str) -> tuple[Range, ...]:
        first, last = whole_number(start), whole_number(end)
        for cell, number in ((start, first), (end, last)):
            if number is None:
                self.problems.append(f"page {cell!r} is not a whole number from 1")
            elif number == 0:
                self.problems.append(f"page {cell} does not exist: pages count from 1")
        if not first or not last:
            return ()
        if first > last:
            self.problems.append(f"the range {start}-{end} is reversed: put the first page first")
            return ()
        return ((first, last),)
