"""For a repeated sentence, the wording that it repeats."""

import io
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice

import numpy as np

from sdgcount.reporting.excerpts import quoted
from sdgcount.text.quoting import quote
from sdgcount.text.sentences import split_sentences
from sdgcount.text.tokens import tokenise
from sdgcount.text.wording import RUN_WORDS, Runs
from sdgcount.workspace.evidence import Unit
from sdgcount.workspace.extracted import Extracted
from sdgcount.workspace.results import Results

_HOLDERS = 20  # of each run, so that the commonest runs cost no more than others
_LIKE_ENOUGH = 0.4
_MOST_SENTENCES = 200_000  # of boilerplate: what is common shows among the first of them


def earlier_wordings(results: Results, report: Extracted, sentences: Sequence[str]) -> list[str]:
    """The likest sentence of the company's report of the year before."""
    name = results.text_files[report.company, (report.year or 0) - 1]
    pages = results.source.current(name).read_bytes().split(b"\f")
    tokens = tokenise([*pages, *(sentence.encode() for sentence in sentences)])
    runs, bounds = Runs.of(tokens), split_sentences(tokens)
    bounds = bounds[bounds <= tokens.bounds[len(pages)]]
    sizes = runs.sizes(bounds)
    owners = np.repeat(np.arange(len(sizes)), sizes)
    order = np.argsort(runs.hashes[: len(owners)], kind="stable")
    hashes, owners = runs.hashes[order], owners[order]
    text = io.BytesIO(tokens.data)

    def words(first: int, end: int) -> bytes:
        """Figures aside."""
        places = runs.places[slice(*np.searchsorted(runs.places, [first, end]))]
        return tokens.ids[places].tobytes()

    @cache
    def too_short_for_runs() -> dict[bytes, int]:
        return {words(*bounds[i : i + 2]): i for i in np.flatnonzero(sizes < RUN_WORDS).tolist()}

    def likest(nth: int) -> int | None:
        own = runs.of_text(nth)
        if len(own) < RUN_WORDS:
            return too_short_for_runs().get(words(*tokens.bounds[nth : nth + 2]))
        wanted = np.unique(own[own > 0])
        firsts, ends = hashes.searchsorted(wanted), hashes.searchsorted(wanted, "right")
        shared = Counter(
            other
            for first, end in zip(firsts.tolist(), ends.tolist(), strict=True)
            for other in set(owners[first : min(end, first + _HOLDERS)].tolist())
        )
        likeness = {i: number / (len(own) + sizes[i] - number) for i, number in shared.items()}
        return max(sorted(likeness), key=likeness.__getitem__, default=None)

    starts, stops = tokens.starts[bounds[:-1]], tokens.ends[bounds[1:] - 1]
    found = (likest(len(pages) + nth) for nth in range(len(sentences)))
    return ["" if i is None else quote(text, starts[i], stops[i]) for i in found]


def commonest_wordings(results: Results, sentences: Sequence[str]) -> list[tuple[str, int]]:
    """Of the boilerplate that is like it: the commonest, and how many companies have any."""
    examples: dict[str, str] = {}
    users: dict[str, set[str]] = defaultdict(set)
    boilerplate = (
        (report.company, sentence)
        for report, blocks in Results(results.workspace).verdicts()
        for rows in blocks
        for sentence in quoted(results, report, rows[rows["unit"] == Unit.BOILERPLATE])
    )
    for company, sentence in islice(boilerplate, _MOST_SENTENCES):
        users[examples.setdefault(_letters(sentence), sentence)].add(company)
    wordings = sorted(users, key=lambda wording: -len(users[wording]))
    return [
        (wordings[like[0]] if like else "", len(set().union(*(users[wordings[i]] for i in like))))
        for like in _alike(sentences, wordings)
    ]


def _alike(sentences: Sequence[str], others: Sequence[str]) -> Iterator[list[int]]:
    """For each sentence, the others that are nearly as like it as the likest."""
    theirs, holders = _features(others), defaultdict(list)
    for other, features in enumerate(theirs):
        for feature in features:
            holders[feature].append(other)
    for own in _features(sentences):
        met = {other for feature in own for other in holders[feature][:_HOLDERS]}
        likeness = {other: len(own & theirs[other]) / len(own | theirs[other]) for other in met}
        least = _LIKE_ENOUGH * max(likeness.values(), default=0)
        yield sorted(other for other in met if likeness[other] >= least)


def _features(sentences: Sequence[str]) -> list[set[int]]:
    """Their runs, or all their words together where they are too short to have one."""
    runs = Runs.of(tokenise([sentence.encode() for sentence in sentences]))
    return [
        set(runs.of_text(i).tolist()) - {0} or {hash(_letters(sentence))}
        for i, sentence in enumerate(sentences)
    ]


def _letters(sentence: str) -> str:
    return re.sub(r"\W|\b\w*\d\w*", "", sentence.casefold())
