"""The features of a sentence that carry weight, under the names that `weights.csv` gives them.

| name | the sentence has |
|---|---|
| `installed`, `in place` | that word, or pair of words. Each time counts |
| `<own> <deed>` | a word of one kind and then one of another. Each time counts |
| `has <figure>` and the other names with a colon | see `facts`. It counts once |
"""

from collections.abc import Iterator
from functools import cache

import numpy as np

from sdgcount.substance import kinds
from sdgcount.substance.kinds import VERBS, are, kind
from sdgcount.substance.reading import Reading
from sdgcount.text.arrays import Indexes

_LENGTHS = (8, 15, 25, 40)
_MANY = 4


@cache
def kind_names() -> list[str]:
    return [f"<{name}>" for name in kinds.names()]


@cache
def kind_pair_names() -> list[str]:
    return [f"{first} {second}" for first in kind_names() for second in kind_names()]


def kind_pairs(reading: Reading) -> Indexes:
    """For each word, the place in `kind_pair_names` of the word before it and itself."""
    before = np.roll(reading.kinds, 1)
    before[reading.wording.bounds[:-1]] = kind("start")
    return before.astype(np.intp) * len(kind_names()) + reading.kinds


def facts(reading: Reading) -> Iterator[tuple[list[str], Indexes]]:
    """Sets of alternatives, and which of them holds for each sentence. An empty name is none."""
    wording = reading.wording
    yield ["always:"], np.zeros(len(wording), np.intp)
    lengths = [f"words: {low + 1} or more" for low in (0, *_LENGTHS)]
    yield lengths, np.searchsorted(_LENGTHS, wording.sizes)
    for place, name in enumerate(kind_names()):
        yield ["", f"has: {name}"], reading.present >> place & 1
    for name, words in ("figures", reading.figures), ("names", _name_starts(reading)):
        counts = ["", *(f"{name}: {count}" for count in range(1, _MANY)), f"{name}: many"]
        yield counts, np.minimum(wording.count(words), _MANY)
    is_due = reading.has("deadline") & wording.any(reading.measures)
    yield ["", "has: a measure and a deadline"], is_due.astype(np.intp)
    yield from _verbs(reading)


def _name_starts(reading: Reading) -> Indexes:
    words = reading.words_of("name", "acronym")
    return words[np.diff(words, prepend=-2) > 1]


def _verbs(reading: Reading) -> Iterator[tuple[list[str], Indexes]]:
    """The first verb that is no infinitive, by whose it is and by the word that follows it."""
    wording, none = reading.wording, kind("start")
    verbs = reading.words_of(*VERBS)
    verbs = verbs[(reading.kinds[verbs - 1] != kind("to")) | ~wording.beside(verbs, -1)[1]]
    verbs = verbs[np.diff(wording.sentence[verbs], prepend=-1) > 0]
    sentences = wording.sentence[verbs]
    verb, following = np.full((2, len(wording)), none)
    verb[sentences] = reading.kinds[verbs]
    for step in (2, 1):  # an adverb may come between: has also installed
        words, exists = wording.beside(verbs, step)
        is_verb = exists & are(reading.kinds[words], *VERBS, "doing", "to", "target", "praise")
        following[sentences[is_verb]] = reading.kinds[words[is_verb]]
    subject = np.zeros(len(wording), np.intp)
    for step in (-3, -2, -1):
        words, exists = wording.beside(verbs, step)
        subject[sentences[exists & (reading.kinds[words] == kind("own"))]] = 1
    subject[sentences[verbs == wording.bounds[sentences]]] = 2
    by_subject, by_following = _verb_names()
    yield by_subject, subject * len(kind_names()) + verb
    yield by_following, verb * len(kind_names()) + following


@cache
def _verb_names() -> tuple[list[str], list[str]]:
    verbs = [name.replace("<start>", "none") for name in kind_names()]
    return (
        [f"{whose}verb: {verb}" for whose in ("", "own ", "opening ") for verb in verbs],
        [f"verbs: {first} then {second}" for first in verbs for second in verbs],
    )
