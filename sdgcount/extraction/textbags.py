"""Reports that are nothing but text files, assembled by the workers a few megabytes at a time."""

import logging
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from sdgcount.builds import build_id
from sdgcount.errors import UnreadableFileError
from sdgcount.execution.graphs import BAG_MODULES, BAG_REPORTS, bag_of, bag_size
from sdgcount.execution.jobs import check_build, fetch, worker_name
from sdgcount.execution.workers import Workers
from sdgcount.extraction.assembly import Assembled, assemble
from sdgcount.extraction.plan import Plan
from sdgcount.extraction.textfiles import Content, text_pieces
from sdgcount.files.paths import StorePath
from sdgcount.pdf.records import Range

log = logging.getLogger(__name__)

_LARGEST_REPORT = 32 << 20  # a worker returns the text whole, so the client streams a larger one
Parts = list[tuple[str, Content, list[Range] | None]]
Made = tuple[Assembled, bytes] | UnreadableFileError


def suits_a_worker(plan: Plan) -> bool:
    return all(source.is_text for source, _ in plan.by_file()) and _size(plan) <= _LARGEST_REPORT


def assemble_texts(plans: list[Plan], workers: Workers) -> Iterator[Made]:
    """What came of each plan, in order."""
    total = sum(map(_size, plans))
    workers.prepare(__name__, *BAG_MODULES, total_bytes=total)
    bags = _bags(plans, bag_size(total, workers.slots()), workers)
    for names, results in workers.compute(bags, total):
        log.debug("%s read %s", results[0][0], names)
        yield from (made for _, made in results)


def _size(plan: Plan) -> int:
    return sum(source.size for source, _ in plan.by_file())


def _bags(plans: list[Plan], wanted: int, workers: Workers) -> Iterator[tuple[str, Any, int]]:
    first = size = 0
    for end, plan in enumerate(plans, 1):
        size += _size(plan)
        if size >= wanted or end - first == BAG_REPORTS or end == len(plans):
            batch = plans[first:end]
            bag = bag_of([_parts(own, workers) for own in batch]).map(_assemble, build_id())
            yield ", ".join(s.name for own in batch for s, _ in own.by_file()), bag, size
            first, size = end, 0


def _parts(plan: Plan, workers: Workers) -> Parts:
    return [(s.name, _content(s.path, workers), ranges) for s, ranges in plan.by_file()]


def _content(file: Path, workers: Workers) -> Content:
    try:
        return file if workers.can_open(file) else file.read_bytes()
    except OSError as error:
        return error


def _assemble(parts: Parts, build: str) -> tuple[str, Made]:
    """The worker's name, and what it made."""
    check_build(build)
    files = ((name, text_pieces(name, _at_hand(file), ranges)) for name, file, ranges in parts)
    try:
        return worker_name(), (assemble(files, out := BytesIO()), out.getvalue())
    except UnreadableFileError as error:
        return worker_name(), error


def _at_hand(file: Content) -> Content:
    return fetch(file) if isinstance(file, StorePath) else file
