"""Call functions in long-lived subprocesses, within limits of time and memory."""

import contextlib
import math
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

import psutil

from sdgcount.execution.sandbox.child import ERROR, PAGE
from sdgcount.limits import PAGE_MEMORY

if sys.platform == "linux":
    import fcntl

_POLL_SECONDS = 0.25
_MEMORY_KEPT = 750 << 20  # between calls, as that of OCR grows over a long study
_START_SECONDS = 30  # not counted against a page, as a cold disk makes imports slow
_BOOT = (
    "import sys; sys.path[:] = sys.argv[1:]; "
    "from sdgcount.execution.sandbox.child import serve; serve()"
)
ENVIRONMENT = {
    # Each process has one core.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    # Arrow's own allocator keeps what it has freed, so memory would grow with the study.
    "ARROW_DEFAULT_MEMORY_POOL": "system",
    # These save over a tenth of `count`, as glibc would return each large array to the system.
    "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(256 << 20),
}
# Ctrl-C is for the client to handle.
_OWN_GROUP: dict[str, Any] = {
    "start_new_session": True,
    "creationflags": getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
}


class StoppedError(Exception):
    """A call hung or ran out of memory on `page`: 0 for the file as a whole, None before it."""

    def __init__(self, what: str, page: int | None) -> None:
        super().__init__(what, page)
        self.what, self.page = what, page

    def __str__(self) -> str:
        return f"{self.what} on page {self.page}" if self.page else self.what


class DiedError(StoppedError):
    """The process ended. The system or a person may have killed it through no fault of the call."""


class Sandbox:
    """As many subprocesses as there are threads calling at once."""

    def __init__(self) -> None:
        self._idle: list[_Child] = []
        self._all: set[_Child] = set()
        self._lock = threading.Lock()
        self._closed = False

    def call(
        self, function: Callable[..., Any], *arguments: Any, seconds: float = math.inf
    ) -> tuple[Any, int]:
        """The result and the process's id, allowing `seconds` a page."""
        request = pickle.dumps((function, arguments), pickle.HIGHEST_PROTOCOL)
        child = self._take()
        try:
            kind, value = child.call(request, seconds)
        except BaseException:
            self._retire(child)
            raise
        if child.memory() > _MEMORY_KEPT:
            self._retire(child)
        else:
            self._idle.append(child)
        if kind == ERROR:
            raise value
        return value, child.process.pid

    def close(self) -> None:
        with self._lock:
            self._closed = True
            children, self._all = self._all, set()
        for child in children:
            child.kill()

    def _retire(self, child: "_Child") -> None:
        child.kill()
        with self._lock:
            self._all.discard(child)

    def _take(self) -> "_Child":
        with self._lock:
            if self._closed:
                raise RuntimeError("the sandbox is closed")
            while self._idle:
                if (child := self._idle.pop()).process.poll() is None:
                    return child
            self._all.add(child := _Child())
            return child


class _Child:
    def __init__(self) -> None:
        self.process: Any = subprocess.Popen(
            [sys.executable, "-c", _BOOT, *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | ENVIRONMENT,
            **_OWN_GROUP,
        )
        if sys.platform == "linux":  # megabytes pass a wide pipe with far fewer switches
            for pipe in filter(None, (self.process.stdin, self.process.stdout)):
                with contextlib.suppress(OSError):  # each user has only so much
                    fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 1 << 20)
        self._replies: queue.SimpleQueue[tuple[str, Any] | None] = queue.SimpleQueue()
        self._page: int | None = None
        self._page_started = time.monotonic()
        self._allowance = _START_SECONDS
        threading.Thread(target=self._listen, daemon=True).start()

    def call(self, request: bytes, seconds: float) -> tuple[str, Any]:
        self._page, self._page_started = None, time.monotonic()
        with contextlib.suppress(OSError):  # if it has died, the listener says so
            pickle.dump(request, self.process.stdin)
            self.process.stdin.flush()
        while True:
            try:
                reply = self._replies.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                self._check_limits(seconds)
                continue
            if reply is None:
                raise DiedError("crashed the PDF reader", self._page)
            return reply

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        with contextlib.suppress(OSError):
            self.process.stdin.close()

    def _check_limits(self, seconds: float) -> None:
        if time.monotonic() - self._page_started > seconds + self._allowance:
            raise StoppedError(f"took over {seconds:g} seconds (--page-seconds)", self._page)
        if self.memory() > PAGE_MEMORY:
            raise StoppedError(f"needed over {PAGE_MEMORY >> 30} GB of memory", self._page)

    def memory(self) -> int:
        with contextlib.suppress(psutil.Error):
            # In a virtual environment on Windows, the process is a launcher and Python its child.
            own = psutil.Process(self.process.pid)
            family = [own, *own.children()] if sys.platform == "win32" else [own]
            return sum(member.memory_info().rss for member in family)
        return 0

    def _listen(self) -> None:
        with self.process.stdout, contextlib.suppress(EOFError, pickle.UnpicklingError):
            while True:
                kind, value = pickle.load(self.process.stdout)
                self._page_started, self._allowance = time.monotonic(), 0
                if kind == PAGE:
                    self._page = value
                else:
                    self._replies.put((kind, value))
        self._replies.put(None)
