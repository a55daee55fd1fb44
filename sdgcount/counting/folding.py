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


def graph(blocks: Any, rules: CountingRules) -> Any:
    tallies = blocks.map_partitions(partial(tally_blocks, rules=rules))
    folded = tallies.foldby(attrgetter("owner"), add, combine=add)
    return folded.map_partitions(partial(finish, rules=rules))


def tally_reports(
    blocks: Iterable[Block],
    total_bytes: int,
    rules: CountingRules,
    workers: Workers,
    write_evidence: Callable[[Evidence], None],
) -> Iterator[Tally]:
    """The finished tally of each report, in order. Its evidence is written as it arrives."""
    windows = workers.compute("Counting", blocks, total_bytes, partial(graph, rules=rules))
    begun: Tally | None = None  # a report that goes on in the next window
    for tally in chain.from_iterable(windows):
        if begun:
            [tally] = finish([(tally.owner, add(begun, tally))], rules)
        if tally.words:  # without words, a term that is a number does not count either
            for rows in tally.evidence:
                write_evidence(rows)
            tally = tally._replace(evidence=())
        begun = tally if tally.vocabulary else None
        if not begun:
            yield tally
