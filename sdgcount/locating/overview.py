"""The companies by years of a pages file, in which gaps and collisions show."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from sdgcount.locating.company_list import CompanyList


@dataclass(frozen=True)
class Entry:
    """One row of the pages file."""

    company: str
    year: str
    file: str
    has_pages: bool
    is_doubtful: bool


@dataclass(frozen=True)
class Overview:
    years: list[str]
    """Every year from the first to the last, then an empty one if a report has none."""
    entries: dict[str, dict[str, list[Entry]]]
    """By company and year."""
    missing: dict[str, list[str]]
    """The years for which a company of the user's list has no file."""


def overview_of(rows: Iterable[Entry], companies: CompanyList) -> Overview:
    entries: dict[str, dict[str, list[Entry]]] = {name: {} for name in companies.rows}
    for row in rows:
        entries.setdefault(row.company, {}).setdefault(row.year, []).append(row)
    found = {year for own in entries.values() for year in own}
    known = [int(y) for y in found.union(*companies.rows.values()) if y]
    years = [str(year) for year in range(min(known, default=1), max(known, default=0) + 1)]
    missing = defaultdict(list)
    for name, listed in companies.rows.items():
        for year in sorted(listed) if "" not in listed else years or [""]:
            if year not in entries[name]:
                missing[name].append(year)
    entries = dict(sorted(entries.items(), key=lambda item: item[0].casefold()))
    return Overview(years + [""] * ("" in found), entries, dict(missing))
