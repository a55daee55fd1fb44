"""From what each file says about itself to the rows of the pages file."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace

from sdgcount.locating.companies import settle_identities
from sdgcount.locating.filenames import read_file_name
from sdgcount.locating.findings import Finding, Identity
from sdgcount.locating.parts import join_parts
from sdgcount.sections.found import FoundSection
from sdgcount.study.pages_file import NONE, Coverage

COLUMNS = (
    "company", "year", "file", "start", "end",
    "stock_code", "heading", "evidence", "confidence", "coverage",
)  # fmt: skip


@dataclass(frozen=True)
class Located:
    """One new row of the pages file."""

    file: str
    identity: Identity
    section: FoundSection
    doubts: tuple[str, ...] = ()
    """Why a person should look at it."""

    def cells(self) -> dict[str, str | int | None]:
        identity, section = self.identity, self.section
        return {
            "company": identity.company,
            "year": int(identity.year) if identity.year.isdecimal() else identity.year or None,
            "file": self.file,
            "start": section.start or NONE,
            "end": section.end or NONE,
            "stock_code": identity.stock_code,
            "heading": section.heading,
            "evidence": section.evidence,
            "confidence": section.confidence,
            "coverage": section.coverage.value,
        }


def make_rows(
    findings: Mapping[str, Finding], recorded: Mapping[str, Identity], copies: Mapping[str, str]
) -> list[Located]:
    """A row for each file that has a finding and is not `recorded`, by company and year."""
    originals = {file: finding for file, finding in findings.items() if file not in copies}
    identities = settle_identities(originals, recorded)
    reports: dict[tuple[str, str], dict[str, Finding]] = defaultdict(dict)
    for file, identity in identities.items():
        reports[identity.company, identity.year][file] = findings[file]

    rows = {}
    for parts in reports.values():
        sections = join_parts(parts)
        for file in parts:
            doubts = _doubts(file, parts, sections, recorded)
            if not identities[file].year:
                doubts.append("no year found")
            if not any(part.identity.company for part in parts.values()):
                doubts.append("company taken from the file's name")
            rows[file] = Located(file, identities[file], sections[file], tuple(doubts))
    rows |= {file: _as_copy(file, rows[original]) for file, original in copies.items()}
    return sorted(
        (row for file, row in rows.items() if file not in recorded),
        key=lambda row: (row.identity.company.casefold(), row.identity.year, row.file),
    )


def unreadable_row(file: str, cause: str) -> Located:
    """Without a row, the company would leave the results unnoticed."""
    named = read_file_name(file)
    section = FoundSection(None, None, "", f"{file} {cause}", "low", Coverage.UNREADABLE)
    return Located(file, Identity(named.company, named.year), section, (cause,))


def _doubts(
    file: str,
    parts: Mapping[str, Finding],
    sections: Mapping[str, FoundSection],
    recorded: Mapping[str, Identity],
) -> list[str]:
    section = sections[file]
    others = sorted(other for other in parts if other != file and sections[other].start)
    if section.start is None and others:
        return []  # another file holds the report's section
    doubts = [section.coverage.value] if section.coverage else []
    if section.confidence != "high":
        doubts += section.doubts or [section.evidence]
    for other in others:
        if not (parts[file].first_printed or parts[other].first_printed):
            doubts.append(f"counted together with {other}")
        elif other in recorded and sections[other].coverage != parts[other].section.coverage:
            doubts.append(f"completes {other}: clear the coverage in that row")
    return doubts


def _as_copy(file: str, original: Located) -> Located:
    """A copy gets a row with no pages, so that it is neither counted nor found anew."""
    evidence = f"duplicate of {original.file}"
    coverage = Coverage.COMPLETE if original.section.start else original.section.coverage
    section = FoundSection(None, None, original.section.heading, evidence, "high", coverage)
    return replace(original, file=file, section=section, doubts=(evidence,))
