"""sdgcount's own verdicts on texts, by the rules of `count`."""

import logging
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sdgcount.builds import build_id
from sdgcount.errors import UsageError
from sdgcount.study.options import CodingUnit
from sdgcount.study.term_file import load_terms
from sdgcount.substance import assess
from sdgcount.substance.belonging import goals_of
from sdgcount.text.arrays import Indexes
from sdgcount.text.matching import Matcher, Matches, matcher_for
from sdgcount.text.passages import judge
from sdgcount.text.terms import TermList
from sdgcount.text.tokens import Tokens, tokenise
from sdgcount.validating.design import DrawnText
from sdgcount.workspace import layout
from sdgcount.workspace.results import Results

log = logging.getLogger(__name__)


def terms_of(results: Results) -> TermList:
    """The list with which the folder was counted."""
    terms = load_terms(results.path(layout.TERMS))
    if not any(term.goal for term in terms.rows):
        raise UsageError(
            f"the list {results.record['terms']['name']} gives no term a goal, so there is "
            "nothing to hold against coders: add a column `goal`, and count again"
        )
    if results.record["build"] != build_id():
        log.warning(
            "%s was counted by another sdgcount, whose verdicts may differ from these: run %s",
            results.workspace.root,
            results.workspace.command("count"),
        )
    return terms


def depths_of(
    unit: str, tokens: Tokens, matcher: Matcher, candidates: Matches, bounds: Indexes
) -> NDArray[np.int8]:
    """A row for each stretch and a column for each goal, from 1. A passage's goals have depth 1."""
    if unit == CodingUnit.SENTENCE:
        return assess(tokens, matcher, candidates, bounds).depth[:, 1:]
    return goals_of(matcher, candidates, bounds)[:, 1:].astype(np.int8)


class Verdicts(NamedTuple):
    depths: NDArray[np.int8]
    evidence: list[dict[int, str]]
    """For each text, the terms of each goal that it holds."""


def verdicts_on(items: Sequence[DrawnText], unit: str, terms: TermList) -> Verdicts:
    """From the design alone, so that it needs neither the strata's term list nor the reports."""
    matcher = matcher_for(terms)
    tokens = tokenise([f"{item.before}{item.words}{item.after}".encode() for item in items])
    sizes = np.array([[len(item.before.encode()), len(item.words.encode())] for item in items])
    # Every other stretch is what lies between two of the texts.
    bounds = np.searchsorted(tokens.starts, (tokens.text_starts[:, None] + sizes.cumsum(1)).ravel())
    candidates = matcher.candidates(tokens)
    depths = depths_of(unit, tokens, matcher, candidates, bounds)[::2]
    explain = _by_weight if terms.weighted else _by_mention
    return Verdicts(depths, explain(matcher, candidates, bounds))


def _by_weight(matcher: Matcher, candidates: Matches, bounds: Indexes) -> list[dict[int, str]]:
    judged = judge(matcher, candidates, bounds)

    def spelled(row: int, goal: int) -> str:
        score, threshold = judged.scores[row, goal], judged.thresholds[row]
        reasons = judged.reasons(row, goal)
        parts = (f"{term} {weight:g}{f' x{n}' * (n > 1)}" for term, weight, n in reasons)
        return f"{score:g} {'<' if score < threshold else '>='} {threshold:g}: {', '.join(parts)}"

    return [
        {goal: spelled(row, goal) for goal in np.flatnonzero(judged.scores[row]).tolist()}
        for row in range(0, len(bounds) - 1, 2)
    ]


def _by_mention(matcher: Matcher, candidates: Matches, bounds: Indexes) -> list[dict[int, str]]:
    mentions, evidence = matcher.mentions(candidates), []
    for first, last in list(pairwise(np.searchsorted(mentions.first, bounds)))[::2]:
        found = [matcher.terms.rows[row] for row in np.unique(mentions.term[first:last])]
        goals = {term.goal for term in found if term.goal}
        evidence.append({g: ", ".join(t.name for t in found if t.goal == g) for g in goals})
    return evidence
