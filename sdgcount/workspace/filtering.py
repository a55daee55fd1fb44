"""Which reports `--where` and `--balanced` keep."""

import logging
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import Any

import pandas as pd

from sdgcount.errors import UsageError
from sdgcount.study.pages_file import Coverage, read_year
from sdgcount.study.selection import fold
from sdgcount.workspace.extracted import NO_TEXT, OTHER_LANGUAGE

log = logging.getLogger(__name__)

_UNUSABLE = (Coverage.CUT_SHORT.value, NO_TEXT, OTHER_LANGUAGE)
_VALUES_LISTED = 12


def are_usable(reports: pd.DataFrame) -> "pd.Series[bool]":
    """Whether each has figures in the panel."""
    return reports["mentions"].notna() & ~reports["status"].str.contains("|".join(_UNUSABLE))


def column_named(typed: str, columns: Sequence[str]) -> str | None:
    return next((column for column in columns if fold(column) == fold(typed)), None)


def where(reports: pd.DataFrame, conditions: Sequence[str], carried: Sequence[str]) -> pd.DataFrame:
    """Conditions on one column are alternatives, and all columns must fit."""
    columns = ["company", "year", "status", *carried]
    fits: dict[str, list[pd.Series[bool]]] = defaultdict(list)
    for condition in conditions:
        typed, equals, value = condition.partition("=")
        if not equals or not (column := column_named(typed, columns)):
            raise UsageError(
                f"--where {condition!r} is not COLUMN=VALUE for one of: {', '.join(columns)}"
            )
        cells = reports[column]
        fits[column].append(
            fit := _in_years(cells, value) if column == "year" else cells.map(fold) == fold(value)
        )
        if not fit.any():
            known = sorted(set(map(str, cells.dropna())) - {""})
            has = _listed(known) or "no values"
            raise UsageError(f"--where {condition!r} fits no report. {column} has: {has}")
    kept = reports
    for own in fits.values():
        kept = kept[pd.concat(own, axis=1).any(axis=1)[kept.index]]
    if kept.empty:
        raise UsageError("no report fits every --where: leave one out")
    return kept


def _in_years(years: "pd.Series[int]", value: str) -> "pd.Series[bool]":
    """`2021`, or `2018-2021` for all four."""
    span = re.fullmatch(r"\s*(\d{4})\s*(?:-|–|\.\.)\s*(\d{4})\s*", value)
    first, last = map(int, span.groups()) if span else [read_year(value.strip()) or 0] * 2
    return years.fillna(-1).between(first, last).astype(bool)


def balanced(reports: pd.DataFrame) -> pd.DataFrame:
    """The reports of companies that have figures in every year in which any company has."""
    usable = reports[are_usable(reports) & reports["year"].notna()]
    years = usable["year"]
    kept = usable[years.groupby(usable["company"]).transform("size") == years.nunique()]
    if usable.empty:
        raise UsageError("--balanced needs reports with years and figures, and these have none")
    if kept.empty:
        raise UsageError(
            f"no company has figures in every year from {years.min()} to {years.max()}: "
            f"choose fewer years. --where year={_fullest_span(usable)} keeps the most reports"
        )
    if lost := sorted(set(reports["company"]) - set(kept["company"])):
        log.info("--balanced leaves out: %s", _listed(lost))
    return kept


def _fullest_span(usable: pd.DataFrame) -> str:
    """Of two years or more, if any company has such."""
    has = pd.crosstab(usable["company"], usable["year"]).astype(bool)

    def worth(span: tuple[Any, Any]) -> tuple[bool, int]:
        within = has.loc[:, span[0] : span[1]]
        reports = int(within.all(axis=1).sum()) * within.shape[1]
        return bool(reports) and span[0] < span[1], reports

    return "{}-{}".format(*max(combinations_with_replacement(has.columns.tolist(), 2), key=worth))


def _listed(values: list[str]) -> str:
    more = len(values) - _VALUES_LISTED
    return ", ".join(values[:_VALUES_LISTED]) + f" and {more:,} more" * (more > 0)
