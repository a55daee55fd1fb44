"""What the workers do: count a partition of blocks, and fold the counts of each report."""

import hashlib
import pickle
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from sdgcount.counting.wordcounts import WordCounts, as_lines, count_words
from sdgcount.errors import OutputError
from sdgcount.execution.jobs import check_build, fetch, worker_name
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
    advice: str
    """For when the file is not what was extracted."""

    def load(self) -> Block:
        with suppress(FileNotFoundError):
            data = fetch(self.path)
            if hash_id(hashlib.sha256(data)) == self.content:
                return Block(self.report, data, 0, 0, self.prescribed)
        raise OutputError(f"{self.path} {self.advice}")


@dataclass(frozen=True)
class PackedTerms:
    """A term list that travels quickly, and that Dask and the workers know again by its hash."""

    digest: str
    pickled: bytes = field(compare=False, repr=False)

    def __dask_tokenize__(self) -> str:
        return self.digest


class Tally(NamedTuple):
    report: int
    workers: frozenset[str]
    sizes: Indexes
    """Lines, characters, words, and words in prescribed tables."""
    by_goal: Indexes
    """Mentions, mentions outside prescribed tables, and passages: all at 0, then each goal's."""
    terms: Indexes
    """Rows of the term list, which may repeat, and under them their mentions."""
    evidence: tuple[Evidence, ...]
    """What of it has not been written yet."""
    vocabulary: WordCounts | None
    """Until `finish` has turned it into the two below."""
    word_rows: bytes = b""
    is_english: bool | None = None


def add(tally: Tally, other: Tally) -> Tally:
    """Two parts of one report."""
    assert tally.vocabulary and other.vocabulary
    return Tally(
        tally.report,
        tally.workers | other.workers,
        tally.sizes + other.sizes,
        tally.by_goal + other.by_goal,
        np.append(tally.terms, other.terms, axis=1),
        tally.evidence + other.evidence,
        tally.vocabulary + other.vocabulary,
    )


def finish(folded: Iterable[tuple[int, Tally]], prefixes: dict[int, str]) -> list[Tally]:
    """Make the rows of words.csv for the reports that are whole, which are those with a prefix."""
    tallies = dict(folded)
    ranked = {n: words.ranked() for n in prefixes if (words := tallies[n].vocabulary)}
    lines = as_lines(list(ranked.values()), list(prefixes.values()), ",")
    for (report, words), rows in zip(ranked.items(), lines, strict=True):
        tally = tallies[report]
        plainly = english.is_plainly_english(words.head(_COMMONEST_WORDS).pairs(), tally.sizes[2])
        is_english = plainly or english.is_english(words.pairs())
        tallies[report] = tally._replace(vocabulary=None, word_rows=rows, is_english=is_english)
    return [tallies[report] for report in sorted(tallies)]


def tally_blocks(
    partition: list[Block | StoredBlock], terms: PackedTerms, build: str
) -> list[Tally]:
    check_build(build)
    matcher = _matcher(terms)
    blocks = [block.load() if isinstance(block, StoredBlock) else block for block in partition]
    tokens = tokenise([block.data for block in blocks])
    pages, candidates = _Pages(tokens, blocks), matcher.candidates(tokens)
    mentions = matcher.mentions(candidates)
    by_goal = [
        *_mentions(tokens, pages, matcher, mentions),
        _passages(tokens, pages, matcher, candidates),
    ]
    results = zip(
        blocks,
        _sizes(tokens, pages, blocks),
        np.stack(by_goal, axis=1),
        _terms(tokens, matcher, mentions),
        _evidence(tokens, pages, blocks, matcher, mentions),
        count_words(tokens),
        strict=True,
    )
    worker = frozenset([worker_name()])
    return [
        Tally(block.report, worker, sizes, totals, used, (evidence,), vocabulary)
        for block, sizes, totals, used, evidence, vocabulary in results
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
        self.is_table = np.zeros(len(starts), np.bool_)
        self.is_table[
            [
                place - shift
                for block, shift in zip(blocks, shifts.tolist(), strict=True)
                for place in block.prescribed
            ]
        ] = True

    def of(self, mentions: Matches) -> Indexes:
        return np.searchsorted(self.first_words, mentions.first, "right") - 1


def _sizes(tokens: Tokens, pages: _Pages, blocks: list[Block]) -> Indexes:
    is_number = arrays.to_numpy(pc.utf8_is_decimal(tokens.vocabulary))
    numbers = np.flatnonzero(is_number.take(tokens.ids))
    edges = np.append(pages.first_words, len(tokens))
    words = np.diff(edges - np.searchsorted(numbers, edges))
    characters, lines = np.array([measure(block.data) for block in blocks]).T
    form_feeds = np.diff(pages.bounds) - 1
    sums = np.add.reduceat([words, words * pages.is_table], pages.bounds[:-1], axis=1)
    return np.stack([lines, characters - form_feeds, *sums], axis=1)


def _mentions(
    tokens: Tokens, pages: _Pages, matcher: Matcher, mentions: Matches
) -> Iterator[Indexes]:
    """Each block's row of mentions, and then the same outside prescribed tables."""
    blocks = len(tokens.text_starts)
    rows = GOAL_COLUMNS * _blocks_of(tokens, mentions)
    goals = matcher.goals[mentions.term]
    # A term that serves two goals is one mention. Its matches are neighbours.
    is_new = (np.diff(mentions.first, prepend=-1) != 0) | (np.diff(mentions.length, prepend=0) != 0)
    for counted in (True, ~pages.is_table[pages.of(mentions)]):
        cells = np.append(rows[is_new & counted], (rows + goals)[(goals > 0) & counted])
        yield np.bincount(cells, minlength=blocks * GOAL_COLUMNS).reshape(blocks, -1)


def _terms(tokens: Tokens, matcher: Matcher, mentions: Matches) -> list[Indexes]:
    rows = len(matcher.goals)
    keys, counts = np.unique(
        rows * _blocks_of(tokens, mentions) + mentions.term, return_counts=True
    )
    bounds = np.searchsorted(keys, rows * np.arange(len(tokens.bounds)))
    table = np.stack([keys % rows, counts])
    return [table[:, first:last] for first, last in pairwise(bounds.tolist())]


def _blocks_of(tokens: Tokens, mentions: Matches) -> Indexes:
    return np.searchsorted(tokens.bounds, mentions.first, "right") - 1


def _evidence(
    tokens: Tokens, pages: _Pages, blocks: list[Block], matcher: Matcher, mentions: Matches
) -> list[Evidence]:
    bounds = np.searchsorted(mentions.first, tokens.bounds)
    shifts = np.array([block.offset for block in blocks]) - tokens.text_starts
    shifts = np.repeat(shifts, np.diff(bounds))
    rows = np.empty(len(mentions), EVIDENCE)
    rows["term"], rows["goal"] = mentions.term, matcher.goals[mentions.term]
    rows["page"] = pages.places[pages.of(mentions)]
    rows["start"] = tokens.starts[mentions.first] + shifts
    rows["end"] = tokens.ends[mentions.first + mentions.length - 1] + shifts
    return [rows[first:last] for first, last in pairwise(bounds.tolist())]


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
def _matcher(terms: PackedTerms) -> Matcher:
    return matcher_for(pickle.loads(terms.pickled))
