"""Getting every wanted page of every PDF into the cache: text layers first, then OCR."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from math import ceil

from sdgcount import limits
from sdgcount.execution.jobs import Job, Outcome
from sdgcount.execution.workers import Workers
from sdgcount.extraction import tasks
from sdgcount.pdf.records import GARBLED, Depth, Page, Range, Reading, first_in_lesson
from sdgcount.study.options import ExtractOptions
from sdgcount.study.sources import Source
from sdgcount.workspace.cache import PageCache

# Each job opens its file and reads a few neighbouring pages, so jobs should not be too small.
_PAGES_PER_JOB = {Depth.LAYER: 64, Depth.LOOK: 32, Depth.OCR: 8}
_JOBS_PER_WORKER = 8


@dataclass(slots=True, eq=False)
class Wanted:
    """One PDF, what is wanted of it, and what has been learnt."""

    source: Source
    selections: list[list[Range] | None] = field(default_factory=list)
    """What each report wants of it. None is the whole file."""
    unchecked: list[Range] = field(default_factory=list)
    """Ranges to check for being printed page numbers."""
    page_count: int = 0
    error: str = ""
    seconds: float = 0
    checked: dict[Range, Range | None] = field(default_factory=dict)
    stopped: dict[int, str] = field(default_factory=dict)
    """Pages that hung or crashed, with the cause."""
    awaiting_ocr: dict[int, Page] = field(default_factory=dict)
    ocr_errors: dict[int, str] = field(default_factory=dict)

    def pages_of(self, selection: list[Range] | None) -> list[int]:
        end = self.page_count or limits.PAGES
        return [
            n for first, last in selection or [(1, end)] for n in range(first, min(last, end) + 1)
        ]

    def note_awaiting(self, pages: Iterable[Page]) -> None:
        """Without their text, which OCR makes anew and which a large study could not hold."""
        self.awaiting_ocr |= {p.number: replace(p, text="") for p in pages if p.awaits_ocr}

    def error_in(self, selection: list[Range] | None) -> str:
        """Reports that share a file do not share the failure of one page."""
        causes = map(self.stopped.get, self.pages_of(selection)) if self.stopped else ()
        return self.error or next(filter(None, causes), "")

    def numbers(self) -> set[int]:
        """The pages of the reports that have not failed."""
        return {n for own in self.selections if not self.error_in(own) for n in self.pages_of(own)}


Batch = tuple[Wanted, Sequence[int]]
Submitted = dict[Job[Reading], tuple[Wanted, Sequence[int], Sequence[int]]]
"""For each job: its file, its pages, and the pages that it avoids."""


class Reader:
    def __init__(self, workers: Workers, cache: PageCache, options: ExtractOptions) -> None:
        self._workers, self._cache, self._options = workers, cache, options

    def count_pages(self, files: list[Wanted]) -> None:
        for file in files:
            file.page_count = file.page_count or self._cache.load(file.source.content).page_count
        unknown = [file for file in files if not file.page_count and not file.error]
        self._run("Opening files", Depth.LAYER, [(file, ()) for file in unknown])

    def read_layers(self, files: list[Wanted]) -> None:
        self.count_pages([file for file in files if None in file.selections])
        depth = Depth.LOOK if self._options.renders else Depth.LAYER
        batches: list[Batch] = []
        for file in files:
            known = self._cache.load(file.source.content)
            file.page_count = file.page_count or known.page_count
            file.checked = known.checked
            file.unchecked = [pair for pair in file.unchecked if pair not in known.checked]
            numbers = sorted(file.numbers())
            file.note_awaiting(known.pages[n] for n in numbers if n in known.pages)
            missing = [number for number in numbers if number not in known.pages]
            if missing or file.unchecked or not file.page_count:
                batches += _batches(file, missing, _PAGES_PER_JOB[depth]) or [(file, ())]
        self._run("Reading pages", depth, batches)

    def recognise(self, files: list[Wanted]) -> None:
        if total := sum(len(file.awaiting_ocr) for file in files):
            size = ceil(total / (_JOBS_PER_WORKER * self._workers.slots()))
            size = min(size, _PAGES_PER_JOB[Depth.OCR])
            batches = [batch for file in files for batch in _ocr_batches(file, size)]
            self._run("Reading by OCR", Depth.OCR, batches)

    def _run(self, label: str, depth: Depth, batches: list[Batch]) -> None:
        total, done = sum(len(numbers) or 1 for _, numbers in batches), 0
        # The longest first, so that no worker is left with one while the others have finished.
        batches = sorted(batches, key=lambda batch: -len(batch[1]))
        while batches:
            self._workers.progress(label, done, total)
            again: list[Batch] = []
            submitted: Submitted = {}
            for job, outcome in self._workers.run_jobs(self._jobs(batches, depth, submitted)):
                file, numbers, avoided = submitted.pop(job)
                if outcome.value:
                    self._keep(file, outcome.value, outcome.seconds)
                elif rest := _after_failure(file, numbers, avoided, depth, outcome):
                    again.append((file, rest))
                    continue
                done += len(numbers) or 1
                self._workers.progress(label, done, total)
            batches = again

    def _jobs(
        self, batches: list[Batch], depth: Depth, submitted: Submitted
    ) -> Iterator[Job[Reading]]:
        for file, numbers in batches:
            if file.stopped:
                numbers = sorted(file.numbers().intersection(numbers))
            if file.error or (file.stopped and not numbers):
                continue
            path, avoided = file.source.path, tuple(file.stopped)
            seconds = self._options.page_seconds
            if depth is Depth.OCR:
                looked_at = [file.awaiting_ocr[number] for number in numbers]
                job = Job(tasks.recover, path, (looked_at, avoided), seconds, uses_ocr=True)
            else:
                checked, file.unchecked = file.unchecked, []
                arguments = (numbers, self._options.engine, depth, avoided, checked)
                job = Job(tasks.read, path, arguments, seconds)
            submitted[job] = file, numbers, avoided
            yield job

    def _keep(self, file: Wanted, reading: Reading, seconds: float) -> None:
        if change := file.source.change():
            file.error = change
            return
        self._cache.save(file.source.content, reading)
        file.page_count = reading.page_count
        file.checked |= reading.checked
        file.note_awaiting(reading.pages.values())
        file.seconds += seconds
        if file.seconds > limits.FILE_SECONDS:
            file.error = f"took over {limits.FILE_SECONDS:,} seconds: run again to read the rest"


def _after_failure(
    file: Wanted,
    numbers: Sequence[int],
    avoided: Sequence[int],
    depth: Depth,
    outcome: Outcome[Reading],
) -> Sequence[int]:
    """Note a job's failure, and return the pages that are worth another try."""
    page = outcome.stopped_at
    if depth is Depth.OCR:  # the pages keep their text layer, and count as unread
        failed = [page] if page in numbers else numbers
        file.ocr_errors |= dict.fromkeys(failed, outcome.error)
        return [number for number in numbers if number not in failed]
    if page and page not in avoided:  # it may only have been consulted for running headers
        file.stopped[page] = outcome.error
        return numbers
    file.error = file.error or outcome.error
    return ()


def _ocr_batches(file: Wanted, most: int) -> list[Batch]:
    """Garbled pages that share a lesson share a job, so that their fonts are learnt once."""
    garbled = sorted(n for n, page in file.awaiting_ocr.items() if page.lacks == GARBLED)
    lessons: list[Batch] = [(file, list(pages)) for _, pages in groupby(garbled, first_in_lesson)]
    return lessons + _batches(file, sorted(file.awaiting_ocr.keys() - garbled), most)


def _batches(file: Wanted, numbers: list[int], most: int) -> list[Batch]:
    size = ceil(len(numbers) / ceil(len(numbers) / most)) if numbers else 1
    return [(file, numbers[i : i + size]) for i in range(0, len(numbers), size)]
