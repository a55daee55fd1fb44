"""The commands as functions. Arguments are named after the options."""

from collections.abc import Sequence

import pandas as pd

from sdgcount import defaults
from sdgcount.cluster.workers import Workers
from sdgcount.counting import stage as counting
from sdgcount.errors import UsageError
from sdgcount.extraction import stage as extraction
from sdgcount.extraction.options import ExtractOptions
from sdgcount.files.paths import Address, resolve
from sdgcount.labelling import ADDED, kept_name, label_table, label_texts
from sdgcount.limits import PAGE_SECONDS
from sdgcount.pipeline import input_paths, run_all
from sdgcount.reporting import mentions, tables
from sdgcount.reporting import stage as reporting
from sdgcount.reporting.options import ViewOptions, check_top
from sdgcount.reporting.results import Results, read_frame
from sdgcount.termfile import load_terms
from sdgcount.text.terms import COLUMNS
from sdgcount.workspace.folder import SECTIONS, Workspace

Patterns = str | Sequence[str]


def run(
    pages: Address = defaults.PAGES,
    reports: Address | None = None,
    out: Address = defaults.OUT,
    *,
    only: Patterns = (),
    engine: str = "pdfium",
    ocr: bool = True,
    keep_headers: bool = False,
    numbering: str = "pdf",
    split: bool = False,
    page_seconds: float = PAGE_SECONDS,
    terms: Address = defaults.TERMS,
    min_share: float = defaults.MIN_SHARE,
    by: str = "term",
    goal: int | None = None,
    top: int | None = None,
    html: Address | None = None,
    xlsx: Address | None = None,
    force: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
) -> pd.DataFrame:
    """Extract, count and report, locating first if there is no pages file. Returns the ranking."""
    check_top(top)
    options = ExtractOptions(engine, ocr, keep_headers, numbering, split, force, page_seconds)
    view = ViewOptions(by, goal, html, xlsx)
    with Workers(workers, scheduler) as pool:
        done = run_all(
            pages, reports, Workspace(out), pool, options, terms, min_share, view, _list(only)
        )
    return done.reported.view[:top]


def locate(
    reports: Address | None = None,
    pages: Address = defaults.PAGES,
    *,
    only: Patterns = (),
    page_seconds: float = PAGE_SECONDS,
    workers: int | None = None,
    scheduler: str | None = None,
) -> pd.DataFrame:
    """Find the sections of PDFs that the pages file lacks, and add them. Returns the new rows."""
    from sdgcount.locating import stage

    with Workers(workers, scheduler) as pool:
        header, *rows = stage.locate(
            *input_paths(pages, reports), pool, _list(only), page_seconds
        ).table()
    return pd.DataFrame(rows, columns=header).astype({"year": "Int64"})


def extract(
    pages: Address = defaults.PAGES,
    reports: Address | None = None,
    out: Address = defaults.OUT,
    *,
    only: Patterns = (),
    engine: str = "pdfium",
    ocr: bool = True,
    keep_headers: bool = False,
    numbering: str = "pdf",
    split: bool = False,
    page_seconds: float = PAGE_SECONDS,
    force: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
) -> pd.DataFrame:
    """Save the text of the recorded pages. Returns sections.csv, where a failure is a status."""
    workspace = Workspace(out)
    options = ExtractOptions(engine, ocr, keep_headers, numbering, split, force, page_seconds)
    with Workers(workers, scheduler) as pool:
        extraction.extract(*input_paths(pages, reports), workspace, pool, options, _list(only))
    return read_frame(workspace / SECTIONS)


def count(
    out: Address = defaults.OUT,
    *,
    terms: Address = defaults.TERMS,
    source: Address | None = None,
    only: Patterns = (),
    min_share: float = defaults.MIN_SHARE,
    force: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
) -> pd.DataFrame:
    """Count the extracted text, or that of the folder `source`. Returns counts.csv."""
    workspace, term_list = Workspace(out), load_terms(terms)
    with Workers(workers, scheduler) as pool:
        counting.count(
            workspace, Workspace(source or out), term_list, pool, min_share, _list(only), force
        )
    return Results(workspace, _list(only)).counts


def report(
    out: Address = defaults.OUT,
    *,
    by: str = "term",
    goal: int | None = None,
    top: int | None = None,
    only: Patterns = (),
    html: Address | None = None,
    xlsx: Address | None = None,
) -> pd.DataFrame:
    """The ranking by term, goal, company, year or a column of the pages file."""
    check_top(top)
    return reporting.report(Workspace(out), ViewOptions(by, goal, html, xlsx), _list(only)).view[
        :top
    ]


def panel(out: Address = defaults.OUT, *, only: Patterns = ()) -> pd.DataFrame:
    """One row for each company-year and one column for each goal, as in panel.csv."""
    results = Results(Workspace(out), _list(only))
    results.check_current()
    return tables.panel(results)


def show(
    term: str | None = None,
    *,
    goal: int | None = None,
    sample: int | None = None,
    seed: int = 0,
    only: Patterns = (),
    out: Address = defaults.OUT,
) -> pd.DataFrame:
    """Each mention with its company, PDF page and sentence."""
    return mentions.show(Results(Workspace(out), _list(only)), term, goal, sample, seed)


def label(
    table: Address | pd.DataFrame, column: str = "text", *, terms: Address = defaults.TERMS
) -> pd.DataFrame:
    """A file's or frame's rows, with the goals that each addresses and the evidence."""
    if not isinstance(table, pd.DataFrame):
        header, rows = label_table(resolve(table), column, load_terms(terms))
        return pd.DataFrame(rows, columns=header)
    if column not in table:
        raise UsageError(f"the frame has no column {column!r}")
    texts = ["" if pd.isna(text) else str(text) for text in table[column].tolist()]
    labels = pd.DataFrame(label_texts(texts, load_terms(terms)), table.index, ADDED)
    return table.rename(columns=kept_name).assign(**{name: labels[name].array for name in ADDED})


def terms(terms: Address = defaults.TERMS) -> pd.DataFrame:
    """A term list. Saved with `to_csv(index=False)`, it is a term file."""
    rows = [term.cells() for term in load_terms(terms).rows]
    return pd.DataFrame(rows, columns=COLUMNS).astype({"goal": "Int64", "weight": "float64"})


def words(
    files: Address | Sequence[Address],
    *,
    stats: bool = False,
    top: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> pd.DataFrame:
    """Every word of text files, globs or folders, commonest first."""
    from sdgcount.counting.plain import count_text

    check_top(top)
    with Workers(workers, scheduler) as pool:
        counts = count_text(list(files) if isinstance(files, list | tuple) else [files], pool)  # type: ignore[list-item]
    if stats:
        return pd.DataFrame([counts.stats()])
    ranked = counts.words.head(top)
    return pd.DataFrame({"word": ranked.words.to_pandas(), "count": ranked.counts})


def _list(only: Patterns) -> Sequence[str]:
    return [only] if isinstance(only, str) else only or ()
