"""One writer at a time for each output folder."""

import json
import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from sdgcount.errors import OutputError
from sdgcount.files.paths import is_remote

_WAIT_SECONDS = 2
LEASE_SECONDS = 60


@contextmanager
def locked(path: Path) -> Iterator[None]:
    busy = OutputError(
        f"another sdgcount is writing {path.parent}: wait for it, or use another --out"
    )
    if is_remote(path):
        with _leased(path, busy):
            yield
        return
    from filelock import FileLock, Timeout

    try:
        lock = FileLock(path).acquire(_WAIT_SECONDS)  # the system frees it if we are killed
    except Timeout:
        raise busy from None
    with lock:
        yield


@contextmanager
def _leased(path: Any, busy: OutputError) -> Iterator[None]:
    """A store has no locks, so the writer keeps renewing an object that says until when."""
    owner = os.urandom(8).hex()

    def write(mode: str) -> None:
        lease = json.dumps({"owner": owner, "until": time.time() + LEASE_SECONDS})
        path.fs.pipe_file(path.path, lease.encode(), mode=mode)

    def renew() -> None:
        while not released.wait(LEASE_SECONDS / 4):
            with suppress(OSError):  # the next renewal may get through
                write("overwrite")

    with suppress(FileNotFoundError):
        if json.loads(path.fs.cat_file(path.path))["until"] > time.time():
            raise OutputError(f"{busy} (a killed run frees it within {LEASE_SECONDS} seconds)")
        path.unlink()
    try:
        write("create")
    except FileExistsError:
        raise busy from None
    released = threading.Event()
    renewer = threading.Thread(target=renew, daemon=True)
    renewer.start()
    try:
        yield
    finally:
        released.set()
        renewer.join()
        path.unlink(missing_ok=True)
