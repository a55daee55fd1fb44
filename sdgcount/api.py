"""The commands as functions. Their arguments are the options in `study/options.py`."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

import pandas as pd

from sdgcount.counting import stage as counting
from sdgcount.counting.any_text import count_text
from sdgcount.counting.labelling import added_columns, kept_name, label_rows, label_table
from sdgcount.errors import UsageError
from sdgcount.execution.workers import Workers
from sdgcount.extraction import stage as extraction
from sdgcount.locating import stage as locating
from sdgcount.pipeline import run_all
from sdgcount.reporting import showing
from sdgcount.reporting import stage as reporting
from sdgcount.study import options as o
from sdgcount.study.term_file import load_terms
from sdgcount.text.terms import COLUMNS
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.layout import SECTIONS
from sdgcount.workspace.results import Results, read_frame

Arguments = ParamSpec("Arguments")
Chosen = TypeVar("Chosen")


def _takes(
    declared: Callable[Arguments, Chosen],
) -> Callable[[Callable[[Chosen], pd.DataFrame]], Callable[Arguments, pd.DataFrame]]:
    """Give a function of one object of options the arguments from which that is made."""

    def decorate(function: Callable[[Chosen], pd.DataFrame]) -> Callable[Arguments, pd.DataFrame]:
        @wraps(function)
        def call(*arguments: Arguments.args, **named: Arguments.kwargs) -> pd.DataFrame:
            return function(declared(*arguments, **named))

        signature = inspect.signature(declared).replace(return_annotation=pd.DataFrame)
        call.__signature__ = signature  # type: ignore[attr-defined]
        return call

    return decorate


@_takes(o.RunOptions)
def run(options: o.RunOptions) -> pd.DataFrame:
    """Extract, count and report, locating first if there is no pages file. Returns the ranking."""
    with Workers(options) as workers:
        return run_all(options, Workspace(options.out), workers).reported.view[: options.top]


@_takes(o.LocateOptions)
def locate(options: o.LocateOptions) -> pd.DataFrame:
    """Find the sections of PDFs that the pages file lacks, and add them. Returns the new rows."""
    with Workers(options) as workers:
        header, *rows = locating.locate(options, workers).table()
    return pd.DataFrame(rows, columns=header).astype({"year": "Int64"})


@_takes(o.ExtractOptions)
def extract(options: o.ExtractOptions) -> pd.DataFrame:
    """Save the text of the recorded pages. Returns sections.csv, where a failure is a status."""
    workspace = Workspace(options.out)
    with Workers(options) as workers:
        extraction.extract(options, workspace, workers)
    return read_frame(workspace / SECTIONS)


@_takes(o.CountOptions)
def count(options: o.CountOptions) -> pd.DataFrame:
    """Count the extracted text, or that of the folder `source`. Returns counts.csv."""
    workspace = Workspace(options.out)
    with Workers(options) as workers:
        counting.count(options, workspace, workers)
    return Results(workspace, options.only).counts


@_takes(o.ReportOptions)
def report(options: o.ReportOptions) -> pd.DataFrame:
    """The ranking by term, goal, company, year or a column of the pages file."""
    return reporting.report(options, Workspace(options.out)).view[: options.top]


@_takes(o.PanelOptions)
def panel(options: o.PanelOptions) -> pd.DataFrame:
    """One row for each company-year and one column for each goal, as in panel.csv."""
    return reporting.panel(options)


@_takes(o.ShowOptions)
def show(options: o.ShowOptions) -> pd.DataFrame:
    """Each mention with its company, PDF page and sentence; or passages, or sentences."""
    return showing.show(options)


@_takes(o.SampleOptions)
def sample(options: o.SampleOptions) -> pd.DataFrame:
    """Write a blind coding sheet. Returns its rows."""
    from sdgcount.validating import sampling  # openpyxl is slow to import

    with Workers(options) as workers:
        return sampling.sample(options, workers).rows


@_takes(o.ValidateOptions)
def validate(options: o.ValidateOptions) -> pd.DataFrame:
    """Precision, recall, F1 and kappa from filled coding sheets; or the disagreements."""
    from sdgcount.validating import validation  # statsmodels is slow to import

    found = validation.validate(options)
    return found.disagreements if options.disagreements else found.scores


@_takes(o.CompareOptions)
def compare(options: o.CompareOptions) -> pd.DataFrame:
    """How far two output folders agree on each measure; or the reports that move most."""
    from sdgcount.validating.comparison import Comparison  # statsmodels is slow to import

    found = Comparison(options.first, options.second)
    return (found.movers(options.movers) if options.movers else found.agreement())[: options.top]


@_takes(o.LabelOptions)
def label(options: o.LabelOptions) -> pd.DataFrame:
    """A file's or frame's rows, with the goals that each addresses and the evidence."""
    table, column, added = options.table, options.column, added_columns(options)
    if not isinstance(table, pd.DataFrame):
        header, rows = label_table(options)
        return pd.DataFrame(rows, columns=header)
    if column not in table:
        raise UsageError(f"the frame has no column {column!r}")
    texts = ["" if pd.isna(text) else str(text) for text in table[column].tolist()]
    labels = pd.DataFrame(label_rows(texts, options), table.index, added)
    kept = table.rename(columns=lambda name: kept_name(name, added))
    return kept.assign(**{name: labels[name].array for name in added})


@_takes(o.TermsOptions)
def terms(options: o.TermsOptions) -> pd.DataFrame:
    """A term list. Saved with `to_csv(index=False)`, it is a term file."""
    rows = [term.cells() for term in load_terms(options.name or options.terms).rows]
    return pd.DataFrame(rows, columns=COLUMNS).astype({"goal": "Int64", "weight": "float64"})


@_takes(o.WordsOptions)
def words(options: o.WordsOptions) -> pd.DataFrame:
    """Every word of text files, globs or folders, commonest first."""
    with Workers(options) as workers:
        counts = count_text(options.files, workers)
    if options.stats:
        return pd.DataFrame([counts.stats()])
    ranked = counts.words.head(options.top)
    return pd.DataFrame({"word": ranked.words.to_pandas(), "count": ranked.counts})
