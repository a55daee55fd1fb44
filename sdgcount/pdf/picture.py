"""A rendered page, and whether it shows lines of text."""

from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray

from sdgcount.pdf import boxes
from sdgcount.pdf.boxes import Matrix
from sdgcount.pdf.records import Box

Pixels = NDArray[Any]
_MAX_PIXELS = 16_000_000
_CONTRAST = 48  # grey levels between a letter and its ground
_FAINTEST = 16
_STRIP = 72  # points
_LETTER_HEIGHT = 3.0, 32.0  # points
_CALM = 0.14  # share of edges allowed just above and below a line; a photograph has more
_STROKES_PER_WORD = 9

cv2.setNumThreads(1)  # each worker has one core


@dataclass(frozen=True)
class Picture:
    """The page in its own orientation, whatever its /Rotate says."""

    pixels: Pixels
    page: Box
    scale: float

    def window(self, box: Box) -> tuple[slice, slice]:
        scale = self.scale
        to_pixels: Matrix = (scale, 0, 0, -scale, -self.page[0] * scale, self.page[3] * scale)
        left, top, right, bottom = (max(0, round(v)) for v in boxes.transform(box, to_pixels))
        return slice(top, bottom), slice(left, right)

    def box(self, corners: Pixels) -> Box:
        (left, top), (right, bottom) = corners.min(0) / self.scale, corners.max(0) / self.scale
        x, y = self.page[0], self.page[3]
        return float(x + left), float(y - bottom), float(x + right), float(y - top)

    def mask(self, places: list[Box]) -> NDArray[np.bool_]:
        covered = np.zeros(self.pixels.shape, np.bool_)
        for place in places:
            covered[self.window(boxes.grown(place, 1))] = True
        return covered


def render(page: pdfium.PdfPage, dpi: float) -> Picture:
    box = page.get_bbox()
    scale = min(dpi / 72, (_MAX_PIXELS / (boxes.area(box) or 1)) ** 0.5)
    bitmap = page.render(scale, rotation=-page.get_rotation() % 360, grayscale=True)
    pixels = bitmap.to_numpy().reshape(bitmap.height, bitmap.width).copy()
    bitmap.close()
    return Picture(pixels, box, scale)


def inked_area(picture: Picture) -> Box | None:
    """The part of the page that is not plain ground."""
    edges = cv2.morphologyEx(picture.pixels, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    x, y, width, height = cv2.boundingRect((edges > _FAINTEST).astype(np.uint8))
    return picture.box(np.array([[x, y], [x + width, y + height]])) if width else None


def shows_words(picture: Picture, known: list[Box], fewest: float) -> bool:
    """Whether about so many words show outside the `known` boxes, level or on their side."""
    edges = cv2.morphologyEx(picture.pixels, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    contrast = np.clip(int(edges.max()) // 3, _FAINTEST, _CONTRAST)  # a pale scan has little
    ink = ((edges > int(contrast)) & ~picture.mask(known)).view(np.uint8)
    # Rules would weld a table's rows into one shape.
    rule = round(_LETTER_HEIGHT[1] * picture.scale)
    for shape in ((1, rule), (rule, 1)):
        rules = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(shape, np.uint8))
        ink[cv2.dilate(rules, np.ones((2, 2), np.uint8)) > 0] = 0
    if _words_in_rows(picture.pixels, ink, picture.scale) >= fewest:
        return True
    turned = cv2.transpose(picture.pixels), cv2.transpose(ink)
    return _words_in_rows(*turned, picture.scale) >= fewest


def _shapes(ink: Pixels) -> Pixels:
    """Left, top, width, height and area of each connected shape."""
    # Measuring costs as much for blank pixels, so each blank band shrinks to one line.
    inked = ink.max(axis=1) > 0, ink.max(axis=0) > 0
    ys, xs = (np.flatnonzero(np.append(True, lines[1:] | lines[:-1])) for lines in inked)
    stats: Pixels = cv2.connectedComponentsWithStats(ink[ys].take(xs, 1), connectivity=4)[2][1:]
    stats[:, 0], stats[:, 1] = xs[stats[:, 0]], ys[stats[:, 1]]
    return stats


def _words_in_rows(grey: Pixels, ink: Pixels, scale: float) -> float:
    """Count the strokes in flat, dense shapes that have calm ground above and below."""
    rows = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((1, round(4 * scale)), np.uint8))
    rows[:, :: round(_STRIP * scale)] = 0  # short pieces of a tilted line are still flat
    stats = _shapes(rows)
    _, _, width, height, filled = stats.T
    low, high = _LETTER_HEIGHT
    plausible = (height >= low * scale) & (height <= high * scale) & (width >= 2 * height)
    strokes = 0
    for x, y, w, h, _ in stats[plausible & (filled > 0.4 * width * height)].tolist():
        ground = np.concatenate(
            [ink[max(0, y - 2) : y, x : x + w], ink[y + h : y + h + 2, x : x + w]]
        )
        around = grey[max(0, y - 1) : y + h + 1 : h + 1, x : x + w]
        if ground.size and ground.mean() < _CALM and around.std() < _CONTRAST / 2:
            middle = grey[y + h // 2, x : x + w]
            crossings = int(np.count_nonzero(np.diff(middle > middle.mean()))) // 2
            strokes += crossings if crossings >= w / h else 0
    return strokes / _STROKES_PER_WORD
