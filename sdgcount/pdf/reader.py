"""PDF pages to the text that a reader sees, with PDFium."""

from dataclasses import replace

from sdgcount.pdf import unread_guess
from sdgcount.pdf.assembling import assemble
from sdgcount.pdf.page_layers import PageLayers
from sdgcount.pdf.records import PICTURED, Depth, Page


def read_page(layers: PageLayers, number: int, depth: Depth) -> Page:
    """All but OCR, which is `recovery.Recovery`."""
    if depth is Depth.LAYER:
        layer = layers[number]
        page = assemble(number, layer, layers.running_lines(number, layer.margins))
        if not page.lacks and unread_guess.may_hide_text(layers, number, page.text):
            page = replace(page, lacks=PICTURED)
    else:
        from sdgcount.pdf.pixels.looking import look_at_page  # loads OpenCV

        page = look_at_page(layers, number)
    layers.pages.close_up_to(number)
    return page
