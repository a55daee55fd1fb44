"""The text layers of a document's pages, each read once and only when needed."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

import pypdfium2 as pdfium

from sdgcount.errors import UnreadableFileError
from sdgcount.pdf import running
from sdgcount.pdf.layer import read_layer
from sdgcount.pdf.objects import PageObjects
from sdgcount.pdf.opening import open_page
from sdgcount.pdf.records import Box, Line
from sdgcount.pdf.running import Marginal, Margins

_BODY_PICTURE = 0.1  # share of a page from which pictures are its body


@dataclass(frozen=True)
class PageLayer:
    box: Box
    lines: list[Line]
    hidden_words: int
    margins: Margins
    picture_share: float
    outline_segments: int


def read_sheet(page: pdfium.PdfPage, blanked: list[Box]) -> PageLayer:
    contents = PageObjects(page)
    layer = read_layer(page, contents, blanked)
    share = contents.picture_share
    margins = running.find_margins(layer.lines, contents.box, share > _BODY_PICTURE)
    return PageLayer(
        contents.box, layer.lines, layer.hidden_words, margins, share, contents.outline_segments
    )


class PageLayers:
    def __init__(self, document: pdfium.PdfDocument, avoided: Collection[int]) -> None:
        """`avoided` are pages that stopped an earlier attempt, so no neighbour consults them."""
        self.document = document
        self._avoided = avoided
        self._count = len(document)
        self._read: dict[int, PageLayer] = {}

    def __getitem__(self, number: int) -> PageLayer:
        if number not in self._read:
            self._read.pop(number - 3 * running.REACH, None)
            with open_page(self.document, number) as page:
                self._read[number] = read_sheet(page, [])
        return self._read[number]

    def texts(self, number: int) -> list[str]:
        """The lines of a page's layer. None for a page that is damaged or does not exist."""
        try:
            return [line.text for line in self[number].lines] if number > 0 else []
        except UnreadableFileError:
            return []

    def running_lines(
        self,
        number: int,
        margins: Margins,
        row_on: Callable[[int, Marginal], set[str]] | None = None,
    ) -> list[Marginal]:
        """The lines of `margins` that nearby pages repeat, as `row_on` or their layers tell."""
        nearby = range(max(1, number - running.REACH), min(self._count, number + running.REACH) + 1)
        # The order changes only the cost: pages already read come first, then those to come.
        offsets = sorted(
            (other - number for other in nearby if other != number and other not in self._avoided),
            key=lambda offset: (number + offset not in self._read, abs(offset), -offset),
        )

        def agrees(line: Marginal, own_row: set[str], offset: int) -> bool:
            try:
                other_row = (row_on or self._row_on)(number + offset, line)
            except UnreadableFileError:  # a damaged neighbour is no fault of this page
                return False
            return running.says_the_same(line, own_row, other_row, offset)

        return [
            line
            for line in margins.lines
            if running.is_running(line, offsets, partial(agrees, line, margins.row(line)))
        ]

    def _row_on(self, number: int, line: Marginal) -> set[str]:
        margins = self[number].margins
        return margins.row(line) if margins.has_body else set()
