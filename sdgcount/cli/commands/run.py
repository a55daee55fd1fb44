"""`sdgcount run`."""

from sdgcount.cli.commands.count import say_counted
from sdgcount.cli.commands.extract import say_extracted
from sdgcount.cli.commands.locate import say_located
from sdgcount.cli.commands.report import print_report
from sdgcount.cli.session import Form, Session
from sdgcount.execution.workers import Workers
from sdgcount.pipeline import run_all
from sdgcount.study.options import ReportOptions, RunOptions
from sdgcount.workspace.folder import Workspace


def main(session: Session, options: RunOptions, form: Form) -> None:
    workspace = Workspace(options.out)
    with Workers(options, session.progress) as workers:
        done = run_all(options, workspace, workers)
    if done.located:
        say_located(session, done.located)
    say_extracted(session, done.extracted, workspace)
    say_counted(done.counted, workspace)
    print_report(done.reported, ReportOptions.of(options), form)
    session.done(workspace.command("show TERM"))
