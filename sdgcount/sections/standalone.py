"""Telling a stand-alone sustainability report, which is taken whole, from an annual report."""

import re

from sdgcount.sections.document import Document
from sdgcount.sections.found import Confidence, FoundSection
from sdgcount.sections.headings import in_margin
from sdgcount.sections.titles import Kind, tidy

COVER_PAGES = 3
COVER_CHARS = 900
"""A page with more text than this is no cover."""
SAMPLES = 8
"""Pages, spread over the file, that are checked for the sections of an annual report."""
MOST = 0.7
SUBJECT_SHARE = 0.4
"""Of the contents' entries, in a report that is all about sustainability."""

_NAME = re.compile(
    r"(?i)\b(sustainability|sustainable development|esg|csr|impact|"
    r"corporate (social )?responsibility|environmental,? social,? (and|&) governance)"
    r" (report|statement)\b|laporan (kemampanan|kelestarian|keberlanjutan)|nachhaltigkeitsbericht"
    r"|可持[续續][发發]展[报報]告|社[会會][责責]任[报報]告|管治[报報]告"
)
_ANNUAL = re.compile(
    r"(?i)annual (and \w+ |& \w+ )?report|integrated report|laporan tahunan|geschäftsbericht"
    r"|年度?[报報]"
)


def as_whole_report(document: Document) -> FoundSection | None:
    if _lists_annual_report(document):
        return None
    title, where = _title_on_cover(document), "on the cover"
    if not title:
        title, where = _title_in_margins(document), "in the margins throughout"
    subjects = sum(entry.kind in (Kind.TOPIC, Kind.ANNEX) for entry in document.contents)
    all_subjects = subjects > SUBJECT_SHARE * len(document.contents)
    if not (title or all_subjects or _is_all_on_subject(document)) or _holds_other_sections(
        document
    ):
        return None
    folio = document.folios.near(1)
    if folio and folio.moved_to(1).first > COVER_PAGES and not document.contents:
        return None  # a later part of an annual report, which opens with the section
    confidence: Confidence = (
        "high" if title and (document.contents or "cover" in where) else "medium"
    )
    reason = f'"{title}" {where}' if title else "it is about sustainability throughout"
    return FoundSection(
        1, document.page_count, title, f"a stand-alone report: {reason}", confidence
    )


def _lists_annual_report(document: Document) -> bool:
    if any(entry.kind == Kind.FORMAL for entry in document.bookmarks) and any(
        entry.kind == Kind.OTHER for entry in document.bookmarks
    ):
        return True
    return document.is_annual_report


def _title_on_cover(document: Document) -> str:
    for number in range(1, COVER_PAGES + 1):
        lines = document.structure.layout(number).lines
        text = tidy(" ".join(line.text for line in lines))
        if len(text) > COVER_CHARS or number in document.contents_pages:
            continue
        if _ANNUAL.search(text):
            return ""
        if match := _NAME.search(text):
            return match[0]
    return ""


def _samples(document: Document) -> list[int]:
    return sorted({1 + document.page_count * i // (SAMPLES + 1) for i in range(1, SAMPLES + 1)})


def _title_in_margins(document: Document) -> str:
    titles = []
    for number in _samples(document):
        for page in (number, number + 1):  # the title is often on left-hand pages only
            layout = document.structure.layout(page)
            text = tidy(" ".join(line.text for line in layout.lines if in_margin(line, layout)))
            if _ANNUAL.search(text):
                return ""
            if match := _NAME.search(text):
                titles.append(match[0])
                break
    return titles[0] if len(titles) > MOST * len(_samples(document)) else ""


def _is_all_on_subject(document: Document) -> bool:
    """For a report whose cover is a picture and whose margins are bare."""
    pages = [document.page(number) for number in _samples(document)]
    margins = (x.text for p in pages for x in p.layout.lines if in_margin(x, p.layout))
    if any(page.other_title for page in pages) or any(map(_ANNUAL.search, margins)):
        return False
    return sum(page.is_on_subject for page in pages) > MOST * len(pages) and len(pages) == SAMPLES


def _holds_other_sections(document: Document) -> bool:
    pages = [document.page(number) for number in _samples(document)]
    return sum(page.other_title is not None for page in pages) >= 2
