"""The shapes that give a page's text its structure: rules and bullets."""

from bisect import bisect_right
from functools import cached_property
from itertools import compress

import numpy as np

from sdgcount.pdf import boxes
from sdgcount.pdf.content import native
from sdgcount.pdf.content.objects import PageObjects
from sdgcount.pdf.layout.lines import Line, Point
from sdgcount.pdf.records import Box

_SHORTEST_RULE, _THICKEST_RULE = 8, 3  # points
_GRID_SEGMENTS = 400  # more make a drawing, not a table
_SMALLEST_PANEL = 30  # points
_PANEL_SEGMENTS = 24  # with rounded corners
_SMALLEST_BULLET, _LARGEST_BULLET = 1.2, 14  # points
_LONGEST_INDENT = 3  # font sizes
_BULLET_HEIGHT = 0.1, 0.6  # of its middle, in font sizes


class Drawing:
    def __init__(self, objects: PageObjects) -> None:
        self._objects = objects

    def is_ruled(self, a: Point, b: Point) -> bool:
        """Whether a drawn line runs between two points, which lie level or one above the other."""
        axis = int(abs(a[1] - b[1]) > abs(a[0] - b[0]))
        rules, across = self._rules[axis], a[1 - axis]
        low, high = sorted((a[axis], b[axis]))
        between = rules[bisect_right(rules, (low,)) : bisect_right(rules, (high,))]
        return any(
            start < across < end and self._shows(paint, (across, at) if axis else (at, across))
            for at, start, end, paint in between
        )

    def _shows(self, paint: int, point: Point) -> bool:
        """Whether no clip cuts a rule off there, and no box covers it, as a panel does hatching."""
        objects, spot = self._objects, boxes.grown((*point, *point), _THICKEST_RULE)
        own = objects.paints[paint]
        if not boxes.any_overlaps([objects.group_of(paint).window_of(own).box], spot):
            return False
        over = [i for box, i in self._panels if i > objects.rank[own] and boxes.holds(box, spot)]
        if not over:
            return True
        # A box over the text as well is a tint, whose transparency PDFium does not always tell.
        near = boxes.overlapping(objects.text_places, boxes.grown(spot, _THICKEST_RULE))
        return all(objects.rank[text] < min(over) for text in compress(objects.texts, near))

    @cached_property
    def _panels(self) -> list[tuple[Box, int]]:
        """Opaque boxes with room for a few lines, and when each is painted."""
        objects, places = self._objects, self._objects.paint_places
        large = np.flatnonzero((places[:, 2:] - places[:, :2]).min(axis=1) > _SMALLEST_PANEL)
        return [
            (boxes.intersection(tuple(places[paint].tolist()), window.box), objects.rank[path])
            for paint in large.tolist()
            if 0 < native.count_segments(path := objects.paints[paint]) <= _PANEL_SEGMENTS
            and native.is_filled(path)
            and not native.has_transparency(path)
            and not (window := objects.group_of(paint).window_of(path)).is_shaped
        ]

    @cached_property
    def _rules(self) -> list[list[tuple[float, float, float, int]]]:
        """Upright and level lines, each as its place, its start, its end and its path."""
        places = self._objects.paint_places
        sides = places[:, 2:] - places[:, :2]
        is_long, is_thin = sides.max(axis=1) > _SHORTEST_RULE, sides.min(axis=1) < _THICKEST_RULE
        thin = np.flatnonzero(is_long & is_thin)
        found = list(zip(places[thin].tolist(), thin.tolist(), strict=True))
        # The edge of a filled box is no rule, as word processors shade each line on its own.
        for paint in np.flatnonzero(sides.min(axis=1) > _SHORTEST_RULE).tolist():
            path = self._objects.paints[paint]
            if 0 < native.count_segments(path) <= _GRID_SEGMENTS and not native.is_filled(path):
                matrix = boxes.then(native.matrix(path), self._objects.group_of(paint).matrix)
                found += [(boxes.transform(piece, matrix), paint) for piece in native.strokes(path)]
        return [
            sorted(((a + c) / 2, b, d, i) for (a, b, c, d), i in found if c - a < _THICKEST_RULE),
            sorted(((b + d) / 2, a, c, i) for (a, b, c, d), i in found if d - b < _THICKEST_RULE),
        ]

    def bullets_of(self, lines: list[Line]) -> list[int | None]:
        """Where the one small shape stands that is drawn before each line of a stack."""
        top, specks = lines[0], self._specks
        since, until = (bisect_right(specks, (y,)) for y in (lines[-1].base, top.high))
        if since == until or top.angle:
            return []
        return [_bullet_among(specks[since:until], line) for line in lines]

    @cached_property
    def _specks(self) -> list[tuple[float, float]]:
        """The middles of small shapes and pictures, as their height and place, from the bottom."""
        places = self._objects.paint_places
        sides = places[:, 2:] - places[:, :2]
        small = places[((sides > _SMALLEST_BULLET) & (sides < _LARGEST_BULLET)).all(axis=1)]
        return sorted(((b + d) / 2, (a + c) / 2) for a, b, c, d in small.tolist())


def _bullet_among(specks: list[tuple[float, float]], line: Line) -> int | None:
    since, until = (bisect_right(specks, (line.base + up * line.size,)) for up in _BULLET_HEIGHT)
    reach = line.left - _LONGEST_INDENT * line.size
    found = {round(x) for _, x in specks[since:until] if reach < x < line.left}
    return found.pop() if len(found) == 1 else None
