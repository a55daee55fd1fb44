"""`sdgcount compare`."""

from typing import Any

from sdgcount.cli.output import console, print_rows
from sdgcount.cli.session import Form, Session, log, plural, printable
from sdgcount.cli.terminal import estimate_cell
from sdgcount.goals import NAMES
from sdgcount.study.options import CompareOptions
from sdgcount.validating.comparison import Comparison
from sdgcount.workspace.measures import BY_NAME
from sdgcount.workspace.results import frame_records, frame_rows

_MOVERS = 5
_LEADING = ("per_10k", "goals_addressed", "depth_score")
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
        print_rows(frame_rows(frame[: options.top]), form)
    else:
        console().print(printable(f"First: {options.first}. Second: {options.second}"))
        if not options.movers:
            _print_measures(rows := frame_records(found.agreement()))
            _print_goals(rows)
        _print_movers(found, options)
    log.info("Compared %s", plural(len(found.reports[0]), "report"))
    session.done()


def _print_measures(rows: list[dict[str, Any]]) -> None:
    same, others = [], []
    for row in (row for row in rows if not row["goal"]):
        label = BY_NAME[row["measure"]].label
        if row["value"] in (1, None) and row["first"] == row["second"]:
            same.append(label)
        else:
            others.append([label, estimate_cell(row), row["first"], row["second"], row["n"]])
    if others:
        header = ["Measure", "Rank correlation", "First mean", "Second mean", "Reports"]
        _print_titled("The reports' measures", [header, *others])
    if same:
        console().print(f"\nThe same ranks and mean in both: {', '.join(same)}")


def _print_goals(rows: list[dict[str, Any]]) -> None:
    cells = {(row["measure"], row["statistic"], row["goal"]): estimate_cell(row) for row in rows}
    columns = [column for column in _OF_GOALS if (*column, "1") in cells]
    body = ([goal, *(cells.get((*c, goal)) for c in columns)] for goal in ("all", *map(str, NAMES)))
    if known := [row for row in body if any(row[1:])]:
        _print_titled("The goals", [["Goal", *(_OF_GOALS[c] for c in columns)], *known])


def _print_movers(found: Comparison, options: CompareOptions) -> None:
    measure = options.movers or next(filter(found.differs, [*_LEADING, *found.measures]), None)
    if not measure or (movers := found.movers(measure)).empty:
        console().print("\nNo report moves.")
        return
    movers = movers[: options.top or (None if options.movers else _MOVERS)]
    ranks = [f"{a:g} to {b:g}" for a, b in movers[["first_rank", "second_rank"]].to_numpy()]
    columns = ["company", "year", "first", "second", "rank", "goals_gained", "goals_lost"]
    shown = movers.assign(rank=ranks)[columns].replace("", None)
    header, *rows = frame_rows(shown.dropna(axis=1, how="all"))
    title = f"The reports that move most in {BY_NAME[measure].label.lower()}"
    _print_titled(title, [[name.capitalize().replace("_", "\n") for name in header], *rows])


def _print_titled(title: str, rows: list[Any]) -> None:
    console().print(f"\n{title}", style="bold")
    print_rows(rows, Form.TABLE)
