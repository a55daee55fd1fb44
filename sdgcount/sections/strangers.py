"""Telling a thesis, a paper, slides or a guide from a company's own report."""

import re
from statistics import median

from sdgcount.languages import any_of, words
from sdgcount.sections.document import OPENING_PAGES, Document
from sdgcount.sections.found import Confidence, FoundSection, no_pages
from sdgcount.sections.shown_page import commonest_words
from sdgcount.sections.titles import REPORT_TITLE
from sdgcount.study.pages_file import Coverage

FEWEST_SIGNS = 2
"""Of a study, in the opening pages. The title of a report outweighs one, and so does its voice."""
SLIDE_CHARS = 1000
"""On the median page."""
ENOUGH_PROSE = 25
"""Of the commonest words, in a text long enough for a company to have spoken of itself."""
VOICE_PER_CHAR = 0.0002
"""About once on two pages."""

_STUDY = [re.compile(sign, re.I) for sign in words("documents", "study")]
_SLIDES = re.compile(any_of("documents", "slides"), re.I)
_OWN_VOICE = re.compile(any_of("documents", "own_voice"), re.I)
_TITLE = REPORT_TITLE.pattern
_DATED_TITLE = re.compile(rf"(?i){_TITLE}\W{{0,3}}(?:\w\w ?)?\d\d|\d\d {_TITLE}")
_ENDS_WITH_TITLE = re.compile(rf"(?im){_TITLE}\W*$")


def as_stranger(document: Document, section: FoundSection) -> FoundSection | None:
    """The verdict on a file that is no company's report. `section` was found as if it were."""
    if document.folios.is_later_part and section.start == 1:
        return None
    cover, *_ = texts = ["\n".join(line.text for line in page.lines) for page in document.opening]
    pages = [page for page in document.pages_read if page.lines]
    text = " ".join(page.text for page in pages)
    has_voice = len(_OWN_VOICE.findall(text)) > VOICE_PER_CHAR * len(text)
    margins = (line.text for page in pages for line in page.margin)
    has_title = any(map(_DATED_TITLE.search, (document.page(1).text, *margins)))
    has_title |= has_voice and bool(_ENDS_WITH_TITLE.search(cover))
    is_report = has_title or document.is_annual_report

    signs = [match[0].strip() for sign in _STUDY if (match := sign.search("\n".join(texts)))]
    if len(signs) >= FEWEST_SIGNS + is_report + (is_report and has_voice):
        quoted = ", ".join(f'"{" ".join(sign.split())}"' for sign in signs[:3])
        level: Confidence = "high" if len(signs) > FEWEST_SIGNS else "medium"
        return _verdict(f"a thesis or a paper: its first pages say {quoted}", level)
    is_landscape = pages and all(page.layout.width > page.layout.height for page in pages)
    if is_landscape and median(len(page.text) for page in pages) < SLIDE_CHARS:
        if named := _SLIDES.search(cover):
            return _verdict(f'slides: its first page says "{named[0]}"', "high")
        if not is_report and not (has_voice and section.start):
            return _verdict("slides: wide pages of few words, with no title of a report")
    is_long = len(pages) >= OPENING_PAGES and commonest_words(text) >= ENOUGH_PROSE
    if is_long and not (is_report or has_voice or any(page.other_title for page in pages)):
        return _verdict("it has no title of a report, and no company speaks of itself in it")
    return None


def _verdict(reason: str, confidence: Confidence = "medium") -> FoundSection:
    return no_pages(reason, Coverage.NOT_A_REPORT, confidence)
