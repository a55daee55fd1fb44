"""Rankings and the panel. Every form of a report takes its figures from here."""

from typing import Any

import pandas as pd

from sdgcount.errors import UsageError
from sdgcount.goals import NAMES
from sdgcount.reporting.groups import densities, grouped
from sdgcount.reporting.targets import every_target, target_references, target_terms
from sdgcount.study.pages_file import Coverage
from sdgcount.study.selection import fold
from sdgcount.text.terms import Kind
from sdgcount.workspace import columns
from sdgcount.workspace.extracted import OK
from sdgcount.workspace.filtering import column_named
from sdgcount.workspace.results import KEY, Results

NO_GOAL = "No goal"
_VERDICTS = {"addressed": "addressing", "claimed": "claiming", "unsupported": "unsupported"}
_OF_ONE_GOAL = "mentions", "mentions_excl_tables", *_VERDICTS, "depth"
"""With `--goal`, the columns of goals.csv that take the place of a report's totals."""


def table(results: Results, by: str, goal: int | None = None) -> pd.DataFrame:
    """The view `by` term, goal, target or company, or grouped by year and carried columns."""
    views = {"term": by_term, "goal": by_goal, "target": by_target, "company": by_company}
    groups = ["year", *results.carried]
    # `--by target` has always meant a carried column of that name, where there is one.
    if (view := views.get(fold(by))) and not (view is by_target and column_named(by, groups)):
        return view(results, goal)
    parts = [by] if column_named(by, groups) else by.split(",")
    named = [column_named(part, ["company", *groups]) for part in parts]
    if None in named:
        raise UsageError(
            f"--by {by!r} is not one of {', '.join(views)}, or one or more of: {', '.join(groups)}"
        )
    return by_group(results, list(dict.fromkeys(filter(None, named))), goal)


def by_term(results: Results, goal: int | None = None) -> pd.DataFrame:
    """Every term of the list, also those that no report uses."""
    terms = results.terms.loc[results.terms["kind"] == Kind.MENTION.value, ["term", "goal"]]
    frame = _with_totals(terms[terms["goal"] == goal] if goal else terms, results.counts, results)
    return _ranked(frame, "mentions", ["term", "goal"])


def by_goal(results: Results, goal: int | None = None) -> pd.DataFrame:
    numbers: list[int | None] = [goal] if goal else list(NAMES)
    if not goal and results.counts["goal"].isna().any():
        numbers.append(None)
    keys = pd.DataFrame({"goal": pd.array(numbers, "Int64")})
    frame = _with_totals(keys, results.counts, results)
    frame.insert(1, "name", [NAMES[number] if number else NO_GOAL for number in numbers])
    if results.terms["goal"].isna().all():  # such a list says nothing about any goal
        frame.loc[frame["goal"].notna(), ["mentions", "companies", "per_10k"]] = pd.NA
    rows = results.goals.groupby("goal")
    sums = rows[["mentions_excl_tables", "passages"]].sum(min_count=1)
    for name, verb in _VERDICTS.items():  # where icons were not read, any total is too low
        is_known = rows[name].count() == rows.size()
        sums[f"reports_{verb}"] = rows[name].sum().where(is_known)
    usable = results.goals.merge(results.companies.loc[results.usable, KEY])
    sums["mean_depth"] = usable["depth"].astype("float64").groupby(usable["goal"]).mean().round(2)
    return _ranked(frame.join(sums, on="goal"), "mentions", ["goal"])


def by_target(results: Results, goal: int | None = None) -> pd.DataFrame:
    """Mentions are unknown for a target that no term of the list stands for."""
    keys, terms = every_target(), target_terms(results)
    keys = keys[keys["goal"] == goal] if goal else keys
    frame = _with_totals(keys, results.counts.merge(terms), results)
    pairs = pd.MultiIndex.from_frame(frame[["target", "goal"]])
    is_listed = pairs.isin(pd.MultiIndex.from_frame(terms[["target", "goal"]]))
    frame.loc[~is_listed, ["mentions", "companies", "per_10k"]] = pd.NA
    references = target_references(results)
    frame["references"] = pd.array([references[pair] for pair in pairs], "Int64")
    return _ranked(frame, "mentions", ["goal"])


