"""Getting every wanted page of every PDF into the cache: text layers first, then OCR."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil

from sdgcount import limits
from sdgcount.cluster.jobs import Job
from sdgcount.cluster.workers import Workers
from sdgcount.extraction import tasks
from sdgcount.extraction.options import ExtractOptions
from sdgcount.extraction.sources import Source
from sdgcount.pdf.records import Depth, Range, Reading
from sdgcount.workspace.cache import PageCache

# Each job opens its file and reads a few neighbouring pages, so jobs should not be too small.
_PAGES_PER_JOB = {Depth.LAYER: 64, Depth.LOOK: 32, Depth.OCR: 8}
_JOBS_PER_WORKER = 8


@dataclass(slots=True, eq=False)
class Wanted:
    """One PDF, what is wanted of it, and what has been learnt."""

    source: Source
    ranges: list[Range] = field(default_factory=list)
    whole: bool = False
    unchecked: list[Range] = field(default_factory=list)
    """Ranges to check for being printed page numbers."""
    page_count: int = 0
    error: str = ""
    seconds: float = 0
    checked: dict[Range, Range | None] = field(default_factory=dict)
    avoided: list[int] = field(default_factory=list)
    """Pages that hung or crashed."""
    awaiting_ocr: list[int] = field(default_factory=list)

    def numbers(self) -> list[int]:
        end = self.page_count or limits.PAGES
        ranges = [(1, end)] if self.whole else self.ranges
        return sorted({n for first, last in ranges for n in range(first, min(last, end) + 1)})


Batch = tuple[Wanted, Sequence[int]]


class Reader:
    def __init__(self, workers: Workers, cache: PageCache, options: ExtractOptions) -> None:
        self._workers, self._cache, self._options = workers, cache, options

    def count_pages(self, files: list[Wanted]) -> None:
        for file in files:
            file.page_count = file.page_count or self._cache.load(file.source.content).page_count
        unknown = [file for file in files if not file.page_count and not file.error]
        self._run("Opening files", Depth.LAYER, [(file, ()) for file in unknown])

    def read_layers(self, files: list[Wanted]) -> None:
        self.count_pages([file for file in files if file.whole])
        depth = Depth.LOOK if self._options.renders else Depth.LAYER
        batches: list[Batch] = []
        for file in files:
            known = self._cache.load(file.source.content)
            file.page_count = file.page_count or known.page_count
            file.checked = known.checked
            file.unchecked = [pair for pair in file.unchecked if pair not in known.checked]
            numbers = [] if file.error else file.numbers()
            file.awaiting_ocr = [
                n for n in numbers if n in known.pages and known.pages[n].awaits_ocr
            ]
            missing = [number for number in numbers if number not in known.pages]
            if missing or file.unchecked or not file.page_count:
                batches += _batches(file, missing, _PAGES_PER_JOB[depth]) or [(file, ())]
        self._run("Reading pages", depth, batches)

    def recognise(self, files: list[Wanted]) -> None:
        if total := sum(len(file.awaiting_ocr) for file in files):
            size = ceil(total / (_JOBS_PER_WORKER * self._workers.slots()))
            size = min(size, _PAGES_PER_JOB[Depth.OCR])
            batches = [b for file in files for b in _batches(file, sorted(file.awaiting_ocr), size)]
            self._run("Reading by OCR", Depth.OCR, batches)

    def _run(self, label: str, depth: Depth, batches: list[Batch]) -> None:
        total, done = sum(len(numbers) or 1 for _, numbers in batches), 0
        while batches:
            self._workers.progress(label, done, total)
            again: list[Batch] = []
            submitted: dict[Job[Reading], Batch] = {}
            for job, outcome in self._workers.run_jobs(
                self._jobs(batches, depth, submitted.__setitem__)
            ):
                file, numbers = submitted.pop(job)
                page = outcome.stopped_at
                if outcome.value:
                    self._keep(file, outcome.value, outcome.seconds)
                elif page and page not in numbers and page not in job.arguments[3]:
                    # It was only consulted for running headers, so do without it.
                    file.avoided.append(page)
                    again.append((file, numbers))
                    continue
                else:
                    file.error = file.error or outcome.error
                done += len(numbers) or 1
                self._workers.progress(label, done, total)
            batches = again

    def _jobs(
        self, batches: list[Batch], depth: Depth, note: Callable[[Job[Reading], Batch], None]
    ) -> Iterator[Job[Reading]]:
        for file, numbers in batches:
            if file.error:
                continue
            checked, file.unchecked = file.unchecked, []
            arguments = (numbers, self._options.engine, depth, tuple(file.avoided), checked)
            seconds = self._options.page_seconds
            job = Job(tasks.read, file.source.path, arguments, seconds, depth is Depth.OCR)
            note(job, (file, numbers))
            yield job

    def _keep(self, file: Wanted, reading: Reading, seconds: float) -> None:
        self._cache.save(file.source.content, reading)
        file.page_count = reading.page_count
        file.checked |= reading.checked
        file.awaiting_ocr += [n for n, page in reading.pages.items() if page.awaits_ocr]
        file.seconds += seconds
        if file.seconds > limits.FILE_SECONDS:
            file.error = f"took over {limits.FILE_SECONDS:,} seconds: run again to read the rest"


def _batches(file: Wanted, numbers: list[int], most: int) -> list[Batch]:
    size = ceil(len(numbers) / ceil(len(numbers) / most)) if numbers else 1
    return [(file, numbers[i : i + size]) for i in range(0, len(numbers), size)]
