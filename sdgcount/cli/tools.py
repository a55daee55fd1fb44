"""show, label, terms and words."""

import sys
from typing import Annotated

import typer

from sdgcount import defaults
from sdgcount.cli import options as o
from sdgcount.cli.output import console, print_bytes, print_frame, print_rows
from sdgcount.cli.session import Session, log, plural
from sdgcount.errors import UsageError
from sdgcount.reporting.options import check_top


def show(
    session: Session,
    term: Annotated[str | None, typer.Argument(help="A term of the list that was counted.")] = None,
    goal: o.Goal = None,
    sample: Annotated[
        int | None, typer.Option(metavar="N", help="Draw this many mentions at random.")
    ] = None,
    seed: Annotated[
        int, typer.Option(metavar="S", help="The same seed draws the same sample.")
    ] = 0,
    only: o.Only = None,
    out: o.Out = defaults.OUT,
    form: o.Format = o.Form.TABLE,
) -> None:
    """List each mention with its company, PDF page and sentence.

    With --goal and no term, the goal's claims follow its mentions.

    \b
    Example: sdgcount show --goal 13 --sample 5 --seed 1
    """
    from sdgcount.reporting import mentions
    from sdgcount.reporting.results import Results, frame_records
    from sdgcount.workspace.folder import Workspace

    frame = mentions.show(Results(Workspace(out), only or ()), term, goal, sample, seed)
    if form is o.Form.TABLE:
        from sdgcount.cli.tables import print_mentions

        print_mentions(console(), frame_records(frame))
    else:
        print_frame(frame, form)
    mentioned = int((frame["kind"] == mentions.MENTION).sum())
    claims = f" and {plural(len(frame) - mentioned, 'claim')}" * (mentioned < len(frame))
    log.info("%s%s", plural(mentioned, "mention"), claims)


def label(
    session: Session,
    file: Annotated[str, typer.Argument(help="A CSV file or workbook.")],
    column: Annotated[str, typer.Option(metavar="NAME", help="The column of text.")] = "text",
    terms: o.Terms = defaults.TERMS,
    form: o.Format = o.Form.CSV,
) -> None:
    """Add the goals that each row's text addresses, and the evidence.

    \b
    Example: sdgcount label pages.csv --column sector
    """
    from sdgcount.files.paths import resolve
    from sdgcount.labelling import label_table
    from sdgcount.termfile import load_terms

    header, rows = label_table(resolve(file), column, load_terms(terms))
    print_rows([header, *rows], form)
    log.info("Labelled %s", plural(len(rows), "row"))
    session.done()


def terms(
    session: Session,
    name: Annotated[str | None, typer.Argument(help="The same as --terms.")] = None,
    terms: o.Terms = defaults.TERMS,
    form: o.Format = o.Form.CSV,
) -> None:
    """Print a term list, to edit and pass back with --terms.

    \b
    Example: sdgcount terms classic
    """
    from sdgcount.termfile import load_terms
    from sdgcount.text.terms import COLUMNS

    print_rows([COLUMNS, *(term.cells() for term in load_terms(name or terms).rows)], form)


def words(
    session: Session,
    files: Annotated[
        list[str] | None,
        typer.Argument(help="Text files, globs or folders.  [default: standard input]"),
    ] = None,
    stats: Annotated[
        bool, typer.Option("--stats", help="Only characters, words and lines.")
    ] = False,
    top: o.Top = None,
    form: Annotated[
        o.Form | None, typer.Option("--format", help="In place of word<TAB>count.")
    ] = None,
    workers: o.Workers = None,
    scheduler: o.Scheduler = None,
    dashboard: o.Dashboard = None,
) -> None:
    """Count every word of any text, commonest first.

    \b
    Example: sdgcount words out/text --top 20
    """
    from sdgcount.counting.plain import STANDARD_INPUT, count_text

    check_top(top)
    if not files and sys.stdin.isatty():
        raise UsageError("name text files, or pipe text in")
    with session.workers(workers, scheduler, dashboard) as pool:
        counts = count_text(files or [STANDARD_INPUT], pool)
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
