"""All the stages in one go, on one set of workers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from sdgcount import defaults
from sdgcount.cluster.workers import Workers
from sdgcount.counting.stage import CountSummary, check_min_share, count
from sdgcount.extraction.options import ExtractOptions, Numbering
from sdgcount.extraction.stage import ExtractSummary, extract
from sdgcount.files.paths import Address, resolve
from sdgcount.reporting.options import ViewOptions
from sdgcount.termfile import load_terms
from sdgcount.workspace.folder import Workspace

if TYPE_CHECKING:
    from sdgcount.locating.stage import LocateSummary
    from sdgcount.reporting.stage import ReportSummary

# Half a second of imports, in steps short enough to fit between the workers' results.
_NEEDED_LATER = (
    "numpy",
    "sdgcount.counting.tables",
    "dask.bag",
    "pandas",
    "sdgcount.reporting.stage",
    "sdgcount.reporting.page",
)


@dataclass(frozen=True)
class RunSummary:
    located: "LocateSummary | None"
    extracted: ExtractSummary
    counted: CountSummary
    reported: "ReportSummary"


def input_paths(pages: Address, reports: Address | None) -> tuple[Path, Path]:
    """The pages file and the folder of reports."""
    pages_file = resolve(pages)
    return pages_file, resolve(reports) if reports else pages_file.parent / defaults.REPORTS


def run_all(
    pages: Address,
    reports: Address | None,
    workspace: Workspace,
    workers: Workers,
    options: ExtractOptions,
    terms: Address,
    min_share: float,
    view: ViewOptions,
    only: Sequence[str],
) -> RunSummary:
    # What can be checked at once is, so that a typing slip does not surface after an hour of OCR.
    term_list = load_terms(terms)
    check_min_share(min_share)
    pages_file, folder = input_paths(pages, reports)
    with workspace.writing():
        located = None
        if not pages_file.exists() and (reports or folder.exists()):
            from sdgcount.locating.stage import locate

            located = locate(pages_file, folder, workers, (), options.page_seconds)
            options = replace(options, numbering=Numbering.PDF)  # as `locate` writes them
        workers.chores.extend(partial(import_module, name) for name in _NEEDED_LATER)
        extracted = extract(pages_file, folder, workspace, workers, options, only)
        counted = count(workspace, workspace, term_list, workers, min_share, only, options.force)
        # pandas is slow to import, and `extract` needs none.
        from sdgcount.reporting.stage import report

        return RunSummary(located, extracted, counted, report(workspace, view, only, own_page=True))
