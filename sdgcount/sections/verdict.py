"""How sure a section's boundaries are, and whether the file holds all of it."""

from collections.abc import Iterator

from sdgcount.sections.document import Document
from sdgcount.sections.ends import End
from sdgcount.sections.found import Confidence, FoundSection
from sdgcount.sections.starts import Start
from sdgcount.sections.titles import CONTINUED, TitleKind
from sdgcount.study.pages_file import Coverage


def describe(document: Document, start: Start, end: End, rival: Start | None) -> FoundSection:
    """`rival` is another part of the report that could nearly as well be the section."""
    doubts = tuple(_doubts(document, start, end, rival))
    confidence: Confidence = "medium" if doubts else "high"
    coverage = Coverage.COMPLETE
    if _is_a_guess(document, start, end):
        confidence, coverage = "low", Coverage.DOUBTFUL
    evidence = [_start_evidence(start), end.evidence]
    if midway := start.page == 1 and _opens_midway(document):
        evidence.append("it begins in an earlier part")
    if midway or end.next_number is not None:
        coverage = Coverage.CUT_SHORT
    return FoundSection(
        start.page,
        end.page,
        start.title,
        "; ".join(evidence),
        confidence,
        coverage,
        _missing(document, end),
        midway,
        doubts,
    )


def _doubts(document: Document, start: Start, end: End, rival: Start | None) -> Iterator[str]:
    title = document.page(start.page).section_title
    if start.kind != TitleKind.FORMAL:
        yield f'titled only "{start.title}"'
    elif title is None or not start.seen or (start.source == "headings" and not title.large):
        yield "no clear heading on the first page"
    if not end.seen:
        yield "the last page is not borne out"
    elif end.at_file_end and start.source != "contents":
        yield "may go on in another file"
    if rival:
        yield f'"{rival.title}" on page {rival.page} is another candidate'


def _is_a_guess(document: Document, start: Start, end: End) -> bool:
    """Whether a boundary rests on one kind of evidence that nothing else supports."""
    if start.seen:
        return start.source == "headings" and not end.seen
    return not (end.seen and any(document.page(start.page + n).is_on_subject for n in (0, 1)))


def _missing(document: Document, end: End) -> tuple[int, int] | None:
    if end.next_number is None or not (folio := document.folios.near(end.page)):
        return None
    return folio.moved_to(end.page).last + 1, end.next_number - 1


def _opens_midway(document: Document) -> bool:
    """Whether the first page looks like any other page of the section, not like its opening."""
    first = document.page(1).section_title
    if first is None or document.folios.first_of_later_part() is None:
        return False
    if CONTINUED.search(first.line.text):
        return True
    later = filter(None, (document.page(number).section_title for number in (2, 3)))
    return not first.large and any(title.line.text == first.line.text for title in later)


def _start_evidence(start: Start) -> str:
    if start.entry is None:
        return f"heading on page {start.page}"
    listed = "bookmarked" if start.source == "bookmarks" else f"listed at {start.entry.number}"
    return f"{listed}, {'heading' if start.seen else 'but no heading'} on page {start.page}"
