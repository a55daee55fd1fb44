"""The goals of each sentence of a report, and how deep it goes on each."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sdgcount.substance.belonging import goals_near, goals_of
from sdgcount.substance.parsing import Parse
from sdgcount.substance.phrasing import Mask, merged
from sdgcount.substance.rulings import Rulings, Stance
from sdgcount.text.arrays import Indexes
from sdgcount.text.matching import Matcher, Matches
from sdgcount.text.tokens import Tokens

MENTIONED, ACTED_ON, MEASURED, TARGETED = 1, 2, 3, 4
MOST_GOALS = 4
"""A sentence about more goals than this lists topics, and acts on none."""


class Assessment(NamedTuple):
    """Row `i` is sentence `i`, and column `g` is goal `g`. A sentence about no goal has zeros.

    Column 0 is used only by a term list that has no goals.
    """

    depth: NDArray[np.int8]
    stance: NDArray[np.int8]
    """Values of `Stance`."""
    specific: Mask
    quantified: Mask
    dated_target: Mask


def assess(tokens: Tokens, matcher: Matcher, candidates: Matches, bounds: Indexes) -> Assessment:
    """Judge the sentences that `split_sentences` gave, as far as they are about a goal."""
    goals = goals_of(matcher, candidates, bounds)
    flags = np.zeros((3, len(goals)), np.bool_)
    found = Assessment(np.zeros(goals.shape, np.int8), np.zeros(len(goals), np.int8), *flags)
    chosen = np.flatnonzero(goals.any(axis=1))
    if not len(chosen):
        return found
    parse = Parse(tokens, bounds[chosen], bounds[chosen + 1])
    rulings = Rulings(parse)
    # A government's target is a dated target, but to the company it is background.
    is_own = ~(rulings.dated_target & rulings.aims.is_of_others)
    stance, specific = rulings.stance * is_own, rulings.specific & is_own
    found.stance[chosen], found.specific[chosen] = stance, specific
    found.quantified[chosen] = rulings.quantified
    found.dated_target[chosen] = dated = rulings.dated_target & is_own

    about = goals[chosen] & rulings.is_statement[:, None]
    is_action = specific & (stance != Stance.GENERAL) & (about.sum(axis=1) <= MOST_GOALS)
    depth = about * np.where(is_action, ACTED_ON, MENTIONED).astype(np.int8)[:, None]
    results, aims = rulings.aims.results, rulings.aims.dated_measures
    results = results[(is_action & (stance == Stance.DONE))[parse.sentence[results]]]
    aims = aims[dated[parse.sentence[aims]]]
    deep, near = goals_near(parse, merged(results, aims), matcher, candidates)
    levels = np.where(dated[deep], TARGETED, MEASURED)[:, None]
    depth[deep] = np.where(about[deep] & near, levels, depth[deep])
    found.depth[chosen] = depth
    return found
