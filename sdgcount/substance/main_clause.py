"""Guess the subject and verb of each sentence's main clause, which say most about its stance."""

import numpy as np

from sdgcount.substance.cues import VERBS, are, kind
from sdgcount.substance.parsing import Parse
from sdgcount.text.arrays import Indexes, offsets_of

SUBJECTS = ("none", "we", "the company", "an office", "a name", "our thing", "this", "other")
HELPERS = ("", "<has> ", "<is> ", "<was> ", "<has> <was> ", "<will> ", "<hedge> ")
_AUXILIARY = ("has", "is", "was", "will", "hedge")
_LEAD_INS = ("link", "to", "doing", "adverb", "lately", "often", "past", "pointer")
_LONGEST_CHAIN = 4  # steps from a first verb to the last: has also been regularly checked
_AFTER_VERB = 2


class MainClauses:
    """In "To save water, the mill has also fitted meters", the clause starts at "the".

    Its subject is "other", its helper `<has>` and its verb "fitted". Each array but `opening` has
    a value for each sentence that has a verb.
    """

    def __init__(self, text: Parse) -> None:
        starts, ends = _starts(text), text.bounds[1:]
        verbs = text.words_of(*VERBS)
        verbs = verbs[~text.is_kind(verbs, -1, "to") & ~text.has_role(verbs, -1, "before_noun")]
        first = _next(verbs, starts)
        self.has_verb = first < ends
        sizes = np.minimum(np.where(self.has_verb, first, starts) + _AFTER_VERB + 1, ends) - starts
        offsets = offsets_of(sizes)
        self.opening = np.arange(offsets[-1]) + np.repeat(starts - offsets[:-1], sizes)
        """The words of all the clauses, up to just after their first verbs."""
        starts, first = starts[self.has_verb], first[self.has_verb]
        self.subjects = _subjects(text, starts, first)
        self.verbs, self.helpers = _chains(text, first)


def _next(words: Indexes, places: Indexes) -> Indexes:
    """The first of the words at or after each place, or else a place beyond every sentence."""
    return np.append(words, np.iinfo(np.intp).max)[np.searchsorted(words, places)]


def _starts(text: Parse) -> Indexes:
    """After a lead-in such as "In 2023,": at the first comma before a likely subject, or at any."""
    starts, ends = text.bounds[:-1], text.bounds[1:]
    has_lead_in = are(text.kinds[starts], *_LEAD_INS) & ~text.has_role(starts, 0, "opens_subject")
    commas = text.after_mark(",")
    is_likely = text.is_kind(commas, 0, "we", "own") | text.has_role(commas, 0, "opens_subject")
    found = _next(commas[is_likely], starts + 1)
    found = np.where(found < ends, found, _next(commas, starts + 1))
    return np.where(has_lead_in & (found < ends), found, starts)


def _subjects(text: Parse, starts: Indexes, verbs: Indexes) -> Indexes:
    """Places in `SUBJECTS`: the first that fits."""
    last = text.beside(verbs, -1 - text.is_kind(verbs, -1, "adverb", "often", "lately"))[0]
    fits = [
        (last < starts) | (verbs == starts),
        _next(text.words_of("we"), starts) < verbs,
        text.has_role(last, 0, "company"),
        text.is_kind(last, 0, "office"),
        text.is_kind(last, 0, "name", "acronym"),
        text.is_kind(starts, (0, 1), "own"),
        text.has_role(starts, 0, "refers_back"),
    ]
    return np.select(fits, range(len(fits)), len(fits))


def _chains(text: Parse, first: Indexes) -> tuple[Indexes, Indexes]:
    """The word that each chain of auxiliary verbs leads to, and the chain's place in `HELPERS`."""
    last, is_passive, going = first.copy(), np.zeros(len(first), np.bool_), np.arange(len(first))
    for _ in range(_LONGEST_CHAIN):
        going = going[are(text.kinds[last[going]], *_AUXILIARY, "adverb", "often", "lately")]
        is_passive[going] |= text.kinds[last[going]] == kind("was")
        last[going] = text.beside(last[going], 1)[0]
    helpers = np.zeros(len(first), np.intp)
    for name in _AUXILIARY:
        helpers[text.kinds[first] == kind(name)] = HELPERS.index(f"<{name}> ")
    helpers[is_passive & text.is_kind(first, 0, "has")] = HELPERS.index("<has> <was> ")
    return last, helpers
