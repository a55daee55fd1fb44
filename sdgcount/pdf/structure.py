"""What a PDF says about its own structure: bookmarks, page labels and where its lines stand."""

import ctypes
import math
import re
from collections.abc import Collection, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium

from sdgcount.errors import UnreadableFileError
from sdgcount.pdf.opening import open_page

MAX_BOOKMARKS = 5000
MAX_LINES = 1500
"""Of one page. Maps and clipped tables hold far more, and no heading among the rest."""
WIDEST_MEAN_LETTER = 0.66
"""In font sizes. A line that is wider per character holds a gap, and is cut into words."""
COLUMN_GAP = 1.3
"""In font sizes. Words further apart belong to different lines."""
LONGEST_NUMBERED = 100
SAME_SIZE = 0.1

_LINE = re.compile(r"\S(?:[^\r\n\ufffe\x02]*\S)?")
_WORD = re.compile(r"\S+")
_EDGE_NUMBER = re.compile(r"^\d{1,3} +[^\W\d]|[^\W\d] +\d{1,3}$")
_FIGURES = re.compile(r"\d[,.]\d{2,3}\)? \(?\d+[,.]\d")  # a table's row, not worth cutting up
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class Line(NamedTuple):
    """A run of text, in points from the top left corner of the page as it is shown."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    size: float
    upright: bool = True


@dataclass(frozen=True)
class Layout:
    width: float
    height: float
    lines: tuple[Line, ...]


_EMPTY = Layout(1, 1, ())


@dataclass(frozen=True)
class Bookmark:
    title: str
    page: int
    level: int


class Structure:
    """Reads each page of an open document at most once, when asked. Pages count from 1."""

    def __init__(self, document: Any, skipped: Collection[int] = ()) -> None:
        self._document = document
        self._layouts = dict.fromkeys(skipped, _EMPTY)
        self.page_count: int = len(document)

    @property
    def pages_read(self) -> list[int]:
        return sorted(self._layouts)

    def layout(self, page: int) -> Layout:
        """Empty for a page that is damaged or does not exist."""
        if not 1 <= page <= self.page_count:
            return _EMPTY
        if page not in self._layouts:
            try:
                self._layouts[page] = self._read(page)
            except (pypdfium2.PdfiumError, UnreadableFileError):
                self._layouts[page] = _EMPTY
        return self._layouts[page]

    def label(self, page: int) -> str:
        try:
            return str(self._document.get_page_label(page - 1))
        except UnicodeError:
            return ""

    def bookmarks(self) -> list[Bookmark]:
        found = []
        for item in islice(self._document.get_toc(), MAX_BOOKMARKS):
            target = item.get_dest()
            index = target.get_index() if target else None
            if index is not None and index < self.page_count:
                try:
                    found.append(Bookmark(item.get_title(), index + 1, item.level))
                except UnicodeError:
                    continue
        return found

    def _read(self, number: int) -> Layout:
        with open_page(self._document, number) as page, closing(page.get_textpage()) as text:
            glyphs = _Glyphs(page, text)
            return Layout(glyphs.width, glyphs.height, tuple(islice(glyphs.lines(), MAX_LINES)))


class _Glyphs:
    """Measures lines by their first and last character, as each call to PDFium is dear."""

    def __init__(self, page: Any, text_page: Any) -> None:
        self._handle = text_page.raw
        self._box: tuple[float, float, float, float] = page.get_bbox()
        self._quarter_turns: int = page.get_rotation() // 90
        self.width, self.height = (max(side, 1.0) for side in page.get_size())
        self._matrix = pdfium.FS_MATRIX()
        self._edges = [ctypes.c_double() for _ in range(4)]
        # PDFium counts in UTF-16 units, so a character beyond them must fill two places.
        self._text = _ASTRAL.sub("  ", text_page.get_text_range(errors="replace"))
        self._skips_characters = len(self._text) != text_page.count_chars()

    def lines(self) -> Iterator[Line]:
        for match in _LINE.finditer(self._text):
            for line in self._split(*match.span()):
                if line.right > 0 and line.left < self.width and 0 < line.bottom <= self.height:
                    yield line

    def _split(self, start: int, end: int) -> list[Line]:
        whole, one_row = self._measure(start, end)
        length = whole.right - whole.left if whole.upright else whole.bottom - whole.top
        has_gap = length > WIDEST_MEAN_LETTER * whole.size * len(whole.text)
        # A page number is often set close to a title, in a size of its own.
        has_number = _EDGE_NUMBER.search(whole.text) and len(whole.text) < LONGEST_NUMBERED
        if " " not in whole.text or (one_row and not has_gap and not has_number):
            return [whole]
        if one_row and _FIGURES.search(whole.text):
            return [whole]
        runs: list[Line] = []
        for match in _WORD.finditer(self._text, start, end):
            word, _ = self._measure(*match.span())
            if runs and _continues(runs[-1], word):
                runs[-1] = join(runs[-1], word)
            else:
                runs.append(word)
        return runs

    def _measure(self, start: int, end: int) -> tuple[Line, bool]:
        first, last = start, end - 1
        if self._skips_characters:
            first = pdfium.FPDFText_GetCharIndexFromTextIndex(self._handle, first)
            last = pdfium.FPDFText_GetCharIndexFromTextIndex(self._handle, last)
        matrix = self._matrix
        pdfium.FPDFText_GetMatrix(self._handle, first, matrix)
        size = abs(pdfium.FPDFText_GetFontSize(self._handle, first))
        size *= math.hypot(matrix.c, matrix.d)
        upright = (abs(matrix.a) >= abs(matrix.b)) == (self._quarter_turns % 2 == 0)
        left, top, right, bottom = self._shown_box(first)
        left2, top2, right2, bottom2 = self._shown_box(last)
        if size < bottom - top and upright:  # Type 3 fonts state no useful size
            size = bottom - top
        one_row = (abs(bottom - bottom2) if upright else abs(left - left2)) < 0.7 * size
        box = min(left, left2), min(top, top2), max(right, right2), max(bottom, bottom2)
        return Line(self._text[start:end], *box, size, upright), one_row

    def _shown_box(self, index: int) -> tuple[float, float, float, float]:
        left, right, bottom, top = self._edges
        pdfium.FPDFText_GetCharBox(self._handle, index, left, right, bottom, top)
        x0, y0, x1, y1 = self._box
        match self._quarter_turns:
            case 1:
                return bottom.value - y0, left.value - x0, top.value - y0, right.value - x0
            case 2:
                return x1 - right.value, bottom.value - y0, x1 - left.value, top.value - y0
            case 3:
                return y1 - top.value, x1 - right.value, y1 - bottom.value, x1 - left.value
        return left.value - x0, y1 - top.value, right.value - x0, y1 - bottom.value


def join(line: Line, other: Line) -> Line:
    """Both as one line, in the larger size."""
    return Line(
        f"{line.text} {other.text}",
        min(line.left, other.left),
        min(line.top, other.top),
        max(line.right, other.right),
        max(line.bottom, other.bottom),
        max(line.size, other.size),
        line.upright,
    )


def _continues(line: Line, word: Line) -> bool:
    size = min(line.size, word.size)
    if line.upright != word.upright:
        return False
    if not line.upright:
        gap = max(word.top - line.bottom, line.top - word.bottom)
        return gap < COLUMN_GAP * size and abs(line.left - word.left) < size
    resized = abs(line.size - word.size) > SAME_SIZE * size
    if resized and (line.text.isdigit() or word.text.isdigit()):
        return False
    same_row = word.top < line.bottom + 0.2 * size and word.bottom > line.top
    return same_row and -size < word.left - line.right < COLUMN_GAP * size
