"""The lists of `cues.toml`, which give each word its roles and, unless its shape does, its kind."""

import tomllib
from collections import defaultdict
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from sdgcount.text import arrays
from sdgcount.text.lexicon import Lexicon


class WordLists:
    """Up to 64 named lists of words. List `i` is bit `i`."""

    def __init__(self, lists: dict[str, str]) -> None:
        self.names = list(lists)
        bits: dict[str, int] = defaultdict(int)
        for name, words in lists.items():
            for word in words.split():
                bits[word] |= self.bits(name)
        self._endings = {word[1:]: bits.pop(word) for word in list(bits) if word.startswith("*")}
        self._lexicon, self._of_words = (
            Lexicon(list(bits)),
            np.array(list(bits.values()), np.uint64),
        )

    def bits(self, *names: str) -> int:
        return sum(1 << self.names.index(name) for name in names)

    def holding(self, vocabulary: pa.StringArray) -> NDArray[np.uint64]:
        offsets, symbols = self._lexicon.symbols_of(vocabulary)
        found = np.zeros(len(vocabulary), np.uint64)
        words = np.repeat(np.arange(len(vocabulary)), np.diff(offsets))
        np.bitwise_or.at(found, words, self._of_words[symbols])
        for ending, bits in self._endings.items():
            found[arrays.to_numpy(pc.ends_with(vocabulary, ending))] |= bits
        return found


_TABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
KINDS, ROLES = WordLists(_TABLES["kinds"]), WordLists(_TABLES["roles"])
_BY_SHAPE = ("word", "name", "acronym", "figure", "year", "deadline", "number", "start")
FINITE = ("we", "will", "has", "was", "is")
"""These show a clause. Other verbs also stand in labels: waste recycled."""
VERBS = "will aim hedge belief has was is deed practice effort states tells past".split()
KIND_NAMES = [*KINDS.names, *_BY_SHAPE]
kind = KIND_NAMES.index


def are(kinds: NDArray[np.uint8], *wanted: str) -> NDArray[np.bool_]:
    return np.array([name in wanted for name in KIND_NAMES]).take(kinds)
