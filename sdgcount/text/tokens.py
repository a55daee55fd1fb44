"""UTF-8 text to numbered words, with no Python step per word."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from sdgcount.text import arrays
from sdgcount.text.arrays import Indexes
from sdgcount.text.repeats import KEY_BYTES, find_twins
from sdgcount.text.words import AMPERSAND, BREAK, PAUSE, STOP, normalise, stand_in

# After folding, every byte below `0` is a stand-in and every other byte is part of a word.
_FIRST_WORD_BYTE = ord("0")
_FOLD = bytes(
    byte if byte > 127 else ord(chr(byte).lower() if chr(byte).isalnum() else stand_in(chr(byte)))
    for byte in range(256)
)
_STAND_INS = np.zeros(sys.maxunicode + 1, np.uint8)  # by code point, filled as each is met
_normalise_once = lru_cache(maxsize=1 << 16)(normalise)


@dataclass(frozen=True)
class Tokens:
    """The words of one or more texts, in order."""

    data: bytes
    """The texts, each after a line break. `starts`, `ends` and `text_starts` point into it."""
    vocabulary: pa.StringArray
    """The distinct normalised words."""
    ids: Indexes
    """Each word's place in `vocabulary`."""
    starts: Indexes
    ends: Indexes
    text_starts: Indexes
    _folded: NDArray[np.uint8]

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def bounds(self) -> Indexes:
        """Text `i` holds the words from `bounds[i]` up to `bounds[i + 1]`."""
        return np.append(np.searchsorted(self.starts, self.text_starts), len(self))

    @cached_property
    def gaps(self) -> NDArray[np.uint8]:
        """The flags of the gap before each word."""
        marks = np.flatnonzero((self._folded > ord(" ")) & (self._folded < _FIRST_WORD_BYTE))
        kinds, next_word = self._folded[marks], np.searchsorted(self.starts, marks)
        # The point in 1.5 or example.com ends no sentence.
        is_stop = (kinds == ord(".")) & (self._folded[marks + 1] < _FIRST_WORD_BYTE)
        is_ampersand = kinds == ord("&")
        gaps = np.zeros(len(self) + 1, np.uint8)
        gaps[next_word[~is_ampersand]] = PAUSE
        gaps[next_word[is_ampersand]] |= AMPERSAND
        gaps[next_word[is_stop]] |= STOP
        gaps[next_word[kinds == ord("#")]] |= STOP | BREAK
        gaps[self.bounds] |= BREAK
        return gaps[:-1]

    def places_after(self, mark: str) -> Indexes:
        """Where each occurrence of `mark`, such as a form feed or a block's end, ends in `data`."""
        data, encoded = np.frombuffer(self.data, np.uint8), mark.encode()
        places = np.flatnonzero(data == encoded[-1]) + 1
        for back, byte in enumerate(reversed(encoded[:-1]), 2):
            places = places[data[places - back] == byte]
        return places

    def words_after(self, mark: str) -> Indexes:
        """The first word after each of them."""
        return np.searchsorted(self.starts, self.places_after(mark))

    def words(self) -> list[str]:
        """The normalised words as Python strings: slow, so for short texts."""
        vocabulary = self.vocabulary.to_pylist()
        return [vocabulary[word] for word in self.ids.tolist()]


def tokenise(texts: Sequence[bytes]) -> Tokens:
    """Split valid UTF-8 texts into words. Many short texts in one call cost least."""
    data = b"\n".join([b"", *texts, b" " * KEY_BYTES])
    folded = np.frombuffer(bytearray(data).translate(_FOLD), np.uint8)
    _fold_wide_punctuation(folded)
    in_word = folded >= _FIRST_WORD_BYTE
    edges = np.flatnonzero(in_word[1:] != in_word[:-1])
    starts, ends = edges[0::2] + 1, edges[1::2] + 1

    twins, samples = find_twins(folded, starts, ends)
    vocabulary, sample_ids = _normalise(arrays.slices(folded, starts[samples], ends[samples]))
    ids = np.empty(len(starts), np.intp)
    ids[samples] = sample_ids
    ids = ids.take(twins)
    if vocabulary.null_count:  # nothing but invisible characters
        visible = arrays.to_numpy(vocabulary.is_valid())
        kept = visible[ids]
        ids = (np.cumsum(visible) - 1)[ids[kept]]
        vocabulary, starts, ends = vocabulary.drop_null(), starts[kept], ends[kept]

    text_starts = np.cumsum([1, *(len(text) + 1 for text in texts)])[:-1]
    return Tokens(data, vocabulary, ids, starts, ends, text_starts, folded)


def measure(data: bytes) -> tuple[int, int]:
    """The characters and the line ends of UTF-8 text."""
    signed = np.frombuffer(data, np.int8)  # in which the bytes that continue a character are lowest
    return int(np.count_nonzero(signed >= -64)), int(np.count_nonzero(signed == ord("\n")))


def _fold_wide_punctuation(folded: NDArray[np.uint8]) -> None:
    """Overwrite each non-ASCII character that is no part of a word, keeping every offset."""
    places = np.flatnonzero(folded >= 0x80)
    wide = folded[places]
    points = np.frombuffer(wide.tobytes().decode().encode("utf-32-le"), "<u4")
    for point in set(points[_STAND_INS[points] == 0].tolist()):
        _STAND_INS[point] = ord(stand_in(chr(point)))
    byte_kinds = _STAND_INS[points][np.cumsum(wide >= 0xC0) - 1]
    folded[places] = np.where(byte_kinds == ord("a"), wide, byte_kinds)


def _normalise(words: pa.StringArray) -> tuple[pa.StringArray, NDArray[np.int32]]:
    """The distinct normalised words, and the place of each word among them."""
    is_wide = pc.invert(pc.string_is_ascii(words))
    if wide := words.filter(is_wide).to_pylist():
        normal = arrays.strings(list(map(_normalise_once, wide)), empty_is_null=True)
        words = pc.replace_with_mask(words, is_wide, normal)
    encoded = words.dictionary_encode(null_encoding="encode")
    return encoded.dictionary, arrays.to_numpy(encoded.indices)
