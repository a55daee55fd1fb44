"""For users who record the page numbers that the report prints, on purpose or by mistake."""

import re
from collections.abc import Sequence
from itertools import chain, pairwise
from typing import Any, NamedTuple

from sdgcount.languages import any_of
from sdgcount.pdf.structure import Structure
from sdgcount.sections.document import Document
from sdgcount.sections.folios import Folios
from sdgcount.sections.titles import TitleKind, kind_of

_TITLE_WORD = re.compile(any_of("pages", "document"), re.I)
_FIX = "record positions in the PDF instead"


class Positions(NamedTuple):
    """PDF ranges for printed ranges, or the reason why there are none."""

    ranges: tuple[tuple[int, int], ...] = ()
    problem: str = ""


def to_positions(pdf: Any, ranges: Sequence[tuple[int, int]]) -> Positions:
    """The PDF ranges, in order, for printed ranges in an open `pypdfium2.PdfDocument`."""
    structure = Structure(pdf)
    folios = Folios(structure)
    found = []
    for start, end in ranges:
        first, last = _positions(folios, start, end)
        if first is None or last is None:
            return Positions(problem=f"has no readable page numbers or page labels: {_FIX}")
        for number, page in ((start, first), (end, last)):
            if problem := _check(folios, structure.page_count, number, page):
                return Positions(problem=problem)
        if last < first:
            return Positions(problem=f"prints page {end} before page {start}: {_FIX}")
        found.append((first, last))
    return Positions(tuple(found))


def _positions(folios: Folios, start: int, end: int) -> tuple[int | None, int | None]:
    first = folios.position(start)
    return first, folios.position(end, first or 1)


def _check(folios: Folios, page_count: int, number: int, page: int) -> str:
    if not 1 <= page <= page_count:
        edge = 1 if page < 1 else page_count
        folio = folios.near(edge)
        extent = "begins" if page < 1 else "ends"
        at = f" at printed page {folio.moved_to(edge).first}" if folio else " short of it"
        return f"has no printed page {number}, as it {extent}{at}: look in the filing's other parts"
    folio = folios.printed_on(page)
    if folio and not folio.first <= number <= folio.last:
        return f"has no printed page {number}, as its numbering skips it: {_FIX}"
    return ""


def plainly_opens_section(lines: Sequence[str], lines_before: Sequence[str]) -> bool:
    """A quick yes from text that is read anyway: the title is on this page, not just before."""

    def has_title(page: Sequence[str]) -> bool:
        pairs = (f"{line} {following}" for line, following in pairwise(page))
        titles = (
            text for text in chain(page, pairs) if len(text) < 70 and _TITLE_WORD.search(text)
        )
        return any(kind_of(title) == TitleKind.FORMAL for title in titles)

    return has_title(lines) and not has_title(lines_before)


def mistaken_for_positions(pdf: Any, start: int, end: int) -> tuple[int, int] | None:
    """The section's real positions, if `start` and `end` are its printed numbers instead.

    A range that is recorded rightly costs two pages.
    """
    document = Document(Structure(pdf))
    if _opens_section(document, start):
        return None
    first, last = _positions(document.folios, start, end)
    if first is None or last is None or first == start or not first <= last <= document.page_count:
        return None
    if not _opens_section(document, first) or document.page(last + 2).section_title:
        return None
    return (first, last) if last <= end or _runs_on(document, end, last) else None


def _runs_on(document: Document, end: int, last: int) -> bool:
    """Whether the section goes on to `last`. A title set as a picture misleads at one end only."""
    after_end, after_last = document.page(end + 1), document.page(last + 1)
    if after_end.other_title:
        return False
    if after_end.section_title or document.page(last).section_title:
        return True
    opens = after_last.first(TitleKind.OTHER, TitleKind.AMBIGUOUS)
    return last == document.page_count or opens is not None


def _opens_section(document: Document, page: int) -> bool:
    title = document.page(page).section_title
    if title is None:
        return False
    before = document.page(page - 1).section_title
    return before is None or before.line.size < title.line.size - 1
