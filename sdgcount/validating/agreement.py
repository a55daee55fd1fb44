"""Kappa and rank correlation, with 95% intervals."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import stats
from statsmodels.stats.inter_rater import cohens_kappa

Floats = NDArray[np.float64]
LEVEL = 0.95
FEWEST_UNUSUAL = 5
"""Texts with any rating but the commonest. With fewer, kappa's interval is far too narrow."""
_Z = float(stats.norm.ppf((1 + LEVEL) / 2))


class Estimate(NamedTuple):
    value: float = math.nan
    low: float = math.nan
    high: float = math.nan


def kappa(ratings: Floats, levels: int = 2) -> Estimate:
    """Of `ratings[text, rater, question]`, from 0 up to `levels`, with NaN where there is none.

    Cohen's for two raters, and Fleiss's for more. Every text needs two ratings.
    Levels are ordered, and a disagreement weighs by their distance.
    """
    chosen = (ratings[..., None] == np.arange(levels)).astype(np.float64)
    unusual = np.delete(chosen, chosen.sum(axis=(0, 1, 2)).argmax(), axis=3).any(axis=(1, 2, 3))
    if not unusual.any():
        return Estimate()  # chance alone would agree as well
    value, error = _kappa_and_error(chosen)
    value = round(value, 12) + 0.0  # never -0
    # No error, as when one side always says the same, is no certainty either.
    if unusual.sum() < FEWEST_UNUSUAL or (error < 1e-6 and value < 1):
        return Estimate(value)
    return Estimate(value, *np.clip([value - _Z * error, value + _Z * error], -1, 1).tolist())


def _kappa_and_error(chosen: Floats) -> tuple[float, float]:
    """`chosen[text, rater, question, level]` is 1 at each rating."""
    texts, coders, questions, levels = chosen.shape
    distance = np.abs(np.subtract.outer(np.arange(levels), np.arange(levels)))
    # Each text's share of the observed disagreement, and of each side's margin.
    if coders > 2:
        votes = chosen.sum(axis=1)
        raters = votes.sum(axis=2)
        pairs = np.einsum("tqi,ij,tqj->tq", votes, distance, votes) / (raters * (raters - 1))
        observed = pairs.mean(axis=1)
        one = other = (votes / raters[..., None]).mean(axis=1)
    else:
        tables = np.einsum("tqi,tqj->tij", chosen[:, 0], chosen[:, 1]) / questions
        if questions == 1:
            with np.errstate(all="ignore"):  # its test against zero divides by zero
                found = cohens_kappa(tables.sum(axis=0), wt="linear" if levels > 2 else None)
            return float(found.kappa), math.sqrt(max(found.var_kappa, 0))
        observed = (tables * distance).sum(axis=(1, 2))
        one, other = tables.sum(axis=2), tables.sum(axis=1)

    # statsmodels has no interval for Fleiss's kappa, nor for several questions on one text.
    # The jackknife gives one: row 0 is of all texts, and each further row leaves one out.
    observed, one, other = (
        np.concatenate([own.mean(axis=0)[None], (own.sum(axis=0) - own) / max(texts - 1, 1)])
        for own in (observed, one, other)
    )
    expected = np.einsum("ti,ij,tj->t", one, distance, other)
    values = 1 - observed / np.where(expected > 1e-12, expected, np.nan)
    return float(values[0]), math.sqrt((texts - 1) * values[1:].var())


def rank_correlation(one: Floats, other: Floats) -> Estimate:
    """Spearman's, with the interval of Bonett and Wright."""
    if len(one) < 2 or not np.ptp(one) or not np.ptp(other):
        return Estimate()
    value = round(float(stats.spearmanr(one, other).statistic), 12)
    if len(one) < 4:
        return Estimate(value)
    if abs(value) == 1:
        return Estimate(value, value, value)
    margin = _Z * math.sqrt((1 + value**2 / 2) / (len(one) - 3))
    return Estimate(value, *np.tanh(math.atanh(value) + np.array([-margin, margin])).tolist())
