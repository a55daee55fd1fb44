"""Where sdgcount and the coders differ, or the coders among themselves, with the evidence."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from sdgcount.goals import NAMES
from sdgcount.validating.pooling import CodedText, Pool
from sdgcount.validating.verdicts import Verdicts

COLUMNS = [
    "id", "kind", "goal", "sdgcount", "coders", "evidence",
    "company", "year", "file", "page", "text",
]  # fmt: skip
_KINDS = ("missed", "extra", "coders differ", "depth")


def disagreements(pool: Pool, verdicts: Verdicts) -> pd.DataFrame:
    """By kind and goal, so that the faults of one goal's terms stand together."""
    rows = sorted(_rows(pool, verdicts), key=lambda row: (_KINDS.index(row[1]), row[2] or 0))
    return pd.DataFrame(rows, columns=COLUMNS).astype(dict.fromkeys(("goal", "year"), "Int64"))


def _rows(pool: Pool, verdicts: Verdicts) -> Iterator[tuple[Any, ...]]:
    for text, true, depths, evidence in zip(pool.texts, pool.true, *verdicts, strict=True):
        given = (np.flatnonzero(depths) + 1).tolist()
        codes = {pool.coders[index]: code for index, code in text.codes.items()}
        theirs = "; ".join(f"{name}: {_listed(code.goals)}" for name, code in codes.items())
        for goal in NAMES:
            is_wrong = true[goal - 1] == (goal not in given)
            if is_wrong or len({goal in code.goals for code in codes.values()}) > 1:
                kind = "coders differ" if not is_wrong else "extra" if goal in given else "missed"
                yield _row(text, kind, goal, _listed(given), theirs, evidence.get(goal, "no term"))
        levels = {name: code.depth for name, code in codes.items() if code.depth}
        if len({*levels.values(), int(depths.max())} - {0}) > 1:
            theirs = "; ".join(f"{name}: {depth}" for name, depth in levels.items())
            ours = ", ".join(f"depth {depths[goal - 1]} on goal {goal}" for goal in given)
            yield _row(text, "depth", None, str(depths.max()), theirs, ours)


def _row(text: CodedText, *cells: object) -> tuple[Any, ...]:
    item = text.item
    return text.id, *cells, item.company, item.year, item.file, item.page, item.shown


def _listed(goals: frozenset[int] | list[int]) -> str:
    return " ".join(map(str, sorted(goals))) or "none"
