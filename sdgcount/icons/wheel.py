"""Find the wheel of all 17 goals: a ring of the official colours, in order."""

import math

import cv2
import numpy as np

from sdgcount.icons import colours
from sdgcount.icons.candidates import is_square
from sdgcount.icons.geometry import Array, Rect

MIN_DIAMETER = 90.0  # In points. Smaller, the wheel is a logo and shows no goal.
SHRINK = 3
MIN_SATURATION = 40
BRIDGE = 7  # Closes the gaps between segments, in pixels of the shrunken image.
ROUNDNESS = 1.2
RADII = (0.95, 0.85, 0.75, 0.65)  # In shares of the outer radius.
HUB = 0.5
SAMPLES_PER_GOAL = 8
MIN_SEGMENTS = 16  # With fewer in colour, the wheel picks goals and is not the full set.

_OFFICIAL = colours.lab(np.array(list(colours.OFFICIAL.values())))
_SAMPLES = len(_OFFICIAL) * SAMPLES_PER_GOAL
_ANGLES = np.arange(_SAMPLES) * 2 * np.pi / _SAMPLES


def wheels(image: Array, scale: float) -> list[Rect]:
    if min(image.shape[:2]) < MIN_DIAMETER * scale:
        return []
    small = cv2.resize(image, None, None, 1 / SHRINK, 1 / SHRINK, cv2.INTER_NEAREST)
    red, green, blue = cv2.split(small)
    spread = cv2.subtract(cv2.max(cv2.max(red, green), blue), cv2.min(cv2.min(red, green), blue))
    coloured = cv2.threshold(spread, MIN_SATURATION, 255, cv2.THRESH_BINARY)[1]
    closed = cv2.morphologyEx(coloured, cv2.MORPH_CLOSE, np.ones((BRIDGE, BRIDGE), np.uint8))
    outlines = cv2.findContours(closed, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    boxes = [Rect(*(SHRINK * v for v in cv2.boundingRect(outline))) for outline in outlines]
    found: list[Rect] = []
    for box in sorted(boxes, key=lambda box: -box.side):
        if box.side < MIN_DIAMETER * scale:
            break
        if is_square(box, ROUNDNESS) and not any(map(box.overlap, found)) and _is_wheel(image, box):
            found.append(box)
    return found


def on_ring(box: Rect, wheel: Rect) -> bool:
    """Whether a box is in one of the wheel's segments, and not in its hub or beside it."""
    return HUB <= math.dist(box.centre, wheel.centre) / (wheel.side / 2) <= 1


def _is_wheel(image: Array, box: Rect) -> bool:
    x, y = box.centre
    radii = np.array(RADII)[:, None] / 2
    rows = (y + radii * box.height * np.sin(_ANGLES)).astype(int).clip(0, image.shape[0] - 1)
    columns = (x + radii * box.width * np.cos(_ANGLES)).astype(int).clip(0, image.shape[1] - 1)
    seen = colours.lab(image[rows, columns])
    # Any radius will do, since pictograms cover part of each segment.
    fits = colours.distance(seen[:, :, None], _OFFICIAL).min(axis=0) <= colours.CLOSE
    clockwise = np.arange(_SAMPLES) // SAMPLES_PER_GOAL
    turns = (np.arange(_SAMPLES)[:, None] + np.arange(_SAMPLES)) % _SAMPLES
    for goals in (clockwise, clockwise[::-1]):
        agreeing = fits[turns, goals].reshape(_SAMPLES, -1, SAMPLES_PER_GOAL).mean(axis=2) >= 0.5
        if agreeing.sum(axis=1).max() >= MIN_SEGMENTS:
            return True
    return False
