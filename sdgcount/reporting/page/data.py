"""What the page's scripts are given: the count files' own rows, which they only add up."""

from typing import Any

import pandas as pd

from sdgcount.goals import COLOURS, NAMES
from sdgcount.reporting import views
from sdgcount.reporting.method import method_paragraph, sample_flow
from sdgcount.reporting.page.sentences import Pack, sentences
from sdgcount.text.terms import Kind
from sdgcount.workspace import columns
from sdgcount.workspace.results import KEY, Results, frame_records

_REPORT_COLUMNS = columns.companies()
_GOAL_COLUMNS = list(columns.GOALS[len(KEY) :])


def page_data(results: Results, pack: Pack = lambda part: part) -> dict[str, Any]:
    """A report is known by its place in `reports`, and a term by its row in the term list."""
    companies = results.companies
    places = companies[KEY].assign(report=range(len(companies)))
    terms = results.terms.loc[results.terms["kind"] == Kind.MENTION.value, ["term", "goal"]]
    terms = terms.reset_index(names="id")
    counts = results.counts.merge(terms, on=["term", "goal"]).merge(places, on=KEY)
    owners = results.goals[KEY].iloc[:: len(NAMES)].merge(places, how="left", on=KEY)[["report"]]
    owners = owners.loc[owners.index.repeat(len(NAMES))]  # a report has a row for each goal
    return {
        "list": results.record["terms"]["name"],
        "weighted": results.record["terms"]["weighted"],
        "goals": [{"goal": goal, "name": NAMES[goal], "colour": COLOURS[goal]} for goal in NAMES],
        "noGoal": views.NO_GOAL,
        "terms": frame_records(terms[terms["id"].isin(counts["id"])]),
        "reports": pack(frame_records(companies[_REPORT_COLUMNS])),
        "carried": [[name, companies[name].tolist()] for name in results.carried],
        "counts": _columns(counts[["report", "id", "count"]], pack),
        "goalRows": _columns(owners, pack) | _columns(results.goals[_GOAL_COLUMNS], pack),
        "evidence": sentences(results, pack),
        "flow": sample_flow(results),
        "method": method_paragraph(results),
    }


def _columns(frame: pd.DataFrame, pack: Pack) -> dict[str, Any]:
    """A list for each column is a fraction of the size of a record for each row."""
    plain = ((name, frame[name].astype(object)) for name in frame.columns)
    return {name: pack(column.where(column.notna(), None).tolist()) for name, column in plain}
