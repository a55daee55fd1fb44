"""The user's list of companies, and which of them each company of the folder is."""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

from sdgcount.errors import BadRowsError, InputError
from sdgcount.files.tables import read_table
from sdgcount.languages import any_of, words
from sdgcount.locating.companies import Company
from sdgcount.locating.spellings import Fit, either_fit
from sdgcount.study.pages_file import HEADERS, read_year

_NAME_COLUMN = words("company_list", "name_column")
_HEADERS = {**HEADERS, "company": (*HEADERS["company"], *_NAME_COLUMN), "stock_code": ()}
_CODE_COLUMN = re.compile(any_of("company_list", "code_column"), re.I)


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

    def rename(self, companies: list[Company]) -> list[Company]:
        """Each under its listed name, or with the reason why it has none. Nothing is guessed."""
        if not self.rows:
            return companies
        best = [(company, *self._best(company)) for company in companies]
        renamed: dict[str, Company] = {}
        for company, quality, names in best:
            name, doubt = company.name, ""
            rivals = [c.name for c, _, own in best if own == names and c is not company]
            if not names:
                doubt = "it is not in your list of companies"
            elif names[1:]:
                doubt = f"in your list it could be {' or '.join(map(repr, names))}"
            elif quality == Fit.START and rivals:
                doubt = f"{names[0]!r} in your list could be this or {rivals[0]!r}"
            else:
                doubt = f"only the start of {name!r} matches your list" * (quality == Fit.START)
                # The name of the user's row stays, or the new rows would be another company's.
                name = name if any(filing.recorded for filing in company.filings) else names[0]
            own = renamed.setdefault(name, replace(company, name=name, filings={})).filings
            own |= {filing: whose.doubting(doubt) for filing, whose in company.filings.items()}
        return list(renamed.values())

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
