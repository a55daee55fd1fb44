"""Fonts whose glyphs come out as the wrong characters, for want of a map or by a wrong one."""

import ctypes
import string
from collections import defaultdict
from typing import NamedTuple

import numpy as np
import pypdfium2.raw as raw

from sdgcount.pdf.content import native
from sdgcount.pdf.content.glyphs import Glyphs, TextPage
from sdgcount.pdf.content.native import Array
from sdgcount.pdf.content.outlines import look_of
from sdgcount.text import garbled as signs

_UNMAPPED_SHARE = 0.25  # fewer are ligatures and bullets
_LAST_PLAIN = ord("z")
_PROBED = 50  # glyphs of a page
_SHORT = 40  # characters, which may pass for language by chance
_RUN = 3  # unmapped glyphs; one or two are a bullet or a ligature


class FontName(NamedTuple):
    """The same on every page, unlike PDFium's handle."""

    name: bytes
    size: int
    widths: tuple[float, ...]
    """They tell two encodings of one font file apart."""


def name_of(font: int) -> FontName:
    handle = ctypes.cast(font, raw.FPDF_FONT)
    size, width = ctypes.c_size_t(), ctypes.c_float()
    raw.FPDFFont_GetFontData(handle, None, 0, size)
    widths = [raw.FPDFFont_GetGlyphWidth(handle, ord(c), 1, width) and width.value for c in "e1EO"]
    return FontName(native.font_name(font), size.value, tuple(widths))


class FontJudge:
    """For one document. Only what a page has in a font decides, so no page affects another."""

    def __init__(self, thorough: bool) -> None:
        """If `thorough`, fonts whose text is plainly language are checked too, for their digits."""
        self.thorough = thorough
        self._looks: dict[FontName, dict[str, str]] = defaultdict(dict)

    def find_garbled(self, text_page: TextPage, glyphs: Glyphs) -> tuple[set[int], bool]:
        """The fonts that cannot be trusted, and whether any glyph seems to have no map."""
        texts, firsts = _texts_by_font(glyphs)
        garbled = {font for font, text in texts.items() if self._has_wrong_map(font, text)}
        # A glyph without a map gives its own code, which is seldom that of a plain character.
        probes = np.append(glyphs.index[glyphs.code > _LAST_PLAIN][:_PROBED], glyphs.index[firsts])
        has_unmapped = bool(text_page.unmapped(probes).any())
        if has_unmapped:
            unmapped = text_page.unmapped(glyphs.index)
            fonts = np.array(glyphs.styles.font)[glyphs.style]
            for font, text in texts.items():
                # A font without a map may still use the usual codes.
                if unmapped[fonts == font].mean() > _UNMAPPED_SHARE and not signs.reads_as_words(
                    text
                ):
                    garbled.add(font)
        return garbled, has_unmapped

    def _has_wrong_map(self, font: int, text: str) -> bool:
        is_doubtful = signs.may_be_garbled(text)
        if not (is_doubtful or self.thorough):
            return False
        # No word vouches for a digit. Where there are none, other characters may stand for them.
        chars = [digit for digit in string.digits if digit in text]
        if is_doubtful or not chars or len(text) < _SHORT:
            chars = signs.unvouched(text)
        known, handle = self._looks[name_of(font)], ctypes.cast(font, raw.FPDF_FONT)
        known |= {char: look_of(handle, char) for char in chars if char not in known}
        looks = {char: known[char] for char in chars}
        is_no_language = is_doubtful and signs.is_garbled(text) and not signs.looks_right(looks)
        return is_no_language or signs.looks_otherwise(text, looks)


def _texts_by_font(glyphs: Glyphs) -> tuple[dict[int, str], list[int]]:
    """With a space wherever another font intervenes. Also each font's first glyph."""
    fonts, text = glyphs.styles.font, glyphs.text
    changes = [i for i in range(len(fonts)) if not i or fonts[i] != fonts[i - 1]]
    starts = np.searchsorted(glyphs.style, changes).tolist()
    edges = [*glyphs.places[starts].tolist(), len(text)]
    found = defaultdict(list)
    firsts: dict[int, int] = {}
    for i, change in enumerate(changes):
        found[fonts[change]].append(text[edges[i] : edges[i + 1]].rstrip(" "))
        firsts.setdefault(fonts[change], starts[i])
    return {font: " ".join(parts) for font, parts in found.items()}, list(firsts.values())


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
