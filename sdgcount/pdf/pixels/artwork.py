"""Where a page has pictures or drawings that could be icons or letters, told from its objects."""

from functools import cached_property
from itertools import compress

import cv2
import numpy as np

from sdgcount.icons.geometry import Array, Rect
from sdgcount.icons.search import HINT_STRETCH, LARGEST, SMALLEST
from sdgcount.icons.wheel import MIN_SEGMENTS
from sdgcount.pdf import boxes
from sdgcount.pdf.content import native
from sdgcount.pdf.content.objects import PageObjects, switched_off
from sdgcount.pdf.pixels.page_view import PageView

# Lengths are in points.
RECTANGLE_SEGMENTS = 5
PICTOGRAM_SEGMENTS = 10  # Rules, boxes and bars have fewer.
PANEL_SEGMENTS = 24  # A box with rounded corners, a banner or an arrow has no more.
PANEL_LENGTH = 60.0
WEDGE_STRETCH = 4.0
MIN_PICTOGRAM = 3.0
THUMBNAIL = 28.0  # A square up to this size is looked at enlarged.
MIN_SYMBOL = 9.0  # A lone character this large may be a pictogram from a font.
# An inverted icon has no square, and its heading may be text: look this far around a drawing.
MIN_MARGIN, MAX_MARGIN = 8.0, 60.0
GLANCE_MARGIN = 0.4  # Of that: without text, only the tile around a pictogram is sought.
MAX_DRAWINGS = 2500  # Beyond this, searching the whole page is cheaper than placing each.
_CELL = 6  # pixels: a whole number of them at the coarse scale too


class Artwork:
    """Arrays have a row of left, top, right and bottom, in pixels, for each object."""

    def __init__(self, objects: PageObjects) -> None:
        self.objects = objects
        self.view = view = PageView(objects.page)
        groups, scale = objects.groups, view.scale
        shown = [box for box in objects.pictures.values() if boxes.area(box)]
        shadings = view.to_pixels([box for g in groups for box in g.places(g.shadings)])
        small = _sides(shadings)[1] <= PANEL_LENGTH * scale
        cut_out = np.array([_is_cut_out(shading) for g in groups for shading in g.shadings], bool)
        pictures = np.vstack([view.to_pixels(shown), shadings[small | cut_out]])
        paths = view.to_pixels([box for g in groups for box in g.places(g.paths)])
        segments = np.array([n for g in groups for n in map(native.count_segments, g.paths)])
        self.texts = view.to_pixels(objects.text_places)
        symbols = _is_square(self.texts, MIN_SYMBOL * scale, LARGEST * scale)
        self._words = list(compress(objects.texts, ~symbols))

        solid = _sides(paths)[0] >= MIN_PICTOGRAM * scale
        intricate = solid & _is_intricate(paths / scale, segments)
        squares = paths[~intricate & _is_square(paths, SMALLEST * scale, LARGEST * scale)]
        self._all = np.vstack([pictures, paths[intricate], squares])
        tiles = squares[:MAX_DRAWINGS]
        contents = np.vstack([pictures, paths[solid], self.texts[symbols]])
        # One with only words on it is a table's cell. An empty one may be filled with a picture.
        tiles = tiles[_holds(tiles, contents) | ~_holds(tiles, self.texts)]
        drawings, wholes = (
            np.vstack([pictures, paths[intricate], tiles]),
            np.vstack([pictures, tiles]),
        )

        self.areas = _areas(drawings, view, GLANCE_MARGIN)
        """The parts of the page to glance at."""
        self.thumbnails = _rects(wholes[_is_square(wholes, SMALLEST * scale, THUMBNAIL * scale)])
        """Pictures and filled squares that would be very small icons."""
        self._squares = _rects(drawings[_is_square(drawings, SMALLEST * scale, LARGEST * scale)])

    def rows(self) -> list[Rect]:
        """Wider than the areas: beside one icon, the plainest shapes may be another."""
        rows: list[Rect] = []
        for area in _areas(self._all, self.view, 1.0):
            if rows and area.y <= rows[-1].y + rows[-1].height:
                area = area.joined(rows.pop())
            rows.append(area)
        return rows

    def squares_in(self, area: Rect) -> list[Rect]:
        """The pictures and shapes that are roughly square."""
        return [box for box in self._squares if box.overlap(area) > 0.5]

    @cached_property
    def images(self) -> list[Array]:
        """Of the `areas`, without words: each would be a cluster of ink to examine."""
        with switched_off(self._words):
            return [self.view.render(area) for area in self.areas]


def _is_cut_out(shading: int) -> bool:
    """Whether a gradient shows through an intricate clip, such as the letters of a title."""
    return len(native.clip_corners(shading)) < len(native.clip_identity(shading))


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


def _is_intricate(paths: Array, segments: Array) -> Array:
    """Whether each path, measured in points, could be part of a pictogram or of the wheel."""
    short, long = _sides(paths)
    plain = segments <= PANEL_SEGMENTS
    intricate: Array = (segments >= PICTOGRAM_SEGMENTS) & ~(plain & (long > PANEL_LENGTH))
    wedges = plain & (segments > RECTANGLE_SEGMENTS) & (long > SMALLEST)
    wedges &= long <= WEDGE_STRETCH * short
    return intricate | wedges if wedges.sum() >= MIN_SEGMENTS else intricate


def _holds(squares: Array, contents: Array) -> Array:
    """Whether each square has the centre of something smaller on it."""
    x, y = (contents[:, :2] + contents[:, 2:]).T / 2
    length = _sides(contents)[1]

    def holds(left: float, top: float, right: float, bottom: float) -> bool:
        smaller = length < 0.9 * max(right - left, bottom - top)
        return bool((smaller & (x > left) & (x < right) & (y > top) & (y < bottom)).any())

    return np.array([holds(*square) for square in squares.tolist()], np.bool_)


def _areas(drawings: Array, view: PageView, reach: float) -> list[Rect]:
    """Rectangles around the drawings that lie near each other, from the top down."""
    if not 0 < len(drawings) <= MAX_DRAWINGS:
        return [view.whole] if len(drawings) else []
    side = np.mean(_sides(drawings), axis=0) / view.scale
    margin = (reach * side).clip(MIN_MARGIN, reach * MAX_MARGIN)
    grown = drawings + np.outer(margin * view.scale, (-1, -1, 1, 1))
    covered = np.zeros((view.height // _CELL + 1, view.width // _CELL + 1), np.uint8)
    cells = (grown / _CELL).clip(0, max(covered.shape)).astype(int)
    for left, top, right, bottom in cells.tolist():
        covered[top:bottom, left:right] = 1
    outlines = cv2.findContours(covered, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    areas = [Rect(*(_CELL * v for v in cv2.boundingRect(outline))) for outline in outlines]
    return sorted(areas, key=lambda area: (area.y, area.x))
