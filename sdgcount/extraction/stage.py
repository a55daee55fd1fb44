"""Extract the reports that changed, and keep the rest."""

import logging
import os
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from sdgcount.errors import BadRowsError
from sdgcount.execution.workers import Workers
from sdgcount.extraction.extractor import Extractor
from sdgcount.extraction.index import Index
from sdgcount.extraction.plan import Plan, make_plans
from sdgcount.files.paths import content_id, files_under, is_remote
from sdgcount.study.options import ExtractOptions
from sdgcount.study.pages_file import Report, read_pages, report_order
from sdgcount.study.sources import ReportsFolder, input_paths
from sdgcount.workspace.extracted import Extracted
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.layout import ORIGINS, SECTIONS
from sdgcount.workspace.origins import Origins, link_to, rows_id
from sdgcount.workspace.publishing import Replacement

log = logging.getLogger(__name__)
STAGE = "extract"


@dataclass
class ExtractSummary:
    """Of the chosen reports."""

    reports: int = 0
    unchanged: int = 0
    failed: int = 0
    pages: int = 0
    ocr_pages: int = 0
    unread_pages: int = 0


def extract(options: ExtractOptions, workspace: Workspace, workers: Workers) -> ExtractSummary:
    pages_file, reports_folder = input_paths(options.pages, options.reports)
    pages, pages_content = read_pages(pages_file), content_id(pages_file)
    earlier = workspace.extracted() if workspace.record(STAGE) else ()
    plans, problems, sample = make_plans(pages, ReportsFolder(reports_folder), options, earlier)
    with workspace.writing():
        current = set() if options.force else _unchanged(workspace, plans)
        changed = [plan for plan in plans if plan.key not in current]
        extractor = Extractor(workspace, workers, options, changed)
        if problems := extractor.read(problems):
            raise BadRowsError(str(pages_file), problems)

        summary, chosen = ExtractSummary(len(plans), len(current)), {plan.key for plan in plans}
        obsolete: set[str] = set()
        with workspace.replacing(STAGE) as files:
            extractor.split(files)
            index = Index(files)
            for done, report in enumerate(
                _records(pages.reports, workspace, extractor, files, obsolete), 1
            ):
                index.add(report)
                if report.key in chosen:
                    _account_for(report, summary)
                workers.progress("Saving text", done, len(pages.reports))
            origins = Origins(
                workspace.root,
                link_to(pages_file, workspace.root),
                pages_content,
                rows_id(pages),
                link_to(reports_folder, workspace.root),
                _states(plans, reports_folder, workspace.origins().files if options.only else {}),
            )
            files.path(ORIGINS).write_bytes(origins.to_json())
            stamps = (workspace.record(STAGE) or {}).get("files", {})
            record = index.record() | {"sample": asdict(sample), "files": stamps}
            files.commit(record, obsolete)
    if len(record["settings"]) > 1:
        log.warning("Reports were extracted with different settings: see %s", workspace / SECTIONS)
    return summary


def _states(plans: list[Plan], folder: Path, kept: dict[str, Any]) -> dict[str, Any]:
    sources = (part.source for plan in plans for part in plan.parts if part.source.content)
    prefix = f"{folder}{'/' if is_remote(folder) else os.sep}"
    return kept | {
        str(source.path).removeprefix(prefix): (source.state, source.content) for source in sources
    }


def _unchanged(workspace: Workspace, plans: list[Plan]) -> set[tuple[str, int | None]]:
    if not workspace.record(STAGE):
        return set()
    fingerprints = {plan.key: plan.fingerprint for plan in plans}
    splits = {f"split/{name}" for name, _ in files_under(workspace / "split")}
    if is_remote(workspace.root):
        list(files_under(workspace / "text"))  # one listing answers for every file
    return {
        old.key
        for old in workspace.extracted()
        if fingerprints.get(old.key) == old.fingerprint
        and not old.error
        and (not old.split_file or old.split_file in splits)
        and (not old.text_file or workspace.has_text(old))
    }


def _records(
    reports: list[Report],
    workspace: Workspace,
    extractor: Extractor,
    files: Replacement,
    obsolete: set[str],
) -> Iterator[Extracted]:
    """New records and kept ones, in order. Adds the files that none needs to `obsolete`."""
    can_keep = workspace.record(STAGE) is not None
    earlier = workspace.extracted()
    old = next(earlier, None)
    for report in reports:
        key, record = (report.company, report.year), None
        while old and report_order(*old.key) <= report_order(*key):
            obsolete.update((old.text_file, old.split_file))
            if old.key == key and can_keep:
                record = replace(old, carried=report.carried)
            old = next(earlier, None)
        if plan := extractor.plans.get(key):
            record = extractor.record(plan, files)
        if record:
            obsolete.difference_update((record.text_file, record.split_file))
            yield record
    for rest in (*([old] if old else []), *earlier):
        obsolete.update((rest.text_file, rest.split_file))


def _account_for(report: Extracted, summary: ExtractSummary) -> None:
    summary.failed += bool(report.error)
    summary.pages += report.page_count
    summary.ocr_pages += report.ocr_pages
    summary.unread_pages += report.unread_pages
    if report.message:
        log.log(
            logging.ERROR if report.error else logging.WARNING,
            "%s: %s",
            report.label,
            report.message,
        )
