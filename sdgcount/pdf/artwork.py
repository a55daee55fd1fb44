"""Where a page has pictures or drawings that could be part of an icon, told from its objects."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import compress

import cv2
import numpy as np

from sdgcount.icons.geometry import Array, Rect
from sdgcount.icons.search import HINT_STRETCH, LARGEST, SMALLEST
from sdgcount.pdf import boxes, native
from sdgcount.pdf.objects import PageObjects
from sdgcount.pdf.page_view import PageView

# Lengths are in points.
PICTOGRAM_SEGMENTS = 10  # Rules, boxes and bars have fewer.
PANEL_SEGMENTS = 24  # A box with rounded corners, a banner or an arrow has no more.
PANEL_STRETCH, PANEL_LENGTH = 3.0, 60.0
MIN_PICTOGRAM = 3.0
THUMBNAIL = 22.0
MIN_SYMBOL = 9.0  # A lone character this large may be a pictogram from a font.
# An inverted icon has no square, and its heading may be text: look this far around a drawing.
MIN_MARGIN, MAX_MARGIN = 8.0, 60.0
MAX_DRAWINGS = 2500  # Beyond this, searching the whole page is cheaper than placing each.
_CELL = 6  # pixels: a whole number of them at the coarse scale too


class Artwork:
    """Arrays have a row of left, top, right and bottom, in pixels, for each object."""

    def __init__(self, view: PageView) -> None:
        self._view, scale = view, view.scale
        objects = PageObjects(view.page)
        groups = objects.groups
        shown = [box for box in objects.pictures.values() if boxes.area(box)]
        pictures = view.to_pixels(shown + [b for g in groups for b in g.places(g.shadings)])
        paths = view.to_pixels([box for g in groups for box in g.places(g.paths)])
        segments = np.array([n for g in groups for n in map(native.count_segments, g.paths)])
        self.areas: list[Rect] = []
        """The parts of the page to search, from the top down."""
        if not len(pictures) and not len(paths):
            return

        short, long = _sides(paths)
        solid = short >= MIN_PICTOGRAM * scale
        panel = (segments <= PANEL_SEGMENTS) & (long > PANEL_LENGTH * scale)
        panel &= long > PANEL_STRETCH * short
        intricate = solid & (segments >= PICTOGRAM_SEGMENTS) & ~panel
        plain_squares = paths[~intricate & _is_square(paths, SMALLEST * scale, LARGEST * scale)]
        drawings = np.vstack([pictures, paths[intricate]])
        if not len(drawings) and not len(plain_squares):
            return

        self.texts = view.to_pixels([box for g in groups for box in g.places(g.texts)])
        symbols = _is_square(self.texts, MIN_SYMBOL * scale, LARGEST * scale)
        self._words = list(compress((text for g in groups for text in g.texts), ~symbols))
        self._all = np.vstack([drawings, plain_squares])
        if len(self._all) > MAX_DRAWINGS:
            self.areas, wholes = [view.whole], pictures
        else:
            contents = np.vstack([pictures, paths[solid], self.texts[symbols]])
            tiles = _holding(plain_squares, contents)
            drawings, wholes = np.vstack([drawings, tiles]), np.vstack([pictures, tiles])
            self.areas = _areas(drawings, view)
        self._squares = _rects(drawings[_is_square(drawings, SMALLEST * scale, LARGEST * scale)])
        self.thumbnails = _rects(wholes[_is_square(wholes, SMALLEST * scale, THUMBNAIL * scale)])
        """Pictures and filled squares that would be very small icons."""

    def rows(self) -> list[Rect]:
        """Wider than the areas: beside one icon, the plainest shapes may be another."""
        if len(self._all) > MAX_DRAWINGS:
            return self.areas
        rows: list[Rect] = []
        for area in _areas(self._all, self._view):
            if rows and area.y <= rows[-1].y + rows[-1].height:
                area = area.joined(rows.pop())
            rows.append(area)
        return rows

    def squares_in(self, area: Rect) -> list[Rect]:
        """The pictures and shapes that are roughly square."""
        return [box for box in self._squares if box.overlap(area) > 0.5]

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Render no words meanwhile: each would be a cluster of ink to examine."""
        for handle in self._words:
            native.set_active(handle, False)
        try:
            yield
        finally:
            for handle in self._words:
                native.set_active(handle, True)


def _rects(edges: Array) -> list[Rect]:
    return [Rect(a, b, c - a, d - b) for a, b, c, d in edges[:MAX_DRAWINGS].tolist()]


def _sides(edges: Array) -> tuple[Array, Array]:
    """The shorter and the longer."""
    width, height = edges[:, 2] - edges[:, 0], edges[:, 3] - edges[:, 1]
    return np.minimum(width, height), np.maximum(width, height)


def _is_square(edges: Array, smallest: float, largest: float) -> Array:
    short, long = _sides(edges)
    side = (short + long) / 2
    square: Array = (long <= HINT_STRETCH * short) & (side >= smallest) & (side <= largest)
    return square


def _holding(squares: Array, contents: Array) -> Array:
    """The squares with something drawn on them, unlike a table's cells."""
    x, y = (contents[:, :2] + contents[:, 2:]).T / 2
    length = _sides(contents)[1]

    def holds(left: float, top: float, right: float, bottom: float) -> bool:
        smaller = length < 0.9 * max(right - left, bottom - top)
        return bool((smaller & (x > left) & (x < right) & (y > top) & (y < bottom)).any())

    return squares[[holds(*square) for square in squares.tolist()]]


def _areas(drawings: Array, view: PageView) -> list[Rect]:
    """Rectangles around the drawings that lie near each other."""
    side = np.mean(_sides(drawings), axis=0) / view.scale
    margin = np.where(side > LARGEST / 2, MIN_MARGIN, side.clip(MIN_MARGIN, MAX_MARGIN))
    grown = drawings + np.outer(margin * view.scale, (-1, -1, 1, 1))
    covered = np.zeros((view.height // _CELL + 1, view.width // _CELL + 1), np.uint8)
    for left, top, right, bottom in (
        (grown / _CELL).clip(0, max(covered.shape)).astype(int).tolist()
    ):
        covered[top:bottom, left:right] = 1
    outlines = cv2.findContours(covered, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    areas = [Rect(*(_CELL * v for v in cv2.boundingRect(outline))) for outline in outlines]
    return sorted(areas, key=lambda area: (area.y, area.x))
