"""Mentions and references, rolled up to the UN's 169 targets."""

import re
from collections import Counter

import pandas as pd

from sdgcount.goals import TARGETS
from sdgcount.text.terms import Kind
from sdgcount.workspace.results import Results

_TARGET = re.compile(r"(?<![\d.])(\d\d?)[.,](\d\d?|[a-d])\b", re.I)


def every_target() -> pd.DataFrame:
    """With an empty one for each goal, which takes what names no target."""
    rows = [
        (f"{goal}.{part}" if part else "", goal)
        for goal, (last, letters) in TARGETS.items()
        for part in (*range(1, last + 1), *letters, "")
    ]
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
        if citations := report.claiming_citations:
            with results.source.current(report.text_file).open("rb") as text:
                for citation in citations:
                    text.seek(citation.start)
                    words = text.read(citation.end - citation.start).decode()
                    found[_target_in(words, citation.goal), citation.goal] += 1
    return found


def _target_in(text: str, goal: int) -> str:
    """The first of the goal's own targets that the text names."""
    last, letters = TARGETS[goal]
    parts = {*map(str, range(1, last + 1)), *letters}
    named = (part.lower() for number, part in _TARGET.findall(text) if int(number) == goal)
    return next((f"{goal}.{part}" for part in named if part in parts), "")
