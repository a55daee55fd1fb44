"""What the workers do: count a partition of blocks, and fold the counts of each report."""

import pickle
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from sdgcount.counting.blocks import Block, Owner
from sdgcount.counting.wordcounts import WordCounts, as_lines, count_words
from sdgcount.execution.jobs import worker_name
from sdgcount.files.writing import csv_bytes
from sdgcount.text import arrays, english
from sdgcount.text.arrays import Indexes
from sdgcount.text.matching import Matcher, Matches, matcher_for
from sdgcount.text.passages import GOAL_COLUMNS, judge, split_passages
from sdgcount.text.tokens import Tokens, measure, tokenise
from sdgcount.workspace.evidence import EVIDENCE, Evidence

_COMMONEST_WORDS = 20


@dataclass(frozen=True)
class PackedTerms:
    """A term list that travels quickly, and that Dask and the workers know again by its hash."""

    digest: str
    pickled: bytes = field(compare=False, repr=False)

    def __dask_tokenize__(self) -> str:
        return self.digest


class Tally(NamedTuple):
    owner: Owner
    size: int
    """How many bytes of the report it covers."""
    workers: frozenset[str]
    sizes: Indexes
    """Lines, characters, words, and words in prescribed tables."""
    by_goal: dict[str, Indexes]
    """For each measure that is counted directly: its total at 0, then each goal's."""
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
        tally.owner,
        tally.size + other.size,
        tally.workers | other.workers,
        tally.sizes + other.sizes,
        {name: row + other.by_goal[name] for name, row in tally.by_goal.items()},
        np.append(tally.terms, other.terms, axis=1),
        tally.evidence + other.evidence,
        tally.vocabulary + other.vocabulary,
    )


def finish(folded: Iterable[tuple[Owner, Tally]]) -> list[Tally]:
    """Make the rows of words.csv for the reports that are whole."""
    tallies = dict(folded)
    ranked = {
        owner: tally.vocabulary.ranked()
        for owner, tally in tallies.items()
        if tally.vocabulary and tally.size == owner.text_bytes
    }
    prefixes = [csv_prefix(owner.company, owner.year) for owner in ranked]
    lines = as_lines(list(ranked.values()), prefixes, ",")
    for (owner, words), rows in zip(ranked.items(), lines, strict=True):
        tally = tallies[owner]
        plainly = english.is_plainly_english(words.head(_COMMONEST_WORDS).pairs(), tally.sizes[2])
        is_english = plainly or english.is_english(words.pairs())
        tallies[owner] = tally._replace(vocabulary=None, word_rows=rows, is_english=is_english)
    return sorted(tallies.values(), key=lambda tally: tally.owner.number)


def csv_prefix(*cells: object) -> str:
    """The start of a row. Quoting it once, not on each of millions of rows, saves seconds."""
    return csv_bytes([[*cells, ""]]).decode().removesuffix("\n")


def tally_blocks(partition: list[Block], terms: PackedTerms) -> list[Tally]:
    matcher, blocks = _matcher(terms), [block.loaded() for block in partition]
    tokens = tokenise([block.data for block in blocks])
    pages, candidates = _Pages(tokens, blocks), matcher.candidates(tokens)
    mentions = matcher.mentions(candidates)
    by_goal = dict(_mentions(tokens, pages, matcher, mentions))
    if matcher.terms.weighted:
        by_goal["passages"] = _passages(tokens, pages, matcher, candidates)
    results = zip(
        blocks,
        _sizes(tokens, pages, blocks),
        ({name: rows[i] for name, rows in by_goal.items()} for i in range(len(blocks))),
        _terms(tokens, matcher, mentions),
        _evidence(tokens, pages, blocks, matcher, mentions),
        count_words(tokens),
        strict=True,
    )
    worker = frozenset([worker_name()])
    return [
        Tally(block.owner, block.size, worker, sizes, totals, used, (evidence,), vocabulary)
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
) -> Iterator[tuple[str, Indexes]]:
    """Each block's row of mentions, and then the same outside prescribed tables."""
    blocks = len(tokens.text_starts)
    rows = GOAL_COLUMNS * _blocks_of(tokens, mentions)
    goals = matcher.goals[mentions.term]
    # A term that serves two goals is one mention. Its matches are neighbours.
    is_new = (np.diff(mentions.first, prepend=-1) != 0) | (np.diff(mentions.length, prepend=0) != 0)
    is_outside = ~pages.is_table[pages.of(mentions)]
    for name, counted in (("mentions", True), ("mentions_excl_tables", is_outside)):
        cells = np.append(rows[is_new & counted], (rows + goals)[(goals > 0) & counted])
        yield name, np.bincount(cells, minlength=blocks * GOAL_COLUMNS).reshape(blocks, -1)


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
    bounds = split_passages(tokens, pages.first_words)
    addressed = judge(matcher, candidates, bounds).addressed
    addressed[:, 0] = True
    for i, (first, last) in enumerate(pairwise(np.searchsorted(bounds, tokens.bounds))):
        totals[i] = addressed[first:last].sum(axis=0)
    return totals


@lru_cache(maxsize=2)
def _matcher(terms: PackedTerms) -> Matcher:
    return matcher_for(pickle.loads(terms.pickled))
