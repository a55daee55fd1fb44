"""The words of chosen sentences, end to end, with what the judge needs to know of each."""

from functools import cached_property, reduce
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sdgcount.substance.cues import KIND_NAMES, KINDS, ROLES, are, kind
from sdgcount.text import arrays
from sdgcount.text.arrays import Indexes
from sdgcount.text.tokens import Tokens

Mask = NDArray[np.bool_]
Steps = int | tuple[int, ...]
"""From a word to another of its sentence, or to any of several."""
_PADDING = 16  # further than any rule looks from a word


class Phrasing:
    """Sentence `i` has the words from `bounds[i]` up to `bounds[i + 1]`, and at least one."""

    def __init__(self, tokens: Tokens, first: Indexes, last: Indexes) -> None:
        self.tokens, self.sizes = tokens, last - first
        self.bounds = arrays.offsets_of(self.sizes)
        self.sentence = np.repeat(np.arange(len(first)), self.sizes)
        """The sentence of each word."""
        shifts = np.repeat(first - self.bounds[:-1], self.sizes)
        self.places = np.arange(len(shifts)) + shifts
        """Each word's place in `tokens`."""
        ids = tokens.ids.take(self.places)
        used = np.zeros(len(tokens.vocabulary), np.bool_)
        used[ids] = True
        self.vocabulary = tokens.vocabulary.take(arrays.to_arrow(np.flatnonzero(used)))
        self.ids = (np.cumsum(used) - 1).take(ids)
        self._padded = np.append(self.sentence, np.full(_PADDING, -1)).astype(np.int32)
        """A place just before the first word wraps round to the padding too."""
        self._data = np.frombuffer(tokens.data, np.uint8)
        self._roles = ROLES.holding(self.vocabulary).take(self.ids)
        self._cued = np.flatnonzero(self._roles > 0)
        self._cues = self._roles.take(self._cued)
        self.initials = self._data.take(tokens.starts.take(self.places))
        """Each word's first byte, as it is written."""
        self.is_capital: Mask = (self.initials >= ord("A")) & (self.initials <= ord("Z"))
        self.paused = np.flatnonzero(tokens.gaps.take(self.places) > 0)
        """The words that follow any punctuation."""
        self._marks = self.byte_before(self.paused, 1)
        bits = KINDS.holding(self.vocabulary)
        lowest = np.where(bits > 0, np.bitwise_count((bits & -bits) - 1), kind("word"))
        self.kinds: NDArray[np.uint8] = lowest.astype(np.uint8).take(self.ids)
        self._present: Indexes | None = None
        self._correct_kinds()

    def _correct_kinds(self) -> None:
        """Where a word's capitals or its neighbours tell more than the lists."""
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
        return np.flatnonzero(reduce(np.logical_or, (self.kinds == kind(name) for name in kinds)))

    def is_kind(self, words: Indexes, steps: Steps, *kinds: str) -> Mask:
        others = np.add.outer(steps, words)
        return self._at(words, others, are(self.kinds.take(others, mode="clip"), *kinds))

    def has(self, *kinds: str) -> Mask:
        """Which sentences have a word of any of the kinds."""
        if self._present is None:
            bits = (1 << np.arange(len(KIND_NAMES))).take(self.kinds)
            self._present = np.bitwise_or.reduceat(bits, self.bounds[:-1])
        return self._present & sum(1 << kind(name) for name in kinds) > 0

    def __len__(self) -> int:
        return len(self.sizes)

    def having(self, *roles: str) -> Indexes:
        """The words that have any of the roles."""
        return self._cued.compress(self._cues & ROLES.bits(*roles) > 0)

    def beside(self, words: Indexes, step: int | Indexes) -> tuple[Indexes, Mask]:
        """The word `step` places on from each, and whether the sentence has one there."""
        others = words + step
        exists = self.are_together(words, others)
        return np.where(exists, others, words), exists

    def are_together(self, words: Indexes, others: Indexes) -> Mask:
        return np.equal(self._padded.take(others), self._padded.take(words))

    def has_role(self, words: Indexes, steps: Steps, *roles: str) -> Mask:
        others = np.add.outer(steps, words)
        held = self._roles.take(others, mode="clip")
        return self._at(words, others, held & ROLES.bits(*roles) > 0)

    def _at(self, words: Indexes, others: Indexes, found: Mask) -> Mask:
        found &= self.are_together(words, others)
        return found if found.ndim == 1 else np.asarray(found.any(axis=0))

    def byte_after(self, words: Indexes, skip: int = 0) -> NDArray[np.uint8]:
        return self._data.take(self.tokens.ends.take(self.places.take(words)) + skip)

    def byte_before(self, words: Indexes, skip: int = 0) -> NDArray[np.uint8]:
        return self._data.take(self.tokens.starts.take(self.places.take(words)) - (1 + skip))

    def has_sign(self, words: Indexes, side: int, signs: str) -> Mask:
        """Which words have one of the signs before (-1) or after (1) them, past at most a space."""
        places = self.places[words]
        edges = self.tokens.ends[places] if side > 0 else self.tokens.starts[places] - 1
        edges += side * (self._data[edges] == ord(" "))
        found = np.zeros(len(words), np.bool_)
        for sign in signs:
            first, *rest = sign.encode()[::side]
            chosen = np.flatnonzero(self._data[edges] == first)
            for step, byte in enumerate(rest, 1):
                chosen = chosen[self._data[edges[chosen] + side * step] == byte]
            found[chosen] = True
        return found

    @cached_property
    def clauses(self) -> Indexes:
        """The first words of sentences, after a semicolon, and at such as "while" or ", and we"."""
        ands = self.having("and")
        ands = ands[(self.byte_before(ands, 1) == ord(",")) & self.has_role(ands, 1, "subject")]
        return merged(self.bounds, ands, self.after_mark(";"), self.having("contrast"))

    def after_mark(self, mark: str) -> Indexes:
        """The words that follow the mark and a space."""
        return self.paused.compress(self._marks == ord(mark))

    def letters(self, words: Indexes) -> Indexes:
        """The length of each word in bytes."""
        places = self.places[words]
        return np.subtract(self.tokens.ends[places], self.tokens.starts[places])

    def last_before(self, words: Indexes, others: Indexes) -> Indexes:
        """For each of `others`, the last of `words` before it in its sentence, or else -1."""
        found = np.append(-1, words)[np.searchsorted(words, others)]
        return np.where(found >= self.bounds[self.sentence[others]], found, -1)

    def is_near(self, words: Indexes, others: Indexes, reach: int) -> Mask:
        """Which of `words` have one of `others` within reach, in their sentence."""
        first = np.maximum(words - reach, self.bounds[self.sentence[words]])
        last = np.minimum(words + reach + 1, self.bounds[self.sentence[words] + 1])
        return np.searchsorted(others, first) < np.searchsorted(others, last)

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
    return reduce(np.logical_or, (np.equal(values, mark) for mark in marks))


def merged(*words: Indexes) -> Indexes:
    """In order, and each once. Far quicker than `union1d` for arrays that are in order."""
    together = np.sort(np.concatenate(words), kind="stable")
    return together.compress(np.diff(together, prepend=-1) > 0)
