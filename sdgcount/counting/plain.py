"""The `words` command: the plain word count of any text, by the same bag and tokeniser."""

import glob
import logging
import math
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from sdgcount.cluster.jobs import check_build, worker_name
from sdgcount.cluster.workers import Workers
from sdgcount.counting.bags import bag_of
from sdgcount.counting.wordcounts import WordCounts, count_words
from sdgcount.errors import InputError
from sdgcount.extraction.sources import TEXT_SUFFIXES
from sdgcount.files.decoding import read_chunks
from sdgcount.files.paths import Address, StorePath, files_under, resolve
from sdgcount.identity import build_id
from sdgcount.text.tokens import tokenise

log = logging.getLogger(__name__)

STANDARD_INPUT = "-"
_BLOCK_CHARACTERS = 1_900_000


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
        (names, bag_of([block]).map_partitions(_count_blocks, build_id()), len(block.data))
        for names, block in _blocks(files)
    )
    total = TextCounts(0, 0, WordCounts.empty())
    for names, [(worker, counts)] in workers.compute(bags, math.inf if None in files else size):
        total += counts
        log.debug("%s counted %s", worker, names)
        workers.progress("Counting", min(total.characters, size), size)
    workers.progress("Counting", size, size)
    return TextCounts(total.characters, total.lines, total.words.ranked())


@dataclass(frozen=True)
class _Block:
    data: bytes
    characters: int
    joints: int
    """Line breaks that were put between two files."""


def _count_blocks(blocks: list[_Block], build: str) -> list[tuple[str, TextCounts]]:
    check_build(build)
    [block] = blocks
    [words] = count_words(tokenise([block.data]))
    return [
        (worker_name(), TextCounts(block.characters, block.data.count(b"\n") - block.joints, words))
    ]


def _blocks(files: list[Path | None]) -> Iterator[tuple[str, _Block]]:
    """Small files share a block, and a large one makes many."""
    parts: list[bytes] = []
    names: dict[str, None] = {}
    characters = 0
    for file in files:
        name = str(file or "standard input")
        with file.open("rb") if file else open(sys.stdin.fileno(), "rb", closefd=False) as stream:
            for chunk in read_chunks(stream, name):
                parts.append(chunk.encode())
                names[name] = None
                if (characters := characters + len(chunk)) >= _BLOCK_CHARACTERS:
                    yield ", ".join(names), _Block(b"\n".join(parts), characters, len(parts) - 1)
                    parts, names, characters = [], {}, 0
    if parts:
        yield ", ".join(names), _Block(b"\n".join(parts), characters, len(parts) - 1)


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
