"""Fit the vocabulary's weights and write the built-in list: `python -m fitting.fit FOLDER`.

A logistic model of the very sum that `judge` computes. A weight is its prior, times a factor for
its goal and tier, plus a correction of its own. Both are penalised, so a term that the data
rarely shows keeps about its prior.
"""

import argparse
import csv
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special  # type: ignore[import-untyped]

from fitting.examples import Example, read_examples
from fitting.vocabulary import Entry, read_vocabulary
from sdgcount.text.matching import Matcher
from sdgcount.text.passages import GOAL_COLUMNS, gather_evidence, threshold_for
from sdgcount.text.terms import COLUMNS, Kind, Term, TermList
from sdgcount.text.tokens import tokenise

LIST = Path(__file__).parents[1] / "sdgcount" / "text" / "lists" / "sdg.csv"
TITLE = "sdgcount's sdg term list; version 2; model-written"

STEEPNESS = 4.0
"""Log-odds gained by a score that rises by one threshold."""
LABEL_NOISE = 0.03
"""The share of labels taken to be wrong, which limits the pull of any one text."""
TERM_PENALTY = 12.0
TIER_PENALTY = 15.0
LIMITS = {
    "mention": (1.0, 2.0),
    "strong": (0.0, 1.0),
    "medium": (0.0, 0.5),
    "weak": (0.0, 0.2),
    "against": (-0.5, 0.0),
    "business": (-0.1, 0.0),
    "exclude": (0.0, 0.0),
}
"""A mention decides a sentence by itself. Everyday words never do, whatever the data suggests."""
STEP = 0.05
"""Weights are rounded to this, to be easy to add up."""

Floats = NDArray[np.float64]


def fit(entries: list[Entry], examples: list[Example]) -> list[Term]:
    """The vocabulary's terms with fitted weights, without the cues whose weight fell to zero."""
    counts, positive, negative = _design(entries, examples)
    priors = np.array([entry.term.weight or 0.0 for entry in entries])
    _, tiers = np.unique([f"{e.term.goal} {e.tier}" for e in entries], return_inverse=True)
    low, high = np.array([LIMITS[entry.tier] for entry in entries]).T
    size = len(entries)

    def loss(values: Floats) -> tuple[float, Floats]:
        weights, factors = values[:size], values[size:]
        chance = special.expit(STEEPNESS * (counts @ weights - 1))
        seen = LABEL_NOISE + (1 - 2 * LABEL_NOISE) * chance
        slope = (1 - 2 * LABEL_NOISE) * STEEPNESS * chance * (1 - chance)
        corrections = weights - priors * factors[tiers]
        total = (
            -(positive * np.log(seen) + negative * np.log1p(-seen)).sum()
            + TERM_PENALTY * (corrections**2).sum()
            + TIER_PENALTY * ((factors - 1) ** 2).sum()
        )
        pull = 2 * TERM_PENALTY * corrections
        by_weight = counts.T @ (slope * (negative / (1 - seen) - positive / seen)) + pull
        by_factor = 2 * TIER_PENALTY * (factors - 1) - np.bincount(tiers, pull * priors)
        return float(total), np.append(by_weight, by_factor)

    factors = np.ones(tiers.max() + 1)
    limits = optimize.Bounds(np.append(low, 0 * factors), np.append(high, 3 * factors))
    best = optimize.minimize(
        loss, np.append(priors, factors), jac=True, method="L-BFGS-B", bounds=limits
    )
    weights = (np.round(best.x[:size] / STEP) * STEP).round(2).tolist()
    return [
        entry.term if entry.term.kind is Kind.EXCLUDE else replace(entry.term, weight=weight)
        for entry, weight in zip(entries, weights, strict=True)
        if weight or entry.term.kind is Kind.EXCLUDE
    ]


def _design(
    entries: list[Entry], examples: list[Example]
) -> tuple[sparse.csr_array, Floats, Floats]:
    """A row for each text and goal that has a label: its terms' counts over its threshold."""
    matcher = Matcher(TermList("vocabulary", tuple(entry.term for entry in entries)))
    tokens = tokenise([example.text.encode() for example in examples])
    found = gather_evidence(matcher, matcher.candidates(tokens), tokens.bounds)
    values = found.times / threshold_for(np.diff(tokens.bounds))[found.stretch]
    by_text = sparse.csr_array((values, (found.stretch, found.term)), (len(examples), len(entries)))
    goals = range(1, GOAL_COLUMNS)
    counts = sparse.vstack([by_text * np.isin(matcher.goals, (0, g)) for g in goals], format="csr")
    counts.eliminate_zeros()
    positive = np.array([example.positive[1:] for example in examples]).T.ravel()
    negative = np.array([example.negative[1:] for example in examples]).T.ravel()
    used = np.flatnonzero(positive + negative)
    return counts[used], positive[used], negative[used]


def write_list(terms: list[Term], path: Path) -> None:
    kinds = list(Kind)
    terms = sorted(
        terms, key=lambda t: (t.goal or GOAL_COLUMNS, kinds.index(t.kind), t.name.lower())
    )
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([[TITLE], COLUMNS, *map(Term.cells, terms)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds sdg/ and reports/")
    parser.add_argument("--out", type=Path, default=LIST)
    arguments = parser.parse_args()
    entries = read_vocabulary()
    terms = fit(entries, read_examples(arguments.folder, entries))
    write_list(terms, arguments.out)
    print(f"Wrote {len(terms):,} terms to {arguments.out}")


if __name__ == "__main__":
    main()
