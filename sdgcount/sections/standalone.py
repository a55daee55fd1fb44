"""Telling a file that is the section, a report of its own or a chapter cut out, from the rest."""

import re

from sdgcount.languages import any_of
from sdgcount.sections.document import Document
from sdgcount.sections.found import Confidence, FoundSection, Genre
from sdgcount.sections.headings import PageHeadings, in_margin, is_label
from sdgcount.sections.titles import ACCOUNTS, CONTINUED, TitleKind, key, tidy
from sdgcount.study.pages_file import Coverage

COVER_PAGES = 3
COVER_CHARS = 900
"""A page with more text than this is no cover."""
SAMPLES = 8
"""Pages, spread over the file, that are checked for the sections of an annual report."""
MOST = 0.7
HALF = 0.5
SUBJECT_SHARE = 0.4
"""Of the contents' entries, in a report that is all about sustainability."""
LONGEST_OVERRUN = 6
"""Pages of the next chapters that someone who cuts one out may leave on."""

SUSTAINABILITY_REPORT = re.compile(any_of("documents", "sustainability_report"), re.I)
ANNUAL_REPORT = re.compile(any_of("documents", "annual_report"), re.I)
REPORT_TITLE = re.compile(f"(?:{ANNUAL_REPORT.pattern}|{SUSTAINABILITY_REPORT.pattern})", re.I)


def as_whole_file(document: Document) -> FoundSection | None:
    if document.folios.first_of_later_part() and (chapter := _as_chapter(document)):
        return chapter  # which spares looking for the contents
    cover, title = _title_on_cover(document)
    if _lists_annual_report(document, by_its_accounts=cover == 1):
        return None
    folio = document.folios.near(1)
    begins_late = folio and folio.moved_to(1).first > COVER_PAGES
    if begins_late or (cover != 1 and any(map(ANNUAL_REPORT.search, _margins(document, 1, 2, 3)))):
        return _as_chapter(document)
    if cover != 1 and sum(bool(p.other_title) for p in _samples(document, _all(document))) >= 2:
        return None
    doubts: tuple[str, ...] = ()
    if title:
        reason = f'"{title}" on the cover'
    elif title := _title_in_margins(document):
        reason = f'"{title}" in the margins throughout'
    elif _lists_only_subjects(document) or _is_all_on_subject(document):
        reason = "it is about sustainability throughout"
        doubts = () if _names_itself(document) else ("it has no title of a sustainability report",)
    else:
        return _as_chapter(document)
    evidence = f"{Genre.STAND_ALONE}: {reason}"
    confidence: Confidence = "medium" if doubts else "high"
    return FoundSection(
        1, document.page_count, title, evidence, confidence, doubts=doubts, genre=Genre.STAND_ALONE
    )


def _as_chapter(document: Document) -> FoundSection | None:
    """It opens on the subject and keeps to it. Its title may be a slogan, or a picture."""
    first = _first_of_chapter(document)
    inner = range(first or 1, document.page_count - LONGEST_OVERRUN + 1)
    if not first or any(page.other_title for page in _samples(document, inner)):
        return None
    opening = document.page(first + _is_blank(document.page(first)))
    title = opening.section_title
    last = _last_of_chapter(document, first)
    pages = _samples(document, range(first, last + 1))
    ours = sum(map(_is_ours, pages))
    share = ours / max(1, sum(_is_ours(page) or page.is_off_subject for page in pages))
    if share < HALF and not (title and last <= SAMPLES):
        return None
    evidence = [f"{Genre.CHAPTER}: it keeps to the subject from page {first}"]
    if last < document.page_count:
        evidence.append(f"another chapter opens on page {last + 1}")
    if midway := first == 1 and _opens_midway(document):
        evidence.append("it begins in an earlier part")
    doubts = [f"the pages before {first} seem to be another chapter's"] * (first > 1 and not title)
    opens_aside = opening.is_off_subject and opening.body_chars > COVER_CHARS
    if not (title or (share > MOST and not opens_aside) or last <= COVER_PAGES):
        doubts.append("it has no title of the section, and strays from the subject")
    heading = title or opening.first(TitleKind.TOPIC) or next(iter(opening.headings), None)
    return FoundSection(
        first,
        last,
        tidy(heading.line.text) if heading else "",
        "; ".join(evidence),
        "medium" if doubts else "high",
        Coverage.CUT_SHORT if midway else Coverage.COMPLETE,
        opens_midway=midway,
        doubts=tuple(doubts),
        genre=Genre.CHAPTER,
    )


def _first_of_chapter(document: Document) -> int | None:
    """Page 1, unless the first pages are plainly what is left of another chapter."""
    page = document.page(1)
    if not _opens_other(page) and (_is_ours(page) or page.first(TitleKind.TOPIC)):
        return 1
    before = [page]
    for number in range(2, COVER_PAGES + 2):
        later = document.page(number)
        top = next(iter(later.headings), None)
        if later.section_title or (top and top.kind == TitleKind.TOPIC and top.at_edge):
            is_prose = any(p.body_chars > COVER_CHARS for p in before) and not _is_blank(page)
            is_titled = later.section_title and later.section_title.large
            is_foreign = is_prose and (is_titled or not any(map(_is_ours, before)))
            if is_foreign or any(map(_opens_other, before)):
                return number
            break
        before.append(later)
    # A whole report has pages on the subject soon after its cover too.
    soon = (2, 3) if document.folios.first_of_later_part() else (2,)
    leads_there = any(_is_ours(document.page(number)) for number in soon)
    return 1 if leads_there and not any(map(_opens_other, before)) else None


