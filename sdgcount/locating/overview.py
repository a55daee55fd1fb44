"""The companies by years of a pages file, in which gaps and collisions show."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from sdgcount.locating.company_list import CompanyList
from sdgcount.locating.filenames import Identity
from sdgcount.study.pages_file import Coverage


@dataclass(frozen=True)
class PagesRow:
    """One row of the pages file, the user's or a new one."""

    file: str
    identity: Identity
    has_pages: bool
    coverage: str
    is_doubtful: bool = False


@dataclass(frozen=True)
class Overview:
    years: list[str]
    """Every year from the first to the last, then an empty one if a report has none."""
    entries: dict[str, dict[str, list[PagesRow]]]
    """By company and year."""
    missing: dict[str, list[str]]
    """The years for which a company of the user's list has no file."""


def overview_of(rows: Iterable[PagesRow], companies: CompanyList) -> Overview:
    entries: dict[str, dict[str, list[PagesRow]]] = {name: {} for name in companies.rows}
    for row in (row for row in rows if row.coverage != Coverage.NOT_A_REPORT):
        entries.setdefault(row.identity.company, {}).setdefault(row.identity.year, []).append(row)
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
