"""Reading a generated page, and pages with running lines."""

from collections import Counter

import pypdfium2

from sdgcount.pdf.page_layers import PageLayers
from sdgcount.pdf.pixels.recovery import Recovery
from sdgcount.pdf.reader import read_page
from sdgcount.pdf.records import Depth
from sdgcount.text.tokens import tokenise
from tests.support.pdfs import (
    filler,
    write,
)

PROSE = [
    "Clean water and sanitation reached every village this year.",
    "The climate plan protects the health of our workers.",
    "Water is scarce, so we reuse water in production.",
]
TERMS = {"water": 3, "climate": 1, "health": 1, "sanitation": 1}


def read(data, numbers=(1,), depth=Depth.OCR):
    with pypdfium2.PdfDocument(data) as document:
        layers = PageLayers(document, (), depth)
        pages = [read_page(layers, number, depth) for number in numbers]
        if depth is not Depth.OCR:
            return pages
        recovery = Recovery(layers)
        return [recovery.recover(page) if page.awaits_ocr else page for page in pages]


def words(page):
    return Counter(tokenise([page.text.encode()]).words())


def terms(page):
    return {term: words(page)[term] for term in TERMS}


def prose(canvas):
    write(canvas, PROSE, size=12)


def report(*extras, pages=8, body_top=700):
    """Pages of plain body text, on each of which every extra draws, given the page's number."""

    def page(number):
        def draw(canvas):
            write(canvas, filler(number, 20), y=body_top)
            for extra in extras:
                extra(canvas, number)

        return draw

    return [page(number) for number in range(1, pages + 1)]


def header(canvas, number):
    write(canvas, "Clean Water Berhad | Sustainable growth", y=805, size=8)
