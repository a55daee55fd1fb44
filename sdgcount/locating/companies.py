"""One name for each company, and one company and year for the parts of each filing."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace

from sdgcount.locating.filenames import read_file_name
from sdgcount.locating.findings import Finding, Identity
from sdgcount.locating.legalnames import name_key


def settle_identities(
    findings: Mapping[str, Finding], recorded: Mapping[str, Identity]
) -> dict[str, Identity]:
    """Each file's identity. `recorded` holds what the user's rows say, and their names win."""
    printed = _shared_by_parts(findings, recorded)
    identities = {}
    for files in _companies(printed, recorded):
        company = _chosen_name(files, printed, recorded)
        sources = [recorded[f] for f in files if f in recorded] + [
            printed[f] for f in files if f in printed
        ]
        code = next((source.stock_code for source in sources if source.stock_code), "")
        for file in filter(printed.__contains__, files):
            own = printed[file]
            identities[file] = recorded.get(
                file, Identity(company, own.year, own.stock_code or code)
            )
    return identities


def _shared_by_parts(
    findings: Mapping[str, Finding], recorded: Mapping[str, Identity]
) -> dict[str, Identity]:
    """A later part has no cover, and may name a subsidiary more often than its parent."""
    identities = {file: finding.identity for file, finding in findings.items()}
    for parts in _filings(findings):
        known = [recorded[file] for file in parts if file in recorded]
        known += [identities[file] for file in parts]
        company = next((identity.company for identity in known if identity.company), "")
        # The user's year holds even if it is blank, or the parts would be two reports.
        years = [recorded[file].year for file in parts if file in recorded]
        years += filter(None, (identity.year for identity in known))
        year = years[0] if years else read_file_name(parts[0]).year
        for file in parts:
            own_name = company if len(parts) > 1 else identities[file].company
            identities[file] = replace(identities[file], company=own_name, year=year)
    return identities


def _filings(findings: Mapping[str, Finding]) -> Iterator[list[str]]:
    """The files of each filing, first part first."""
    namesakes: dict[str, list[str]] = defaultdict(list)
    for file in sorted(findings, key=lambda file: (findings[file].first_printed or 0, file)):
        namesakes[read_file_name(file).filing].append(file)
    for first, *later in namesakes.values():
        parts = [
            file
            for file in later
            if read_file_name(file).is_part
            or (findings[file].first_printed and not findings[file].identity.company)
        ]
        yield [first, *parts]
        yield from ([file] for file in later if file not in parts)


def _companies(
    printed: Mapping[str, Identity], recorded: Mapping[str, Identity]
) -> list[list[str]]:
    """The files, in groups that are linked by a name, a registration number or a stock code."""
    marks: dict[str, set[str]] = defaultdict(set)
    for file, identity in (*printed.items(), *recorded.items()):
        marks[file].update(_marks(identity))
    namesakes: dict[str, set[str]] = defaultdict(set)
    for file, identity in {**printed, **recorded}.items():
        if identity.company:
            namesakes[name_key(read_file_name(file).company)].add(name_key(identity.company))
    for file in printed.keys() - recorded.keys():
        if not printed[file].company:
            # A scan prints no name, but its file is named like the company's other reports.
            own = name_key(read_file_name(file).company)
            marks[file].update(namesakes[own] if len(namesakes[own]) == 1 else {own})

    group_of_mark: dict[str, set[str]] = {}
    for file, own_marks in marks.items():
        group = {file}.union(*(group_of_mark.get(mark, set()) for mark in own_marks))
        for member in group:
            group_of_mark.update(dict.fromkeys(marks[member], group))
    return [list(group) for group in sorted({tuple(sorted(g)) for g in group_of_mark.values()})]


def _marks(identity: Identity) -> Iterator[str]:
    if identity.registration:  # it survives a change of name
        yield f"registered as {identity.registration}"
    if identity.company:
        yield name_key(identity.company)
    if identity.company and identity.stock_code:  # two exchanges may use one code
        yield f"listed as {identity.stock_code} {first_word(identity.company)}"


def first_word(company: str) -> str:
    return next(iter(re.findall(r"\w+", company.casefold())), "")


def _chosen_name(
    files: list[str], printed: Mapping[str, Identity], recorded: Mapping[str, Identity]
) -> str:
    """The user's name, else the latest in the reports, else that of the file."""
    for source in (recorded, printed):
        named = [source[file] for file in files if file in source and source[file].company]
        if named:
            latest = name_key(max(named, key=lambda identity: identity.year).company)
            spellings = (i.company for i in named if name_key(i.company) == latest)
            return min(spellings, key=str.isupper)
    return read_file_name(files[0]).company
