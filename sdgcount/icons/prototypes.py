"""The average description of each goal's icon, and how it is computed and stored.

`python -m evaluation.icons FOLDER --fit` writes the stored file anew.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from sdgcount.icons import gradients
from sdgcount.icons.geometry import Array
from sdgcount.icons.marks import INK_LEVEL, extent, trimmed

STORE = Path(__file__).with_name("prototypes.npz")
BLURS = (0.1, 1.2)  # In pixels: every example is seen sharp and blurred.
HEADING_GAP = (0.2, 0.46)  # Where a heading may end, in shares of the ink's height.


@dataclass(frozen=True)
class Prototypes:
    """Unit vectors, taken after subtracting what ink of any kind has in common."""

    goals: Array  # The goal of each design; a goal may have had several.
    common: Array  # part, feature
    parts: Array  # design, part (whole, heading, pictogram), feature
    extents: Array  # Where each design's ink lies on its tile.
    bare: Array  # design, feature: the pictogram when it is shown alone
    bare_aspects: Array  # Its width over its height.
    numbers: Array  # The value of each numeral; 0 for a letter or another number.
    numeral_common: Array
    numerals: Array


@cache
def stored() -> Prototypes:
    with np.load(STORE) as arrays:
        return Prototypes(**{name: arrays[name].astype(np.float32) for name in arrays.files})


def save(prototypes: Prototypes) -> None:
    arrays = {f.name: getattr(prototypes, f.name).astype(np.float16) for f in fields(prototypes)}
    np.savez_compressed(STORE, **arrays)
    stored.cache_clear()


def fit(
    examples: Mapping[int, Sequence[Array]],
    others: Iterable[Array],
    typeset: Iterable[tuple[int, Array]],
) -> Prototypes:
    """From the ink of each goal's icons, of things that are no icons, and of typeset numerals."""
    designs = [*sorted(examples.items()), (10, [_with_ring(ink) for ink in examples[10]])]
    common = np.mean([gradients.describe_parts(ink) for ink in others], axis=0)
    parts, bare, aspects = [], [], []
    for _, inks in designs:
        seen = [gradients.describe_parts(blurred) for ink in inks for blurred in _blurred(ink)]
        parts.append(_average(seen, common))
        alone = [found for ink in inks if (found := _bare_pictogram(ink)) is not None]
        seen = [gradients.describe(blurred) for ink in alone for blurred in _blurred(ink)]
        bare.append(_average(seen, common[0]))
        aspects.append(np.median([ink.shape[1] / ink.shape[0] for ink in alone]))

    bare[-1] *= 0  # Without its heading, the ring is like any round badge.

    numerals = [(number, gradients.describe_numeral(ink)) for number, ink in typeset]
    for goal, inks in designs:
        read = [found for ink in inks if (found := gradients.numeral(ink)) is not None]
        numerals.append(
            (goal, np.median([gradients.describe_numeral(ink) for ink in read], axis=0))
        )
    described = np.array([description for _, description in numerals])
    return Prototypes(
        goals=np.array([goal for goal, _ in designs]),
        common=common,
        parts=np.array(parts),
        extents=np.array([np.median([extent(ink) for ink in inks], axis=0) for _, inks in designs]),
        bare=np.array(bare),
        bare_aspects=np.array(aspects),
        numbers=np.array([number for number, _ in numerals]),
        numeral_common=described.mean(axis=0),
        numerals=gradients.unit(described - described.mean(axis=0)),
    )


def _with_ring(ink: Array) -> Array:
    """Goal 10 has a second design, with its equals sign in a ring and not between arrowheads."""
    drawn = np.zeros((200, 200), np.uint8)
    cv2.circle(drawn, (100, 129), 46, 255, 9, cv2.LINE_AA)
    for top in (113, 135):
        cv2.rectangle(drawn, (76, top), (124, top + 10), 255, cv2.FILLED)
    redrawn = cv2.resize(drawn, ink.shape, interpolation=cv2.INTER_AREA).astype(np.float32) / 255
    redrawn[: len(ink) // 3] = ink[: len(ink) // 3]
    return redrawn


def _blurred(ink: Array) -> list[Array]:
    return [cv2.GaussianBlur(ink, (0, 0), blur) for blur in BLURS]


def _average(descriptions: list[Array], common: Array) -> Array:
    return gradients.unit(gradients.unit(np.array(descriptions) - common).mean(axis=0))


def _bare_pictogram(ink: Array) -> Array | None:
    """All of the pictogram, where an empty row parts it from the heading."""
    ink = trimmed(ink)
    first, last = (round(share * len(ink)) for share in HEADING_GAP)
    empty = np.flatnonzero(ink[first:last].max(axis=1) <= INK_LEVEL)
    return trimmed(ink[first + empty[-1] :]) if len(empty) else None
