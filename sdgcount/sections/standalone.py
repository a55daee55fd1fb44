"""Telling a file that is the section, a report of its own or a chapter cut out, from the rest."""

from sdgcount.sections.document import Document
from sdgcount.sections.found import Doubts, FoundSection, Genre
from sdgcount.sections.shown_page import COVER_CHARS, ShownPage
from sdgcount.sections.titles import (
    ACCOUNTS,
    ANNUAL_REPORT,
    SUSTAINABILITY_REPORT,
    TitleKind,
    key,
    tidy,
)

COVER_PAGES = 3
SAMPLES = 8
"""Pages, spread over the file, that are checked for the sections of an annual report."""
MOST = 0.7
HALF = 0.5
SUBJECT_SHARE = 0.4
"""Of the contents' entries, in a report that is all about sustainability."""
LONGEST_OVERRUN = 6
"""Pages of the next chapters that someone who cuts one out may leave on."""


def as_whole_file(document: Document) -> FoundSection | None:
    if document.folios.is_later_part and (chapter := _as_chapter(document)):
        return chapter  # which spares looking for the contents
    cover, title = _title_on_cover(document)
    if _lists_annual_report(document, by_its_accounts=cover == 1):
        return None
    says_annual = cover != 1 and any(_says_annual(document.page(n)) for n in (1, 2, 3))
    if says_annual or document.folios.first_number > COVER_PAGES:
        return _as_chapter(document)
    if cover != 1 and sum(bool(page.other_title) for page in _samples(document)) >= 2:
        return None
    doubts: Doubts = {}
    if title:
        reason = f'"{title}" on the cover'
    elif title := _title_in_margins(document):
        reason = f'"{title}" in the margins throughout'
    elif _is_all_on_subject(document):
        reason = "it is about sustainability throughout"
        if not _names_itself(document):
            doubts["it has no title of a sustainability report"] = "medium"
    else:
        return _as_chapter(document)
    evidence = f"{Genre.STAND_ALONE}: {reason}"
    return FoundSection(1, document.page_count, title, evidence, doubts, genre=Genre.STAND_ALONE)


def _as_chapter(document: Document) -> FoundSection | None:
    """It opens on the subject and keeps to it. Its title may be a slogan, or a picture."""
    first = _first_of_chapter(document)
    if not first or any(page.other_title for page in _samples(document, first, LONGEST_OVERRUN)):
        return None
    opening = document.page(first + _is_blank(document.page(first)))
    title = opening.section_title
    last = _last_of_chapter(document, first)
    pages = _samples(document, first, document.page_count - last)
    ours = sum(page.is_ours for page in pages)
    share = ours / max(1, sum(page.is_ours or page.is_off_subject for page in pages))
    if share < HALF and not (title and last <= SAMPLES):
        return None
    evidence = f"{Genre.CHAPTER}: it keeps to the subject from page {first}"
    if last < document.page_count:
        evidence += f"; another chapter opens on page {last + 1}"
    doubts: Doubts = {}
    if first > 1 and not title:
        doubts[f"the pages before {first} seem to be another chapter's"] = "medium"
    opens_aside = opening.is_off_subject and opening.body_chars > COVER_CHARS
    if not (title or (share > MOST and not opens_aside) or last <= COVER_PAGES):
        doubts["it has no title of the section, and strays from the subject"] = "medium"
    heading = title or opening.first(TitleKind.TOPIC) or opening.first()
    name = tidy(heading.line.text) if heading else ""
    return FoundSection(first, last, name, evidence, doubts, genre=Genre.CHAPTER)


