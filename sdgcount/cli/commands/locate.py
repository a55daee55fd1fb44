"""`sdgcount locate`."""

import shlex

from sdgcount.cli.forms import Form
from sdgcount.cli.output import print_rows
from sdgcount.cli.session import SOME_FAILED, Session, log, plural
from sdgcount.execution.workers import Workers
from sdgcount.locating.rows import Located
from sdgcount.locating.stage import LocateSummary, locate
from sdgcount.study.options import LocateOptions

_DOUBTS_ON_SCREEN = 20


def main(session: Session, options: LocateOptions, form: Form) -> None:
    with Workers(options, session.progress) as workers:
        summary = locate(options, workers)
    say_located(session, summary)
    if form is not Form.TABLE:
        print_rows(summary.table(), form)
    elif summary.doubtful:
        _print_doubts(summary.doubtful)
    given = ["--pages", str(options.pages)] * (options.pages != LocateOptions.pages)
    given += ["--reports", str(options.reports)] * bool(options.reports)
    command = shlex.join(["sdgcount", "run", *given])
    session.done(f"`{command}`" if summary.added or summary.kept else "")


def say_located(session: Session, summary: LocateSummary) -> None:
    found = sum(row.section.start is not None for row in summary.added)
    kept = f", and kept its {plural(summary.kept, 'row')}" * bool(summary.kept)
    if summary.added:
        added = plural(len(summary.added), "row")
        log.info("Added %s, %d with a section, to %s%s", added, found, summary.pages, kept)
    elif not summary.failed:
        log.info("%s has a row for every PDF already", summary.pages)
    if summary.doubtful:
        log.warning("check %s in %s", plural(len(summary.doubtful), "doubtful row"), summary.pages)
    if summary.failed:
        log.warning("%s could not be read", plural(len(summary.failed), "file"))
        session.exit_code = SOME_FAILED


def _print_doubts(rows: list[Located]) -> None:
    # Those that are likeliest to be wrong come first.
    rows = sorted(rows, key=lambda row: ("low", "medium", "high").index(row.section.confidence))
    table = [["File", "Pages", "Confidence", "To check"]]
    for row in rows[:_DOUBTS_ON_SCREEN]:
        section = row.section
        span = f"{section.start}-{section.end}" if section.start else "none"
        table.append([row.file, span, section.confidence, "; ".join(row.doubts)])
    print_rows(table, Form.TABLE)
    if len(rows) > _DOUBTS_ON_SCREEN:
        more = len(rows) - _DOUBTS_ON_SCREEN
        log.info("and %d more: see the columns confidence, coverage and evidence", more)
