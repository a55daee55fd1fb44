"""From what each file says about itself to the rows of the pages file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from sdgcount.locating.companies import settle_companies
from sdgcount.locating.company_list import CompanyList
from sdgcount.locating.filenames import Identity
from sdgcount.locating.filings import (
    Filing,
    are_versions,
    find_copies,
    gather_filings,
    shares_pages,
)
from sdgcount.locating.findings import FolderFile
from sdgcount.locating.parts import join_parts
from sdgcount.locating.years import settle_years
from sdgcount.sections.found import (
    Confidence,
    Doubts,
    FoundSection,
    Genre,
    confidence_despite,
    no_pages,
)
from sdgcount.study.pages_file import NONE, Coverage

COLUMNS = (
    "company", "year", "file", "start", "end",
    "stock_code", "heading", "evidence", "confidence", "coverage", "to_check",
)  # fmt: skip


@dataclass(frozen=True)
class Located:
    """One new row of the pages file."""

    file: FolderFile
    identity: Identity
    section: FoundSection
    doubts: Doubts = field(default_factory=dict)
    """On company, year and pages."""
    grounds: tuple[str, ...] = ()
    """For the company and the year."""
    carried: Mapping[str, str] = field(default_factory=dict)

    @property
    def confidence(self) -> Confidence:
        return confidence_despite(self.doubts)

    def cells(self) -> dict[str, str | int | None]:
        identity, section = self.identity, self.section
        own: dict[str, str | int | None] = {
            "company": identity.company,
            "year": int(identity.year) if identity.year else None,
            "file": self.file.path,
            "start": section.start or NONE,
            "end": section.end or NONE,
            "stock_code": self.carried.get("stock_code") or identity.stock_code,
            "heading": section.heading,
            "evidence": "; ".join((section.evidence, *self.grounds)),
            "confidence": self.confidence,
            "coverage": section.coverage.value,
            "to_check": "; ".join(self.doubts),
        }
        return own | {k: cell for k, cell in self.carried.items() if k.casefold() not in own}


def make_rows(files: Iterable[FolderFile], listed: CompanyList, whole: bool) -> list[Located]:
    """A row for each file that is not recorded, by company and year."""
    files = [_as_told(file, whole) for file in files]
    copies = find_copies(files)
    rows, reports = [], []
    for file in (file for file in files if file not in copies):
        section = file.found.section
        if section.coverage == Coverage.NOT_A_REPORT and not file.recorded:
            rows.append(Located(file, Identity(file.name.stem), section, section.doubts))
        else:
            reports.append(file)
    filings = gather_filings(reports)
    filing_of = {file: filing for filing in filings for file in filing.files}
    by_report: dict[tuple[str, str], dict[FolderFile, Located]] = defaultdict(dict)
    for row in _identified(filings, listed):
        by_report[row.identity.company, row.identity.year][row.file] = row
    rows += (row for report in by_report.values() for row in _as_one_report(report, filing_of))
    row_of = {row.file: row for row in rows}
    rows += (_as_copy(file, row_of[original]) for file, original in copies.items())
    new = (row for row in rows if not row.file.recorded)
    return sorted(new, key=lambda r: (r.identity.company.casefold(), r.identity.year, r.file.path))


def _as_told(file: FolderFile, whole: bool) -> FolderFile:
    """The whole file, if the user says so, or if its name does and its pages do not tell."""
    found, printed = file.found.section, file.found.printed
    is_stranger = found.coverage == Coverage.NOT_A_REPORT
    is_untold = found.doubts and not (found.start or found.heading or is_stranger)
    is_named = file.name.says_sustainability and not file.name.is_part
    if found.coverage == Coverage.UNREADABLE or not (whole or (is_named and is_untold)):
        return file
    doubts: Doubts = {}
    if not whole:
        doubts["only its name says that the file is the section"] = "medium"
    elif is_stranger:
        doubts[f"it seems to be {found.evidence}"] = "medium"
    elif found.start and found.end and 2 * (found.end - found.start + 1) < len(printed):
        doubts[f"the section seems to be only pages {found.start}-{found.end}"] = "medium"
    genre = Genre.CHAPTER if printed.start > 1 else Genre.STAND_ALONE
    evidence = f"the whole file, by {'--whole' if whole else 'its name'}"
    section = FoundSection(1, len(printed), found.heading, evidence, doubts)
    section = replace(section, genre=found.genre if found.start else genre)
    return replace(file, found=replace(file.found, section=section))


def _identified(filings: list[Filing], listed: CompanyList) -> Iterator[Located]:
    for company in listed.rename(settle_companies(filings, listed.rows)):
        for filing, year in settle_years(list(company.filings)).items():
            whose = company.filings[filing]
            code = next(iter(filing.stock_codes), company.stock_code)
            said = (("company", whose), ("year", year))
            grounds = tuple(f"{what} by {d.grounds}" for what, d in said if d.grounds)
            carried = listed.cells(company.name, year.value)
            for file in filing.files:
                identity = file.recorded or Identity(company.name, year.value, code)
                doubts = whose.doubts | year.doubts
                if file.given == Identity():
                    doubts["--names does not fit its path"] = "medium"
                yield Located(file, identity, file.found.section, doubts, grounds, carried)


def _as_one_report(
    rows: dict[FolderFile, Located], filing_of: Mapping[FolderFile, Filing]
) -> Iterator[Located]:
    """The rows of one company and year, among which no section is held twice."""
    sections = join_parts(rows)

    def claim(file: FolderFile) -> tuple[object, ...]:
        """The user's row, then the chapter that they cut out, then the surer."""
        is_annual = sections[file].genre == Genre.ANNUAL
        return not file.recorded, is_annual, len(rows[file].doubts), file.path

    def repeats(file: FolderFile, other: FolderFile) -> bool:
        is_apart = filing_of[file] is not filing_of[other]
        one, two = file.found, other.found
        return shares_pages(one, two) or (is_apart and are_versions(one, two))

    holders = [file for file in rows if file.is_counted]
    for file in sorted(rows, key=claim):
        rows[file] = replace(rows[file], section=sections[file])
        if sections[file].start and not file.recorded:
            if rival := next((other for other in holders if repeats(file, other)), None):
                rows[file] = _left_out(rows[file], rival)
            else:
                holders.append(file)
    for file, row in rows.items():
        section, doubts = row.section, dict(row.doubts)
        # That a file lacks the section is no fault where another has it.
        if file in holders or not holders or section.coverage == Coverage.UNREADABLE:
            doubts |= {section.coverage.value: "high"} if section.coverage else {}
            doubts |= section.doubts
        for other in (other for other in holders if file in holders and other is not file):
            if filing_of[file] is not filing_of[other]:
                doubts[f"counted together with {other.path}"] = "medium"
            elif other.recorded and sections[other] != other.found.section:
                doubts[f"completes {other.path}: clear the coverage in that row"] = "medium"
        yield replace(row, doubts=doubts)


