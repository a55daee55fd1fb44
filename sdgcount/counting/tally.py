"""What the workers do: count a partition of blocks, and fold the counts of each report."""

import hashlib
import pickle
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow.compute as pc

from sdgcount.cluster.jobs import check_build, fetch, worker_name
from sdgcount.counting.wordcounts import WordCounts, count_words
from sdgcount.errors import OutputError
from sdgcount.files.paths import hash_id
from sdgcount.text import arrays, english
from sdgcount.text.arrays import Indexes
from sdgcount.text.matching import Matcher, Matches, matcher_for
from sdgcount.text.passages import GOAL_COLUMNS, judge, split_passages
from sdgcount.text.tokens import Tokens, measure, tokenise
from sdgcount.workspace.evidence import EVIDENCE, Evidence

_COMMONEST_WORDS = 20


@dataclass(frozen=True, slots=True)
class Block:
    """Lines of one report, which end where no phrase can be cut."""

    report: int
    data: bytes
    offset: int
    """Of its first byte in the report's text."""
    page: int
    """The place of its first page in the report's text."""
    prescribed: tuple[int, ...]
    """The places of those of its pages that are prescribed tables."""


@dataclass(frozen=True, slots=True)
class StoredBlock:
    """A report that is one block, for the worker to read."""

    report: int
    path: Path
    content: str
    prescribed: tuple[int, ...]
    complaint: str
    """For when the file is not what was extracted."""

    def load(self) -> Block:
        with suppress(FileNotFoundError):
            data = fetch(self.path)
            if hash_id(hashlib.sha256(data)) == self.content:
                return Block(self.report, data, 0, 0, self.prescribed)
        raise OutputError(self.complaint)


@dataclass(frozen=True)
class Tally:
    report: int
    workers: frozenset[str]
    vocabulary: WordCounts
    sizes: Indexes
    """Lines, characters, words, and words in prescribed tables."""
    evidence: tuple[Evidence, ...]
    passages: Indexes
    """All passages at 0, then those of each goal."""
    word_rows: bytes = b""
    is_english: bool | None = None

    def __add__(self, other: Self) -> Self:
        return replace(
            self,
            workers=self.workers | other.workers,
            vocabulary=self.vocabulary + other.vocabulary,
            sizes=self.sizes + other.sizes,
            evidence=self.evidence + other.evidence,
            passages=self.passages + other.passages,
        )

    def finished(self, prefix: str) -> Self:
        """For a whole report: its words as rows of words.csv, and their language."""
        ranked = self.vocabulary.ranked()
        plainly = english.is_plainly_english(ranked.head(_COMMONEST_WORDS).pairs(), self.sizes[2])
        return replace(
            self,
            vocabulary=WordCounts.empty(),
            word_rows=ranked.lines(prefix, ","),
            is_english=plainly or english.is_english(ranked.pairs()),
        )


def finish(folded: tuple[int, Tally], prefixes: dict[int, str]) -> Tally:
    """Finish the reports that lie wholly in this bag, which are those with a prefix."""
    report, tally = folded
    return tally.finished(prefixes[report]) if report in prefixes else tally


def tally_blocks(partition: list[Block | StoredBlock], terms: bytes, build: str) -> list[Tally]:
    """`terms` is a pickled TermList: as bytes it travels, and is recognised again, quickly."""
    check_build(build)
    matcher = _matcher(terms)
    blocks = [block.load() if isinstance(block, StoredBlock) else block for block in partition]
    tokens = tokenise([block.data for block in blocks])
    pages, candidates = _Pages(tokens, blocks), matcher.candidates(tokens)
    results = zip(
        blocks,
        count_words(tokens),
        _sizes(tokens, pages, blocks),
        _evidence(tokens, pages, blocks, matcher, matcher.mentions(candidates)),
        _passages(tokens, pages, matcher, candidates),
        strict=True,
    )
    worker = frozenset([worker_name()])
    return [
        Tally(block.report, worker, vocabulary, sizes, (evidence,), passages)
        for block, vocabulary, sizes, evidence, passages in results
    ]


class _Pages:
    """The pages of a partition, or their parts where a block ends within one."""

    def __init__(self, tokens: Tokens, blocks: list[Block]) -> None:
        feeds = np.flatnonzero(np.frombuffer(tokens.data, np.uint8) == ord("\f")) + 1
        starts = np.sort(np.append(tokens.text_starts, feeds))
        self.first_words = np.searchsorted(tokens.starts, starts)
        self.bounds = np.append(np.searchsorted(starts, tokens.text_starts), len(starts))
        """Block `i` has the pages from `bounds[i]` up to `bounds[i + 1]`."""
        shifts = np.array([block.page for block in blocks]) - self.bounds[:-1]
        self.places = np.arange(len(starts)) + np.repeat(shifts, np.diff(self.bounds))


def _sizes(tokens: Tokens, pages: _Pages, blocks: list[Block]) -> Iterator[Indexes]:
    is_number = arrays.to_numpy(pc.utf8_is_decimal(tokens.vocabulary))
    numbers = np.flatnonzero(is_number.take(tokens.ids))
    edges = np.append(pages.first_words, len(tokens))
    words = np.diff(edges - np.searchsorted(numbers, edges)).tolist()
    for block, (first, last) in zip(blocks, pairwise(pages.bounds.tolist()), strict=True):
        own = words[first:last]
        in_tables = sum(own[place - block.page] for place in block.prescribed)
        characters, lines = measure(block.data)
        yield np.array([lines, characters - (len(own) - 1), sum(own), in_tables])  # less form feeds


def _evidence(
    tokens: Tokens, pages: _Pages, blocks: list[Block], matcher: Matcher, mentions: Matches
) -> list[Evidence]:
    bounds = np.searchsorted(mentions.first, tokens.bounds)
    shifts = np.array([block.offset for block in blocks]) - tokens.text_starts
    shifts = np.repeat(shifts, np.diff(bounds))
    rows = np.empty(len(mentions), EVIDENCE)
    rows["term"], rows["goal"] = mentions.term, matcher.goals[mentions.term]
    rows["page"] = pages.places[np.searchsorted(pages.first_words, mentions.first, "right") - 1]
    rows["start"] = tokens.starts[mentions.first] + shifts
    rows["end"] = tokens.ends[mentions.first + mentions.length - 1] + shifts
    return np.split(rows, bounds[1:-1])


def _passages(tokens: Tokens, pages: _Pages, matcher: Matcher, candidates: Matches) -> Indexes:
    totals = np.zeros((len(tokens.text_starts), GOAL_COLUMNS), np.intp)
    if matcher.terms.weighted:
        bounds = split_passages(tokens, pages.first_words)
        addressed = judge(matcher, candidates, bounds).addressed
        addressed[:, 0] = True
        for i, (first, last) in enumerate(pairwise(np.searchsorted(bounds, tokens.bounds))):
            totals[i] = addressed[first:last].sum(axis=0)
    return totals


@lru_cache(maxsize=2)
def _matcher(terms: bytes) -> Matcher:
    return matcher_for(pickle.loads(terms))
