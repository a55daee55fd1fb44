"""Which glyphs no reader sees.

A page's objects show what is cut off or has no ink. They only raise a doubt about text that may be
covered, masked, lost in its ground or switched off: that is hidden if the page looks the same
without it.
"""

from collections.abc import Iterator
from itertools import compress

import numpy as np
import pypdfium2.raw as raw

from sdgcount.pdf import boxes
from sdgcount.pdf.content import native
from sdgcount.pdf.content.glyphs import Glyphs, TextPage
from sdgcount.pdf.content.native import Array
from sdgcount.pdf.content.objects import PageObjects, is_paper, switched_off
from sdgcount.pdf.content.rendering import Pixels, point_of, render
from sdgcount.pdf.records import Box

_SMALLEST_TYPE = 0.9  # points; less is a speck at any zoom
_DPI, _FINE_DPI = 100, 200
_FAINTEST = 4  # grey levels
_SAME_COLOUR = 6
_MID_GREY = 128
_ALIKE = 0.45  # correlation: real pictures of a text have over 0.55, other covers under 0.35
_DRAWING = 100  # segments: from here on, a path leaves most of its box bare
_COVERS = 0.45  # share of the text's thickness
_THINNEST_COVER = 3  # points
_AT_ONCE = 1 << 20  # pairs of a text and a shape
_SCAN = 0.7  # share of the page
_WORD_GAP = 0.2  # font sizes
_OUTLINE_ONLY = raw.FPDF_TEXTRENDERMODE_STROKE
_CLIP_ONLY, _NO_INK = raw.FPDF_TEXTRENDERMODE_CLIP, raw.FPDF_TEXTRENDERMODE_INVISIBLE


class Visibility:
    def __init__(self, contents: PageObjects) -> None:
        self._page, self._contents = contents.page, contents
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
        colours = contents.text_colours
        is_filled = modes == raw.FPDF_TEXTRENDERMODE_FILL
        unseen = (modes == _NO_INK) | (is_filled & (colours[:, 3] == 0))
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
        covered, is_lost = _obscured(contents, colours)
        if (covered & has_ink).all() and contents.picture_share > _SCAN:
            # Some programs put the recognised text under the scan.
            self.is_recognised_scan = is_paper(
                max(contents.pictures, key=contents.rank.__getitem__)
            )
        if not self.is_recognised_scan:
            gone = {*compress(texts, covered.tolist()), *self._switched_off()}
            faint = {
                *compress(texts, (is_lost | (modes == _OUTLINE_ONLY)).tolist()),
                *filter(native.has_transparency, texts),
                *contents.shaped_texts,
            }
            no_ink = set(compress(texts, (~has_ink).tolist()))
            self._doubted = list(filter(None, (gone - no_ink, faint - gone - no_ink)))

    def _switched_off(self) -> Iterator[int]:
        """PDFium does not tell which layers and forms are off, so one text of each is drawn."""
        contents = self._contents
        sets = [group.texts for group in contents.groups[1:] if group.texts]
        sets += [texts for mark, texts in contents.marked.items() if native.is_layer_mark(mark)]
        if not sets:
            return
        places = dict(zip(contents.texts, contents.text_places.tolist(), strict=True))
        with switched_off(contents.texts + contents.paints):
            for texts in sets:
                sample = max(texts, key=lambda text: boxes.area(places[text]))
                left, bottom, right, top = places[sample]
                side = 2 * min(right - left, top - bottom)
                native.set_active(sample, True)
                part = left, bottom, min(right, left + side), min(top, bottom + side)
                pixels = render(self._page, _DPI, part, ground=200).pixels
                native.set_active(sample, False)
                if pixels.min() == pixels.max():
                    yield from texts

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
                hidden[doubted] = self._leave_no_mark(text_page, glyphs.only(doubted), texts)
        return hidden

    def _leave_no_mark(self, text_page: TextPage, glyphs: Glyphs, texts: set[int]) -> Array:
        """Judged a word at a time, as a single glyph may be too thin to tell."""
        ink = text_page.ink_boxes(glyphs.index.tolist())
        part = (*(ink[:, :2].min(axis=0) - 1).tolist(), *(ink[:, 2:].max(axis=0) + 1).tolist())
        shown = render(self._page, _DPI, part)
        # Of two printings in one place, PDFium's text has only the first.
        reprints = set(self._contents.texts).difference(glyphs.styles.handle)
        with switched_off(list(texts | reprints)):
            without = render(self._page, _DPI, part)
        changed = abs(shown.pixels.astype(np.int16) - without.pixels) > _FAINTEST
        gap = abs(glyphs.start[1:] - glyphs.end[:-1]) / glyphs.styles.size[glyphs.style[1:]]
        firsts = np.append(0, (glyphs.spaced[1:] | (gap > _WORD_GAP)).nonzero()[0] + 1)
        words = np.hstack(
            [np.minimum.reduceat(ink[:, :2], firsts), np.maximum.reduceat(ink[:, 2:], firsts)]
        )
        margin = 0.5 / shown.scale
        places = [boxes.grown(word, margin) for word in words.tolist()]
        windows = [shown.window(place) for place in places]
        unmarked = np.array([not changed[window].any() for window in windows])
        busy = [i for i in unmarked.nonzero()[0].tolist() if _has_marks(without.pixels[windows[i]])]
        if busy:
            owners = np.array(glyphs.styles.handle)[glyphs.style[firsts[busy]]]
            unmarked[busy] = ~self._are_pictured([places[i] for i in busy], owners)
        return np.repeat(unmarked, np.diff(firsts, append=len(glyphs)))

    def _are_pictured(self, words: list[Box], owners: Array) -> Array:
        """Whether what covers words shows them, as where transparency was flattened for print.

        The words of one text object are judged together, since some may be crossed by a drawing.
        """
        contents, part = self._contents, boxes.union(words)
        with switched_off(contents.texts):
            pictured = render(self._page, _FINE_DPI, part)
        with switched_off([*contents.paints, *set(contents.texts).difference(owners.tolist())]):
            alone = render(self._page, _FINE_DPI, part, ground=_MID_GREY)
        windows = map(alone.window, words)
        likeness = [_likeness(pictured.pixels[own], alone.pixels[own]) for own in windows]
        text = np.unique(owners, return_inverse=True)[1]
        return np.asarray(np.bincount(text, likeness) / np.bincount(text) > _ALIKE)[text]


