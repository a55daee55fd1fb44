"""Taking a set of plans through reading to their records."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import IO

from sdgcount.errors import UnreadableFileError
from sdgcount.execution.workers import Workers
from sdgcount.extraction.assembly import Assembled, Piece, assemble, pdf_piece
from sdgcount.extraction.plan import Plan, Problems, past_the_end, translate_printed
from sdgcount.extraction.reading import Reader, Wanted
from sdgcount.extraction.repeated_pages import RepeatedPages
from sdgcount.extraction.splitting import Parts, write_splits
from sdgcount.extraction.textbags import Made, assemble_texts, suits_a_worker
from sdgcount.extraction.textfiles import count_text_pages, text_pieces
from sdgcount.pdf.records import Page, Range
from sdgcount.study.options import ExtractOptions
from sdgcount.study.pages_file import Coverage
from sdgcount.study.sources import Source
from sdgcount.workspace import layout
from sdgcount.workspace.cache import PageCache
from sdgcount.workspace.extracted import Extracted
from sdgcount.workspace.folder import Workspace
from sdgcount.workspace.publishing import Replacement


class Extractor:
    """Call `read`, then `split`, then `record` for each plan in order."""

    def __init__(
        self, workspace: Workspace, workers: Workers, options: ExtractOptions, plans: list[Plan]
    ) -> None:
        self.plans = {plan.key: plan for plan in plans}
        self._workers, self._options = workers, options
        self._cache = PageCache(workspace, f"{options.engine} {options.renders}")
        self._files: dict[str, Wanted] = {}
        self._splits: dict[str, str] = {}
        """Each PDF that --split was to write, with the cause if it could not."""

    def read(self, problems: Problems) -> Problems:
        """Fill the cache, unless rows are bad: then only find all that are."""
        plans, options = list(self.plans.values()), self._options
        problems = problems + translate_printed(plans, self._workers, options.page_seconds)
        for plan in plans:
            for source, ranges in plan.by_file():
                if not source.is_text and not source.error:
                    file = self._files.setdefault(source.content, Wanted(source))
                    file.selections.append(ranges)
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

    def split(self, files: Replacement) -> None:
        wanted: dict[str, Parts] = {}
        for plan in filter(self._has_text, self.plans.values() if self._options.split else ()):
            repeats = self._repeats(plan)
            for source, _, ranges in self._pdfs(plan):
                if numbers := [page.number for page in self._pages(source, ranges, repeats)]:
                    wanted.setdefault(layout.split_name(*plan.key), []).append((source, numbers))
        errors = write_splits(wanted, files, self._workers, self._options.page_seconds)
        self._splits = dict.fromkeys(wanted, "") | errors

    def record(self, plan: Plan, files: Replacement) -> Extracted:
        record = Extracted(
            *plan.key,
            files={part.source.name: part.source.content for part in plan.parts},
            carried=plan.report.carried,
            coverage=plan.report.coverage.value,
            settings=self._options.settings(),
            fingerprint=plan.fingerprint,
            inputs=plan.inputs,
            error="; ".join(filter(None, self._errors(plan))),
        )
        if not self._has_text(plan):
            return record
        name, split = layout.text_name(*plan.key), layout.split_name(*plan.key)
        repeats = self._repeats(plan)
        try:
            with files.path(name).open("wb") as out:
                assembled = self._assemble(plan, out, repeats)
            for source, _ in plan.by_file():  # a PDF's pages were checked as they were cached
                if (source.is_text or self._options.split) and (change := source.change()):
                    raise UnreadableFileError(f"{source.name} {change}")
        except UnreadableFileError as error:
            files.discard(name)
            files.discard(split)
            return replace(record, error=str(error))
        setbacks = [*self._ocr_failures(plan), *filter(None, [self._splits.get(split)])]
        return replace(
            record,
            **assembled._asdict(),
            icons_read=self._options.renders and not any(s.is_text for s, _ in plan.by_file()),
            text_file=name,
            split_file=split if self._splits.get(split) == "" else "",
            warning="; ".join([*setbacks, *self._printed_numbers(plan), *repeats.warnings()]),
            # Without its fingerprint, the next run tries the report again.
            fingerprint="" if setbacks else plan.fingerprint,
        )

    def _assemble(self, plan: Plan, out: IO[bytes], repeats: RepeatedPages) -> Assembled:
        if not suits_a_worker(plan):
            parts = (
                (source.name, self._pieces(source, own, repeats)) for source, own in plan.by_file()
            )
            return assemble(parts, out)
        if isinstance(made := next(self._from_workers), UnreadableFileError):
            raise made
        out.write(made[1])
        return made[0]

    @cached_property
    def _from_workers(self) -> Iterator[Made]:
        plans = [plan for plan in self.plans.values() if self._has_text(plan)]
        return assemble_texts(list(filter(suits_a_worker, plans)), self._workers)

    def _pieces(
        self, source: Source, ranges: list[Range] | None, repeats: RepeatedPages
    ) -> Iterator[Piece]:
        if source.is_text:
            return text_pieces(source.name, source.path, ranges)
        keep_headers = self._options.keep_headers
        return (pdf_piece(page, keep_headers) for page in self._pages(source, ranges, repeats))

    def _pages(
        self, source: Source, ranges: list[Range] | None, repeats: RepeatedPages
    ) -> list[Page]:
        known = self._cache.load(source.content).pages
        numbers = self._files[source.content].pages_of(ranges)
        return repeats.without(source.name, [known[number] for number in numbers])

    def _repeats(self, plan: Plan) -> RepeatedPages:
        return RepeatedPages(sum(1 for _ in self._pdfs(plan)))

    def _has_text(self, plan: Plan) -> bool:
        return any(plan.by_file()) and not any(self._errors(plan))

    def _pdfs(self, plan: Plan) -> Iterator[tuple[Source, Wanted, list[Range] | None]]:
        for source, ranges in plan.by_file():
            if file := self._files.get(source.content):
                yield source, file, ranges

    def _errors(self, plan: Plan) -> Iterator[str]:
        yield plan.error
        for section in plan.report.sections:
            if section.ranges == () and section.coverage is Coverage.UNREADABLE:
                yield f"{section.file} was unreadable: replace it, delete its row and run `locate`"
        yield from (f"{source.name} {source.error}" for source, _ in plan.by_file() if source.error)
        for source, file, ranges in self._pdfs(plan):
            if error := file.error_in(ranges):
                yield f"{source.name} {error}"

    def _ocr_failures(self, plan: Plan) -> Iterator[str]:
        for source, file, ranges in self._pdfs(plan):
            causes = (file.ocr_errors.get(page) for page in file.pages_of(ranges))
            if cause := next(filter(None, causes), None):
                yield f"OCR failed: {source.name} {cause}"

    def _printed_numbers(self, plan: Plan) -> Iterator[str]:
        for source, file, ranges in self._pdfs(plan):
            if ranges and (meant := file.checked.get(ranges[0])):
                yield (
                    f"pages {ranges[0][0]}-{ranges[0][1]} of {source.name} look like printed page "
                    f"numbers: the section is at PDF pages {meant[0]}-{meant[1]}. "
                    "Record those, or use --numbering printed"
                )

    def _past_the_end(self, plan: Plan) -> Iterator[tuple[int, str]]:
        for part in plan.parts:
            if not part.ranges or (source := part.source).error:
                continue
            try:
                file = self._files.get(source.content)
                count = file.page_count if file else count_text_pages(source.name, source.path)
            except UnreadableFileError:  # reported when its text is read
                continue
            yield from past_the_end(part, count) if count else ()
