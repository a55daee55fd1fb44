"""Mentions and references, rolled up to the UN's 169 targets."""

import re
from collections import Counter

import pandas as pd

from sdgcount.goals import TARGETS
from sdgcount.reporting.excerpts import quoted, references
from sdgcount.text.terms import Kind
from sdgcount.workspace.results import Results

_TARGET = re.compile(r"(?<![\d.])(\d\d?)[.,](\d\d?|[a-d])\b", re.I)


def every_target() -> pd.DataFrame:
    """With an empty one for each goal, which takes what names no target."""
    rows = [(target, goal) for goal in TARGETS for target in (*_targets_of(goal), "")]
    return pd.DataFrame(rows, columns=["target", "goal"]).astype({"goal": "Int64"})


def target_terms(results: Results) -> pd.DataFrame:
    """Each counted term that has a goal, with its target."""
    terms = results.terms
    terms = terms.loc[(terms["kind"] == Kind.MENTION.value) & terms["goal"].notna()]
    targets = map(_target_in, terms["target"].tolist(), terms["goal"].tolist())
    return terms[["term", "goal"]].assign(target=pd.array(list(targets), "str"))


def target_references(results: Results) -> Counter[tuple[str, int]]:
    found: Counter[tuple[str, int]] = Counter()
    for report, _ in results.mentions():
        cited = references(report)
        for words, goal in zip(quoted(results, report, cited), cited["goal"].tolist(), strict=True):
            found[_target_in(words, goal), goal] += 1
    return found


def _target_in(text: str, goal: int) -> str:
    """The first of the goal's own targets that the text names."""
    named = (f"{int(number)}.{part.lower()}" for number, part in _TARGET.findall(text))
    return next((target for target in named if target in _targets_of(goal)), "")


def _targets_of(goal: int) -> list[str]:
    last, letters = TARGETS[goal]
    return [f"{goal}.{part}" for part in (*range(1, last + 1), *letters)]
