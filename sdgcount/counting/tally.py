"""What the workers do: count a partition of blocks, and fold the counts of each report."""

import pickle
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise
from typing import Self

import numpy as np
import pyarrow.compute as pc

from sdgcount.cluster.jobs import check_build, worker_name
from sdgcount.counting.wordcounts import WordCounts, count_words
from sdgcount.text import arrays, english
from sdgcount.text.arrays import Indexes
from sdgcount.text.matching import Matcher, matcher_for
from sdgcount.text.passages import GOAL_COLUMNS, judge, split_passages
from sdgcount.text.references import find_references
from sdgcount.text.tokens import Tokens, tokenise
from sdgcount.workspace.evidence import EVIDENCE, LISTED, REFERENCE, Evidence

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
    """The places of the report's prescribed tables."""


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
    names_sdgs: bool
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
            names_sdgs=self.names_sdgs or other.names_sdgs,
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


def tally_blocks(blocks: list[Block], terms: bytes, build: str) -> list[Tally]:
    """`terms` is a pickled TermList: as bytes it travels, and is recognised again, quickly."""
    check_build(build)
    matcher, blocks = _matcher(terms), list(blocks)
    tokens = tokenise([block.data for block in blocks])
    pages = _Pages(tokens)
    candidates = matcher.candidates(tokens)
    mentions = matcher.mentions(candidates)
    found = np.zeros(len(mentions), EVIDENCE)
    found["term"], found["goal"] = mentions.term, matcher.goals[mentions.term]
    found["start"] = tokens.starts[mentions.first]
    found["end"] = tokens.ends[mentions.first + mentions.length - 1]
    found_bounds = np.searchsorted(mentions.first, tokens.bounds)

    passages = np.zeros((len(blocks), GOAL_COLUMNS), np.intp)
    if matcher.terms.weighted:
        bounds = split_passages(tokens, pages.first_words)
        addressed = judge(matcher, candidates, bounds).addressed
        addressed[:, 0] = True
        for i, (first, last) in enumerate(pairwise(np.searchsorted(bounds, tokens.bounds))):
            passages[i] = addressed[first:last].sum(axis=0)

    is_number = arrays.to_numpy(pc.utf8_is_decimal(tokens.vocabulary))
    numbers = np.flatnonzero(is_number.take(tokens.ids))
    tallies, worker = [], frozenset([worker_name()])
    for i, (block, vocabulary) in enumerate(zip(blocks, count_words(tokens), strict=True)):
        text = block.data.decode()
        references = find_references(text)
        evidence = found[found_bounds[i] : found_bounds[i + 1]].copy()
        for edge in ("start", "end"):
            evidence[edge] -= tokens.text_starts[i]
        if references.found:
            spans = _byte_offsets(text, [(r.start, r.end) for r in references.found])
            cited = [
                (LISTED if r.poster else REFERENCE, r.goal, 0, *span)
                for r, span in zip(references.found, spans, strict=True)
            ]
            evidence = np.append(evidence, np.array(cited, EVIDENCE))
        page_starts, words = pages.of_block(i, numbers)
        evidence["page"] = block.page + np.searchsorted(page_starts, evidence["start"], "right") - 1
        for edge in ("start", "end"):
            evidence[edge] += block.offset
        in_tables = sum(
            words[p - block.page] for p in block.prescribed if 0 <= p - block.page < len(words)
        )
        sizes = np.array(
            [block.data.count(b"\n"), len(text) - len(words) + 1, words.sum(), in_tables]
        )
        tallies.append(
            Tally(
                block.report, worker, vocabulary, sizes, (evidence,), passages[i], references.named
            )
        )
    return tallies


class _Pages:
    """Where each page of a partition starts, in bytes and in words."""

    def __init__(self, tokens: Tokens) -> None:
        feeds = np.flatnonzero(np.frombuffer(tokens.data, np.uint8) == ord("\f")) + 1
        self._starts = np.sort(np.append(tokens.text_starts, feeds))
        self._bounds = np.append(
            np.searchsorted(self._starts, tokens.text_starts), len(self._starts)
        )
        self.first_words = np.searchsorted(tokens.starts, self._starts)
        self._word_bounds = np.append(self.first_words, len(tokens))

    def of_block(self, block: int, numbers: Indexes) -> tuple[Indexes, Indexes]:
        """Its pages' offsets in it, and how many words each has that are not among `numbers`."""
        first, last = self._bounds[block : block + 2]
        bounds = self._word_bounds[first : last + 1]
        words = np.diff(bounds - np.searchsorted(numbers, bounds))
        return self._starts[first:last] - self._starts[first], words


def _byte_offsets(text: str, spans: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    at = offset = 0
    for start, end in spans:
        offset += len(text[at:start].encode())
        at = start
        yield offset, offset + len(text[start:end].encode())


@lru_cache(maxsize=2)
def _matcher(terms: bytes) -> Matcher:
    return matcher_for(pickle.loads(terms))
