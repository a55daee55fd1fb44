"""Feeding Dask graphs to workers in a bounded window, and what to do when a worker dies."""

import logging
import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar

from sdgcount.builds import build_id
from sdgcount.errors import ClusterError, UsageError, unopened
from sdgcount.execution.jobs import Job, Outcome, Task, Value
from sdgcount.execution.sandbox.parent import Sandbox
from sdgcount.files.paths import is_remote
from sdgcount.study.options import WorkerOptions

log = logging.getLogger(__name__)
Key = TypeVar("Key")

Progress = Callable[[str, int, int], None]
"""Called with what is being done, how much is done and how much there is."""

MAX_WORKERS = 256
_MAX_IN_FLIGHT = 1024
_BYTES_IN_FLIGHT = 256 << 20
_LITTLE_TEXT = 8 << 20  # counted here in less time than workers take to load Arrow
_CHECK_SECONDS = 1.0
_HEAD_START = 2  # processes: the number of cores is for Dask to tell


class WorkerDiedError(Exception):
    """A worker died with this graph running, or only waiting."""


class Backend(Protocol):
    shares_files: bool

    def slots(self) -> int:
        """How many tasks can run at once. Raises ClusterError once none ever will."""

    def window(self) -> int:
        """How many graphs to keep submitted."""

    def run(self, graph: Any, *, sandboxed: bool) -> Any:
        """Compute a Dask collection and wait. A `sandboxed` one starts its own subprocess."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class _Entry:
    key: Any
    graph: Any
    size: int


class Workers:
    """One set of workers for all the stages of a command. They start when first needed."""

    def __init__(self, options: WorkerOptions, progress: Progress | None = None) -> None:
        workers, scheduler, dashboard = options.workers, options.scheduler, options.dashboard
        if dashboard is not None and scheduler != "local":
            raise UsageError("--dashboard needs --scheduler local")
        self.progress: Progress = progress or (lambda label, done, total: None)
        self._settings = workers, scheduler, dashboard
        self._started: Backend | None = None
        self._sandbox = Sandbox()
        self.chores: deque[Callable[[], object]] = deque()
        """What the client may do, one at a time, while it would only wait for local workers."""
        self._threads = ThreadPoolExecutor(_MAX_IN_FLIGHT, "sdgcount")

    def __enter__(self) -> Self:
        if self._settings[1]:  # a wrong address should fail before any work
            _ = self._backend
        return self

    def __exit__(self, *_: object) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        if self._started:
            self._started.close()
        self._sandbox.close()

    @property
    def _backend(self) -> Backend:
        if self._started is None:
            workers, scheduler, dashboard = self._settings
            if scheduler:
                from sdgcount.execution.remote import Cluster

                self._started = Cluster(scheduler, workers, dashboard)
            else:
                from sdgcount.execution.local import Processes

                self._started = Processes(workers, self._sandbox)
        return self._started

    def prepare(self, *modules: str, total_bytes: float = math.inf) -> None:
        """Let the first local processes import `modules` while the client loads Dask."""
        workers, scheduler, _ = self._settings
        if not scheduler and not self._is_little(total_bytes):
            self._sandbox.start(min(workers or _HEAD_START, _HEAD_START), modules)

    def _is_little(self, total_bytes: float) -> bool:
        return total_bytes < _LITTLE_TEXT and not any(self._settings)

    def slots(self) -> int:
        return self._backend.slots()

    def can_open(self, file: Path) -> bool:
        """Whether a task may carry the file's address in place of its bytes."""
        return is_remote(file) or not self._settings[1] or self._backend.shares_files

    def run_jobs(self, jobs: Iterable[Job[Value]]) -> Iterator[tuple[Job[Value], Outcome[Value]]]:
        """Each job with its outcome, as they finish."""
        unsent: list[tuple[Job[Value], Outcome[Value]]] = []

        def entries() -> Iterator[_Entry]:
            for job in jobs:
                try:
                    yield self._entry(job)
                except OSError as error:  # as it would fail on a worker that shares our files
                    unsent.append((job, Outcome(error=unopened(error))))

        for job, result in self._stream(entries(), sandboxed=True, in_order=False):
            if isinstance(result, WorkerDiedError):
                yield job, Outcome(error="killed its worker, also when it ran alone")
            else:
                log.debug("%s read %s", result[0], job.file.name)
                yield job, result[1]
        yield from unsent

    def compute(
        self, graphs: Iterable[tuple[Key, Any, int]], total_bytes: float
    ) -> Iterator[tuple[Key, Any]]:
        """For each key, Dask collection and size in bytes: the key and the result, in order."""
        if self._is_little(total_bytes):
            from sdgcount.execution.local import compute

            yield from ((key, compute(graph)) for key, graph, _ in graphs)
            return
        entries = (_Entry(*graph) for graph in graphs)
        for key, result in self._stream(entries, sandboxed=False, in_order=True):
            if isinstance(result, WorkerDiedError):
                raise ClusterError(
                    f"workers keep dying on {key}: "
                    "give them more memory, and check that each has this sdgcount"
                )
            yield key, result

    def _entry(self, job: Job[Any]) -> _Entry:
        from dask.delayed import delayed

        sent = not self.can_open(job.file)
        content = job.file.read_bytes() if sent else b""
        source = content if sent else job.file
        task = Task(job.function, source, job.arguments, job.page_seconds, job.uses_ocr, build_id())
        return _Entry(job, delayed(task.run, name="read", traverse=False)(), len(content))

    def _stream(
        self, entries: Iterator[_Entry], *, sandboxed: bool, in_order: bool
    ) -> Iterator[tuple[Any, Any]]:
        running: dict[Future[Any], _Entry] = {}

        def submit(entry: _Entry) -> Future[Any]:
            return self._threads.submit(self._backend.run, entry.graph, sandboxed=sandboxed)

        def has_room() -> bool:
            window = min(self._backend.window(), _MAX_IN_FLIGHT)
            if sum(entry.size for entry in running.values()) >= _BYTES_IN_FLIGHT:
                return False
            if len(running) < window:
                return True
            # Results may pile up behind a slow graph, but not because the caller is slow.
            held_up = in_order and len(running) < 4 * window and not next(iter(running)).done()
            return held_up and sum(not future.done() for future in running) < window

        while True:
            while (not running or has_room()) and (entry := next(entries, None)):
                running[submit(entry)] = entry
            if not running:
                return
            awaited = [next(iter(running))] if in_order else running
            future = next((future for future in awaited if future.done()), None)
            if future is None:
                self._wait([future for future in running if not future.done()])
                continue
            entry = running.pop(future)
            if isinstance(future.exception(), WorkerDiedError):
                # Dask also blames what a dying worker had only queued, so try it with no company.
                while unfinished := [other for other in running if not other.done()]:
                    self._wait(unfinished)
                future = submit(entry)
                while not future.done():
                    self._wait([future])
            error = future.exception()
            yield entry.key, error if isinstance(error, WorkerDiedError) else future.result()

    def _wait(self, futures: list[Future[Any]]) -> None:
        # A cluster's study is large, and its client's memory counts for more than these seconds.
        if self.chores and not self._settings[1]:
            self.chores.popleft()()
        elif not wait(futures, _CHECK_SECONDS, FIRST_COMPLETED).done:
            self._backend.slots()
