"""What a PDF says about its own structure: bookmarks, page labels and where its lines stand."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import pypdfium2

from sdgcount.errors import UnreadableFileError
from sdgcount.pdf.content.glyphs import open_text
from sdgcount.pdf.content.objects import PageObjects
from sdgcount.pdf.layout import lines
from sdgcount.pdf.layout.joining import find_lines
from sdgcount.pdf.opening import open_page
from sdgcount.pdf.records import Box

MAX_BOOKMARKS = 5000
MAX_LINES = 1500
"""Of one page. Maps and clipped tables hold far more, and no heading among the rest."""
_CAPITAL = 0.72  # font sizes
_HALVES = re.compile("[\ud800-\udfff]")


class ShownLine(NamedTuple):
    """A line in points from the top left corner of the page as it is shown."""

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
    lines: tuple[ShownLine, ...]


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
        with open_page(self._document, number) as page:
            with open_text(PageObjects(page)) as text_page:
                glyphs = text_page.glyphs()
            width, height = (max(side, 1.0) for side in page.get_size())
            box, rotation = page.get_bbox(), page.get_rotation()
        found = find_lines(glyphs, lambda *_: False)[:MAX_LINES]
        shown = (_as_shown(line, box, rotation) for line in found)
        on_page = (x for x in shown if x.right > 0 and x.left < width and 0 < x.bottom <= height)
        return Layout(width, height, tuple(on_page))


def _as_shown(line: lines.Line, page: Box, rotation: int) -> ShownLine:
    """From the baseline to the height of a capital."""
    left, bottom, right, top = line.box_between(line.base, line.base + _CAPITAL * line.size)
    x0, y0, x1, y1 = page
    match rotation:
        case 0:
            edges = left - x0, y1 - top, right - x0, y1 - bottom
        case 90:
            edges = bottom - y0, left - x0, top - y0, right - x0
        case 180:
            edges = x1 - right, bottom - y0, x1 - left, top - y0
        case _:
            edges = y1 - top, x1 - right, y1 - bottom, x1 - left
    text = line.text if line.text.isascii() else _HALVES.sub(" ", line.text)
    return ShownLine(text, *edges, line.size, round((line.angle - rotation) / 90) % 2 == 0)


def join(line: ShownLine, other: ShownLine) -> ShownLine:
    """Both as one line, in the larger size."""
    return ShownLine(
        f"{line.text} {other.text}",
        min(line.left, other.left),
        min(line.top, other.top),
        max(line.right, other.right),
        max(line.bottom, other.bottom),
        max(line.size, other.size),
        line.upright,
    )
