"""Whether a rendered page shows lines of text."""

import cv2
import numpy as np

from sdgcount.pdf.records import Box
from sdgcount.pdf.rendering import Picture, Pixels

_CONTRAST = 48  # grey levels between a letter and its ground
_FAINTEST = 16
_STRIP = 72  # points
_LETTER_HEIGHT = 3.0, 32.0  # points
_CALM = 0.14  # share of edges allowed just above and below a line; a photograph has more
_STROKES_PER_WORD = 9
_SHRUNK = 0.25
_LARGE_FROM = 0.8 * _LETTER_HEIGHT[1] * _SHRUNK
_FEWEST_LARGE_WORDS = 2

cv2.setNumThreads(1)  # each worker has one core


def faint_ink(picture: Picture) -> Pixels:
    """The edges of all that may be a letter, however pale."""
    return _without_rules((_edges(picture) > _FAINTEST).view(np.uint8), picture)


def shows_large_words(picture: Picture, known: list[Box]) -> bool:
    """Large type is looked for as ordinary type, in a smaller picture."""
    if min(picture.pixels.shape) * _SHRUNK < 1:
        return False
    small = cv2.resize(picture.pixels, None, fx=_SHRUNK, fy=_SHRUNK, interpolation=cv2.INTER_AREA)
    shrunk = Picture(small, picture.page, picture.scale * _SHRUNK, picture.point / _SHRUNK)
    return shows_words(shrunk, [picture.page], known, _FEWEST_LARGE_WORDS, _LARGE_FROM)


def shows_words(
    picture: Picture,
    places: list[Box],
    known: list[Box],
    fewest: float,
    lowest: float = _LETTER_HEIGHT[0],
) -> bool:
    """Whether about so many words, level or on their side, show in `places` and are not `known`."""
    is_open = ~picture.mask(known)
    wanted = picture.mask(places) & is_open
    rows, columns = (np.flatnonzero(wanted.any(axis)) for axis in (1, 0))
    if not rows.size:
        return False
    grey, edges = (whole[rows].take(columns, 1) for whole in (picture.pixels, _edges(picture)))
    is_open = is_open[rows].take(columns, 1)
    contrast = np.clip(int(edges.max()) // 3, _FAINTEST, _CONTRAST)  # a pale scan has little
    # Rules would weld a table's rows into one shape.
    ink = _without_rules(((edges > int(contrast)) & is_open).view(np.uint8), picture)
    if _words_in_rows(grey, ink, picture.pixels_per_point, lowest) >= fewest:
        return True
    turned = cv2.transpose(grey), cv2.transpose(ink)
    return _words_in_rows(*turned, picture.pixels_per_point, lowest) >= fewest


def _edges(picture: Picture) -> Pixels:
    return cv2.morphologyEx(picture.pixels, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))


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


def _words_in_rows(grey: Pixels, ink: Pixels, scale: float, low: float) -> float:
    """Count the strokes in flat, dense shapes that have calm ground above and below."""
    rows = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((1, round(4 * scale)), np.uint8))
    if low < _LARGE_FROM:  # of a large title, the pieces would be too short to count
        rows[:, :: round(_STRIP * scale)] = 0  # short pieces of a tilted line are still flat
    stats = _shapes(rows)
    _, _, width, height, filled = stats.T
    high = _LETTER_HEIGHT[1]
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
