"""`sdgcount compare`."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from sdgcount.cli.estimates import spelled
from sdgcount.cli.forms import Form
from sdgcount.cli.output import console, print_frame, print_rows
from sdgcount.cli.session import Session, log, plural, printable
from sdgcount.study.options import CompareOptions
from sdgcount.validating.comparison import Comparison
from sdgcount.workspace.measures import BY_NAME
from sdgcount.workspace.results import frame_records, frame_rows

_MOVERS = 5
_OF_GOALS = {
    ("mentions", "spearman"): "Mentions,\nrank correlation",
    ("addressed", "agreement"): "Addressed,\nshare the same",
    ("addressed", "kappa"): "Addressed,\nkappa",
    ("depth", "kappa"): "Depth,\nkappa",
}


def main(session: Session, options: CompareOptions, form: Form) -> None:
    found = Comparison(options.first, options.second)
    if form is not Form.TABLE:
        frame = found.movers(options.movers) if options.movers else found.agreement()
        print_frame(frame[: options.top], form)
    else:
        console().print(printable(f"First: {options.first}. Second: {options.second}"))
        if not options.movers:
            _print_agreement(frame_records(found.agreement()))
        measure = options.movers or "per_10k"
        _print_movers(
            found.movers(measure)[: options.top or (None if options.movers else _MOVERS)], measure
        )
    log.info("Compared %s", plural(len(found.reports[0]), "report"))
    session.done()


def _print_agreement(rows: list[dict[str, Any]]) -> None:
    of_reports = [
        [BY_NAME[row["measure"]].label, spelled(row), row["first"], row["second"], row["n"]]
        for row in rows
        if not row["goal"]
    ]
    header = ["Measure", "Rank correlation", "First mean", "Second mean", "Reports"]
    _print_titled("The reports' measures", [header, *of_reports])
    cells = {(row["measure"], row["statistic"], row["goal"]): spelled(row) for row in rows}
    columns = [column for column in _OF_GOALS if (*column, "1") in cells]
    goals = dict.fromkeys(sorted((row["goal"] for row in rows if row["goal"]), key="all".__ne__))
    of_goals = [[goal, *(cells.get((*column, goal)) for column in columns)] for goal in goals]
    if columns:
        _print_titled("The goals", [["Goal", *(_OF_GOALS[c] for c in columns)], *of_goals])


def _print_movers(movers: pd.DataFrame, measure: str) -> None:
    ranks = [f"{a:g} to {b:g}" for a, b in movers[["first_rank", "second_rank"]].to_numpy()]
    shown = movers.assign(rank=ranks)[
        ["company", "year", "first", "second", "rank", "goals_gained", "goals_lost"]
    ]
    header, *rows = frame_rows(shown.replace("", None).dropna(axis=1, how="all"))
    title = f"The reports that move most in {BY_NAME[measure].label.lower()}"
    as_text = [
        [str(c) if n == "year" and c else c for n, c in zip(header, r, strict=True)] for r in rows
    ]
    _print_titled(title, [[name.capitalize().replace("_", "\n") for name in header], *as_text])


def _print_titled(title: str, rows: Sequence[Sequence[Any]]) -> None:
    console().print(f"\n{title}", style="bold")
    print_rows(rows, Form.TABLE)
