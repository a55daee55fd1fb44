"""Extract the reports that changed, and keep the rest."""

import hashlib
import logging
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sdgcount.cluster.jobs import Job
from sdgcount.cluster.workers import Workers
from sdgcount.errors import BadRowsError, UnreadableFileError
from sdgcount.extraction import tables, tasks
from sdgcount.extraction.assembly import assemble
from sdgcount.extraction.options import ExtractOptions
from sdgcount.extraction.plan import Plan, Problems, make_plans, past_the_end, translate_printed
from sdgcount.extraction.reading import Reader, Wanted
from sdgcount.extraction.sources import ReportsFolder
from sdgcount.extraction.textfiles import count_text_pages
from sdgcount.files.paths import files_under, is_remote
from sdgcount.identity import build_id, libraries
from sdgcount.pages import Coverage, Report, read_pages, report_order
from sdgcount.workspace import columns, folder
from sdgcount.workspace.cache import PageCache
from sdgcount.workspace.folder import Replacement, Workspace
from sdgcount.workspace.records import Extracted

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


def extract(
    pages_file: Path,
    reports_folder: Path,
    workspace: Workspace,
    workers: Workers,
    options: ExtractOptions,
    only: Sequence[str] = (),
) -> ExtractSummary:
    pages, supplied = read_pages(pages_file), ReportsFolder(reports_folder)
    plans, problems = make_plans(pages, supplied, only, options)
    with workspace.writing():
        current = set() if options.force else _unchanged(workspace, plans)
        run = _Run(workspace, workers, options, [plan for plan in plans if plan.key not in current])
        if problems := run.read(problems):
            raise BadRowsError(str(pages_file), problems)
        summary = ExtractSummary(len(plans), len(current))
        named = {plan.key for plan in plans}
        run.write(pages.reports, named, summary, len(supplied.pdf_names()))
    return summary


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


