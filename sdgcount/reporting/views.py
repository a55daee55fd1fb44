"""Rankings and the panel. Every form of a report takes its figures from here."""

from typing import Any

import pandas as pd

from sdgcount.errors import UsageError
from sdgcount.goals import NAMES
from sdgcount.study.pages_file import Coverage
from sdgcount.study.selection import fold
from sdgcount.text.terms import Kind
from sdgcount.workspace import columns
from sdgcount.workspace.measures import density
from sdgcount.workspace.records import NO_TEXT, OK, OTHER_LANGUAGE
from sdgcount.workspace.results import KEY, Results

NO_GOAL = "No goal"
_UNUSABLE = (Coverage.CUT_SHORT.value, NO_TEXT, OTHER_LANGUAGE)


def table(results: Results, by: str, goal: int | None = None) -> pd.DataFrame:
    """The view `by` term, goal, company, year or a carried column."""
    views = {"term": by_term, "goal": by_goal, "company": by_company, "year": by_year}
    if view := views.get(fold(by)):
        return view(results, goal)
    for column in results.carried:
        if fold(column) == fold(by):
            return by_column(results, column, goal)
    raise UsageError(f"--by {by!r} is not one of: {', '.join([*views, *results.carried])}")


def by_term(results: Results, goal: int | None = None) -> pd.DataFrame:
    """Every term of the list, also those that no report uses."""
    terms = results.terms.loc[results.terms["kind"] == Kind.MENTION.value, ["term", "goal"]]
    frame = _with_totals(terms[terms["goal"] == goal] if goal else terms, results)
    return _ranked(frame, "mentions", ["term", "goal"])


def by_goal(results: Results, goal: int | None = None) -> pd.DataFrame:
    numbers: list[int | None] = [goal] if goal else list(NAMES)
    if not goal and results.counts["goal"].isna().any():
        numbers.append(None)
    names = [NAMES[number] if number else NO_GOAL for number in numbers]
    frame = _with_totals(pd.DataFrame({"goal": pd.array(numbers, "Int64")}), results)
    frame.insert(1, "name", names)
    if results.terms["goal"].isna().all():  # such a list says nothing about any goal
        frame.loc[frame["goal"].notna(), ["mentions", "companies", "per_10k"]] = pd.NA
    names = ["mentions_excl_tables", "passages", "addressed", "claimed"]
    sums = results.goals.groupby("goal")[names].sum(min_count=1)
    if results.goals["claimed"].isna().any():  # icons were not read, so any total is too low
        sums["claimed"] = pd.Series(dtype="Int64")
    sums = sums.rename(columns={"addressed": "reports_addressing", "claimed": "reports_claiming"})
    return _ranked(frame.join(sums, on="goal"), "mentions", ["goal"])


def by_company(results: Results, goal: int | None = None) -> pd.DataFrame:
    """Ranked by density. Reports without figures come last, and have no rank."""
    figures = [
        "mentions",
        "words",
        "per_10k",
        "mentions_excl_tables",
        "per_10k_excl_tables",
        "pages",
    ]
    names = [*KEY, *figures, "goals_addressed", "goals_claimed", "unread_pages", "status"]
    return _ranked(_companies(results, goal)[names], "per_10k", KEY)


def by_year(results: Results, goal: int | None = None) -> pd.DataFrame:
    """In order of time. A year without a report is a row of gaps."""
    frame = _pooled(results, "year", goal)
    known = frame["year"].dropna()
    years = list(range(known.min(), known.max() + 1)) if len(known) else []
    every_year = pd.array([*years, *[None] * (len(known) < len(frame))], "Int64")
    return pd.DataFrame({"year": every_year}).merge(frame, how="left")


def by_column(results: Results, column: str, goal: int | None = None) -> pd.DataFrame:
    frame = _pooled(results, column, goal)
    return _ranked(frame, "per_10k", [frame.columns[0]])


