"""The `locate` stage: a folder of PDFs to rows of the pages file."""

import contextlib
import logging
import os
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from sdgcount.errors import InputError
from sdgcount.execution.jobs import Job
from sdgcount.execution.workers import Workers
from sdgcount.files.paths import resolve
from sdgcount.files.tables import Row, Table
from sdgcount.locating.appending import add_rows, check_extensible, column_named
from sdgcount.locating.company_list import CompanyList, read_company_list
from sdgcount.locating.duplicates import find_copies
from sdgcount.locating.filenames import FileName, match_names, read_file_names
from sdgcount.locating.finder import examine_file
from sdgcount.locating.findings import Finding, Identity
from sdgcount.locating.overview import Entry, Overview, overview_of
from sdgcount.locating.passed_over import passed_over
from sdgcount.locating.ranking import rank_names
from sdgcount.locating.rows import COLUMNS, Known, Located, make_rows, unreadable
from sdgcount.locating.spellings import first_word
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
    kept = list(_with_files(table, folder)) if table else []
    _name_other_files(folder, {*paths, *dict(kept)}, [pages, listed or pages])
    if not paths:
        fault = "holds no PDF" if reports.is_dir() else "is not a folder"
        raise InputError(f"{reports} {fault}: give --reports the folder of the PDFs")
    code = (column_named(table, "stock_code") if table else None) or ""
    known = Known(
        {file: Identity(row["company"], _year(row), row[code]) for file, row in kept},
        {file for file, row in kept if _has_pages(row)},
        match_names(options.names, paths) if options.names else None,
        options.whole,
        companies,
    )
    new = [f for f in select(list(paths), options.only, lambda f: [f]) if f not in known.recorded]
    if table and new:
        check_extensible(pages, table)
    rows, failed = _new_rows(new, paths, known, workers, options.page_seconds)
    if rows:
        # Read it again, as the user may have saved it while the reports were being read.
        add_rows(pages, _existing_table(pages), [row.cells() for row in rows])
    overview = overview_of(_entries(kept, rows), companies)
    return LocateSummary(pages, rows, len(kept), failed, overview)


def _new_rows(
    new: list[str], paths: Mapping[str, Path], known: Known, workers: Workers, seconds: float
) -> tuple[list[Located], dict[str, str]]:
    """With the cause for each file that could not be read."""
    findings, failed, ours = _examine({file: paths[file] for file in new}, workers, seconds)
    for file, cause in sorted(failed.items()):
        log.error("%s %s", file, cause)
    names = read_file_names(paths)
    related = {file: paths[file] for file in _related(findings, known.recorded, paths, names)}
    findings |= _examine(related, workers, seconds)[0]
    copies = find_copies(findings, paths, names, known.recorded)
    # A file that failed by our fault gets no row, so that it is tried again.
    findings |= {file: unreadable(file, failed[file]) for file in failed.keys() - ours}
    rows = make_rows(dict(sorted(findings.items())), names, copies, known)
    return rows, dict(sorted(failed.items()))


def _name_other_files(folder: ReportsFolder, used: Collection[str], inputs: list[Path]) -> None:
    own = {os.path.realpath(str(path)) for path in inputs}
    others = (
        name
        for name, path in folder.files.items()
        if name not in used and os.path.realpath(str(path)) not in own
    )
    for message in passed_over(others):
        log.warning("%s", message)


def _year(row: Row) -> str:
    return str(read_year(row["year"]) or "")


def _has_pages(row: Row) -> bool:
    return (row["start"] or row["pages"]).lower() != NONE


def _entries(kept: list[tuple[str, Row]], added: list[Located]) -> Iterator[Entry]:
    for file, row in kept:
        if row["coverage"].lower() != Coverage.NOT_A_REPORT:
            yield Entry(row["company"], _year(row), file, _has_pages(row), False)
    for new in added:
        if new.section.coverage != Coverage.NOT_A_REPORT:
            company, year = new.identity.company, new.identity.year
            yield Entry(company, year, new.file, bool(new.section.start), new.confidence != "high")


def _existing_table(pages: Path) -> Table | None:
    is_empty = pages.is_file() and not pages.read_bytes().strip(b"\xef\xbb\xbf \r\n")
    return None if is_empty or not pages.exists() else read_pages_table(pages)


def _with_files(table: Table, folder: ReportsFolder) -> Iterator[tuple[str, Row]]:
    """Each row with its file. A file that has gone keeps its given name."""
    names = {os.path.realpath(str(path)): name for name, path in folder.files.items()}
    for row in table.rows:
        file = row["file"]
        with contextlib.suppress(InputError):
            file, path = folder.find(file)
            if file not in folder.files:  # named by its whole path
                file = names.get(os.path.realpath(str(path)), file)
        yield file, row


def _related(
    findings: Mapping[str, Finding],
    recorded: Mapping[str, Identity],
    paths: Mapping[str, Path],
    names: Mapping[str, FileName],
) -> list[str]:
    """Recorded files that may be a copy, a part or another year of a new one."""

    def marks(file: str, code: str, *companies: str) -> set[object]:
        words = map(first_word, (*companies, names[file].company))
        return {paths[file].stat().st_size, code, *words} - {""}

    new: set[object] = set()
    for file, finding in findings.items():
        printed = (candidate.value for candidate in rank_names(finding.clues.names)[:1])
        new |= marks(file, finding.clues.stock_code, *printed)
    return [
        file
        for file, row in recorded.items()
        if new and file in paths and marks(file, row.stock_code, row.company) & new
    ]


def _examine(
    paths: Mapping[str, Path], workers: Workers, page_seconds: float
) -> tuple[dict[str, Finding], dict[str, str], set[str]]:
    """The findings, the cause of each failure, and the failures that are not the file's fault."""
    ours: set[str] = set()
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
                ours.update([jobs[job]] * outcome.is_ours)
            workers.progress("Locating", len(findings) + len(failed), len(paths))
        jobs = again
    return findings, failed, ours
