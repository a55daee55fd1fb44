"""Reports grouped by year or by carried columns, as for a trend."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from sdgcount.workspace.extracted import OK
from sdgcount.workspace.measures import BY_NAME, OF_REPORTS, density
from sdgcount.workspace.results import Results

_SUMMED = ("mentions", "words", "mentions_excl_tables", "words_excl_tables")
_AVERAGED = [m.name for m in OF_REPORTS if m.in_panel and m.name not in _SUMMED]
_CONFIDENCE = 0.95
_NO_SPREAD = 1e-12


def grouped(
    results: Results, reports: pd.DataFrame, by: Sequence[str], *, of_one_goal: bool
) -> pd.DataFrame:
    """Of the usable reports: the density of all their text together, and each measure's mean.

    A group that has none is a row of gaps.
    """
    keys = [reports[column] for column in by]
    usable, has_icons = results.usable, results.companies["goals_claimed"].notna()

    def groups(values: Any) -> Any:
        return values.groupby(keys, dropna=False)

    averaged = [name for name in (*_AVERAGED, "depth") if name in reports]
    figures = reports[[*_SUMMED, *averaged]].where(usable, axis=0)
    sums = groups(figures[list(_SUMMED)]).sum(min_count=1)
    columns = {
        "reports": groups(usable).sum().astype("Int64"),
        "mentions": sums["mentions"],
        "words": sums["words"],
        "per_10k": densities(sums["mentions"], sums["words"]),
        "mentions_excl_tables": sums["mentions_excl_tables"],
        "per_10k_excl_tables": densities(sums["mentions_excl_tables"], sums["words_excl_tables"]),
        "flagged_reports": groups(reports["status"] != OK).sum().astype("Int64"),
        "companies": groups(reports["company"].where(usable)).nunique().astype("Int64"),
    }
    for name in averaged:
        measure, values = BY_NAME[name], figures[name].astype("float64")
        values = values.where(has_icons) if measure.needs_icons else values
        mean, margin = _mean_and_margin(values, keys, reports["company"])
        highest = 1 if of_one_goal and name.startswith("goals_") else measure.highest
        decimals = measure.decimals or 2
        columns[f"mean_{name}"] = mean.round(decimals)
        columns[f"{name}_low"] = (mean - margin).clip(lower=0).round(decimals)
        columns[f"{name}_high"] = (mean + margin).clip(upper=highest).round(decimals)
    names = [f"input_{column}" if column in (*columns, "rank") else column for column in by]
    return pd.DataFrame(columns).rename_axis(names).reset_index()


def _mean_and_margin(
    values: "pd.Series[float]", keys: list["pd.Series[Any]"], companies: "pd.Series[str]"
) -> tuple["pd.Series[float]", "pd.Series[float]"]:
    """Errors are clustered by company, as its years are alike. With one each, this is Student's."""
    from scipy.special import stdtrit  # slow to import, and rankings need none

    groups = values.groupby(keys, dropna=False)
    residuals = values - groups.transform("mean")
    clusters = residuals.groupby([*keys, companies], dropna=False).transform("sum")
    squares = (residuals * clusters).groupby(keys, dropna=False).sum()
    number = companies.where(values.notna()).groupby(keys, dropna=False).nunique()
    number = number.where(number > 1)
    squares = squares.where(squares > _NO_SPREAD)  # that all are alike is no proof of certainty
    error = np.sqrt(squares * number / (number - 1)) / groups.count()
    return groups.mean(), error * stdtrit(number - 1, (1 + _CONFIDENCE) / 2)


def densities(mentions: "pd.Series[Any]", words: Any) -> "pd.Series[float]":
    pairs = zip(mentions.tolist(), list(words), strict=True)
    values = [None if pd.isna(m) or pd.isna(w) else density(int(m), int(w)) for m, w in pairs]
    return pd.Series(values, mentions.index, "float64")
