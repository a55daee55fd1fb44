"""What the stages see of execution: PDF jobs to run, and bags of text to compute."""

import logging
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any, Protocol, Self

from dask.local import get_sync

from sdgcount.errors import ClusterError, InternalError, UnreadableFileError, UsageError, unopened
from sdgcount.execution.bags import Piece, bag_of, windows
from sdgcount.execution.jobs import Job, Outcome, Task, Value
from sdgcount.execution.local import Processes
from sdgcount.execution.sandbox.parent import StoppedError
from sdgcount.execution.stream import Work, stream
from sdgcount.files.paths import is_remote
from sdgcount.study.options import WorkerOptions

log = logging.getLogger(__name__)

Progress = Callable[[str, int, int], None]
"""Called with what is being done, how much is done and how much there is."""

_LITTLE_TEXT = 8 << 20  # done here in less time than processes take to start


class Backend(Protocol):
    shares_files: bool

    def slots(self) -> int:
        """How many tasks can run at once. Raises ClusterError once none ever will."""

    def run(self, task: Task) -> Future[Outcome[Any]]: ...

    def compute(self, collection: Any) -> Future[Any]: ...

    def close(self) -> None: ...


class Workers:
    """One set of workers for all the stages of a command."""

    def __init__(self, options: WorkerOptions, progress: Progress | None = None) -> None:
        if options.dashboard is not None and options.scheduler != "local":
            raise UsageError("--dashboard needs --scheduler local")
        self.progress: Progress = progress or (lambda label, done, total: None)
        self._are_chosen = bool(options.workers or options.scheduler)
        if options.scheduler:
            from sdgcount.execution.cluster import Cluster  # `distributed` is slow to import

            self._backend: Backend = Cluster(options.scheduler, options.workers, options.dashboard)
        else:
            self._backend = Processes(options.workers)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._backend.close()

    def slots(self) -> int:
        return self._backend.slots()

    def can_open(self, file: Path) -> bool:
        """Whether a task may carry the file's address in place of its bytes."""
        return is_remote(file) or self._backend.shares_files

    def run_jobs(self, jobs: Iterable[Job[Value]]) -> Iterator[tuple[Job[Value], Outcome[Value]]]:
        """Each job with its outcome, as they finish."""
        for work, future in stream(map(self._work_of, jobs), self.slots, in_order=False):
            yield work.key, _outcome(work.key, future)

    def compute(
        self, label: str, pieces: Iterable[Piece], total_bytes: float, graph: Callable[[Any], Any]
    ) -> Iterator[Any]:
        """The result of `graph(bag)` for each window of the pieces, in order."""
        is_little = total_bytes < _LITTLE_TEXT and not self._are_chosen
        compute = _compute_here if is_little else self._backend.compute

        def work_of(window: list[list[Piece]]) -> Work:
            size = sum(piece.size for partition in window for piece in partition)
            name = f"{window[0][0]}{' and what follows' * bool(window[0][1:] or window[1:])}"
            return Work(name, lambda: compute(graph(bag_of(window))), size, slots=2)

        every, done = map(work_of, windows(pieces, total_bytes, self.slots())), 0
        for work, future in stream(every, self.slots, in_order=True):
            if isinstance(future.exception(), StoppedError):
                raise ClusterError(
                    f"workers keep dying on {work.key}: "
                    "give them more memory, and check that each has this sdgcount"
                )
            done += work.size
            self.progress(label, done, max(done, int(total_bytes)))
            yield future.result()

    def _work_of(self, job: Job[Any]) -> Work:
        try:
            source = job.file if self.can_open(job.file) else job.file.read_bytes()
        except OSError as error:  # as it would fail on a worker that shares our files
            return Work(job, partial(_finished, Outcome(error=unopened(error))), 0)
        size = len(source) if isinstance(source, bytes) else 0
        return Work(job, partial(self._backend.run, Task(job, source)), size)


def _outcome(job: Job[Value], future: Future[Outcome[Value]]) -> Outcome[Value]:
    """A failure costs only its own report, unless no report could be read at all."""
    try:
        outcome = future.result()
    except UnreadableFileError as error:
        return Outcome(error=str(error))
    except (StoppedError, InternalError, ImportError) as error:
        if isinstance(error, StoppedError) and error.page is not None:
            return Outcome(error=str(error), stopped_at=error.page)
        if isinstance(error, ImportError) and not job.uses_ocr:
            raise
        log.error("sdgcount itself failed on %s", job.file.name, exc_info=error)
        cause = f"was not read, through a fault of sdgcount or its installation ({error})"
        return Outcome(error=f"{cause}: --debug shows where", is_ours=True)
    log.debug("%s read %s", outcome.worker, job.file.name)
    return outcome


def _compute_here(collection: Any) -> Future[Any]:
    return _finished(collection.compute(scheduler=get_sync))


def _finished(result: Any) -> Future[Any]:
    future: Future[Any] = Future()
    future.set_result(result)
    return future
