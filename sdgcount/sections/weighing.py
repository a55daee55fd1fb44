"""Weighing the evidence: which pages are the section, and how sure that is."""

import math
from collections.abc import Iterator
from dataclasses import replace

from sdgcount.sections import starts
from sdgcount.sections.contents import Entry
from sdgcount.sections.document import Document
from sdgcount.sections.ends import End, find_end
from sdgcount.sections.found import Confidence, FoundSection
from sdgcount.sections.standalone import as_whole_file
from sdgcount.sections.starts import Start
from sdgcount.sections.titles import ACCOUNTS, TitleKind, key, tidy
from sdgcount.sections.verdict import describe
from sdgcount.study.pages_file import Coverage

TITLE_WEIGHT = {TitleKind.FORMAL: 3.0, TitleKind.INFORMAL: 1.0, TitleKind.TOPIC: 0.8}
"""Times the root of a candidate's length: a long chapter beats a one-page cross-reference."""
CLOSE_RIVAL = 0.6
"""A separate candidate with this share of the winner's score makes the choice less sure."""
SUBSTANTIAL = 3
"""Pages. A formally titled section this long ends the search."""
READABLE_CHARS = 200
READABLE_SHARE = 0.5

_Found = tuple[Start, End]


def find_section(document: Document) -> FoundSection:
    if whole := as_whole_file(document):
        return whole
    found = list(_listed(document))
    if not any(start.seen for start, _ in found):
        elsewhere = None if found else _listed_outside(document)
        if elsewhere and not document.page(1).section_title:
            return elsewhere
        scanned = list(_scanned(document))
        found = [pair for pair in scanned if not found or pair[0].kind == TitleKind.FORMAL] or found
    elif not document.contents and all(start.kind != TitleKind.FORMAL for start, _ in found):
        found += _scanned(document)
    if not found:
        return _absent(document)
    best, *others = sorted(_one_for_each_start(found), key=_score, reverse=True)
    start, end = best
    close = (other[0] for other in others if _score(other) >= CLOSE_RIVAL * _score(best))
    rival = next((other for other in close if not start.page <= other.page <= end.page), None)
    return describe(document, start, end, rival)


def _one_for_each_start(found: list[_Found]) -> list[_Found]:
    """Only the contents can tell that pages are missing, so they beat the bookmarks in a tie."""

    def trust(pair: _Found) -> tuple[bool, ...]:
        start, end = pair
        return end.next_number is not None, end.seen, start.source == "contents"

    return list({start.page: (start, end) for start, end in sorted(found, key=trust)}.values())


def _score(found: _Found) -> float:
    start, end = found
    return TITLE_WEIGHT[start.kind] * math.sqrt(end.page - start.page + 1) * (1 + start.seen)


def _is_convincing(start: Start, end: End) -> bool:
    return (
        start.kind == TitleKind.FORMAL and start.seen and end.page - start.page + 1 >= SUBSTANTIAL
    )


def _listed(document: Document) -> Iterator[_Found]:
    for source in ("bookmarks", "contents"):
        entries = document.bookmarks if source == "bookmarks" else document.contents
        for entry in starts.listed_sections(entries):
            page = entry.number if source == "bookmarks" else _position(document, entry)
            if page is None or not 1 <= page <= document.page_count:
                continue
            start = starts.from_listing(document, entry, page, source)
            if not start.seen and _is_foreign(document, page):
                continue
            end = find_end(document, start)
            yield start, end
            if _is_convincing(start, end) and end.seen and not end.at_file_end:
                return


def _is_foreign(document: Document, page: int) -> bool:
    view = document.page(page)
    return view.other_title is not None and not view.is_wide


def _position(document: Document, entry: Entry) -> int | None:
    return document.folios.position(entry.number, document.contents_pages[-1] + 1)


def _scanned(document: Document) -> Iterator[_Found]:
    page = 1
    while start := starts.next_by_heading(document, page):
        page = max(page, start.page) + 1
        if start.kind == TitleKind.FORMAL or _stands_alone(document, start):
            end = find_end(document, start)
            yield start, end
            if _is_convincing(start, end):
                return
            if start.kind == TitleKind.FORMAL:
                page = max(page, end.page + 1)


def _stands_alone(document: Document, start: Start) -> bool:
    """Whether "Sustainability" heads a section, and not a paragraph of the chairman's."""
    view = document.page(start.page)
    title = view.section_title
    if title is None or view.first(TitleKind.OTHER):
        return title is None  # only a later "Sustainability (continued)" leads to such a start
    if document.has_running_title(start.page):
        return True
    largest = view.headings[0].line.size
    return title.at_edge and title.line.size >= largest and not view.first(TitleKind.AMBIGUOUS)


def _listed_outside(document: Document) -> FoundSection | None:
    """The contents list the section at a page that this file does not hold."""
    for entry in starts.listed_sections(document.contents):
        page = _position(document, entry)
        # A file that lacks the pages before its contents holds the contents of one chapter only.
        if page is None or page <= document.page_count:
            continue
        after = (e.number for e in document.contents if e.kind == TitleKind.OTHER)
        following = next((number for number in after if number > entry.number), None)
        missing = (entry.number, following - 1) if following else None
        evidence = f"the contents list it at printed page {entry.number}, which this file lacks"
        return FoundSection(
            None, None, tidy(entry.title), evidence, "high", Coverage.ELSEWHERE, missing
        )
    return None


def _absent(document: Document) -> FoundSection:
    """Every page has been read, and none opens a section. Say what that shows."""

    def none(evidence: str, confidence: Confidence, coverage: Coverage) -> FoundSection:
        return FoundSection(None, None, "", evidence, confidence, coverage)

    pages = [document.page(number) for number in range(1, document.page_count + 1)]
    readable = sum(_letters(document, n) >= READABLE_CHARS for n in range(1, len(pages) + 1))
    if readable < READABLE_SHARE * len(pages) or not pages:
        evidence = f"only {readable} of {len(pages)} pages have readable text: record the pages"
        return none(evidence, "low", Coverage.DOUBTFUL)
    if listed := starts.listed_sections(document.contents):
        evidence = f"the contents list it at printed page {listed[0].number}, which was not found"
        return replace(none(evidence, "low", Coverage.DOUBTFUL), heading=tidy(listed[0].title))
    if document.is_annual_report and document.contents:
        return none("neither the contents nor any heading names one", "high", Coverage.NO_SECTION)
    if (first := document.folios.first_of_later_part()) is not None:
        evidence = f"no heading names one, and the file begins at printed page {first}"
        return none(evidence, "medium", Coverage.ELSEWHERE)
    titles = [page.other_title.line.text for page in pages if page.other_title]
    if titles and not any(ACCOUNTS.search(key(title)) for title in titles):
        evidence = "no heading names one, and the file stops before the financial statements"
        return none(evidence, "medium", Coverage.ELSEWHERE)
    return none("no heading names one", "medium" if titles else "low", Coverage.NO_SECTION)


def _letters(document: Document, number: int) -> int:
    """Text in a font with no Unicode map is mostly symbols, which do not count."""
    text = "".join(line.text for line in document.structure.layout(number).lines)
    letters = sum(map(str.isalpha, text))
    return letters if letters > sum(not char.isprintable() for char in text) * 10 else 0
