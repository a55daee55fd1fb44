"""Whether a page may show text that its layer lacks, judged without rendering it."""

import ctypes

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from sdgcount.pdf import boxes
from sdgcount.pdf.content.objects import is_paper
from sdgcount.pdf.page_layers import PageLayers
from sdgcount.pdf.records import Box

_SEGMENTS_PER_CHARACTER = 18  # of text drawn as outlines
_OUTLINED_CHARACTERS = 150
_FULL_PAGE = 1200  # characters: beside more, outlines are mostly artwork
_SCAN, _FIGURE = 0.15, 0.05  # shares of the page
_PHOTOGRAPH = 0.2  # bytes to the pixel, from which a JPEG is not worth decoding
_JPEG = {"DCTDecode", "JPXDecode"}
_WORDS = 14
_CONTRAST = 64  # grey levels
_PAPER = 0.5  # share of pixels in the ground's tone
_STROKES_PER_WORD = 9
_LETTER_HEIGHT = 2.5, 24  # points


def may_hide_text(layers: PageLayers, number: int, text: str) -> bool:
    """A picture with rows of words or, beside little text, many outlines or pictured paper."""
    layer = layers[number]
    is_full = len(text) > _FULL_PAGE
    outlined = layer.outline_segments / _SEGMENTS_PER_CHARACTER
    if not is_full and outlined > max(_OUTLINED_CHARACTERS, len(text)):
        return True
    if layer.picture_share < _FIGURE:
        return False
    page_area = boxes.area(layer.box)
    # A picture under the page's text is its background, or a scan already recognised.
    most_over = 0 if is_full else len(layer.lines) / (2 if text else 1)
    with layers.pages(number) as objects:
        bare = {
            picture: box
            for picture, box in objects.pictures.items()
            if sum(boxes.holds_centre(box, line.box) for line in layer.lines) <= most_over
        }
        shares = {picture: boxes.area(box) / page_area for picture, box in bare.items()}
        may_be_scan = not is_full and sum(shares.values()) >= _SCAN
        if may_be_scan and sum(shares[picture] for picture in bare if is_paper(picture)) >= _SCAN:
            return True
        figures = (picture for picture in bare if shares[picture] >= _FIGURE)
        return sum(_words_in(objects.page, picture, bare[picture]) for picture in figures) >= _WORDS


def _words_in(page: pdfium.PdfPage, handle: int, box: Box) -> float:
    """Text shows as bands of rows that cross many strokes."""
    picture = pdfium.PdfImage(ctypes.cast(handle, raw.FPDF_PAGEOBJECT), page)
    width, height = picture.get_px_size()
    stored = raw.FPDFImageObj_GetImageDataRaw(picture, None, 0)
    if stored > _PHOTOGRAPH * width * height and _JPEG.intersection(picture.get_filters()):
        return 0
    try:
        pixels = np.atleast_3d(picture.get_bitmap().to_numpy())[..., 0]
    except pdfium.PdfiumError:  # as for a picture that no viewer shows
        return 0
    sample = pixels[::7, ::7].astype(int)
    ground = int(np.median(sample))
    if np.mean(abs(sample - ground) < _CONTRAST / 4) < _PAPER:
        return 0
    ink = abs(pixels.astype(np.int16) - ground) > _CONTRAST
    strokes = np.count_nonzero(ink[:, 1:] > ink[:, :-1], axis=1)
    is_busy = strokes > _STROKES_PER_WORD
    bands = np.flatnonzero(np.diff(is_busy, prepend=False, append=False)).reshape(-1, 2)
    lowest, highest = np.multiply(_LETTER_HEIGHT, height / (box[3] - box[1]))
    lines = (strokes[a:b].max() for a, b in bands if lowest < b - a < highest)
    return float(sum(lines) / _STROKES_PER_WORD)
