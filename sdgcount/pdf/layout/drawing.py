"""The shapes that give a page's text its structure: rules and bullets."""

from bisect import bisect_right
from functools import cached_property

import numpy as np

from sdgcount.pdf import boxes
from sdgcount.pdf.content import native
from sdgcount.pdf.content.objects import PageObjects
from sdgcount.pdf.layout.lines import Line, Point

_SHORTEST_RULE, _THICKEST_RULE = 8, 3  # points
_GRID_SEGMENTS = 400  # more make a drawing, not a table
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
        return any(start < across < end for _, start, end in between)

    @cached_property
    def _rules(self) -> list[list[tuple[float, float, float]]]:
        """Upright and level lines, each as its place, its start and its end."""
        places = self._objects.paint_places
        sides = places[:, 2:] - places[:, :2]
        is_long, is_thin = sides.max(axis=1) > _SHORTEST_RULE, sides.min(axis=1) < _THICKEST_RULE
        found = places[is_long & is_thin].tolist()
        # The edge of a filled box is no rule, as word processors shade each line on its own.
        for paint in np.flatnonzero(sides.min(axis=1) > _SHORTEST_RULE).tolist():
            path = self._objects.paints[paint]
            if 0 < native.count_segments(path) <= _GRID_SEGMENTS and not native.is_filled(path):
                matrix = boxes.then(native.matrix(path), self._objects.group_of(paint).matrix)
                found += [boxes.transform(stroke, matrix) for stroke in native.strokes(path)]
        return [
            sorted(((a + c) / 2, b, d) for a, b, c, d in found if c - a < _THICKEST_RULE),
            sorted(((b + d) / 2, a, c) for a, b, c, d in found if d - b < _THICKEST_RULE),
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
