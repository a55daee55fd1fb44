"""Draw texts by strata. The same text, term list and options give the same design."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sdgcount.errors import UsageError
from sdgcount.execution.workers import Workers
from sdgcount.study.options import SampleOptions
from sdgcount.text.arrays import Indexes
from sdgcount.text.terms import TermList
from sdgcount.validating.census import DATED_TARGET, NEAR_MISS, NO_GOAL, take_census
from sdgcount.validating.design import Design, DrawnText, Stratum, corpus_id
from sdgcount.workspace.results import Results

FEWEST = 2
"""Texts of a stratum, as one alone says nothing of its variance."""
NO_GOAL_SHARE = 0.4
"""Of the sample. Every goal's recall rests on these texts."""
_NAMES = {DATED_TARGET: "dated target", NEAR_MISS: "near miss", NO_GOAL: "no goal"}


def draw(results: Results, terms: TermList, options: SampleOptions, workers: Workers) -> Design:
    unit = str(options.unit)
    sizes, lowest = take_census(results, terms, options, workers)
    if not sizes.any():
        raise UsageError(
            f"{results.workspace.root} has no {unit}s to draw: see `status` in companies.csv"
        )
    groups = merged_strata(sizes, options.size)
    strata = [Stratum(_name(own), int(sizes[own].sum()), min(own) < NEAR_MISS) for own in groups]
    drawn = []
    for index, number in enumerate(allocate(strata, options.size)):
        own = lowest[np.isin(lowest["stratum"], groups[index])]
        own["stratum"] = index
        drawn.append(own[np.argsort(own["lot"])[:number]])
    # Not in the order of the lots, which are lower in a larger stratum.
    shuffled = sorted(_items(results, np.concatenate(drawn)), key=lambda pair: pair[0])
    items, only = [item for _, item in shuffled], list(map(str, options.only))
    return Design(unit, options.seed, only, corpus_id(results), terms.digest, strata, items)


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


def _name(group: list[int]) -> str:
    return ", ".join(_NAMES.get(part, f"goal {part}") for part in sorted(group))


def _items(results: Results, drawn: NDArray[Any]) -> Iterator[tuple[bytes, DrawnText]]:
    """Each with a second lot, which is independent of its first."""
    wanted = set(drawn["report"].tolist())
    for place, report in (pair for pair in results.reports() if pair[0] in wanted):
        with results.source.current(report.text_file).open("rb") as text:
            for lot, stratum, _, page, offsets in drawn[drawn["report"] == place].tolist():
                text.seek(int(offsets[0]))
                before, words, after = (text.read(n).decode() for n in np.diff(offsets).tolist())
                where = *report.key, *report.page_at(page), int(offsets[1])
                item = DrawnText(stratum, *where, before, words, after)
                yield hashlib.sha256(str(lot).encode()).digest(), item
