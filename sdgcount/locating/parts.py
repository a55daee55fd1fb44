"""A section that lies across the files of one report."""

from bisect import bisect
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from sdgcount.locating.findings import FolderFile
from sdgcount.sections.found import FoundSection
from sdgcount.study.pages_file import Coverage

Sections = dict[FolderFile, FoundSection]


def in_order(files: Iterable[FolderFile]) -> list[FolderFile]:
    return sorted(files, key=lambda file: (file.found.printed.start, file.path))


def join_parts(parts: Iterable[FolderFile]) -> Sections:
    """Each file's section, in the light of the report's other files."""
    files = in_order(parts)
    sections = {file: file.found.section for file in files}
    for index, file in enumerate(files):
        if missing := sections[file].missing:
            _supply(missing, file, files[index + 1 :], sections)
    for earlier, later in pairwise(files):
        runs_over = sections[earlier].end == len(earlier.found.printed)
        if runs_over and sections[later].opens_midway and not sections[earlier].missing:
            sections[later] = _completed(sections[later])
    if any(s.coverage == Coverage.NO_SECTION and not s.doubts for s in sections.values()):
        # The contents, which cover every part, list no section.
        for file, section in sections.items():
            if section.coverage == Coverage.ELSEWHERE and not section.heading:
                sections[file] = replace(section, coverage=Coverage.NO_SECTION)
    return sections


def _supply(
    missing: tuple[int, int], file: FolderFile, later: list[FolderFile], sections: Sections
) -> None:
    """Find the printed pages that `file` lacks in the later parts, by their page numbers."""
    wanted, last = missing
    holders = [file]
    for part in later:
        printed, own = part.found.printed, sections[part]
        if printed.start > wanted:
            break  # a part between the two is missing
        if printed.start == 1 or printed.stop <= wanted:
            continue
        start, end = bisect(printed, wanted), bisect(printed, last)
        if (own.start, own.end) == (start, end):
            own = replace(own, doubts={})
        elif own.start is None or own.start > end or own.confidence == "low":
            evidence = f"printed pages {wanted}-{last}, as the contents in {file.path} list"
            own = FoundSection(start, end, sections[file].heading, evidence, {evidence: "medium"})
        sections[part] = replace(own, coverage=Coverage.CUT_SHORT)
        holders.append(part)
        if last < printed.stop:
            sections |= {holder: _completed(sections[holder]) for holder in holders}
            return
        wanted = printed.stop


def _completed(section: FoundSection) -> FoundSection:
    if section.coverage != Coverage.CUT_SHORT:
        return section
    return replace(section, coverage=Coverage.COMPLETE, missing=None)
