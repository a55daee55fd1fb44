"""A piece of work on one PDF, and the task that does it in the sandbox."""

import contextlib
import os
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar

import psutil

from sdgcount.errors import ClusterError
from sdgcount.execution.sandbox.parent import Sandbox
from sdgcount.files.paths import StoreError, is_remote
from sdgcount.limits import PAGE_SECONDS

Value = TypeVar("Value")

OCR_MEMORY = 800 << 20
_sizing = threading.Lock()
# These live as long as a cluster's worker does. OCR has its own, so that few processes load it.
_worker_sandbox, _worker_ocr_sandbox = Sandbox(), Sandbox()


@dataclass(frozen=True, eq=False)
class Job(Generic[Value]):
    """`function(source, *arguments)`, where the source is the file's local path or its bytes."""

    function: Callable[..., Value]
    file: Path
    arguments: tuple[Any, ...] = ()
    page_seconds: float = PAGE_SECONDS
    uses_ocr: bool = False


@dataclass(frozen=True)
class Outcome(Generic[Value]):
    """A failure is a value, so that it costs only its own report."""

    value: Value | None = None
    error: str = ""
    """What is wrong, to follow the file's name."""
    stopped_at: int = 0
    """The page that hung or crashed, if one did."""
    is_ours: bool = False
    """The fault is sdgcount's, so nothing lasting may be said of the file."""
    seconds: float = 0
    worker: str = ""


@dataclass(frozen=True)
class Task:
    """A job as it travels: with the file's bytes, where the worker cannot open the file."""

    job: Job[Any]
    source: Path | bytes

    def run(self, sandbox: Sandbox | None = None) -> Outcome[Any]:
        job, source = self.job, self.source
        sandbox = sandbox or (_worker_ocr_sandbox if job.uses_ocr else _worker_sandbox)
        if not isinstance(source, bytes) and is_remote(source):
            source = fetch(source)
        with _sizing:  # or threads that start together would each get slots of their own
            slot = _ocr_slots() if job.uses_ocr else contextlib.nullcontext()
        with slot:
            started = time.monotonic()
            value, pid = sandbox.call(
                job.function, source, *job.arguments, seconds=job.page_seconds
            )
        return Outcome(value, seconds=time.monotonic() - started, worker=worker_name(pid))


def worker_name(pid: int | None = None) -> str:
    worker = _dask_worker()
    return f"worker {worker.name}" if worker else f"worker process {pid or os.getpid()}"


def fetch(file: Path) -> bytes:
    """Read a file on a worker. Only a local file that is missing raises FileNotFoundError."""
    try:
        return file.read_bytes()
    except StoreError as error:
        problem = str(error)
    except FileNotFoundError:
        if not is_remote(file):
            raise
        problem = f"does not find {file}: point the workers at the same store, or run again"
    # Not while handling the store's own error, which would travel along and may not pickle.
    raise ClusterError(f"{worker_name()} {problem}")


def _dask_worker() -> Any:
    distributed = sys.modules.get("distributed")
    with contextlib.suppress(ValueError):
        return distributed and distributed.get_worker()
    return None


@cache
def _ocr_slots() -> threading.Semaphore:
    """As many OCR engines at once as this machine's memory, or this worker's share, holds."""

    worker = _dask_worker()
    share = worker.memory_manager.memory_limit if worker else None
    memory = min(psutil.virtual_memory().available, share or sys.maxsize)
    return threading.Semaphore(max(1, memory // OCR_MEMORY))
