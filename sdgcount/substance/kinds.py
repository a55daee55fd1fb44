"""The kind of each word: one that `cues.toml` lists, or one that its shape shows."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from sdgcount.substance.cues import lists
from sdgcount.substance.wording import Mask, Wording

Kinds = NDArray[np.uint8]
_BY_SHAPE = ("word", "name", "acronym", "figure", "year", "deadline", "number", "start")
VERBS = "will aim hedge belief has was is deed practice effort states past".split()


@cache
def names() -> list[str]:
    return [*lists("kinds").names, *_BY_SHAPE]


def kind(name: str) -> int:
    return names().index(name)


def are(kinds: Kinds, *wanted: str) -> Mask:
    return np.array([name in wanted for name in names()]).take(kinds)


def kinds_of(wording: Wording) -> Kinds:
    """Numbers are not told apart yet."""
    bits = lists("kinds").holding(wording.vocabulary)
    lowest = np.bitwise_count((bits & -bits) - 1)
    kinds: Kinds = np.where(bits > 0, lowest, kind("word")).astype(np.uint8)[wording.ids]

    inner = wording.is_capital.copy()
    inner[wording.bounds[:-1]] = False
    capitals = np.flatnonzero(inner)
    capitals = capitals[are(kinds[capitals], "word", "doing")]
    second = wording.byte_before(capitals, -2)
    is_acronym = (second >= ord("A")) & (second <= ord("Z"))
    kinds[capitals] = np.where(is_acronym, kind("acronym"), kind("name"))
    return kinds
