"""What the workers do: count a partition of blocks, and fold the counts of each report."""

import pickle
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from sdgcount.counting.blocks import Block, Owner
from sdgcount.counting.judging import judge_passages, judge_sentences
from sdgcount.counting.language import is_foreign
from sdgcount.counting.partition import Partition, Sums
from sdgcount.counting.repetition import CommonWording, judge_repetition
from sdgcount.counting.wordcounts import WordCounts, as_lines, count_words
from sdgcount.execution.jobs import worker_name
from sdgcount.files.writing import csv_bytes
from sdgcount.text.arrays import Indexes
from sdgcount.text.matching import Matcher, Matches, matcher_for
from sdgcount.text.passages import only_names_goal
from sdgcount.text.terms import TermList
from sdgcount.workspace.evidence import MENTIONS, VERDICTS, Evidence


@dataclass(frozen=True)
class CountingRules:
    """How to count. Dask and the workers know it again by `digest`, without reading the rest."""

    digest: str
    pickled_terms: bytes = field(compare=False, repr=False)
    substance: bool = field(compare=False)
    common: CommonWording | None = field(compare=False, repr=False)

    def __dask_tokenize__(self) -> str:
        return self.digest


class Tally(NamedTuple):
    owner: Owner
    size: int
    """How many bytes of the report it covers."""
    workers: frozenset[str]
    sums: dict[str, Indexes]
    """For each figure that is counted directly: its total, then each goal's if it has such."""
    terms: Indexes
    """Rows of the term list, which may repeat, and beside them their mentions."""
    evidence: tuple[Evidence, ...]
    """The mentions and verdicts of each block, until they are written."""
    vocabulary: WordCounts | None
    """Until `finish` has turned it into the two below."""
    word_rows: bytes = b""
    is_foreign: bool = False

    @property
    def words(self) -> int:
        return int(self.sums["words"][0])


def add(tally: Tally, other: Tally) -> Tally:
    """Two parts of one report."""
    assert tally.vocabulary and other.vocabulary
    return Tally(
        tally.owner,
        tally.size + other.size,
        tally.workers | other.workers,
        {name: row + other.sums.get(name, 0) for name, row in tally.sums.items()},
        np.concatenate([tally.terms, other.terms]),
        tally.evidence + other.evidence,
        tally.vocabulary + other.vocabulary,
    )


def finish(folded: Iterable[tuple[Owner, Tally]], rules: CountingRules) -> list[Tally]:
    """For the reports that are whole, make the rows of words.csv and tell the language."""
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
        foreign = is_foreign(words, tally.words, bool(tally.terms.size), _terms(rules))
        tallies[owner] = tally._replace(vocabulary=None, word_rows=rows, is_foreign=foreign)
    return sorted(tallies.values(), key=lambda tally: tally.owner.number)


def csv_prefix(*cells: object) -> str:
    """The start of a row. Quoting it once, not on each of millions of rows, saves seconds."""
    return csv_bytes([[*cells, ""]]).decode().removesuffix("\n")


def tally_blocks(blocks: list[Block], rules: CountingRules) -> list[Tally]:
    matcher, part = matcher_for(_terms(rules)), Partition(blocks)
    candidates = matcher.candidates(part.tokens)
    mentions = matcher.mentions(candidates)
    first, goals = mentions.first, matcher.goals[mentions.term]
    found = part.evidence(MENTIONS, first, first + mentions.length, term=mentions.term, goal=goals)

    judged = [judge_passages(part, matcher, candidates)] if matcher.terms.weighted else []
    if rules.substance:
        judged += [
            judge_sentences(part, matcher, candidates),
            *judge_repetition(part, rules.common),
        ]
    sums = part.sizes() | _mentions(part, matcher, mentions)
    sums |= {name: rows for own in judged for name, rows in own.sums.items()}
    verdicts = [part.shared_out(own.rows, own.words) for own in judged]

    worker = frozenset([worker_name()])
    return [
        Tally(
            block.owner,
            block.size,
            worker,
            {name: rows[i] for name, rows in sums.items()},
            np.stack(np.unique(own["term"], return_counts=True), axis=1),
            (own, np.concatenate([np.zeros(0, VERDICTS), *(rows[i] for rows in verdicts)])),
            vocabulary,
        )
        for i, (block, own, vocabulary) in enumerate(
            zip(blocks, part.shared_out(found, first), count_words(part.tokens), strict=True)
        )
    ]


def _mentions(part: Partition, matcher: Matcher, mentions: Matches) -> Sums:
    first, goals = mentions.first, matcher.goals[mentions.term]
    # A term that serves two goals is one mention. Its matches are neighbours.
    is_new = (np.diff(first, prepend=-1) != 0) | (np.diff(mentions.length, prepend=0) != 0)
    is_outside = ~part.in_table(first)
    kinds = {"mentions": np.ones_like(is_new), "mentions_excl_tables": is_outside}
    if matcher.terms.weighted:
        kinds["own_mentions"] = is_outside & ~_names_a_goal(matcher)[mentions.term]
    return {
        name: part.by_goal(first[is_so], goals[is_so], part.total(first[is_so & is_new]))
        for name, is_so in kinds.items()
    }


@lru_cache(maxsize=2)
def _terms(rules: CountingRules) -> TermList:
    return cast(TermList, pickle.loads(rules.pickled_terms))


@lru_cache(maxsize=2)
def _names_a_goal(matcher: Matcher) -> NDArray[np.bool_]:
    return np.array(list(map(only_names_goal, matcher.terms.rows)))
