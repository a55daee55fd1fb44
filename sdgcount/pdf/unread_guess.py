"""Whether a page may show text that its layer lacks, judged without rendering it."""

import ctypes
from collections import Counter

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from sdgcount.pdf import boxes
from sdgcount.pdf.objects import PageObjects
from sdgcount.pdf.opening import open_page
from sdgcount.pdf.page_layers import PageLayer

GARBLED_CHARACTERS = 4  # fewer are stray symbols
_LARGE_PICTURES = 0.15  # share of the page
_SEGMENTS_PER_CHARACTER = 18  # of text drawn as outlines
_OUTLINED_CHARACTERS = 150
_FULL_PAGE = 1200  # characters: a page with more has no room for much in pictures
_PAPER = 0.5  # share of one tone, from which a picture is a document rather than a photograph
_SAMPLES = 5000
_TONES = bytes(min(value + 16, 255) // 32 for value in range(256))


def may_hide_text(document: pdfium.PdfDocument, number: int, sheet: PageLayer, text: str) -> bool:
    """For runs without OCR: little text, beside many outlines or large paper-like pictures."""
    if len(text) > _FULL_PAGE:
        return False
    if sheet.outline_segments / _SEGMENTS_PER_CHARACTER > max(_OUTLINED_CHARACTERS, len(text)):
        return True
    if sheet.picture_share < _LARGE_PICTURES:
        return False
    page_area = boxes.area(sheet.box)
    with open_page(document, number) as page:
        pictures = PageObjects(page).pictures
        # A picture under the page's text is its background, or a scan already recognised.
        bare = [
            (boxes.area(box), handle)
            for handle, box in pictures.items()
            if not text
            or 2 * sum(boxes.holds_centre(box, line.box) for line in sheet.lines)
            <= len(sheet.lines)
        ]
        # Decoding is the cost, so stop as soon as the rest cannot make enough.
        possible = sum(area for area, _ in bare)
        for area, handle in sorted(bare, reverse=True):
            if possible < _LARGE_PICTURES * page_area:
                return False
            possible -= 0 if _is_paper(handle) else area
    return possible >= _LARGE_PICTURES * page_area


def _is_paper(picture: int) -> bool:
    """Mostly, but not wholly, of one tone."""
    handle = raw.FPDFImageObj_GetBitmap(ctypes.cast(picture, raw.FPDF_PAGEOBJECT))
    if not handle:
        return False
    bitmap = pdfium.PdfBitmap.from_raw(handle)
    pixels = memoryview(bitmap.buffer).cast("B")
    step = (len(pixels) // bitmap.n_channels // _SAMPLES | 1) * bitmap.n_channels
    tones = Counter(pixels[::step].tobytes().translate(_TONES))
    return _PAPER <= max(tones.values()) / tones.total() < 1
