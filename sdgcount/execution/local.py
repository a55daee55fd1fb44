"""Dask's local schedulers, on the sandbox's processes.

These start afresh on every system, as under `spawn`, yet do not import the caller's script, and
they end with the client however it dies. `multiprocessing` offers neither.
"""

import math
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from typing import Any

from dask import multiprocessing
from dask.local import get_sync
from dask.system import CPU_COUNT

from sdgcount.execution.jobs import use_sandbox
from sdgcount.execution.sandbox.parent import Sandbox, StoppedError
from sdgcount.execution.workers import WorkerDiedError


def compute(collection: Any, scheduler: Callable[..., Any] = get_sync) -> Any:
    """By Dask's collection protocol, as its own `compute` imports all of `distributed`."""
    keys = collection.__dask_keys__()
    graph = collection.__dask_optimize__(collection.__dask_graph__(), keys)
    finalise, arguments = collection.__dask_postcompute__()
    return finalise(scheduler(graph, keys), *arguments)


def _unchanged(value: Any) -> Any:
    return value


class Processes(Executor):
    shares_files = True

    def __init__(self, workers: int | None, sandbox: Sandbox) -> None:
        self._max_workers = workers or CPU_COUNT  # Dask reads this name
        self._sandbox = sandbox
        self._free = threading.Semaphore(self._max_workers)

    def slots(self) -> int:
        return self._max_workers

    def window(self) -> int:
        return self._max_workers + 1  # one is ready for the first process that falls idle

    def run(self, graph: Any, *, sandboxed: bool) -> Any:
        if not sandboxed:
            # The sandbox pickles, so Dask need not copy each megabyte by doing so too.
            pickling: dict[str, Any] = {"func_dumps": _unchanged, "func_loads": _unchanged}
            return compute(graph, partial(multiprocessing.get, pool=self, chunksize=1, **pickling))
        use_sandbox(self._sandbox)
        with self._free:
            return compute(graph)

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
        """The sandbox is the caller's."""
