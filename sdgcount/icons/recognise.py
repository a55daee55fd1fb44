"""Name the goal that a candidate's ink shows, if any."""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from sdgcount.icons import colours, gradients
from sdgcount.icons.geometry import Array, Rect
from sdgcount.icons.marks import INK_LEVEL, SIZE, Marks, blobs, extent, trimmed
from sdgcount.icons.prototypes import stored

# Likeness to a goal's prototype. Many reports print icons in grey or in a house colour, so shape
# alone may decide; the official colour lowers the bar.
WORTH_A_LOOK = 0.25
WORTH_TURNING = 0.42
SHAPE_ALONE = 0.62
SHAPE_IN_COLOUR = 0.52
PICTOGRAM_IN_COLOUR = 0.8  # Higher, since companies draw suns, books and eyes of their own.
PICTOGRAM_ON_PAPER = 0.88
PICTOGRAM_COPIED = 0.93  # Only the official drawing itself comes so near.
PICTOGRAM_WITH_NUMERAL = 0.75
PICTOGRAM_STRETCH = 1.2
NUMERAL_IN_COLOUR = 0.55
NUMERAL_ON_PAPER = 0.68
NUMERAL_DOUBT = 0.06  # Colour settles which of two numbers this close is meant.
PART_WEIGHTS = np.array([0.4, 0.2, 0.4], np.float32)  # Whole, heading, pictogram.
CAPTION_END = 0.36
MIN_CAPTION_MARKS = 2
MIN_PICTOGRAM = 0.2  # Of the tile's side, each way: more than any letter of a text box.


class Basis(Enum):
    SHAPE = auto()
    PICTOGRAM = auto()
    NUMERAL = auto()
    RECOLOURED = auto()  # The very pictogram, alone and in a house colour.
    WRONG_COLOUR = auto()  # A numbered card in a colour that is not its number's.
    DOUBTFUL = auto()  # Not enough, but a sharper picture may tell.


ACCEPTED = (Basis.SHAPE, Basis.PICTOGRAM, Basis.NUMERAL, Basis.RECOLOURED)


class Verdict(NamedTuple):
    goal: int
    score: float
    basis: Basis
    upright: bool = True


def recognise(marks: Marks, square: bool) -> Verdict | None:
    """Read a candidate; `square` says that its box is a drawn square and not a guess."""
    described = gradients.describe(trimmed(marks.ink))
    verdict = _by_shape(marks) if _resemblance(described) >= WORTH_A_LOOK else None
    if verdict is None or verdict.basis is not Basis.SHAPE:
        verdict = _by_pictogram(marks, described) or _by_numeral(marks, square) or verdict
    if square and not marks.inverted and (verdict is None or verdict.basis not in ACCEPTED):
        # A wide table is often set sideways on an upright page.
        for quarters in (1, 3):
            if _resemblance(gradients.turned(described, quarters)) < WORTH_TURNING:
                continue
            turned = _by_shape(replace(marks, ink=np.rot90(marks.ink, quarters).copy()))
            if turned and turned.basis is Basis.SHAPE:
                return turned._replace(upright=False)
    return verdict


def _resemblance(described: Array) -> float:
    """To the nearest design, by the whole ink alone, which is quicker than `likeness`."""
    known = stored()
    return float((known.parts[:, 0] @ gradients.unit(described - known.common[0])).max())


def _by_shape(marks: Marks) -> Verdict | None:
    known, scores = stored(), likeness(marks)
    goal, score = int(known.goals[scores.argmax()]), float(scores.max())
    if score >= SHAPE_ALONE or (
        score >= SHAPE_IN_COLOUR
        and colours.fits(marks.colour, goal, colours.SIMILAR, marks.inverted)
    ):
        return Verdict(goal, score, Basis.SHAPE)
    return Verdict(goal, score, Basis.DOUBTFUL) if score >= WORTH_A_LOOK else None


