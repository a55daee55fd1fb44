"""Where the section may begin, by the bookmarks, the contents and the pages' own headings."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from sdgcount.sections.contents import Entry, calls_itself_contents
from sdgcount.sections.document import Document
from sdgcount.sections.folios import Folio
from sdgcount.sections.titles import TitleKind, key, tidy, title_pattern

SLIP = (1, -1, 2, -2)
"""Where else to look when the title is not on the page that the contents give."""
LONGEST_INTRODUCTION = 12
"""Pages of the section that may come before the first one that the contents list."""
MOST_LISTED = 4
"""Of the entries that could name the section, only so many are followed up."""
FEWEST_SUBJECTS = 3
"""So many sustainability subjects in a row are a section, even with no title over them."""

_FIRST_SUBJECT = title_pattern("first_subject")


@dataclass(frozen=True)
class Start:
    page: int
    title: str
    kind: TitleKind
    seen: bool
    """The page itself bears the title."""
    entry: Entry | None = None
    """None if only a heading led to it."""

    @property
    def in_contents(self) -> bool:
        return self.entry is not None and not self.entry.is_bookmark


def listed_sections(entries: list[Entry]) -> list[Entry]:
    """The entries that may open the section, likeliest first."""
    titled = sorted((e for e in entries if e.kind.is_section), key=lambda entry: -entry.kind)
    by_number: dict[int, Entry] = {}
    for entry in titled or islice(_untitled_sections(entries), 1):
        by_number.setdefault(entry.number, entry)
    return list(by_number.values())[:MOST_LISTED]


def _untitled_sections(entries: list[Entry]) -> Iterator[Entry]:
    """An integrated report may list only the subjects: "Sustainability Governance" and so on."""
    for index, entry in enumerate(entries):
        if entry.kind == TitleKind.TOPIC and _FIRST_SUBJECT.match(key(entry.title)):
            following = entries[index : index + 2 * FEWEST_SUBJECTS]
            if sum(other.kind.is_subject for other in following) >= FEWEST_SUBJECTS:
                yield entry


def from_listing(document: Document, entry: Entry, page: int) -> Start:
    """The start that an entry points to, moved if its title stands a page or two away."""

    def bears_title(number: int) -> bool:
        view = document.page(number)
        if number in document.contents_pages:
            return False
        if view.section_title or view.other_title:
            return view.section_title is not None
        return number == page and view.heading_like(entry.title) is not None

    steps = (0, *SLIP, *(range(-3, -LONGEST_INTRODUCTION, -1) if entry.heads_group else ()))
    found = next((page + step for step in steps if bears_title(page + step)), None)
    if found is not None:
        if found > page and _may_open_untitled(document, page, found):
            found = page
        found = _first_of_run(document, found, entry)
    if found is None or _is_midway(document, found):
        return Start(page, tidy(entry.title), entry.kind, False, entry)
    heading = document.page(found).section_title
    title = heading.line.text if heading and heading.kind >= entry.kind else entry.title
    return Start(found, tidy(title), entry.kind, True, entry)


def _may_open_untitled(document: Document, page: int, titled: int) -> bool:
    """Whether `page` can be the opening, with its title as a picture, though `titled` follows."""
    view, later = document.page(page), document.page(titled)
    if page < 1 or page in document.contents_pages or view.other_title:
        return False
    rival = view.first(TitleKind.AMBIGUOUS)
    is_foreign = view.is_off_subject or bool(rival and rival.large)
    return later.is_continued or not is_foreign


def _is_midway(document: Document, page: int) -> bool:
    """Whether the pages before bear the very same title, so that this cannot be the opening."""
    title = document.page(page).section_title
    earlier = (document.page(page - step).section_title for step in (1, 2))
    return title is not None and all(
        other is not None and other.kind == title.kind and other.line.size > title.line.size - 1
        for other in earlier
    )


def _first_of_run(document: Document, page: int, entry: Entry) -> int:
    """Go back over pages that already bear the title: a divider, or an unlisted introduction."""
    for earlier in range(page - 1, max(0, page - LONGEST_INTRODUCTION), -1):
        view = document.page(earlier)
        title = view.section_title
        if earlier in document.contents_pages or view.other_title:
            break
        # A chapter called "Sustainability" may hold more than the statement.
        if title and title.kind >= entry.kind and (title.large or entry.heads_group):
            page = earlier
        elif title or not entry.heads_group or earlier < page - 1:  # it may be on every other page
            break
    return page


def next_by_heading(document: Document, first: int) -> Start | None:
    """The next page that bears the section's title. This reads every page on the way."""
    for number in range(first, document.page_count + 1):
        view = document.page(number)
        title = view.section_title
        if title is None or number in document.contents_pages or _only_mentions(document, number):
            continue
        # A plain report sets even its titles in the size of the text.
        is_plain = title.kind == TitleKind.FORMAL and title.line.upright
        heads_page = is_plain and not view.has_text_before(title)
        if title.large or document.has_running_title(number) or heads_page:
            page = _opening_before(document, number) if view.is_continued else number
            return _with_contents(document, Start(page, tidy(title.line.text), title.kind, True))
    return None


def _opening_before(document: Document, titled: int) -> int:
    """The nearest page with a large heading, as a running title may be on every other page."""
    if not _may_open_untitled(document, titled - 1, titled):
        return titled
    pages = (p for p in (titled - 1, titled - 2) if _may_open_untitled(document, p, titled))
    headed = (p for p in pages if any(h.large and h.at_edge for h in document.page(p).headings))
    return next(headed, titled - 1)


def _only_mentions(document: Document, number: int) -> bool:
    """Whether the title is an item of a list, or stands over text about something else."""
    view = document.page(number)
    if view.section_title == view.headings[0] and view.headings[0].large:
        return False
    off_subject = view.is_off_subject and document.page(number + 1).is_off_subject
    return off_subject or calls_itself_contents(view)


def _with_contents(document: Document, start: Start) -> Start:
    """Where page numbers cannot be read, the heading shows how the contents count."""
    entry = next((e for e in document.contents if key(e.title) == key(start.title)), None)
    if entry is None or start.page == 1 or document.folios.printed_on(start.page):
        return start
    document.folios.assumed = Folio(start.page, entry.number, 1 + document.page(start.page).is_wide)
    return replace(start, entry=entry)