def _left_out(row: Located, holder: FolderFile) -> Located:
    pages, heading = f"pages {row.section.start}-{row.section.end}", row.section.heading
    is_cutting = row.file.found.section.genre != holder.found.section.genre
    if is_cutting and shares_pages(row.file.found, holder.found):
        evidence = f"{pages} are counted in {holder.path}"
        return replace(row, section=no_pages(evidence, Coverage.COMPLETE, heading=heading))
    doubts: Doubts = {f"{holder.path} is counted in place of {pages}": "medium"}
    if not is_cutting:
        mend = f"mend one, and give this one {pages}"
        doubts = {f"{holder.path} has the same company and year: {mend}": "low"}
    section = no_pages(f"{pages} are left out", Coverage.DOUBTFUL, heading=heading)
    return replace(row, section=section, doubts=row.doubts | doubts)


def _as_copy(file: FolderFile, original: Located) -> Located:
    """A copy gets a row with no pages, so that it is neither counted nor found anew."""
    evidence, section = f"duplicate of {original.file.path}", original.section
    coverage = Coverage.COMPLETE if section.start else section.coverage
    section = no_pages(evidence, coverage, heading=section.heading)
    doubts = {evidence: original.confidence}
    return replace(original, file=file, section=section, doubts=doubts, grounds=())
