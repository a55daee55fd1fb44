"""extract, count, report, and run, which does all three."""

from typing import TYPE_CHECKING

from sdgcount import defaults
from sdgcount.cli import options as o
from sdgcount.cli.locate import say_located
from sdgcount.cli.output import console, print_frame
from sdgcount.cli.session import SOME_FAILED, Session, log, plural
from sdgcount.extraction.options import Engine, ExtractOptions, Numbering
from sdgcount.limits import PAGE_SECONDS
from sdgcount.reporting.options import ViewOptions, check_top

if TYPE_CHECKING:
    from sdgcount.counting.stage import CountSummary
    from sdgcount.extraction.stage import ExtractSummary
    from sdgcount.reporting.stage import ReportSummary
    from sdgcount.workspace.folder import Workspace

_ROWS_ON_SCREEN = {"term": 10, "company": 50}


def run(
    session: Session,
    pages: o.Pages = defaults.PAGES,
    reports: o.Reports = None,
    out: o.Out = defaults.OUT,
    only: o.Only = None,
    engine: o.Engine = Engine.PDFIUM,
    no_ocr: o.NoOcr = False,
    keep_headers: o.KeepHeaders = False,
    numbering: o.Numbering = Numbering.PDF,
    split: o.Split = False,
    page_seconds: o.PageSeconds = PAGE_SECONDS,
    terms: o.Terms = defaults.TERMS,
    min_share: o.MinShare = defaults.MIN_SHARE,
    by: o.By = "term",
    goal: o.Goal = None,
    top: o.Top = None,
    html: o.Html = None,
    xlsx: o.Xlsx = None,
    form: o.Format = o.Form.TABLE,
    force: o.Force = False,
    workers: o.Workers = None,
    scheduler: o.Scheduler = None,
    dashboard: o.Dashboard = None,
) -> None:
    """Extract, count and report in one go.

    Without a pages file, it first locates the sections and writes one.

    \b
    Example: sdgcount run --reports reports --top 10
    """
    from sdgcount.pipeline import run_all
    from sdgcount.workspace.folder import Workspace

    check_top(top)
    workspace = Workspace(out)
    options = ExtractOptions(
        engine, not no_ocr, keep_headers, numbering, split, force, page_seconds
    )
    view = ViewOptions(by, goal, html, xlsx)
    with session.workers(workers, scheduler, dashboard) as pool:
        done = run_all(pages, reports, workspace, pool, options, terms, min_share, view, only or ())
    if done.located:
        say_located(session, done.located)
    _say_extracted(session, done.extracted, workspace)
    _say_counted(done.counted, workspace)
    _print_report(done.reported, goal, top, form)
    session.done(workspace.command("show TERM"))


def extract(
    session: Session,
    pages: o.Pages = defaults.PAGES,
    reports: o.Reports = None,
    out: o.Out = defaults.OUT,
    only: o.Only = None,
    engine: o.Engine = Engine.PDFIUM,
    no_ocr: o.NoOcr = False,
    keep_headers: o.KeepHeaders = False,
    numbering: o.Numbering = Numbering.PDF,
    split: o.Split = False,
    page_seconds: o.PageSeconds = PAGE_SECONDS,
    form: o.OptionalFormat = None,
    force: o.Force = False,
    workers: o.Workers = None,
    scheduler: o.Scheduler = None,
    dashboard: o.Dashboard = None,
) -> None:
    """Save the text that a reader sees on the recorded pages.

    \b
    Example: sdgcount extract --pages pages.csv
    """
    from sdgcount.extraction import stage
    from sdgcount.pipeline import input_paths
    from sdgcount.workspace.folder import SECTIONS, Workspace

    workspace = Workspace(out)
    options = ExtractOptions(
        engine, not no_ocr, keep_headers, numbering, split, force, page_seconds
    )
    with session.workers(workers, scheduler, dashboard) as pool:
        summary = stage.extract(*input_paths(pages, reports), workspace, pool, options, only or ())
    _say_extracted(session, summary, workspace)
    _print_file(workspace, SECTIONS, form)
    session.done(workspace.command("count"))


