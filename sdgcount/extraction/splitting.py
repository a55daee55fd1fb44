"""--split: each report's pages as a PDF of their own."""

from collections.abc import Iterator

from sdgcount.execution.jobs import Job
from sdgcount.execution.workers import Workers
from sdgcount.extraction import tasks
from sdgcount.study.sources import Source
from sdgcount.workspace.publishing import Replacement

Parts = list[tuple[Source, list[int]]]


def write_splits(
    wanted: dict[str, Parts], files: Replacement, workers: Workers, page_seconds: float
) -> dict[str, str]:
    """Write each named PDF from its parts. Returns the cause for each that could not be made."""
    errors: dict[str, str] = {}
    names: dict[Job[bytes], str] = {}

    def jobs(turn: int) -> Iterator[Job[bytes]]:
        for name, parts in wanted.items():
            if turn < len(parts) and name not in errors:
                source, numbers = parts[turn]
                earlier = files.path(name).read_bytes() if turn else None
                job = Job(tasks.cut_out, source.path, (numbers, earlier), page_seconds)
                names[job] = name
                yield job

    # A job reads one file, so a filing in several parts takes a turn for each.
    done, total = 0, sum(map(len, wanted.values()))
    for turn in range(max(map(len, wanted.values()), default=0)):
        for job, outcome in workers.run_jobs(jobs(turn)):
            name = names.pop(job)
            if outcome.value:
                files.path(name).write_bytes(outcome.value)
            else:
                files.discard(name)
                errors[name] = f"not split: {wanted[name][turn][0].name} {outcome.error}"
            workers.progress("Splitting", done := done + 1, total)
    return errors
