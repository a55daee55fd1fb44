"""Reports that are nothing but text files, assembled by the workers."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from sdgcount.errors import UnreadableFileError
from sdgcount.execution.jobs import fetch, worker_name
from sdgcount.execution.workers import Workers
from sdgcount.extraction.assembly import Assembled, assemble
from sdgcount.extraction.plan import Plan
from sdgcount.extraction.textfiles import Content, text_pieces
from sdgcount.files.paths import StorePath
from sdgcount.pdf.records import Range

log = logging.getLogger(__name__)

_LARGEST_REPORT = 32 << 20  # a worker returns the text whole, so the client streams a larger one
Made = tuple[Assembled, bytes] | UnreadableFileError


@dataclass(frozen=True)
class _TextReport:
    parts: list[tuple[str, Content, list[Range] | None]]
    size: int

    def __str__(self) -> str:
        return ", ".join(name for name, _, _ in self.parts)


def suits_a_worker(plan: Plan) -> bool:
    return all(source.is_text for source, _ in plan.by_file()) and _size(plan) <= _LARGEST_REPORT


def assemble_texts(plans: list[Plan], workers: Workers) -> Iterator[Made]:
    """What came of each plan, in order."""
    reports = (
        _TextReport(
            [(s.name, _content(s.path, workers), r) for s, r in plan.by_file()], _size(plan)
        )
        for plan in plans
    )
    total = sum(map(_size, plans))
    for window in workers.compute("Reading text", reports, total, lambda bag: bag.map(_assemble)):
        for handled, made in window:
            log.debug("%s", handled)
            yield made


def _size(plan: Plan) -> int:
    return sum(source.size for source, _ in plan.by_file())


def _content(file: Path, workers: Workers) -> Content:
    try:
        return file if workers.can_open(file) else file.read_bytes()
    except OSError as error:
        return error


def _assemble(report: _TextReport) -> tuple[str, Made]:
    files = (
        (name, text_pieces(name, fetch(file) if isinstance(file, StorePath) else file, ranges))
        for name, file, ranges in report.parts
    )
    handled = f"{worker_name()} read {report}"
    try:
        return handled, (assemble(files, out := BytesIO()), out.getvalue())
    except UnreadableFileError as error:
        return handled, error
