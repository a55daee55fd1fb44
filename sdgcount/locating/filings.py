"""The files that hold one report: its copies, its parts, and a chapter cut out of it."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from sdgcount.locating.filenames import Identity
from sdgcount.locating.findings import Finding, FolderFile
from sdgcount.locating.parts import in_order
from sdgcount.locating.spellings import either_fit
from sdgcount.locating.votes import Voter, is_firm, likeliest_name, pooled, printed_year, rank_names
from sdgcount.sections.found import Genre

Item = TypeVar("Item")

UNNUMBERED = 12
"""Pages by which the printed numbers of two parts may fail to meet."""
_UNSAID = {None, Identity()}


class Filing:
    """A file, with its later parts and any chapter that was cut out of it."""

    def __init__(self, files: list[FolderFile]) -> None:
        self.files = files
        self.genre = files[0].found.section.genre
        self.labels = [label for file in files for label in file.name.labels]
        self.named_years = [int(file.name.year) for file in files if file.name.year]
        self.recorded = next((file.recorded for file in files if file.recorded), None)
        self.given = next((f.given for f in files if f.given not in _UNSAID), None) or Identity()
        self.is_told = bool(self.recorded or self.given.company)
        """The user has said whose it is."""
        clues = [file.found.clues for file in files]
        names, years = pooled(own.names for own in clues), pooled(own.years for own in clues)
        self.clues = replace(clues[0], names=names, years=years)
        told = [own.stock_code for own in (self.recorded, self.given) if own]
        self.stock_codes = list(filter(None, told + [own.stock_code for own in clues]))
        self.registrations = {own.registration for own in clues} - {""}
        self.year = printed_year(self.clues.years)
        self.rank_names({})

    def rank_names(self, by_other_reports: Mapping[str, int]) -> None:
        self.ranking = rank_names({**self.clues.names, Voter.OTHER_REPORTS: by_other_reports})
        self.firm = self.ranking[0].value if is_firm(self.ranking, either_fit) else ""
        """The company that it prints, if it leaves no doubt."""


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
    # The name of a copy is often that of the original, with something added.
    return not file.recorded, not fits, other_year, len(file.path), file.path


def gather_filings(files: list[FolderFile]) -> list[Filing]:
    marks = {file: {file} for file in in_order(files)}
    for file, other in (*_parts(marks), *_cuttings(files)):
        # The user may know better.
        if len({f.recorded or f.given for f in (file, other)} - _UNSAID) <= 1:
            marks[file].add(other)
    return [Filing(own) for own in linked(marks)]


def linked(marks: Mapping[Item, Iterable[Hashable]]) -> list[list[Item]]:
    """The items, in groups that shared marks hold together. Their order is kept."""
    leader: dict[Hashable, Hashable] = {}

    def head(mark: Hashable) -> Hashable:
        while leader.setdefault(mark, mark) != mark:
            leader[mark] = mark = leader.setdefault(leader[mark], leader[mark])
        return mark

    for item, own in marks.items():
        for mark in own:
            leader[head(("mark", mark))] = head(("item", item))
    groups = defaultdict(list)
    for item in marks:
        groups[head(("item", item))].append(item)
    return list(groups.values())


def _parts(files: Iterable[FolderFile]) -> Iterator[tuple[FolderFile, FolderFile]]:
    """A later part says so in its name, or carries on the printed numbers of its namesake."""
    latest: dict[str, FolderFile] = {}
    for file in files:
        earlier, first = latest.setdefault(file.name.filing, file), file.found.printed.start
        goes_on = first > 1 and abs(first - earlier.found.printed.stop) <= UNNUMBERED
        if file.name.is_part or (goes_on and earlier.found.section.genre == Genre.ANNUAL):
            latest[file.name.filing] = file
            yield file, earlier


def _cuttings(files: list[FolderFile]) -> Iterator[tuple[FolderFile, FolderFile]]:
    """Each file that is the section, with the one annual report that has most of its pages."""
    annual = defaultdict(list)
    for file in files:
        for mark in file.found.page_prints if file.found.section.genre == Genre.ANNUAL else ():
            annual[mark].append(file)
    for file in files:
        shared = in_order(other for mark in file.found.page_prints for other in annual[mark])
        if shared and file.found.section.genre != Genre.ANNUAL:
            yield file, max(shared, key=shared.count)


def shares_pages(one: Finding, other: Finding) -> bool:
    return not one.page_prints.isdisjoint(other.page_prints)


def are_versions(one: Finding, other: Finding) -> bool:
    """Whether two filings of one company and year hold two versions of one section."""
    if {one.section.genre, other.section.genre} == {Genre.ANNUAL, Genre.STAND_ALONE}:
        return False
    return one.printed.start < other.printed.stop and other.printed.start < one.printed.stop