class _Run:
    def __init__(
        self, workspace: Workspace, workers: Workers, options: ExtractOptions, plans: list[Plan]
    ) -> None:
        self._workspace, self._workers, self._options = workspace, workers, options
        self._plans = {plan.key: plan for plan in plans}
        self._cache = PageCache(workspace, f"{options.engine} {options.renders}")
        self._files: dict[str, Wanted] = {}

    def read(self, problems: Problems) -> Problems:
        """Fill the cache, unless rows are bad: then only find all that are."""
        plans, options = list(self._plans.values()), self._options
        problems = problems + translate_printed(plans, self._workers, options.page_seconds)
        for plan in plans:
            for source, ranges in plan.by_file():
                if not source.is_text and not source.error:
                    file = self._files.setdefault(source.content, Wanted(source))
                    file.whole |= ranges is None
                    file.ranges += ranges or ()
                    if ranges and not any(part.printed for part in plan.parts):
                        file.unchecked.append(ranges[0])
        files = list(self._files.values())
        if options.force and not problems:
            for content in self._files:
                self._cache.forget(content)
        reader = Reader(self._workers, self._cache, options)
        (reader.count_pages if problems else reader.read_layers)(files)
        problems += [problem for plan in plans for problem in self._past_the_end(plan)]
        if not problems:
            reader.recognise(files)
        return problems

    def _past_the_end(self, plan: Plan) -> Iterator[tuple[int, str]]:
        for part in plan.parts:
            if not part.ranges or part.source.error:
                continue
            try:
                source = part.source
                count = (
                    count_text_pages(source)
                    if source.is_text
                    else self._files[source.content].page_count
                )
            except UnreadableFileError:  # reported when its text is read
                continue
            yield from past_the_end(part, count) if count else ()

    def write(
        self,
        reports: list[Report],
        chosen: set[tuple[str, int | None]],
        summary: ExtractSummary,
        pdfs: int,
    ) -> None:
        obsolete: set[str] = set()
        inputs: dict[str, str] = {}
        settings: list[dict[str, str | bool]] = []
        digest = hashlib.sha256()
        with self._workspace.replacing(STAGE) as files:
            manifest = files.open(folder.EXTRACTED)
            add_sections = files.table(folder.SECTIONS, columns.SECTIONS)
            add_pages = files.table(folder.PAGE_INDEX, columns.PAGE_INDEX)
            for done, report in enumerate(self._records(reports, files, obsolete), 1):
                manifest.write(line := report.to_json())
                digest.update(line)
                add_sections([tables.section_row(report)])
                add_pages(tables.page_rows(report))
                inputs |= report.files
                settings += [report.settings] * (report.settings not in settings)
                if report.key in chosen:
                    _account_for(report, summary)
                self._workers.progress("Saving text", done, len(reports))
            if len(settings) > 1:
                log.warning(
                    "Reports in %s were extracted with different settings: see sections.csv",
                    self._workspace.root,
                )
            record = {
                "id": digest.hexdigest(),
                "build": build_id(),
                "libraries": libraries(),
                "settings": settings,
                "inputs": inputs,
                "pdfs_in_folder": pdfs,
            }
            files.commit(record, obsolete)

    def _records(
        self, reports: list[Report], files: Replacement, obsolete: set[str]
    ) -> Iterator[Extracted]:
        """New records and kept ones, in order. Adds the files that none needs to `obsolete`."""
        can_keep = self._workspace.record(STAGE) is not None
        earlier = self._workspace.extracted()
        old = next(earlier, None)
        for report in reports:
            key, record = (report.company, report.year), None
            while old and report_order(*old.key) <= report_order(*key):
                obsolete.update((old.text_file, old.split_file))
                if old.key == key and can_keep:
                    record = replace(old, carried=report.carried)
                old = next(earlier, None)
            if key in self._plans:
                record = self._make(self._plans[key], files)
            if record:
                obsolete.difference_update((record.text_file, record.split_file))
                yield record
        for rest in (*([old] if old else []), *earlier):
            obsolete.update((rest.text_file, rest.split_file))

    def _make(self, plan: Plan, files: Replacement) -> Extracted:
        report, options = plan.report, self._options
        record = Extracted(
            *plan.key,
            files={part.source.name: part.source.content for part in plan.parts},
            carried=report.carried,
            coverage=report.coverage.value,
            settings=options.settings(),
            fingerprint=plan.fingerprint,
        )
        sources = list(plan.by_file())
        errors, warnings = [plan.error], []
        errors += [
            f"{section.file} was unreadable: replace it, delete its row and run `locate`"
            for section in report.sections
            if section.ranges == () and section.coverage is Coverage.UNREADABLE
        ]
        for source, ranges in sources:
            file = self._files.get(source.content, Wanted(source))
            errors.append((error := source.error or file.error) and f"{source.name} {error}")
            if ranges and (meant := file.checked.get(ranges[0])):
                warnings.append(
                    f"pages {ranges[0][0]}-{ranges[0][1]} of {source.name} look like printed page "
                    f"numbers: the section is at PDF pages {meant[0]}-{meant[1]}. "
                    "Record those, or use --numbering printed"
                )
        if any(errors) or not sources:
            return replace(record, error="; ".join(filter(None, errors)))

        name = folder.text_name(*plan.key)
        try:
            with files.path(name).open("wb") as out:
                text = assemble(plan, self._cache, options, out)
        except UnreadableFileError as error:
            files.discard(name)
            return replace(record, error=str(error))
        record = replace(
            record,
            warning="; ".join(warnings),
            text_file=name,
            text_hash=text.text_hash,
            text_bytes=files.path(name).stat().st_size,
            stretches=text.stretches,
            notes=text.notes,
            icons_read=options.renders,
        )
        return self._split(plan, record, files) if options.split else record

    def _split(self, plan: Plan, record: Extracted, files: Replacement) -> Extracted:
        section: bytes | None = None
        for source, _ in plan.by_file():
            if not source.is_text:
                numbers = [page for file, page, _ in record.pages() if file == source.name]
                job = Job(
                    tasks.cut_out, source.path, (numbers, section), self._options.page_seconds
                )
                [(_, outcome)] = self._workers.run_jobs([job])
                if outcome.error:
                    return replace(record, warning=f"not split: {source.name} {outcome.error}")
                section = outcome.value
        if section is None:
            return record
        files.path(name := folder.split_name(*plan.key)).write_bytes(section)
        return replace(record, split_file=name)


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