def _by_pictogram(marks: Marks, described: Array) -> Verdict | None:
    known, ink = stored(), trimmed(marks.ink)
    whole = gradients.unit(described - known.common[0])
    stretch = ink.shape[1] / ink.shape[0] / known.bare_aspects
    at_any_stretch = known.bare @ whole
    scores = at_any_stretch * (np.maximum(stretch, 1 / stretch) <= PICTOGRAM_STRETCH)
    goal, score = int(known.goals[scores.argmax()]), float(scores.max())
    bar = PICTOGRAM_ON_PAPER if marks.inverted else PICTOGRAM_IN_COLOUR
    if score >= bar and colours.fits(marks.colour, goal, colours.CLOSE):
        return Verdict(goal, score, Basis.PICTOGRAM)
    goal, score = int(known.goals[at_any_stretch.argmax()]), float(at_any_stretch.max())
    return Verdict(goal, score, Basis.RECOLOURED) if score >= PICTOGRAM_COPIED else None


def likeness(marks: Marks) -> Array:
    """How much the ink looks like each stored design."""
    scores: Array = _part_likeness(marks) @ PART_WEIGHTS
    return scores


def tile_around(box: Rect, marks: Marks, goal: int) -> Rect:
    """The square that a goal's tile would have, given its ink in a box that only roughly fits."""
    known = stored()
    seen, usual = extent(marks.ink), Rect(*known.extents[known.goals == goal][0].tolist())
    width, height = box.width * seen.width / usual.width, box.height * seen.height / usual.height
    x, y = box.x + seen.x * box.width, box.y + seen.y * box.height
    return Rect(x - usual.x * width, y - usual.y * height, width, height)


def _part_likeness(marks: Marks) -> Array:
    known = stored()
    parts = gradients.unit(gradients.describe_parts(marks.ink) - known.common)
    scores: Array = (known.parts * parts).sum(axis=2)
    return scores


def _by_numeral(marks: Marks, square: bool) -> Verdict | None:
    """A redrawn icon keeps the layout, the number and the colour, but not the artwork."""
    numeral = gradients.numeral(marks.ink)
    if numeral is None and square and not marks.inverted:
        numeral = gradients.numeral(marks.ink, INK_LEVEL)  # Blur breaks thin strokes.
    if numeral is None or not _has_pictogram(marks.ink) or not (square or _has_caption(marks.ink)):
        return None
    known = stored()
    scores = known.numerals @ gradients.unit(
        gradients.describe_numeral(numeral) - known.numeral_common
    )
    bar = NUMERAL_IN_COLOUR if square and not marks.inverted else NUMERAL_ON_PAPER
    floor = max(bar, scores.max() - NUMERAL_DOUBT)
    numbers = [
        (int(known.numbers[index]), float(scores[index]))
        for index in np.argsort(-scores)
        if scores[index] >= floor and known.numbers[index]
    ]
    for goal, score in numbers:
        if colours.fits(marks.colour, goal, colours.CLOSE, marks.inverted):
            return Verdict(goal, score, Basis.NUMERAL)
        if _part_likeness(marks)[known.goals == goal, -1].max() >= PICTOGRAM_WITH_NUMERAL:
            return Verdict(goal, score, Basis.PICTOGRAM)
    if not numbers or colours.is_faded(marks.colour, numbers[0][0]):
        return None
    return Verdict(*numbers[0], Basis.WRONG_COLOUR)


def _has_caption(ink: Array) -> bool:
    """Small letters beside the numeral."""
    top = blobs(ink[: round(CAPTION_END * SIZE)], gradients.NUMERAL_LEVEL)
    return (
        sum(height < gradients.NUMERAL_HEIGHTS[0] * SIZE for *_, height in top) >= MIN_CAPTION_MARKS
    )


def _has_pictogram(ink: Array) -> bool:
    lower = blobs(ink[round(gradients.PICTOGRAM_START * SIZE) :], INK_LEVEL)
    return any(min(width, height) >= MIN_PICTOGRAM * SIZE for *_, width, height in lower)
