"""A page's text layer as visible lines.

Most pages are taken line by line. Only a page that shows a sign of trouble is read character by
character, which costs several times as much.
"""

import re
from dataclasses import dataclass
from itertools import repeat

import pypdfium2 as pdfium

from sdgcount.pdf import boxes, native
from sdgcount.pdf.characters import SPACED_LETTERS, read_characters
from sdgcount.pdf.contents import Contents
from sdgcount.pdf.records import Box, Line
from sdgcount.text.garbled import looks_odd

# PDFium puts U+FFFE, and no line break, for a hyphen at the end of a line.
_LINE = re.compile("[^\r\n\ufffe ][^\r\n\ufffe]*\ufffe?")
_SAME_PLACE = 0.5
_OPENING = 5  # characters by which a line's second printing is recognised


@dataclass(frozen=True)
class Layer:
    lines: list[Line]
    hidden_words: int = 0
    hidden_objects: frozenset[int] = frozenset()


def read_layer(page: pdfium.PdfPage, contents: Contents, blanked: list[Box]) -> Layer:
    """The lines that a reader sees, leaving out what lies in the `blanked` boxes."""
    text_page = _upright_text(page, contents)
    try:
        handle, count = native.address(text_page), text_page.count_chars()
        text = text_page.get_text_range(errors="replace")
        # PDFium leaves some control codes out of the text, which shifts every position after them.
        aligned = len(text) == count
        if aligned and not blanked and not contents.cut_texts and not SPACED_LETTERS.search(text):
            lines = _plain_lines(text, handle, contents)
            if lines is not None:
                return Layer(lines)
        if not aligned:
            codes = map(native.char_code, repeat(handle), range(count))
            text = "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)
        return Layer(*read_characters(text, handle, contents, blanked))
    finally:
        text_page.close()


def _upright_text(page: pdfium.PdfPage, contents: Contents) -> pdfium.PdfTextPage:
    """PDFium orders text as the page is shown, which reverses the lines of sideways text."""
    shown, upright = page.get_rotation(), 90 * contents.text_turns()
    if shown == upright:
        return page.get_textpage()
    page.set_rotation(upright)
    try:
        return page.get_textpage()
    finally:
        page.set_rotation(shown)


def _plain_lines(text: str, text_page: int, contents: Contents) -> list[Line] | None:
    """The lines, or None at the first sign of trouble."""
    char_box, unmapped = native.char_box, native.char_is_unmapped
    lines = []
    openings: dict[str, list[Box]] = {}
    for match in _LINE.finditer(text):
        line, first = match[0].rstrip(" "), match.start()
        last = first + len(line) - 1
        a, b = char_box(text_page, first), char_box(text_page, last)
        box = min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])
        if (
            not boxes.holds(contents.box, box)
            or unmapped(text_page, last)
            or unmapped(text_page, (first + last) // 2)
            or looks_odd(line)
            or contents.leaves_no_ink(native.char_object(text_page, first), a)
        ):
            return None
        opening = line[:_OPENING]
        twins = openings.setdefault(opening, [])
        again = line.find(opening[:3], 3)
        for twin in twins if again < 0 else (*twins, char_box(text_page, first + again)):
            if abs(twin[1] - a[1]) < a[3] - a[1] and boxes.share_inside(a, twin) > _SAME_PLACE:
                return None
        twins.append(a)
        lines.append(Line(line.replace("\ufffe", "-"), box))
    return lines
