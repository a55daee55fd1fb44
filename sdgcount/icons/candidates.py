"""Boxes that may hold an icon. Generous, since recognition rejects a wrong box cheaply."""

from collections.abc import Iterator
from functools import reduce
from itertools import product

import cv2
import numpy as np

from sdgcount.icons.geometry import Array, Rect

MAX_STRETCH = 1.45  # Icons are often squeezed into a table cell.
MAX_CLUSTER_STRETCH = 1.7  # Without its square, an icon is as narrow as its ink.
MAX_PICTOGRAM_STRETCH = 2.6
# Steps between neighbouring pixels. The low one parts touching tiles of like colours, and the
# high one ignores the noise of a compressed picture.
FAINT_EDGE = 9
CLEAR_EDGE = 26
PAPER_LEVELS = (232, 150)  # A tile is darker than white paper, or than a tinted cell.
STRAIGHT_SHARE = 0.7  # Of the smallest side: even a rounded tile has a straight run this long.
MIN_STRIP_FILL = 0.8
MAX_STRIP_TILES = 18
CLUSTER_REACHES = (2, 4, 7, 12)  # In pixels of the half-size image.
RULE_LENGTH = 45  # Likewise: a straight edge this long is a table's rule, not part of a pictogram.
REPEAT_CELL = 32
CLUSTER_MARGIN = 0.13  # The room that a tile leaves around its ink.


def candidates(image: Array, smallest: float, largest: float) -> tuple[list[Rect], list[Rect]]:
    """Filled squares, and clusters of ink that have no square, with sides in the given range."""
    steps, darkest = _steps(image), reduce(cv2.min, cv2.split(image))
    inked = _below(darkest, PAPER_LEVELS[0])

    squares: list[Rect] = []
    side = int(STRAIGHT_SHARE * smallest) | 1
    for limit in (FAINT_EDGE, CLEAR_EDGE):
        flat = cv2.bitwise_and(_below(steps, limit), inked)
        for box, _ in _outlines(_straight(flat, side), smallest - 1):
            squares.append(Rect(box.x - 1, box.y - 1, box.width + 1, box.height + 1))
    for level in PAPER_LEVELS:
        dark = _straight(_below(darkest, level), side)
        for box, outline in _outlines(dark, smallest, holes=True):
            is_full = cv2.contourArea(outline) >= MIN_STRIP_FILL * (box.width - 1) * (
                box.height - 1
            )
            if not _is_hole(outline):
                squares += _cut_strip(box) if is_full else [box]
            elif is_full:
                squares.append(box)
    squares = [box for box in squares if is_square(box) and smallest <= box.side <= largest]
    clusters = _clusters(steps, smallest, MAX_CLUSTER_STRETCH)
    return distinct(squares), distinct([box for box in clusters if box.side <= largest])


def flat_clusters(image: Array, smallest: float) -> list[Rect]:
    """Clusters too flat to be a whole icon, as an eye or a row of people is without its heading."""
    clusters = _clusters(_steps(image), smallest, MAX_PICTOGRAM_STRETCH)
    return distinct([box for box in clusters if box.width > box.height])


def is_square(box: Rect, stretch: float = MAX_STRETCH) -> bool:
    return max(box.width, box.height) <= stretch * min(box.width, box.height)


def distinct(boxes: list[Rect]) -> list[Rect]:
    """The boxes without those that lie within a pixel of an earlier one."""
    kept: dict[tuple[int, int], list[Rect]] = {}
    for box in boxes:
        near = kept.setdefault((int(box.x // REPEAT_CELL), int(box.y // REPEAT_CELL)), [])
        if not any(box.is_near(other, 1) for other in near):
            near.append(box)
    return [box for near in kept.values() for box in near]


def _steps(image: Array) -> Array:
    """Between neighbouring pixels, in the colour that changes most."""
    kernel = np.ones((2, 2), np.uint8)
    return reduce(
        cv2.max, (cv2.morphologyEx(c, cv2.MORPH_GRADIENT, kernel) for c in cv2.split(image))
    )


def _below(channel: Array, level: int) -> Array:
    return cv2.threshold(channel, level, 255, cv2.THRESH_BINARY_INV)[1]


def _straight(mask: Array, length: int) -> Array:
    """Only the level and upright runs. Letters and noise go, whose outlines are slow to trace."""
    level = cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((1, length), np.uint8))
    return cv2.max(level, cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((length, 1), np.uint8)))


def _outlines(mask: Array, smallest: float, holes: bool = False) -> Iterator[tuple[Rect, Array]]:
    for outline in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if len(outline) >= 4:
            x, y, width, height = cv2.boundingRect(outline)
            if width >= smallest <= height and (holes or not _is_hole(outline)):
                yield Rect(x, y, width, height), outline


def _is_hole(outline: Array) -> bool:
    """Holes run the other way round. A square one may be an inverted tile on a tinted cell."""
    return cv2.contourArea(outline, oriented=True) > 0


def _cut_strip(box: Rect) -> list[Rect]:
    """A row or column of touching tiles as single tiles."""
    across, down = round(box.width / box.height) or 1, round(box.height / box.width) or 1
    tile = Rect(box.x, box.y, box.width / across, box.height / down)
    places = product(range(across), range(down)) if across * down <= MAX_STRIP_TILES else ()
    return [tile.moved(i * tile.width, j * tile.height) for i, j in places]


def _clusters(steps: Array, smallest: float, stretch: float) -> Iterator[Rect]:
    """Numeral, caption and pictogram merge into one blob at some reach, whatever their size."""
    height, width = steps.shape[0] // 2, steps.shape[1] // 2
    half = cv2.resize(steps[: 2 * height, : 2 * width], (width, height), None, 0, 0, cv2.INTER_AREA)
    edges = cv2.bitwise_not(_below(half, CLEAR_EDGE // 2))
    unruled = cv2.subtract(edges, _straight(edges, RULE_LENGTH))
    for reach in CLUSTER_REACHES:
        # Only small icons lose nothing when long straight edges are taken out.
        source = unruled if reach < CLUSTER_REACHES[-1] else edges
        merged = cv2.dilate(source, np.ones((reach, reach), np.uint8), anchor=(0, 0))
        for blob, _ in _outlines(merged, max(smallest / 2, 3 * reach) + reach - 1):
            shift = reach - 1  # by which the merging widened it
            ink = Rect(blob.x + shift, blob.y + shift, blob.width - shift, blob.height - shift)
            if is_square(ink, stretch):
                yield ink.grown(CLUSTER_MARGIN * ink.side).scaled(2)
