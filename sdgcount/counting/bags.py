"""Reports' text, to Dask bags of a few megabytes each, to one tally for each report."""

import hashlib
import logging
import operator
import pickle
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import groupby
from typing import Any

from sdgcount.builds import build_id
from sdgcount.counting.tally import (
    Block,
    PackedTerms,
    StoredBlock,
    Tally,
    add,
    finish,
    tally_blocks,
)
from sdgcount.execution.graphs import BAG_REPORTS, bag_of, bag_size
from sdgcount.execution.workers import Workers
from sdgcount.files.paths import hash_id
from sdgcount.files.writing import csv_bytes
from sdgcount.text.cutting import cut_blocks
from sdgcount.text.matching import matcher_for
from sdgcount.text.terms import TermList
from sdgcount.workspace.evidence import Evidence
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.records import Extracted

log = logging.getLogger(__name__)

BLOCK_BYTES = 2 << 20
"""Fixed, as passages start afresh in each block. Nearly every report is less than one."""
SizedBlocks = Iterator[tuple[Block | StoredBlock, int]]


@dataclass
class _Batch:
    blocks: list[Block | StoredBlock] = field(default_factory=list)
    size: int = 0
    whole: dict[int, str] = field(default_factory=dict)
    """The reports that have no block elsewhere, with their prefix in words.csv."""
    reports: dict[int, Extracted] = field(default_factory=dict)

    def __str__(self) -> str:
        return ", ".join(report.label for report in self.reports.values())


def tally_reports(
    reports: Iterable[Extracted],
    total_bytes: int,
    source: Workspace,
    terms: TermList,
    workers: Workers,
    write_evidence: Callable[[Sequence[Evidence]], None],
) -> Iterator[Tally]:
    """The finished tally of each report, in order. Its evidence is written as it arrives."""
    packed = PackedTerms(terms.digest, pickle.dumps(terms))
    size = bag_size(total_bytes, workers.slots())
    batches = _batches(reports, partial(_blocks, source, terms, workers), size)
    graphs = ((batch, _bag(batch, packed), batch.size) for batch in batches)

    def arrivals() -> Iterator[tuple[Extracted, Tally]]:
        done = 0
        for batch, tallies in workers.compute(graphs, total_bytes):
            workers.progress("Counting", done := done + batch.size, total_bytes)
            yield from ((batch.reports[tally.report], tally) for tally in tallies)

    def written(tally: Tally) -> Tally:
        if not tally.sizes[2]:  # without words, a term that is a number does not count either
            return tally
        write_evidence(tally.evidence)
        return tally._replace(evidence=())

    for number, group in groupby(arrivals(), lambda arrival: arrival[1].report):
        report, tally = next(group)
        tally = written(tally)
        for _, more in group:  # noqa: B031
            tally = written(add(tally, more))
        if tally.vocabulary:
            [tally] = finish([(number, tally)], {number: csv_prefix(*report.key)})
        names = ", ".join([*report.files, report.text_file])
        log.debug("%s counted %s (%s)", " and ".join(sorted(tally.workers)), report.label, names)
        yield tally


def _bag(batch: _Batch, terms: PackedTerms) -> Any:
    tallies = bag_of(batch.blocks).map_partitions(tally_blocks, terms, build_id())
    folded = tallies.foldby(operator.attrgetter("report"), add, combine=add)
    return folded.map_partitions(partial(finish, prefixes=batch.whole))


def _batches(
    reports: Iterable[Extracted], blocks_of: Callable[[int, Extracted], SizedBlocks], size: int
) -> Iterator[_Batch]:
    batch = _Batch()
    for number, report in enumerate(reports):
        is_whole = True
        for nth, (block, block_size) in enumerate(blocks_of(number, report)):
            is_full = batch.size >= size or len(batch.reports) >= BAG_REPORTS
            if batch.size >= max(size, BLOCK_BYTES) if nth else is_full:
                is_whole = not nth
                yield batch
                batch = _Batch()
            batch.blocks.append(block)
            batch.size += block_size
            batch.reports[number] = report
        if is_whole:
            batch.whole[number] = csv_prefix(*report.key)
    if batch.blocks:
        yield batch


def _blocks(
    source: Workspace, terms: TermList, workers: Workers, number: int, report: Extracted
) -> SizedBlocks:
    prescribed = tuple(place for place, note in report.notes.items() if note.prescribed)
    path = source / report.text_file
    if report.text_bytes <= BLOCK_BYTES and not report.stretches[1:] and workers.can_open(path):
        advice = source.changed_text_advice
        yield StoredBlock(number, path, report.text_hash, prescribed, advice), report.text_bytes
        return
    offset = page = 0
    for _, pieces in groupby(_stretches(report, source), lambda piece: piece[0]):
        data = (piece for _, piece in pieces)
        for block in cut_blocks(data, BLOCK_BYTES, lambda: matcher_for(terms)):
            last = page + block.count(b"\f")
            tables = prescribed[bisect_left(prescribed, page) : bisect_right(prescribed, last)]
            yield Block(number, block, offset, page, tables), len(block)
            offset, page = offset + len(block), last


def _stretches(report: Extracted, source: Workspace) -> Iterator[tuple[int, bytes]]:
    """The text in pieces, each with the index of its stretch of consecutive pages."""
    digest, index, pages_left = hashlib.sha256(), 0, report.stretches[0].length
    if not (source / report.text_file).exists():
        raise source.text_changed(report)
    yield index, b""
    with (source / report.text_file).open("rb") as stream:
        while data := stream.read(BLOCK_BYTES):
            digest.update(data)
            while index + 1 < len(report.stretches) and data.count(b"\f") >= pages_left:
                rest = data.split(b"\f", pages_left)[-1]
                yield index, data[: len(data) - len(rest)]
                index += 1
                data, pages_left = rest, report.stretches[index].length
            pages_left -= data.count(b"\f")
            yield index, data
    if hash_id(digest) != report.text_hash:
        raise source.text_changed(report)


@lru_cache(maxsize=1 << 10)  # each report's is needed for its bag, and soon after for its rows
def csv_prefix(*cells: object) -> str:
    """The start of a row. Quoting it once, not on each of millions of rows, saves seconds."""
    return csv_bytes([[*cells, ""]]).decode().removesuffix("\n")
