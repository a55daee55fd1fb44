"""The `words` command: the plain word count of any text, by the same bag and tokeniser."""

import glob
import io
import logging
import operator
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from sdgcount.counting.wordcounts import WordCounts, as_lines
from sdgcount.errors import InputError
from sdgcount.execution.bags import PARTITION_BYTES
from sdgcount.execution.jobs import fetch, worker_name
from sdgcount.execution.workers import Workers
from sdgcount.files.decoding import read_chunks
from sdgcount.files.paths import Address, StorePath, files_under, resolve
from sdgcount.study.sources import TEXT_SUFFIXES
from sdgcount.text.tokens import measure, tokenise

log = logging.getLogger(__name__)

STANDARD_INPUT = "-"


@dataclass(frozen=True)
class _Text:
    name: str
    content: bytes | Path
    """A part of a text in UTF-8, or a small file for the worker to read."""
    size: int

    def __str__(self) -> str:
        return self.name

    def load(self) -> bytes:
        if isinstance(self.content, bytes):
            return self.content
        return "".join(read_chunks(io.BytesIO(fetch(self.content)), self.name)).encode()


@dataclass(frozen=True)
class TextCounts:
    characters: int
    lines: int
    words: WordCounts
    handled: tuple[tuple[str, str], ...] = ()
    """Each worker with the files that it counted."""

    def __add__(self, other: Self) -> Self:
        sizes = self.characters + other.characters, self.lines + other.lines
        return type(self)(*sizes, self.words + other.words, self.handled + other.handled)

    def lines_of(self, top: int | None) -> bytes:
        """`word<TAB>count` for the first words."""
        return as_lines([self.words.head(top)], [""], "\t")[0]

    def stats(self) -> dict[str, int]:
        words = int(self.words.counts.sum())
        return {"characters": self.characters, "words": words, "lines": self.lines}


def count_text(inputs: Sequence[Address], workers: Workers) -> TextCounts:
    """The words of files, globs, folders and `-`, commonest first."""
    total = TextCounts(0, 0, WordCounts.empty())
    with tempfile.TemporaryDirectory() as scratch:
        files = dict(pair for given in inputs for pair in _expand(given, Path(scratch)))
        sizes = {name: file.stat().st_size for name, file in files.items()}
        texts = (text for n, file in files.items() for text in _texts(n, file, sizes[n], workers))
        for counts in workers.compute("Counting", texts, sum(sizes.values()), _graph):
            total += counts
    for worker, names in total.handled:
        log.debug("%s counted %s", worker, names)
    return TextCounts(total.characters, total.lines, total.words.ranked())


def _graph(texts: Any) -> Any:
    return texts.map_partitions(_count_partition).fold(operator.add)


def _count_partition(texts: list[_Text]) -> list[TextCounts]:
    parts = [text.load() for text in texts]
    tokens = tokenise(parts)
    characters, lines = map(sum, zip(*map(measure, parts), strict=True))
    words = WordCounts(tokens.vocabulary, np.bincount(tokens.ids))
    names = ", ".join(dict.fromkeys(map(str, texts)))
    return [TextCounts(characters, lines, words, ((worker_name(), names),))]


def _texts(name: str, file: Path, size: int, workers: Workers) -> Iterator[_Text]:
    if size <= PARTITION_BYTES and workers.can_open(file):
        yield _Text(name, file, size)
        return
    with file.open("rb") as stream:
        for text in read_chunks(stream, name):
            yield _Text(name, data := text.encode(), len(data))


def _expand(given: Address, scratch: Path) -> list[tuple[str, Path]]:
    """Each file with its name."""
    path = resolve(given)
    is_pipe = not isinstance(path, StorePath) and (path.is_fifo() or path.is_char_device())
    if is_pipe or given == STANDARD_INPUT:  # copied, as the encoding may show only at the end
        with (
            path.open("rb") if is_pipe else sys.stdin.buffer as piped,
            tempfile.NamedTemporaryFile(dir=scratch, delete=False) as copy,
        ):
            shutil.copyfileobj(piped, copy)
        return [(str(path) if is_pipe else "standard input", Path(copy.name))]
    if path.is_dir():
        files = [file for name, file in files_under(path) if name.lower().endswith(TEXT_SUFFIXES)]
    elif path.exists():  # first, as `Acme [2023].txt` is a name and no pattern
        files = [path]
    else:
        files = [file for file in _matches(path) if not file.is_dir()]
    if files:
        return [(str(file), file) for file in files]
    raise InputError(f"{path} {'holds no .txt files' if path.is_dir() else 'does not exist'}")


def _matches(pattern: Path) -> Iterable[Any]:
    if isinstance(pattern, StorePath):
        return pattern.matches()
    return map(Path, sorted(glob.glob(str(pattern), recursive=True)))  # noqa: PTH207