def _is_blank(page: PageHeadings) -> bool:
    return not page.body_chars and not page.headings


def _is_ours(page: PageHeadings) -> bool:
    return bool(page.section_title or page.first(TitleKind.ANNEX) or page.is_on_subject)


def _opens_other(page: PageHeadings) -> bool:
    if page.section_title:
        return False
    top = next(iter(page.headings), None)
    is_foreign = top is not None and top.kind == TitleKind.AMBIGUOUS and top.at_edge
    return bool(page.other_title) or (is_foreign and not _is_ours(page))


def _last_of_chapter(document: Document, first: int) -> int:
    last = document.page_count
    for number in range(last, max(first, last - LONGEST_OVERRUN - 1), -1):
        page = document.page(number)
        if _opens_other(page):
            last = number - 1
        elif page.section_title or page.first(TitleKind.ANNEX):
            break
    return last


def _opens_midway(document: Document) -> bool:
    title = document.page(1).section_title
    if title is None or document.folios.first_of_later_part() is None:
        return False
    return bool(CONTINUED.search(title.line.text))


def _lists_annual_report(document: Document, by_its_accounts: bool) -> bool:
    """A stand-alone report may have chapters on governance, but it has no accounts."""
    if by_its_accounts:
        entries = (*document.contents, *document.bookmarks)
        return document.is_annual_report and any(ACCOUNTS.search(key(e.title)) for e in entries)
    # A file that was cut may keep the bookmarks of pages that it lost, all on one page.
    pages = {kind: {e.number for e in document.bookmarks if e.kind == kind} for kind in TitleKind}
    is_bookmarked = pages[TitleKind.FORMAL] and pages[TitleKind.OTHER] - pages[TitleKind.FORMAL]
    return bool(is_bookmarked) or document.is_annual_report


def _lists_only_subjects(document: Document) -> bool:
    subjects = sum(entry.kind in (TitleKind.TOPIC, TitleKind.ANNEX) for entry in document.contents)
    return subjects > SUBJECT_SHARE * len(document.contents)


def _title_on_cover(document: Document) -> tuple[int, str]:
    """With its page."""
    for number in range(1, COVER_PAGES + 1):
        text = _text(document, number)
        if len(text) > COVER_CHARS:
            continue
        if ANNUAL_REPORT.search(text):
            break
        match = SUSTAINABILITY_REPORT.search(text)
        if match and not (document.contents and number in document.contents_pages):
            return number, match[0]
    return 0, ""


def _names_itself(document: Document) -> bool:
    return any(SUSTAINABILITY_REPORT.search(_text(document, n)) for n in range(1, COVER_PAGES + 2))


def _text(document: Document, number: int) -> str:
    return tidy(" ".join(line.text for line in document.structure.layout(number).lines))


def _margins(document: Document, *numbers: int) -> list[str]:
    """Without the sentences and footnotes that reach into them."""
    layouts = map(document.structure.layout, numbers)
    return [
        tidy(" ".join(x.text for x in page.lines if in_margin(x, page) and is_label(x.text)))
        for page in layouts
    ]


def _sample_numbers(pages: range) -> list[int]:
    places = {len(pages) * i // (SAMPLES + 1) for i in range(1, SAMPLES + 1)}
    return [pages[place] for place in sorted(places)] if pages else []


def _samples(document: Document, pages: range) -> list[PageHeadings]:
    return [document.page(number) for number in _sample_numbers(pages)]


def _all(document: Document) -> range:
    return range(1, document.page_count + 1)


def _title_in_margins(document: Document) -> str:
    titles = []
    numbers = _sample_numbers(_all(document))
    for number in numbers:
        for page in (number, number + 1):  # the title is often on left-hand pages only
            (text,) = _margins(document, page)
            if ANNUAL_REPORT.search(text):
                return ""
            if match := SUSTAINABILITY_REPORT.search(text):
                titles.append(match[0])
                break
    return titles[0] if len(titles) > MOST * len(numbers) else ""


def _is_all_on_subject(document: Document) -> bool:
    """For a report whose cover is a picture and whose margins are bare."""
    pages = _samples(document, _all(document))
    margins = _margins(document, *_sample_numbers(_all(document)))
    if any(page.other_title for page in pages) or any(map(ANNUAL_REPORT.search, margins)):
        return False
    is_likely = _is_blank(document.page(1)) and _names_itself(document)
    share = sum(page.is_on_subject for page in pages) / SAMPLES
    return len(pages) == SAMPLES and (share > MOST or (is_likely and share >= HALF))
