"""Sentences that repeat the company's report of the year before, or many other companies'."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sdgcount.counting.blocks import Block
from sdgcount.counting.judging import Judged
from sdgcount.counting.partition import Partition
from sdgcount.text.tokens import tokenise
from sdgcount.text.wording import SHORTEST_SENTENCE, Hashes, Runs, are_among, distinct
from sdgcount.workspace.evidence import VERDICTS, Unit


@dataclass(frozen=True)
class CommonWording:
    """The runs of words that many of a sample of companies use."""

    companies: frozenset[str]
    for_outsiders: Hashes
    for_members: Hashes
    """Used by one company more, as a company's own use does not count."""


def judge_repetition(part: Partition, common: CommonWording | None) -> Iterator[Judged]:
    has_earlier = any(block.earlier for block in part.blocks)
    if not common and not has_earlier:
        return
    runs, bounds = Runs.of(part.tokens), part.sentences
    sizes = runs.sizes(bounds)
    sizes[(sizes < SHORTEST_SENTENCE) | part.in_table(bounds[:-1])] = 0

    def judged(unit: Unit, is_known: NDArray[np.bool_]) -> Judged:
        which = np.flatnonzero(runs.repeating(is_known, bounds) & (sizes > 0))
        first = bounds[which]
        sums = {
            f"{unit.name.lower()}_words": part.total(first, sizes[which]),
            "plain_words": part.total(bounds[:-1], sizes),
        }
        return Judged(sums, part.evidence(VERDICTS, first, bounds[which + 1], unit=unit), first)

    if has_earlier:
        own = [runs.of_text(i) for i in range(len(part.blocks))]
        earlier = _earlier_runs(part.blocks, own)
        yield judged(Unit.REUSED, np.concatenate(list(map(are_among, own, earlier))))
    if common:
        is_member = [block.owner.company in common.companies for block in part.blocks]
        is_known = are_among(runs.hashes, common.for_outsiders)
        doubtful = is_known & np.repeat(is_member, np.diff(runs.bounds))
        is_known[doubtful] = are_among(runs.hashes[doubtful], common.for_members)
        yield judged(Unit.BOILERPLATE, is_known)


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
            texts = [earlier.read() for earlier in block.earlier]
            hashes = Runs.of(tokenise(texts)).hashes if texts else np.zeros(0, np.uint32)
        yield distinct(hashes)
