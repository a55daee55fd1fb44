"""Pages that are kept open between their text layer and their pixels, to be parsed once."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import pypdfium2 as pdfium

from sdgcount.pdf.content.annotations import open_with_fields
from sdgcount.pdf.content.objects import PageObjects
from sdgcount.pdf.opening import working_on

_HEAVY = 20_000  # shapes: a few such pages at once could fill the memory


class OpenPages:
    """Closing the document closes what is left."""

    def __init__(self, document: pdfium.PdfDocument) -> None:
        self._document = document
        self._open: dict[int, tuple[PageObjects, ExitStack]] = {}

    @contextmanager
    def __call__(self, number: int) -> Iterator[PageObjects]:
        if number not in self._open:
            stack = ExitStack()
            page = stack.enter_context(open_with_fields(self._document, number))
            self._open[number] = PageObjects(page), stack
        objects = self._open[number][0]
        with working_on(number):
            yield objects
        if len(objects.paints) > _HEAVY:
            self._open.pop(number)[1].close()

    def close_up_to(self, number: int) -> None:
        for done in [held for held in self._open if held <= number]:
            self._open.pop(done)[1].close()
