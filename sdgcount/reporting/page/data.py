"""What the page's scripts are given: the count files' own rows, which they only add up."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import pandas as pd

from sdgcount.goals import COLOURS, NAMES
from sdgcount.reporting import views
from sdgcount.reporting.method import method_paragraph, sample_flow
from sdgcount.reporting.page.quotes import Pack, quotes
from sdgcount.text.terms import FORM_SEPARATOR, Kind
from sdgcount.workspace import columns
from sdgcount.workspace.extracted import Extracted
from sdgcount.workspace.measures import OF_GOALS, OF_REPORTS, Measure
from sdgcount.workspace.results import KEY, Results, frame_records


def page_data(results: Results, pack: Pack = lambda part: part) -> dict[str, Any]:
    """A report is known by its place in `reports`, and a term by its row in the term list."""
    companies, validation = results.companies, results.validation
    places = companies[KEY].assign(report=range(len(companies)))
    terms = results.terms[["term", "goal", "forms"]].reset_index(names="id")
    terms["forms"] = [list(filter(None, cell.split(FORM_SEPARATOR))) for cell in terms["forms"]]
    counted, cues = (terms[results.terms["kind"] == k.value] for k in (Kind.MENTION, Kind.CUE))
    counts = results.counts.merge(counted[["id", "term", "goal"]]).merge(places, on=KEY)
    owners = results.goals[KEY].iloc[:: len(NAMES)].merge(places, how="left", on=KEY)[["report"]]
    owners = owners.loc[owners.index.repeat(len(NAMES))]  # a report has a row for each goal
    figures = results.goals[list(columns.GOALS[len(KEY) :])]
    return {
        "list": results.record["terms"]["name"],
        "weighted": results.record["terms"]["weighted"],
        "selection": results.selection,
        "measures": {"report": _described(OF_REPORTS), "goal": _described(OF_GOALS)},
        "goals": [{"goal": goal, "name": NAMES[goal], "colour": COLOURS[goal]} for goal in NAMES],
        "noGoal": views.NO_GOAL,
        "terms": pack(frame_records(counted)),
        "cues": sorted({*cues["term"], *(form for forms in cues["forms"] for form in forms)}),
        "reports": _columns(companies[columns.companies()].assign(usable=results.usable), pack),
        "carried": [[name, companies[name].tolist()] for name in results.carried],
        "counts": _columns(counts[["report", "id", "count"]], pack),
        "goalRows": _columns(owners, pack) | _columns(figures, pack),
        "evidence": quotes(results, pack),
        "sources": [pack(_sources(report)) for _, report in results.reports()],
        "unnamed": _unnamed(results),
        "flow": sample_flow(results),
        "method": method_paragraph(results),
        "validation": [] if validation is None else frame_records(validation),
    }


def _described(measures: Sequence[Measure]) -> list[dict[str, Any]]:
    return [{k: v for k, v in m._asdict().items() if k != "formula"} for m in measures]


def _columns(frame: pd.DataFrame, pack: Pack) -> dict[str, Any]:
    """A list for each column is a fraction of the size of a record for each row."""
    plain = ((name, frame[name].astype(object)) for name in frame.columns)
    return {name: pack(column.where(column.notna(), None).tolist()) for name, column in plain}


def _sources(report: Extracted) -> dict[str, Any]:
    """What is unread is a file, a reason, and its pages."""
    pages = defaultdict(list)
    for file, page, note in report.pages() if report.unread_pages else ():
        if note.lacks:
            pages[file, note.lacks + ", without OCR" * ("ocr" not in note.method)].append(page)
    return {"files": list(report.files), "unread": [(*key, own) for key, own in pages.items()]}


def _unnamed(results: Results) -> dict[str, Any]:
    """Their names may be other companies', and format 1 did not keep them."""
    sample = results.extract_record["sample"]
    files = [] if results.is_narrowed else sample.get("unnamed_files", [])
    return {"number": sample["unnamed"], "files": files}
