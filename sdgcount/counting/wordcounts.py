"""How often each word occurs, as Arrow and NumPy arrays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sdgcount.text import arrays
from sdgcount.text.arrays import Indexes
from sdgcount.text.tokens import Tokens

_PLACE_BITS = 32
_PLACES = (1 << _PLACE_BITS) - 1
_PAIRS_AT_ONCE = 1 << 16  # as Python objects they take ten times the memory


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
        order = _sorted_order(merged.words)
        order = order[np.argsort(-merged.counts[order], kind="stable")]
        words = merged.words.take(arrays.to_arrow(order))
        return type(self)(words, merged.counts[order], is_ranked=True)

    def head(self, most: int | None) -> Self:
        return type(self)(self.words[:most], self.counts[:most])

    def pairs(self) -> Iterator[tuple[str, int]]:
        for first in range(0, len(self.counts), _PAIRS_AT_ONCE):
            some = slice(first, first + _PAIRS_AT_ONCE)
            yield from zip(self.words[some].to_pylist(), self.counts[some].tolist(), strict=True)


def count_words(tokens: Tokens) -> list[WordCounts]:
    """The words of each text, ranked. They are put in order once for all the texts."""
    alphabetical = _sorted_order(tokens.vocabulary)
    places = np.empty_like(alphabetical)
    places[alphabetical] = np.arange(len(places))
    ranked = []
    for start, end in pairwise(tokens.bounds.tolist()):
        counts = np.bincount(places.take(tokens.ids[start:end]))
        used = np.flatnonzero(counts > 0)
        # One number holds the count and the place, as a plain sort is by far the quickest.
        keys = np.sort(used - (counts[used] << _PLACE_BITS))
        words = tokens.vocabulary.take(arrays.to_arrow(alphabetical[keys & _PLACES]))
        counts = (-(keys >> _PLACE_BITS)).astype(np.int32)  # they travel to the fold and back
        ranked.append(WordCounts(words, counts, is_ranked=True))
    return ranked


def as_lines(texts: Sequence[WordCounts], prefixes: Sequence[str], separator: str) -> list[bytes]:
    """For each text, a line for each word: the text's prefix, word, `separator` and count.

    No word needs quoting. The same characters stand between all neighbours of one count, so
    each such run of words is one join.
    """
    every = [WordCounts.empty(), *texts]
    words = pa.concat_arrays([text.words for text in every])
    counts = np.concatenate([text.counts for text in every])
    bounds = arrays.offsets_of([len(text.counts) for text in texts])
    runs = np.union1d(np.flatnonzero(counts[1:] != counts[:-1]) + 1, bounds)
    first_runs = np.searchsorted(runs, bounds)

    middle, newline, nothing = arrays.strings([separator, "\n", ""])
    owners = np.repeat(np.arange(len(texts)), np.diff(first_runs))
    starts = arrays.strings(prefixes).take(arrays.to_arrow(owners))
    figures = arrays.to_arrow(counts[runs[:-1]]).cast(pa.string())
    ends = pc.binary_join_element_wise(middle, figures, newline, nothing)
    inner = pc.binary_join(
        pa.ListArray.from_arrays(arrays.to_arrow(runs.astype(np.int32)), words),
        pc.binary_join_element_wise(ends, starts, nothing),
    )
    lines = pc.binary_join_element_wise(starts, inner, ends, nothing)
    return [arrays.joined(lines[first:last]) for first, last in pairwise(first_runs.tolist())]


def _sorted_order(words: pa.StringArray) -> Indexes:
    return arrays.to_numpy(pc.array_sort_indices(words)).astype(np.intp)
