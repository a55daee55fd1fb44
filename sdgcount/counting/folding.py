"""The Dask graph of `count`: a bag of blocks, mapped to tallies and folded per report."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from operator import attrgetter
from typing import Any

from sdgcount.counting.blocks import Block
from sdgcount.counting.tally import CountingRules, Tally, add, finish, tally_blocks
from sdgcount.execution.workers import Workers
from sdgcount.workspace.evidence import Evidence


def graph(blocks: Any, method: CountingRules) -> Any:
    tallies = blocks.map_partitions(partial(tally_blocks, method=method))
    return tallies.foldby(attrgetter("owner"), add, combine=add).map_partitions(finish)


def tally_reports(
    blocks: Iterable[Block],
    total_bytes: int,
    method: CountingRules,
    workers: Workers,
    write_evidence: Callable[[Evidence, Evidence], None],
) -> Iterator[Tally]:
    """The finished tally of each report, in order. Its evidence is written as it arrives."""
    windows = workers.compute("Counting", blocks, total_bytes, partial(graph, method=method))
    begun: Tally | None = None  # a report that goes on in the next window
    for tally in chain.from_iterable(windows):
        if begun:
            [tally] = finish([(tally.owner, add(begun, tally))])
        if tally.sums["words"][0]:  # without words, a term that is a number does not count either
            for mentions, verdicts in tally.evidence:
                write_evidence(mentions, verdicts)
            tally = tally._replace(evidence=())
        begun = tally if tally.vocabulary else None
        if not begun:
            yield tally
