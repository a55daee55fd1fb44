"""`sdgcount terms`."""

from sdgcount.cli.output import print_rows
from sdgcount.cli.session import Form, Session
from sdgcount.study.options import TermsOptions
from sdgcount.study.term_file import load_terms
from sdgcount.text.terms import COLUMNS


def main(session: Session, options: TermsOptions, form: Form) -> None:
    rows = load_terms(options.name or options.terms).rows
    print_rows([COLUMNS, *(term.cells() for term in rows)], form)
