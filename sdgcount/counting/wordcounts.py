"""How often each word occurs, as Arrow and NumPy arrays."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sdgcount.text import arrays
from sdgcount.text.arrays import Indexes
from sdgcount.text.tokens import Tokens


@dataclass(frozen=True)
class WordCounts:
    words: pa.StringArray
    counts: Indexes
    unmerged: int = 0
    """How many words at the end may repeat earlier ones."""
    is_ranked: bool = False

    @classmethod
    def empty(cls) -> Self:
        return cls(arrays.strings([]), np.zeros(0, np.intp))

    def __add__(self, other: Self) -> Self:
        words = pa.concat_arrays([self.words, other.words])
        both = type(self)(
            words, np.append(self.counts, other.counts), self.unmerged + len(other.words)
        )
        # Merging only once the size has doubled keeps a long fold linear.
        return both._merged() if 2 * both.unmerged > len(words) else both

    def _merged(self) -> Self:
        encoded = self.words.dictionary_encode()
        counts = np.zeros(len(encoded.dictionary), np.intp)
        if len(counts):
            np.add.at(counts, arrays.to_numpy(encoded.indices), self.counts)
        return type(self)(encoded.dictionary, counts)

    def ranked(self) -> Self:
        """Commonest first, ties by name."""
        if self.is_ranked:
            return self
        merged = self._merged() if self.unmerged else self
        return merged._ranked_from(_sorted_order(merged.words))

    def _ranked_from(self, alphabetical: Indexes) -> Self:
        """Those words that occur, given the order of all."""
        used = alphabetical[self.counts[alphabetical] > 0]
        order = used[np.argsort(-self.counts[used], kind="stable")]
        return type(self)(
            self.words.take(arrays.to_arrow(order)), self.counts[order], is_ranked=True
        )

    def head(self, most: int | None) -> Self:
        return type(self)(self.words[:most], self.counts[:most])

    def pairs(self) -> list[tuple[str, int]]:
        return list(zip(self.words.to_pylist(), self.counts.tolist(), strict=True))

    def lines(self, prefix: str, separator: str) -> bytes:
        """`prefix`, word, `separator` and count on each line. No word needs quoting."""
        start, middle, end, nothing = arrays.strings([prefix, separator, "\n", ""])
        counts = arrays.to_arrow(self.counts).cast(pa.string())
        lines = pc.binary_join_element_wise(start, self.words, middle, counts, end, nothing)
        if not len(lines):
            return b""
        _, offsets, data = lines.buffers()
        return bytes(data[: np.frombuffer(offsets, np.int32)[len(lines)]])


def count_words(tokens: Tokens) -> Iterator[WordCounts]:
    """The words of each text, ranked."""
    order = _sorted_order(tokens.vocabulary)
    for start, end in zip(tokens.bounds[:-1], tokens.bounds[1:], strict=True):
        counts = np.bincount(tokens.ids[start:end], minlength=len(order))
        yield WordCounts(tokens.vocabulary, counts)._ranked_from(order)


def _sorted_order(words: pa.StringArray) -> Indexes:
    return arrays.to_numpy(pc.array_sort_indices(words)).astype(np.intp)
