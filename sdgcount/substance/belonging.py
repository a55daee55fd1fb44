"""The goals that a sentence is about, and those that a figure in it belongs to."""

import numpy as np

from sdgcount.substance.phrasing import Mask, Phrasing, merged
from sdgcount.text.arrays import Indexes
from sdgcount.text.matching import Matcher, Matches
from sdgcount.text.passages import GOAL_COLUMNS, judge

REACH_BEFORE, REACH_AFTER = 14, 8
"""How many words from a figure the terms of its goal may stand, in the same clause."""
LEAST_SHARE = 0.6
"""Of the highest score near a figure. A goal with less is only the figure's setting."""


def goals_of(matcher: Matcher, candidates: Matches, bounds: Indexes, share: float = 0) -> Mask:
    """By weight, as for passages. In a list without weights, any mention decides."""
    if matcher.terms.weighted:
        verdicts = judge(matcher, candidates, bounds)
        goals = verdicts.addressed
        if share:
            goals &= verdicts.scores >= share * verdicts.scores[:, 1:].max(axis=1, keepdims=True)
    else:
        mentions = matcher.mentions(candidates)
        goals = np.zeros((len(bounds) + 1, GOAL_COLUMNS), np.bool_)
        goals[np.searchsorted(bounds, mentions.first, "right"), matcher.goals[mentions.term]] = True
        goals = goals[1:-1]
    goals[:, 0] &= not matcher.goals.any()
    return goals


def goals_near(
    phrasing: Phrasing, words: Indexes, matcher: Matcher, candidates: Matches
) -> tuple[Indexes, Mask]:
    """The sentences of the words, and the goals that the terms within reach of them decide."""
    sentences = merged(phrasing.sentence[words])
    clauses = np.searchsorted(phrasing.clauses, words, "right")
    first = phrasing.places[np.maximum(words - REACH_BEFORE, phrasing.clauses[clauses - 1])]
    last = phrasing.places[np.minimum(words + REACH_AFTER, phrasing.clauses[clauses] - 1)]
    # The reaches are in order, so the first that does not end before a match is the one to try.
    reach = np.searchsorted(last, candidates.first)
    ends = candidates.first + candidates.length
    near = candidates[np.append(first, len(phrasing.tokens))[reach] < ends]
    starts = phrasing.places[phrasing.bounds[sentences]]
    # Every other stretch is what lies between two of the sentences.
    bounds = np.append(0, np.stack([starts, starts + phrasing.sizes[sentences]], axis=1))
    return sentences, goals_of(matcher, near, bounds, LEAST_SHARE)[1::2]
