"""Where a section that begins on a known page ends."""

from dataclasses import dataclass, replace

from sdgcount.sections.contents import Entry
from sdgcount.sections.dividers import SPARSE, without_dividers
from sdgcount.sections.document import Document
from sdgcount.sections.headings import Heading, PageHeadings
from sdgcount.sections.starts import SLIP, Start
from sdgcount.sections.titles import CONTINUED, TitleKind, key, tidy

LONGEST_GAP = 8
"""Pages with no sign of the section, after which its running title is taken to have stopped."""
UNTITLED_TAIL = 3
"""Pages without the running title that may end a section without raising doubt."""
AS_LARGE = 0.93
"""Of the size of the section's own title: a heading this large opens another section."""
INDENT = (4.0, 40.0)
"""Points. Less is noise, and more is another column."""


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
    document.disregard_chapter_title(start.page)
    search = _Search(document, start)
    listed = search.by_listing()
    if listed and listed.seen:
        return listed
    walked = search.by_walking()
    if listed is None:
        return walked
    if walked.page == listed.page:
        return replace(listed, seen=True)
    if walked.meets_other and walked.page < listed.page:
        return walked
    return walked if walked.seen and not walked.at_file_end else listed


class _Search:
    def __init__(self, document: Document, start: Start) -> None:
        self._document = document
        self._page = document.page
        self._start = start
        self._running = document.has_running_title(start.page)

    def by_listing(self) -> End | None:
        """Up to the first later entry that is not a part of the section."""
        for entry in self._start.later:
            if entry.kind == TitleKind.ANNEX or entry.kind.is_section:
                continue
            page = self._position(entry)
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
                seen = self._may_be_last(last) and (
                    titled if self._running else heading.kind == TitleKind.OTHER
                )
                evidence = f'next is "{tidy(heading.line.text)}" on page {number}'
                return End(
                    last,
                    evidence,
                    seen,
                    meets_other=heading.kind == TitleKind.OTHER and heading.large,
                )
            if view.section_title or view.first(TitleKind.ANNEX) or view.is_on_subject:
                last_ours = number
            elif number - last_ours > LONGEST_GAP and (self._running or view.is_off_subject):
                return End(last_ours, f"no sign of it after page {last_ours}", False)
        last = without_dividers(self._document, self._start.page, self._document.page_count)
        return End(last, "runs to the end of the file", self._may_be_last(last), True)

    def _position(self, entry: Entry) -> int | None:
        if self._start.source == "bookmarks":
            return entry.number
        return self._document.folios.position(entry.number, self._start.page)

    def _is_subordinate(self, entry: Entry) -> bool:
        own = self._start.entry
        if own is None or entry.kind == TitleKind.OTHER:
            return False
        if self._start.source == "bookmarks":
            return entry.prominence < own.prominence
        smaller = entry.prominence < AS_LARGE * own.prominence
        if entry.heads_group:
            return smaller
        return smaller or own.heads_group or own.kind == TitleKind.TOPIC

    def _is_indented(self, entry: Entry) -> bool:
        own = self._start.entry
        return own is not None and INDENT[0] < entry.left - own.left < INDENT[1]

    def _goes_on(self, page: int, entry: Entry) -> bool:
        """Whether the section continues past an entry. Its running title knows best."""
        view = self._page(page)
        if entry.kind == TitleKind.OTHER:
            return self._running and all(self._is_titled(page + step) for step in (0, 1))
        if view.other_title:
            return False
        subordinate = self._is_subordinate(entry)
        if not self._running:
            plausible = entry.kind == TitleKind.TOPIC or self._is_indented(entry)
            return subordinate or (plausible and view.is_on_subject)
        if self._is_titled(page + 1) or (subordinate and not view.is_off_subject):
            return True
        return self._is_titled(page) and not view.is_wide and not _is_opened_by(view, entry)

    def _is_titled(self, page: int) -> bool:
        """Whether it bears the section's title, and not only the word "Sustainability"."""
        title = self._page(page).section_title
        if title is None:
            return False
        own = self._page(self._start.page).section_title
        return (
            title.kind == TitleKind.FORMAL or not title.large or not own or own.kind == title.kind
        )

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
        last = without_dividers(self._document, self._start.page, last)
        return End(last, evidence, self._may_be_last(last), True)

    def _before_entry(self, entry: Entry, page: int) -> End:
        def opening(number: int) -> Heading | None:
            view = self._page(number)
            return view.heading_like(entry.title) or view.other_title

        nearby = (page + step for step in (0, *SLIP) if page + step > self._start.page)
        found = next((number for number in nearby if opening(number)), None)
        # A title that comes later than listed follows a divider, or the contents are out of date.
        if found is not None and (found < page or self._is_still_ours(page)):
            page = found
        last = self._last_before(page, opening(page))
        if last == page - 1 and self._opens_on_right_half(entry, page):
            last = page
        seen = found is not None or (self._running and not self._is_titled(page + 1))
        evidence = f'next is "{tidy(entry.title)}" on page {page}'
        return End(last, evidence, seen and self._may_be_last(last))

    def _opens_on_right_half(self, entry: Entry, page: int) -> bool:
        view = self._page(page)
        folio = self._document.folios.printed_on(page) if view.is_wide else None
        if self._start.source != "contents" or folio is None or folio.first >= entry.number:
            return False
        middle = view.layout.width / 2
        return sum(len(line.text) for line in view.layout.lines if line.right < middle) > SPARSE

    def _is_still_ours(self, page: int) -> bool:
        view = self._page(page)
        return bool(self._is_titled(page) or view.first(TitleKind.ANNEX) or view.is_on_subject)

    def _last_before(self, page: int, heading: Heading | None) -> int:
        view = self._page(page)
        if heading and heading.large and view.has_text_before(heading):
            return page
        if view.is_wide and self._is_titled(page):
            return page
        return without_dividers(self._document, self._start.page, page - 1)

    def _opening_on(self, number: int) -> Heading | None:
        """The heading with which another section opens on this page, if one does."""
        view = self._page(number)
        heading = view.other_title
        if heading is None and not (self._is_titled(number) or view.first(TitleKind.ANNEX)):
            heading = self._rival_heading(view)
        if heading is None:
            return None
        if CONTINUED.search(heading.line.text) and view.is_on_subject:
            return None  # a running title that the typesetter forgot to change
        resumes = self._running and any(self._is_titled(number + step) for step in (1, 2))
        return None if resumes else heading

    def _rival_heading(self, view: PageHeadings) -> Heading | None:
        """A heading of no certain meaning that is set like the title of a section."""
        own = self._page(self._start.page).section_title
        listed = {key(e.title) for e in self._document.contents if not self._is_subordinate(e)}
        for heading in view.headings:
            text = heading.line.text
            if heading.kind not in (TitleKind.UNKNOWN, TitleKind.AMBIGUOUS) or len(key(text)) < 4:
                continue
            as_large = own is not None and heading.line.size >= AS_LARGE * own.line.size
            if not (heading.large or (as_large and heading.kind == TitleKind.AMBIGUOUS)):
                continue
            if key(text) in listed and (as_large or self._running):
                return heading
            if heading.kind == TitleKind.AMBIGUOUS and (self._running or as_large):
                # A sustainability section may open with a message from the chairman.
                if self._running or not view.is_on_subject:
                    return heading
            elif as_large and heading.at_edge and view.is_off_subject:
                return heading
        return None


def _is_opened_by(view: PageHeadings, entry: Entry) -> bool:
    """Whether the entry's title is set larger on the page than the section's."""
    heading, title = view.heading_like(entry.title), view.section_title
    return bool(heading and title and heading.large and heading.line.size > title.line.size)
