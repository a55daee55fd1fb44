"""Files that hold the same report, or the same section."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path

from sdgcount.files.paths import content_id
from sdgcount.locating.filenames import FileName
from sdgcount.locating.findings import Finding
from sdgcount.locating.ranking import rank_names
from sdgcount.locating.spellings import either_fit
from sdgcount.locating.years import printed_year
from sdgcount.sections.found import Genre


def find_copies(
    findings: Mapping[str, Finding],
    paths: Mapping[str, Path],
    names: Mapping[str, FileName],
    recorded: Collection[str],
) -> dict[str, str]:
    """Each copy that has no row yet, with the file that is counted in its place."""

    def misnamed(file: str) -> tuple[object, ...]:
        clues, name = findings[file].clues, names[file]
        printed = [candidate.value for candidate in rank_names(clues.names)[:1]]
        fits = any(either_fit(label, own) for label in name.labels for own in printed)
        other_year = name.year != printed_year(clues.years)
        return file not in recorded, not fits, other_year, name.is_copy, file

    alike: dict[object, list[str]] = defaultdict(list)
    for file, finding in findings.items():
        # A scan has no text to compare, so only its bytes can tell.
        content = finding.fingerprint or content_id(paths[file])
        alike[content, printed_year(finding.clues.years)].append(file)
    copies: dict[str, str] = {}
    for files in (files for files in alike.values() if files[1:]):
        original = min(files, key=misnamed)
        copies |= {file: original for file in files if file != original and file not in recorded}
    return copies


def holds_again(one: Finding, other: Finding) -> bool:
    """Whether two files of one company and year hold one section, or two versions of it."""
    if shares_pages(one, other):
        return True
    if {one.section.genre, other.section.genre} == {Genre.ANNUAL, Genre.STAND_ALONE}:
        return False
    (first, last), (other_first, other_last) = _printed(one), _printed(other)
    return first <= other_last and other_first <= last


def shares_pages(one: Finding, other: Finding) -> bool:
    return not one.page_prints.isdisjoint(other.page_prints)


def _printed(finding: Finding) -> tuple[int, int]:
    """Roughly, the printed pages of the file. A first part loses some to its cover."""
    count = finding.page_count * finding.printed_per_page
    if finding.first_printed:
        return finding.first_printed, finding.first_printed + count - finding.printed_per_page
    return 1, count
