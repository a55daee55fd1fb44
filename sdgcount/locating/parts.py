"""A section that lies across the files of one report."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

from sdgcount.locating.findings import Finding
from sdgcount.sections.found import FoundSection
from sdgcount.study.pages_file import Coverage


def join_parts(parts: Mapping[str, Finding]) -> dict[str, FoundSection]:
    """Each file's section, in the light of the report's other files."""
    files = sorted(parts, key=lambda file: (parts[file].first_printed or 0, file))
    sections = {file: parts[file].section for file in files}
    for index, file in enumerate(files):
        if sections[file].missing:
            _supply_missing(file, files[index + 1 :], parts, sections)
    for earlier, later in pairwise(files):
        runs_over = sections[earlier].end == parts[earlier].page_count
        if runs_over and sections[later].opens_midway and not sections[earlier].missing:
            sections[later] = _completed(sections[later])
    if any(s.coverage == Coverage.NO_SECTION and s.confidence == "high" for s in sections.values()):
        # The contents, which cover every part, list no section.
        for file in files:
            if sections[file].coverage == Coverage.ELSEWHERE and not sections[file].heading:
                sections[file] = replace(sections[file], coverage=Coverage.NO_SECTION)
    return sections


def _supply_missing(
    file: str, later: list[str], parts: Mapping[str, Finding], sections: dict[str, FoundSection]
) -> None:
    """Find the printed pages that `file` lacks in the later parts, by their page numbers."""
    lacking = sections[file]
    assert lacking.missing
    wanted, last = lacking.missing
    suppliers = []
    for other in later:
        part = parts[other]
        if part.first_printed is None:
            continue
        step = part.printed_per_page
        start, end = (1 + (number - part.first_printed) // step for number in (wanted, last))
        if start < 1:
            break  # a part between the two is missing
        if start > part.page_count:
            continue
        own = sections[other]
        if (own.start, own.end) == (start, min(end, part.page_count)):
            own = replace(own, confidence="high", doubts=())
        elif own.start is None or own.start > end or own.confidence == "low":
            evidence = f"printed pages {wanted}-{last}, as the contents in {file} list"
            own = FoundSection(
                start, min(end, part.page_count), lacking.heading, evidence, "medium"
            )
        sections[other] = replace(own, coverage=Coverage.CUT_SHORT)
        suppliers.append(other)
        if end <= part.page_count:
            for whole in (file, *suppliers):
                sections[whole] = _completed(sections[whole])
            return
        wanted = part.first_printed + part.page_count * step


def _completed(section: FoundSection) -> FoundSection:
    if section.coverage != Coverage.CUT_SHORT:
        return section
    return replace(section, coverage=Coverage.COMPLETE, missing=None)