def _first_of_chapter(document: Document) -> int | None:
    """Page 1, unless the first pages are plainly what is left of another chapter."""
    page = document.page(1)
    if not _opens_other(page) and (page.is_ours or page.first(TitleKind.TOPIC)):
        return 1
    before = [page]
    for number in range(2, COVER_PAGES + 2):
        later = document.page(number)
        top = later.first()
        if later.section_title or (top and top.kind == TitleKind.TOPIC and top.at_edge):
            is_prose = any(p.body_chars > COVER_CHARS for p in before) and not _is_blank(page)
            is_titled = later.section_title and later.section_title.large
            is_foreign = is_prose and (is_titled or not any(p.is_ours for p in before))
            if is_foreign or any(map(_opens_other, before)):
                return number
            break
        before.append(later)
    # A whole report has pages on the subject soon after its cover too.
    soon = (2, 3) if document.folios.is_later_part else (2,)
    leads_there = any(document.page(number).is_ours for number in soon)
    return 1 if leads_there and not any(map(_opens_other, before)) else None


def _is_blank(page: ShownPage) -> bool:
    return not page.body_chars and not page.headings


def _opens_other(page: ShownPage) -> bool:
    top = page.first()
    is_foreign = top and top.kind == TitleKind.AMBIGUOUS and top.at_edge and not page.is_ours
    return bool(page.other_title or is_foreign) and not page.section_title


def _last_of_chapter(document: Document, first: int) -> int:
    last = document.page_count
    for number in range(last, max(first, last - LONGEST_OVERRUN - 1), -1):
        page = document.page(number)
        if _opens_other(page):
            last = number - 1
        elif page.is_claimed:
            break
    return last


def _lists_annual_report(document: Document, by_its_accounts: bool) -> bool:
    """A stand-alone report may have chapters on governance, but it has no accounts."""
    if by_its_accounts:
        entries = (*document.contents, *document.bookmarks)
        return document.is_annual_report and any(ACCOUNTS.search(key(e.title)) for e in entries)
    # A file that was cut may keep the bookmarks of pages that it lost, all on one page.
    pages = {kind: {e.number for e in document.bookmarks if e.kind == kind} for kind in TitleKind}
    is_bookmarked = pages[TitleKind.FORMAL] and pages[TitleKind.OTHER] - pages[TitleKind.FORMAL]
    return bool(is_bookmarked) or document.is_annual_report


def _title_on_cover(document: Document) -> tuple[int, str]:
    """With its page."""
    for number in range(1, COVER_PAGES + 1):
        text = tidy(document.page(number).text)
        if len(text) > COVER_CHARS:
            continue
        if ANNUAL_REPORT.search(text):
            break
        match = SUSTAINABILITY_REPORT.search(text)
        if match and not (document.contents and number in document.contents_pages):
            return number, match[0]
    return 0, ""


def _names_itself(document: Document) -> bool:
    return any(SUSTAINABILITY_REPORT.search(page.text) for page in document.opening)


def _margin(page: ShownPage) -> str:
    return tidy(" ".join(line.text for line in page.margin))


def _says_annual(page: ShownPage) -> bool:
    return ANNUAL_REPORT.search(_margin(page)) is not None


def _samples(document: Document, first: int = 1, left_off: int = 0) -> list[ShownPage]:
    """From `first` on, without the pages that are `left_off` at the end."""
    pages = range(first, document.page_count - left_off + 1)
    places = {len(pages) * i // (SAMPLES + 1) for i in range(1, SAMPLES + 1) if pages}
    return [document.page(pages[place]) for place in sorted(places)]


def _title_in_margins(document: Document) -> str:
    titles = []
    for sample in (samples := _samples(document)):
        for step in (0, 1):  # the title is often on left-hand pages only
            page = document.page(sample.number + step)
            if _says_annual(page):
                return ""
            if match := SUSTAINABILITY_REPORT.search(_margin(page)):
                titles.append(match[0])
                break
    return titles[0] if len(titles) > MOST * len(samples) else ""


def _is_all_on_subject(document: Document) -> bool:
    """For a report whose cover is a picture and whose margins are bare."""
    subjects = sum(entry.kind.is_subject for entry in document.contents)
    if subjects > SUBJECT_SHARE * len(document.contents):
        return True
    pages = _samples(document)
    if any(page.other_title or _says_annual(page) for page in pages):
        return False
    is_likely = _is_blank(document.page(1)) and _names_itself(document)
    share = sum(page.is_on_subject for page in pages) / SAMPLES
    return len(pages) == SAMPLES and (share > MOST or (is_likely and share >= HALF))
