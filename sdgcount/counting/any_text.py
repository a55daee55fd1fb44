"""The `words` command: the plain word count of any text, by the same bag and tokeniser."""

import glob
import logging
import math
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sdgcount.builds import build_id
from sdgcount.errors import InputError
from sdgcount.execution.graphs import BAG_BYTES, bag_of
from sdgcount.execution.workers import Workers
from sdgcount.files.decoding import read_chunks, utf8_spans
from sdgcount.files.paths import Address, StorePath, files_under, is_remote, resolve
from sdgcount.study.sources import TEXT_SUFFIXES

if TYPE_CHECKING:
    from sdgcount.counting.any_text_tally import Text, TextCounts

log = logging.getLogger(__name__)

STANDARD_INPUT = "-"


def count_text(inputs: Sequence[Address], workers: Workers) -> "TextCounts":
    """The words of files, globs, folders and `-`, commonest first."""
    files = {_name(file): file for given in inputs for file in _expand(given)}.values()
    sizes = [file.stat().st_size if file else 0 for file in files]  # a pipe has none
    size = sum(sizes)
    work = math.inf if None in files else size
    workers.prepare("sdgcount.counting.any_text_tally", "dask.multiprocessing", total_bytes=work)
    from sdgcount.counting.any_text_tally import TextCounts, count_texts

    bags = (
        (batch, bag_of(batch.texts).map_partitions(count_texts, build_id()), batch.size)
        for batch in _batches(zip(files, sizes, strict=True), workers)
    )
    total, done = TextCounts.empty(), 0
    for batch, [(worker, counts)] in workers.compute(bags, work):
        total += counts
        log.debug("%s counted %s", worker, batch)
        workers.progress("Counting", min(done := done + batch.size, size), size)
    return total.ranked()


@dataclass
class _Batch:
    """Small files share a batch, and a large one makes many."""

    texts: list["Text"] = field(default_factory=list)
    names: dict[str, None] = field(default_factory=dict)
    size: int = 0

    def __str__(self) -> str:
        return ", ".join(self.names)


def _batches(files: Iterable[tuple[Path | None, int]], workers: Workers) -> Iterator[_Batch]:
    batch = _Batch()
    for file, file_size in files:
        for text, size in _texts(file, file_size, workers):
            batch.texts.append(text)
            batch.names[_name(file)] = None
            batch.size += size
            if batch.size >= BAG_BYTES:
                yield batch
                batch = _Batch()
    if batch.texts:
        yield batch


def _texts(file: Path | None, size: int, workers: Workers) -> Iterator[tuple["Text", int]]:
    """The worker reads what it can, as the client would be the bottleneck."""
    if file and size and workers.can_open(file):
        if size <= BAG_BYTES:
            yield file, size
            return
        if not is_remote(file) and (spans := utf8_spans(file, BAG_BYTES)):
            yield from (((file, span), len(span)) for span in spans)
            return
    with file.open("rb") if file else open(sys.stdin.fileno(), "rb", closefd=False) as stream:
        yield from ((data := text.encode(), len(data)) for text in read_chunks(stream, _name(file)))


def _name(file: Path | None) -> str:
    return str(file or "standard input")


def _expand(given: Address) -> Sequence[Path | None]:
    if given == STANDARD_INPUT:
        return [None]
    path = resolve(given)
    if path.is_dir():
        files = [file for name, file in files_under(path) if name.lower().endswith(TEXT_SUFFIXES)]
    elif path.exists():  # first, as `Acme [2023].txt` is a name and no pattern
        files = [path]
    else:
        files = [file for file in _matches(path) if not file.is_dir()]
    if files:
        return files
    raise InputError(f"{path} {'holds no .txt files' if path.is_dir() else 'does not exist'}")


def _matches(pattern: Path) -> Iterable[Any]:
    if isinstance(pattern, StorePath):
        return pattern.matches()
    return map(Path, sorted(glob.glob(str(pattern), recursive=True)))  # noqa: PTH207
