"""The words and stems of a term list, and which of them each word of a text is."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from sdgcount.text import arrays
from sdgcount.text.arrays import Indexes


class Lexicon:
    """A symbol is a place in `spellings`. One that ends in `*` is a stem."""

    def __init__(self, spellings: Sequence[str]) -> None:
        stems = defaultdict(list)
        for symbol, spelling in enumerate(spellings):
            if spelling.endswith("*"):
                stems[len(spelling.encode()) - 1].append(symbol)
        self._spellings = arrays.strings(spellings).view(pa.binary())
        self._stems = [
            (length, np.array(symbols), self._cut(symbols, length))
            for length, symbols in stems.items()
        ]
        self._shortest = min(stems, default=0)
        self._openings = self._cut([s for own in stems.values() for s in own], self._shortest)

    def _cut(self, symbols: list[int], length: int) -> pa.BinaryArray:
        chosen = self._spellings.take(arrays.to_arrow(np.array(symbols, np.intp)))
        return pc.binary_slice(chosen, 0, length)

    def symbols_of(self, vocabulary: pa.StringArray) -> tuple[Indexes, Indexes]:
        """A ragged table with a row for each word: its offsets, and the symbols."""
        words = vocabulary.view(pa.binary())
        found = [_look_up(words, self._spellings)]
        if self._stems:
            # Few words begin as any stem does, and only those are cut to each length.
            likely, _ = _look_up(pc.binary_slice(words, 0, self._shortest), self._openings)
            words = words.take(arrays.to_arrow(likely))
            for length, symbols, stems in self._stems:
                rows, places = _look_up(pc.binary_slice(words, 0, length), stems)
                found.append((likely[rows], symbols[places]))
        rows, symbols = np.concatenate(found, axis=1)
        sizes = np.bincount(rows, minlength=len(vocabulary))
        return arrays.offsets_of(sizes), symbols[np.argsort(rows)]


def _look_up(words: pa.BinaryArray, known: pa.BinaryArray) -> tuple[Indexes, Indexes]:
    """Which words are known, and where in `known` each of those is."""
    places = pc.index_in(words, value_set=known)
    return np.flatnonzero(arrays.to_numpy(places.is_valid())), arrays.to_numpy(places.drop_null())
