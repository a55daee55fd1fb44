"""Boxes on an image, and the record of one recognised icon."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

# OpenCV's annotations promise no element type. Page images are RGB, 8 bits a channel.
Array = NDArray[Any]
Colour = tuple[float, float, float]


class Rect(NamedTuple):
    """A rectangle in pixels, with the origin at the image's top left."""

    x: float
    y: float
    width: float
    height: float

    @property
    def side(self) -> float:
        return (self.width + self.height) / 2

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def grown(self, margin: float) -> "Rect":
        return Rect(
            self.x - margin, self.y - margin, self.width + 2 * margin, self.height + 2 * margin
        )

    def moved(self, right: float, down: float) -> "Rect":
        return Rect(self.x + right, self.y + down, self.width, self.height)

    def scaled(self, factor: float) -> "Rect":
        return Rect(*(value * factor for value in self))

    def joined(self, other: "Rect") -> "Rect":
        x, y = min(self.x, other.x), min(self.y, other.y)
        right = max(self.x + self.width, other.x + other.width)
        return Rect(x, y, right - x, max(self.y + self.height, other.y + other.height) - y)

    def is_near(self, other: "Rect", error: float) -> bool:
        may_be = abs(self.x - other.x) <= error  # a quick no for most
        return may_be and all(abs(a - b) <= error for a, b in zip(self, other, strict=True))

    def overlap(self, other: "Rect") -> float:
        """The share of the smaller box that lies in both."""
        width = min(self.x + self.width, other.x + other.width) - max(self.x, other.x)
        height = min(self.y + self.height, other.y + other.height) - max(self.y, other.y)
        if width <= 0 or height <= 0:
            return 0.0
        return width * height / min(self.width * self.height, other.width * other.height)


@dataclass(frozen=True)
class Tile:
    """An icon on an image. Goal 0 is the wheel of all 17."""

    goal: int
    box: Rect
    score: float
    colour: Colour
    inverted: bool = False
    poster: bool = False


def crop(image: Array, box: Rect) -> Array:
    """The pixels of a box, white where it leaves the image."""
    left, top = round(box.x), round(box.y)
    right, bottom = left + max(round(box.width), 1), top + max(round(box.height), 1)
    inside = image[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)]
    if inside.shape[:2] == (bottom - top, right - left):
        return inside
    padded = np.full((bottom - top, right - left, 3), 255, np.uint8)
    y, x = max(-top, 0), max(-left, 0)
    padded[y : y + inside.shape[0], x : x + inside.shape[1]] = inside
    return padded
