"""The `words` command: the plain word count of any text, by the same bag and tokeniser."""

import glob
import io
import logging
import math
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO, Self

from sdgcount.cluster.jobs import check_build, fetch, worker_name
from sdgcount.cluster.workers import Workers
from sdgcount.counting.bags import BLOCK_BYTES, bag_of
from sdgcount.counting.wordcounts import WordCounts, count_words
from sdgcount.errors import InputError
from sdgcount.extraction.sources import TEXT_SUFFIXES
from sdgcount.files.decoding import read_chunks
from sdgcount.files.paths import Address, StorePath, files_under, resolve
from sdgcount.identity import build_id
from sdgcount.text.tokens import measure, tokenise

log = logging.getLogger(__name__)

STANDARD_INPUT = "-"


@dataclass(frozen=True)
class TextCounts:
    characters: int
    lines: int
    words: WordCounts

    def __add__(self, other: Self) -> Self:
        return type(self)(
            self.characters + other.characters, self.lines + other.lines, self.words + other.words
        )

    def stats(self) -> dict[str, int]:
        return {
            "characters": self.characters,
            "words": int(self.words.counts.sum()),
            "lines": self.lines,
        }


def count_text(inputs: Sequence[Address], workers: Workers) -> TextCounts:
    """The words of files, globs, folders and `-`, commonest first."""
    files = list({str(file): file for given in inputs for file in _expand(given)}.values())
    size = sum(file.stat().st_size for file in files if file)
    bags = (
        (batch, bag_of(batch.texts).map_partitions(_count_texts, build_id()), batch.size)
        for batch in _batches(files, workers)
    )
    total, done = TextCounts(0, 0, WordCounts.empty()), 0
    for batch, [(worker, counts)] in workers.compute(bags, math.inf if None in files else size):
        total += counts
        log.debug("%s counted %s", worker, batch)
        workers.progress("Counting", min(done := done + batch.size, size), size)
    return TextCounts(total.characters, total.lines, total.words.ranked())


@dataclass
class _Batch:
    """Small files share a batch, and a large one makes many."""

    texts: list[bytes | Path] = field(default_factory=list)
    """UTF-8, or a small file for the worker to read."""
    names: dict[str, None] = field(default_factory=dict)
    size: int = 0

    def __str__(self) -> str:
        return ", ".join(self.names)


def _batches(files: list[Path | None], workers: Workers) -> Iterator[_Batch]:
    batch = _Batch()
    for file in files:
        size = file.stat().st_size if file else 0  # a pipe has none
        texts = (
            [file] if file and 0 < size <= BLOCK_BYTES and workers.can_open(file) else _read(file)
        )
        for text in texts:
            batch.texts.append(text)
            batch.names[_name(file)] = None
            batch.size += len(text) if isinstance(text, bytes) else size
            if batch.size >= BLOCK_BYTES:
                yield batch
                batch = _Batch()
    if batch.texts:
        yield batch


def _count_texts(texts: list[bytes | Path], build: str) -> list[tuple[str, TextCounts]]:
    check_build(build)
    parts: list[bytes] = []
    for text in texts:
        parts += [text] if isinstance(text, bytes) else _as_utf8(io.BytesIO(fetch(text)), text)
    data, joints = b"\n".join(parts), max(0, len(parts) - 1)
    [words] = count_words(tokenise([data]))
    characters, lines = measure(data)
    return [(worker_name(), TextCounts(characters - joints, lines - joints, words))]


def _read(file: Path | None) -> Iterator[bytes]:
    with file.open("rb") if file else open(sys.stdin.fileno(), "rb", closefd=False) as stream:
        yield from _as_utf8(stream, file)


def _as_utf8(stream: BinaryIO, file: Path | None) -> Iterator[bytes]:
    return (chunk.encode() for chunk in read_chunks(stream, _name(file)))


def _name(file: Path | None) -> str:
    return str(file or "standard input")


def _expand(given: Address) -> Sequence[Path | None]:
    if given == STANDARD_INPUT:
        return [None]
    path = resolve(given)
    if path.is_dir():
        found = [file for name, file in files_under(path) if name.lower().endswith(TEXT_SUFFIXES)]
    elif path.exists():  # first, as `Acme [2023].txt` is a name and no pattern
        found = [path]
    elif isinstance(path, StorePath):
        found = path.matches()
    else:
        found = [Path(name) for name in sorted(glob.glob(str(path), recursive=True))]  # noqa: PTH207
    if files := [file for file in found if not file.is_dir()]:
        return files
    raise InputError(f"{path} {'holds no .txt files' if path.is_dir() else 'does not exist'}")
