"""Describe ink by the directions of its edges on a coarse grid.

The description survives blur, stretching and small shifts, and no picture can be printed from it.
"""

import cv2
import numpy as np

from sdgcount.icons.geometry import Array
from sdgcount.icons.marks import SIZE, blobs, trimmed

PATCH = 32
CELLS = 8
DIRECTIONS = 8
SMOOTHING = 0.8
# Shares of the ink's height. A caption has up to three lines, and differs between languages.
HEADING_END = 0.26
PICTOGRAM_START = 0.4
# The numeral, in shares of the tile's side.
NUMERAL_CORNER = 0.24
NUMERAL_HEIGHTS = (0.11, 0.36)
NUMERAL_LEVEL = 0.5
DIGIT_LIKENESS = 0.2  # Two digits of one numeral differ by less, in shares of their height.
DIGIT_GAP = 0.45
NARROWEST_NUMERAL = 0.55

_ANGLES = np.arange(DIRECTIONS) * 2 * np.pi / DIRECTIONS
_AXES = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)]).astype(np.float32)
_CELL_CENTRES = (np.arange(CELLS) + 0.5) * PATCH / CELLS - 0.5
_FROM_CELL = np.abs(np.arange(PATCH) - _CELL_CENTRES[:, None])
_POOL = np.maximum(1 - _FROM_CELL * CELLS / PATCH, 0).astype(np.float32)


def describe(ink: Array) -> Array:
    """A unit vector; the dot product of two is their likeness, from -1 to 1."""
    patch = np.zeros((PATCH, PATCH), np.float32)
    patch[2:-2, 2:-2] = cv2.resize(ink, (PATCH - 4, PATCH - 4), interpolation=cv2.INTER_AREA)
    smooth = cv2.GaussianBlur(patch, (5, 5), SMOOTHING)
    across = cv2.Sobel(smooth, cv2.CV_32F, 1, 0, ksize=1)
    down = cv2.Sobel(smooth, cv2.CV_32F, 0, 1, ksize=1)
    along = cv2.merge([across, down]).reshape(-1, 2) @ _AXES
    # Each edge votes for the two directions nearest to its own.
    votes = np.maximum(along - _AXES[0, 1] * cv2.magnitude(across, down).reshape(-1, 1), 0)
    rows = (_POOL @ votes.reshape(PATCH, -1)).reshape(CELLS, PATCH, DIRECTIONS)
    return unit(np.sqrt(_POOL @ rows).ravel())


def turned(description: Array, quarters: int) -> Array:
    """The description of the same ink after `np.rot90`: the cells turn, and so do the edges."""
    cells = np.rot90(description.reshape(CELLS, CELLS, DIRECTIONS), quarters)
    return cells[..., (np.arange(DIRECTIONS) + quarters * DIRECTIONS // 4) % DIRECTIONS].ravel()


def unit(vectors: Array) -> Array:
    scaled: Array = vectors / (np.sqrt((vectors * vectors).sum(axis=-1, keepdims=True)) + 1e-9)
    return scaled


def numeral(ink: Array, level: float = NUMERAL_LEVEL) -> Array | None:
    """The one or two tall marks in the top left corner of a tile's ink."""
    low, high = (share * SIZE for share in NUMERAL_HEIGHTS)
    upper = ink[: round(NUMERAL_CORNER * SIZE + high) + 2]
    tall = sorted(
        (x, y, width, height)
        for x, y, width, height in blobs(upper, level)
        if low <= height <= high and y <= NUMERAL_CORNER * SIZE
    )
    if not tall or tall[0][0] > NUMERAL_CORNER * SIZE:
        return None
    left, top, width, height = tall[0]
    right = left + width
    for x, y, other_width, other_height in tall[1:3]:
        alike = max(abs(y - top), abs(other_height - height)) <= DIGIT_LIKENESS * height
        if alike and x - right <= DIGIT_GAP * height:
            right = x + other_width
    return ink[top : top + height, left:right] if right - left <= 2 * height else None


def describe_numeral(ink: Array) -> Array:
    """Like `describe`, but a narrow 1 is not stretched into a block."""
    margin = max(round((NARROWEST_NUMERAL * ink.shape[0] - ink.shape[1]) / 2), 0)
    return describe(np.pad(ink, ((0, 0), (margin, margin))))


def describe_parts(ink: Array) -> Array:
    """The descriptions of a tile's whole ink, its heading and its pictogram."""
    ink = trimmed(ink)
    heading = trimmed(ink[: round(HEADING_END * len(ink))])  # the numeral and the caption
    pictogram = trimmed(ink[round(PICTOGRAM_START * len(ink)) :])
    return np.stack([describe(ink), describe(heading), describe(pictogram)])
