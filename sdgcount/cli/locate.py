"""locate: a folder of PDFs to a pages file."""

import shlex
from typing import TYPE_CHECKING

from sdgcount import defaults
from sdgcount.cli import options as o
from sdgcount.cli.output import print_rows
from sdgcount.cli.session import SOME_FAILED, Session, log, plural
from sdgcount.limits import PAGE_SECONDS

if TYPE_CHECKING:
    from sdgcount.locating.rows import Located
    from sdgcount.locating.stage import LocateSummary

_DOUBTS_ON_SCREEN = 20


def locate(
    session: Session,
    reports: o.Reports = None,
    pages: o.Pages = defaults.PAGES,
    only: o.Only = None,
    page_seconds: o.PageSeconds = PAGE_SECONDS,
    form: o.Format = o.Form.TABLE,
    workers: o.Workers = None,
    scheduler: o.Scheduler = None,
    dashboard: o.Dashboard = None,
) -> None:
    """Find each report's sustainability section, and write the pages file.

    Rows that the file already has are never changed. The table lists the new rows to check;
    csv and json list every new row.

    \b
    Example: sdgcount locate --reports reports --pages pages.csv
    """
    from sdgcount.locating import stage
    from sdgcount.pipeline import input_paths

    with session.workers(workers, scheduler, dashboard) as pool:
        summary = stage.locate(*input_paths(pages, reports), pool, only or (), page_seconds)
    say_located(session, summary)
    if form is not o.Form.TABLE:
        print_rows(summary.table(), form)
    elif summary.doubtful:
        _print_doubts(summary.doubtful)
    given = ["--pages", pages] * (pages != defaults.PAGES) + ["--reports", reports or ""] * bool(
        reports
    )
    command = shlex.join(["sdgcount", "run", *given])
    session.done(f"`{command}`" if summary.added or summary.kept else "")


def say_located(session: Session, summary: "LocateSummary") -> None:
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


def _print_doubts(rows: list["Located"]) -> None:
    # Those that are likeliest to be wrong come first.
    rows = sorted(rows, key=lambda row: ("low", "medium", "high").index(row.section.confidence))
    table = [["File", "Pages", "Confidence", "To check"]]
    for row in rows[:_DOUBTS_ON_SCREEN]:
        section = row.section
        span = f"{section.start}-{section.end}" if section.start else "none"
        table.append([row.file, span, section.confidence, "; ".join(row.doubts)])
    print_rows(table, o.Form.TABLE)
    if len(rows) > _DOUBTS_ON_SCREEN:
        more = len(rows) - _DOUBTS_ON_SCREEN
        log.info("and %d more: see the columns confidence, coverage and evidence", more)
