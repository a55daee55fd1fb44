"""The features of a sentence that carry weight, under the names that `weights.csv` gives them.

A word or a pair of words, such as `in place`, counts each time, and so does a pair of kinds of
words, such as `<we> <deed>`. A name with a colon is a fact about the sentence, and counts once.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np

from sdgcount.substance import kinds
from sdgcount.substance.kinds import VERBS, kind
from sdgcount.substance.reading import Reading
from sdgcount.substance.wording import Mask
from sdgcount.text.arrays import Indexes

Fact = tuple[tuple[str, ...], Indexes | Mask]
"""Alternatives, and which of them holds for each sentence. An empty name is no feature."""

_LENGTHS = (8, 15, 25, 40)
_MANY = 4


@cache
def kind_names() -> tuple[str, ...]:
    return tuple(f"<{name}>" for name in kinds.names())


@cache
def kind_pair_names() -> tuple[str, ...]:
    return tuple(f"{first} {second}" for first in kind_names() for second in kind_names())


def kind_pairs(reading: Reading) -> Indexes:
    """For each word, the place in `kind_pair_names` of the word before it and itself."""
    before = np.roll(reading.kinds, 1)
    before[reading.bounds[:-1]] = kind("start")
    return before.astype(np.intp) * len(kind_names()) + reading.kinds


def facts(reading: Reading) -> Iterator[Fact]:
    yield ("always:",), np.zeros(len(reading), np.intp)
    lengths = tuple(f"words: from {low + 1}" for low in (0, *_LENGTHS))
    yield lengths, np.searchsorted(_LENGTHS, reading.sizes)
    for name in kinds.names():
        yield ("", f"has: <{name}>"), reading.has(name)
    names = reading.words_of("name", "acronym")
    names = names[(np.diff(names, prepend=-2) > 1) | ~reading.beside(names, -1)[1]]
    for name, words in ("figures", reading.figures), ("names", names):
        counts = ("", *(f"{name}: {count}" for count in range(1, _MANY)), f"{name}: many")
        yield counts, np.minimum(reading.count(words), _MANY)
    yield ("", "is: a row"), reading.is_row
    yield from _verbs(reading)


def _verbs(reading: Reading) -> Iterator[Fact]:
    """Several guesses at the main verb, each alone and with the word that completes it."""
    verbs = reading.words_of(*VERBS)
    verbs = verbs[~reading.is_kind(verbs, -1, "to")]
    before = verbs - 1 - reading.is_kind(verbs, -1, "adverb")
    is_first = verbs == reading.bounds[reading.sentence[verbs]]
    has_subject = ~is_first & (reading.sentence[before] == reading.sentence[verbs])
    for label, chosen in {
        "first verb": verbs,
        "own verb": verbs[has_subject & reading.is_kind(before, 0, "we", "own")],
        "verb of a name": verbs[has_subject & reading.is_kind(before, 0, "name", "acronym")],
        "verb without the company": verbs[~reading.has("we", "own")[reading.sentence[verbs]]],
        "last verb": verbs[np.diff(reading.sentence[verbs], append=-1) != 0],
        "further verb": verbs[has_subject & reading.has_role(before, 0, "and")],
    }.items():
        first = chosen[np.diff(reading.sentence[chosen], prepend=-1) > 0]
        after, exists = reading.beside(first, 1 + reading.is_kind(first, 1, "adverb", "not"))
        verb, following = np.full((2, len(reading)), kind("start"))
        verb[reading.sentence[first]] = reading.kinds[first]
        following[reading.sentence[first[exists]]] = reading.kinds[after[exists]]
        yield _labelled(label, kind_names()), verb
        yield _labelled(label, kind_pair_names()), verb * len(kind_names()) + following


@cache
def _labelled(label: str, names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{label}: {name.replace('<start>', 'none')}" for name in names)
