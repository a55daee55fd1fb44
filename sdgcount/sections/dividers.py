"""Pages between two sections that belong to neither."""

import re

from sdgcount.languages import any_of
from sdgcount.sections.contents import calls_itself_contents, read_contents
from sdgcount.sections.document import Document, lists_chapters
from sdgcount.sections.shown_page import ShownPage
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
    if view.body_chars >= SHORT or view.is_claimed:
        return False
    is_sparse = view.body_chars < SPARSE
    if is_sparse and (_LEFT_BLANK.search(view.text) or _names_next_chapter(document, view)):
        return True
    if lists_chapters(read_contents(view)) or (calls_itself_contents(view) and not view.is_ours):
        return True
    if not numbered:
        return not view.lines and bool(document.page(number - 1).lines)
    # A numbered page with few words holds a picture of one of the section's tables.
    return (is_sparse or view.is_off_subject) and document.folios.printed_on(number) is None


def _names_next_chapter(document: Document, view: ShownPage) -> bool:
    titles = [heading for heading in view.headings if heading.large]
    groups = [entry.title for entry in document.contents if entry.heads_group]
    return any(title.kind in (TitleKind.OTHER, TitleKind.AMBIGUOUS) for title in titles) or any(
        view.heading_like(group) in titles for group in groups
    )
