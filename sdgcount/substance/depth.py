"""The goals of each sentence of a report, and how deep it goes on each."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sdgcount.substance.reading import Reading
from sdgcount.substance.verdicts import Stance, Verdicts
from sdgcount.substance.wording import Mask, Wording
from sdgcount.text.arrays import Indexes
from sdgcount.text.matching import Matcher, Matches
from sdgcount.text.passages import GOAL_COLUMNS, judge
from sdgcount.text.tokens import Tokens

MENTIONED, ACTED_ON, MEASURED, TARGETED = 1, 2, 3, 4
REACH_WORDS = 12
"""How far from a figure the words of its goal may stand."""


@dataclass(frozen=True)
class Assessment:
    """Row `i` is sentence `i`, and column `g` is goal `g`. A sentence about no goal has zeros.

    Column 0 is used only by a term list that has no goals.
    """

    depth: NDArray[np.int8]
    stance: NDArray[np.int8]
    """Values of `Stance`."""
    specific: Mask
    quantified: Mask
    dated_target: Mask

    @property
    def goals(self) -> Mask:
        return self.depth > 0


def assess(tokens: Tokens, matcher: Matcher, candidates: Matches, bounds: Indexes) -> Assessment:
    """Judge the sentences that `split_sentences` gave, as far as they are about a goal."""
    goals = _goals(matcher, candidates, bounds)
    found = Assessment(
        np.zeros(goals.shape, np.int8),
        np.zeros(len(goals), np.int8),
        *np.zeros((3, len(goals)), np.bool_),
    )
    chosen = np.flatnonzero(goals.any(axis=1))
    if not len(chosen):
        return found
    wording = Reading(tokens, bounds[chosen], bounds[chosen + 1])
    verdicts = Verdicts(wording)
    found.stance[chosen], found.specific[chosen] = verdicts.stance, verdicts.specific
    found.quantified[chosen] = verdicts.quantified
    found.dated_target[chosen] = verdicts.dated_target

    is_action = verdicts.specific & (verdicts.stance != Stance.GENERAL)
    about = goals[chosen] & verdicts.is_statement[:, None]
    depth = about * np.where(is_action, ACTED_ON, MENTIONED)[:, None]
    is_result = verdicts.quantified & (verdicts.stance == Stance.DONE)
    for level, reached, words in (
        (MEASURED, is_result, verdicts.reading.figures),
        (TARGETED, verdicts.dated_target, verdicts.reading.measures),
    ):
        words = words[reached[wording.sentence[words]]]
        sentences, near = _goals_near(wording, words, matcher, candidates)
        depth[sentences] = np.where(about[sentences] & near, level, depth[sentences])
    found.depth[chosen] = depth
    return found


def _goals(matcher: Matcher, candidates: Matches, bounds: Indexes) -> Mask:
    if matcher.terms.weighted:
        goals = judge(matcher, candidates, bounds).addressed
    else:
        mentions = matcher.mentions(candidates)
        goals = np.zeros((len(bounds) + 1, GOAL_COLUMNS), np.bool_)
        goals[np.searchsorted(bounds, mentions.first, "right"), matcher.goals[mentions.term]] = True
        goals = goals[1:-1]
    goals[:, 0] &= not matcher.goals.any()
    return goals


def _goals_near(
    wording: Wording, words: Indexes, matcher: Matcher, candidates: Matches
) -> tuple[Indexes, Mask]:
    """The sentences of the words, and the goals that the terms within reach of them decide."""
    owners = wording.sentence[words]
    sentences = np.unique(owners)
    first, last = wording.bounds[owners], wording.bounds[owners + 1] - 1
    reach = np.clip(
        words[:, None] + np.arange(-REACH_WORDS, REACH_WORDS + 1), first[:, None], last[:, None]
    )
    is_near = np.zeros(len(wording.tokens), np.bool_)
    is_near[wording.places[reach]] = True
    near = candidates[is_near[candidates.first] | is_near[candidates.first + candidates.length - 1]]
    starts = wording.places[wording.bounds[sentences]]
    # Every other stretch is what lies between two of the sentences.
    bounds = np.append(0, np.stack([starts, starts + wording.sizes[sentences]], axis=1))
    return sentences, _goals(matcher, near, bounds)[1::2]
