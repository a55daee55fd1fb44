"""Recognise the UN's wording of goals and targets, by fingerprints of its runs of words."""

from functools import cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from sdgcount.substance.phrasing import Mask, Phrasing
from sdgcount.text import arrays

FINGERPRINTS = Path(__file__).with_name("official.txt")
RUN_WORDS = 7
"""Shorter runs are anyone's: at least 10 per cent of."""
_LETTERS = 4  # of each word, so that -ise and -ize, or a plural, make no difference
_MIXER = np.uint32(0x9E3779B1)
_FILTER_SHIFT = 12


def fingerprints(phrasing: Phrasing) -> NDArray[np.uint32]:
    """One for each word that starts a whole run, and 0 for the others."""
    padded = pc.ascii_rpad(phrasing.vocabulary, _LETTERS).view(pa.binary())
    letters = arrays.joined(pc.binary_slice(padded, 0, _LETTERS))
    codes = np.append(
        np.frombuffer(letters, "<u4").take(phrasing.ids), np.zeros(RUN_WORDS, np.uint32)
    )
    prints = np.zeros(len(phrasing.ids), np.uint32)
    for step in range(RUN_WORDS):
        prints ^= codes[step : step + len(prints)]
        prints *= _MIXER
        prints ^= prints >> 15
    for back in range(1, RUN_WORDS):
        prints[np.maximum(phrasing.bounds[1:] - back, phrasing.bounds[:-1])] = 0
    return prints


def official_words(phrasing: Phrasing) -> Mask:
    """The words that lie in a run which the UN wrote."""
    known, may_be_known = _known()
    prints = fingerprints(phrasing)
    starts = np.flatnonzero(may_be_known.take(prints >> _FILTER_SHIFT))
    starts = starts[np.isin(prints[starts], known)]
    covered = np.zeros(len(prints), np.bool_)
    covered[starts[:, None] + np.arange(RUN_WORDS)] = True
    return covered


@cache
def _known() -> tuple[NDArray[np.uint32], Mask]:
    known = np.frombuffer(bytes.fromhex(FINGERPRINTS.read_text("ascii")), ">u4").astype(np.uint32)
    may_be_known = np.zeros(1 << 32 - _FILTER_SHIFT, np.bool_)
    may_be_known[known >> _FILTER_SHIFT] = True
    return known, may_be_known
