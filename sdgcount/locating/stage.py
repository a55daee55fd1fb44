"""The `locate` stage: a folder of PDFs to rows of the pages file."""

import contextlib
import logging
import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from sdgcount.errors import InputError
from sdgcount.execution.jobs import Job
from sdgcount.execution.workers import Workers
from sdgcount.files.tables import Table
from sdgcount.locating.appending import add_rows, check_extensible, column_named
from sdgcount.locating.companies import first_word
from sdgcount.locating.duplicates import find_duplicates
from sdgcount.locating.filenames import read_file_name
from sdgcount.locating.finder import examine_file
from sdgcount.locating.findings import Finding, Identity
from sdgcount.locating.rows import COLUMNS, Located, make_rows, unreadable_row
from sdgcount.study.options import LocateOptions
from sdgcount.study.pages_file import read_pages_table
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

    @property
    def doubtful(self) -> list[Located]:
        return [row for row in self.added if row.doubts]

    def table(self) -> list[list[str | int | None]]:
        """A header and the new rows, with a column for what is doubtful in each."""
        rows = ([*map(row.cells().get, COLUMNS), "; ".join(row.doubts)] for row in self.added)
        return [[*COLUMNS, "to_check"], *rows]


def locate(options: LocateOptions, workers: Workers) -> LocateSummary:
    """Add a row to `pages` for each PDF under `reports` that it does not name yet."""
    pages, reports = input_paths(options.pages, options.reports)
    only, page_seconds = options.only, options.page_seconds
    folder = ReportsFolder(reports)
    paths = {name: folder.files[name] for name in folder.pdf_names()}
    if not paths:
        fault = "holds no PDF" if reports.is_dir() else "is not a folder"
        raise InputError(f"{reports} {fault}: give --reports the folder of the PDFs")
    table = _existing_table(pages)
    recorded = dict(_recorded(table, folder)) if table else {}
    new = [file for file in select(list(paths), only, lambda f: [f]) if file not in recorded]
    kept = len(table.rows) if table else 0
    if not new:
        return LocateSummary(pages, [], kept, {})
    if table:
        check_extensible(pages, table)

    findings, failed = _examine({file: paths[file] for file in new}, workers, page_seconds)
    for file, cause in sorted(failed.items()):
        log.error("%s %s", file, cause)
    related = {file: paths[file] for file in _related(findings, recorded, paths)}
    findings |= _examine(related, workers, page_seconds)[0]
    findings = dict(sorted(findings.items()))
    rows = make_rows(findings, recorded, find_duplicates(findings, paths, recorded))
    rows += [unreadable_row(file, cause) for file, cause in sorted(failed.items())]
    if rows:
        # Read it again, as the user may have saved it while the reports were being read.
        add_rows(pages, _existing_table(pages), [row.cells() for row in rows])
    return LocateSummary(pages, rows, kept, dict(sorted(failed.items())))


def _existing_table(pages: Path) -> Table | None:
    is_empty = pages.is_file() and not pages.read_bytes().strip(b"\xef\xbb\xbf \r\n")
    return None if is_empty or not pages.exists() else read_pages_table(pages)


def _recorded(table: Table, folder: ReportsFolder) -> Iterator[tuple[str, Identity]]:
    """The file of each row, with what the row says. A file that has gone keeps its given name."""
    code = column_named(table, "stock_code") or ""
    names = {os.path.realpath(str(path)): name for name, path in folder.files.items()}
    for row in table.rows:
        file = row["file"]
        with contextlib.suppress(InputError):
            file, path = folder.find(file)
            if file not in folder.files:  # named by its whole path
                file = names.get(os.path.realpath(str(path)), file)
        yield file, Identity(row["company"], row["year"], row[code])


def _related(
    findings: Mapping[str, Finding], recorded: Mapping[str, Identity], paths: Mapping[str, Path]
) -> list[str]:
    """Recorded files that may be a copy, a part or another year of a new one."""

    def signs(file: str, identity: Identity) -> set[object]:
        names = (identity.company, read_file_name(file).company)
        return {paths[file].stat().st_size, identity.stock_code, *map(first_word, names)} - {""}

    new = {sign for file, finding in findings.items() for sign in signs(file, finding.identity)}
    return [file for file in recorded if file in paths and signs(file, recorded[file]) & new]


def _examine(
    paths: Mapping[str, Path], workers: Workers, page_seconds: float
) -> tuple[dict[str, Finding], dict[str, str]]:
    findings: dict[str, Finding] = {}
    failed: dict[str, str] = {}
    jobs: dict[Job[Finding], str] = {}
    for file, path in paths.items():
        if problem := check_file(file, path).error:
            failed[file] = problem
        else:
            jobs[Job(examine_file, path, ((),), page_seconds)] = file
    while jobs:
        again = {}
        for job, outcome in workers.run_jobs(jobs):
            (skipped,) = job.arguments
            if outcome.value is not None:
                findings[jobs[job]] = outcome.value
            elif outcome.stopped_at and len(skipped) < MOST_SKIPPED_PAGES:
                again[replace(job, arguments=((*skipped, outcome.stopped_at),))] = jobs[job]
            else:
                failed[jobs[job]] = outcome.error
            workers.progress("Locating", len(findings) + len(failed), len(paths))
        jobs = again
    return findings, failed
