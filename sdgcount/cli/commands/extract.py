"""`sdgcount extract`."""

from sdgcount.cli.output import print_reports
from sdgcount.cli.session import SOME_FAILED, Form, Session, log, plural
from sdgcount.execution.workers import Workers
from sdgcount.extraction.stage import ExtractSummary, extract
from sdgcount.study.options import ExtractOptions
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.layout import SECTIONS


def main(session: Session, options: ExtractOptions, form: Form | None) -> None:
    workspace = Workspace(options.out)
    with Workers(options, session.progress) as workers:
        summary = extract(options, workspace, workers)
    say_extracted(session, summary, workspace)
    print_reports(workspace, SECTIONS, form)
    session.done(workspace.command("count"))


def say_extracted(session: Session, summary: ExtractSummary, workspace: Workspace) -> None:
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
        log.warning("%s failed: see %s", plural(summary.failed, "report"), workspace / SECTIONS)
        session.exit_code = SOME_FAILED
