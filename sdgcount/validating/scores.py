"""The table of `validate`, and its sentences for the method paragraph."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sdgcount.goals import NAMES
from sdgcount.validating.agreement import Estimate, Floats, kappa
from sdgcount.validating.pooling import Pool
from sdgcount.workspace.measures import DEEPEST
from sdgcount.workspace.results import frame_records

COLUMNS = ["measure", "goal", "value", "low", "high", "n"]
ALL = "all"
_SCOPES = {ALL: slice(None), **{str(goal): slice(goal - 1, goal) for goal in NAMES}}

Score = tuple[str, str, Estimate, int]


def scores(pool: Pool, depths: NDArray[np.int8]) -> pd.DataFrame:
    """`depths` are sdgcount's, by text and goal."""
    rows = [*_accuracy(pool, depths > 0), *_between_coders(pool), *_depth(pool, depths.max(axis=1))]
    table = [(measure, goal, *estimate, n) for measure, goal, estimate, n in rows]
    return pd.DataFrame(table, columns=COLUMNS).round(4).astype({"n": "Int64"})


def _accuracy(pool: Pool, given: NDArray[np.bool_]) -> Iterator[Score]:
    true = pool.true
    for measure, counts in (("precision", given), ("recall", true > 0), ("f1", given | (true > 0))):
        for goal, own in _SCOPES.items():
            # Hits are among the texts that were given the goal, and most misses among the others.
            is_known = not pool.lacks_kind[True] and f"goal {goal}" not in pool.uncoded
            is_known &= measure == "precision" or not pool.lacks_kind[False]
            found = getattr(pool.sample, measure)(given[:, own], true[:, own])
            yield measure, goal, found if is_known else Estimate(), counts[:, own].any(axis=1).sum()


def _coded_twice(ratings: Floats) -> Floats:
    """Those texts, and the coders who had a part in them."""
    is_rated = ~np.isnan(ratings[..., 0])
    texts = is_rated.sum(axis=1) > 1
    twice: Floats = ratings[texts][:, is_rated[texts].any(axis=0)]
    return twice


def _between_coders(pool: Pool) -> Iterator[Score]:
    if len(ratings := _coded_twice(pool.goals)):
        for goal, own in _SCOPES.items():
            yield "kappa", goal, kappa(ratings[..., own]), len(ratings)
    if len(ratings := _coded_twice(pool.depths[..., None])):
        yield "depth_kappa", ALL, kappa(ratings, DEEPEST + 1), len(ratings)


def _depth(pool: Pool, ours: NDArray[np.int8]) -> Iterator[Score]:
    raters = (pool.depths > 0).sum(axis=1)
    if (has_both := (raters > 0) & (ours > 0)).any():
        same = (pool.depths == ours[:, None]).sum(axis=1) / np.maximum(raters, 1)
        found = pool.sample.share(same * has_both, (1 - same) * has_both, has_both, has_both)
        yield "depth_accuracy", ALL, found, has_both.sum()


def summary(pool: Pool, table: pd.DataFrame, scope: str) -> str:
    """`scope` says from what the texts were drawn, if not from the study as it is now."""
    rows = {row["measure"]: row for row in frame_records(table) if row["goal"] == ALL}
    said = {name: text for name, row in rows.items() if (text := _in_words(row))}
    numbers = [len(text.codes) for text in pool.texts]
    most = max(numbers)
    who = "one coder" if most == 1 else f"{'up to ' * (min(numbers) < most)}{most} coders"
    sentences = [
        f"A stratified random sample of {len(pool.texts):,} {pool.unit}s{scope} was coded on a "
        f"sheet that hid sdgcount’s verdicts, with {who} for each {pool.unit}."
    ]
    labels = {"precision": "precision", "recall": "recall", "f1": "F1"}
    if accuracy := ", ".join(f"{labels[name]} {said[name]}" for name in labels if name in said):
        standard = "those codes" if most == 1 else "their majority, with a tie as half"
        sentences.append(
            f"Against {standard}, and weighted for the design, the goals assigned had {accuracy}, "
            "with 95% intervals in brackets."
        )
    if same := said.get("depth_accuracy"):
        sentences.append(
            f"On sentences that were given a depth by both sides, the accuracy of depth was {same}."
        )
    for measure, ratings, subject in (
        ("kappa", pool.goals, "on goals"),
        ("depth_kappa", pool.depths[..., None], "on depth, with linear weights,"),
    ):
        name = "Fleiss’s" if _coded_twice(ratings).shape[1] > 2 else "Cohen’s"
        if measure in said:
            agreed = f"{said[measure]} in {rows[measure]['n']:,} {pool.unit}s"
            sentences.append(f"{name} kappa between coders {subject} was {agreed}.")
    return " ".join(sentences)


def _in_words(row: dict[str, Any]) -> str:
    interval = "" if row["low"] is None else f"{row['low']:.2f} to {row['high']:.2f}"
    if row["value"] is None:
        return interval and f"somewhere from {interval}"
    return f"{row['value']:.2f}{interval and f' ({interval})'}"
