"""The `locate` stage: a folder of PDFs to rows of the pages file."""

import contextlib
import logging
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from sdgcount.errors import InputError
from sdgcount.execution.jobs import Job, Outcome
from sdgcount.execution.workers import Workers
from sdgcount.files.paths import resolve
from sdgcount.files.tables import Table
from sdgcount.locating.appending import add_rows, check_extensible, header_of
from sdgcount.locating.company_list import CompanyList, read_company_list
from sdgcount.locating.filenames import FileName, Identity, match_names, read_file_names
from sdgcount.locating.finder import examine_file
from sdgcount.locating.findings import Finding, FolderFile
from sdgcount.locating.overview import Overview, PagesRow, overview_of
from sdgcount.locating.passed_over import passed_over
from sdgcount.locating.rows import COLUMNS, Located, make_rows
from sdgcount.locating.spellings import first_word
from sdgcount.locating.votes import likeliest_name
from sdgcount.sections.found import no_pages
from sdgcount.study.options import LocateOptions
from sdgcount.study.pages_file import NONE, Coverage, read_pages_table, read_year
from sdgcount.study.selection import select
from sdgcount.study.sources import ReportsFolder, check_file, input_paths

log = logging.getLogger(__name__)

MOST_SKIPPED_PAGES = 2
"""A file is tried again without a page that hung or crashed the reader, this many times."""


@dataclass(frozen=True)
class LocateSummary:
    pages: Path
    added: list[Located]
    kept: int
    """The rows that the file had already."""
    failed: dict[str, str]
    """Each unreadable file with the cause."""
    overview: Overview
    """Of the whole pages file."""

    @property
    def doubtful(self) -> list[Located]:
        return [row for row in self.added if row.doubts]

    def table(self) -> list[list[str | int | None]]:
        """A header and the new rows."""
        cells = [row.cells() for row in self.added]
        columns = list(dict.fromkeys(chain(COLUMNS, *cells)))
        return [[*columns], *([*map(row.get, columns)] for row in cells)]


def locate(options: LocateOptions, workers: Workers) -> LocateSummary:
    """Add a row to `pages` for each PDF under `reports` that it does not name yet."""
    pages, reports = input_paths(options.pages, options.reports)
    listed = resolve(options.companies) if options.companies else None
    companies = read_company_list(listed) if listed else CompanyList()
    folder = ReportsFolder(reports)
    paths = {name: folder.files[name] for name in folder.pdf_names()}
    table = _existing_table(pages)
    kept = list(_rows_of(table, folder)) if table else []
    recorded = {row.file: row.identity for row in kept}
    inputs = {os.path.realpath(str(path)) for path in (pages, listed or pages)}
    unused = sorted(folder.files.keys() - paths.keys() - recorded.keys())
    others = (name for name in unused if os.path.realpath(str(folder.files[name])) not in inputs)
    for message in passed_over(others):
        log.warning("%s", message)
    if not paths:
        fault = "holds no PDF" if reports.is_dir() else "is not a folder"
        raise InputError(f"{reports} {fault}: give --reports the folder of the PDFs")
    given = match_names(options.names, paths) if options.names else {}
    new = [f for f in select(list(paths), options.only, lambda f: [f]) if f not in recorded]
    if table and new:
        check_extensible(pages, table)

    outcomes = _examine({file: paths[file] for file in new}, workers, options.page_seconds)
    findings = {file: outcome.value for file, outcome in outcomes.items() if outcome.value}
    failed = {file: outcomes[file].error for file in sorted(outcomes.keys() - findings)}
    names = read_file_names(paths)
    related = _examine(_related(findings, recorded, paths, names), workers, options.page_seconds)
    findings |= {file: outcome.value for file, outcome in related.items() if outcome.value}
    for file, cause in failed.items():
        log.error("%s %s", file, cause)
        # Without a row the company would go unnoticed. But if the fault is ours, it is tried again.
        if not outcomes[file].is_ours:
            findings[file] = Finding(no_pages(f"{file} {cause}", Coverage.UNREADABLE, "low"))
    counted = {row.file for row in kept if row.has_pages}
    files = (
        FolderFile(file, found, names[file], recorded.get(file), file in counted, given.get(file))
        for file, found in sorted(findings.items())
    )
    rows = make_rows(files, companies, options.whole)
    if rows:
        # Read it again, as the user may have saved it while the reports were being read.
        add_rows(pages, _existing_table(pages), [row.cells() for row in rows])
    overview = overview_of((*kept, *map(_as_pages_row, rows)), companies)
    return LocateSummary(pages, rows, len(kept), failed, overview)


def _existing_table(pages: Path) -> Table | None:
    is_empty = pages.is_file() and not pages.read_bytes().strip(b"\xef\xbb\xbf \r\n")
    return None if is_empty or not pages.exists() else read_pages_table(pages)


def _rows_of(table: Table, folder: ReportsFolder) -> Iterator[PagesRow]:
    """A file that has gone keeps its given name."""
    names = {os.path.realpath(str(path)): name for name, path in folder.files.items()}
    code = header_of(table, "stock_code") or ""
    for row in table.rows:
        file = row["file"]
        with contextlib.suppress(InputError):
            file, path = folder.find(file)
            if file not in folder.files:  # named by its whole path
                file = names.get(os.path.realpath(str(path)), file)
        identity = Identity(row["company"], str(read_year(row["year"]) or ""), row[code])
        has_pages = (row["start"] or row["pages"]).lower() != NONE
        yield PagesRow(file, identity, has_pages, row["coverage"].lower())


def _as_pages_row(row: Located) -> PagesRow:
    section, is_doubtful = row.section, row.confidence != "high"
    return PagesRow(row.file.path, row.identity, bool(section.start), section.coverage, is_doubtful)


def _related(
    findings: Mapping[str, Finding],
    recorded: Mapping[str, Identity],
    paths: Mapping[str, Path],
    names: Mapping[str, FileName],
) -> dict[str, Path]:
    """Recorded files that may be a copy, a part or another year of a new one."""

    def marks(file: str, code: str, company: str) -> set[object]:
        words = map(first_word, (company, names[file].company))
        return {paths[file].stat().st_size, code, *words} - {""}

    new: set[object] = set()
    for file, finding in findings.items():
        new |= marks(file, finding.clues.stock_code, likeliest_name(finding.clues.names))
    return {
        file: paths[file]
        for file, row in recorded.items()
        if new and file in paths and marks(file, row.stock_code, row.company) & new
    }


def _examine(
    paths: Mapping[str, Path], workers: Workers, page_seconds: float
) -> dict[str, Outcome[Finding]]:
    outcomes: dict[str, Outcome[Finding]] = {}
    jobs: dict[Job[Finding], str] = {}
    for file, path in paths.items():
        if problem := check_file(file, path).error:
            outcomes[file] = Outcome(error=problem)
        else:
            jobs[Job(examine_file, path, ((),), page_seconds)] = file
    while jobs:
        for job, outcome in workers.run_jobs(list(jobs)):
            file, (skipped,) = jobs.pop(job), job.arguments
            if outcome.stopped_at and len(skipped) < MOST_SKIPPED_PAGES:
                jobs[replace(job, arguments=((*skipped, outcome.stopped_at),))] = file
            else:
                outcomes[file] = outcome
            workers.progress("Locating", len(outcomes), len(paths))
    return outcomes
