"""The files that are one report, whatever their company and year turn out to be."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import TypeVar

from sdgcount.locating.filenames import FileName
from sdgcount.locating.findings import Clues, Finding, Identity
from sdgcount.locating.votes import pooled
from sdgcount.sections.found import Genre

Item = TypeVar("Item")

UNNUMBERED = 12
"""Pages by which the printed numbers of two parts may fail to meet."""


@dataclass(frozen=True, eq=False)
class Filing:
    """A file, with its later parts and any chapter that was cut out of it."""

    files: tuple[str, ...]
    genre: Genre
    clues: Clues
    names: tuple[FileName, ...]
    recorded: Identity | None
    """What the user's row says."""
    given: Identity
    """What `--names` says."""


def gather_filings(
    findings: Mapping[str, Finding],
    names: Mapping[str, FileName],
    recorded: Mapping[str, Identity],
    given: Mapping[str, Identity],
) -> list[Filing]:
    order = sorted(findings, key=lambda file: (findings[file].first_printed or 0, file))
    marks: dict[str, set[str]] = {file: {file} for file in order}
    for file, other in (*_parts(order, findings, names), *_cuttings(findings)):
        # The user may know better.
        if len({(recorded.get(f) or given.get(f)) for f in (file, other)} - {None}) <= 1:
            marks[file].add(other)
    return [
        Filing(
            tuple(files),
            findings[files[0]].section.genre,
            _together([findings[file].clues for file in files]),
            tuple(names[file] for file in files),
            next((recorded[file] for file in files if file in recorded), None),
            next((given[file] for file in files if file in given), Identity()),
        )
        for files in linked(marks)
    ]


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


def _parts(
    order: list[str], findings: Mapping[str, Finding], names: Mapping[str, FileName]
) -> Iterator[tuple[str, str]]:
    """A later part says so in its name, or carries on the printed numbers of its namesake."""
    latest: dict[str, str] = {}
    for file in order:
        earlier = latest.setdefault(names[file].filing, file)
        before, first = findings[earlier], findings[file].first_printed
        reach = (before.first_printed or 1) + before.page_count * before.printed_per_page
        goes_on = before.section.genre == Genre.ANNUAL and abs((first or 0) - reach) <= UNNUMBERED
        if names[file].is_part or (first and goes_on):
            latest[names[file].filing] = file
            yield file, earlier


def _cuttings(findings: Mapping[str, Finding]) -> Iterator[tuple[str, str]]:
    """Each file that is the section, with the one annual report that has most of its pages."""
    annual = defaultdict(list)
    for file, finding in findings.items():
        for mark in finding.page_prints if finding.section.genre == Genre.ANNUAL else ():
            annual[mark].append(file)
    for file, finding in findings.items():
        shared = sorted(other for mark in finding.page_prints for other in annual.get(mark, ()))
        if shared and finding.section.genre != Genre.ANNUAL:
            yield file, max(shared, key=shared.count)


def _together(several: list[Clues]) -> Clues:
    first = several[0]
    return Clues(
        pooled(clues.names for clues in several),
        pooled(clues.years for clues in several),
        first.phrases,
        first.renamings,
        next(filter(None, (clues.stock_code for clues in several)), ""),
        next(filter(None, (clues.registration for clues in several)), ""),
    )
