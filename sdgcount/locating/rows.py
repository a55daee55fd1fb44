"""From what each file says about itself to the rows of the pages file."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace

from sdgcount.locating.companies import settle_companies
from sdgcount.locating.company_list import CompanyList
from sdgcount.locating.duplicates import holds_again, shares_pages
from sdgcount.locating.filenames import FileName
from sdgcount.locating.filings import Filing, gather_filings
from sdgcount.locating.findings import Decision, Finding, Identity
from sdgcount.locating.parts import join_parts
from sdgcount.locating.years import settle_years
from sdgcount.sections.found import Confidence, FoundSection, Genre
from sdgcount.study.pages_file import NONE, Coverage

COLUMNS = (
    "company", "year", "file", "start", "end",
    "stock_code", "heading", "evidence", "confidence", "coverage", "to_check",
)  # fmt: skip
LEVELS: tuple[Confidence, ...] = ("low", "medium", "high")


@dataclass(frozen=True)
class Known:
    """What the user has said."""

    recorded: Mapping[str, Identity] = field(default_factory=dict)
    """The files that have a row."""
    counted: Collection[str] = ()
    """Those of them that have pages."""
    given: Mapping[str, Identity] | None = None
    """By `--names`."""
    whole: bool = False
    companies: CompanyList = field(default_factory=CompanyList)


@dataclass(frozen=True)
class Located:
    """One new row of the pages file."""

    file: str
    identity: Identity
    section: FoundSection
    confidence: Confidence = "high"
    """In company, year and pages."""
    doubts: tuple[str, ...] = ()
    """Why a person should look at it."""
    grounds: tuple[str, ...] = ()
    """For the company and the year."""
    carried: Mapping[str, str] = field(default_factory=dict)

    def doubting(self, *doubts: str, level: Confidence = "medium") -> "Located":
        if not doubts:
            return self
        confidence = min(self.confidence, level, key=LEVELS.index)
        return replace(self, confidence=confidence, doubts=(*self.doubts, *doubts))

    def cells(self) -> dict[str, str | int | None]:
        identity, section = self.identity, self.section
        own: dict[str, str | int | None] = {
            "company": identity.company,
            "year": int(identity.year) if identity.year else None,
            "file": self.file,
            "start": section.start or NONE,
            "end": section.end or NONE,
            "stock_code": self.carried.get("stock_code") or identity.stock_code,
            "heading": section.heading,
            "evidence": "; ".join((section.evidence, *self.grounds)),
            "confidence": self.confidence,
            "coverage": section.coverage.value,
            "to_check": "; ".join(dict.fromkeys(self.doubts)),
        }
        return own | {k: cell for k, cell in self.carried.items() if k.casefold() not in own}


def make_rows(
    findings: Mapping[str, Finding],
    names: Mapping[str, FileName],
    copies: Mapping[str, str],
    known: Known,
) -> list[Located]:
    """A row for each file that has a finding and is not recorded, by company and year."""
    findings = {f: _as_told(found, names[f], known) for f, found in findings.items()}
    rows, reports = {}, {}
    for file in (file for file in findings if file not in copies):
        section = findings[file].section
        if section.coverage == Coverage.NOT_A_REPORT and file not in known.recorded:
            rows[file] = _with_section(Located(file, Identity(names[file].stem), section), section)
        else:
            reports[file] = findings[file]
    filings = gather_filings(reports, names, known.recorded, known.given or {})
    by_report: dict[tuple[str, str], dict[str, Located]] = defaultdict(dict)
    for row in _identified(filings, findings, known):
        by_report[row.identity.company, row.identity.year][row.file] = row
    filing_of = {file: filing for filing in filings for file in filing.files}
    for report in by_report.values():
        rows |= {row.file: row for row in _as_one_report(report, findings, filing_of, known)}
    rows |= {file: _as_copy(file, rows[original]) for file, original in copies.items()}
    return sorted(
        (row for file, row in rows.items() if file not in known.recorded),
        key=lambda row: (row.identity.company.casefold(), row.identity.year, row.file),
    )


def unreadable(file: str, cause: str) -> Finding:
    """Without a row, the company would leave the results unnoticed."""
    evidence = f"{file} {cause}"
    return Finding(FoundSection(None, None, "", evidence, "low", Coverage.UNREADABLE))


def _as_told(finding: Finding, name: FileName, known: Known) -> Finding:
    """The whole file, if the user says so, or if its name does and its pages do not tell."""
    found = finding.section
    if found.coverage == Coverage.UNREADABLE:
        return finding
    if known.whole:
        doubts = [f"it seems to be {found.evidence}"] * (found.coverage == Coverage.NOT_A_REPORT)
        if found.start and found.end and 2 * (found.end - found.start + 1) < finding.page_count:
            doubts.append(f"the section seems to be only pages {found.start}-{found.end}")
        evidence = "the whole file, by --whole"
    elif (
        name.says_sustainability
        and not (found.start or found.heading or name.is_part)
        and found.coverage != Coverage.NOT_A_REPORT
        and found.confidence != "high"
    ):
        doubts = ["only its name says that the file is the section"]
        evidence = "the whole file, by its name"
    else:
        return finding
    genre = found.genre
    if not found.start:
        genre = Genre.CHAPTER if finding.first_printed else Genre.STAND_ALONE
    confidence: Confidence = "medium" if doubts else "high"
    section = FoundSection(1, finding.page_count, found.heading, evidence, confidence)
    return replace(finding, section=replace(section, doubts=tuple(doubts), genre=genre))


def _identified(
    filings: list[Filing], findings: Mapping[str, Finding], known: Known
) -> Iterator[Located]:
    companies = settle_companies(filings, known.companies.rows)
    listed = (
        known.companies.match(companies) if known.companies.rows else [("", "")] * len(companies)
    )
    by_name: dict[str, dict[Filing, tuple[Decision, str]]] = defaultdict(dict)
    for company, (name, doubt) in zip(companies, listed, strict=True):
        if any(filing.recorded for filing in company.filings):
            name = company.name  # or the new rows would be another company's
        for filing, decision in company.filings.items():
            doubts = (*decision.doubts, *filter(None, [doubt]))
            by_name[name or company.name][filing] = (
                replace(decision, doubts=doubts),
                company.stock_code,
            )
    for name, own in by_name.items():
        for filing, year in settle_years(list(own)).items():
            whose, code = own[filing]
            identity = Identity(name, year.value, filing.clues.stock_code or code)
            said = (("company", whose), ("year", year))
            grounds = tuple(f"{what} by {d.grounds}" for what, d in said if d.grounds)
            carried = known.companies.cells(name, year.value)
            for file in filing.files:
                row = Located(file, identity, findings[file].section, "high", (), grounds, carried)
                for decision in (whose, year):
                    row = row.doubting(*decision.doubts, level=LEVELS[not decision.is_guess])
                if known.given is not None and file not in known.given:
                    row = row.doubting("--names does not fit its path")
                yield replace(row, identity=known.recorded.get(file, identity))


def _as_one_report(
    rows: Mapping[str, Located],
    findings: Mapping[str, Finding],
    filing_of: Mapping[str, Filing],
    known: Known,
) -> Iterator[Located]:
    """The rows of one company and year, among which no section is held twice."""
    sections = join_parts({file: findings[file] for file in rows})

    def claim(file: str) -> tuple[object, ...]:
        """The user's row, then the chapter that they cut out, then the surer."""
        is_annual = sections[file].genre == Genre.ANNUAL
        return file not in known.recorded, is_annual, len(rows[file].doubts), file

    def are_parts(file: str, other: str) -> bool:
        one, two = findings[file], findings[other]
        goes_on = (
            any(f.section.missing for f in (one, two)) or one.section.genre == two.section.genre
        )
        return (filing_of[file] is filing_of[other] and not shares_pages(one, two)) or (
            goes_on and not holds_again(one, two)
        )

    holders: list[str] = []
    settled = {}
    for file in sorted(rows, key=claim):
        row, section = rows[file], sections[file]
        others = [other for other in holders if not are_parts(file, other)]
        rival = next((o for o in others if holds_again(findings[file], findings[o])), None)
        if file in known.recorded:
            holders += [file] * (file in known.counted)
        elif section.start and rival:
            row = _left_out(replace(row, section=section), rival, findings)
        elif section.start:
            row = _with_section(row, section)
            holders.append(file)
        settled[file] = row
    for file, row in settled.items():
        if file in holders:
            for other in (other for other in holders if other != file):
                if not are_parts(file, other) or filing_of[file] is not filing_of[other]:
                    row = row.doubting(f"counted together with {other}")
                elif other in known.recorded and sections[other] != findings[other].section:
                    row = row.doubting(f"completes {other}: clear the coverage in that row")
        elif not sections[file].start:
            row = replace(row, section=sections[file])
            if not holders or row.section.coverage == Coverage.UNREADABLE:
                row = _with_section(row, sections[file])
        yield row


