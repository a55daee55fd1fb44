"""Which pages of a report are the section, and how sure that is."""

import math
from collections.abc import Iterator
from dataclasses import replace

from sdgcount.sections import starts
from sdgcount.sections.contents import Entry
from sdgcount.sections.document import Document
from sdgcount.sections.ends import End, find_end
from sdgcount.sections.found import Confidence, FoundSection, Genre, no_pages
from sdgcount.sections.shown_page import ShownPage
from sdgcount.sections.standalone import as_whole_file
from sdgcount.sections.starts import Start
from sdgcount.sections.titles import ACCOUNTS, TitleKind, key, tidy
from sdgcount.study.pages_file import Coverage

TITLE_WEIGHT = {TitleKind.FORMAL: 3.0, TitleKind.INFORMAL: 1.0, TitleKind.TOPIC: 0.8}
"""Times the root of a candidate's length: a long chapter beats a one-page cross-reference."""
CLOSE_RIVAL = 0.6
"""A separate candidate with this share of the winner's score makes the choice less sure."""
ENOUGH = 3
"""Pages. A formally titled section this long ends the search."""
READABLE_CHARS = 200
READABLE_SHARE = 0.5

_Found = tuple[Start, End]


def find_section(document: Document) -> FoundSection:
    section = as_whole_file(document) or _among_chapters(document)
    if section.start != 1 or not _opens_midway(document, section.genre):
        return section
    evidence = f"{section.evidence}; it begins in an earlier part"
    return replace(section, evidence=evidence, coverage=Coverage.CUT_SHORT, opens_midway=True)


def _among_chapters(document: Document) -> FoundSection:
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
    return _described(document, start, end, rival)


def _one_for_each_start(found: list[_Found]) -> list[_Found]:
    """Only the contents can tell that pages are missing, so they beat the bookmarks in a tie."""

    def trust(pair: _Found) -> tuple[bool, ...]:
        start, end = pair
        return end.next_number is not None, end.seen, start.in_contents

    return list({start.page: (start, end) for start, end in sorted(found, key=trust)}.values())


def _score(found: _Found) -> float:
    start, end = found
    return TITLE_WEIGHT[start.kind] * math.sqrt(end.page - start.page + 1) * (1 + start.seen)


def _is_convincing(start: Start, end: End) -> bool:
    return start.kind == TitleKind.FORMAL and start.seen and end.page - start.page + 1 >= ENOUGH


def _listed(document: Document) -> Iterator[_Found]:
    def entries() -> Iterator[Entry]:
        yield from starts.listed_sections(document.bookmarks)
        yield from starts.listed_sections(document.contents)  # whose pages may never be read

    for entry in entries():
        page = document.position(entry)
        if page is None or not 1 <= page <= document.page_count:
            continue
        start, view = starts.from_listing(document, entry, page), document.page(page)
        if start.seen or view.is_wide or not view.other_title:
            end = find_end(document, start)
            yield start, end
            if _is_convincing(start, end) and end.seen and not end.at_file_end:
                return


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


def _described(document: Document, start: Start, end: End, rival: Start | None) -> FoundSection:
    """`rival` is another part of the report that could nearly as well be the section."""
    is_guess = _is_a_guess(document, start, end)
    level: Confidence = "low" if is_guess else "medium"
    doubts = dict.fromkeys(_doubts(document, start, end, rival), level)
    coverage = Coverage.DOUBTFUL if is_guess else Coverage.COMPLETE
    evidence = f"{'heading' if start.seen else 'but no heading'} on page {start.page}"
    if start.entry:
        listed = f"listed at {start.entry.number}" if start.in_contents else "bookmarked"
        evidence = f"{listed}, {evidence}"
    evidence += f"; {end.evidence}"
    section = FoundSection(start.page, end.page, start.title, evidence, doubts, coverage)
    if end.next_number is not None and (folio := document.folios.near(end.page)):
        missing = folio.moved_to(end.page).last + 1, end.next_number - 1
        section = replace(section, coverage=Coverage.CUT_SHORT, missing=missing)
    return section


def _doubts(document: Document, start: Start, end: End, rival: Start | None) -> Iterator[str]:
    title = document.page(start.page).section_title
    if start.kind != TitleKind.FORMAL:
        yield f'titled only "{start.title}"'
    elif title is None or not start.seen or not (start.entry or title.large):
        yield "no clear heading on the first page"
    if not end.seen:
        yield "the last page is not borne out"
    elif end.at_file_end and not start.in_contents:
        yield "may go on in another file"
    if rival:
        yield f'"{rival.title}" on page {rival.page} is another candidate'


def _is_a_guess(document: Document, start: Start, end: End) -> bool:
    """Whether a boundary rests on one kind of evidence that nothing else supports."""
    if start.seen:
        return not (start.entry or end.seen)
    return not (end.seen and any(document.page(start.page + n).is_on_subject for n in (0, 1)))


def _opens_midway(document: Document, genre: Genre) -> bool:
    """Whether the first page looks like any other page of the section, not like its opening."""
    first = document.page(1).section_title
    if first is None or not document.folios.is_later_part:
        return False
    later = filter(None, (document.page(number).section_title for number in (2, 3)))
    is_repeated = not first.large and any(title.line.text == first.line.text for title in later)
    return document.page(1).is_continued or (is_repeated and genre == Genre.ANNUAL)


def _listed_outside(document: Document) -> FoundSection | None:
    """The contents list the section at a page that this file does not hold."""
    for entry in starts.listed_sections(document.contents):
        page = document.position(entry)
        # A file that lacks the pages before its contents holds the contents of one chapter only.
        if page is None or page <= document.page_count:
            continue
        after = [e.number for e in document.entries_after(entry) if e.kind == TitleKind.OTHER]
        evidence = f"the contents list it at printed page {entry.number}, which this file lacks"
        section = no_pages(evidence, Coverage.ELSEWHERE, heading=tidy(entry.title))
        return replace(section, missing=(entry.number, after[0] - 1) if after else None)
    return None


def _absent(document: Document) -> FoundSection:
    """Every page has been read, and none opens a section. Say what that shows."""
    pages = [document.page(number) for number in range(1, document.page_count + 1)]
    readable = sum(map(_is_readable, pages))
    if readable < READABLE_SHARE * len(pages) or not pages:
        evidence = f"only {readable} of {len(pages)} pages have readable text: record the pages"
        return no_pages(evidence, Coverage.DOUBTFUL, "low")
    if listed := starts.listed_sections(document.contents):
        evidence = f"the contents list it at printed page {listed[0].number}, which was not found"
        return no_pages(evidence, Coverage.DOUBTFUL, "low", tidy(listed[0].title))
    if document.is_annual_report and document.contents:
        return no_pages("neither the contents nor any heading names one", Coverage.NO_SECTION)
    evidence = "no heading names one"
    if document.folios.is_later_part:
        evidence += f", and the file begins at printed page {document.folios.first_number}"
        return no_pages(evidence, Coverage.ELSEWHERE, "medium")
    titles = [page.other_title.line.text for page in pages if page.other_title]
    if titles and not any(ACCOUNTS.search(key(title)) for title in titles):
        evidence += ", and the file stops before the financial statements"
        return no_pages(evidence, Coverage.ELSEWHERE, "medium")
    return no_pages(evidence, Coverage.NO_SECTION, "medium" if titles else "low")


def _is_readable(page: ShownPage) -> bool:
    """Text in a font with no Unicode map is mostly symbols."""
    letters = sum(map(str.isalpha, page.text))
    return letters >= READABLE_CHARS and letters > 10 * sum(not c.isprintable() for c in page.text)
