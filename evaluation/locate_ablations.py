"""Real reports with one kind of evidence taken away, or cut into parts as filings are."""

import re
from collections.abc import Callable
from dataclasses import replace

from sdgcount.pdf.structure import Bookmark, Layout, ShownLine, Structure
from sdgcount.sections.document import Document
from sdgcount.sections.places import in_margin
from sdgcount.sections.titles import TitleKind

Span = tuple[int, int] | None
Case = tuple[Structure, Span] | None
"""The altered report and its right answer, or None where the alteration does not apply."""
Keep = Callable[[int, Layout, ShownLine], bool]

PAGES_BEFORE_CUT = 3
_FOLIO = re.compile(r"(?<!\d)\d{1,3}(?!\d)")


class Altered(Structure):
    """Some pages and lines of a report. It has no bookmarks, like most files that were cut."""

    def __init__(
        self,
        whole: Structure,
        pages: range | None = None,
        keep: Keep = lambda page, layout, line: True,
        labels: bool = False,
    ) -> None:
        self._whole, self._keep, self._labels = whole, keep, labels
        self._pages = pages or range(1, whole.page_count + 1)
        super().__init__(self._pages)

    def label(self, page: int) -> str:
        return self._whole.label(self._pages[page - 1]) if self._labels else ""

    def bookmarks(self) -> list[Bookmark]:
        return []

    def _read(self, number: int) -> Layout:
        page = self._pages[number - 1]
        layout = self._whole.layout(page)
        kept = tuple(line for line in layout.lines if self._keep(page, layout, line))
        return replace(layout, lines=kept)


def _is_inner(whole: Structure, span: Span) -> bool:
    return span is not None and span != (1, whole.page_count)


def no_bookmarks_or_labels(whole: Structure, span: Span) -> Case:
    return Altered(whole), span


def no_contents(whole: Structure, span: Span) -> Case:
    document = Document(whole)
    hidden = document.contents_pages if document.contents else []
    return Altered(whole, keep=lambda page, layout, line: page not in hidden), span


def no_folios(whole: Structure, span: Span) -> Case:
    def keep(page: int, layout: Layout, line: ShownLine) -> bool:
        return not (in_margin(line, layout) and _FOLIO.search(line.text))

    return Altered(whole, keep=keep, labels=True), span


def no_running_title(whole: Structure, span: Span) -> Case:
    if span is None or not _is_inner(whole, span):
        return None
    document = Document(whole)
    titles = {page: document.page(page).section_title for page in range(span[0], span[1] + 1)}

    def keep(page: int, layout: Layout, line: ShownLine) -> bool:
        title = titles.get(page)
        if title is None or page == span[0]:
            return True
        return not _lies_in(line, title.line)

    return Altered(whole, keep=keep), span


def no_headings(whole: Structure, span: Span) -> Case:
    """As where the titles are pictures or outlines."""
    document = Document(whole)
    if not (_is_inner(whole, span) and document.contents):
        return None

    def keep(page: int, layout: Layout, line: ShownLine) -> bool:
        titles = (
            h.line for h in document.page(page).headings if h.large or h.kind > TitleKind.TOPIC
        )
        is_title = any(_lies_in(line, title) for title in titles)
        return page in document.contents_pages or line.text.isdigit() or not is_title

    return Altered(whole, keep=keep), span


def no_opening_title(whole: Structure, span: Span) -> Case:
    if span is None or not _is_inner(whole, span):
        return None
    title = Document(whole).page(span[0]).section_title

    def keep(page: int, layout: Layout, line: ShownLine) -> bool:
        return not (page == span[0] and title and _lies_in(line, title.line))

    return Altered(whole, keep=keep), span


def _lies_in(line: ShownLine, title: ShownLine) -> bool:
    return title.top <= line.top and line.bottom <= title.bottom


def cut_before(whole: Structure, span: Span) -> Case:
    if span is None or not _is_inner(whole, span):
        return None
    return Altered(whole, range(1, span[0] - 1)), None


def cut_within(whole: Structure, span: Span) -> Case:
    if span is None or not _is_inner(whole, span):
        return None
    middle = sum(span) // 2
    return Altered(whole, range(1, middle + 1)), (span[0], middle)


def later_part_with_section(whole: Structure, span: Span) -> Case:
    if span is None or not _is_inner(whole, span):
        return None
    dropped = span[0] - PAGES_BEFORE_CUT - 1
    pages = range(dropped + 1, whole.page_count + 1)
    return Altered(whole, pages), (span[0] - dropped, span[1] - dropped)


def later_part_without_section(whole: Structure, span: Span) -> Case:
    if span is None or span[1] + PAGES_BEFORE_CUT >= whole.page_count:
        return None
    return Altered(whole, range(span[1] + 1, whole.page_count + 1)), None


ABLATIONS: dict[str, Callable[[Structure, Span], Case]] = {
    "no bookmarks or page labels": no_bookmarks_or_labels,
    "no contents, bookmarks or page labels": no_contents,
    "no printed numbers or bookmarks": no_folios,
    "no running title, bookmarks or page labels": no_running_title,
    "no opening title, bookmarks or page labels": no_opening_title,
    "no headings, bookmarks or page labels": no_headings,
    "first part, cut before the section": cut_before,
    "first part, cut within the section": cut_within,
    "later part, with the section": later_part_with_section,
    "later part, after the section": later_part_without_section,
}
