"""`sdgcount sample`."""

from sdgcount.cli.output import print_rows
from sdgcount.cli.session import Form, Session, log, plural
from sdgcount.execution.workers import Workers
from sdgcount.study.options import SampleOptions
from sdgcount.validating.sampling import sample
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.layout import design_name
from sdgcount.workspace.results import frame_rows


def main(session: Session, options: SampleOptions, form: Form | None) -> None:
    with Workers(options, session.progress) as workers:
        found = sample(options, workers)
    design, workspace = found.design, Workspace(options.out)
    log.info(
        "Drew %s of %s: %s. Give each coder a copy",
        f"{len(design.items):,}",
        plural(sum(stratum.size for stratum in design.strata), design.unit),
        ", ".join(map(str, found.written)),
    )
    log.info("Its design is in %s, which is not for coders", workspace / design_name(design.name))
    if form:
        print_rows(frame_rows(found.rows), form)
    session.done(f"{workspace.command('validate SHEET...')}, once they are filled in")
