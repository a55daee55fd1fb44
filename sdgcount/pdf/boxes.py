"""Rectangles."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sdgcount.pdf.records import Box

Matrix = tuple[float, float, float, float, float, float]
IDENTITY: Matrix = (1, 0, 0, 1, 0, 0)


def area(box: Box) -> float:
    return max(0, box[2] - box[0]) * max(0, box[3] - box[1])


def intersection(a: Box, b: Box) -> Box:
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


def union(boxes: Iterable[Box]) -> Box:
    left, bottom, right, top = zip(*boxes, strict=True)
    return min(left), min(bottom), max(right), max(top)


def grown(box: Box, margin: float) -> Box:
    return box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin


def any_overlaps(others: Iterable[Box], box: Box) -> bool:
    left, bottom, right, top = box
    return any(b < top and d > bottom and a < right and c > left for a, b, c, d in others)


def holds(outer: Box, box: Box) -> bool:
    return outer[0] <= box[0] and outer[1] <= box[1] and outer[2] >= box[2] and outer[3] >= box[3]


def holds_centre(outer: Box, box: Box) -> bool:
    x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
    return outer[0] <= x <= outer[2] and outer[1] <= y <= outer[3]


def transform(box: Box, matrix: Matrix) -> Box:
    a, b, c, d, e, f = matrix
    left, bottom, right, top = box
    if not b and not c and a > 0 and d > 0:  # only moved and scaled, as nearly always
        return a * left + e, d * bottom + f, a * right + e, d * top + f
    xs = [a * x + c * y + e for x in (left, right) for y in (bottom, top)]
    ys = [b * x + d * y + f for x in (left, right) for y in (bottom, top)]
    return min(xs), min(ys), max(xs), max(ys)


def then(first: Matrix, second: Matrix) -> Matrix:
    a, b, c, d, e, f = first
    g, h, i, j, k, m = second
    return (
        a * g + b * i,
        a * h + b * j,
        c * g + d * i,
        c * h + d * j,
        e * g + f * i + k,
        e * h + f * j + m,
    )


def transform_all(places: NDArray[Any], matrix: Matrix) -> NDArray[Any]:
    """`transform` for a box in each row."""
    a, b, c, d, e, f = matrix
    centres = (places[:, :2] + places[:, 2:]) @ ((a / 2, b / 2), (c / 2, d / 2)) + (e, f)
    reach = (places[:, 2:] - places[:, :2]) @ np.abs(((a / 2, b / 2), (c / 2, d / 2)))
    return np.concatenate([centres - reach, centres + reach], axis=1)


def overlapping(places: NDArray[Any], box: Box) -> NDArray[np.bool_]:
    left, bottom, right, top = places.T
    touches = (left <= box[2]) & (right >= box[0]) & (bottom <= box[3]) & (top >= box[1])
    return np.asarray(touches)


def centred_in(places: NDArray[Any], box: Box | NDArray[Any]) -> NDArray[np.bool_]:
    x, y = (places[:, 0] + places[:, 2]) / 2, (places[:, 1] + places[:, 3]) / 2
    return np.asarray((x >= box[0]) & (x <= box[2]) & (y >= box[1]) & (y <= box[3]))
