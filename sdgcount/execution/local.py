"""The executor on this machine: threads that each hand their call to a sandboxed process.

Those processes start afresh on every system, yet do not import the caller's script, and they end
with the client however it dies. `multiprocessing` offers neither.
"""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from dask.system import CPU_COUNT

from sdgcount.execution.jobs import Outcome, Task
from sdgcount.execution.sandbox.parent import Sandbox


class Processes(ThreadPoolExecutor):
    shares_files = True

    def __init__(self, workers: int | None) -> None:
        self._slots = workers or CPU_COUNT
        super().__init__(self._slots)
        self._sandbox = Sandbox()
        # Dask's local scheduler blocks. More graphs at once would end together, and leave a gap.
        self._schedulers = ThreadPoolExecutor(self._slots // 2 + 1)

    def slots(self) -> int:
        return self._slots

    def run(self, task: Task) -> Future[Outcome[Any]]:
        return super().submit(task.run, self._sandbox)

    def compute(self, collection: Any) -> Future[Any]:
        return self._schedulers.submit(collection.compute, scheduler=self)

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **_: Any) -> Future[Any]:
        """Dask's scheduler runs each task of a graph through this."""
        return super().submit(lambda: self._sandbox.call(function, *arguments)[0])

    def close(self) -> None:
        for threads in (self._schedulers, self):
            threads.shutdown(wait=False, cancel_futures=True)
        self._sandbox.close()