def panel(results: Results) -> pd.DataFrame:
    """One row for each company-year. Where zero would be untrue, the figures are empty."""
    companies = results.companies
    # A report has a row for each goal, in order, or none. `pivot` takes far more memory.
    rows, step = results.goals, len(NAMES)
    wide = pd.DataFrame(
        {
            f"{prefix}_{goal}": rows[name].array[goal - 1 :: step]
            for prefix, name in columns.PANEL_GOALS.items()
            for goal in NAMES
        },
        pd.MultiIndex.from_frame(rows[KEY].iloc[::step]),
    )
    frame = companies.merge(wide.reset_index(), on=KEY, how="left")[columns.panel(results.carried)]
    figures = frame.columns.difference([*KEY, "status", *results.carried])
    frame.loc[frame["status"].str.contains("|".join(_UNUSABLE)), figures] = pd.NA
    return frame


def flagged(results: Results) -> pd.DataFrame:
    """The reports whose status is a reason for care."""
    return results.companies.loc[results.companies["status"] != OK, [*KEY, "status"]]


def _companies(results: Results, goal: int | None) -> pd.DataFrame:
    """companies.csv, with the figures of one goal in place of the totals."""
    if not goal:
        return results.companies
    renamed = {"addressed": "goals_addressed", "claimed": "goals_claimed"}
    own = results.goals[results.goals["goal"] == goal].rename(columns=renamed)
    replaced = ["mentions", "mentions_excl_tables", *renamed.values()]
    frame = results.companies.drop(columns=replaced).merge(
        own[[*KEY, *replaced]], how="left", on=KEY
    )
    for suffix in ("", "_excl_tables"):
        frame[f"per_10k{suffix}"] = _densities(frame[f"mentions{suffix}"], frame[f"words{suffix}"])
    return frame


def _with_totals(keys: pd.DataFrame, results: Results) -> pd.DataFrame:
    """Add the mentions of each key, the companies that make them, and their density."""
    names = list(keys.columns)
    groups = results.counts.groupby(names, dropna=False)
    totals = groups.agg(mentions=("count", "sum"), companies=("company", "nunique"))
    frame = keys.merge(totals.reset_index(), how="left", on=names)
    counted = results.companies["words"].notna().any()
    for name in totals.columns:
        frame[name] = frame[name].astype("Int64").fillna(0 if counted else pd.NA)
    frame["per_10k"] = _densities(
        frame["mentions"], [results.companies["words"].sum()] * len(frame)
    )
    frame["flagged_reports"] = len(flagged(results))
    return frame


def _pooled(results: Results, column: str, goal: int | None) -> pd.DataFrame:
    """A group's density is that of all its text together."""
    companies = _companies(results, goal)
    keys = companies[column]
    sums = companies[["mentions", "words", "mentions_excl_tables", "words_excl_tables"]]
    sums = sums.groupby(keys, dropna=False).sum(min_count=1)
    figures = {
        "reports": companies["words"].groupby(keys, dropna=False).count().astype("Int64"),
        "mentions": sums["mentions"],
        "words": sums["words"],
        "per_10k": _densities(sums["mentions"], sums["words"]),
        "mentions_excl_tables": sums["mentions_excl_tables"],
        "per_10k_excl_tables": _densities(sums["mentions_excl_tables"], sums["words_excl_tables"]),
        "flagged_reports": (companies["status"] != OK)
        .groupby(keys, dropna=False)
        .sum()
        .astype("Int64"),
    }
    return (
        pd.DataFrame(figures)
        .rename_axis(f"input_{column}" if column in (*figures, "rank") else column)
        .reset_index()
    )


def _densities(mentions: "pd.Series[Any]", words: Any) -> "pd.Series[float]":
    pairs = zip(mentions.tolist(), list(words), strict=True)
    values = [None if pd.isna(m) or pd.isna(w) else density(int(m), int(w)) for m, w in pairs]
    return pd.Series(values, mentions.index, "float64")


def _ranked(frame: pd.DataFrame, by: str, ties: list[str]) -> pd.DataFrame:
    def order(column: "pd.Series[Any]") -> "pd.Series[Any]":
        return column.str.lower() if pd.api.types.is_string_dtype(column) else column

    frame = frame.sort_values([by, *ties], ascending=[False] + [True] * len(ties), key=order)
    frame = frame.reset_index(drop=True)
    frame.insert(0, "rank", pd.Series(frame.index + 1, dtype="Int64").mask(frame[by].isna()))
    return frame
