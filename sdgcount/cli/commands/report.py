"""`sdgcount report`."""

from sdgcount.cli.forms import Form
from sdgcount.cli.output import console, print_frame
from sdgcount.cli.session import Session, log, plural
from sdgcount.cli.terminal import print_ranking
from sdgcount.goals import NAMES
from sdgcount.reporting.stage import ReportSummary, report
from sdgcount.reporting.views import flagged
from sdgcount.study.options import ReportOptions
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.results import frame_records

_ROWS_ON_SCREEN = {"term": 10, "company": 50}


def main(session: Session, options: ReportOptions, form: Form) -> None:
    workspace = Workspace(options.out)
    print_report(report(options, workspace), options, form)
    session.done(workspace.command("show TERM"))


def print_report(summary: ReportSummary, options: ReportOptions, form: Form) -> None:
    goal, top = options.goal, options.top
    view, results = summary.view, summary.results
    if form is Form.TABLE:
        subject = view.columns.drop("rank", errors="ignore")[0]
        view = view[view["mentions"].fillna(0) > 0] if subject == "term" else view
        shown = view[: top or _ROWS_ON_SCREEN.get(subject)]
        title = (
            f"SDG mentions by {subject}{f', goal {goal} ({NAMES[goal]})' if goal else ''}"
            f"{f', top {len(shown)} of {len(view):,}' if len(shown) < len(view) else ''}: "
            f"{plural(int(results.companies['words'].count()), 'report')}, "
            f"{results.record['terms']['name']} list"
        )
        print_ranking(console(), title, frame_records(shown), frame_records(flagged(results)))
    else:
        print_frame(view[:top], form)
    if summary.written:
        log.info("Wrote %s", ", ".join(map(str, summary.written)))
