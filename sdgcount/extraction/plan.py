"""Which pages of which files each report is made of, and what is wrong with the rows."""

import hashlib
import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from sdgcount.builds import build_id
from sdgcount.errors import InputError
from sdgcount.execution.jobs import Job
from sdgcount.execution.workers import Workers
from sdgcount.extraction import tasks
from sdgcount.pdf.records import Range
from sdgcount.study.options import ExtractOptions, Numbering
from sdgcount.study.pages_file import PagesFile, Report
from sdgcount.study.selection import fold, select
from sdgcount.study.sources import ReportsFolder, Source, examine
from sdgcount.workspace.extracted import Extracted, label_of
from sdgcount.workspace.origins import sections_id

log = logging.getLogger(__name__)
Problems = list[tuple[int, str]]


@dataclass(slots=True)
class Part:
    """One row, with its file found."""

    line: int
    source: Source
    ranges: tuple[Range, ...] | None
    printed: bool


@dataclass(slots=True, eq=False)
class Plan:
    report: Report
    parts: list[Part]
    error: str = ""
    inputs: str = field(default="", init=False)
    """A hash of its rows, then one of its files."""
    fingerprint: str = field(default="", init=False)
    """Of those, the settings and the code."""

    @property
    def key(self) -> tuple[str, int | None]:
        return self.report.company, self.report.year

    def by_file(self) -> Iterator[tuple[Source, list[Range] | None]]:
        """Each distinct file with its ranges in order, no page twice. None is the whole file."""
        files: dict[str, list[Part]] = defaultdict(list)
        for part in sorted(self.parts, key=lambda part: part.source.name):
            if part.ranges != ():
                files[part.source.content or part.source.name].append(part)
        for parts in files.values():
            whole = any(part.ranges is None for part in parts)
            ranges = [pair for part in parts for pair in part.ranges or ()]
            yield parts[0].source, None if whole else _merged(ranges)


@dataclass(frozen=True)
class SampleSizes:
    """How many files the pages file names, how many PDFs it does not, and its reports."""

    named: int
    unnamed: int
    reports: int
    unnamed_files: list[str]


def make_plans(
    pages: PagesFile, folder: ReportsFolder, options: ExtractOptions, earlier: Iterable[Extracted]
) -> tuple[list[Plan], Problems, SampleSizes]:
    """A plan for each report to extract, the problems of the pages file, and the whole sample.

    Beside those that `--only` picks, these are the `earlier` ones whose rows or files have changed.
    """
    problems = list(pages.problems)
    found, missing = {}, {}
    for typed in dict.fromkeys(
        s.file for report in pages.reports for s in report.sections if s.file
    ):
        try:
            found[typed] = folder.find(typed)
        except InputError as error:
            missing[typed] = str(error)
    if missing and not (found or folder.files or problems or options.only):
        raise InputError(next(iter(missing.values())))  # one cause, so not once for each row

    def files_of(report: Report) -> list[str]:
        return [found.get(section.file, (section.file,))[0] for section in report.sections]

    picked = select(
        pages.reports,
        options.only,
        lambda r: [r.company, label_of(r.company, r.year), *files_of(r)],
    )
    keys = {(report.company, report.year) for report in pages.reports}
    picked_keys = {(report.company, report.year) for report in picked}
    held = {old.key: (old.inputs, set(old.files)) for old in earlier} if options.only else {}
    # A report whose name was respelt is known by its files.
    orphaned = {name for key, (_, names) in held.items() if key not in keys for name in names}
    chosen = [
        report
        for report in pages.reports
        if (key := (report.company, report.year)) in picked_keys
        or key in held
        or orphaned.intersection(files_of(report))
    ]
    sections = [section for report in chosen for section in report.sections]
    sources = examine({found[s.file] for s in sections if s.file in found})
    named = {name for name, _ in found.values()}
    unnamed = [name for name in folder.pdf_names() if name not in named]
    if not options.only:
        _point_out(unnamed, pages.reports)

    plans = []
    for report in chosen:
        parts = [
            Part(
                s.line,
                sources[found[s.file][0]],
                s.ranges,
                (s.numbering or options.numbering) == Numbering.PRINTED,
            )
            for s in report.sections
            if s.file in found
        ]
        plan = Plan(report, parts)
        rows = _hash(sections_id(report))
        plan.inputs = rows + _hash(sorted((p.source.name, p.source.content) for p in parts))
        plan.fingerprint = _hash(build_id(), options.settings(), options.split, plan.inputs)
        lost = [(s.line, missing[s.file]) for s in report.sections if s.file in missing]
        if plan.key not in picked_keys:
            before = held[plan.key][0] if plan.key in held else "new"
            # A file that was put away has not changed. Format 1 does not say what its rows were.
            if before == plan.inputs or (lost and before[: len(rows)] in (rows, "")):
                continue
            log.info("Also extracting %s, whose text may be out of date", label_of(*plan.key))
        problems += lost
        plans.append(plan)
    return plans, problems, SampleSizes(len(named), len(unnamed), len(pages.reports), unnamed)


def _hash(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:32]


def translate_printed(plans: list[Plan], workers: Workers, seconds: float) -> Problems:
    """Replace printed page numbers by positions."""
    jobs = {
        Job(tasks.find_printed, part.source.path, (part.ranges,), seconds): (plan, part)
        for plan in plans
        for part in plan.parts
        if part.printed and part.ranges and not (part.source.is_text or part.source.error)
    }
    problems = []
    for done, (job, outcome) in enumerate(workers.run_jobs(jobs), 1):
        plan, part = jobs[job]
        part.ranges, problem = outcome.value or ((), "")
        if problem:
            problems.append((part.line, f"{part.source.name} {problem}"))
        elif outcome.error:
            plan.error = f"{part.source.name} {outcome.error}"
        workers.progress("Finding printed pages", done, len(jobs))
    return problems


def past_the_end(part: Part, page_count: int) -> Problems:
    has = f"{page_count} page{'s' * (page_count != 1)}"
    return [
        (part.line, f"page {last} is past the end of {part.source.name}, which has {has}")
        for _, last in part.ranges or ()
        if last > page_count
    ]


def _merged(ranges: list[Range]) -> list[Range]:
    merged: list[Range] = []
    for first, last in sorted(ranges):
        if merged and first <= merged[-1][1] + 1:
            merged[-1] = merged[-1][0], max(last, merged[-1][1])
        else:
            merged.append((first, last))
    return merged


def _point_out(unnamed: list[str], reports: list[Report]) -> None:
    if unnamed:
        more = f" and {len(unnamed) - 10} more" if len(unnamed) > 10 else ""
        log.warning(
            "No row names these PDFs, so they are not counted: %s%s", ", ".join(unnamed[:10]), more
        )
    for report in reports:
        if (
            not report.year
            and report.sections[1:]
            and any("; " in v for v in report.carried.values())
        ):
            log.warning(
                "The differing rows of %s count as one report: add a column `year` if they are not",
                report.company,
            )
    for _, group in groupby(dict.fromkeys(report.company for report in reports), fold):
        if len(spellings := list(group)) > 1:
            log.warning(
                "%s count as separate companies: spell them alike if they are one",
                " and ".join(spellings),
            )
