"""Recognise the UN's wording of goals and targets, by fingerprints of its runs of words."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sdgcount.substance.phrasing import Mask, Phrasing
from sdgcount.text import arrays
from sdgcount.text.wording import Hashes, are_among, mix

FINGERPRINTS = Path(__file__).with_name("official.txt")
RUN_WORDS = 7
"""Shorter runs are anyone's: at least 10 per cent of."""
_LETTERS = 4  # of each word, so that -ise and -ize, or a plural, make no difference
_KNOWN = np.frombuffer(bytes.fromhex(FINGERPRINTS.read_text("ascii")), ">u4").astype(np.uint32)


def fingerprints(phrasing: Phrasing) -> Hashes:
    """One for each word that starts a whole run, and 0 for the others."""
    padded = pc.ascii_rpad(phrasing.vocabulary, _LETTERS).view(pa.binary())
    letters = arrays.joined(pc.binary_slice(padded, 0, _LETTERS))
    codes = np.pad(np.frombuffer(letters, "<u4").take(phrasing.ids), (0, RUN_WORDS))
    prints = np.zeros(len(phrasing.ids), np.uint32)
    for step in range(RUN_WORDS):
        prints = mix(prints ^ codes[step : step + len(prints)])
    for back in range(1, RUN_WORDS):
        prints[np.maximum(phrasing.bounds[1:] - back, phrasing.bounds[:-1])] = 0
    return prints


def official_words(phrasing: Phrasing) -> Mask:
    """The words that lie in a run which the UN wrote."""
    starts = np.flatnonzero(are_among(fingerprints(phrasing), _KNOWN))
    covered = np.zeros(len(phrasing.ids), np.bool_)
    covered[starts[:, None] + np.arange(RUN_WORDS)] = True
    return covered
