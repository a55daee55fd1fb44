"""`sdgcount count`."""

from sdgcount.cli.output import print_reports
from sdgcount.cli.session import Form, Session, log, plural
from sdgcount.counting.stage import CountSummary, count
from sdgcount.execution.workers import Workers
from sdgcount.study.options import CountOptions
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.layout import COMPANIES


def main(session: Session, options: CountOptions, form: Form | None) -> None:
    workspace = Workspace(options.out)
    with Workers(options, session.progress) as workers:
        summary = count(options, workspace, workers)
    say_counted(summary, workspace)
    if summary.failed:
        log.warning("No figures for %s that failed in extract", plural(summary.failed, "report"))
    print_reports(workspace, COMPANIES, form)
    session.done(workspace.command("report"))


def say_counted(summary: CountSummary, workspace: Workspace) -> None:
    log.info(
        "Counted %s of the %s list in %s%s: %s, companies.csv, goals.csv, words.csv",
        plural(summary.mentions, "mention"),
        summary.terms,
        plural(summary.words, "word"),
        " (unchanged)" * summary.unchanged,
        workspace / "counts.csv",
    )
