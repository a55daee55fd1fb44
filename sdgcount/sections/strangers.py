"""Telling a thesis, a paper, slides or a guide from a company's own report."""

import re
from statistics import median

from sdgcount.languages import any_of, words
from sdgcount.sections.document import Document
from sdgcount.sections.found import Confidence, FoundSection
from sdgcount.sections.headings import in_margin, is_label
from sdgcount.sections.standalone import REPORT_TITLE
from sdgcount.study.pages_file import Coverage

OPENING_PAGES = 4
FEWEST_SIGNS = 2
"""Of a study, in the opening pages. The title of a report outweighs one, and so does its voice."""
SLIDE_CHARS = 1000
"""On the median page."""
ENOUGH_PROSE = 15
"""Times "the", in a text long enough for a company to have spoken of itself."""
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
    if document.folios.first_of_later_part() and section.start == 1:
        return None
    structure = document.structure
    opening = [structure.layout(number) for number in range(1, OPENING_PAGES + 1)]
    cover, *_ = texts = ["\n".join(line.text for line in page.lines) for page in opening]
    layouts = [page for page in map(structure.layout, structure.pages_read) if page.lines]
    pages = [" ".join(line.text for line in page.lines) for page in layouts]
    text = " ".join(pages)
    has_voice = len(_OWN_VOICE.findall(text)) > VOICE_PER_CHAR * len(text)
    margins = (x.text for p in layouts for x in p.lines if in_margin(x, p) and is_label(x.text))
    has_title = any(map(_DATED_TITLE.search, (" ".join(cover.split()), *margins)))
    has_title |= has_voice and bool(_ENDS_WITH_TITLE.search(cover))
    is_report = has_title or document.is_annual_report

    signs = [match[0].strip() for sign in _STUDY if (match := sign.search("\n".join(texts)))]
    if len(signs) >= FEWEST_SIGNS + is_report + (is_report and has_voice):
        quoted = ", ".join(f'"{" ".join(sign.split())}"' for sign in signs[:3])
        return _verdict(
            f"a thesis or a paper: its first pages say {quoted}", len(signs) > FEWEST_SIGNS
        )
    if layouts and all(page.width > page.height for page in layouts):
        is_sparse = median(map(len, pages)) < SLIDE_CHARS
        if is_sparse and (named := _SLIDES.search(cover)):
            return _verdict(f'slides: its first page says "{named[0]}"', is_sure=True)
        if is_sparse and not is_report and not (has_voice and section.start):
            return _verdict("slides: wide pages of few words, with no title of a report")
    is_part = any(document.page(number).other_title for number in structure.pages_read)
    is_long = len(pages) >= OPENING_PAGES and text.count(" the ") >= ENOUGH_PROSE
    if is_long and not (is_report or has_voice or is_part):
        return _verdict("it has no title of a report, and no company speaks of itself in it")
    return None


def _verdict(reason: str, is_sure: bool = False) -> FoundSection:
    doubts = () if is_sure else (reason,)
    confidence: Confidence = "high" if is_sure else "medium"
    return FoundSection(None, None, "", reason, confidence, Coverage.NOT_A_REPORT, doubts=doubts)
