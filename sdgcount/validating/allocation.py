"""How many texts to draw from each stratum, and what each coded text then stands for."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sdgcount.text.arrays import Indexes
from sdgcount.validating.census import NEAR_MISS, NO_GOAL
from sdgcount.validating.design import Stratum

FEWEST = 2
"""Texts of a stratum, as one alone says nothing of its variance."""
NO_GOAL_SHARE = 0.4
"""Of the sample. Every goal's recall rests on these texts."""


def merged_strata(sizes: Indexes, size: int) -> list[list[int]]:
    """Each stratum that has texts. For a small sample, the commonest goals share one."""
    present = sorted(np.flatnonzero(sizes).tolist(), key=lambda stratum: sizes[stratum])
    without = [[stratum] for stratum in present if stratum in (NEAR_MISS, NO_GOAL)]
    goals = [stratum for stratum in present if [stratum] not in without]
    if size >= sizes.sum():
        return [[stratum] for stratum in present]
    if size < 4 * FEWEST:
        return [present]
    alone = int(size * (1 - NO_GOAL_SHARE)) // FEWEST - 1
    return [*([goal] for goal in goals[:alone]), *filter(None, [goals[alone:]]), *without]


def allocate(strata: Sequence[Stratum], size: int) -> Indexes:
    """By the square root of their sizes: between equal numbers, which suit each goal's figures,
    and proportional ones, which suit the figures in all.
    """
    sizes = np.array([stratum.size for stratum in strata])
    has_goal = np.array([stratum.has_goal for stratum in strata])
    shares = np.sqrt(sizes)
    for kind, share in ((has_goal, 1 - NO_GOAL_SHARE), (~has_goal, NO_GOAL_SHARE)):
        shares[kind] *= share / (shares[kind].sum() or 1)
    numbers: Indexes = np.minimum(sizes, min(FEWEST, size))
    for _ in range(min(size, sizes.sum()) - numbers.sum()):
        numbers[np.where(numbers < sizes, shares / (numbers + 0.5), -1).argmax()] += 1
    return numbers


def weights_of(strata: Sequence[Stratum], coded: Indexes) -> NDArray[np.float64]:
    """For texts that were coded, given the stratum of each.

    Where none of a stratum was coded, the other strata with a goal, or without, stand for it.
    """
    sizes = np.array([stratum.size for stratum in strata], np.float64)
    has_goal = np.array([stratum.has_goal for stratum in strata])
    numbers = np.bincount(coded, minlength=len(strata))
    for kind in (has_goal, ~has_goal):
        sizes[kind] *= sizes[kind].sum() / (sizes[kind & (numbers > 0)].sum() or 1)
    return sizes[coded] / numbers[coded]
