"""The kind of each word: one that `cues.toml` lists, or one that its shape shows."""

import numpy as np
from numpy.typing import NDArray

from sdgcount.substance.cues import KINDS
from sdgcount.substance.phrasing import Mask, Phrasing
from sdgcount.text.arrays import Indexes
from sdgcount.text.tokens import Tokens

_BY_SHAPE = ("word", "name", "acronym", "figure", "year", "deadline", "number", "start")
FINITE = ("we", "will", "has", "was", "is")
"""These show a clause. Other verbs also stand in labels: waste recycled."""
VERBS = "will aim hedge belief has was is deed practice effort states tells past".split()
KIND_NAMES = [*KINDS.names, *_BY_SHAPE]
kind = KIND_NAMES.index


def are(kinds: NDArray[np.uint8], *wanted: str) -> Mask:
    return np.array([name in wanted for name in KIND_NAMES]).take(kinds)


class KindedPhrasing(Phrasing):
    def __init__(self, tokens: Tokens, first: Indexes, last: Indexes) -> None:
        super().__init__(tokens, first, last)
        bits = KINDS.holding(self.vocabulary)
        lowest = np.where(bits > 0, np.bitwise_count((bits & -bits) - 1), kind("word"))
        self.kinds: NDArray[np.uint8] = lowest.astype(np.uint8).take(self.ids)
        self._present: Indexes | None = None

        inner = self.is_capital.copy()
        inner[self.bounds[:-1]] = False
        capitals = np.flatnonzero(inner)
        capitals = capitals[are(self.kinds[capitals], "word", "doing", "adverb")]
        second = self.byte_before(capitals, -2)
        self.mark(capitals, "name")
        self.mark(capitals[(second >= ord("A")) & (second <= ord("Z"))], "acronym")
        aims = self.having("intent")
        self.mark(aims[self.is_kind(aims, 1, "to")], "aim")
        deeds = self.words_of("deed")  # such as "set" are also infinitives
        self.mark(deeds[self.is_kind(deeds, -1, "to", "will")], "effort")
        # No list has every verb, but what follows "we" is one.
        after = self.words_of("we") + 1
        after = after[after < len(self.kinds)]
        after = after[self.beside(after, -1)[1]]
        after = np.where(self.is_kind(after, 0, "adverb"), self.beside(after, 1)[0], after)
        self.mark(after[self.is_kind(after, 0, "word") & self.beside(after, -1)[1]], "effort")

    def mark(self, words: Indexes, name: str) -> None:
        self.kinds[words], self._present = kind(name), None

    def words_of(self, *kinds: str) -> Indexes:
        is_one = len(kinds) == 1
        return np.flatnonzero(self.kinds == kind(kinds[0]) if is_one else are(self.kinds, *kinds))

    def is_kind(self, words: Indexes, step: int, *kinds: str) -> Mask:
        others = words + step
        return are(self.kinds.take(others, mode="clip"), *kinds) & self.are_together(words, others)

    def has(self, *kinds: str) -> Mask:
        """Which sentences have a word of any of the kinds."""
        if self._present is None:
            bits = (1 << np.arange(len(KIND_NAMES))).take(self.kinds)
            self._present = np.bitwise_or.reduceat(bits, self.bounds[:-1])
        return self._present & sum(1 << kind(name) for name in kinds) > 0
