"""Dask's local schedulers, on the sandbox's processes.

These start afresh on every system, as under `spawn`, yet do not import the caller's script, and
they end with the client however it dies. `multiprocessing` offers neither.
"""

import math
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any

from dask.system import CPU_COUNT

from sdgcount.cluster.jobs import use_sandbox
from sdgcount.cluster.workers import WorkerDiedError
from sdgcount.sandbox.parent import Sandbox, StoppedError


class Processes(Executor):
    shares_files = True

    def __init__(self, workers: int | None) -> None:
        self._max_workers = workers or CPU_COUNT  # Dask reads this name
        self._sandbox = Sandbox()
        self._free = threading.Semaphore(self._max_workers)

    def slots(self) -> int:
        return self._max_workers

    def window(self) -> int:
        return self._max_workers + 1  # one is ready for the first process that falls idle

    def run(self, graph: Any, *, sandboxed: bool) -> Any:
        if not sandboxed:
            return graph.compute(scheduler="processes", pool=self, chunksize=1)
        use_sandbox(self._sandbox)
        with self._free:
            return graph.compute(scheduler="synchronous")

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **_: Any) -> Future[Any]:
        """Each graph has a thread of its own, so this may wait for the result."""
        done: Future[Any] = Future()
        try:
            with self._free:
                done.set_result(self._sandbox.call(function, *arguments, seconds=math.inf)[0])
        except StoppedError as error:
            raise WorkerDiedError from error
        return done

    def close(self) -> None:
        self._sandbox.close()
