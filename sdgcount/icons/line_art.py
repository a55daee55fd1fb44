"""A test that rules out most candidates at a tenth of the cost of reading their marks.

Most are empty cells, patches of photographs and parts of larger shapes.
"""

from bisect import bisect_left, bisect_right
from typing import NamedTuple

import cv2
import numpy as np

from sdgcount.icons.geometry import Array

SIDE, BORDER = 32, 3
MIN_SPREAD = 5.0  # The standard deviation of the grey levels. The limits below are shares of it.
MAX_RIM_NOISE = 0.35
MIN_DETAIL = 0.33  # The mean step between neighbouring pixels, across plus down.
MIN_CENTRE_INK = 0.15
MAX_OTHER_INK = 0.35  # Of the ink: it is all lighter than the ground, or all darker.

_FROM_EDGE = np.minimum(np.arange(SIDE), np.arange(SIDE)[::-1])
# The middle of each side, which a round or rounded tile covers too.
_RIM = np.flatnonzero(
    (np.minimum.outer(_FROM_EDGE, _FROM_EDGE) == BORDER - 1)
    & (np.maximum.outer(_FROM_EDGE, _FROM_EDGE) >= SIDE // 3)
)
_INSIDE = np.s_[BORDER:-BORDER, BORDER:-BORDER]
_CENTRE = np.s_[SIDE // 4 : -SIDE // 4, SIDE // 4 : -SIDE // 4]


class LineArt(NamedTuple):
    inverted: bool  # The ink is darker than the ground.
    is_blot: bool  # As plain as a bullet or a bar, which no whole icon is.


def line_art(picture: Array) -> LineArt | None:
    """None unless the picture has a plain rim around one ink that reaches its centre."""
    found = _line_art(picture)
    if not found and 2 < min(picture.shape[:2]) < 2 * SIDE:  # The outermost pixels may be paper.
        return _line_art(picture[1:-1, 1:-1])
    return found


def _line_art(picture: Array) -> LineArt | None:
    grey = cv2.cvtColor(cv2.resize(picture, (SIDE, SIDE)), cv2.COLOR_RGB2GRAY)
    inside = grey[_INSIDE]
    means, spreads = cv2.meanStdDev(inside)
    if (spread := spreads.item()) < MIN_SPREAD:
        return None
    rim = sorted(grey.take(_RIM).tolist())
    ground, noise = rim[len(rim) // 2], MAX_RIM_NOISE * spread
    if 2 * (bisect_right(rim, ground + noise) - bisect_left(rim, ground - noise)) < len(rim):
        return None
    ink = cv2.absdiff(grey, np.full_like(grey, ground))
    both, net = cv2.mean(ink[_INSIDE])[0], abs(means.item() - ground)
    is_one_ink = both - net <= MAX_OTHER_INK * (both + net)
    if not is_one_ink or cv2.mean(ink[_CENTRE])[0] < MIN_CENTRE_INK * spread:
        return None
    steps = cv2.norm(inside[:, 1:], inside[:, :-1], cv2.NORM_L1)
    steps += cv2.norm(inside[1:], inside[:-1], cv2.NORM_L1)
    return LineArt(means.item() < ground, steps < MIN_DETAIL * spread * inside.size)
