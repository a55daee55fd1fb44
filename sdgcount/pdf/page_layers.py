"""The text layers of a document's pages, each read once and only when needed."""

from collections.abc import Callable, Collection
from functools import partial

import pypdfium2 as pdfium

from sdgcount.errors import UnreadableFileError
from sdgcount.pdf.content.fonts import FontJudge
from sdgcount.pdf.layer import Layer, read_layer
from sdgcount.pdf.layout import running
from sdgcount.pdf.layout.running import Marginal, Margins
from sdgcount.pdf.open_pages import OpenPages
from sdgcount.pdf.records import Box, Depth


class PageLayers:
    def __init__(
        self, document: pdfium.PdfDocument, avoided: Collection[int], depth: Depth
    ) -> None:
        """`avoided` are pages that stopped an earlier attempt, so no neighbour consults them."""
        self.document = document
        self.avoided = avoided
        self.pages = OpenPages(document)
        self._count = len(document)
        self._read: dict[int, Layer] = {}
        self._judge = FontJudge(thorough=depth is not Depth.LAYER)

    def __getitem__(self, number: int) -> Layer:
        if number not in self._read:
            self._read.pop(number - 3 * running.REACH, None)
            self._read[number] = self.without(number, [])
        return self._read[number]

    def without(self, number: int, blanked: list[Box]) -> Layer:
        """A page's layer but for what lies in some boxes."""
        with self.pages(number) as contents:
            return read_layer(contents, blanked, self._judge)

    def _around(self, number: int, reach: int) -> list[int]:
        nearby = range(max(1, number - reach), min(self._count, number + reach) + 1)
        return [other for other in nearby if other != number and other not in self.avoided]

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
        # The order changes only the cost: pages already read come first, then those to come.
        offsets = sorted(
            (other - number for other in self._around(number, running.REACH)),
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
