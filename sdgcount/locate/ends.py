"""Where a section that begins on a known page ends."""

from dataclasses import dataclass

from sdgcount.locate.contents import Entry, read_contents
from sdgcount.locate.document import Document
from sdgcount.locate.headings import Heading, Page
from sdgcount.locate.starts import SLIP, Start
from sdgcount.locate.titles import CONTINUED, Kind, key, tidy

DIVIDER_CHARS = 350
"""A page with less text, and no sign of the section, only introduces the next one."""
MOST_DIVIDERS = 3
LONGEST_GAP = 8
"""Pages without the running title, such as pasted tables, after which it is given up."""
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
    """The printed number of the next section, if that lies beyond the file's end."""


def find_end(document: Document, start: Start) -> End:
    listed = _by_listing(document, start)
    if listed and listed.seen:
        return listed
    walked = _by_walking(document, start)
    if listed is None:
        return walked
    if walked.page == listed.page:
        return End(listed.page, listed.evidence, True, listed.at_file_end, listed.next_number)
    return walked if walked.seen and not walked.at_file_end else listed


def _by_listing(document: Document, start: Start) -> End | None:
    """The first later entry that is not a part of the section."""
    if start.entry is None:
        return None
    running = document.has_running_title(start.page)
    for entry in start.later:
        if entry.kind == Kind.ANNEX or entry.kind.is_section:
            continue
        subordinate = _looks_subordinate(entry, start)
        page: int | None = entry.number
        if start.source == "contents":
            page = document.folios.position(entry.number, _guess(document, start, entry))
        if page is None or page <= start.page:
            continue
        if page > document.page_count:
            if subordinate or entry.kind == Kind.TOPIC:
                continue
            return _end_of_file(document, start, entry, page, running)
        if _goes_on(document, page, entry, running, subordinate):
            continue
        return _before_entry(document, start, entry, page, running)
    return None


def _guess(document: Document, start: Start, entry: Entry) -> int | None:
    folio = document.folios.near(start.page)
    return folio.position_of(entry.number) if folio else None


def _looks_subordinate(entry: Entry, start: Start) -> bool:
    own = start.entry
    if own is None or entry.kind == Kind.OTHER:
        return False
    if start.source == "bookmarks":
        return entry.prominence < own.prominence
    if entry.heads_group and own.heads_group and entry.prominence >= AS_LARGE * own.prominence:
        return False
    return (
        (not entry.heads_group and (own.heads_group or own.kind == Kind.TOPIC))
        or entry.prominence < AS_LARGE * own.prominence
        or INDENT[0] < entry.left - own.left < INDENT[1]
    )


def _goes_on(document: Document, page: int, entry: Entry, running: bool, subordinate: bool) -> bool:
    """Whether the section continues past an entry. Its running title knows best."""
    view = document.page(page)
    if view.other_title:
        return False
    if entry.kind == Kind.OTHER:
        return False
    if not running:
        return subordinate or (entry.kind == Kind.TOPIC and not view.is_off_subject)
    if view.section_title and (subordinate or not _is_opened_by(view, entry)):
        return True
    following = document.page(page + 1)
    return bool(following.section_title) or (subordinate and not view.is_off_subject)


def _is_opened_by(view: Page, entry: Entry) -> bool:
    """Whether the entry's title is the page's largest, above even the section's."""
    heading, title = view.heading_like(entry.title), view.section_title
    return bool(heading and title and heading.large and heading.line.size > title.line.size)


def _end_of_file(document: Document, start: Start, entry: Entry, page: int, running: bool) -> End:
    last = document.page_count
    seen = not running or _bears_title_near(document, last)
    evidence = f'"{tidy(entry.title)}" is listed at {entry.number}, past the end of the file'
    if page == last + 1:
        return End(_without_dividers(document, start, last), evidence, seen, True)
    return End(last, evidence, seen and running, True, entry.number)


def _before_entry(document: Document, start: Start, entry: Entry, page: int, running: bool) -> End:
    def opening(number: int) -> Heading | None:
        view = document.page(number)
        return view.heading_like(entry.title) or view.other_title

    nearby = (page + step for step in (0, *SLIP) if page + step > start.page)
    found = next((number for number in nearby if opening(number)), None)
    # A title that comes later than listed follows a divider, unless the contents are out of date.
    if found is not None and (found < page or _is_still_ours(document.page(page), running)):
        page = found
    last = _last_before(document, start, page, opening(page))
    seen = found is not None and not (last > start.page and _is_foreign(document.page(last)))
    if running:
        seen = _bears_title_near(document, last) and (
            seen or not document.page(page + 1).section_title
        )
    return End(last, f'next is "{tidy(entry.title)}" on page {page}', seen)