def count(
    session: Session,
    terms: o.Terms = defaults.TERMS,
    out: o.Out = defaults.OUT,
    source: o.From = None,
    only: o.Only = None,
    min_share: o.MinShare = defaults.MIN_SHARE,
    form: o.OptionalFormat = None,
    force: o.Force = False,
    workers: o.Workers = None,
    scheduler: o.Scheduler = None,
    dashboard: o.Dashboard = None,
) -> None:
    """Count terms, passages and claims in the extracted text.

    \b
    Example: sdgcount count --workers 4
    """
    from sdgcount.counting import stage
    from sdgcount.termfile import load_terms
    from sdgcount.workspace.folder import COMPANIES, Workspace

    workspace, term_list = Workspace(out), load_terms(terms)
    with session.workers(workers, scheduler, dashboard) as pool:
        summary = stage.count(
            workspace, Workspace(source or out), term_list, pool, min_share, only or (), force
        )
    _say_counted(summary, workspace)
    if summary.failed:
        log.warning("No figures for %s that failed in extract", plural(summary.failed, "report"))
    _print_file(workspace, COMPANIES, form)
    session.done(workspace.command("report"))


def report(
    session: Session,
    by: o.By = "term",
    goal: o.Goal = None,
    top: o.Top = None,
    only: o.Only = None,
    out: o.Out = defaults.OUT,
    html: o.Html = None,
    xlsx: o.Xlsx = None,
    form: o.Format = o.Form.TABLE,
) -> None:
    """Rank terms, goals or companies, on screen and in files.

    Density is mentions per 10,000 words.

    \b
    Example: sdgcount report --by company --top 10
    """
    from sdgcount.reporting import stage
    from sdgcount.workspace.folder import Workspace

    check_top(top)
    workspace = Workspace(out)
    _print_report(
        stage.report(workspace, ViewOptions(by, goal, html, xlsx), only or ()), goal, top, form
    )
    session.done(workspace.command("show TERM"))


def _say_extracted(session: Session, summary: "ExtractSummary", workspace: "Workspace") -> None:
    details = {"by OCR": summary.ocr_pages, "unread": summary.unread_pages}
    listed = ", ".join(f"{number:,} {what}" for what, number in details.items() if number)
    log.info(
        "Extracted %s%s of %s%s to %s",
        plural(summary.pages, "page"),
        f" ({listed})" * bool(listed),
        plural(summary.reports - summary.failed, "report"),
        f" ({summary.unchanged:,} unchanged)" * bool(summary.unchanged),
        workspace / "text",
    )
    if summary.failed:
        log.warning(
            "%s failed: see %s", plural(summary.failed, "report"), workspace / "sections.csv"
        )
        session.exit_code = SOME_FAILED


def _say_counted(summary: "CountSummary", workspace: "Workspace") -> None:
    log.info(
        "Counted %s in %s%s: %s, companies.csv, goals.csv, words.csv",
        plural(summary.mentions, "mention"),
        plural(summary.words, "word"),
        " (unchanged)" * summary.unchanged,
        workspace / "counts.csv",
    )


def _print_file(workspace: "Workspace", name: str, form: o.Form | None) -> None:
    if form:
        from sdgcount.reporting.results import read_frame

        frame = read_frame(workspace / name)
        brief = ["company", "year", "status", "pages", "words", "mentions", "ocr_pages"]
        print_frame(frame.filter(brief) if form is o.Form.TABLE else frame, form)


def _print_report(
    summary: "ReportSummary", goal: int | None, top: int | None, form: o.Form
) -> None:
    from sdgcount.goals import NAMES
    from sdgcount.reporting.results import frame_records
    from sdgcount.reporting.tables import flagged

    view, results = summary.view, summary.results
    if form is o.Form.TABLE:
        from sdgcount.cli.tables import print_ranking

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
    log.info("Wrote %s", ", ".join(map(str, summary.written)))
