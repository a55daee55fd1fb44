"""Sentences that repeat the company's report of the year before, or many other companies'."""

import hashlib
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, takewhile
from typing import Any

import numpy as np

from sdgcount.counting.blocks import Block
from sdgcount.counting.judging import Judged
from sdgcount.counting.partition import Partition
from sdgcount.execution.workers import Workers
from sdgcount.text.tokens import tokenise
from sdgcount.text.wording import (
    BOILERPLATE_COMPANIES,
    BOILERPLATE_SHARE,
    FEWEST_COMPANIES,
    SAMPLE_BYTES,
    SAMPLE_COMPANIES,
    SHORTEST_SENTENCE,
    Hashes,
    Runs,
    are_among,
    distinct,
)
from sdgcount.workspace.evidence import VERDICTS, Unit
from sdgcount.workspace.extracted import Extracted
from sdgcount.workspace.stored_text import BLOCK_BYTES


@dataclass(frozen=True)
class CommonWording:
    """The runs of words that many of a sample of companies use."""

    companies: frozenset[str]
    for_outsiders: Hashes
    for_members: Hashes
    """Used by one company more, as a company's own use does not count."""


@dataclass(frozen=True)
class _Company:
    blocks: list[Block]

    @property
    def size(self) -> int:
        return sum(block.size for block in self.blocks)

    def __str__(self) -> str:
        return self.blocks[0].owner.company


def common_wording(
    reports: Callable[[], Iterable[Extracted]],
    blocks_of: Callable[[Extracted], Iterator[Block]],
    workers: Workers,
) -> CommonWording | None:
    """None in a study that is too small to tell."""
    sizes: dict[str, int] = {}
    for report in reports():
        if report.text_bytes:
            sizes[report.company] = sizes.get(report.company, 0) + min(
                report.text_bytes, BLOCK_BYTES
            )
    if len(sizes) < FEWEST_COMPANIES:
        return None
    sample = _sample(sizes)
    companies = (
        _Company([block for report in own for block in _opening(blocks_of(report))])
        for name, own in groupby(reports(), lambda report: report.company)
        if name in sample
    )
    windows = workers.compute(
        "Comparing wording", companies, sum(map(sizes.__getitem__, sample)), _graph
    )
    uses = np.concatenate(list(windows))  # each run once for each company that uses it
    uses.sort()
    others = max(BOILERPLATE_COMPANIES, math.ceil(BOILERPLATE_SHARE * (len(sample) - 1)))
    common = (distinct(uses[n - 1 :][uses[n - 1 :] == uses[: 1 - n]]) for n in (others, others + 1))
    return CommonWording(sample, *common)


def _sample(sizes: dict[str, int]) -> frozenset[str]:
    """All, or in a large study those whose names hash first, so that memory stays flat."""
    names = sorted(sizes, key=lambda name: hashlib.sha256(name.encode()).digest())
    fitting = np.searchsorted(np.cumsum([sizes[name] for name in names]), SAMPLE_BYTES)
    fewest, most = SAMPLE_COMPANIES
    return frozenset(names[: np.clip(fitting, fewest, most)])


def _opening(blocks: Iterator[Block]) -> Iterator[Block]:
    return takewhile(lambda block: block.offset < BLOCK_BYTES, blocks)


def _graph(companies: Any) -> Any:
    return companies.map(_runs_used).reduction(_joined, _joined)


def _runs_used(company: _Company) -> Hashes:
    return distinct(Runs.of(tokenise([block.loaded().data for block in company.blocks])).hashes)


def _joined(hashes: Iterable[Hashes]) -> Hashes:
    return np.concatenate(list(hashes))


def judge_repetition(part: Partition, common: CommonWording | None) -> Iterator[Judged]:
    if not common and not any(block.earlier for block in part.blocks):
        return
    runs, bounds = Runs.of(part.tokens), part.sentences
    sizes = runs.sizes(bounds)
    sizes[(sizes < SHORTEST_SENTENCE) | part.in_table(bounds[:-1])] = 0

    def judged(unit: Unit, is_known: list[Any]) -> Judged:
        which = np.flatnonzero(runs.repeating(np.concatenate(is_known), bounds) & (sizes > 0))
        first = bounds[which]
        sums = {
            f"{unit.name.lower()}_words": part.total(first, sizes[which]),
            "plain_words": part.total(bounds[:-1], sizes),
        }
        return Judged(sums, part.evidence(VERDICTS, first, bounds[which + 1], unit=unit), first)

    own = [runs.of_text(i) for i in range(len(part.blocks))]
    yield judged(Unit.REUSED, list(map(are_among, own, _earlier_runs(part.blocks, own))))
    if common:
        is_member = np.repeat(
            [b.owner.company in common.companies for b in part.blocks], list(map(len, own))
        )
        is_known = are_among(runs.hashes, common.for_outsiders)
        doubtful = is_known & is_member
        is_known[doubtful] = are_among(runs.hashes[doubtful], common.for_members)
        yield judged(Unit.BOILERPLATE, [is_known])


def _earlier_runs(blocks: list[Block], own: list[Hashes]) -> Iterator[Hashes]:
    """Of each block's report of the year before, which mostly lies in the same partition."""
    at_hand = {
        (block.owner.company, block.owner.year): hashes
        for block, hashes in zip(blocks, own, strict=True)
        if block.size == block.owner.text_bytes
    }
    for block in blocks:
        hashes = at_hand.get((block.owner.company, (block.owner.year or 0) - 1))
        if hashes is None or not block.earlier:
            texts = [earlier.loaded().data for earlier in block.earlier]
            hashes = Runs.of(tokenise(texts)).hashes if texts else np.zeros(0, np.uint32)
        yield distinct(hashes)
