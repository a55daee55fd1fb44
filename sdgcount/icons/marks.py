"""Separate a candidate's ink from its ground, so that shape can be judged apart from colour."""

from dataclasses import dataclass

import cv2
import numpy as np

from sdgcount.icons.geometry import Array, Colour, Rect

SIZE = 64
BORDER = 3  # Frames, neighbours and rounding errors lie in the outermost pixels.
MIN_CONTRAST = 22.0
INK_PERCENTILE = 0.96
INK_LEVEL = 0.3  # Low enough for the thin strokes of a blurred caption.
MAX_RING_INK = 0.4  # A tightly cropped tile has its heading on the ring.
MIN_COVER, MAX_COVER = 0.03, 0.62
MIN_SPANS = (0.17, 0.4)  # The ink's shorter and longer extent: a pictogram alone may be flat.
MAX_STRAY_COLOUR = 0.2  # An icon has two colours; a photograph has many.
MIN_SPECK = 4

_LUMA = np.array([0.299, 0.587, 0.114], np.float32)
_FROM_EDGE = np.minimum(np.arange(SIZE), np.arange(SIZE)[::-1])
_DEPTH = np.minimum.outer(_FROM_EDGE, _FROM_EDGE)
_RING = np.flatnonzero((_DEPTH == BORDER) | (_DEPTH == BORDER + 1))
_INSIDE = (_DEPTH >= BORDER).astype(np.float32)
_SAMPLE = np.flatnonzero(_DEPTH > BORDER)[::5]
_FROM_CENTRE = np.hypot(*(np.indices((SIZE, SIZE)) - (SIZE - 1) / 2))
_OFF_DISC = np.flatnonzero(_FROM_CENTRE > SIZE / 2 - BORDER)
_NEAR, _MIDDLE, _FAR = BORDER + 1, SIZE // 2, SIZE - BORDER - 2
_SIDES = np.array([_NEAR, _FAR, _MIDDLE, _MIDDLE]) * SIZE + [_MIDDLE, _MIDDLE, _NEAR, _FAR]
_CORNERS = np.array([_NEAR, _NEAR, _FAR, _FAR]) * SIZE + [_NEAR, _FAR, _NEAR, _FAR]
_RIM = np.flatnonzero(_DEPTH == BORDER)


@dataclass(frozen=True)
class Marks:
    """What is drawn on a candidate: `ink` runs from 0 on the ground to 1 on a stroke."""

    ink: Array
    colour: Colour  # Of the square, or of the ink if the icon is inverted.
    inverted: bool


def read_marks(picture: Array) -> Marks | None:
    """The ink of a picture with one plain ground and one ink; None for any other picture."""
    if min(picture.shape[:2]) > SIZE:  # In two steps, which averages, and far faster than by area.
        picture = cv2.resize(picture, (2 * SIZE, 2 * SIZE))
    pixels = cv2.resize(picture, (SIZE, SIZE)).reshape(-1, 3)
    _square_disc(pixels)
    ground = np.sort(pixels[_RING], axis=0, kind="stable")[len(_RING) // 2].astype(np.float32)
    # By rows, since numpy is slow to broadcast three values at a time.
    change = (pixels.reshape(SIZE, -1) - np.tile(ground, SIZE)).reshape(-1, 3)
    # Compression keeps brightness sharp and smears colour.
    lighter = change @ _LUMA * _INSIDE.ravel()
    inverted = bool(lighter.sum() < 0)
    level = -lighter if inverted else lighter
    rank = int(INK_PERCENTILE * level.size)
    contrast = float(np.partition(level, rank)[rank])
    if contrast < MIN_CONTRAST:
        return None
    if np.count_nonzero(np.abs(level[_RING]) > INK_LEVEL * contrast) > MAX_RING_INK * len(_RING):
        return None
    strongest = np.flatnonzero(level >= contrast)
    stroke = np.ones(len(strongest), np.float32) @ change[strongest] / len(strongest)
    sample = change[_SAMPLE]
    stray = sample - np.outer(sample @ stroke / (stroke @ stroke), stroke)
    if np.abs(stray).mean() > MAX_STRAY_COLOUR * np.abs(stroke).mean():
        return None
    ink = _without_rim(np.clip(level / contrast, 0, 1).reshape(SIZE, SIZE))
    short, long = sorted(extent(ink)[2:])
    if not MIN_COVER <= ink.mean() <= MAX_COVER or short < MIN_SPANS[0] or long < MIN_SPANS[1]:
        return None
    red, green, blue = (ground + stroke if inverted else ground).tolist()
    return Marks(ink, (red, green, blue), inverted)


def extent(ink: Array) -> Rect:
    """Where a tile's ink lies, in shares of its side."""
    return Rect(*(value / SIZE for value in cv2.boundingRect((ink > INK_LEVEL).view(np.uint8))))


def trimmed(ink: Array) -> Array:
    """The ink without its empty margins."""
    x, y, width, height = cv2.boundingRect((ink > INK_LEVEL).view(np.uint8))
    return ink[y : y + height, x : x + width] if width else ink


def blobs(ink: Array, level: float) -> list[list[int]]:
    """The left, top, width and height of each separate mark."""
    stats = cv2.connectedComponentsWithStats((ink > level).view(np.uint8))[2]
    return list(stats[1:, :4].tolist())


def _square_disc(pixels: Array) -> None:
    """Spread a round tile's colour into the corners, so that the disc is not taken for ink."""
    sides, corners = pixels[_SIDES].astype(np.int16), pixels[_CORNERS]
    if np.abs(sides - sides[0]).max() < MIN_CONTRAST < np.abs(corners - sides[0]).max(axis=1).min():
        pixels[_OFF_DISC] = sides[0]


def _without_rim(ink: Array) -> Array:
    """Erase specks, and the paper that shows at rounded corners or beside a loose box."""
    count, labels, stats, _ = cv2.connectedComponentsWithStats((ink > INK_LEVEL).view(np.uint8))
    area = stats[:, cv2.CC_STAT_AREA]
    on_rim = np.bincount(labels.ravel()[_RIM], minlength=count)
    # A caption may touch the rim, but only a sliver has so much of itself there.
    erased = (area < MIN_SPECK) | (5 * on_rim > area)
    erased[0] = False
    ink[erased[np.asarray(labels, np.intp)]] = 0
    return ink