def _with_section(row: Located, section: FoundSection) -> Located:
    is_fault = section.coverage not in (Coverage.COMPLETE, Coverage.NOT_A_REPORT)
    row = replace(row, section=section).doubting(*[section.coverage.value] * is_fault, level="high")
    if section.confidence == "high":
        return row
    return row.doubting(*section.doubts or [section.evidence], level=section.confidence)


def _left_out(row: Located, holder: str, findings: Mapping[str, Finding]) -> Located:
    own, other = findings[row.file], findings[holder]
    pages = f"pages {row.section.start}-{row.section.end}"
    section = FoundSection(None, None, row.section.heading, "", "high")
    is_cutting = own.section.genre != other.section.genre
    if is_cutting and shares_pages(own, other):
        return replace(row, section=replace(section, evidence=f"{pages} are counted in {holder}"))
    section = replace(section, evidence=f"{pages} are left out", coverage=Coverage.DOUBTFUL)
    if is_cutting:
        doubt = f"{holder} is counted in place of {pages}"
    else:
        doubt = f"{holder} has the same company and year: mend one, and give this one {pages}"
    return replace(row, section=section).doubting(doubt, level=LEVELS[is_cutting])


def _as_copy(file: str, original: Located) -> Located:
    """A copy gets a row with no pages, so that it is neither counted nor found anew."""
    evidence = f"duplicate of {original.file}"
    coverage = Coverage.COMPLETE if original.section.start else original.section.coverage
    section = FoundSection(None, None, original.section.heading, evidence, "high", coverage)
    return replace(original, file=file, section=section, doubts=(evidence,), grounds=())
