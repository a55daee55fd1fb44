"""Files that hold the same report, or the same section."""

from collections import defaultdict
from collections.abc import Iterable

from sdgcount.locating.findings import Finding, FolderFile
from sdgcount.locating.ranking import likeliest_name, printed_year
from sdgcount.locating.spellings import either_fit
from sdgcount.sections.found import Genre


def find_copies(files: Iterable[FolderFile]) -> dict[FolderFile, FolderFile]:
    """Each copy that has no row yet, with the file that is counted in its place."""
    alike = defaultdict(list)
    for file in files:
        found = file.found
        content = found.fingerprint or file.path
        alike[content, len(found.printed), printed_year(found.clues.years)].append(file)
    copies: dict[FolderFile, FolderFile] = {}
    for same in (same for same in alike.values() if same[1:]):
        original, *others = sorted(same, key=_misnamed)
        copies |= {file: original for file in others if not file.recorded}
    return copies


def _misnamed(file: FolderFile) -> tuple[object, ...]:
    clues, name = file.found.clues, file.name
    fits = any(either_fit(label, likeliest_name(clues.names)) for label in name.labels)
    other_year = name.year != printed_year(clues.years)
    return not file.recorded, not fits, other_year, name.is_copy, file.path


def shares_pages(one: Finding, other: Finding) -> bool:
    return not one.page_prints.isdisjoint(other.page_prints)


def are_versions(one: Finding, other: Finding) -> bool:
    """Whether two filings of one company and year hold two versions of one section."""
    if {one.section.genre, other.section.genre} == {Genre.ANNUAL, Genre.STAND_ALONE}:
        return False
    return one.printed.start < other.printed.stop and other.printed.start < one.printed.stop
