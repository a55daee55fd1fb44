"""One pass over the study: how many texts each stratum holds, and which have the lowest lots.

Every text draws a lot. The lowest lots of a stratum, or of several together, are a simple random
sample of it, so one pass is enough and memory stays flat.
"""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, pairwise
from operator import methodcaller
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sdgcount.execution.workers import Workers
from sdgcount.goals import NAMES
from sdgcount.study.options import CodingUnit, SampleOptions
from sdgcount.text.arrays import Indexes
from sdgcount.text.matching import matcher_for
from sdgcount.text.passages import judge, split_passages
from sdgcount.text.sentences import split_sentences
from sdgcount.text.terms import TermList
from sdgcount.text.tokens import tokenise
from sdgcount.validating.design import reports_in_panel
from sdgcount.validating.verdicts import depths_of
from sdgcount.workspace.measures import DEEPEST
from sdgcount.workspace.results import Results
from sdgcount.workspace.stored_text import BLOCK_BYTES, read_blocks

# Strata 1 to 17 are the goals.
DATED_TARGET, NEAR_MISS, NO_GOAL = 0, 18, 19
STRATA = 20
_NEAR = 0.5  # of the threshold
_MARGIN_WORDS = 40  # on either side of a text, for the phrases that cross its bounds

LOTS = np.dtype(
    [("lot", "u8"), ("stratum", "i8"), ("report", "i8"), ("page", "i8"), ("offsets", "i8", 4)]
)
"""The offsets bound the margin before a text, the text, and the margin after it."""


@dataclass(frozen=True)
class _Rules:
    unit: str
    seed: int
    size: int
    rarest_first: tuple[int, ...]
    terms: TermList = field(repr=False)

    def __dask_tokenize__(self) -> str:
        return f"{self!r} {self.terms.digest}"


@dataclass(frozen=True)
class _Block:
    report: int
    label: str
    left_out: list[int]
    """Pages. Depth is not measured in prescribed tables, so their sentences are not drawn."""
    size: int
    offset: int
    page: int
    data: bytes

    def __str__(self) -> str:
        return self.label


def take_census(
    results: Results, terms: TermList, options: SampleOptions, workers: Workers
) -> tuple[Indexes, NDArray[Any]]:
    """The size of each stratum, and as many of its lowest lots as the sample could need."""
    unit = str(options.unit)
    rules = _Rules(unit, options.seed, options.size, _rarest_first(results, unit), terms)

    def blocks() -> Iterator[_Block]:
        for place, report in reports_in_panel(results):
            tables = [page for page, note in report.notes.items() if note.prescribed]
            left_out = tables if unit == CodingUnit.SENTENCE else []
            for offset, page, data in read_blocks(report, results.source, terms, BLOCK_BYTES):
                yield _Block(place, report.label, left_out, len(data), offset, page, data)

    total = sum(report.text_bytes for _, report in reports_in_panel(results))
    graph = methodcaller("map_partitions", partial(_census_of, rules=rules))
    sizes, lowest = np.zeros(STRATA, np.intp), np.zeros(0, LOTS)
    for more, rows in chain.from_iterable(workers.compute("Drawing", blocks(), total, graph)):
        sizes, lowest = sizes + more, _lowest(np.append(lowest, rows), rules.size)
    return sizes, lowest


def _rarest_first(results: Results, unit: str) -> tuple[int, ...]:
    """A text with several goals goes to the stratum of its rarest."""
    measure = f"{unit}s" if results.goals[f"{unit}s"].count() else "mentions"
    totals = results.goals.groupby("goal")[measure].sum().to_dict()
    totals[DATED_TARGET] = results.companies["dated_targets"].sum()
    return tuple(sorted([DATED_TARGET, *NAMES], key=lambda stratum: totals.get(stratum, 0)))


def _census_of(blocks: list[_Block], rules: _Rules) -> list[tuple[Indexes, NDArray[Any]]]:
    tokens, matcher = tokenise([block.data for block in blocks]), matcher_for(rules.terms)
    split = split_sentences if rules.unit == CodingUnit.SENTENCE else split_passages
    bounds = split(tokens, tokens.words_after("\f"))
    candidates = matcher.candidates(tokens)
    depths = depths_of(rules.unit, tokens, matcher, candidates, bounds)

    strata = np.full(len(depths), NO_GOAL)
    if rules.terms.weighted:
        judged = judge(matcher, candidates, bounds)
        strata[judged.scores[:, 1:].max(axis=1) >= _NEAR * judged.thresholds] = NEAR_MISS
    for stratum in reversed(rules.rarest_first):
        belongs = depths[:, stratum - 1] > 0 if stratum else (depths == DEEPEST).any(axis=1)
        strata[belongs] = stratum

    rows, spans, feeds = [], pairwise(tokens.bounds), tokens.places_after("\f")
    for block, start, (first, end) in zip(blocks, tokens.text_starts, spans, strict=True):
        low, high = np.searchsorted(bounds, [first, end])
        firsts, lasts = bounds[low:high], bounds[low + 1 : high + 1] - 1
        own = np.zeros(high - low, LOTS)
        own["lot"] = _lots(rules.seed, block, len(own))
        own["stratum"], own["report"] = strata[low:high], block.report
        own["page"] = np.searchsorted(feeds, tokens.starts[firsts], "right")
        own["page"] += block.page - np.searchsorted(feeds, start, "right")
        before, after = firsts - _MARGIN_WORDS, lasts + _MARGIN_WORDS
        offsets = (
            np.where(before > first, tokens.starts[before.clip(0)], start),
            tokens.starts[firsts],
            tokens.ends[lasts],
            np.where(after < end, tokens.ends[after.clip(max=end - 1)], start + block.size),
        )
        own["offsets"] = np.stack(offsets, axis=1) + block.offset - start
        rows.append(own[~np.isin(own["page"], block.left_out)])
    found = np.concatenate(rows)
    return [(np.bincount(found["stratum"], minlength=STRATA), _lowest(found, rules.size))]


def _lots(seed: int, block: _Block, number: int) -> NDArray[np.uint64]:
    """The same on any worker, and in any version of NumPy."""
    stream = hashlib.shake_128(f"{seed} {block.offset} {block.label}".encode())
    return np.frombuffer(stream.digest(8 * number), "<u8")


def _lowest(rows: NDArray[Any], size: int) -> NDArray[Any]:
    rows = rows[np.lexsort((rows["lot"], rows["stratum"]))]
    return rows[np.arange(len(rows)) - np.searchsorted(rows["stratum"], rows["stratum"]) < size]
