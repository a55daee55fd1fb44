"""Call functions in long-lived subprocesses, within limits of time and memory."""

import contextlib
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from sdgcount.errors import UnreadableFileError
from sdgcount.execution.sandbox.child import ERROR, PAGE
from sdgcount.limits import PAGE_MEMORY
from sdgcount.tuning import WORKER_ENVIRONMENT

_POLL_SECONDS = 0.25
_START_SECONDS = 30  # not counted against a page, as a cold disk makes imports slow
_BOOT = (
    "import sys; sys.path[:] = sys.argv[1:]; "
    "import sdgcount.execution.sandbox.child as c; c.serve({!r})"
)


class StoppedError(UnreadableFileError):
    """The call hung, crashed or ran out of memory on `page` (0 while opening the file)."""

    def __init__(self, what: str, page: int) -> None:
        super().__init__(f"{what} on page {page}" if page else f"{what} while being opened")
        self.page = page


class CrashedError(StoppedError):
    def __init__(self, page: int) -> None:
        super().__init__("crashed the PDF reader", page)


class Sandbox:
    """As many subprocesses as there are threads calling at once."""

    def __init__(self) -> None:
        self._idle: list[_Child] = []
        self._all: set[_Child] = set()
        self._lock = threading.Lock()
        self._closed = False

    def call(
        self, function: Callable[..., Any], *arguments: Any, seconds: float
    ) -> tuple[Any, int]:
        """The result and the process's id, allowing `seconds` a page.

        Any failure is an UnreadableFileError.
        """
        request = pickle.dumps((function, arguments))
        try:
            return self._call(request, seconds)
        except CrashedError:  # the system or a person may have killed an innocent process
            return self._call(request, seconds)

    def start(self, processes: int, modules: tuple[str, ...]) -> None:
        """Have at least so many processes. New ones import `modules` while they wait for a call."""
        with self._lock:
            while len(self._all) < processes and not self._closed:
                self._all.add(child := _Child(modules))
                self._idle.append(child)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            children, self._all = self._all, set()
        for child in children:
            child.kill()

    def _call(self, request: bytes, seconds: float) -> tuple[Any, int]:
        child = self._take()
        try:
            kind, value = child.call(request, seconds)
        except BaseException:
            child.kill()
            with self._lock:
                self._all.discard(child)
            raise
        self._idle.append(child)
        if kind == ERROR:
            raise UnreadableFileError(value)
        return value, child.process.pid

    def _take(self) -> "_Child":
        with self._lock:
            if self._closed:
                raise RuntimeError("the sandbox is closed")
            while self._idle:
                if (child := self._idle.pop()).process.poll() is None:
                    return child
            self._all.add(child := _Child())
            return child


def _widen(*pipes: Any) -> None:
    """Megabytes pass through a wide pipe with far fewer switches between the two processes."""
    if sys.platform == "linux":
        import fcntl

        for pipe in pipes:
            with contextlib.suppress(OSError):  # each user has only so much
                fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 1 << 20)


class _Child:
    def __init__(self, modules: tuple[str, ...] = ()) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-c", _BOOT.format(modules), *sys.path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | WORKER_ENVIRONMENT,
            start_new_session=True,  # Ctrl-C is for the client to handle
        )
        _widen(self.process.stdin, self.process.stdout)
        self._replies: queue.SimpleQueue[tuple[str, Any] | None] = queue.SimpleQueue()
        self._page, self._page_started = 0, time.monotonic()
        self._allowance = _START_SECONDS
        threading.Thread(target=self._listen, daemon=True).start()

    def call(self, request: bytes, seconds: float) -> tuple[str, Any]:
        assert self.process.stdin
        self._page, self._page_started = 0, time.monotonic()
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
                raise CrashedError(self._page)
            return reply

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        with contextlib.suppress(OSError):
            assert self.process.stdin
            self.process.stdin.close()

    def _check_limits(self, seconds: float) -> None:
        import psutil  # only a slow call gets here

        if time.monotonic() - self._page_started > seconds + self._allowance:
            raise StoppedError(f"took over {seconds:g} seconds (--page-seconds)", self._page)
        with contextlib.suppress(psutil.Error):
            if psutil.Process(self.process.pid).memory_info().rss > PAGE_MEMORY:
                raise StoppedError(f"needed over {PAGE_MEMORY >> 30} GB of memory", self._page)

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout, contextlib.suppress(EOFError, pickle.UnpicklingError):
            while True:
                kind, value = pickle.load(self.process.stdout)
                self._page_started, self._allowance = time.monotonic(), 0
                if kind == PAGE:
                    self._page = value
                else:
                    self._replies.put((kind, value))
        self._replies.put(None)
