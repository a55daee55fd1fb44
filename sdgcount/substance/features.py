"""The features of a sentence that carry weight, under the names that `weights.csv` gives them.

A word or a pair of words, such as `in place`, counts each time, and so does a pair of kinds of
words, such as `<we> <deed>`. `opening: will` counts besides where the word opens the main clause,
and `verb: fell` where it is the main verb. Any other name with a colon is a fact about the
sentence, and counts once.
"""

from collections.abc import Iterator

import numpy as np

from sdgcount.substance.cues import KIND_NAMES, kind
from sdgcount.substance.main_clause import HELPERS, SUBJECTS, MainClauses
from sdgcount.substance.parsing import Parse
from sdgcount.substance.phrasing import Mask
from sdgcount.text.arrays import Indexes

Fact = tuple[tuple[str, ...], Indexes | Mask]
"""Alternatives, and which holds for each sentence or word. An empty name is no feature."""

OPENING, VERB = "opening: ", "verb: "
_LENGTHS = (8, 15, 25, 40)
_MANY = 4

KIND_TAGS = tuple(f"<{name}>" for name in KIND_NAMES)
KIND_PAIRS = tuple(f"{first} {second}" for first in KIND_TAGS for second in KIND_TAGS)
_VERBS = tuple(f"{VERB}{helper}{name}" for helper in HELPERS for name in KIND_TAGS)
_SUBJECTS = tuple(f"subject: {subject}" for subject in SUBJECTS)
_SUBJECTS_AND_VERBS = tuple(f"{subject} and {verb}" for subject in _SUBJECTS for verb in _VERBS)
_OPENINGS = tuple(at + tag for at in (OPENING, "opening without a verb: ") for tag in KIND_TAGS)


def kind_pairs(parse: Parse) -> Indexes:
    """For each word, the place in `KIND_PAIRS` of the word before it and itself."""
    before = np.roll(parse.kinds, 1)
    before[parse.bounds[:-1]] = kind("start")
    return before.astype(np.intp) * len(KIND_TAGS) + parse.kinds


def facts(parse: Parse) -> Iterator[Fact]:
    yield ("always:",), np.zeros(len(parse), np.intp)
    lengths = tuple(f"words: from {low + 1}" for low in (0, *_LENGTHS))
    yield lengths, np.searchsorted(_LENGTHS, parse.sizes)
    for name in KIND_NAMES:
        yield ("", f"has: <{name}>"), parse.has(name)
    names = parse.words_of("name", "acronym")
    names = names[(np.diff(names, prepend=-2) > 1) | ~parse.beside(names, -1)[1]]
    for name, words in ("figures", parse.figures), ("names", names):
        counts = ("", *(f"{name}: {count}" for count in range(1, _MANY)), f"{name}: many")
        yield counts, np.minimum(parse.count(words), _MANY)
    yield ("", "has: <figure> and we or our"), parse.has("figure") & parse.has("we", "own")
    yield ("", "is: a row"), parse.is_row


def verb_facts(parse: Parse, clauses: MainClauses) -> Iterator[Fact]:
    """Of each main verb."""
    forms = clauses.helpers * len(KIND_TAGS) + parse.kinds[clauses.verbs]
    yield _VERBS, forms
    yield _SUBJECTS, clauses.subjects
    yield _SUBJECTS_AND_VERBS, clauses.subjects * len(_VERBS) + forms


def opening_facts(parse: Parse, clauses: MainClauses) -> Iterator[Fact]:
    """Of each word that opens a main clause."""
    is_verbless = ~clauses.has_verb[parse.sentence[clauses.opening]]
    yield _OPENINGS, is_verbless * len(KIND_TAGS) + parse.kinds[clauses.opening]
