"""Where a section that begins on a known page ends."""

import re
from dataclasses import dataclass, replace

from sdgcount.languages import any_of
from sdgcount.sections.contents import Entry, calls_itself_contents, read_contents
from sdgcount.sections.document import Document, lists_chapters
from sdgcount.sections.headings import Heading
from sdgcount.sections.shown_page import ShownPage
from sdgcount.sections.starts import SLIP, Start
from sdgcount.sections.titles import CONTINUED, TitleKind, key, tidy

LONGEST_GAP = 8
"""Pages with no sign of the section, after which its running title is taken to have stopped."""
UNTITLED_TAIL = 3
"""Pages without the running title that may end a section without raising doubt."""
AS_LARGE = 0.93
"""Of the size of the section's own title: a heading this large opens another section."""
MOST_DIVIDERS = 3
"""Pages between two sections that belong to neither."""
SPARSE = 350
"""Characters of body text: a title and a motto."""
SHORT = 1400
"""Characters: a chapter's own contents or summary."""

_LEFT_BLANK = re.compile(any_of("pages", "left_blank"), re.I)


@dataclass(frozen=True)
class End:
    page: int
    evidence: str
    seen: bool
    """The pages on both sides of the boundary bear it out."""
    at_file_end: bool = False
    next_number: int | None = None
    """The printed number of the next section, if pages before it are missing from the file."""
    meets_other: bool = False
    """What follows is certainly another section."""


def find_end(document: Document, start: Start) -> End:
    """By the contents or bookmarks; if the pages do not bear that out, by reading on."""
    search = _EndSearch(document, start)
    listed = search.by_listing()
    if listed and listed.seen:
        return listed
    walked = search.by_walking()
    if listed and walked.page == listed.page:
        return replace(listed, seen=True)
    if listed is None or (walked.meets_other and walked.page < listed.page):
        return walked
    return walked if walked.seen and not walked.at_file_end else listed


