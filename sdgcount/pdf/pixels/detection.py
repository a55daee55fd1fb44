"""Where a picture has lines of text."""

import cv2
import numpy as np

from sdgcount.pdf.content.rendering import Picture, Pixels
from sdgcount.pdf.pixels import networks
from sdgcount.pdf.pixels.strokes import faint_ink

_DPI, _SMALL_PRINT_DPI = 100, 160
_SMALL_PRINT = 10.5  # points, as the detector measures a line
_MOST_PIXELS = 1_600_000
_MARGIN = 10  # points of ground that are kept around ink
_SIDE_STEP = 32  # pixels
# As the detector's makers set them.
_IN_CORE, _IS_LINE, _GROWTH = 0.3, 0.5, 1.6
_THINNEST_CORE = 3  # pixels
_MOST_LINES = 1000


def detect(picture: Picture) -> list[Pixels]:
    """Each line's four corners in pixels, clockwise from the top left."""
    found = _detect(picture, _DPI, faint_ink(picture))
    heights = [min(np.hypot(*(corners[[1, 3]] - corners[0]).T)) for corners in found]
    # Small print runs together at the usual resolution.
    if found and np.quantile(heights, 0.25) < _SMALL_PRINT * picture.pixels_per_point:
        lines = np.zeros_like(picture.pixels)
        for corners in found:
            cv2.fillConvexPoly(lines, corners.astype(np.int32), 1)
        return _detect(picture, _SMALL_PRINT_DPI, lines)
    return found


def _detect(picture: Picture, dpi: float, ink: Pixels) -> list[Pixels]:
    """Rows and columns far from ink are cut out: they cost as much, and hide a lone line."""
    reach = np.ones((2 * round(_MARGIN * picture.pixels_per_point) + 1, 1), np.uint8)
    rows, columns = (np.flatnonzero(cv2.dilate(ink.max(axis)[:, None], reach)) for axis in (1, 0))
    if not rows.size:
        return []
    pixels = picture.pixels[rows].take(columns, axis=1)
    shrink = min(dpi / 72 / picture.pixels_per_point, (_MOST_PIXELS / pixels.size) ** 0.5)
    size = [_SIDE_STEP * max(1, round(len(kept) * shrink / _SIDE_STEP)) for kept in (columns, rows)]
    likelihoods = networks.text_likelihoods(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA))

    def restored(places: Pixels, side: int, kept: Pixels) -> Pixels:
        return np.asarray(np.interp(places, np.linspace(0, side, len(kept)), kept), np.float32)

    return [
        np.column_stack([restored(xs, size[0], columns), restored(ys, size[1], rows)])
        for xs, ys in (corners.T for corners in _lines_in(likelihoods))
    ]


def _lines_in(likelihoods: Pixels) -> list[Pixels]:
    """The detector marks only a line's core, so that lines do not touch."""
    cores = cv2.dilate((likelihoods > _IN_CORE).view(np.uint8), np.ones((2, 2), np.uint8))
    lines = []
    for outline in cv2.findContours(cores, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0][:_MOST_LINES]:
        core = centre, (length, depth), angle = cv2.minAreaRect(outline)
        if min(length, depth) < _THINNEST_CORE:
            continue
        x, y, width, height = cv2.boundingRect(outline)
        inside = np.zeros((height, width), np.uint8)
        cv2.fillConvexPoly(inside, (cv2.boxPoints(core) - (x, y)).astype(np.int32), 1)
        if cv2.mean(likelihoods[y : y + height, x : x + width], inside)[0] >= _IS_LINE:
            growth = _GROWTH * length * depth / (length + depth)
            corners = cv2.boxPoints((centre, (length + growth, depth + growth), angle))
            left, right = np.split(corners[corners[:, 0].argsort()], 2)
            left, right = left[left[:, 1].argsort()], right[right[:, 1].argsort()]
            lines.append(np.array([left[0], *right, left[1]]))
    return lines