def by_company(results: Results, goal: int | None = None) -> pd.DataFrame:
    """Ranked by density. Reports without figures come last, and have no rank."""
    first = (
        *KEY, "mentions", "words", "per_10k", "mentions_excl_tables", "per_10k_excl_tables",
        "pages", "goals_addressed", "goals_claimed", "unread_pages", "status",
    )  # fmt: skip
    reports = _companies(results, goal)
    later = [name for name in (*columns.panel(), "depth") if name in reports]
    rows = results.goals[results.goals["unsupported"].fillna(0) == 1]
    rows = rows[rows["goal"] == goal] if goal else rows
    goals = rows.astype({"goal": "str"}).groupby(KEY, dropna=False)["goal"].agg(" ".join)
    frame = reports[list(dict.fromkeys([*first, *later]))].join(goals.rename("unsupported"), on=KEY)
    frame.loc[frame["goals_unsupported"].fillna(1) == 0, "unsupported"] = "none"
    is_partial = frame["goals_unsupported"].isna() & frame["unsupported"].notna()  # icons unread
    frame["unsupported"] = frame["unsupported"].mask(is_partial, frame["unsupported"] + " or more")
    return _ranked(frame, "per_10k", KEY)


def by_group(results: Results, by: list[str], goal: int | None = None) -> pd.DataFrame:
    """Ranked by density or, with years, in order of time, where a missing year is a row of gaps."""
    frame = grouped(results, _companies(results, goal), by, of_one_goal=bool(goal))
    keys = list(frame.columns[: len(by)])
    if "year" not in by:
        return _ranked(frame, "per_10k", keys)
    known = frame["year"].dropna()
    years = list(range(known.min(), known.max() + 1)) if len(known) else []
    every = pd.DataFrame({"year": pd.array(years, "Int64")})
    if others := [key for key in keys if key != "year"]:
        every = frame[others].drop_duplicates().merge(every, how="cross")
    every = pd.concat([every[keys], frame[keys]]).drop_duplicates()
    return every.sort_values(keys, key=_order).merge(frame, how="left")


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
    frame.loc[~results.usable.to_numpy(), figures] = pd.NA
    return frame[frame["status"] != Coverage.NOT_A_REPORT.value].reset_index(drop=True)


def flagged(results: Results) -> pd.DataFrame:
    """The reports whose status is a reason for care."""
    return results.companies.loc[results.companies["status"] != OK, [*KEY, "status"]]


def _companies(results: Results, goal: int | None) -> pd.DataFrame:
    """companies.csv, with the figures of one goal in place of the totals."""
    if not goal:
        return results.companies
    own = results.goals.loc[results.goals["goal"] == goal, [*KEY, *_OF_ONE_GOAL]]
    of_any_goal = *KEY, "status", "pages", "unread_pages", "words", "words_excl_tables"
    frame = results.companies[[*of_any_goal, *results.carried]]
    totals = {name: f"goals_{name}" for name in _VERDICTS}
    frame = frame.join(own.set_index(KEY).rename(columns=totals), on=KEY)
    for suffix in ("", "_excl_tables"):
        frame[f"per_10k{suffix}"] = densities(frame[f"mentions{suffix}"], frame[f"words{suffix}"])
    return frame


def _with_totals(keys: pd.DataFrame, counts: pd.DataFrame, results: Results) -> pd.DataFrame:
    """Add the mentions of each key, the companies that make them, and their density."""
    names = list(keys.columns)
    groups = counts.groupby(names, dropna=False)
    totals = groups.agg(mentions=("count", "sum"), companies=("company", "nunique"))
    frame = keys.merge(totals.reset_index(), how="left", on=names)
    counted = results.companies["words"].notna().any()
    for name in totals.columns:
        frame[name] = frame[name].astype("Int64").fillna(0 if counted else pd.NA)
    frame["per_10k"] = densities(frame["mentions"], [results.companies["words"].sum()] * len(frame))
    frame["flagged_reports"] = len(flagged(results))
    return frame


def _ranked(frame: pd.DataFrame, by: str, ties: list[str]) -> pd.DataFrame:
    frame = frame.sort_values([by, *ties], ascending=[False] + [True] * len(ties), key=_order)
    frame = frame.reset_index(drop=True)
    frame.insert(0, "rank", pd.Series(frame.index + 1, dtype="Int64").mask(frame[by].isna()))
    return frame


def _order(column: "pd.Series[Any]") -> "pd.Series[Any]":
    return column.str.lower() if pd.api.types.is_string_dtype(column) else column
