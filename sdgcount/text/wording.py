"""Shared wording: runs of four words, figures aside, as numbers that are the same in every text."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from sdgcount.text import arrays
from sdgcount.text.arrays import Indexes
from sdgcount.text.tokens import Tokens

RUN_WORDS = 4
SHARED = 2 / 3
"""The share of its words that must lie in known runs for a sentence to repeat them."""
SHORTEST_SENTENCE = 5
"""Words. Anything shorter is a heading or a label, and is left out like a prescribed table."""
LONGEST_REUSED = 8 << 20
"""Bytes of text. Each block is compared with all of the year before, so longer ones are not."""

FEWEST_COMPANIES = 8
"""In a study, for boilerplate to be measured."""
BOILERPLATE_COMPANIES, BOILERPLATE_SHARE = 3, 0.1
"""So many other companies, and such a share of them, must use a run for it to be common."""
SAMPLE_COMPANIES, SAMPLE_BYTES = (30, 200), 64 << 20
"""The fewest and most companies whose wording is compared, and the text that decides between."""

Hashes = NDArray[np.uint32]
_MIXER = np.uint32(0x9E3779B1)  # any large odd number, but stored fingerprints depend on it


@dataclass(frozen=True)
class Runs:
    places: Indexes
    """Of the words that hold no digit."""
    hashes: Hashes
    """Of the run that starts at each such word. 0 where its text ends too soon."""
    bounds: Indexes
    """Text `i` has those from `bounds[i]` up to `bounds[i + 1]`."""

    @classmethod
    def of(cls, tokens: Tokens) -> Self:
        word_hashes, has_digit = _hash_words(tokens.vocabulary)
        places = np.flatnonzero(~has_digit.take(tokens.ids))
        words = word_hashes.take(tokens.ids.take(places))
        hashes = words.copy()
        for step in range(1, RUN_WORDS):
            hashes *= _MIXER
            hashes[:-step] += words[step:]
        bounds = np.searchsorted(places, tokens.bounds)
        cut_off = np.subtract.outer(bounds, range(1, RUN_WORDS))
        hashes[cut_off[cut_off >= 0]] = 0
        return cls(places, hashes, bounds)

    def of_text(self, text: int) -> Hashes:
        return self.hashes[self.bounds[text] : self.bounds[text + 1]]

    def sizes(self, sentences: Indexes) -> Indexes:
        """The words without a digit in each sentence."""
        return np.diff(np.searchsorted(self.places, sentences))

    def repeating(self, is_known: NDArray[np.bool_], sentences: Indexes) -> NDArray[np.bool_]:
        """Which sentences lie for the most part in the runs that are known."""
        covered = is_known.copy()
        for step in range(1, RUN_WORDS):
            covered[step:] |= is_known[:-step]
        edges = np.searchsorted(self.places, sentences)
        shared = np.diff(np.searchsorted(np.flatnonzero(covered), edges))
        repeats: NDArray[np.bool_] = (shared > 0) & (shared >= SHARED * np.diff(edges) - 1e-9)
        return repeats


def mix(hashes: Hashes) -> Hashes:
    """Let each bit of a hash change the others."""
    mixed: Hashes = hashes * _MIXER
    mixed ^= mixed >> np.uint32(15)
    return mixed


def distinct(hashes: Hashes) -> Hashes:
    """Sorted, and without 0."""
    ordered = np.sort(hashes)
    return ordered[np.diff(ordered, prepend=np.uint32(0)) > 0]


def are_among(hashes: Hashes, known: Hashes) -> NDArray[np.bool_]:
    """`known` is sorted. A table of its first bits spares most searches: a fifth of `count`."""
    shift = np.uint32(32 - min(len(known).bit_length() + 4, 24))
    table = np.zeros(1 << (32 - int(shift)), np.bool_)
    table[known >> shift] = True
    found = table.take(hashes >> shift)
    likely = np.flatnonzero(found)
    found[likely] = known.take(known.searchsorted(hashes[likely]), mode="clip") == hashes[likely]
    return found


def _hash_words(words: pa.StringArray) -> tuple[Hashes, NDArray[np.bool_]]:
    """Each word's hash, and whether it holds a digit."""
    letters = np.frombuffer(arrays.joined(words), np.uint8)
    _, within = arrays.ranges(0, arrays.to_numpy(pc.binary_length(words)))
    starts = np.flatnonzero(within == 0)
    mixed = mix(mix((within << 8 | letters).astype(np.uint32)))
    is_digit = (letters >= ord("0")) & (letters <= ord("9"))
    return np.add.reduceat(mixed, starts, dtype=np.uint32), np.logical_or.reduceat(is_digit, starts)
