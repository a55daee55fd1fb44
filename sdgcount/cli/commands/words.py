"""`sdgcount words`."""

import sys

from sdgcount.cli.output import print_bytes, print_rows
from sdgcount.cli.session import Form, Session
from sdgcount.counting.any_text import STANDARD_INPUT, count_text
from sdgcount.errors import UsageError
from sdgcount.execution.workers import Workers
from sdgcount.study.options import WordsOptions


def main(session: Session, options: WordsOptions, form: Form | None) -> None:
    if not options.files and sys.stdin.isatty():
        raise UsageError("name text files, or pipe text in")
    with Workers(options, session.progress) as workers:
        counts = count_text(options.files or [STANDARD_INPUT], workers)
    stats, top = options.stats, options.top
    session.stop_bars()
    if stats and form:
        print_rows([list(counts.stats()), list(counts.stats().values())], form)
    elif stats:
        print_bytes("".join(f"{name}\t{n}\n" for name, n in counts.stats().items()).encode())
    elif form:
        print_rows([("word", "count"), *counts.words.head(top).pairs()], form)
    else:
        print_bytes(counts.lines_of(top))
    session.done()
