"""Compare a printed colour with the goals' official colours."""

import cv2
import numpy as np

from sdgcount.goals import COLOURS
from sdgcount.icons.geometry import Array, Colour

# Distances in CIELAB. The official print colours lie up to about 20 from the screen colours.
CLOSE = 22.0
SIMILAR = 32.0
LIGHTNESS_WEIGHT = 0.7  # Conversion for print moves lightness more than hue.
GREY_CHROMA = 7.0
MIN_CHROMA_SHARE = 0.4
FULL_TINT = 0.72  # Below this share of the official ink, a tile has been faded on purpose.
HUE_TOLERANCE = np.radians(35)
BLURRED_TINTS = (1.0, 0.85, 0.7)  # Blur makes thin coloured strokes paler.

OFFICIAL = {
    goal: np.array(list(bytes.fromhex(code[1:])), np.float32) for goal, code in COLOURS.items()
}


def lab(colours: Array | Colour) -> Array:
    rgb = np.asarray(colours, np.float32)
    return cv2.cvtColor(rgb.reshape(1, -1, 3) / 255, cv2.COLOR_RGB2Lab).reshape(rgb.shape)


def distance(first: Array, second: Array) -> Array:
    """Between CIELAB colours."""
    apart: Array = np.linalg.norm((first - second) * (LIGHTNESS_WEIGHT, 1, 1), axis=-1)
    return apart


def fits(colour: Colour, goal: int, limit: float, inverted: bool = False) -> bool:
    """Whether a colour could be the goal's."""
    tints = np.array(BLURRED_TINTS if inverted else (1.0,))[:, None]
    seen, official = lab(colour), lab(255 - tints * (255 - OFFICIAL[goal]))
    coloured = _chroma(seen) >= MIN_CHROMA_SHARE * _chroma(official[0])
    return coloured and bool(distance(seen, official).min() <= limit)


def is_vivid(colour: Colour, goal: int) -> bool:
    return fits(colour, goal, SIMILAR) and _tint(colour, goal) >= FULL_TINT


def is_faded(colour: Colour, goal: int) -> bool:
    """Grey, or a pale form of the goal's own colour."""
    seen, official = lab(colour), lab(OFFICIAL[goal])
    if _chroma(seen) < GREY_CHROMA:
        return True
    same_hue = seen[1:] @ official[1:] >= np.cos(HUE_TOLERANCE) * _chroma(seen) * _chroma(official)
    return bool(same_hue) and _tint(colour, goal) < FULL_TINT


def _chroma(colour: Array) -> float:
    return float(np.hypot(colour[1], colour[2]))


def _tint(colour: Colour, goal: int) -> float:
    ink = 255 - OFFICIAL[goal]
    return float((255 - np.array(colour)) @ ink / (ink @ ink))
