"""The user's list of companies, and which of them each company of the folder is."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from sdgcount.errors import BadRowsError, InputError
from sdgcount.files.tables import read_table
from sdgcount.locating.companies import Company
from sdgcount.locating.spellings import Fit, either_fit
from sdgcount.study.pages_file import HEADERS, read_year

_CODE = "stock_code"
_HEADERS = {
    **HEADERS,
    "company": (*HEADERS["company"], "name", "companies"),
    _CODE: (),
}
_CODE_COLUMN = re.compile(r"(?i)stock.?code|^code$|ticker|symbol")


@dataclass(frozen=True)
class CompanyList:
    rows: dict[str, dict[str, dict[str, str]]] = field(default_factory=dict)
    """The carried cells, by company and year. The year is empty in a row for all years."""

    def cells(self, company: str, year: str) -> dict[str, str]:
        """For a year that the list lacks, what all of the company's rows agree on."""
        years = self.rows.get(company, {})
        if found := years.get(year) or years.get(""):
            return found
        first, *others = years.values() or [{}]
        return {name: cell for name, cell in first.items() if all(o[name] == cell for o in others)}

    def match(self, companies: Sequence[Company]) -> list[tuple[str, str]]:
        """For each company its listed name, or else why it has none. Nothing is guessed."""
        best = [self._best(company) for company in companies]
        claims = defaultdict(list)
        for company, (quality, names) in zip(companies, best, strict=True):
            for name in names[:1] if len(names) == 1 else ():
                claims[name].append((quality, company))
        found = []
        for company, (quality, names) in zip(companies, best, strict=True):
            if not names:
                found.append(("", "it is not in your list of companies"))
            elif names[1:]:
                found.append(("", f"in your list it could be {' or '.join(map(repr, names))}"))
            elif quality == Fit.START and claims[names[0]][1:]:
                other = next(c.name for _, c in claims[names[0]] if c is not company)
                found.append(("", f"{names[0]!r} in your list could be this or {other!r}"))
            else:
                doubt = f"only the start of {company.name!r} matches your list"
                found.append((names[0], doubt * (quality == Fit.START)))
        return found

    def _best(self, company: Company) -> tuple[Fit, list[str]]:
        own = {company.name, *company.other_names}
        codes = {code.casefold().lstrip("0") for code in (company.stock_code, *own)} - {""}
        fits = defaultdict(list)
        for name, years in self.rows.items():
            cells = (item for row in years.values() for item in row.items())
            listed = {c.casefold().lstrip("0") for k, c in cells if _CODE_COLUMN.search(k)}
            quality = max(either_fit(name, other) for other in own)
            fits[Fit.SAME if listed & codes else quality].append(name)
        quality = max(fits, default=Fit.NONE)
        return quality, fits[quality] if quality else []


def read_company_list(path: Path) -> CompanyList:
    table = read_table(path, _HEADERS, lambda found: "company" in found, "a column company")
    carried = [column for column in table.columns if column and column not in HEADERS]
    rows: dict[str, dict[str, dict[str, str]]] = defaultdict(dict)
    problems = []
    for row in table.rows:
        company, year = " ".join(row["company"].split()), str(read_year(row["year"]) or "")
        cells = {column: row[column] for column in carried}
        if row.surplus:
            problems.append((row.line, row.surplus_problem()))
        elif not company:
            problems.append((row.line, "the company is empty: name it, or delete the row"))
        elif row["year"] and not year:
            problems.append((row.line, f"year {row['year']!r} is not a year such as 2024"))
        elif rows[company].setdefault(year, cells) != cells:
            problems.append((row.line, f"{company} is listed again with other cells: keep one"))
    if problems:
        raise BadRowsError(str(path), problems)
    if not rows:
        raise InputError(f"{path} has a header but no rows: add a row for each company")
    return CompanyList(dict(rows))