def _is_still_ours(view: Page, running: bool) -> bool:
    if view.section_title or view.first(Kind.ANNEX):
        return True
    return not running and view.body_chars > 2 * DIVIDER_CHARS and not view.is_off_subject


def _is_foreign(view: Page) -> bool:
    return bool(view.other_title and not view.section_title and not view.is_wide)


def _bears_title_near(document: Document, last: int) -> bool:
    view = document.page(last)
    if view.section_title or view.first(Kind.ANNEX):
        return True
    return not view.other_title and document.page(last - 1).section_title is not None


def _last_before(document: Document, start: Start, page: int, heading: Heading | None) -> int:
    if heading and heading.large and document.page(page).has_text_before(heading):
        return page
    if document.page(page).is_wide and document.page(page).section_title:
        return page
    return _without_dividers(document, start, page - 1)


def _without_dividers(document: Document, start: Start, last: int) -> int:
    floor = max(start.page, last - MOST_DIVIDERS)
    while last > floor and _is_divider(document, last):
        last -= 1
    return last


def _is_divider(document: Document, number: int) -> bool:
    view = document.page(number)
    if view.section_title or view.first(Kind.ANNEX):
        return False
    if any("intentionally" in line.text.casefold() for line in view.layout.lines[:8]):
        return True
    if view.body_chars < 3 * DIVIDER_CHARS and _lists_other_sections(view):
        return True
    if view.body_chars >= DIVIDER_CHARS:
        return False
    # A numbered page that names no other section holds a picture of one of this one's tables.
    titles = [heading for heading in view.headings if heading.large]
    groups = [entry.title for entry in document.contents if entry.heads_group]
    return (
        any(title.kind in (Kind.OTHER, Kind.AMBIGUOUS) for title in titles)
        or any(view.heading_like(group) in titles for group in groups)
        or document.folios.printed_on(number) is None
    )


def _lists_other_sections(view: Page) -> bool:
    """As the page before the financial statements does."""
    return sum(entry.kind == Kind.OTHER for entry in read_contents(view.layout)) >= 3


def _by_walking(document: Document, start: Start) -> End:
    """Read on from the start until another section opens or the running title stops."""
    running = document.has_running_title(start.page)
    own = document.page(start.page).section_title
    last_ours = start.page
    for number in range(start.page + 1, document.page_count + 1):
        view = document.page(number)
        heading = view.other_title
        if heading is None and (view.section_title or view.first(Kind.ANNEX)):
            last_ours = number
            continue
        if heading and heading.large and not heading.at_edge and _resumes(document, number):
            continue
        if heading is None and not (running and _resumes(document, number)):
            heading = _rival_heading(document, view, own, running)
        if heading:
            last = _last_before(document, start, number, heading)
            seen = heading.kind == Kind.OTHER or (running and last - last_ours <= 1)
            if running and last - last_ours > 1:
                seen = False
            return End(last, f'next is "{tidy(heading.line.text)}" on page {number}', seen)
        if running and number - last_ours > LONGEST_GAP:
            return End(last_ours, f"the running title stops after page {last_ours}", False)
    last = document.page_count
    seen = running and _bears_title_near(document, last)
    return End(_without_dividers(document, start, last), "runs to the end of the file", seen, True)


def _resumes(document: Document, number: int) -> bool:
    return any(document.page(number + step).section_title for step in (1, 2))


def _rival_heading(
    document: Document, view: Page, own: Heading | None, running: bool
) -> Heading | None:
    """A heading of no certain meaning that is set like the title of a section."""
    listed = {key(e.title) for e in document.contents if e.kind in (Kind.UNKNOWN, Kind.AMBIGUOUS)}
    for heading in view.headings:
        if heading.kind not in (Kind.UNKNOWN, Kind.AMBIGUOUS) or not heading.large:
            continue
        if CONTINUED.search(heading.line.text) or len(key(heading.line.text)) < 4:
            continue
        as_large = own is not None and own.large and heading.line.size >= AS_LARGE * own.line.size
        known = heading.kind == Kind.AMBIGUOUS or key(heading.line.text) in listed
        if known and (as_large or running):
            return heading
        if as_large and heading.at_edge and (running or view.is_off_subject):
            return heading
    return None
