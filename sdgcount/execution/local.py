"""The executor on this machine: threads that each hand their call to a sandboxed process.

Those processes start afresh on every system, yet do not import the caller's script, and they end
with the client however it dies. `multiprocessing` offers neither.
"""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from dask.local import get_async
from dask.system import CPU_COUNT
from dask.task_spec import Alias

from sdgcount.execution.jobs import Outcome, Task
from sdgcount.execution.sandbox.parent import Sandbox


class Processes:
    shares_files = True

    def __init__(self, workers: int | None) -> None:
        self._slots = workers or CPU_COUNT
        self._threads, self._sandbox = ThreadPoolExecutor(self._slots), Sandbox()
        # Dask's local scheduler blocks. More graphs at once would end together, and leave a gap.
        self._schedulers = ThreadPoolExecutor(self._slots // 2 + 1)

    def slots(self) -> int:
        return self._slots

    def run(self, task: Task) -> Future[Outcome[Any]]:
        return self._threads.submit(task.run, self._sandbox)

    def compute(self, collection: Any) -> Future[Any]:
        return self._schedulers.submit(collection.compute, scheduler=self._schedule)

    def _schedule(self, optimised: Any, keys: Any) -> Any:
        tasks = optimised.__dask_graph__()
        # Dask leaves an alias of each fused task, and would send its result to a process and back.
        graph = {key: tasks[t.target] if isinstance(t, Alias) else t for key, t in tasks.items()}
        return get_async(self._submit, self._slots, graph, keys)  # type: ignore[no-untyped-call]

    def _submit(self, function: Callable[..., Any], *arguments: Any) -> Future[Any]:
        return self._threads.submit(lambda: self._sandbox.call(function, *arguments)[0])

    def close(self) -> None:
        for threads in (self._schedulers, self._threads):
            threads.shutdown(wait=False, cancel_futures=True)
        self._sandbox.close()
