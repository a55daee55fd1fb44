"""Fonts whose glyphs come out as the wrong characters, for want of a map or by a wrong one."""

import ctypes
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import pypdfium2.raw as raw

from sdgcount.pdf import native
from sdgcount.pdf.glyphs import Glyphs, TextPage
from sdgcount.pdf.native import Array
from sdgcount.text.garbled import is_garbled, may_be_garbled, reads_as_words

_ENOUGH = 200  # characters of a font
_UNMAPPED_SHARE = 0.25  # fewer are ligatures and bullets
_PROBED = 17  # every so many glyphs are asked whether they have a map
_IDEOGRAPHS = 0x3400, 0x9FFF
_LETTER_WIDTHS = 4
_RUN = 3  # unmapped glyphs; one or two are a bullet or a ligature


class FontName(NamedTuple):
    """The same on every page, unlike PDFium's handle."""

    name: bytes
    size: int
    widths: tuple[float, ...]
    """They tell two encodings of one font file apart."""


Elsewhere = Callable[[FontName], Iterator[str]]
"""What other pages have in a font, the nearest first."""


def name_of(font: int) -> FontName:
    handle = ctypes.cast(font, raw.FPDF_FONT)
    size, width = ctypes.c_size_t(), ctypes.c_float()
    raw.FPDFFont_GetFontData(handle, None, 0, size)
    widths = [raw.FPDFFont_GetGlyphWidth(handle, ord(c), 1, width) and width.value for c in "e1EO"]
    return FontName(native.font_name(font), size.value, tuple(widths))


def texts_by_font(glyphs: Glyphs) -> dict[int, str]:
    """With a space wherever another font intervenes."""
    fonts, text = glyphs.styles.font, glyphs.text
    changes = [i for i in range(len(fonts)) if not i or fonts[i] != fonts[i - 1]]
    edges = [*glyphs.places[np.searchsorted(glyphs.style, changes)].tolist(), len(text)]
    found = defaultdict(list)
    for i, change in enumerate(changes):
        found[fonts[change]].append(text[edges[i] : edges[i + 1]].rstrip(" "))
    return {font: " ".join(parts) for font, parts in found.items()}


def find_garbled(
    text_page: TextPage, glyphs: Glyphs, texts: dict[int, str], elsewhere: Elsewhere
) -> tuple[set[int], bool]:
    """The fonts that cannot be trusted, and whether any glyph seems to have no map."""
    garbled = {font for font, text in texts.items() if _has_wrong_map(font, text, elsewhere)}
    firsts = np.searchsorted(glyphs.style, range(len(glyphs.styles.font)))
    probes = np.append(glyphs.index[::_PROBED], glyphs.index[firsts])
    has_unmapped = bool(text_page.unmapped(probes).any())
    is_ideograph = (glyphs.code >= _IDEOGRAPHS[0]) & (glyphs.code <= _IDEOGRAPHS[1])
    if has_unmapped or is_ideograph.any():
        unmapped = text_page.unmapped(glyphs.index)
        fonts = np.array(glyphs.styles.font)[glyphs.style]
        widths = (glyphs.end - glyphs.start) / glyphs.styles.size[glyphs.style]
        for font, text in texts.items():
            own = fonts == font
            # A font without a map may still use the usual codes.
            lacks_map = unmapped[own].mean() > _UNMAPPED_SHARE and not reads_as_words(text)
            # Chinese characters are all as wide. If they vary, they are letters.
            if lacks_map or len(set(widths[own & is_ideograph].round(1))) >= _LETTER_WIDTHS:
                garbled.add(font)
    return garbled, has_unmapped


def _has_wrong_map(font: int, text: str, elsewhere: Elsewhere) -> bool:
    if not may_be_garbled(text):
        return False
    if len(text) < _ENOUGH:
        for more in elsewhere(name_of(font)):
            text += " " + more
            if len(text) >= _ENOUGH:
                break
    return is_garbled(text)


def mark_garbled(text_page: TextPage, glyphs: Glyphs, garbled: set[int]) -> Array:
    """The words to be read from pixels. A stray glyph among sound ones becomes U+FFFD instead."""
    fonts = np.array(glyphs.styles.font)[glyphs.style]
    is_odd = np.isin(fonts, list(garbled))
    unmapped = text_page.unmapped(glyphs.index)
    for font in set(fonts[unmapped & ~is_odd].tolist()):
        own = fonts == font
        if unmapped[own].mean() <= _UNMAPPED_SHARE:
            is_odd |= own & unmapped
    in_run = np.convolve(is_odd, np.ones(_RUN + 1, int))[1 : len(glyphs) + 1] >= _RUN
    word = glyphs.spaced.cumsum()
    is_garbled_word = np.isin(word, word[in_run & is_odd])
    # Short words between garbled ones go with them, and sound glyphs of other fonts do not.
    stretch = np.append(0, is_odd[1:] != is_odd[:-1]).cumsum()
    marked = np.isin(stretch, stretch[is_garbled_word & is_odd]) | (
        is_garbled_word & np.isin(fonts, fonts[is_odd])
    )
    glyphs.code[is_odd & ~marked] = 0xFFFD
    return np.asarray(marked)
