"""Reports that are nothing but text files, assembled by the workers a few megabytes at a time."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from sdgcount.cluster.graphs import BAG_MODULES, bag_of, bag_size
from sdgcount.cluster.jobs import check_build, fetch
from sdgcount.cluster.workers import Workers
from sdgcount.errors import UnreadableFileError
from sdgcount.extraction.assembly import Assembled, assemble
from sdgcount.extraction.plan import Plan
from sdgcount.extraction.textfiles import text_pieces
from sdgcount.identity import build_id
from sdgcount.pdf.records import Range

_LARGEST_REPORT = 32 << 20  # a worker returns the text whole, so the client streams a larger one
_MOST_REPORTS = 100
Parts = list[tuple[str, Path | bytes, list[Range] | None]]
Made = tuple[Assembled, bytes] | UnreadableFileError


def suits_a_worker(plan: Plan) -> bool:
    return all(source.is_text for source, _ in plan.by_file()) and _size(plan) <= _LARGEST_REPORT


def assemble_texts(plans: list[Plan], workers: Workers) -> Iterator[Made]:
    """What came of each plan, in order."""
    total = sum(map(_size, plans))
    workers.prepare(__name__, *BAG_MODULES, total_bytes=total)
    for _, made in workers.compute(_bags(plans, bag_size(total, workers.slots()), workers), total):
        yield from made


def _size(plan: Plan) -> int:
    return sum(source.size for source, _ in plan.by_file())


def _bags(plans: list[Plan], wanted: int, workers: Workers) -> Iterator[tuple[str, Any, int]]:
    first = size = 0
    for end, plan in enumerate(plans, 1):
        size += _size(plan)
        if size >= wanted or end - first == _MOST_REPORTS or end == len(plans):
            batch = plans[first:end]
            bag = bag_of([_parts(own, workers) for own in batch]).map(_assemble, build_id())
            yield ", ".join(own.report.company for own in batch), bag, size
            first, size = end, 0


def _parts(plan: Plan, workers: Workers) -> Parts:
    return [
        (
            source.name,
            source.path if workers.can_open(source.path) else source.path.read_bytes(),
            ranges,
        )
        for source, ranges in plan.by_file()
    ]


def _assemble(parts: Parts, build: str) -> Made:
    check_build(build)
    files = (
        (name, text_pieces(name, file if isinstance(file, bytes) else fetch(file), ranges))
        for name, file, ranges in parts
    )
    try:
        return assemble(files, out := BytesIO()), out.getvalue()
    except UnreadableFileError as error:
        return error
