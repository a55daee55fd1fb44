"""`sdgcount show`."""

from sdgcount.cli.forms import Form
from sdgcount.cli.output import console, print_frame
from sdgcount.cli.session import Session, log, plural
from sdgcount.cli.terminal import print_mentions
from sdgcount.reporting import mentions
from sdgcount.study.options import ShowOptions
from sdgcount.workspace.results import frame_records


def main(session: Session, options: ShowOptions, form: Form) -> None:
    frame = mentions.show(options)
    if form is Form.TABLE:
        print_mentions(console(), frame_records(frame))
    else:
        print_frame(frame, form)
    mentioned = int((frame["kind"] == mentions.MENTION).sum())
    claims = f" and {plural(len(frame) - mentioned, 'claim')}" * (mentioned < len(frame))
    log.info("%s%s", plural(mentioned, "mention"), claims)
