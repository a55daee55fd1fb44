"""The words of chosen sentences, end to end, with what the judge needs to know of each."""

from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from sdgcount.substance.cues import Bits, lists
from sdgcount.text import arrays
from sdgcount.text.arrays import Indexes
from sdgcount.text.tokens import Tokens

Mask = NDArray[np.bool_]


class Wording:
    """Sentence `i` has the words from `bounds[i]` up to `bounds[i + 1]`, and at least one."""

    def __init__(self, tokens: Tokens, first: Indexes, last: Indexes) -> None:
        self.tokens, self.sizes = tokens, last - first
        self.bounds = arrays.offsets_of(self.sizes)
        self.sentence = np.repeat(np.arange(len(first)), self.sizes)
        """The sentence of each word."""
        self.places = np.arange(len(self.sentence)) + (first - self.bounds[:-1])[self.sentence]
        """Each word's place in `tokens`."""
        ids = tokens.ids[self.places]
        used = np.zeros(len(tokens.vocabulary), np.bool_)
        used[ids] = True
        self.vocabulary: pa.StringArray = tokens.vocabulary.take(
            arrays.to_arrow(np.flatnonzero(used))
        )
        self.ids = (np.cumsum(used) - 1)[ids]
        self._data = np.frombuffer(tokens.data, np.uint8)

    def __len__(self) -> int:
        return len(self.sizes)

    @cached_property
    def initials(self) -> NDArray[np.uint8]:
        """Each word's first byte, as it is written."""
        return self._data[self.tokens.starts[self.places]]

    @cached_property
    def is_capital(self) -> Mask:
        return (self.initials >= ord("A")) & (self.initials <= ord("Z"))

    @cached_property
    def roles(self) -> Bits:
        return lists("roles").holding(self.vocabulary).take(self.ids)

    def having(self, *roles: str) -> Indexes:
        """The words that have any of the roles."""
        return np.flatnonzero(self.roles & lists("roles").bits(*roles) > 0)

    def beside(self, words: Indexes, step: int | Indexes) -> tuple[Indexes, Mask]:
        """The word `step` places on from each, and whether the sentence has one there."""
        others = np.clip(words + step, 0, len(self.ids) - 1)
        return others, (others == words + step) & (self.sentence[others] == self.sentence[words])

    def has_role(self, words: Indexes, step: int | Indexes, *roles: str) -> Mask:
        others, exists = self.beside(words, step)
        return exists & (self.roles[others] & lists("roles").bits(*roles) > 0)

    def byte_after(self, words: Indexes, skip: int = 0) -> NDArray[np.uint8]:
        return self._data[self.tokens.ends[self.places[words]] + skip]

    def byte_before(self, words: Indexes, skip: int = 0) -> NDArray[np.uint8]:
        return self._data[self.tokens.starts[self.places[words]] - 1 - skip]

    def letters(self, words: Indexes) -> Indexes:
        """The length of each word in bytes."""
        places = self.places[words]
        sizes: Indexes = self.tokens.ends[places] - self.tokens.starts[places]
        return sizes

    def last_before(self, words: Indexes, others: Indexes) -> Indexes:
        """For each of `others`, the last of `words` before it in its sentence, or else -1."""
        found = np.append(-1, words)[np.searchsorted(words, others)]
        return np.where(found >= self.bounds[self.sentence[others]], found, -1)

    def any(self, words: Indexes) -> Mask:
        """Which sentences have one of the words."""
        found = np.zeros(len(self), np.bool_)
        found[self.sentence[words]] = True
        return found

    def count(self, words: Indexes) -> Indexes:
        return np.bincount(self.sentence[words], minlength=len(self))

    def total(self, values: NDArray[Any]) -> Indexes:
        """Each sentence's sum of a value of its words."""
        return np.add.reduceat(values, self.bounds[:-1], dtype=np.intp)

    def quote(self, first: int, last: int) -> str:
        """The text from word `first` to word `last`, with a per cent sign that follows."""
        start, end = self.tokens.starts[self.places[first]], self.tokens.ends[self.places[last]]
        end += self.tokens.data[end] == ord("%")
        return " ".join(self.tokens.data[start:end].decode().split())


def among(values: NDArray[np.uint8], marks: bytes) -> Mask:
    table = np.zeros(256, np.bool_)
    table[list(marks)] = True
    return table[values]