class _EndSearch:
    def __init__(self, document: Document, start: Start) -> None:
        self._document = document
        self._page = document.page
        self._start = start
        self._running = document.has_running_title(start.page)
        self._title = document.page(start.page).section_title

    def by_listing(self) -> End | None:
        """Up to the first later entry that is not a part of the section."""
        for entry in self._document.entries_after(self._start.entry) if self._start.entry else ():
            if entry.kind == TitleKind.ANNEX or entry.kind.is_section:
                continue
            page = self._document.position(entry, self._start.page)
            if page is None or page <= self._start.page:
                continue
            if page <= self._document.page_count:
                if not self._goes_on(page, entry):
                    return self._before_entry(entry, page)
            elif not (self._is_subordinate(entry) or entry.kind == TitleKind.TOPIC):
                return self._end_of_file(entry, page)
        return None

    def by_walking(self) -> End:
        """Read on from the start until another section opens or all signs of this one stop."""
        last_ours = self._start.page
        for number in range(last_ours + 1, self._document.page_count + 1):
            view = self._page(number)
            if heading := self._opening_on(number):
                last = self._last_before(number, heading)
                titled = any(self._is_titled(last - step) for step in range(UNTITLED_TAIL + 1))
                is_other = heading.kind == TitleKind.OTHER
                seen = self._may_be_last(last) and (titled if self._running else is_other)
                evidence = f'next is "{tidy(heading.line.text)}" on page {number}'
                return End(last, evidence, seen, meets_other=is_other and heading.large)
            if view.is_ours:
                last_ours = number
            elif number - last_ours > LONGEST_GAP and (self._running or view.is_off_subject):
                return End(last_ours, f"no sign of it after page {last_ours}", False)
        last = self._without_dividers(self._document.page_count)
        return End(last, "runs to the end of the file", self._may_be_last(last), True)

    def _is_subordinate(self, entry: Entry) -> bool:
        own = self._start.entry
        if own is None or entry.kind == TitleKind.OTHER:
            return False
        is_parent = own.heads_group or own.kind == TitleKind.TOPIC
        return entry.prominence < AS_LARGE * own.prominence or (is_parent and not entry.heads_group)

    def _goes_on(self, page: int, entry: Entry) -> bool:
        """Whether the section continues past an entry. Its running title knows best."""
        view = self._page(page)
        if entry.kind == TitleKind.OTHER:
            return self._running and all(self._is_titled(page + step) for step in (0, 1))
        if view.other_title:
            return False
        subordinate = self._is_subordinate(entry)
        if not self._running:
            return subordinate or (entry.kind != TitleKind.AMBIGUOUS and view.is_on_subject)
        may_be_ours = subordinate or (self._is_titled(page) and not view.is_wide)
        return self._is_titled(page + 1) or (may_be_ours and not view.is_off_subject)

    def _is_titled(self, page: int) -> bool:
        """Whether it bears the section's title, and not only the word "Sustainability"."""
        title, own = self._page(page).section_title, self._title
        if title and own and title.large:
            return title.kind in (TitleKind.FORMAL, own.kind)
        return title is not None

    def _may_be_last(self, page: int) -> bool:
        view = self._page(page)
        if page == self._start.page or self._is_titled(page) or view.first(TitleKind.ANNEX):
            return True
        if view.other_title and not view.is_wide:
            return False
        if self._running:
            return self._is_titled(page - 1) or view.is_on_subject
        return not view.is_off_subject

    def _end_of_file(self, entry: Entry, page: int) -> End:
        last = self._document.page_count
        evidence = f'"{tidy(entry.title)}" is listed at {entry.number}, past the end of the file'
        if page > last + 1:
            return End(last, evidence, self._running and self._is_titled(last), True, entry.number)
        last = self._without_dividers(last)
        return End(last, evidence, self._may_be_last(last), True)

    def _before_entry(self, entry: Entry, page: int) -> End:
        def opening(number: int) -> Heading | None:
            view = self._page(number)
            # Further on, any other title may be that of the chapter after the next.
            return view.heading_like(entry.title) or (view.other_title if number <= page else None)

        nearby = (page + step for step in (0, *SLIP) if page + step > self._start.page)
        found = next((number for number in nearby if opening(number)), None)
        # A title that comes later than listed follows a divider, or the contents are out of date.
        if found is not None and (found < page or self._page(page).is_ours):
            page = found
        last = self._last_before(page, opening(page))
        seen = found is not None or (self._running and not self._is_titled(page + 1))
        evidence = f'next is "{tidy(entry.title)}" on page {page}'
        return End(last, evidence, seen and self._may_be_last(last))

    def _last_before(self, page: int, heading: Heading | None) -> int:
        view = self._page(page)
        if heading and heading.large and view.has_text_before(heading):
            return page
        if view.is_wide and (self._is_titled(page) or (heading is None and view.is_on_subject)):
            return page  # the left half is the section's
        return self._without_dividers(page - 1)

    def _without_dividers(self, last: int) -> int:
        """The last page, once what only introduces the next section is taken off."""
        floor = max(self._start.page, last - MOST_DIVIDERS)
        while last > floor and self._is_divider(self._page(last)):
            last -= 1
        return last

    def _is_divider(self, view: ShownPage) -> bool:
        if view.body_chars >= SHORT or view.is_claimed:
            return False
        is_sparse = view.body_chars < SPARSE
        if is_sparse and (_LEFT_BLANK.search(view.text) or self._names_next_chapter(view)):
            return True
        is_foreign_list = calls_itself_contents(view) and not view.is_on_subject
        if is_foreign_list or lists_chapters(read_contents(view)):
            return True
        printed_on = self._document.folios.printed_on
        if not any(printed_on(self._start.page + step) for step in (0, 1, 2)):
            return not view.lines and bool(self._page(view.number - 1).lines)
        # A numbered page with few words holds a picture of one of the section's tables.
        return (is_sparse or view.is_off_subject) and not printed_on(view.number)

    def _names_next_chapter(self, view: ShownPage) -> bool:
        groups = [view.heading_like(e.title) for e in self._document.contents if e.heads_group]
        kinds = (TitleKind.OTHER, TitleKind.AMBIGUOUS)
        return any(h.large and (h.kind in kinds or h in groups) for h in view.headings)

    def _opening_on(self, number: int) -> Heading | None:
        """The heading with which another section opens on this page, if one does."""
        view = self._page(number)
        heading = view.other_title
        if heading is None and not (self._is_titled(number) or view.first(TitleKind.ANNEX)):
            heading = self._rival_heading(view)
        if heading is None:
            return None
        if view.is_on_subject and (CONTINUED.search(heading.line.text) or not heading.large):
            return None  # the running title of a chapter around the section, or one left unchanged
        resumes = self._running and any(self._is_titled(number + step) for step in (1, 2))
        return None if resumes else heading

    def _rival_heading(self, view: ShownPage) -> Heading | None:
        """A heading of no certain meaning that is set like the title of a section."""
        listed = {key(e.title) for e in self._document.contents if not self._is_subordinate(e)}
        for heading in view.headings:
            text, is_ambiguous = key(heading.line.text), heading.kind == TitleKind.AMBIGUOUS
            if not (is_ambiguous or heading.kind == TitleKind.UNKNOWN) or len(text) < 4:
                continue
            as_large = self._title and heading.line.size >= AS_LARGE * self._title.line.size
            if not (heading.large or (as_large and is_ambiguous)):
                continue
            if self._running and (is_ambiguous or text in listed):
                return heading
            # A sustainability section may open with a message from the chairman.
            strays = is_ambiguous and not view.is_on_subject
            if as_large and (text in listed or strays or (heading.at_edge and view.is_off_subject)):
                return heading
        return None
