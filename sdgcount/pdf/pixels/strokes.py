"""Whether a rendered page shows lines of text."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import cv2
import numpy as np

from sdgcount.pdf import boxes
from sdgcount.pdf.content.rendering import Picture, Pixels
from sdgcount.pdf.records import Box

_CONTRAST = 48  # grey levels between a letter and its ground
_FAINTEST = 16
_STRIP = 72  # points
_LETTER_HEIGHT = 3.0, 32.0  # points
_CALM = 0.14  # share of edges allowed just above and below a line; a photograph has more
_STROKES_PER_WORD = 9
_SHRUNK = 0.25
_LARGE_FROM = 0.8 * _LETTER_HEIGHT[1] * _SHRUNK
_LEAST_INK = 40  # pixels
_COARSE = 3  # pixels
_AROUND = 40  # points
_EVEN = 2  # grey levels
_SHADED = 0.14  # share of pixels
_SAMPLED_ROWS = 4

cv2.setNumThreads(1)  # each worker has one core


def faint_ink(picture: Picture) -> Pixels:
    """The edges of all that may be a letter, however pale."""
    return _without_rules((_edges(picture.pixels) > _FAINTEST).view(np.uint8), picture)


class Lettering(NamedTuple):
    """A piece of a line of text."""

    box: Box
    words: float
    to_drawing: float
    """How far the nearest shape lies that is larger than its letters, in their heights."""


def large_rows(picture: Picture, known: list[Box]) -> list[Lettering]:
    """Large type is looked for as ordinary type, in a smaller picture."""
    if min(picture.pixels.shape) < _LETTER_HEIGHT[1] * picture.pixels_per_point:
        return []
    small = cv2.resize(picture.pixels, None, fx=_SHRUNK, fy=_SHRUNK, interpolation=cv2.INTER_AREA)
    shrunk = Picture(small, picture.page, picture.scale * _SHRUNK, picture.point / _SHRUNK)
    return find_rows(shrunk, known, _LARGE_FROM)


def find_rows(
    picture: Picture, known: list[Box], lowest: float = _LETTER_HEIGHT[0]
) -> list[Lettering]:
    """Outside the `known` boxes: the level rows or, if they hold more, those on their side."""
    edges = _edges(picture.pixels)
    contrast = np.clip(int(edges.max()) // 3, _FAINTEST, _CONTRAST)  # a pale scan has little
    ink = (edges > int(contrast)) & ~picture.mask(known)
    if np.count_nonzero(ink) < _LEAST_INK or min(ink.shape) < _COARSE:
        return []
    # Rules would weld a table's rows into one shape.
    ink = _without_rules(ink.view(np.uint8), picture)
    level = list(_rows(picture, ink, lowest, is_turned=False))
    return max(level, list(_rows(picture, ink, lowest, is_turned=True)), key=count_words)


def count_words(rows: Iterable[Lettering]) -> float:
    return sum(row.words for row in rows)


def is_in_photograph(picture: Picture, row: Lettering) -> bool:
    """A chart or a label has even tones and sharp edges. A photograph has shading."""
    edges = _edges(picture.pixels[picture.window(boxes.grown(row.box, _AROUND * picture.point))])
    return bool(np.mean((edges > _EVEN) & (edges < _CONTRAST / 2)) > _SHADED)


def clearest_channel(colours: Pixels) -> int | None:
    """Red, green or blue, if it shows far more than grey: letters may differ only in hue."""
    sample = colours[::_SAMPLED_ROWS]
    planes = [*cv2.split(sample), cv2.cvtColor(sample, cv2.COLOR_RGB2GRAY)]
    *steps, in_grey = (cv2.absdiff(plane[:, 2:], plane[:, :-2]) for plane in planes)
    shown = [np.count_nonzero(step > _CONTRAST) for step in steps]
    return (
        int(np.argmax(shown))
        if max(shown) > 1.5 * np.count_nonzero(in_grey > _CONTRAST / 2)
        else None
    )


def _edges(grey: Pixels) -> Pixels:
    return cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))


def _without_rules(ink: Pixels, picture: Picture) -> Pixels:
    rule = round(_LETTER_HEIGHT[1] * picture.pixels_per_point)
    for shape in ((1, rule), (rule, 1)):
        rules = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(shape, np.uint8))
        ink = cv2.subtract(ink, cv2.dilate(rules, np.ones((2, 2), np.uint8)))
    return ink


def _shapes(ink: Pixels) -> Pixels:
    """Left, top, width, height and area of each connected shape."""
    # Measuring costs as much for blank pixels, so each blank band shrinks to one line.
    inked = ink.max(axis=1) > 0, ink.max(axis=0) > 0
    ys, xs = (np.flatnonzero(np.append(True, lines[1:] | lines[:-1])) for lines in inked)
    stats: Pixels = cv2.connectedComponentsWithStats(ink[ys].take(xs, 1), connectivity=4)[2][1:]
    stats[:, 0], stats[:, 1] = xs[stats[:, 0]], ys[stats[:, 1]]
    return stats


def _rows(picture: Picture, ink: Pixels, low: float, is_turned: bool) -> Iterator[Lettering]:
    """Flat, dense shapes that have calm ground above and below, and strokes across them."""
    scale = picture.pixels_per_point
    grey, ink = (picture.pixels.T, cv2.transpose(ink)) if is_turned else (picture.pixels, ink)
    rows = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((1, round(4 * scale)), np.uint8))
    # With the gaps closed, fewer columns tell as much.
    rows = cv2.dilate(rows, np.ones((1, _COARSE), np.uint8))[:, 1::_COARSE].copy()
    if low < _LARGE_FROM:  # of a large title, the pieces would be too short to count
        rows[:, :: round(_STRIP * scale / _COARSE)] = 0  # short pieces of a tilted line are flat
    stats = _shapes(rows) * (_COARSE, 1, _COARSE, 1, _COARSE)
    left, top, width, height, filled = stats.T
    high = _LETTER_HEIGHT[1]
    plausible = (height >= low * scale) & (height <= high * scale) & (width >= 2 * height)
    for x, y, w, h, _ in stats[plausible & (filled > 0.4 * width * height)].tolist():
        ground = np.concatenate(
            [ink[max(0, y - 2) : y, x : x + w], ink[y + h : y + h + 2, x : x + w]]
        )
        around = grey[max(0, y - 1) : y + h + 1 : h + 1, x : x + w]
        if not (ground.size and ground.mean() < _CALM and around.std() < _CONTRAST / 2):
            continue
        middle = grey[y + h // 2, x : x + w]
        starts = np.flatnonzero(np.diff(middle > middle.mean()))[1::2]
        is_dotted = len(starts) >= _STROKES_PER_WORD and np.ptp(np.diff(starts)) <= 1
        if len(starts) >= w / h and not is_dotted:
            corners = np.array([[x, y], [x + w, y + h]])
            beside = np.maximum(left - x - w, x - left - width) - _STRIP * scale  # from its line
            gap = np.maximum.reduce([beside, top - y - h, y - top - height])
            to_drawing = min(gap[np.minimum(width, height) > 1.5 * h], default=np.inf) / h
            box = picture.box(corners[:, ::-1] if is_turned else corners)
            yield Lettering(box, len(starts) / _STROKES_PER_WORD, to_drawing)
