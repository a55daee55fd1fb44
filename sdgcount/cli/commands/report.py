"""`sdgcount report`."""

import pandas as pd

from sdgcount.cli.output import console, print_rows
from sdgcount.cli.session import Form, Session, log, plural
from sdgcount.cli.terminal import print_ranking
from sdgcount.goals import NAMES
from sdgcount.reporting.stage import ReportSummary, report
from sdgcount.reporting.views import flagged
from sdgcount.study.options import ReportOptions
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.results import frame_records, frame_rows

_ROWS_ON_SCREEN = {"term": 10, "target": 20, "company": 50}


def main(session: Session, options: ReportOptions, form: Form) -> None:
    workspace = Workspace(options.out)
    print_report(report(options, workspace), options, form)
    session.done(workspace.command("show TERM"))


def print_report(summary: ReportSummary, options: ReportOptions, form: Form) -> None:
    goal, top = options.goal, options.top
    view, results = summary.view, summary.results
    if form is Form.TABLE:
        subjects = _subjects(view)
        subject = " and ".join(subjects)
        if subject in ("term", "target"):
            view = view[view.filter(["mentions", "references"]).fillna(0).any(axis=1)]
        shown = view[: top or _ROWS_ON_SCREEN.get(subject)]
        title = (
            f"SDG mentions by {subject}{f', goal {goal} ({NAMES[goal]})' if goal else ''}"
            f"{f', top {len(shown)} of {len(view):,}' if len(shown) < len(view) else ''}: "
            f"{plural(int(results.companies['words'].count()), 'report')}"
            f"{f' ({results.selection})' * results.is_narrowed}, "
            f"{results.record['terms']['name']} list"
        )
        rows, doubts = frame_records(shown), frame_records(flagged(results))
        print_ranking(console(), title, rows, subjects, doubts)
    else:
        print_rows(frame_rows(view[:top]), form)
    if summary.written:
        log.info("Wrote %s", ", ".join(map(str, summary.written)))


def _subjects(view: pd.DataFrame) -> list[str]:
    """The columns that say what each row is."""
    names = list(view.columns.drop("rank", errors="ignore"))
    return names[: names.index("reports")] if "mean_per_10k" in names else names[:1]
