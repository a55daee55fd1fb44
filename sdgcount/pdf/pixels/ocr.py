"""Reading the lines of a picture."""

import cv2
import numpy as np

from sdgcount.pdf.content.rendering import Picture, Pixels
from sdgcount.pdf.layout.lines import Line
from sdgcount.pdf.pixels.detection import detect
from sdgcount.pdf.pixels.recognition import legibility, recognise
from sdgcount.pdf.records import Box
from sdgcount.text.garbled import reads_as_words

DPI = 200
SURE = 0.75  # the recogniser's own score
_SURE_OF_NO_WORDS = 0.88
_SHORTEST_LINE, LONG_LINE = 3, 8  # in its own heights
_ORIENTATION_SAMPLE = 3
_PLAINLY_UPRIGHT = 0.97
# In line heights. Of a script that it lacks, the recogniser gives a few signs, and is sure of them.
_WIDEST_LETTER = 1.6


def read_box(picture: Picture, box: Box, turns: int, padding: float = 1.5) -> tuple[str, float]:
    padding *= picture.point
    across, along = (padding / 2, padding) if turns % 2 == 0 else (padding, padding / 2)
    padded = box[0] - along, box[1] - across, box[2] + along, box[3] + across
    return recognise(picture.pixels[picture.window(padded)], turns)


def read_picture(picture: Picture, known: list[Box]) -> tuple[list[Line], list[float]]:
    """The lines outside the `known` boxes in reading order, and the illegible ones' lengths."""
    covered = picture.mask(known)
    strips = [
        (box, _straighten(picture.pixels, corners))
        for corners in detect(picture)
        if (window := covered[picture.window(box := picture.box(corners))]).size
        and window.mean() < 0.4
    ]
    page_turns = _orientation([strip for _, strip in strips])
    lines, illegible = [], []
    for box, strip in strips:
        height, width = np.rot90(strip, -page_turns).shape
        choices = (page_turns + 1, page_turns + 3) if height > 2 * width else (page_turns,)
        readings = [(*recognise(strip, turns), turns % 4) for turns in choices]
        text, score, turns = max(readings, key=lambda reading: reading[1])
        length = width / height
        # Another alphabet may pass for ours, but less surely, and it gives no words.
        least = SURE if length < LONG_LINE or reads_as_words(text) else _SURE_OF_NO_WORDS
        if text and score >= least and len(text) * _WIDEST_LETTER >= length:
            lines.append(Line.at(text, box, turns))
        elif length > _SHORTEST_LINE:
            illegible.append(length)
    return sorted(
        lines, key=lambda line: (-round(line.high / 4 / picture.point), line.left)
    ), illegible


def _straighten(pixels: Pixels, corners: Pixels) -> Pixels:
    width, height = (max(1, round(float(np.hypot(*(corners[i] - corners[0]))))) for i in (1, 3))
    level = np.array([[0, 0], [width, 0], [0, height]], np.float32)
    matrix = cv2.getAffineTransform(corners[[0, 1, 3]], level)
    return cv2.warpAffine(pixels, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE)


def _orientation(strips: list[Pixels]) -> int:
    """The quarter turns under which the page's longest lines read best."""
    sideways = sum(strip.shape[0] - strip.shape[1] for strip in strips) > 0
    along = 0 if sideways else 1
    sample = sorted(strips, key=lambda strip: -strip.shape[along])[:_ORIENTATION_SAMPLE]
    sample = [strip[:400] if sideways else strip[:, :400] for strip in sample]
    usual, score = int(sideways), 0.0
    for strip in sample:
        if (own := legibility(strip, usual)) >= _PLAINLY_UPRIGHT:
            return usual
        score += own
    return usual + 2 * (sum(legibility(strip, usual + 2) for strip in sample) > score)
