"""`sdgcount label`."""

from sdgcount.cli.output import print_rows
from sdgcount.cli.session import Form, Session, log, plural
from sdgcount.counting.labelling import label_table
from sdgcount.study.options import LabelOptions


def main(session: Session, options: LabelOptions, form: Form) -> None:
    header, rows = label_table(options)
    print_rows([header, *rows], form)
    log.info("Labelled %s", plural(len(rows), "row"))
    session.done()
