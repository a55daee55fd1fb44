"""Which glyphs no reader sees.

A page's objects show what is cut off or has no ink. They only raise a doubt about text that may be
covered, masked, lost in its ground or switched off: that is hidden if the page looks the same
without it.
"""

from itertools import compress

import numpy as np
import pypdfium2.raw as raw

from sdgcount.pdf import boxes
from sdgcount.pdf.content import covers, native, traces
from sdgcount.pdf.content.glyphs import Glyphs, TextPage
from sdgcount.pdf.content.native import Array
from sdgcount.pdf.content.objects import PageObjects, is_paper
from sdgcount.pdf.content.rendering import point_of
from sdgcount.pdf.records import Box

_SMALLEST_TYPE = 0.9  # points; less is a speck at any zoom
_SCAN = 0.7  # share of the page
_OUTLINE_ONLY = raw.FPDF_TEXTRENDERMODE_STROKE
_CLIP_ONLY, _NO_INK = raw.FPDF_TEXTRENDERMODE_CLIP, raw.FPDF_TEXTRENDERMODE_INVISIBLE


class Visibility:
    def __init__(self, contents: PageObjects, thorough: bool) -> None:
        """If `thorough`, the ground of text on pictures and drawings is rendered."""
        self._contents, self._thorough = contents, thorough
        self._inkless: set[int] = set()
        self._doubted: list[set[int]] = []
        """Each set is judged on its own, as text that shows may lie over text that is covered."""
        self.is_recognised_scan = False
        """Whether the text stands, unseen, for what a picture shows."""
        if contents.texts:
            self._sort_out()

    @property
    def needs_objects(self) -> bool:
        """Whether `hidden` must know each glyph's text object."""
        return bool(self._inkless or self._doubted or self._contents.cut_texts)

    def _sort_out(self) -> None:
        contents, texts = self._contents, self._contents.texts
        modes = np.fromiter(map(native.render_mode, texts), int, len(texts))
        is_filled = modes == raw.FPDF_TEXTRENDERMODE_FILL
        unseen = (modes == _NO_INK) | (is_filled & (contents.text_colours[:, 3] == 0))
        is_clip = modes == _CLIP_ONLY
        places = contents.text_places
        for i in (unseen | is_clip).nonzero()[0].tolist():
            place = tuple(places[i].tolist())
            if is_clip[i]:  # it shows as the shape of what is painted through it
                shows = bool(boxes.overlapping(contents.paint_places, place).any())
            else:  # over a scan or over outlines, it stands for what they show
                shows = boxes.any_overlaps(contents.letter_bearers, place)
            if not shows:
                self._inkless.add(texts[i])
        self.is_recognised_scan = 2 * (unseen.sum() - len(self._inkless)) > len(texts)
        has_ink = ~unseen & ~is_clip
        covered, is_lost, is_on_paint = covers.obscured(contents)
        if (covered & has_ink).all() and contents.picture_share > _SCAN:
            # Some programs put the recognised text under the scan.
            self.is_recognised_scan = is_paper(
                max(contents.pictures, key=contents.rank.__getitem__)
            )
        if not self.is_recognised_scan:
            gone = {*compress(texts, covered.tolist()), *traces.in_unseen_layers(contents)}
            faint = {
                *compress(texts, (is_lost | (modes == _OUTLINE_ONLY)).tolist()),
                *filter(native.has_transparency, texts),
                *contents.shaped_texts,
            }
            no_ink = set(compress(texts, (~has_ink).tolist()))
            blending = set()
            if self._thorough and (unsure := is_on_paint & has_ink & ~is_lost & ~covered).any():
                blending = covers.like_their_ground(contents, unsure) - gone - faint
            self._doubted = list(filter(None, (gone - no_ink, faint - gone - no_ink, blending)))

    def hidden(self, text_page: TextPage, glyphs: Glyphs, blanked: list[Box]) -> Array:
        """Also what lies in the `blanked` boxes."""
        contents, styles = self._contents, glyphs.styles
        hidden = ~boxes.centred_in(glyphs.box, contents.box)
        hidden |= (styles.size < _SMALLEST_TYPE * point_of(contents.box))[glyphs.style]
        for box in blanked:
            hidden |= boxes.centred_in(glyphs.box, box)
        if not self.needs_objects or not len(glyphs):
            return hidden

        def among(handles: set[int]) -> Array:
            return np.array([handle in handles for handle in styles.handle])[glyphs.style]

        hidden |= among(self._inkless)
        if cut := contents.cut_texts:
            windows = [cut.get(handle, contents.box) for handle in styles.handle]
            hidden |= ~boxes.centred_in(glyphs.box, np.array(windows)[glyphs.style].T)
        for texts in self._doubted:
            if (doubted := (among(texts) & ~hidden).nonzero()[0]).size:
                hidden[doubted] = traces.leave_no_mark(
                    contents, text_page, glyphs.only(doubted), texts
                )
        return hidden
