"""All the stages in one go, on one set of workers."""

from dataclasses import dataclass, replace

from sdgcount.counting.stage import CountSummary, count
from sdgcount.execution.workers import Workers
from sdgcount.extraction.stage import ExtractSummary, extract
from sdgcount.files.outputs import check_replaceable
from sdgcount.files.paths import resolve
from sdgcount.locating.stage import LocateSummary, locate
from sdgcount.reporting.stage import ReportSummary, report
from sdgcount.study import options as o
from sdgcount.study.sources import input_paths
from sdgcount.study.term_file import load_terms
from sdgcount.workspace.folder import Workspace


@dataclass(frozen=True)
class RunSummary:
    located: LocateSummary | None
    extracted: ExtractSummary
    counted: CountSummary
    reported: ReportSummary


def run_all(options: o.RunOptions, workspace: Workspace, workers: Workers) -> RunSummary:
    # What can be checked at once is, so that a typing slip does not surface after an hour of OCR.
    terms = load_terms(options.terms)
    pages_file, folder = input_paths(options.pages, options.reports)
    if options.xlsx:
        tables = (options.pages, options.terms, options.companies)
        check_replaceable(resolve(options.xlsx), map(resolve, filter(None, tables)))
    with workspace.writing():
        located = None
        if not pages_file.exists() and (options.reports or folder.exists()):
            located = locate(o.LocateOptions.of(options, only=()), workers)
            options = replace(options, numbering=o.Numbering.PDF)  # as `locate` writes them
        extracted = extract(o.ExtractOptions.of(options), workspace, workers)
        counted = count(o.CountOptions.of(options), workspace, workers, terms)
        reported = report(o.ReportOptions.of(options), workspace, own_page=True)
    return RunSummary(located, extracted, counted, reported)
