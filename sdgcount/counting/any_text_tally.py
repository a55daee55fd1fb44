"""What the workers do for the `words` command."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from sdgcount.counting.wordcounts import WordCounts, as_lines
from sdgcount.execution.jobs import check_build, fetch, worker_name
from sdgcount.files.decoding import as_utf8, read_span
from sdgcount.text.tokens import measure, tokenise

Text = bytes | Path | tuple[Path, range]
"""UTF-8, or what a worker is to read: a small file, or a span of a large one."""


@dataclass(frozen=True)
class TextCounts:
    characters: int
    lines: int
    words: WordCounts

    @classmethod
    def empty(cls) -> Self:
        return cls(0, 0, WordCounts.empty())

    def ranked(self) -> Self:
        return type(self)(self.characters, self.lines, self.words.ranked())

    def __add__(self, other: Self) -> Self:
        return type(self)(
            self.characters + other.characters, self.lines + other.lines, self.words + other.words
        )

    def lines_of(self, top: int | None) -> bytes:
        """`word<TAB>count` for the first words."""
        return as_lines([self.words.head(top)], [""], "\t")[0]

    def stats(self) -> dict[str, int]:
        return {
            "characters": self.characters,
            "words": int(self.words.counts.sum()),
            "lines": self.lines,
        }


def count_texts(texts: list[Text], build: str) -> list[tuple[str, TextCounts]]:
    check_build(build)
    parts = list(map(_load, texts))
    tokens = tokenise(parts)
    characters, lines = map(sum, zip(*map(measure, parts), strict=True))
    words = WordCounts(tokens.vocabulary, np.bincount(tokens.ids))
    return [(worker_name(), TextCounts(characters, lines, words))]


def _load(text: Text) -> bytes:
    if isinstance(text, tuple):
        return read_span(*text)
    return text if isinstance(text, bytes) else as_utf8(fetch(text), str(text))
