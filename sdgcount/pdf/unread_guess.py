"""Whether a page may show text that its layer lacks, judged without rendering it."""

import pypdfium2 as pdfium

from sdgcount.pdf import boxes
from sdgcount.pdf.layer import Layer
from sdgcount.pdf.objects import PageObjects, is_paper
from sdgcount.pdf.opening import open_page

_LARGE_PICTURES = 0.15  # share of the page
_SEGMENTS_PER_CHARACTER = 18  # of text drawn as outlines
_OUTLINED_CHARACTERS = 150
_FULL_PAGE = 1200  # characters: a page with more has no room for much in pictures


def may_hide_text(document: pdfium.PdfDocument, number: int, layer: Layer, text: str) -> bool:
    """For runs without OCR: little text, beside many outlines or large paper-like pictures."""
    if len(text) > _FULL_PAGE:
        return False
    if layer.outline_segments / _SEGMENTS_PER_CHARACTER > max(_OUTLINED_CHARACTERS, len(text)):
        return True
    if layer.picture_share < _LARGE_PICTURES:
        return False
    page_area = boxes.area(layer.box)
    with open_page(document, number) as page:
        pictures = PageObjects(page).pictures
        # A picture under the page's text is its background, or a scan already recognised.
        bare = [
            (boxes.area(box), handle)
            for handle, box in pictures.items()
            if not text
            or 2 * sum(boxes.holds_centre(box, line.box) for line in layer.lines)
            <= len(layer.lines)
        ]
        # Decoding is the cost, so stop as soon as the rest cannot make enough.
        possible = sum(area for area, _ in bare)
        for area, handle in sorted(bare, reverse=True):
            if possible < _LARGE_PICTURES * page_area:
                return False
            possible -= 0 if is_paper(handle) else area
    return possible >= _LARGE_PICTURES * page_area