def _has_marks(pixels: Pixels) -> bool:
    return bool(pixels.size and np.ptp(pixels) > _FAINTEST)


def _likeness(*pictures: Pixels) -> float:
    """A correlation within the rows, as any two words on one baseline have ink in the same rows."""
    one, other = (pixels - pixels.mean(axis=1, keepdims=True) for pixels in pictures)
    return float(np.vdot(one, other) / (np.linalg.norm(one) * np.linalg.norm(other) or 1))


def _obscured(contents: PageObjects, colours: Array) -> tuple[Array, Array]:
    """Whether something is painted over each text, and whether what is under it has its colour."""
    texts, places = contents.text_places, contents.paint_places
    grounds, ground_rank = np.full((len(texts), 3), 255), np.full(len(texts), -1)
    covered = np.zeros(len(texts), np.bool_)
    thickness = _COVERS * (texts[:, 2:] - texts[:, :2]).min(axis=1)
    large = np.flatnonzero((places[:, 2:] - places[:, :2]).min(axis=1) > _THINNEST_COVER)
    step = _AT_ONCE // len(texts) + 1
    for some in (large[since : since + step] for since in range(0, len(large), step)):
        meets = _meet(texts, places[some], thickness)
        columns = np.flatnonzero(meets.any(axis=0))
        paths = [contents.paints[paint] for paint in some[columns].tolist()]
        # The count is negative for a picture or a gradient, and 2 for a bar that is a thick line.
        segments = np.fromiter(map(native.count_segments, paths), int)
        paints = (segments <= 2) | np.fromiter(map(native.is_filled, paths), np.bool_)
        if not paints.any():
            continue
        columns, segments = columns[paints], segments[paints]
        handles, meets = list(compress(paths, paints)), meets[:, columns]
        fills = native.fill_colours(handles)
        is_solid = (fills[:, 3] == 255) & (segments < _DRAWING)
        rank = np.array([contents.rank[handle] for handle in handles])
        is_over = rank > np.array([contents.rank[text] for text in contents.texts])[:, None]
        over = meets & is_over & is_solid
        for i in np.flatnonzero(over.any(axis=0)).tolist():
            window = contents.group_of(int(some[columns[i]])).window_of(handles[i]).box
            covered |= over[:, i] & _meet(texts, np.array([window]), thickness)[:, 0]
        under = np.where(meets & ~is_over, rank, -1)
        fills[segments < 0] = 255  # white text may be lost in a picture, as many are mostly white
        on_top = under.max(axis=1) > ground_rank
        grounds[on_top] = fills[under.argmax(axis=1)[on_top], :3]
        ground_rank = np.maximum(ground_rank, under.max(axis=1))
    is_lost = abs(colours[:, :3] - grounds).max(axis=1) <= _SAME_COLOUR
    return covered, is_lost


def _meet(texts: Array, shapes: Array, thickness: Array) -> Array:
    """For each text and each shape, whether they share more than `thickness` both ways."""
    own, needed = texts[:, :, None], thickness[:, None]
    left, bottom, right, top = shapes.T
    wide = np.minimum(own[:, 2], right) - np.maximum(own[:, 0], left) > needed
    return np.asarray(wide & (np.minimum(own[:, 3], top) - np.maximum(own[:, 1], bottom) > needed))
