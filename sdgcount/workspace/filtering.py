"""Which reports `--where` and `--balanced` keep."""

import re
from collections import defaultdict
from collections.abc import Sequence

import pandas as pd

from sdgcount.errors import UsageError
from sdgcount.study.pages_file import Coverage, read_year
from sdgcount.study.selection import fold
from sdgcount.workspace.records import NO_TEXT, OTHER_LANGUAGE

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
            listed = ", ".join(known[:_VALUES_LISTED]) + " …" * (len(known) > _VALUES_LISTED)
            raise UsageError(f"--where {condition!r} fits no report. {column} has: {listed}")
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
            "choose fewer years, with --where year=FIRST-LAST"
        )
    return kept
