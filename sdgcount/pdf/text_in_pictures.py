"""Text that a page shows in pictures or as outlines, and whether it is worth an OCR pass."""

import pypdfium2 as pdfium

from sdgcount.pdf import native
from sdgcount.pdf.layer import read_layer
from sdgcount.pdf.objects import PageObjects
from sdgcount.pdf.opening import open_page
from sdgcount.pdf.page_layers import PageLayer
from sdgcount.pdf.picture import Picture, render, shows_words
from sdgcount.pdf.records import Box

_LOOK_DPI = 110
_SOME_PICTURES = 0.01  # share of the page
_SOME_OUTLINES = 300  # segments: about three words
# Logos, signs in photographs and the labels of a small chart stay below these.
_ALWAYS_WORDS = 15
_SHARE_OF_LAYER = 0.15
_FEW_WORDS = 8
_BARE_PAGE_WORDS = 1.5
_LOGO_MARGIN = 0.08  # share of the page at its top and bottom


def shows_missing_text(
    document: pdfium.PdfDocument, number: int, sheet: PageLayer, captions: list[Box], text: str
) -> bool:
    if sheet.picture_share < _SOME_PICTURES and sheet.outline_segments < _SOME_OUTLINES:
        return False
    with open_page(document, number) as page:
        if text and PageObjects(page).is_recognised_scan():
            return False
        picture, known = render_without_text(page, _LOOK_DPI)
    if not text:
        return shows_words(picture, known + captions, _BARE_PAGE_WORDS)
    left, bottom, right, top = sheet.box
    depth = _LOGO_MARGIN * (top - bottom)
    margins = [(left, bottom, right, bottom + depth), (left, top - depth, right, top)]
    fewest = min(_ALWAYS_WORDS, max(_FEW_WORDS, _SHARE_OF_LAYER * len(text.split())))
    return shows_words(picture, known + captions + margins, fewest)


def render_without_text(page: pdfium.PdfPage, dpi: float) -> tuple[Picture, list[Box]]:
    """The page's pictures and paths, and the places that its text layer accounts for."""
    contents = PageObjects(page)
    hidden = read_layer(page, contents, []).hidden_objects
    known = []
    for handle, box in contents.text_places.items():
        native.set_active(handle, False)
        if handle not in hidden:
            known.append(box)
    return render(page, dpi), known
