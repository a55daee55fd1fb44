"""Whether doubted text leaves a trace, told by rendering the page with and without it."""

from collections.abc import Iterator

import numpy as np

from sdgcount.pdf import boxes
from sdgcount.pdf.content import native
from sdgcount.pdf.content.glyphs import Glyphs, TextPage
from sdgcount.pdf.content.native import Array
from sdgcount.pdf.content.objects import PageObjects, switched_off
from sdgcount.pdf.content.rendering import Pixels, render
from sdgcount.pdf.records import Box

_DPI, _FINE_DPI = 100, 200
_FAINTEST = 4  # grey levels
_MID_GREY = 128
_ALIKE = 0.45  # correlation: real pictures of a text have over 0.55, other covers under 0.35
_WORD_GAP = 0.2  # font sizes


def in_unseen_layers(contents: PageObjects) -> Iterator[int]:
    """PDFium does not tell which layers and forms are off, so one text of each is drawn."""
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
            pixels = render(contents.page, _DPI, part, ground=200).pixels
            native.set_active(sample, False)
            if pixels.min() == pixels.max():
                yield from texts


def leave_no_mark(
    contents: PageObjects, text_page: TextPage, glyphs: Glyphs, texts: set[int]
) -> Array:
    """Judged a word at a time, as a single glyph may be too thin to tell."""
    ink = text_page.ink_boxes(glyphs.index.tolist())
    part = (*(ink[:, :2].min(axis=0) - 1).tolist(), *(ink[:, 2:].max(axis=0) + 1).tolist())
    shown = render(contents.page, _DPI, part)
    # Of two printings in one place, PDFium's text has only the first.
    reprints = set(contents.texts).difference(glyphs.styles.handle)
    with switched_off(list(texts | reprints)):
        without = render(contents.page, _DPI, part)
    changed = abs(shown.pixels.astype(np.int16) - without.pixels) > _FAINTEST
    gap = abs(glyphs.start[1:] - glyphs.end[:-1]) / glyphs.styles.size[glyphs.style[1:]]
    firsts = np.append(0, (glyphs.spaced[1:] | (gap > _WORD_GAP)).nonzero()[0] + 1)
    words = np.hstack(
        [np.minimum.reduceat(ink[:, :2], firsts), np.maximum.reduceat(ink[:, 2:], firsts)]
    )
    # A dash is thinner than a pixel, and may be drawn in the next one.
    is_thin = (words[:, 2:] - words[:, :2]).min(axis=1) * shown.scale < 2
    places = list(map(boxes.grown, words.tolist(), np.where(is_thin, 1.5, 0.5) / shown.scale))
    windows = [shown.window(place) for place in places]
    unmarked = np.array([not changed[window].any() for window in windows])
    busy = [i for i in unmarked.nonzero()[0].tolist() if _has_marks(without.pixels[windows[i]])]
    if busy:
        owners = np.array(glyphs.styles.handle)[glyphs.style[firsts[busy]]]
        unmarked[busy] = ~_are_pictured(contents, [places[i] for i in busy], owners)
    return np.repeat(unmarked, np.diff(firsts, append=len(glyphs)))


def _are_pictured(contents: PageObjects, words: list[Box], owners: Array) -> Array:
    """Whether what covers words shows them, as where transparency was flattened for print.

    The words of one text object are judged together, since some may be crossed by a drawing.
    """
    part = boxes.union(words)
    with switched_off(contents.texts):
        pictured = render(contents.page, _FINE_DPI, part)
    with switched_off([*contents.paints, *set(contents.texts).difference(owners.tolist())]):
        alone = render(contents.page, _FINE_DPI, part, ground=_MID_GREY)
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
