"""Pages between two sections that belong to neither."""

import re

from sdgcount.languages import any_of
from sdgcount.sections.contents import calls_itself_contents, read_contents
from sdgcount.sections.document import Document
from sdgcount.sections.headings import PageHeadings
from sdgcount.sections.titles import TitleKind

SPARSE = 350
"""Characters of body text: a title and a motto."""
SHORT = 1400
"""Characters: a chapter's own contents or summary."""
MOST_DIVIDERS = 3

_LEFT_BLANK = re.compile(any_of("pages", "left_blank"), re.I)


def without_dividers(document: Document, start: int, last: int) -> int:
    """The last page of a section, once what only introduces the next one is taken off."""
    numbered = any(document.folios.printed_on(page) for page in (start, start + 1, start + 2))
    floor = max(start, last - MOST_DIVIDERS)
    while last > floor and _is_divider(document, last, numbered):
        last -= 1
    return last


def _is_divider(document: Document, number: int, numbered: bool) -> bool:
    view = document.page(number)
    if view.body_chars >= SHORT or view.section_title or view.first(TitleKind.ANNEX):
        return False
    if _is_left_blank(view) or _is_chapter_contents(view):
        return True
    if view.body_chars < SPARSE and _names_next_chapter(document, view):
        return True
    if not numbered:
        return not view.layout.lines and bool(document.page(number - 1).layout.lines)
    # A numbered page with few words holds a picture of one of the section's tables.
    lacks_substance = view.body_chars < SPARSE or view.is_off_subject
    return lacks_substance and document.folios.printed_on(number) is None


def _is_left_blank(view: PageHeadings) -> bool:
    lines = view.layout.lines
    return view.body_chars < SPARSE and any(_LEFT_BLANK.search(x.text) for x in lines)


def _is_chapter_contents(view: PageHeadings) -> bool:
    if sum(entry.kind == TitleKind.OTHER for entry in read_contents(view.layout)) >= 3:
        return True
    return calls_itself_contents(view.layout) and not view.is_on_subject


def _names_next_chapter(document: Document, view: PageHeadings) -> bool:
    titles = [heading for heading in view.headings if heading.large]
    groups = [entry.title for entry in document.contents if entry.heads_group]
    return any(title.kind in (TitleKind.OTHER, TitleKind.AMBIGUOUS) for title in titles) or any(
        view.heading_like(group) in titles for group in groups
    )
